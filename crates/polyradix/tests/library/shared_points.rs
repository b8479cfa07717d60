//! Keys as residues, and one secret times many points.

use polyradix::{Curve, Error, PublicKey, Scalar, SecretKey};

#[test]
fn a_key_and_its_residue_stand_for_each_other() {
    let [p256, p384, ed25519] = ["P-256", "P-384", "Ed25519"].map(|name| Curve::named(name).unwrap());
    let k = p256.residue(&[7; 40]).unwrap();
    let key = SecretKey::from_residue(&p256, &k).unwrap();
    assert_eq!((key.to_bytes().to_vec(), key.to_residue()), (k.to_be_bytes(), k.clone()));
    let seeded = SecretKey::from_bytes(&ed25519, &[7; 32]).unwrap();
    assert_eq!(&(&ed25519.generator().unwrap() * &seeded.to_residue()), seeded.public_key().point());
    for (curve, k, cause) in [(&p256, &k - &k, "is 0"), (&p384, k, "modulo"), (&ed25519, seeded.to_residue(), "seed")] {
        assert!(SecretKey::from_residue(curve, &k).unwrap_err().to_string().contains(cause));
    }
}

#[test]
fn one_secret_meets_many_peers() {
    for name in ["secp256k1", "Ed25519", "K-163"] {
        let curve = Curve::named(name).unwrap();
        let key = SecretKey::from_bytes(&curve, &[3; 32][..if name == "K-163" { 20 } else { 32 }]).unwrap();
        let k = Scalar::from_be_bytes(&key.to_residue().to_be_bytes()).unwrap();
        let points: Vec<_> = (1..=35).map(|i| curve.generator().unwrap().mul_vartime(&i.into())).collect();
        let expected: Vec<_> = points.iter().map(|p| p.mul_vartime(&k)).collect();
        let mut peers: Vec<_> = points.iter().map(|p| PublicKey::new(p.clone()).unwrap()).collect();
        assert_eq!(key.ecdh_point(&peers[9]).unwrap(), expected[9]);
        assert_eq!(key.ecdh_points(&peers, 2).unwrap(), expected);
        assert_eq!(curve.mul_each(&points, &key.to_residue().to_secret(), 1).unwrap(), expected);
        assert_eq!(key.ecdh_points(&[], 0), Ok(vec![]));

        let stranger = Curve::named("P-256").unwrap().generator().unwrap();
        peers[4] = PublicKey::new(stranger.clone()).unwrap();
        assert!(
            key.ecdh_points(&peers, 1).unwrap_err().to_string().contains("at index 4: the peer's key is on another")
        );
        assert!(key.ecdh_point(&peers[4]).is_err());
        assert_eq!(curve.mul_each(&[stranger], &key.to_residue().to_secret(), 1), Err(Error::CurveMismatch));
    }
}
