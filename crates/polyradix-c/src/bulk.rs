//! Batches and sums over packed buffers.

use crate::buffers::{Fixed, items, room, thread_count};
use crate::curves::{point_bytes, polyradix_curve, with_points, write_point};
use crate::status::*;
use polyradix::{ByteOrderCheck, Curve, Error, Method, Point, Points, Scalars, SecretScalar};
use std::ffi::c_uint;

/// The secret rows that each thread holds as objects at one time.
const ROUND: usize = 4096;

/// The terms of a call. They borrow the caller's buffers.
struct Rows {
    curve: &'static Curve,
    scalars: Scalars,
    points: Points,
    threads: usize,
}

impl Rows {
    unsafe fn new(
        curve: *const polyradix_curve,
        scalars: *const u8,
        scalars_len: usize,
        points: *const u8,
        points_len: usize,
        count: usize,
        threads: c_uint,
    ) -> Outcome<Self> {
        // SAFETY: see the crate's contract, here and in every function below.
        let (curve, scalars, points) = unsafe {
            (with_points(curve)?, items(scalars, scalars_len, "scalars")?, items(points, points_len, "points")?)
        };
        let (width, threads) = (scalars.len().checked_div(count).unwrap_or(1), thread_count(threads)?);
        if width == 0 || width * count != scalars.len() {
            return fail(
                POLYRADIX_BAD_ARGUMENT,
                format!("{} bytes are not {count} scalars of one length", scalars.len()),
            );
        }
        Ok(Self {
            curve,
            scalars: Scalars::from_bytes(scalars, width)?,
            points: Points::from_bytes_at(curve, points, 0, threads)?,
            threads,
        })
    }

    /// The point that serves every row, if there is only one.
    fn shared(&self) -> Outcome<Option<Point>> {
        if self.points.len() == 1 {
            return Ok(self.points.get(0));
        }
        let (points, scalars) = (self.points.len(), self.scalars.len());
        if points != scalars {
            return Err(Error::LengthMismatch(format!("there are {points} points and {scalars} scalars")).into());
        }
        Ok(None)
    }

    unsafe fn output(&self, out: *mut u8, room: usize) -> Outcome<Fixed> {
        // SAFETY: as above.
        unsafe { Fixed::new(out, room, self.scalars.len().saturating_mul(point_bytes(self.curve))) }
    }

    fn secret_products(&self) -> Outcome<zeroize::Zeroizing<Vec<u8>>> {
        let (Self { curve, scalars, points, threads }, shared) = (self, self.shared()?);
        ByteOrderCheck::new(curve, scalars.width()).accept(scalars)?;
        let mut bytes = zeroize::Zeroizing::new(room(scalars.len() * point_bytes(curve))?);
        for round in scalars.as_bytes().chunks(ROUND * threads * scalars.width()) {
            let secrets: Vec<_> =
                round.chunks(scalars.width()).map(SecretScalar::from_be_bytes).collect::<Result<_, _>>()?;
            let own = (bytes.len() / point_bytes(curve)..).take(secrets.len()).filter_map(|i| points.get(i));
            let products = match &shared {
                Some(point) => point.mul_batch(&secrets, *threads),
                None => curve.mul_batch(&own.collect::<Vec<_>>(), &secrets, *threads),
            };
            products?.iter().for_each(|product| product.pack_into(&mut bytes));
        }
        Ok(bytes)
    }

    fn public_products(&self) -> Outcome<Points> {
        let multiplier = self.curve.multiplier(&Method::default(), None)?.with_threads(self.threads);
        Ok(match self.shared()? {
            Some(point) => multiplier.mul_packed_scalars_vartime(&point, &self.scalars),
            None => multiplier.mul_packed_vartime(&self.points, &self.scalars),
        }?)
    }
}

/// The product of each of count scalars and its point, packed one after another, in constant time. The scalars have one
/// length. There are as many points, or one for every row; if that is the generator, it has its table.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_mul_batch(
    curve: *const polyradix_curve,
    out: *mut u8,
    out_len: usize,
    scalars: *const u8,
    scalars_len: usize,
    points: *const u8,
    points_len: usize,
    count: usize,
    threads: c_uint,
) -> polyradix_status {
    // SAFETY: as above.
    guarded(|| unsafe {
        let rows = Rows::new(curve, scalars, scalars_len, points, points_len, count, threads)?;
        rows.output(out, out_len)?.write(&rows.secret_products()?)
    })
}

/// The same by the fastest method, whose time reveals every scalar.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_mul_batch_vartime(
    curve: *const polyradix_curve,
    out: *mut u8,
    out_len: usize,
    scalars: *const u8,
    scalars_len: usize,
    points: *const u8,
    points_len: usize,
    count: usize,
    threads: c_uint,
) -> polyradix_status {
    // SAFETY: as above.
    guarded(|| unsafe {
        let rows = Rows::new(curve, scalars, scalars_len, points, points_len, count, threads)?;
        rows.output(out, out_len)?.write(rows.public_products()?.as_bytes())
    })
}

/// The sum of count such products, each with a point of its own. Its time reveals every scalar.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_sum_vartime(
    curve: *const polyradix_curve,
    out: *mut u8,
    out_len: usize,
    scalars: *const u8,
    scalars_len: usize,
    points: *const u8,
    points_len: usize,
    count: usize,
    threads: c_uint,
) -> polyradix_status {
    // SAFETY: as above.
    guarded(|| unsafe {
        let rows = Rows::new(curve, scalars, scalars_len, points, points_len, count, threads)?;
        write_point(rows.curve, out, out_len, || Ok(rows.points.sum_vartime(&rows.scalars, rows.threads)?))
    })
}
