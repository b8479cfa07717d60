//! For the kernels that Valgrind cannot run: tracing shows that every secret takes the same instructions, and
//! that each of those reads and writes the same addresses.

use crate::tracer::traces;
use crate::{Bench, curves, is_release, signing, typed};
use polyradix::{Curve, Scalar, Xdh, internal};
use polyradix_engine::kernels::{Cpu, Tier};
use std::hint::black_box;

#[test]
fn vector_kernels_take_one_path_through_the_same_addresses() {
    // One curve for each number of limbs or blocks, and each kind of formula.
    let names = ["P-256", "Ed25519", "P-384", "Ed448", "brainpoolP512r1", "P-521", "K-233", "B-283", "K-409", "K-571"];
    let wanted =
        |curve: &Curve| names.contains(&curve.name()) && ["ifma", "vpclmul"].contains(&internal::kernels(curve).0);
    let curves: Vec<_> = curves().into_iter().filter(|curve| is_release() && wanted(curve)).collect();
    if curves.is_empty() {
        eprintln!("skipped: no kernel needs tracing");
    }
    for curve in curves {
        let bench = Bench::new(&curve);
        let secrets = [vec![0; bench.length], bench.secret(0x5b)];
        // A batch takes twice the steps, and larger fields differ only in their generated routines.
        let has_lanes = internal::kernels(&curve).1 && curve.field_bits() <= 384;
        let work = |secret: &[u8]| (bench.products(secret), has_lanes.then(|| bench.batches(secret))).0;
        let [first, second] = traces(&work, &secrets);
        assert!(first[0] > 10_000 && first == second, "{curve:?}: {first:?} and {second:?}");

        let short = |secret: &[u8]| Scalar::from_be_bytes(&secret[..2]).unwrap();
        let [first, second] = traces(&|secret| drop(black_box(bench.point.mul_vartime(&short(secret)))), &secrets);
        assert_ne!(first[1], second[1], "mul_vartime is not flagged");
        let table = black_box([0u8; 256]);
        let [first, second] = traces(&|secret| _ = black_box(table[usize::from(secret[1])]), &secrets);
        assert!(first[1] == second[1] && first[2] != second[2], "a lookup is not flagged");
    }
}

/// Signing adds only the hashes to the kernels above, and Valgrind hides the instructions that those may have. The
/// ladders have kernels of their own.
#[test]
fn signing_and_the_ladders_take_one_path_through_the_same_addresses() {
    if !is_release() {
        return;
    }
    let secrets = [0x21, 0x5b].map(|fill| vec![fill; signing::LENGTH]);
    let signers = ["P-256", "Ed25519"].map(|name| signing::on_curve(&Curve::named(name).unwrap(), &[1]).remove(1));
    let ladders = [Xdh::X25519, Xdh::X448].map(|function| signing::on_function(function, Cpu::new(Tier::Native)));
    let ladders =
        ladders.into_iter().filter(|(kernel, _)| *kernel == "ifma").flat_map(|(_, jobs)| jobs.into_iter().skip(1));
    for (name, job) in signers.into_iter().chain(ladders) {
        // The generator gets its table.
        (0..16).for_each(|_| drop(job(&secrets[0])));
        let [first, second] = traces(&|secret| drop(black_box(job(secret))), &secrets);
        assert!(first[0] > 10_000 && first == second, "{name}: {first:?} and {second:?}");
        let [first, second] = traces(&signing::leak, &secrets.each_ref().map(|secret| job(secret)));
        assert_ne!(first, second, "the control of {name} is not flagged");
    }
}

/// Valgrind sees the typed curves on the twins, but not their real vectors or the CPU's hash instructions.
#[test]
fn a_typed_product_takes_one_path_through_the_same_addresses() {
    if !is_release() {
        return;
    }
    let secrets = [0x21, 0x5b].map(|fill| vec![fill; signing::LENGTH]);
    let (_, job) = typed::jobs::<polyradix::secp256k1::Secp256k1>(false).remove(0);
    let results = secrets.each_ref().map(|secret| job(secret));
    let [first, second] = traces(&|secret| drop(black_box(job(secret))), &secrets);
    assert!(first[0] > 10_000 && first == second, "{first:?} and {second:?}");
    let [first, second] = traces(&signing::leak, &results);
    assert_ne!(first, second, "the control is not flagged");
}
