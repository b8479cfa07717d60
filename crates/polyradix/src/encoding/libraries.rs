//! What each layout does with a point of each curve.
//!
//! The formats are those of arkworks 0.5 and 0.6, gnark-crypto 0.22, halo2curves 0.10 and blst 0.3.

use super::layout::{Form, Layout, Source};
use super::number_format::{NumberFormat, limb_bytes};
use super::point_format::{Flags, PointFormat, Sign};
use crate::{Curve, Error};
use alloc::format;
use polyradix_engine::curve::Equation;
use polyradix_engine::limbs;

/// Where a row has its flags.
#[derive(Clone, Copy)]
enum FlagPlace {
    /// In the most significant byte of a big-endian x.
    First,
    /// In that of the last coordinate, which is little-endian, or in one more byte if they do not fit there.
    Last,
    /// In a byte of their own before the coordinates.
    Before,
    /// In a byte of their own after the coordinates, which is padded to a limb.
    Padded,
}

/// A format, but for the sizes that follow from the field.
struct Style {
    is_big_endian: bool,
    place: FlagPlace,
    flags: Flags,
}

const fn flags(mask: u8, identity: u8, finite: [u8; 2], sign: Sign) -> Flags {
    Flags { mask, identity: Some(identity), finite, sign }
}

/// The identity is all zeros.
const NO_FLAGS: Flags = flags(0, 0, [0, 0], Sign::Odd);

const fn big_endian(place: FlagPlace, flags: Flags) -> Style {
    Style { is_big_endian: true, place, flags }
}

const fn little_endian(place: FlagPlace, flags: Flags) -> Style {
    Style { is_big_endian: false, place, flags }
}

const PLAIN: Style = little_endian(FlagPlace::Last, NO_FLAGS);

pub(crate) const GNARK_COMPRESSED: Flags = flags(0xc0, 0x40, [0x80, 0xc0], Sign::Larger);

/// The three flags that Zcash gave BLS12-381: compressed, infinite, and the larger y.
pub(crate) const fn zcash_flags(is_compressed: bool) -> Flags {
    if is_compressed { flags(0xe0, 0xc0, [0x80, 0xa0], Sign::Larger) } else { flags(0xe0, 0x40, [0, 0], Sign::Larger) }
}

const fn zcash(is_compressed: bool) -> Style {
    big_endian(FlagPlace::First, zcash_flags(is_compressed))
}

/// One coordinate under a sign in the top bit.
fn signed(sign: Sign) -> Style {
    little_endian(FlagPlace::Last, flags(0x80, 0, [0, 0x80], sign))
}

fn arkworks(curve: &Curve, layout: Layout) -> Style {
    match (layout.form(), curve.is_edwards()) {
        (Form::Compressed, true) => signed(Sign::Larger),
        (_, true) => PLAIN,
        _ if layout == Layout::Arkworks05Memory => little_endian(FlagPlace::Padded, flags(0xff, 1, [0, 0], Sign::Odd)),
        (Form::Memory, _) => PLAIN,
        (form, _) if curve.standard_name() == Some("BLS12-381") => zcash(form == Form::Compressed),
        _ => little_endian(FlagPlace::Last, flags(0xc0, 0x40, [0, 0x80], Sign::Larger)),
    }
}

fn gnark(name: &str, form: Form) -> Option<Style> {
    Some(match (name, form) {
        ("BN254" | "Grumpkin" | "BLS12-381" | "BLS12-377" | "secp256k1" | "Jubjub", Form::Memory) => PLAIN,
        ("BN254" | "Grumpkin" | "secp256k1", Form::Uncompressed) => big_endian(FlagPlace::First, NO_FLAGS),
        ("BN254" | "Grumpkin", _) => big_endian(FlagPlace::First, GNARK_COMPRESSED),
        ("BLS12-381" | "BLS12-377", _) => zcash(form == Form::Compressed),
        ("Jubjub", _) => signed(Sign::Larger),
        _ => return None,
    })
}

