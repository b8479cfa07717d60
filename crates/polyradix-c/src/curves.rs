//! Curves, and the forms of their points.

use crate::buffers::{Fixed, Growing, create, free, handle, items, text};
use crate::status::*;
use polyradix::{Curve, Point, Points, Xdh};
use std::ffi::{c_char, c_int};

/// Room for any point in any form but the layout "arkworks-0.5-memory", which can take 7 bytes more.
pub const POLYRADIX_MAX_POINT: usize = 193;

/// A curve, or X25519 or X448, which serve only to make keys.
pub enum polyradix_curve {
    /// One with points.
    Points(Curve),
    /// One without.
    Xdh(Xdh),
}

/// The curve behind a handle, if it has points.
pub(crate) unsafe fn with_points(curve: *const polyradix_curve) -> Outcome<&'static Curve> {
    // SAFETY: see the crate's contract, here and in every function below.
    match unsafe { handle(curve, "curve") }? {
        polyradix_curve::Points(curve) => Ok(curve),
        polyradix_curve::Xdh(function) => fail(POLYRADIX_BAD_CURVE, format!("{function} serves only to make keys")),
    }
}

pub(crate) fn point_bytes(curve: &Curve) -> usize {
    2 * curve.field_bytes()
}

pub(crate) unsafe fn unpacked(curve: &Curve, point: *const u8, length: usize) -> Outcome<Point> {
    // SAFETY: as above.
    let (bytes, wanted) = (unsafe { items(point, length, "point") }?, point_bytes(curve));
    if length != wanted {
        return fail(
            POLYRADIX_BAD_ARGUMENT,
            format!("a packed point on {} has {wanted} bytes, not {length}", curve.name()),
        );
    }
    Ok(Points::from_bytes(curve, bytes)?.get(0).expect("there is one"))
}

/// Writes the point that `make` gives, packed.
pub(crate) unsafe fn write_point(
    curve: &Curve,
    out: *mut u8,
    room: usize,
    make: impl FnOnce() -> Outcome<Point>,
) -> Outcome {
    // SAFETY: as above.
    let out = unsafe { Fixed::new(out, room, point_bytes(curve)) }?;
    let mut bytes = zeroize::Zeroizing::new(Vec::with_capacity(point_bytes(curve)));
    make()?.pack_into(&mut bytes);
    out.write(&bytes)
}

/// The curve with this name or alias, such as "P-256", "secp256k1", "Ed25519", "BLS12-381" or "X25519".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_curve_named(
    out: *mut *mut polyradix_curve,
    name: *const c_char,
) -> polyradix_status {
    // SAFETY: as above.
    unsafe {
        create(out, || {
            let name = text(name, "name")?;
            Ok(name.parse().map(polyradix_curve::Xdh).or_else(|_| Curve::named(name).map(polyradix_curve::Points))?)
        })
    }
}

/// The curve in the contents of a file: a JSON curve file, or parameters as PEM or DER. They are checked.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_curve_decode(
    out: *mut *mut polyradix_curve,
    data: *const u8,
    data_len: usize,
) -> polyradix_status {
    let as_curve = |Failure(_, message)| Failure(POLYRADIX_BAD_CURVE, message);
    let read = |file| Curve::decode_any(file).map(polyradix_curve::Points).map_err(|error| as_curve(error.into()));
    // SAFETY: as above.
    unsafe { create(out, || read(items(data, data_len, "data")?)) }
}

/// Frees a curve, or does nothing for null. The keys and tables that were made on it stay usable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_curve_free(curve: *mut polyradix_curve) {
    // SAFETY: as above.
    unsafe { free(curve) }
}

/// The bytes in a packed point, and in a scalar as long as the order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_curve_sizes(
    curve: *const polyradix_curve,
    point_len: *mut usize,
    scalar_len: *mut usize,
) -> polyradix_status {
    // SAFETY: as above.
    guarded(|| unsafe {
        let (curve, size) = (with_points(curve)?, size_of::<usize>());
        let [point, scalar] = [Fixed::new(point_len.cast(), size, size)?, Fixed::new(scalar_len.cast(), size, size)?];
        point.write(&point_bytes(curve).to_ne_bytes())?;
        scalar.write(&curve.scalar_bytes().to_ne_bytes())
    })
}

/// The generator, packed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_curve_generator(
    curve: *const polyradix_curve,
    out: *mut u8,
    out_len: usize,
) -> polyradix_status {
    // SAFETY: as above.
    guarded(|| unsafe {
        with_points(curve).and_then(|curve| write_point(curve, out, out_len, || Ok(curve.generator()?)))
    })
}

/// Packs a point from its standard encoding: SEC 1, compressed or not; RFC 8032; RFC 9496; or a proof system's own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_point_decode(
    curve: *const polyradix_curve,
    out: *mut u8,
    out_len: usize,
    data: *const u8,
    data_len: usize,
) -> polyradix_status {
    // SAFETY: as above.
    guarded(|| unsafe {
        let curve = with_points(curve)?;
        write_point(curve, out, out_len, || Ok(curve.decode_point(items(data, data_len, "data")?)?))
    })
}

/// The standard encoding of a packed point, compressed unless that is 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_point_encode(
    curve: *const polyradix_curve,
    out: *mut u8,
    out_len: *mut usize,
    point: *const u8,
    point_len: usize,
    compressed: c_int,
) -> polyradix_status {
    // SAFETY: as above.
    guarded(|| unsafe {
        let (out, point) = (Growing::new(out, out_len)?, unpacked(with_points(curve)?, point, point_len)?);
        out.write(&if compressed == 0 { point.to_bytes() } else { point.to_compressed_bytes() }?)
    })
}

/// The sum of two packed points, which are public.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_point_add(
    curve: *const polyradix_curve,
    out: *mut u8,
    out_len: usize,
    p: *const u8,
    p_len: usize,
    q: *const u8,
    q_len: usize,
) -> polyradix_status {
    // SAFETY: as above.
    guarded(|| unsafe {
        let curve = with_points(curve)?;
        write_point(curve, out, out_len, || Ok(unpacked(curve, p, p_len)?.add_vartime(&unpacked(curve, q, q_len)?)?))
    })
}
