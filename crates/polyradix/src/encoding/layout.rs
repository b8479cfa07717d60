//! The names of the layouts, and what each name says.

use crate::Error;
use alloc::format;
use core::fmt;
use core::str::FromStr;
use polyradix_engine::quoted;

/// How points and scalars are written as bytes: our way, or that of another library.
///
/// A library's bare name stands for what it serialises, with uncompressed points. A single point may be compressed or not
/// under either name, since its length tells which. The layouts of memory are those of a little-endian machine.
///
/// ```
/// use polyradix::{Curve, Layout, Points, Scalars};
///
/// let (curve, layout) = (Curve::named("BN254")?, "arkworks-compressed".parse::<Layout>()?);
/// // The generator is (1, 2), and arkworks writes the least significant byte first.
/// let number = |n: u8| [&[n], &[0; 31][..]].concat();
/// let points = Points::from_bytes_in(&curve, &number(1), layout, 0)?;
/// let sum = points.sum_vartime(&Scalars::from_bytes_in(&curve, &number(7), layout)?, 0)?;
/// assert_eq!(curve.decode_point_in(&sum.to_bytes_in(layout)?, layout)?, curve.generator()?.mul_vartime(&7.into()));
/// # Ok::<(), polyradix::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Layout {
    /// Layout 1, which [`Points`](crate::Points) and [`Scalars`](crate::Scalars) hold. A single point has the curve's
    /// standard encoding.
    #[default]
    Polyradix,
    /// Layout 1 with the bytes of each scalar and of each coordinate reversed.
    LittleEndian,
    /// Uncompressed points of SEC 1, and big-endian scalars.
    Sec1,
    /// The same with compressed points.
    Sec1Compressed,
    /// Edwards points as RFC 8032 and Zcash compress them, and little-endian scalars.
    Rfc8032,
    /// What arkworks' `serialize_uncompressed` writes.
    Arkworks,
    /// What arkworks' `serialize_compressed` writes.
    ArkworksCompressed,
    /// `Affine` and `Fr` in the memory of arkworks 0.6.
    ArkworksMemory,
    /// The same in arkworks 0.5, where a Weierstrass point has a flag for infinity, and padding.
    Arkworks05Memory,
    /// What gnark-crypto's `RawBytes` writes. On Jubjub it has only a compressed form.
    Gnark,
    /// What gnark-crypto's `Bytes` writes.
    GnarkCompressed,
    /// `G1Affine` and `fr.Element` in memory.
    GnarkMemory,
    /// What halo2curves' `to_uncompressed` and `to_repr` write.
    Halo2curves,
    /// What halo2curves' `to_bytes` and `to_repr` write.
    Halo2curvesCompressed,
    /// halo2curves' types in memory, which is also what its `to_raw_bytes` writes.
    Halo2curvesMemory,
    /// What `blst_p1_affine_serialize` writes, and `blst_scalar`.
    Blst,
    /// What `blst_p1_affine_compress` writes, and `blst_scalar`.
    BlstCompressed,
    /// `blst_p1_affine` in memory. It names no scalars, because blst holds those in two ways that look alike.
    BlstMemory,
    /// `blst_p1_affine` and `blst_fr` in memory.
    BlstFr,
}

/// Who defines a layout.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Source {
    Polyradix,
    LittleEndian,
    Sec1,
    Rfc8032,
    Arkworks,
    Gnark,
    Halo2curves,
    Blst,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Form {
    Uncompressed,
    Compressed,
    Memory,
}

struct Description {
    layout: Layout,
    name: &'static str,
    source: Source,
    form: Form,
}

const fn describe(layout: Layout, name: &'static str, source: Source, form: Form) -> Description {
    Description { layout, name, source, form }
}

