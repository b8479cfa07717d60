//! Signatures made by the textbook formulas, whose verdicts are the same singly, under a table and in a batch.

use crate::oracle::Oracle;
use crate::{integer, on_each_cpu, random_scalar, scalar};
use num_bigint::{BigInt, Sign};
use polyradix::{Curve, Encoding, PublicKey, Scheme, internal, verify_batch};
use sha2::Digest;
use sha2::digest::{ExtendableOutput, Update};

/// A key, a message and a signature.
type Item = (PublicKey, Vec<u8>, Vec<u8>);

/// Which of the items are valid, after a check that a batch says of each just what a single call does.
fn verdicts(items: &[Item], scheme: &Scheme) -> Vec<bool> {
    let singles: Vec<_> =
        items.iter().map(|(key, message, signature)| key.verify(message, signature, scheme)).collect();
    let rows: Vec<_> = items.iter().map(|(key, message, signature)| (key, &message[..], &signature[..])).collect();
    assert!(verify_batch(&rows, scheme, 1).unwrap() == singles);
    singles.iter().map(Result::is_ok).collect()
}

/// The x of about one point in forty is above the order, and on the last curve of three in four.
#[test]
fn ecdsa_with_every_nonce_of_a_small_curve() {
    for (p, a, b, [x, y], n) in [
        (4111, 0, 12, [550, 3624], 4003),
        (4099, -3, 3, [695, 2874], 4003),
        (2053, 5, 9, [1878, 922], 2129),
        (8209, 1, 12, [2598, 5871], 2089),
    ] {
        let bare = Curve::weierstrass(&p.into(), &a.into(), &b.into()).unwrap();
        let oracle = Oracle::new(bare.with_generator(&x.into(), &y.into(), &n.into(), None).unwrap());
        let g = oracle.plain(&oracle.curve.generator().unwrap());
        let multiples: Vec<_> =
            std::iter::successors(Some(None), |sum| Some(oracle.add(sum, &g))).take(n as usize).collect();
        let r_of = |k: i64| multiples[(k % n) as usize].as_ref().map(|(x, _)| i64::try_from(x).unwrap() % n);
        let over = |a: i64, b: i64| a * i64::try_from(BigInt::from(b).modinv(&n.into()).unwrap()).unwrap() % n;
        // The order has 12 bits.
        let digest = |e: i64| [&((e as u16) << 4).to_be_bytes()[..], &[0xff; 18]].concat();
        for curve in on_each_cpu(&oracle.curve) {
            let (mut items, mut expected) = (Vec::new(), Vec::new());
            for k in (1..n).step_by(if internal::kernels(&curve).0 == "twin" { 41 } else { 1 }) {
                let (d, e, r) = (1 + 7 * k % (n - 1), k % 256, r_of(k).unwrap());
                let key = PublicKey::new(curve.identity().add_vartime(&oracle.point(&multiples[d as usize])).unwrap())
                    .unwrap();
                let s = over(e + r * d, k);
                // The last two keep a·G + b·Q as it is, and claim an x that is wrong by the field's excess.
                let shifted = [p - n, 2 * n - p].map(|gap| (r + gap).rem_euclid(n)).map(|r| [r, over(e + r * d, k)]);
                for [r, s] in [[r, s], [r, (s + 1) % n]].into_iter().chain(shifted) {
                    expected.push(r > 0 && s > 0 && r_of(over(e + r * d, s)) == Some(r));
                    items.push((key.clone(), digest(e), [r as u16, s as u16].map(u16::to_be_bytes).concat()));
                }
            }
            assert!(
                verdicts(&items, &Scheme::default().with_digest_given().with_encoding(Encoding::Raw)) == expected,
                "{p}"
            );
            assert!(expected.iter().filter(|&&valid| valid).count() > expected.len() / 5);
        }
    }
}

/// An item under the key d, whose R has `torsion` added and whose S has `error`.
fn eddsa(curve: &Curve, [d, k]: [&BigInt; 2], message: usize, torsion: &polyradix::Point, error: i32) -> Item {
    let (g, n, message) =
        (curve.generator().unwrap(), integer(&curve.order().unwrap()), message.to_string().into_bytes());
    let (key, r) =
        (g.mul_vartime(&scalar(d)), g.mul_vartime(&scalar(k)).add_vartime(torsion).unwrap().to_bytes().unwrap());
    let hashed = [&r[..], &key.to_bytes().unwrap(), &message].concat();
    let digest = match r.len() {
        32 => sha2::Sha512::digest(hashed).to_vec(),
        _ => shake::Shake256::default().chain(b"SigEd448\0\0").chain(hashed).finalize_boxed(114).into(),
    };
    let mut signature =
        [r.clone(), ((k + BigInt::from_bytes_le(Sign::Plus, &digest) * d + error) % n).to_bytes_le().1].concat();
    signature.resize(2 * r.len(), 0);
    (PublicKey::new(key).unwrap(), message, signature)
}

