//! Signing, against the textbook formulas on big integers and our own verifier, on every kernel.

use crate::{assert_refused, integer, on_each_cpu, scalar};
use num_bigint::BigInt;
use polyradix::{Algorithm, Curve, Encoding, Error, PublicKey, Scheme, SecretKey, sign_batch, verify_batch};
use std::collections::{BTreeSet, HashSet};
use std::io::{Cursor, Read, Seek, SeekFrom};

fn named(name: &str) -> Curve {
    Curve::named(name).unwrap()
}

fn by(algorithm: Algorithm) -> Scheme {
    Scheme::default().with_algorithm(algorithm)
}

fn number(bytes: &[u8]) -> BigInt {
    BigInt::from_bytes_be(num_bigint::Sign::Plus, bytes)
}

/// A curve for each kind of signature and each of its variants.
fn kinds() -> Vec<(Curve, Scheme)> {
    let plain = Scheme::default;
    let all = [
        ("P-256", plain()),
        ("P-521", by(Algorithm::Es512).with_low_s()),
        ("K-163", plain().with_hash("sha512".parse().unwrap())),
        ("secp256k1", plain().with_encoding(Encoding::Recoverable)),
        ("secp256k1", by(Algorithm::Bip340)),
        ("SM2", by(Algorithm::Sm2)),
        ("Ed25519", plain()),
        ("Ed25519", plain().with_prehash().with_context(b"ours")),
        ("Ed448", plain().with_context(b"ours")),
    ];
    all.map(|(name, scheme)| (named(name), scheme)).into()
}

fn seeded_key(curve: &Curve, seed: u64) -> SecretKey {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut fill = |bytes: &mut [u8]| {
        rng.fill(bytes);
        Ok(())
    };
    SecretKey::generate_with(curve, &mut fill).unwrap()
}

#[test]
fn a_batch_a_stream_and_every_kernel_give_one_signature() {
    let messages: Vec<_> = (0..19).map(|i| vec![i; 13 * usize::from(i)]).collect();
    for (curve, scheme) in kinds() {
        let mut all = HashSet::new();
        for curve in on_each_cpu(&curve) {
            let keys = [1, 2, 3].map(|seed| seeded_key(&curve, seed));
            let items: Vec<_> = keys.iter().cycle().zip(&messages).map(|(key, message)| (key, &message[..])).collect();
            polyradix::internal::tabulate_generator(&curve);
            let signatures = sign_batch(&items, &scheme, 1).unwrap();
            for (&(key, message), signature) in items.iter().zip(&signatures).step_by(6) {
                assert_eq!(key.sign(message, &scheme).as_ref(), Ok(signature));
                let mut stream = Cursor::new([b"skipped", message].concat());
                stream.set_position(7);
                assert_eq!(key.sign_reader(stream, &scheme).as_ref(), Ok(signature));
                assert_eq!(key.public_key().verify(message, signature, &scheme), Ok(()));
                assert!(matches!(key.public_key().verify(b"other", signature, &scheme), Err(Error::Invalid(_))));
            }
            all.insert(signatures);
        }
        assert_eq!(all.len(), 1, "{curve:?}");
    }
}

#[test]
fn a_batch_may_mix_curves_and_threads() {
    let keys = ["P-256", "Ed25519", "K-233", "P-256"].map(|name| SecretKey::generate(&named(name)).unwrap());
    let messages: Vec<_> = (0..700u32).map(u32::to_le_bytes).collect();
    let items: Vec<_> = keys.iter().cycle().zip(&messages).map(|(key, message)| (key, &message[..])).collect();
    let singly: Vec<_> = items.iter().map(|(key, message)| key.sign(message, &Scheme::default()).unwrap()).collect();
    assert_eq!(sign_batch(&items, &Scheme::default(), 2).unwrap(), singly);
    assert_refused(sign_batch(&items, &by(Algorithm::Es256), 2), "ES256 needs a key on P-256");
    assert_eq!(sign_batch(&[], &Scheme::default(), 2), Ok(vec![]));
}