/// In the order of the variants.
const LAYOUTS: [Description; 19] = [
    describe(Layout::Polyradix, "polyradix", Source::Polyradix, Form::Uncompressed),
    describe(Layout::LittleEndian, "little-endian", Source::LittleEndian, Form::Uncompressed),
    describe(Layout::Sec1, "sec1", Source::Sec1, Form::Uncompressed),
    describe(Layout::Sec1Compressed, "sec1-compressed", Source::Sec1, Form::Compressed),
    describe(Layout::Rfc8032, "rfc8032", Source::Rfc8032, Form::Compressed),
    describe(Layout::Arkworks, "arkworks", Source::Arkworks, Form::Uncompressed),
    describe(Layout::ArkworksCompressed, "arkworks-compressed", Source::Arkworks, Form::Compressed),
    describe(Layout::ArkworksMemory, "arkworks-memory", Source::Arkworks, Form::Memory),
    describe(Layout::Arkworks05Memory, "arkworks-0.5-memory", Source::Arkworks, Form::Memory),
    describe(Layout::Gnark, "gnark", Source::Gnark, Form::Uncompressed),
    describe(Layout::GnarkCompressed, "gnark-compressed", Source::Gnark, Form::Compressed),
    describe(Layout::GnarkMemory, "gnark-memory", Source::Gnark, Form::Memory),
    describe(Layout::Halo2curves, "halo2curves", Source::Halo2curves, Form::Uncompressed),
    describe(Layout::Halo2curvesCompressed, "halo2curves-compressed", Source::Halo2curves, Form::Compressed),
    describe(Layout::Halo2curvesMemory, "halo2curves-memory", Source::Halo2curves, Form::Memory),
    describe(Layout::Blst, "blst", Source::Blst, Form::Uncompressed),
    describe(Layout::BlstCompressed, "blst-compressed", Source::Blst, Form::Compressed),
    describe(Layout::BlstMemory, "blst-memory", Source::Blst, Form::Memory),
    describe(Layout::BlstFr, "blst-fr", Source::Blst, Form::Memory),
];

impl Layout {
    /// Every layout.
    pub fn all() -> impl Iterator<Item = Self> {
        LAYOUTS.iter().map(|known| known.layout)
    }

    fn description(self) -> &'static Description {
        &LAYOUTS[self as usize]
    }

    /// The name that it is parsed from and printed as.
    pub fn name(self) -> &'static str {
        self.description().name
    }

    pub(crate) fn source(self) -> Source {
        self.description().source
    }

    pub(crate) fn form(self) -> Form {
        self.description().form
    }

    /// This layout, and the one that differs from it only in whether points are compressed.
    pub(crate) fn and_sibling(self) -> impl Iterator<Item = Self> {
        let is_serialised = |layout: Self| layout.form() != Form::Memory;
        Self::all().filter(move |&other| {
            other == self || other.source() == self.source() && is_serialised(self) && is_serialised(other)
        })
    }

    /// Whether its scalars are field elements of a library, which have one width and are below the order. In any other
    /// layout they are integers of a width that you choose.
    pub fn has_reduced_scalars(self) -> bool {
        matches!(self.source(), Source::Arkworks | Source::Gnark | Source::Halo2curves | Source::Blst)
    }

    /// The bytes of the count that its library writes before a vector.
    pub(crate) fn count_bytes(self) -> usize {
        match self {
            Self::Arkworks | Self::ArkworksCompressed | Self::GnarkMemory => 8,
            Self::Gnark | Self::GnarkCompressed => 4,
            _ => 0,
        }
    }

    /// How many bytes come before the first row, in data of `length` bytes whose rows have `width`. That is 0, unless the
    /// data is a vector as arkworks or gnark-crypto writes one, and begins with the very number of its rows. `start` is the
    /// first 8 bytes of the data, or more.
    pub fn prefix_bytes(self, start: &[u8], length: u64, width: usize) -> usize {
        let bytes = self.count_bytes();
        // Whole rows have no prefix. So the first bytes of a secret scalar are never compared.
        if bytes == 0 || length.checked_rem(width as u64) != Some(bytes as u64) {
            return 0;
        }
        let count = match bytes {
            4 => start.first_chunk().map(|&count| u32::from_be_bytes(count).into()),
            _ => start.first_chunk().map(|&count| u64::from_le_bytes(count)),
        };
        if count == Some(length / width as u64) { bytes } else { 0 }
    }
}

/// Reads a name in any letter case.
impl FromStr for Layout {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::all().find(|layout| layout.name().eq_ignore_ascii_case(text.trim())).ok_or_else(|| {
            let names = LAYOUTS.each_ref().map(|known| known.name);
            Error::Layout(format!("unknown layout {}; the layouts are {}", quoted(text), names.join(", ")))
        })
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.name())
    }
}
