//! Memcheck reports every branch and address that depends on memory which it was told is undefined.

use crate::{Bench, curves, is_release, signing, typed, wallet};
use polyradix::text::Radix;
use polyradix::{ByteOrderCheck, Curve, Layout, Scalar, ScalarCodec, Scalars, SecretScalar, Xdh, internal};
use polyradix_engine::kernels::{Cpu, Tier};
use polyradix_engine::policy::AFFINE_ROWS;
use std::collections::BTreeSet;
use std::hint::black_box;
use std::process::Command;

const MAKE_UNDEFINED: u64 = 0x4d43_0001;
const COUNT_ERRORS: u64 = 0x1201;

fn client_request(request: u64, bytes: &[u8]) -> u64 {
    let (arguments, mut result) = ([request, bytes.as_ptr() as u64, bytes.len() as u64, 0, 0, 0], 0);
    // SAFETY: the rotations add up to none, and Valgrind only reads the arguments.
    unsafe {
        std::arch::asm!(
            "rol rdi, 3", "rol rdi, 13", "rol rdi, 61", "rol rdi, 51", "xchg rbx, rbx",
            in("rax") arguments.as_ptr(), inout("rdx") result,
        );
    }
    result
}

fn errors_in(work: impl FnOnce()) -> u64 {
    let before = client_request(COUNT_ERRORS, &[]);
    work();
    client_request(COUNT_ERRORS, &[]) - before
}

fn check(jobs: Vec<signing::Job>, place: &str) {
    let secret = vec![0x5a; signing::LENGTH];
    client_request(MAKE_UNDEFINED, &secret);
    for (name, job) in jobs {
        let mut result = Vec::new();
        assert_eq!(errors_in(|| result = job(&secret)), 0, "{name} on {place}");
        assert!(errors_in(|| signing::leak(&result)) > 0, "the control of {name} on {place} is not flagged");
    }
}

/// Every byte of the point is tainted too. It is not marked where the curve has a cofactor, so all its steps are complete ones.
fn check_secret_point(curve: &Curve, secret: &[u8], with_batches: bool) {
    let points = [(); 4].map(|()| internal::sample_points(curve).pop().unwrap());
    for raw in points.iter().map(internal::raw_point) {
        // SAFETY: only the address and the length of the slice are used.
        client_request(MAKE_UNDEFINED, unsafe {
            std::slice::from_raw_parts(std::ptr::from_ref(raw).cast(), size_of_val(raw))
        });
    }
    let scalars = vec![SecretScalar::from_be_bytes(secret).unwrap(); 16];
    assert_eq!(errors_in(|| drop(black_box(points[0].mul(&scalars[0])))), 0, "a secret point on {curve:?}");
    let group_law = || {
        let chain = &(&points[0] + &points[1]) - &(&points[2] + &-&points[3]);
        black_box((chain == points[0], chain.is_identity(), chain.mul(&scalars[0]), chain.x()));
        black_box((chain.to_bytes().unwrap(), chain.to_compressed_bytes().unwrap()));
    };
    assert_eq!(errors_in(group_law), 0, "the group law on {curve:?}");
    if with_batches {
        let fresh = || drop(black_box(curve.mul_batch(&points, &scalars[..4], 1)));
        assert_eq!(errors_in(fresh), 0, "a batch of secret points on {curve:?}");
        // Where there are lanes, so few rows get no table.
        let rows = if internal::kernels(curve).1 { 4 } else { 16 };
        assert_eq!(
            errors_in(|| drop(black_box(points[0].mul_batch(&scalars[..rows], 1)))),
            0,
            "its table on {curve:?}"
        );
    }
    assert!(
        errors_in(|| drop(black_box(points[0].mul_vartime(&3.into())))) > 0,
        "the point on {curve:?} is not tainted"
    );
}

/// Reading a secret from text, and testing and converting packed ones. A text's sign and prefix are public.
fn check_readers() {
    let (curve, decimal) = (Curve::named("BN254").unwrap(), "9182736450".repeat(9));
    for (prefix, digits) in [("", &decimal[..77]), ("-", &decimal[..]), ("0x", &"c51E4753".repeat(20)[..])] {
        let text = format!("{prefix}{digits}");
        client_request(MAKE_UNDEFINED, &text.as_bytes()[prefix.len()..]);
        let read = || Radix::ByPrefix.parse_secret(&text).unwrap().shortened(&curve);
        assert_eq!(errors_in(|| drop(black_box(read()))), 0, "a number after {prefix:?}");
        assert!(errors_in(|| drop(black_box(text.parse::<Scalar>()))) > 0, "parse is not flagged");
    }
    for width in [32, 35] {
        let scalars = Scalars::from_bytes(vec![0x5a; 8 * width], width).unwrap();
        client_request(MAKE_UNDEFINED, scalars.as_bytes());
        let mut test = ByteOrderCheck::new(&curve, width);
        assert_eq!(errors_in(|| drop(test.accept(&scalars).unwrap())), 0, "the byte order of {width} bytes");
    }
    for layout in [Layout::LittleEndian, Layout::Arkworks, Layout::Gnark, Layout::GnarkMemory] {
        let (codec, bytes) = (ScalarCodec::new(&curve, layout, None).unwrap(), vec![0x1a; 8 * 32]);
        client_request(MAKE_UNDEFINED, &bytes);
        let convert = || codec.write(&Scalars::from_bytes_in(&curve, &bytes, layout).unwrap()).unwrap();
        assert_eq!(errors_in(|| drop(black_box(convert()))), 0, "scalars in {layout}");
    }
}

