//! Batches and sums over packed buffers.

use crate::buffers::{Fixed, items, room, thread_count};
use crate::curves::{polyradix_curve, with_points};
use crate::layouts::{Layouts, polyradix_layouts};
use crate::status::*;
use polyradix::{
    ByteOrderCheck, Curve, Error, Layout, Method, Point, PointCodec, Points, ScalarCodec, Scalars, SecretScalar,
};
use std::ffi::c_uint;
use std::ptr::null;

/// The secret rows that each thread holds as objects at one time.
const ROUND: usize = 4096;

/// The terms of a call. In the default layout they borrow the caller's buffers.
struct Rows {
    curve: &'static Curve,
    scalars: Scalars,
    points: Points,
    results: PointCodec,
    threads: usize,
}

impl Rows {
    #[allow(clippy::too_many_arguments)]
    unsafe fn new(
        curve: *const polyradix_curve,
        layouts: *const polyradix_layouts,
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
        // SAFETY: as above.
        let (layouts, threads) = (unsafe { Layouts::new(layouts) }?, thread_count(threads)?);
        let miscounted =
            || fail(POLYRADIX_BAD_ARGUMENT, format!("{scalars_len} bytes are not {count} scalars of one length"));
        let width = (!layouts.scalars.has_reduced_scalars()).then(|| scalars_len.checked_div(count).unwrap_or(1));
        if width.is_some_and(|width| width == 0 || width * count != scalars_len) {
            return miscounted();
        }
        let scalars = ScalarCodec::new(curve, layouts.scalars, width)?.read(scalars)?;
        if scalars.len() != count {
            return miscounted();
        }
        let results = PointCodec::new(curve, layouts.results)?;
        Ok(Self {
            curve,
            scalars,
            points: PointCodec::new(curve, layouts.points)?.read(points, threads)?,
            results,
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
        unsafe { Fixed::new(out, room, self.scalars.len().saturating_mul(self.results.width())) }
    }

    fn secret_products(&self) -> Outcome<zeroize::Zeroizing<Vec<u8>>> {
        let (Self { curve, scalars, points, results, threads }, shared) = (self, self.shared()?);
        ByteOrderCheck::new(curve, scalars.width()).accept(scalars)?;
        let mut bytes = zeroize::Zeroizing::new(room(scalars.len() * results.width())?);
        for round in scalars.as_bytes().chunks(ROUND * threads * scalars.width()) {
            let secrets: Vec<_> =
                round.chunks(scalars.width()).map(SecretScalar::from_be_bytes).collect::<Result<_, _>>()?;
            let own = (bytes.len() / results.width()..).take(secrets.len()).filter_map(|i| points.get(i));
            let products = match &shared {
                Some(point) => point.mul_batch(&secrets, *threads),
                None => curve.mul_batch(&own.collect::<Vec<_>>(), &secrets, *threads),
            };
            products?.iter().try_for_each(|product| results.push(product, &mut bytes))?;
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
    unsafe {
        polyradix_mul_batch_in(curve, null(), out, out_len, scalars, scalars_len, points, points_len, count, threads)
    }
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
    unsafe {
        polyradix_mul_batch_in_vartime(
            curve,
            null(),
            out,
            out_len,
            scalars,
            scalars_len,
            points,
            points_len,
            count,
            threads,
        )
    }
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
    unsafe {
        polyradix_sum_in_vartime(curve, null(), out, out_len, scalars, scalars_len, points, points_len, count, threads)
    }
}

/// polyradix_mul_batch on data in other layouts, and in constant time too. Null layouts are all the default. Each result
/// takes polyradix_layout_point_size bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_mul_batch_in(
    curve: *const polyradix_curve,
    layouts: *const polyradix_layouts,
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
        let rows = Rows::new(curve, layouts, scalars, scalars_len, points, points_len, count, threads)?;
        rows.output(out, out_len)?.write(&rows.secret_products()?)
    })
}

/// polyradix_mul_batch_vartime on data in other layouts. Its time reveals every scalar.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_mul_batch_in_vartime(
    curve: *const polyradix_curve,
    layouts: *const polyradix_layouts,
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
        let rows = Rows::new(curve, layouts, scalars, scalars_len, points, points_len, count, threads)?;
        let (out, products) = (rows.output(out, out_len)?, rows.public_products()?);
        // Ours need no second copy.
        if Layouts::new(layouts)?.results == Layout::default() {
            return out.write(products.as_bytes());
        }
        out.write(&rows.results.write(&products)?)
    })
}

/// polyradix_sum_vartime on data in other layouts. Its time reveals every scalar.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_sum_in_vartime(
    curve: *const polyradix_curve,
    layouts: *const polyradix_layouts,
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
        let rows = Rows::new(curve, layouts, scalars, scalars_len, points, points_len, count, threads)?;
        let (out, mut sum) = (Fixed::new(out, out_len, rows.results.width())?, Vec::new());
        rows.results.push(&rows.points.sum_vartime(&rows.scalars, rows.threads)?, &mut sum)?;
        out.write(&sum)
    })
}