#[test]
fn a_batch_finds_each_wrong_signature_under_prepared_keys_too() {
    for (curve, scheme) in kinds() {
        let secrets = [1, 2, 3].map(|seed| seeded_key(&curve, seed));
        let keys = [secrets[0].public_key().prepared(), secrets[1].public_key(), secrets[2].public_key().prepared()];
        let (messages, key): (Vec<_>, _) = ((0..70u8).map(|i| [i]).collect(), |i: usize| (i % 8).min(2));
        let mut signatures: Vec<_> = (0..70).map(|i| secrets[key(i)].sign(&messages[i], &scheme).unwrap()).collect();
        signatures.swap(4, 5);
        [0, 33].into_iter().for_each(|i| signatures[i][9] ^= 1);
        let items: Vec<_> = (0..70).map(|i| (&keys[key(i)], &messages[i][..], &signatures[i][..])).collect();
        let verdicts = verify_batch(&items, &scheme, 1).unwrap();
        assert_eq!((0..70).filter(|&i| verdicts[i].is_err()).collect::<Vec<_>>(), [0, 4, 5, 33], "{curve:?}");
    }
}

#[test]
fn hedging_changes_the_signature_and_keeps_it_valid() {
    for (curve, scheme) in kinds() {
        let (key, hedged) = (seeded_key(&curve, 4), scheme.clone().with_hedging());
        let given = [1, 2].map(|byte| scheme.clone().with_entropy([byte; 32]));
        let schemes = [&scheme, &scheme, &hedged, &hedged, &given[0], &given[0], &given[1]];
        let signatures = schemes.map(|scheme| key.sign(b"pay", scheme).unwrap());
        assert_eq!(HashSet::from(signatures.clone()).len(), 5);
        signatures.iter().for_each(|signature| key.public_key().verify(b"pay", signature, &hedged).unwrap());
    }
}

/// Here r or s is often 0, a nonce is often out of range, and x often exceeds the order.
#[test]
fn every_key_and_digest_of_a_tiny_curve() {
    let bare = Curve::weierstrass(&43.into(), &0.into(), &7.into()).unwrap();
    let (curve, n) =
        (bare.with_generator(&2.into(), &12.into(), &31.into(), Some(&1.into())).unwrap(), BigInt::from(31));
    let (g, mut ids) = (curve.generator().unwrap(), BTreeSet::new());
    let scheme = Scheme::default().with_digest_given().with_encoding(Encoding::Recoverable);
    let digests: Vec<_> = (0..32).map(|e| [e << 3, 0xff].repeat(10)).collect();
    for d in 1..31 {
        let key = SecretKey::from_bytes(&curve, &[d]).unwrap();
        let items: Vec<_> = digests.iter().map(|digest| (&key, &digest[..])).collect();
        for (digest, signature) in digests.iter().zip(sign_batch(&items, &scheme, 1).unwrap()) {
            assert_eq!(key.sign(digest, &scheme).as_ref(), Ok(&signature));
            let &[r, s, v] = &signature[..] else { panic!() };
            let k = ((digest[0] >> 3) + BigInt::from(r) * d) * BigInt::from(s).modinv(&n).unwrap();
            let point = g.mul_vartime(&scalar(&k));
            assert_eq!((point.x().unwrap()[0], point.y().unwrap()[0] & 1), (r + 31 * (v >> 1), v & 1));
            assert!(r > 0 && (1..=15).contains(&s));
            for other in 0..4 {
                let recovered = PublicKey::recover(&curve, digest, &[r, s, other + 27], &scheme);
                assert_eq!(recovered == Ok(key.public_key()), other == v);
                assert_eq!(key.public_key().verify(digest, &[r, s, other], &scheme).is_ok(), other == v);
            }
            ids.insert(v);
        }
    }
    assert_eq!(ids.len(), 4);
    let keys: HashSet<_> = (0..2000).map(|seed| seeded_key(&curve, seed).to_bytes()[0]).collect();
    assert_eq!(keys, (1..31).collect());
}

#[test]
fn a_low_s_is_written_and_required_on_request() {
    let (key, raw) = (seeded_key(&named("P-256"), 5), by(Algorithm::Es256));
    let (n, low, mut high) = (integer(&key.curve().order().unwrap()), raw.clone().with_low_s(), 0);
    for message in (0..16).map(|i| [i]) {
        let [plain, lowered] = [&raw, &low].map(|scheme| key.sign(&message, scheme).unwrap());
        let s = number(&plain[32..]);
        assert_eq!((&lowered[..32], number(&lowered[32..])), (&plain[..32], s.clone().min(&n - s)));
        assert_eq!(key.public_key().verify(&message, &plain, &low).is_ok(), plain == lowered);
        high += usize::from(plain != lowered);
    }
    assert!((1..16).contains(&high));
}

