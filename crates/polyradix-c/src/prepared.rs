//! Keys and points that are used often.

use crate::buffers::{create, free, handle, items, thread_count};
use crate::curves::{polyradix_curve, with_points, write_point};
use crate::keys::polyradix_public_key;
use crate::status::*;
use polyradix::{AnyPublicKey, Layout, Points, PreparedPoints, ScalarCodec};
use std::ffi::c_uint;

/// Points in the form in which sums take them, with as many further copies as their memory allows.
pub struct polyradix_prepared_points(PreparedPoints);

/// The same key with a table of up to 160 KiB for each 256 bits, which makes each verification up to twice as fast.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_public_key_prepare(
    out: *mut *mut polyradix_public_key,
    key: *const polyradix_public_key,
) -> polyradix_status {
    // SAFETY: see the crate's contract, here and in every function below.
    unsafe {
        create(out, || Ok(polyradix_public_key(AnyPublicKey::Curve(handle(key, "key")?.0.on_curve()?.prepared()))))
    }
}

/// Prepares a copy of some packed points for many sums, in at most max_bytes of memory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_prepared_points_new(
    out: *mut *mut polyradix_prepared_points,
    curve: *const polyradix_curve,
    points: *const u8,
    points_len: usize,
    max_bytes: usize,
) -> polyradix_status {
    // SAFETY: as above.
    unsafe {
        create(out, || {
            let points = Points::from_bytes(with_points(curve)?, items(points, points_len, "points")?.to_vec())?;
            Ok(polyradix_prepared_points(points.prepare(max_bytes)?))
        })
    }
}

/// The sum of each point times its scalar, packed. There is a scalar for each point, all of one length. Its time reveals every scalar.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_prepared_points_sum_vartime(
    points: *const polyradix_prepared_points,
    out: *mut u8,
    out_len: usize,
    scalars: *const u8,
    scalars_len: usize,
    threads: c_uint,
) -> polyradix_status {
    // SAFETY: as above.
    guarded(|| unsafe {
        let (prepared, scalars) = (&handle(points, "points")?.0, items(scalars, scalars_len, "scalars")?);
        let (curve, count) = (prepared.points().curve(), prepared.points().len());
        let width = scalars_len.checked_div(count).unwrap_or(1);
        if width == 0 || width * count != scalars_len {
            return fail(POLYRADIX_BAD_ARGUMENT, format!("{scalars_len} bytes are not {count} scalars of one length"));
        }
        let scalars = ScalarCodec::new(curve, Layout::default(), Some(width))?.read(scalars)?;
        write_point(curve, out, out_len, || Ok(prepared.sum_vartime(&scalars, thread_count(threads)?)?))
    })
}

/// Frees prepared points, or does nothing for null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_prepared_points_free(points: *mut polyradix_prepared_points) {
    // SAFETY: as above.
    unsafe { free(points) }
}
