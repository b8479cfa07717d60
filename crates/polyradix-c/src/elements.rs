//! Points as handles, which may be secret.

use crate::buffers::{Fixed, Growing, answer, create, free, handle, items, room, thread_count};
use crate::curves::{polyradix_curve, unpacked, with_points, write_point};
use crate::residues::polyradix_residue;
use crate::status::*;
use polyradix::{Curve, Point, SecretScalar};
use std::ffi::{c_int, c_uint};
use zeroize::{Zeroize, Zeroizing};

/// A point that may be secret. Adding, negating, comparing, multiplying and encoding it are constant-time, though an encoding
/// shows whether it is the identity. A sum stays projective until it is read, so a chain of additions takes one inversion.
pub struct polyradix_element(pub(crate) Point);

impl Drop for polyradix_element {
    fn drop(&mut self) {
        self.0.zeroize();
    }
}

/// A residue as the factor of a point on `curve`.
unsafe fn factor(curve: &Curve, k: *const polyradix_residue) -> Outcome<SecretScalar> {
    // SAFETY: see the crate's contract, here and in every function below.
    match &unsafe { handle(k, "k") }?.0 {
        k if k.is_of(curve) => Ok(k.to_secret()),
        _ => fail(POLYRADIX_CURVE_MISMATCH, format!("the residue is not one modulo the order of {}", curve.name())),
    }
}

/// The generator.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_element_generator(
    out: *mut *mut polyradix_element,
    curve: *const polyradix_curve,
) -> polyradix_status {
    // SAFETY: as above.
    unsafe { create(out, || Ok(polyradix_element(with_points(curve)?.generator()?))) }
}

/// The neutral element.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_element_identity(
    out: *mut *mut polyradix_element,
    curve: *const polyradix_curve,
) -> polyradix_status {
    // SAFETY: as above.
    unsafe { create(out, || Ok(polyradix_element(with_points(curve)?.identity()))) }
}

/// The point with this standard encoding, which on ristretto255 and decaf448 is that of RFC 9496. It must lie in the subgroup,
/// and may be the identity. The time depends on the bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_element_decode(
    out: *mut *mut polyradix_element,
    curve: *const polyradix_curve,
    data: *const u8,
    data_len: usize,
) -> polyradix_status {
    // SAFETY: as above.
    unsafe {
        create(out, || {
            Ok(polyradix_element(with_points(curve)?.decode_point(items(data, data_len, "data")?)?.into_subgroup()?))
        })
    }
}

/// A packed point, which need not lie in the subgroup. The time depends on the bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_element_unpack(
    out: *mut *mut polyradix_element,
    curve: *const polyradix_curve,
    point: *const u8,
    point_len: usize,
) -> polyradix_status {
    // SAFETY: as above.
    unsafe { create(out, || Ok(polyradix_element(unpacked(with_points(curve)?, point, point_len)?))) }
}

/// Writes the standard encoding, compressed unless that is 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_element_encode(
    element: *const polyradix_element,
    out: *mut u8,
    out_len: *mut usize,
    compressed: c_int,
) -> polyradix_status {
    // SAFETY: as above.
    guarded(|| unsafe {
        let (out, p) = (Growing::new(out, out_len)?, &handle(element, "element")?.0);
        out.write(&Zeroizing::new(if compressed == 0 { p.to_bytes() } else { p.to_compressed_bytes() }?))
    })
}

/// Writes it as a packed point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_element_pack(
    element: *const polyradix_element,
    out: *mut u8,
    out_len: usize,
) -> polyradix_status {
    // SAFETY: as above.
    guarded(|| unsafe {
        let p = &handle(element, "element")?.0;
        write_point(p.curve(), out, out_len, || Ok(p.clone()))
    })
}

