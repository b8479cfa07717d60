//! The C interface against the Rust calls that do the same from the same bytes. Both are linked into this program, so
//! that they run the same code.

use crate::harness::{Work, race_for, work};
use crate::report::{Case, Report};
use polyradix::{Curve, Points, Scalar, Scalars, Scheme, SecretKey, SecretScalar, verify_batch};
use polyradix_c as _;
use std::ptr::null;

const ROWS: usize = 4096;

type Handle = *const u8;
type Single = unsafe extern "C" fn(Handle, *mut u8, usize, *const u8, usize, *const u8, usize) -> i32;
type Bulk = unsafe extern "C" fn(Handle, *mut u8, usize, *const u8, usize, *const u8, usize, usize, u32) -> i32;

unsafe extern "C" {
    fn polyradix_curve_named(out: &mut Handle, name: *const std::ffi::c_char) -> i32;
    fn polyradix_scheme_new(out: &mut Handle, name: *const std::ffi::c_char, flags: u32, _: *const u8, _: usize)
    -> i32;
    fn polyradix_secret_key_from_bytes(out: &mut Handle, curve: Handle, _: *const u8, _: usize) -> i32;
    fn polyradix_public_key_from_secret(out: &mut Handle, key: Handle) -> i32;
    fn polyradix_mul(_: Handle, _: *mut u8, _: usize, _: *const u8, _: usize, _: *const u8, _: usize) -> i32;
    fn polyradix_mul_vartime(_: Handle, _: *mut u8, _: usize, _: *const u8, _: usize, _: *const u8, _: usize) -> i32;
    fn polyradix_mul_generator_vartime(_: Handle, _: *mut u8, _: usize, _: *const u8, _: usize) -> i32;
    fn polyradix_mul_batch(
        _: Handle,
        _: *mut u8,
        _: usize,
        _: *const u8,
        _: usize,
        _: *const u8,
        _: usize,
        _: usize,
        _: u32,
    ) -> i32;
    fn polyradix_mul_batch_vartime(
        _: Handle,
        _: *mut u8,
        _: usize,
        _: *const u8,
        _: usize,
        _: *const u8,
        _: usize,
        _: usize,
        _: u32,
    ) -> i32;
    fn polyradix_sum_vartime(
        _: Handle,
        _: *mut u8,
        _: usize,
        _: *const u8,
        _: usize,
        _: *const u8,
        _: usize,
        _: usize,
        _: u32,
    ) -> i32;
    fn polyradix_sign(key: Handle, scheme: Handle, _: *mut u8, _: &mut usize, _: *const u8, _: usize) -> i32;
    fn polyradix_verify(key: Handle, scheme: Handle, _: *const u8, _: usize, _: *const u8, _: usize) -> i32;
    fn polyradix_verify_batch(valid: *mut u8, _: usize, rows: *const [usize; 6], count: usize, threads: u32) -> i32;
    fn polyradix_ecdh(key: Handle, _: *mut u8, _: &mut usize, peer: Handle) -> i32;
}

/// Reports the race of a job of this many rows, whose C call fills a buffer with what Rust gives.
fn compare(
    report: &mut Report,
    name: &str,
    rows: usize,
    rust: impl Fn(usize) -> Vec<u8>,
    c: impl Fn(usize, &mut [u8]) -> i32,
) {
    let mut out = vec![0; rust(0).len()];
    assert!(c(0, &mut out) == 0 && out == rust(0), "{name}");
    let both: [Work; 2] = [work(&rust), work(|i| c(i, &mut out))];
    let times = if rows == 1 { race_for(1024, 8, 1, both.into()) } else { race_for(31, 1, rows, both.into()) };
    let (more, share) = (times[1].min - times[0].min, 100.0 * (times[1].min / times[0].min - 1.0));
    let case = Case::new("P-256", name);
    let figures = [
        case.time("Rust", times[0]),
        case.time("C", times[1]),
        case.value("C − Rust", "µs", more),
        case.value("C − Rust, relative", "%", share),
    ];
    report.row(&format!("`{name}` | {} | {} | {more:.2} | {share:.1}%", times[0], times[1]), figures);
}

