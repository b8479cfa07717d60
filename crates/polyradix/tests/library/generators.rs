//! Whatever draws randomness takes the caller's source, and passes on its failure.

use polyradix::{
    Algorithm, Curve, Error, Scheme, SecretKey, Xdh, XdhSecretKey, sign_batch_with, verify_batch_with,
    verify_mixed_batch_with,
};

/// A source whose bytes are all 1 on its first call, all 2 on its second, and so on.
fn counting() -> impl FnMut(&mut [u8]) -> Result<(), Error> {
    let mut calls = 0;
    move |bytes| {
        calls += 1;
        bytes.fill(calls);
        Ok(())
    }
}

fn broken(_: &mut [u8]) -> Result<(), Error> {
    Err(Error::Random("it is unplugged".into()))
}

fn key_on(name: &str) -> SecretKey {
    SecretKey::generate_with(&Curve::named(name).unwrap(), counting()).unwrap()
}

#[test]
fn a_key_of_rfc_7748_is_the_bytes_that_were_drawn() {
    assert_eq!(*XdhSecretKey::generate_with(Xdh::X448, counting()).unwrap().to_bytes(), [1; 56]);
    assert_eq!(XdhSecretKey::generate_with(Xdh::X25519, broken).err(), broken(&mut []).err());
}

#[test]
fn each_signature_is_hedged_with_bytes_of_its_own() {
    let (keys, scheme) = (["P-256", "Ed25519"].map(key_on), Scheme::default());
    let items: Vec<_> = keys.iter().cycle().take(70).map(|key| (key, &b"pay 10"[..])).collect();
    let sign = |(i, &(key, message)): (u8, &(&SecretKey, _))| key.sign(message, &scheme.clone().with_entropy([i; 32]));
    let expected: Vec<_> = (1..).zip(&items).map(sign).map(Result::unwrap).collect();
    assert_ne!(expected[0], expected[2]);
    assert_eq!(sign_batch_with(&items, &scheme, 2, counting()).unwrap(), expected);
    assert_eq!(keys[0].sign_with(b"pay 10", &scheme, counting()).unwrap(), expected[0]);
    assert_eq!(keys[0].sign_with(b"pay 10", &scheme, broken).err(), broken(&mut []).err());
    assert_eq!(sign_batch_with(&items, &scheme, 1, broken).err(), broken(&mut []).err());
}

#[test]
fn a_stuck_source_lets_no_wrong_signature_through_a_batch() {
    let bip340 = Scheme::default().with_algorithm(Algorithm::Bip340);
    for (name, scheme, lowest_of_s) in [("Ed25519", Scheme::default(), 32), ("secp256k1", bip340, 63)] {
        let (secret, messages) = (key_on(name), [[0], [1], [2], [3], [4], [5], [6], [7]]);
        let (key, mut signatures) = (secret.public_key(), messages.map(|m| secret.sign(&m, &scheme).unwrap()));
        // These errors cancel if the two factors are equal, as a stuck source would make them.
        signatures[2][lowest_of_s] += 1;
        signatures[3][lowest_of_s] -= 1;
        let items: Vec<_> = messages.iter().zip(&signatures).map(|(m, s)| (&key, &m[..], &s[..])).collect();
        let mixed: Vec<_> = items.iter().map(|&(key, m, s)| (key, m, s, &scheme)).collect();
        let expected: Vec<_> = items.iter().map(|(key, m, s)| key.verify(m, s, &scheme)).collect();
        assert_eq!(expected.iter().filter(|verdict| verdict.is_err()).count(), 2);
        assert_eq!(verify_batch_with(&items, &scheme, 1, counting()).unwrap(), expected);
        assert_eq!(verify_mixed_batch_with(&mixed, 1, |_| Ok(())).unwrap(), expected);
        assert_eq!(verify_batch_with(&items, &scheme, 1, broken).err(), broken(&mut []).err());
    }
}