/// p + q.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_element_add(
    out: *mut *mut polyradix_element,
    p: *const polyradix_element,
    q: *const polyradix_element,
) -> polyradix_status {
    // SAFETY: as above.
    unsafe { create(out, || Ok(polyradix_element(handle(p, "p")?.0.add(&handle(q, "q")?.0)?))) }
}

/// p - q.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_element_sub(
    out: *mut *mut polyradix_element,
    p: *const polyradix_element,
    q: *const polyradix_element,
) -> polyradix_status {
    // SAFETY: as above.
    unsafe { create(out, || Ok(polyradix_element(handle(p, "p")?.0.sub(&handle(q, "q")?.0)?))) }
}

/// -p.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_element_negate(
    out: *mut *mut polyradix_element,
    p: *const polyradix_element,
) -> polyradix_status {
    // SAFETY: as above.
    unsafe { create(out, || Ok(polyradix_element(-&handle(p, "p")?.0))) }
}

/// Sets *out to 1 if p is q, and otherwise to 0. Points of different curves are unequal.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_element_equal(
    out: *mut c_int,
    p: *const polyradix_element,
    q: *const polyradix_element,
) -> polyradix_status {
    // SAFETY: as above.
    unsafe { answer(out, || Ok(handle(p, "p")?.0 == handle(q, "q")?.0)) }
}

/// Sets *out to 1 if p is the neutral element, and otherwise to 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_element_is_identity(
    out: *mut c_int,
    p: *const polyradix_element,
) -> polyradix_status {
    // SAFETY: as above.
    unsafe { answer(out, || Ok(handle(p, "p")?.0.is_identity())) }
}

/// k times p.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_element_mul(
    out: *mut *mut polyradix_element,
    k: *const polyradix_residue,
    p: *const polyradix_element,
) -> polyradix_status {
    // SAFETY: as above.
    unsafe {
        create(out, || {
            let p = &handle(p, "p")?.0;
            Ok(polyradix_element(p.mul(&factor(p.curve(), k)?)))
        })
    }
}

/// Sets out[i] to a new handle for k[i] times p[i], for each i below count. Each list has count items, or one that serves
/// every row.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_element_mul_batch(
    out: *mut *mut polyradix_element,
    count: usize,
    k: *const *const polyradix_residue,
    k_count: usize,
    p: *const *const polyradix_element,
    p_count: usize,
    threads: c_uint,
) -> polyradix_status {
    // SAFETY: as above.
    guarded(|| unsafe {
        let (k, p, threads) = (items(k, k_count, "k")?, items(p, p_count, "p")?, thread_count(threads)?);
        if ![k_count, p_count].iter().all(|&length| length == count || length == 1) || count > k_count.max(p_count) {
            return fail(
                POLYRADIX_BAD_ARGUMENT,
                format!("{k_count} residues and {p_count} points are not {count} rows"),
            );
        }
        if count == 0 {
            return Ok(());
        }
        let size = count * size_of::<*mut polyradix_element>();
        Fixed::new(out.cast(), size, size)?;
        let (curve, mut scalars, mut points) =
            (handle(p[0], "p")?.0.curve(), room(k_count)?, Zeroizing::new(room(p_count)?));
        k.iter().try_for_each(|&k| factor(curve, k).map(|k| scalars.push(k)))?;
        p.iter().try_for_each(|&p| handle(p, "p").map(|p| points.push(p.0.clone())))?;
        let products = Zeroizing::new(match (&scalars[..], &points[..]) {
            (_, [p]) => p.mul_batch(&scalars, threads),
            ([k], _) => curve.mul_each(&points, k, threads),
            _ => curve.mul_batch(&points, &scalars, threads),
        }?);
        for (i, product) in products.iter().enumerate() {
            out.add(i).write(Box::into_raw(Box::new(polyradix_element(product.clone()))));
        }
        Ok(())
    })
}

/// Wipes and frees an element, or does nothing for null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_element_free(element: *mut polyradix_element) {
    // SAFETY: as above.
    unsafe { free(element) }
}