#[test]
fn secp256k1_writes_the_low_s_and_accepts_either() {
    let (key, raw) = (seeded_key(&named("secp256k1"), 5), Scheme::default().with_encoding(Encoding::Raw));
    let n = integer(&key.curve().order().unwrap());
    for message in (0..16).map(|i| [i]) {
        let signature = key.sign(&message, &raw).unwrap();
        let high = &n - number(&signature[32..]);
        assert!(2 * &high > n);
        assert_eq!(
            key.public_key().verify(&message, &[&signature[..32], &high.to_bytes_be().1].concat(), &raw),
            Ok(())
        );
    }
}

/// A file that is rewritten whenever it is rewound.
struct Changing(Cursor<Vec<u8>>);

impl Read for Changing {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        self.0.read(buffer)
    }
}

impl Seek for Changing {
    fn seek(&mut self, place: SeekFrom) -> std::io::Result<u64> {
        self.0.get_mut()[100_000] ^= u8::from(matches!(place, SeekFrom::Start(_)));
        self.0.seek(place)
    }
}

#[test]
fn a_message_that_changes_between_its_readings_is_not_signed() {
    let message = vec![7; 200_000];
    let outcome = |(curve, scheme): &(Curve, Scheme)| {
        let key = seeded_key(curve, 6);
        let signed = key.sign_reader(Changing(Cursor::new(message.clone())), scheme);
        assert!(signed == key.sign(&message, scheme) || matches!(signed, Err(Error::Read(_))));
        signed.is_ok()
    };
    assert_eq!(kinds().iter().map(outcome).collect::<Vec<_>>(), [1, 1, 1, 1, 0, 1, 0, 1, 0].map(|bit| bit == 1));
}

#[test]
fn options_that_do_not_fit_the_key_are_errors() {
    let borrowed = named("brainpoolP256r1").to_json().replace("brainpoolP256r1", "P-256");
    let sha384 = "sha384".parse().unwrap();
    for (curve, scheme, cause) in [
        (named("P-384"), by(Algorithm::Es256), "ES256 needs a key on P-256, and this one is on P-384"),
        (Curve::from_json(&borrowed).unwrap(), by(Algorithm::Es256), "a custom curve named P-256"),
        (named("P-256"), by(Algorithm::EdDsa), "Ed25519 or Ed448"),
        (named("Ed448"), by(Algorithm::Ed25519), "on Ed448"),
        (named("P-256"), by(Algorithm::Bip340), "secp256k1"),
        (named("P-256"), by(Algorithm::Es256).with_hash(sha384), "has the hash sha256, not sha384"),
        (named("secp256k1"), by(Algorithm::Bip340).with_context(b"x"), "no context"),
        (named("secp256k1"), by(Algorithm::Bip340).with_hash(Default::default()), "leave out the hash"),
        (named("Ed25519"), Scheme::default().with_hash("sha512".parse().unwrap()), "its own hash"),
        (named("SM2"), Scheme::default().with_digest_given().with_context(b"me"), "leave out the context"),
        (named("Ed25519"), Scheme::default().with_low_s(), "only ECDSA"),
        (named("SM2"), by(Algorithm::Sm2).with_encoding(Encoding::Recoverable), "only ECDSA"),
        (named("K-233"), Scheme::default().with_encoding(Encoding::Recoverable), "without a cofactor"),
        (named("Ed25519"), Scheme::default().with_digest_given(), "signs the message itself"),
        (named("Curve1174"), Scheme::default(), "no signature is defined"),
    ] {
        let key = SecretKey::generate(&curve).unwrap();
        assert_refused(key.sign(b"pay", &scheme), cause);
        assert_refused(key.public_key().verify(b"pay", &[1; 64], &scheme), cause);
    }
    let last = scalar(&(integer(&named("SM2").order().unwrap()) - 1)).to_be_bytes();
    assert_refused(SecretKey::from_bytes(&named("SM2"), &last).unwrap().sign(b"", &by(Algorithm::Sm2)), "n − 1");
}
