//! Commits to a polynomial on BN254, opens it at a point, and prints what a verifier would pair.

mod commitment;

use commitment::Setup;
use polyradix::Error;
use polyradix::bn254::Scalar;
use zeroize::Zeroizing;

fn main() -> Result<(), Error> {
    let setup = Setup::new(&Zeroizing::new(Scalar::generate()?), 32);
    let (polynomial, z) = ((1..=32).map(Scalar::from).collect::<Vec<_>>(), Scalar::from(5));
    let (commitment, opening) = (setup.commit(&polynomial)?, setup.open(&polynomial, &z)?);
    for (p, q) in setup.pairs_to_compare(&commitment, &z, &opening) {
        println!("e({}, {})", hex::encode(p.to_bytes()), hex::encode(q.to_bytes()));
    }
    Ok(())
}

/// With τ at hand no pairing is needed: e(P, H) = e(Q, τ·H) just when P = τ·Q.
#[test]
fn only_the_true_value_opens() -> Result<(), Error> {
    let (tau, z, polynomial) = (Scalar::generate()?, Scalar::from(10), [3, 2, 1].map(Scalar::from));
    let setup = Setup::new(&tau, 3);
    let (commitment, opening) = (setup.commit(&polynomial)?, setup.open(&polynomial, &z)?);
    let holds = |opening| {
        let [(p, h), (q, tau_h)] = setup.pairs_to_compare(&commitment, &z, &opening);
        p == (q * tau).to_affine() && tau_h == (h * tau).to_affine()
    };
    assert_eq!(opening.value, Scalar::from(123));
    assert!(holds(opening));
    assert!(!holds(commitment::Opening { value: Scalar::from(124), ..opening }));
    assert!(matches!(setup.commit(&[z; 4]), Err(Error::LengthMismatch(_))));
    main()
}
