//! The example `kzg`, verified by arkworks' pairing.

#[path = "../../../crates/polyradix/examples/kzg/commitment.rs"]
mod commitment;

use crate::random::Seeded;
use ark_bn254::{Bn254, G1Affine, G2Affine};
use ark_ec::pairing::Pairing;
use commitment::{Opening, Setup};
use polyradix::bn254::Scalar;
use polyradix::ff::Field;

#[test]
fn only_the_true_value_opens() {
    let mut random = Seeded::new(15);
    let [tau, z, polynomial @ ..] = [(); 34].map(|()| Scalar::random(&mut random));
    let setup = Setup::new(&tau, 40);
    let (commitment, opening) = (setup.commit(&polynomial).unwrap(), setup.open(&polynomial, &z).unwrap());
    let holds = |opening| {
        let pairs = setup.pairs_to_compare(&commitment, &z, &opening);
        let [left, right] = pairs.map(|(p, q)| Bn254::pairing(G1Affine::from(p), G2Affine::from(q)));
        left == right
    };
    assert!(holds(opening));
    assert!(!holds(Opening { value: opening.value + Scalar::ONE, ..opening }));
}
