//! Points in the layouts of other libraries.

use crate::buffers::{Fixed, Growing, items, text, thread_count};
use crate::curves::{polyradix_curve, unpacked, with_points, write_point};
use crate::status::*;
use polyradix::{Layout, PointCodec};
use std::ffi::{c_char, c_int, c_uint};

/// The layouts of a call's data, each by a name such as "arkworks", "gnark-memory" or "blst-compressed". A null name is
/// the default, "polyradix".
#[repr(C)]
pub struct polyradix_layouts {
    /// That of the scalars.
    pub scalars: *const c_char,
    /// That of the points.
    pub points: *const c_char,
    /// That of the output.
    pub results: *const c_char,
}

/// The same, parsed.
#[derive(Default)]
pub(crate) struct Layouts {
    pub scalars: Layout,
    pub points: Layout,
    pub results: Layout,
}

unsafe fn named(name: *const c_char) -> Outcome<Layout> {
    // SAFETY: see the crate's contract, here and in every function below.
    Ok(if name.is_null() { Layout::default() } else { unsafe { text(name, "the layout") }?.parse()? })
}

impl Layouts {
    pub unsafe fn new(names: *const polyradix_layouts) -> Outcome<Self> {
        // SAFETY: as above.
        unsafe {
            let Some(names) = names.as_ref() else { return Ok(Self::default()) };
            Ok(Self { scalars: named(names.scalars)?, points: named(names.points)?, results: named(names.results)? })
        }
    }
}

/// The bytes that each point of an array has in a layout.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_layout_point_size(
    curve: *const polyradix_curve,
    layout: *const c_char,
    point_len: *mut usize,
) -> polyradix_status {
    // SAFETY: as above.
    guarded(|| unsafe {
        let (codec, size) = (PointCodec::new(with_points(curve)?, named(layout)?)?, size_of::<usize>());
        Fixed::new(point_len.cast(), size, size)?.write(&codec.width().to_ne_bytes())
    })
}

/// Packs a point from its bytes in a layout, compressed or not.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_point_decode_in(
    curve: *const polyradix_curve,
    layout: *const c_char,
    out: *mut u8,
    out_len: usize,
    data: *const u8,
    data_len: usize,
) -> polyradix_status {
    // SAFETY: as above.
    guarded(|| unsafe {
        let (curve, layout) = (with_points(curve)?, named(layout)?);
        write_point(curve, out, out_len, || Ok(curve.decode_point_in(items(data, data_len, "data")?, layout)?))
    })
}

/// The bytes of a packed point in a layout, or in that library's compressed form unless compressed is 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_point_encode_in(
    curve: *const polyradix_curve,
    layout: *const c_char,
    out: *mut u8,
    out_len: *mut usize,
    point: *const u8,
    point_len: usize,
    compressed: c_int,
) -> polyradix_status {
    // SAFETY: as above.
    guarded(|| unsafe {
        let (out, layout) = (Growing::new(out, out_len)?, named(layout)?);
        let point = unpacked(with_points(curve)?, point, point_len)?;
        out.write(&if compressed == 0 { point.to_bytes_in(layout) } else { point.to_compressed_bytes_in(layout) }?)
    })
}

/// Checks an array of points in one layout, and writes it in another. Compressed points that serve many sums are best
/// converted once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_points_convert(
    curve: *const polyradix_curve,
    out_layout: *const c_char,
    out: *mut u8,
    out_len: *mut usize,
    layout: *const c_char,
    points: *const u8,
    points_len: usize,
    threads: c_uint,
) -> polyradix_status {
    // SAFETY: as above.
    guarded(|| unsafe {
        let (curve, out) = (with_points(curve)?, Growing::new(out, out_len)?);
        let (reader, writer) = (PointCodec::new(curve, named(layout)?)?, PointCodec::new(curve, named(out_layout)?)?);
        out.write(&writer.write(&reader.read(items(points, points_len, "points")?, thread_count(threads)?)?)?)
    })
}
