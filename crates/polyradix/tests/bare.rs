//! What must work without `std`. `scripts/test` also runs this with no features, which changes the cells, the last
//! table of a batch, and how a batch is verified.

use polyradix::{Algorithm, Curve, Error, Scalar, Scheme, SecretKey, SecretScalar, Xdh, XdhSecretKey, verify_batch};

#[test]
fn ecdsa_gives_the_signature_of_rfc_6979() {
    let x = hex::decode("c9afa9d845ba75166b5c215767b1d6934e50c3db36e89b127b8a622b120f6721").unwrap();
    let key = SecretKey::from_bytes(&Curve::named("P-256").unwrap(), &x).unwrap();
    let scheme = Scheme::default().with_algorithm(Algorithm::Es256);
    let signature = key.sign(b"sample", &scheme).unwrap();
    assert_eq!(hex::encode(&signature[..32]), "efd48b2aacb6a8fd1140dd9cd45e81d69d2c877b56aaf991c34d0ea84eaf3716");
    assert_eq!(key.public_key().verify(b"sample", &signature, &scheme), Ok(()));
    assert!(matches!(key.public_key().verify(b"simple", &signature, &scheme), Err(Error::Invalid(_))));
}

#[test]
fn a_batch_finds_the_one_wrong_eddsa_signature() {
    let (secret, scheme) =
        (SecretKey::from_bytes(&Curve::named("Ed25519").unwrap(), &[1; 32]).unwrap(), Scheme::default());
    let (key, signature) = (secret.public_key(), secret.sign(b"pay 10", &scheme).unwrap());
    let mut items = [(&key, &b"pay 10"[..], &signature[..]); 5];
    items[3].1 = b"pay 90";
    let verdicts = verify_batch(&items, &scheme, 0).unwrap();
    assert_eq!(Vec::from_iter(verdicts.iter().map(Result::is_ok)), [true, true, true, false, true]);
}

#[test]
fn both_sides_agree_on_a_secret() {
    let [a, b] = [1, 2].map(|byte| SecretKey::from_bytes(&Curve::named("P-256").unwrap(), &[byte; 32]).unwrap());
    assert_eq!(a.ecdh(&b.public_key()).unwrap().as_bytes(), b.ecdh(&a.public_key()).unwrap().as_bytes());
    let [a, b] = [1, 2].map(|byte| XdhSecretKey::from_bytes(Xdh::X25519, &[byte; 32]).unwrap());
    assert_eq!(a.ecdh(&b.public_key()).unwrap().as_bytes(), b.ecdh(&a.public_key()).unwrap().as_bytes());
}

#[test]
fn batches_with_a_shared_point_give_the_single_products() {
    let curve = Curve::named("P-256").unwrap();
    let p = curve.generator().unwrap().mul_vartime(&5.into());
    // So many rows get a table, and make two pieces, of which the second asks for the table of the first.
    let (points, scalars) = (vec![p.clone(); 600], vec![Scalar::from(77); 600]);
    let single = p.mul(&SecretScalar::from_be_bytes(&[77]).unwrap());
    assert_eq!(curve.mul_batch_vartime(&points, &scalars, 0).unwrap(), vec![single; 600]);
}
