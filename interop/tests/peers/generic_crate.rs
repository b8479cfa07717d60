//! `vsss-rs`, which knows a curve only by the traits of `group`, on our P-256 and on RustCrypto's.

use crate::random::Seeded;
use polyradix::ff::{Field, PrimeField};
use polyradix::group::{Group, GroupEncoding};
use vsss_rs::{DefaultShare, FeldmanVerifierSet, IdentifierPrimeField, ReadableShareSet, ValueGroup, feldman};

type Share<K> = DefaultShare<IdentifierPrimeField<K>, IdentifierPrimeField<K>>;

/// Shares a secret among five, of whom three recover it, and returns all that was sent.
fn share<G: Group + GroupEncoding + Default>() -> Vec<String> {
    let mut random = Seeded::new(14);
    let (secret, base) = (IdentifierPrimeField(G::Scalar::random(&mut random)), ValueGroup(G::random(&mut random)));
    let (shares, commitments) =
        feldman::split_secret::<Share<G::Scalar>, _>(3, 5, &secret, Some(base), &mut random).unwrap();
    assert!(shares.iter().all(|share| commitments.verify_share(share).is_ok()));
    assert!(commitments.verify_share(&Share { value: shares[1].value, ..shares[0] }).is_err());
    assert_eq!(shares[2..].to_vec().combine().unwrap(), secret);
    let values = shares.iter().map(|share| hex::encode(share.value.0.to_repr()));
    values.chain(commitments.iter().map(|p| hex::encode(p.0.to_bytes()))).collect()
}

#[test]
fn feldman_sharing_gives_the_same_bytes() {
    assert_eq!(share::<polyradix::p256::Point>(), share::<p256::ProjectivePoint>());
}
