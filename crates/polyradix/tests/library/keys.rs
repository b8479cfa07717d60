//! The rules for keys and signatures that no published vector reaches.

use crate::pari::pipe;
use crate::{assert_refused, integer, scalar};
use num_bigint::{BigInt, Sign};
use polyradix::{Curve, Encoding, Error, PublicKey, Scheme, SecretKey, verify_batch};

#[test]
fn a_key_must_be_in_the_subgroup() {
    for (name, small) in [("K-233", format!("02{}", "00".repeat(30))), ("Ed25519", "00".repeat(32))] {
        let curve = Curve::named(name).unwrap();
        let (g, small) = (curve.generator().unwrap(), curve.parse_point(&small).unwrap());
        let mixed = g.add_vartime(&small).unwrap();
        assert_refused(PublicKey::new(small), "wrong subgroup");
        assert_refused(PublicKey::new(mixed.clone()), "wrong subgroup");
        assert_refused(PublicKey::new(curve.identity()), "identity");
        assert_eq!(PublicKey::new(mixed.clear_cofactor().unwrap()).unwrap().point(), &g.clear_cofactor().unwrap());
    }
    let toy = Curve::from_json(r#"{"form": "short-weierstrass", "field": {"p": 97}, "a": 2, "b": 3}"#).unwrap();
    assert_refused(PublicKey::new(toy.parse_point("3,6").unwrap()), "prime order");
    assert_refused(toy.identity().is_in_subgroup(), "no order");
}

#[test]
fn secrets_are_checked_and_never_printed() {
    let curve = Curve::named("P-256").unwrap();
    let n = integer(&curve.order().unwrap());
    let key = |d: BigInt| SecretKey::from_bytes(&curve, &d.to_bytes_be().1);
    [0.into(), n.clone(), &n << 64].into_iter().for_each(|d| assert_refused(key(d), "not below the order"));
    let last = key(n - 1).unwrap();
    assert_eq!(*last.public_key().point(), -curve.generator().unwrap());
    assert_eq!(
        format!("{last:?} {:?}", last.ecdh(&last.public_key()).unwrap()),
        "SecretKey(.. on P-256) SharedSecret(..)"
    );
    assert_refused(SecretKey::from_bytes(&Curve::named("Ed448").unwrap(), &[1; 56]), "57 bytes");

    // The same equation with another generator is another curve to a key.
    let mut entry: serde_json::Value = curve.to_json().parse().unwrap();
    entry["gy"] = last.public_key().point().to_string().split_once(',').unwrap().1.into();
    let twin = PublicKey::new(Curve::from_json(&entry.to_string()).unwrap().generator().unwrap()).unwrap();
    assert_ne!(twin, last.public_key());
    assert_refused(last.ecdh(&twin), "another curve");
    assert_eq!(PublicKey::decode_on_any_curve(&twin.to_der().unwrap()).unwrap().curve().name(), "custom");
}

#[test]
fn ed25519_is_cofactored_and_canonical() {
    let curve = Curve::named("Ed25519").unwrap();
    let (g, n) = (curve.generator().unwrap(), integer(&curve.order().unwrap()));
    let key = PublicKey::new(g.mul_vartime(&77.into())).unwrap();
    let sign = |r: &[u8], nonce: u32, extra: &BigInt| {
        let digest =
            pipe("openssl", &["dgst", "-sha512", "-binary"], &[r, &key.point().to_bytes().unwrap(), b"m"].concat());
        let s: BigInt = (BigInt::from_bytes_le(Sign::Plus, &digest) * 77 + nonce) % &n + extra;
        let mut signature = [r, &s.to_bytes_le().1].concat();
        signature.resize(64, 0);
        let verdict = key.verify(b"m", &signature, &Scheme::default());
        assert_eq!(key.prepared().verify(b"m", &signature, &Scheme::default()), verdict);
        assert_eq!(verify_batch(&[(&key, &b"m"[..], &signature[..]); 9], &Scheme::default(), 1).unwrap()[8], verdict);
        verdict
    };
    let (r, zero) = (g.mul_vartime(&scalar(&5.into())), BigInt::ZERO);
    let with_torsion = r.add_vartime(&curve.decode_point(&[0; 32]).unwrap()).unwrap();
    for (r, nonce) in [(&r, 5), (&with_torsion, 5), (&curve.identity(), 0)] {
        assert_eq!(sign(&r.to_bytes().unwrap(), nonce, &zero), Ok(()));
    }
    assert_refused(sign(&r.to_bytes().unwrap(), 5, &n), "S is not below");
    assert_refused(sign(&r.to_bytes().unwrap(), 6, &zero), "does not match");
    // The identity with y = p + 1, and with the sign of x = 0 set.
    for r in [format!("ee{}7f", "ff".repeat(30)), format!("01{}80", "00".repeat(30))] {
        assert_refused(sign(&hex::decode(r).unwrap(), 0, &zero), "canonical");
    }
}

#[test]
fn a_batch_gives_each_item_its_own_verdict() {
    // The private key 1 and the nonce 1 sign the digest 0 with r = s = x modulo n.
    let signed = ["P-256", "secp256k1", "K-163"].map(|name| {
        let curve = Curve::named(name).unwrap();
        let (g, n) = (curve.generator().unwrap(), integer(&curve.order().unwrap()));
        let r = format!("{:01$x}", BigInt::from_bytes_be(Sign::Plus, &g.x().unwrap()) % n, 2 * g.x().unwrap().len());
        (PublicKey::new(g).unwrap(), hex::decode(r.repeat(2)).unwrap())
    });
    let item = |i: usize| {
        let (key, signature) = &signed[i % 3];
        (
            key,
            if i.is_multiple_of(7) { &[1; 32][..] } else { &[0; 32] },
            &signature[usize::from(i.is_multiple_of(11))..],
        )
    };
    let scheme = Scheme::default().with_digest_given();
    let verdicts = verify_batch(&(0..1500).map(item).collect::<Vec<_>>(), &scheme, 2).unwrap();
    assert_eq!(verdicts.len(), 1500);
    for (i, verdict) in verdicts.into_iter().enumerate() {
        assert!(matches!(
            (i % 11, i % 7, verdict),
            (0, _, Err(Error::Signature(_))) | (1.., 0, Err(Error::Invalid(_))) | (1.., 1.., Ok(()))
        ));
    }
    let (key, signature) = &signed[0];
    assert_refused(key.verify(&[0; 32], signature, &scheme.clone().with_encoding(Encoding::Der)), "malformed DER");
    assert_refused(key.verify(&[0; 32], &[0; 64], &scheme), "r or s is 0");
    assert_refused(key.verify(&[0; 32], &[0xff; 64], &scheme), "not below the order");
    // With the digest −r the sum is the identity.
    let minus_r = integer(&key.curve().order().unwrap()) - BigInt::from_bytes_be(Sign::Plus, &signature[..32]);
    assert_refused(key.verify(&minus_r.to_bytes_be().1, signature, &scheme), "does not match");
}