fn halo2curves(name: &str, form: Form) -> Option<Style> {
    let two_flags = flags(0xc0, 0x40, [0, 0x80], Sign::Odd);
    let compressed = match name {
        "BN254" | "Grumpkin" => little_endian(FlagPlace::Last, two_flags),
        "Pallas" | "Vesta" => signed(Sign::Odd),
        "secp256k1" | "P-256" => little_endian(FlagPlace::Before, two_flags),
        "BLS12-381" => zcash(true),
        _ => return None,
    };
    Some(match form {
        Form::Compressed => compressed,
        // Unlike Zcash's, this form has no flag for the identity.
        Form::Uncompressed if name == "BLS12-381" => big_endian(FlagPlace::First, NO_FLAGS),
        _ => PLAIN,
    })
}

fn style(curve: &Curve, layout: Layout) -> Option<Style> {
    let (form, is_binary) = (layout.form(), matches!(curve.equation(), Equation::Binary { .. }));
    let style = match layout.source() {
        Source::Polyradix => None,
        Source::LittleEndian => Some(PLAIN),
        Source::Sec1 => {
            let tags = if form == Form::Compressed { [2, 3] } else { [4, 4] };
            (!curve.is_edwards()).then_some(big_endian(FlagPlace::Before, flags(0xff, 0, tags, Sign::Odd)))
        }
        Source::Rfc8032 => curve.is_edwards().then(|| signed(Sign::Odd)),
        Source::Arkworks => (!is_binary).then(|| arkworks(curve, layout)),
        Source::Gnark => gnark(curve.standard_name()?, form),
        Source::Halo2curves => halo2curves(curve.standard_name()?, form),
        Source::Blst if curve.standard_name()? != "BLS12-381" => None,
        Source::Blst => Some(if form == Form::Memory { PLAIN } else { zcash(form == Form::Compressed) }),
    }?;
    // Where (0, 0) is a point, zeros without a flag cannot stand for the identity.
    let has_origin = matches!(curve.equation(), Equation::Weierstrass { b, .. } if b.bits() == 0);
    (!has_origin || style.flags.mask != 0).then_some(style)
}

impl Layout {
    /// Nothing, if it has points of this curve.
    pub(crate) fn check_curve(self, curve: &Curve) -> Result<(), Error> {
        if self == Self::Polyradix || style(curve, self).is_some() {
            return Ok(());
        }
        Err(Error::Layout(format!("the layout {self} has no form for the points of {}", curve.name())))
    }
}

impl PointFormat {
    /// The format of a layout other than ours, if it has one for the curve.
    pub fn of(curve: &Curve, layout: Layout) -> Option<Self> {
        let Style { is_big_endian, place, mut flags } = style(curve, layout)?;
        let (numbers, number_bytes) = match layout.form() {
            Form::Memory => (NumberFormat::montgomery(curve.field_size(), curve.cpu()), limb_bytes(curve.field_bits())),
            _ if is_big_endian => (NumberFormat::BigEndian, curve.field_bytes()),
            _ => (NumberFormat::LittleEndian, curve.field_bytes()),
        };
        let is_compressed = layout.form() == Form::Compressed || layout == Layout::Gnark && curve.is_edwards();
        let length = if is_compressed { number_bytes } else { 2 * number_bytes };
        let flags_fit = flags.mask.count_ones() as usize <= 8 * number_bytes - curve.field_bits();
        let (width, coordinates, flag_byte) = match place {
            FlagPlace::First => (length, 0..length, 0),
            FlagPlace::Last if flags_fit => (length, 0..length, length - 1),
            FlagPlace::Last => (length + 1, 0..length, length),
            FlagPlace::Before => (length + 1, 1..length + 1, 0),
            FlagPlace::Padded => (length + 8, 0..length, length),
        };
        // The other bits of a byte that holds only flags must be clear.
        if !coordinates.contains(&flag_byte) {
            flags.mask = 0xff;
        }
        flags.identity = flags.identity.filter(|_| !curve.is_edwards());
        let modulus = limbs::from_big(curve.field_size());
        Some(Self { curve: curve.clone(), modulus, numbers, is_compressed, width, coordinates, flags, flag_byte })
    }
}
