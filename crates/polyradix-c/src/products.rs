//! Single products, and tables.

use crate::buffers::{create, free, handle, items};
use crate::curves::{polyradix_curve, unpacked, with_points, write_point};
use crate::status::*;
use polyradix::{Curve, FixedBase, Point, Scalar, SecretScalar};

/// A point with a table, which makes its products several times faster.
pub struct polyradix_table(FixedBase);

/// Writes what `multiply` makes of the scalar's bytes.
unsafe fn product(
    curve: &Curve,
    out: *mut u8,
    room: usize,
    scalar: *const u8,
    length: usize,
    multiply: impl FnOnce(&[u8]) -> Outcome<Point>,
) -> Outcome {
    // SAFETY: see the crate's contract, here and in every function below.
    unsafe { write_point(curve, out, room, || multiply(items(scalar, length, "scalar")?)) }
}

/// k times a point, in constant time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_mul(
    curve: *const polyradix_curve,
    out: *mut u8,
    out_len: usize,
    scalar: *const u8,
    scalar_len: usize,
    point: *const u8,
    point_len: usize,
) -> polyradix_status {
    // SAFETY: as above.
    guarded(|| unsafe {
        let curve = with_points(curve)?;
        product(curve, out, out_len, scalar, scalar_len, |k| {
            Ok(unpacked(curve, point, point_len)?.mul(&SecretScalar::from_be_bytes(k)?))
        })
    })
}

/// k times the generator, in constant time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_mul_generator(
    curve: *const polyradix_curve,
    out: *mut u8,
    out_len: usize,
    scalar: *const u8,
    scalar_len: usize,
) -> polyradix_status {
    // SAFETY: as above.
    guarded(|| unsafe {
        let curve = with_points(curve)?;
        product(curve, out, out_len, scalar, scalar_len, |k| {
            Ok(curve.generator()?.mul(&SecretScalar::from_be_bytes(k)?))
        })
    })
}

/// k times a point, by the fastest method, whose time reveals k.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_mul_vartime(
    curve: *const polyradix_curve,
    out: *mut u8,
    out_len: usize,
    scalar: *const u8,
    scalar_len: usize,
    point: *const u8,
    point_len: usize,
) -> polyradix_status {
    // SAFETY: as above.
    guarded(|| unsafe {
        let curve = with_points(curve)?;
        product(curve, out, out_len, scalar, scalar_len, |k| {
            Ok(unpacked(curve, point, point_len)?.mul_vartime(&Scalar::from_be_bytes(k)?))
        })
    })
}

/// k times the generator, by the fastest method, whose time reveals k.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_mul_generator_vartime(
    curve: *const polyradix_curve,
    out: *mut u8,
    out_len: usize,
    scalar: *const u8,
    scalar_len: usize,
) -> polyradix_status {
    // SAFETY: as above.
    guarded(|| unsafe {
        let curve = with_points(curve)?;
        product(curve, out, out_len, scalar, scalar_len, |k| {
            Ok(curve.generator()?.mul_vartime(&Scalar::from_be_bytes(k)?))
        })
    })
}

/// A table for a point, of at most max_bytes; 0 is 160 KiB for each 256 bits. Its first constant-time product builds a
/// second table, of that default size.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_table_new(
    out: *mut *mut polyradix_table,
    curve: *const polyradix_curve,
    point: *const u8,
    point_len: usize,
    max_bytes: usize,
) -> polyradix_status {
    // SAFETY: as above.
    unsafe {
        create(out, || {
            let curve = with_points(curve)?;
            let bytes = if max_bytes == 0 { curve.default_table_bytes() } else { max_bytes };
            Ok(polyradix_table(FixedBase::within_bytes(&unpacked(curve, point, point_len)?, bytes)?))
        })
    }
}

/// Frees a table, or does nothing for null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_table_free(table: *mut polyradix_table) {
    // SAFETY: as above.
    unsafe { free(table) }
}

/// k times a table's point, in constant time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_table_mul(
    table: *const polyradix_table,
    out: *mut u8,
    out_len: usize,
    scalar: *const u8,
    scalar_len: usize,
) -> polyradix_status {
    // SAFETY: as above.
    guarded(|| unsafe {
        let table = &handle(table, "table")?.0;
        product(table.point().curve(), out, out_len, scalar, scalar_len, |k| {
            Ok(table.mul(&SecretScalar::from_be_bytes(k)?))
        })
    })
}

/// k times a table's point. Its time reveals k.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_table_mul_vartime(
    table: *const polyradix_table,
    out: *mut u8,
    out_len: usize,
    scalar: *const u8,
    scalar_len: usize,
) -> polyradix_status {
    // SAFETY: as above.
    guarded(|| unsafe {
        let table = &handle(table, "table")?.0;
        product(table.point().curve(), out, out_len, scalar, scalar_len, |k| {
            Ok(table.mul_vartime(&Scalar::from_be_bytes(k)?)?)
        })
    })
}
