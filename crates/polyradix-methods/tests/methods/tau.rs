//! Recodings in Z[τ].

use crate::random_bits;
use num_bigint::BigInt;
use polyradix_engine::limbs;
use polyradix_engine::recode::tau::{Element, Reducer, Reduction, RegularTau, Ring, Unsigned, Wide, WindowNaf};

const RINGS: [Ring; 2] = [Ring { mu: 1 }, Ring { mu: -1 }];

fn elements() -> Vec<Element> {
    let mut rng = fastrand::Rng::with_seed(5);
    let mut part = |bits| BigInt::from(random_bits(&mut rng, bits)) * if bits % 3 == 0 { -1 } else { 1 };
    let large: Vec<Element> = (1..290).map(|bits| [part(bits), part(bits + bits % 2)]).collect();
    (0..441).map(|i| [(i / 21 - 10).into(), (i % 21 - 10).into()]).chain(large).collect()
}

#[test]
fn window_nafs_have_their_value_and_spacing_at_every_width() {
    for (ring, width) in RINGS.into_iter().flat_map(|ring| (2..=WindowNaf::MAX_WIDTH).map(move |width| (ring, width))) {
        let naf = WindowNaf::new(ring, width);
        for x in elements() {
            let expansion = naf.recode(Wide::<5>::new(&x));
            assert_eq!(naf.value(&expansion), x);
            assert!(expansion.windows(2).all(|pair| u32::from(pair[1].0 - pair[0].0) >= width));
            assert!(expansion.iter().all(|(_, digit)| digit % 2 != 0 && digit.abs() < 1 << (width - 1)));
        }
    }
}

#[test]
fn the_unsigned_expansion_is_that_of_algorithm_2() {
    for ring in RINGS {
        for x in elements() {
            let digits = limbs::to_big(&Unsigned::new(ring).recode(Wide::<5>::new(&x)));
            let ([mut r0, mut r1], mut i) = (x, 0);
            while r0 != BigInt::ZERO || r1 != BigInt::ZERO {
                assert_eq!(digits.bit(i), r0.bit(0));
                let half: BigInt = (&r0 - u8::from(r0.bit(0))) / 2;
                (r0, r1, i) = (r1 + ring.mu * &half, -half, i + 1);
            }
            assert_eq!(digits.bits(), i);
        }
    }
}

#[test]
fn both_reductions_are_congruent_and_short() {
    let mut rng = fastrand::Rng::with_seed(6);
    for (ring, m) in RINGS.into_iter().flat_map(|ring| [163, 233, 283, 409, 571].map(|m| (ring, m))) {
        let (reducer, naf, mut modulus) = (Reducer::<5>::new(ring, m), WindowNaf::new(ring, 2), ring.power(m));
        modulus[0] -= 1;
        for bits in [0, 1, 64, m - 1, m, m + 1, 640, 641, 2000].repeat(6) {
            let k = random_bits(&mut rng, bits.into());
            for reduction in [Reduction::Partial, Reduction::Full] {
                let [a, b] = naf.value(&naf.recode(reducer.reduce(&k.to_u64_digits(), reduction)));
                // The remainder of least norm is within 4/7 of the modulus (Solinas).
                assert!(ring.norm(&[a.clone(), b.clone()]) * 7000 <= ring.norm(&modulus) * 4001);
                assert_eq!(ring.remainder(&[a - BigInt::from(k.clone()), b], &modulus), Element::default());
            }
        }
    }
}

#[test]
fn regular_digits_add_up_to_the_scalar() {
    let mut rng = fastrand::Rng::with_seed(6);
    // Several small degrees, so that the last window meets every remainder.
    for (ring, m) in RINGS.into_iter().flat_map(|ring| (11..=16).chain([163, 233, 571]).map(move |m| (ring, m))) {
        let mut modulus = ring.power(m);
        modulus[0] -= 1;
        for width in [4, 5] {
            let (recoder, window) = (RegularTau::<5>::new(ring, m, width), ring.power(width + 1));
            let alpha = |index: usize| ring.remainder(&[(2 * index + 1).into(), 0.into()], &window);
            let tau = [[0.into(), 1.into()]];
            let table: Vec<Element> = (0..1 << (width - 1)).map(alpha).chain(tau).collect();
            let table: Vec<_> = table.iter().map(|x| x.each_ref().map(|c| i64::try_from(c).unwrap())).collect();
            let random = (0..60).map(|i| random_bits(&mut rng, [m.into(), 640][i % 2]));
            for k in (0..if m < 20 { 2000 } else { 4u32 }).map(Into::into).chain(random) {
                let digits = recoder.recode(&k.to_u64_digits());
                let terms = (0..recoder.count()).rev().map(|i| (i as u16 * width as u16, digits.digit(i)));
                let terms = terms.chain([(0, digits.correction().unwrap())]);
                let signed = |index: usize, negative| table[index].map(|c| if negative { -c } else { c });
                let [a, b] = ring.sum(terms.map(|(position, digit)| (position, signed(digit.index, digit.negative))));
                let error = ring.remainder(&[a - BigInt::from(k.clone()), b], &modulus);
                assert_eq!(error, Element::default(), "{k} at degree {m} and width {width}");
            }
        }
    }
}