/// The typed curves, and hashing on the run-time ones.
fn check_protocols() {
    typed::all().into_iter().for_each(|(curve, jobs)| check(jobs, curve));
    check(wallet::jobs(), "a wallet's keys");
    let secret = [0x5a; 32];
    client_request(MAKE_UNDEFINED, &secret);
    for control in typed::variable_time(black_box(&secret)) {
        assert!(errors_in(control) > 0, "a typed call in variable time is not flagged");
    }
    for name in ["P-384", "secp256k1", "BLS12-381", "Pallas", "Ed25519", "Ed448", "ristretto255", "decaf448", "Jubjub"]
    {
        let curve = Curve::named(name).unwrap();
        let hash = move |secret: &[u8]| {
            let product =
                &curve.hash_to_curve(secret, b"tag").unwrap() * &curve.hash_to_scalar(secret, b"tag").unwrap();
            product.to_compressed_bytes().unwrap()
        };
        check(vec![("hashing".into(), Box::new(hash))], name);
    }
}

#[test]
#[ignore = "runs under Valgrind, from the test below"]
fn tainted() {
    if std::env::var("HOST_HAS_ADX").is_ok_and(|has| has == "true") {
        // SAFETY: the process that started Valgrind found them.
        unsafe { Cpu::assume_adx() };
    }
    let mut kernels = BTreeSet::new();
    for curve in curves() {
        let (bench, kernel) = (Bench::new(&curve), internal::kernels(&curve).0);
        let secret = bench.secret(0x5a);
        client_request(MAKE_UNDEFINED, &secret);
        assert_eq!(
            errors_in(|| (bench.products(&secret), bench.keys(&secret), bench.residues(&secret)).0),
            0,
            "{curve:?} on {kernel}"
        );
        // The twins of eight lanes are slow, and the same for every field but for their generated routines.
        if ["P-256", "secp256k1", "Ed25519", "K-233"].contains(&curve.name()) {
            // Without lanes, the generator gets its table after a few rows.
            (0..if kernel == "twin" { 0 } else { 4 }).for_each(|_| bench.batches(&bench.secret(1)));
            assert_eq!(errors_in(|| bench.batches(&secret)), 0, "a batch on {curve:?} and {kernel}");
        }
        if curve.name() == "P-256" && kernel != "twin" {
            let many = vec![SecretScalar::from_be_bytes(&secret).unwrap(); AFFINE_ROWS];
            let batch = || drop(black_box(curve.generator().unwrap().mul_batch(&many, 1)));
            assert_eq!(errors_in(batch), 0, "affine additions on {kernel}");
        }
        check_secret_point(&curve, &secret, ["P-256", "Ed25519", "K-233"].contains(&curve.name()));
        let has_batches = ["P-256", "Ed25519"].contains(&curve.name());
        check(signing::on_curve(&curve, if has_batches { &[1, 4] } else { &[1] }), &format!("{curve:?} and {kernel}"));
        if kernels.insert(kernel) {
            let k = Scalar::from_be_bytes(&secret).unwrap();
            assert!(errors_in(|| drop(black_box(bench.point.mul_vartime(&k)))) > 0, "mul_vartime is not flagged");
        }
    }
    for cpu in [Cpu::new(Tier::Portable), Cpu::new(Tier::Scalar), Cpu::new(Tier::Avx2), Cpu::twin()] {
        for (kernel, jobs) in [Xdh::X25519, Xdh::X448].map(|function| signing::on_function(function, cpu)) {
            check(jobs, kernel);
        }
    }
    check_readers();
    check_protocols();
    println!("clean on {kernels:?}");
}

#[test]
fn no_branch_or_address_depends_on_a_secret() {
    if !is_release() {
        return;
    }
    let output = Command::new("valgrind")
        .args([
            "-q",
            "--error-limit=no",
            "--num-callers=5",
            concat!("--suppressions=", env!("CARGO_MANIFEST_DIR"), "/tests/constant_time/declassify.supp"),
        ])
        .arg(std::env::current_exe().unwrap())
        .args(["--ignored", "--nocapture", "tainted"])
        .env("HOST_HAS_ADX", Cpu::new(Tier::Native).has_words().to_string())
        .output()
        .expect("valgrind is needed; scripts/test installs it");
    let [printed, report] = [&output.stdout, &output.stderr].map(|text| String::from_utf8_lossy(text));
    let summary = printed.split_once("clean on").filter(|_| output.status.success());
    eprintln!(
        "Valgrind: clean on{}",
        summary.unwrap_or_else(|| panic!("{printed}\n{report}")).1.lines().next().unwrap()
    );
}
