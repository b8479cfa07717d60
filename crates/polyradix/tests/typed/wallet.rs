//! The tweaks on secp256k1, typed and at run time, against big integers. The examples hold the vectors of BIP-32 and BIP-341.

use crate::assert_refused;
use crate::oracle::{Oracle, Plain};
use num_bigint::BigInt;
use polyradix::Curve;
use polyradix::secp256k1::{Parity, PublicKey, SecretKey, XOnlyPublicKey};

fn bytes(k: &BigInt) -> Vec<u8> {
    hex::decode(format!("{k:064x}")).unwrap()
}

fn compressed(p: &Plain) -> Vec<u8> {
    let (x, y) = p.as_ref().unwrap();
    [vec![2 + u8::from(y.bit(0))], bytes(x)].concat()
}

fn with_parity((key, parity): (XOnlyPublicKey, Parity)) -> Vec<u8> {
    assert_eq!(key.public_key(parity).x_only(), (key, parity));
    [&[2 + parity as u8][..], &key.to_bytes()].concat()
}

fn curve_and_order() -> (Curve, BigInt) {
    let curve = Curve::named("secp256k1").unwrap();
    let n = curve.order().unwrap().to_string().parse().unwrap();
    (curve, n)
}

#[test]
fn tweaks_agree_with_big_integers() {
    let (curve, n) = curve_and_order();
    let oracle = Oracle::new(curve.clone());
    let g = oracle.plain(&curve.generator().unwrap());
    let (large, mut parities) = (BigInt::from(3).pow(161), [0; 2]);
    // The first key and the first tweak are equal, so that sum is a doubling.
    for (k, t) in [(1.into(), 1.into()), (6.into(), large.clone()), (large, &n - 1), (&n - 1, BigInt::from(2))] {
        let (p, tweak) = (oracle.mul(&g, &k), bytes(&t));
        let is_odd = p.as_ref().unwrap().1.bit(0);
        parities[usize::from(is_odd)] += 1;
        let even = if is_odd { &n - &k } else { k.clone() };
        let scalars = [&k + &t, &k * &t, &even + &t].map(|k| k % &n);
        let points = scalars.each_ref().map(|k| compressed(&oracle.mul(&g, k)));

        let secret = SecretKey::decode(&bytes(&k)).unwrap();
        let (public, x_only) = (secret.public_key(), XOnlyPublicKey::decode(&compressed(&p)[1..]).unwrap());
        assert_eq!(with_parity(public.x_only()), compressed(&p));
        let tweaked = [secret.add_tweak(&tweak), secret.mul_tweak(&tweak), secret.add_x_only_tweak(&tweak)];
        assert_eq!(tweaked.map(|key| key.unwrap().to_bytes().to_vec()), scalars.each_ref().map(bytes));
        let tweaked = [public.add_tweak(&tweak), public.mul_tweak(&tweak)];
        assert_eq!(tweaked.map(|key| key.unwrap().to_bytes().to_vec()), points[..2]);
        assert_eq!(with_parity(x_only.add_tweak(&tweak).unwrap()), points[2]);
        assert_eq!(with_parity(x_only.mul_tweak(&tweak).unwrap()), compressed(&oracle.mul(&g, &(even * &t % &n))));
        let peer = SecretKey::decode(&tweak).unwrap().public_key();
        assert_eq!(secret.ecdh_point(&peer).to_bytes()[..], points[1]);
        assert_eq!(secret.ecdh_points(&[public, peer], 1)[1].to_bytes()[..], points[1]);

        let secret = polyradix::SecretKey::from_bytes(&curve, &bytes(&k)).unwrap();
        let tweaked = [secret.add_tweak(&tweak), secret.mul_tweak(&tweak), secret.add_x_only_tweak(&tweak)];
        assert_eq!(tweaked.map(|key| key.unwrap().to_bytes().to_vec()), scalars.each_ref().map(bytes));
        let public = secret.public_key();
        let tweaked = [public.add_tweak(&tweak), public.mul_tweak(&tweak), public.add_x_only_tweak(&tweak)];
        assert_eq!(tweaked.map(|key| key.unwrap().point().to_compressed_bytes().unwrap()), points);
    }
    assert!(parities.iter().all(|&count| count > 0));
}

#[test]
fn what_makes_no_key_is_refused() {
    let (_, n) = curve_and_order();
    // 6·G has an odd y, so its x stands for −6·G.
    let (six, zero) = (bytes(&6.into()), [0; 32]);
    let secret = SecretKey::decode(&six).unwrap();
    let public = secret.public_key();
    let (x_only, _) = public.x_only();
    for (tweak, cause) in [(bytes(&n), "not below the order"), (vec![1; 31], "32 bytes, not 31")] {
        assert_refused(SecretKey::decode(&tweak), cause);
        assert_refused(secret.add_tweak(&tweak), cause);
        assert_refused(secret.mul_tweak(&tweak), cause);
        assert_refused(public.add_tweak(&tweak), cause);
        assert_refused(public.mul_tweak(&tweak), cause);
    }
    assert_refused(secret.add_tweak(&bytes(&(&n - 6))), "is no key");
    assert_refused(public.add_tweak(&bytes(&(&n - 6))), "is no key");
    assert_refused(secret.add_x_only_tweak(&six), "is no key");
    assert_refused(x_only.add_tweak(&six), "is no key");
    assert_refused(secret.mul_tweak(&zero), "must not be 0");
    assert_refused(x_only.mul_tweak(&zero), "must not be 0");
    assert_eq!((public.add_tweak(&zero), secret.add_tweak(&zero).unwrap().public_key()), (Ok(public), public));

    assert_refused(SecretKey::decode(&zero), "is 0");
    assert_refused(PublicKey::decode(&[0; 33]), "the identity");
    assert_refused(XOnlyPublicKey::decode(&zero), "not the encoding");
    assert_refused(XOnlyPublicKey::decode(&[2; 33]), "32 bytes, not 33");
    let other = polyradix::SecretKey::from_bytes(&Curve::named("P-256").unwrap(), &six).unwrap();
    assert_refused(other.add_tweak(&six), "the key is on P-256");
    assert_refused(other.public_key().x_only(), "the key is on P-256");
}

#[test]
fn a_tweaked_key_keeps_to_its_use() {
    let plain = polyradix::SecretKey::generate(&curve_and_order().0).unwrap();
    let limited = plain.to_jwk(None).unwrap().replacen('{', r#"{"use":"sig","#, 1);
    let signer = polyradix::SecretKey::decode(limited.as_bytes()).unwrap();
    assert_refused(signer.add_tweak(&[1; 32]).unwrap().ecdh_point(&plain.public_key()), "may not agree");
    assert_refused(plain.ecdh_point(&signer.public_key().add_tweak(&[1; 32]).unwrap()), "may not agree");
}