pub fn run(report: &mut Report) {
    report.table(&["Call on P-256", "Rust, µs a row", "C, µs a row", "More, µs", "More"]);
    let (curve, mut rng, scheme) = (Curve::named("P-256").unwrap(), fastrand::Rng::with_seed(1), Scheme::default());
    let (scheme, scalars) = (
        scheme.with_algorithm("ES256".parse().unwrap()),
        &*(0..32 * ROWS).map(|_| rng.u8(..)).collect::<Vec<_>>().leak(),
    );
    let (g, multiplier) = (curve.generator().unwrap(), curve.multiplier(&Default::default(), None).unwrap());
    let packed_scalars = || Scalars::from_bytes(scalars, 32).unwrap();
    let points = &*multiplier.mul_packed_scalars_vartime(&g, &packed_scalars()).unwrap().as_bytes().to_vec().leak();
    let (k, p) = (|i: usize| &scalars[32 * i..][..32], |i: usize| &points[64 * i..][..64]);
    let read = |bytes: &'static [u8]| Points::from_bytes(&curve, bytes).unwrap();
    let write = |points: &[polyradix::Point]| Points::from_points(&curve, points).unwrap().as_bytes().to_vec();
    let (secret, public) = (|i| SecretScalar::from_be_bytes(k(i)).unwrap(), |i| Scalar::from_be_bytes(k(i)).unwrap());
    let (signer, key) = SecretKey::from_bytes(&curve, k(0)).map(|key| (key.clone(), key.public_key())).unwrap();
    let signatures: Vec<_> = (0..ROWS).map(|i| signer.sign(k(i), &scheme).unwrap()).collect();

    // SAFETY: each buffer is passed with its length, and no handle is freed.
    unsafe {
        let [mut c_curve, mut c_scheme, mut c_signer, mut c_key] = [null(); 4];
        assert_eq!(polyradix_curve_named(&mut c_curve, c"P-256".as_ptr()), 0);
        // Here the library shares Rust's runtime, whose messages it has just turned off.
        drop(std::panic::take_hook());
        assert_eq!(polyradix_scheme_new(&mut c_scheme, c"ES256".as_ptr(), 0, null(), 0), 0);
        assert_eq!(polyradix_secret_key_from_bytes(&mut c_signer, c_curve, k(0).as_ptr(), 32), 0);
        assert_eq!(polyradix_public_key_from_secret(&mut c_key, c_signer), 0);
        let single =
            |f: Single| move |i, out: &mut [u8]| f(c_curve, out.as_mut_ptr(), 64, k(i).as_ptr(), 32, p(i).as_ptr(), 64);
        let bulk = |f: Bulk| {
            move |_, out: &mut [u8]| {
                f(
                    c_curve,
                    out.as_mut_ptr(),
                    out.len(),
                    scalars.as_ptr(),
                    scalars.len(),
                    points.as_ptr(),
                    points.len(),
                    ROWS,
                    1,
                )
            }
        };
        compare(report, "mul", 1, |i| write(&[read(p(i)).get(0).unwrap().mul(&secret(i))]), single(polyradix_mul));
        compare(
            report,
            "mul_vartime",
            1,
            |i| write(&[read(p(i)).get(0).unwrap().mul_vartime(&public(i))]),
            single(polyradix_mul_vartime),
        );
        compare(
            report,
            "mul_generator_vartime",
            1,
            |i| write(&[g.mul_vartime(&public(i))]),
            |i, out| polyradix_mul_generator_vartime(c_curve, out.as_mut_ptr(), 64, k(i).as_ptr(), 32),
        );
        compare(
            report,
            "sign",
            1,
            |i| signer.sign(k(i), &scheme).unwrap(),
            |i, out| polyradix_sign(c_signer, c_scheme, out.as_mut_ptr(), &mut 64, k(i).as_ptr(), 32),
        );
        compare(
            report,
            "verify",
            1,
            |i| key.verify(k(i), &signatures[i], &scheme).map(|()| vec![]).unwrap(),
            |i, _| polyradix_verify(c_key, c_scheme, signatures[i].as_ptr(), 64, k(i).as_ptr(), 32),
        );
        compare(
            report,
            "ecdh",
            1,
            |_| signer.ecdh(&key).unwrap().as_bytes().to_vec(),
            |_, out| polyradix_ecdh(c_signer, out.as_mut_ptr(), &mut 32, c_key),
        );
        let secret_batch = |_| {
            let (all, secrets) = (read(points), (0..ROWS).map(secret).collect::<Vec<_>>());
            write(&curve.mul_batch(&(0..ROWS).filter_map(|i| all.get(i)).collect::<Vec<_>>(), &secrets, 1).unwrap())
        };
        compare(report, "mul_batch", ROWS, secret_batch, bulk(polyradix_mul_batch));
        let public_batch =
            |_| multiplier.mul_packed_vartime(&read(points), &packed_scalars()).unwrap().as_bytes().to_vec();
        compare(report, "mul_batch_vartime", ROWS, public_batch, bulk(polyradix_mul_batch_vartime));
        let sum = |_| write(&[read(points).sum_vartime(&packed_scalars(), 1).unwrap()]);
        compare(report, "sum_vartime", ROWS, sum, bulk(polyradix_sum_vartime));
        let items: Vec<_> = (0..ROWS).map(|i| (&key, k(i), &signatures[i][..])).collect();
        let row =
            |i: usize| [c_key, c_scheme, signatures[i].as_ptr(), k(i).as_ptr()].map(<*const u8>::expose_provenance);
        let rows: Vec<_> = (0..ROWS)
            .map(row)
            .map(|[key, scheme, signature, message]| [key, scheme, signature, 64, message, 32])
            .collect();
        let verdicts =
            |_| verify_batch(&items, &scheme, 1).unwrap().iter().map(|verdict| verdict.is_ok().into()).collect();
        compare(report, "verify_batch", ROWS, verdicts, |_, out| {
            polyradix_verify_batch(out.as_mut_ptr(), ROWS, rows.as_ptr(), ROWS, 1)
        });
    }
}