#[test]
fn an_eddsa_batch_finds_each_wrong_signature() {
    let mut rng = fastrand::Rng::with_seed(33);
    for curve in ["Ed25519", "Ed448"].into_iter().flat_map(|name| on_each_cpu(&Curve::named(name).unwrap())) {
        let count = if curve.name() == "Ed448" || internal::kernels(&curve).0 == "twin" { 36 } else { 300 };
        let numbers: Vec<_> = (0..2 * count).map(|_| integer(&random_scalar(&mut rng, 250))).collect();
        let torsion = internal::sample_points(&curve)
            .iter()
            .map(|p| p.mul_vartime(&curve.order().unwrap()))
            .find(|p| !p.is_identity())
            .unwrap();
        // A third share one key, and every seventh R has a part of small order, which the cofactor removes.
        let item = |i: usize, error| {
            let torsion = if i % 7 == 3 { &torsion } else { &curve.identity() };
            eddsa(&curve, [&numbers[if i.is_multiple_of(3) { 0 } else { i }], &numbers[count + i]], i, torsion, error)
        };
        let valid: Vec<_> = (0..count).map(|i| item(i, 0)).collect();
        // The errors in neighbours cancel, unless each has a factor of its own.
        for wrong in [vec![], vec![count - 1], vec![0, 3], (0..count).step_by(9).collect(), (0..count).collect()] {
            let mut items = valid.clone();
            wrong.iter().zip([1, -1].into_iter().cycle()).for_each(|(&i, error)| items[i] = item(i, error));
            assert!(
                verdicts(&items, &Scheme::default()).into_iter().eq((0..count).map(|i| !wrong.contains(&i))),
                "{curve:?}"
            );
        }
        // An R that is out of range, one that is on no curve or is another point, and a short signature.
        let (mut items, half) = (valid, curve.identity().to_bytes().unwrap().len());
        items[1].2[..half].fill(0xff);
        (2..12).for_each(|i| items[i].2[0] ^= 1);
        items[20].2.pop();
        assert!(
            verdicts(&items, &Scheme::default()).into_iter().eq((0..count).map(|i| !(1..12).contains(&i) && i != 20))
        );
    }
}

#[test]
fn a_batch_of_ecdsa_with_v_finds_each_wrong_signature() {
    let scheme = Scheme::default().with_digest_given().with_encoding(Encoding::Recoverable);
    let mut rng = fastrand::Rng::with_seed(34);
    // The order of secp160r1 is longer than its field.
    for curve in
        ["P-256", "secp256k1", "secp160r1"].into_iter().flat_map(|name| on_each_cpu(&Curve::named(name).unwrap()))
    {
        let (n, g) = (integer(&curve.order().unwrap()), curve.generator().unwrap());
        let count = if internal::kernels(&curve).0 == "twin" { 36 } else { 140 };
        let numbers: Vec<_> = (0..2 * count).map(|_| integer(&random_scalar(&mut rng, 155))).collect();
        let bytes = |k: BigInt| {
            let digits = k.to_bytes_be().1;
            [vec![0; n.bits().div_ceil(8) as usize - digits.len()], digits].concat()
        };
        // The digest is 0, so s = r·d/k. With an error, s is that of the nonce k + error, which leaves error·G in the sum.
        let item = |i: usize, error: i32| -> Item {
            let (d, k) = (&numbers[if i.is_multiple_of(3) { 0 } else { i }], &numbers[count + i]);
            let point = g.mul_vartime(&scalar(k));
            let r = BigInt::from_bytes_be(Sign::Plus, &point.x().unwrap());
            let s = &r * d * (k + error).modinv(&n).unwrap() % &n;
            let signature = [bytes(r), bytes(s), vec![point.y().unwrap().pop().unwrap() & 1]].concat();
            (PublicKey::new(g.mul_vartime(&scalar(d))).unwrap(), vec![0; 32], signature)
        };
        let valid: Vec<_> = (0..count).map(|i| item(i, 0)).collect();
        for wrong in [vec![], vec![count - 1], vec![0, 3], (0..count).collect()] {
            let mut items = valid.clone();
            wrong.iter().zip([1, -1].into_iter().cycle()).for_each(|(&i, error)| items[i] = item(i, error));
            assert!(verdicts(&items, &scheme).into_iter().eq((0..count).map(|i| !wrong.contains(&i))), "{curve:?}");
        }
        // The other y, an x beyond the field, and other values of r, of which some are no x at all.
        let mut items = valid;
        (0..3).for_each(|i| *items[i].2.last_mut().unwrap() ^= i as u8 + 1);
        (3..12).for_each(|i| items[i].2[9] ^= 1);
        assert!(verdicts(&items, &scheme).into_iter().eq((0..count).map(|i| i >= 12)), "{curve:?}");
    }
}
