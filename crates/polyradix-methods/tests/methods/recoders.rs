//! One property suite for all recoders, and the papers' own definitions and examples.

use crate::{random_bits, two_to};
use num_bigint::{BigInt, BigUint};
use polyradix_engine::Refusal;
use polyradix_engine::method::{Algorithm, Method};
use polyradix_engine::recode::Recoding;
use polyradix_engine::recode::start::Stored;
use polyradix_methods::eval::yao::{Terms, Yao};
use polyradix_methods::model::{Formulas, ModelKind};
use polyradix_methods::registry::counted::{priced, typical};

const SPECS: &[&str] = &[
    "binary",
    "naf",
    "wnaf:w=3",
    "wnaf:w=8",
    "wnaf:w=22",
    "frac-wnaf:m=1",
    "frac-wnaf:m=5",
    "frac-wnaf:m=37",
    "mbnaf:bases=2+3",
    "mbnaf:bases=2+3+5+7,w=20",
    "mbnaf:bases=2+7,m=11",
    "mbnaf:bases=3+2,w=3",
    "mbnaf:bases=7+5+3+2,w=5",
    "mbnaf:bases=5",
    "mbnaf:bases=3+2,m=1",
    "mbnaf:bases=3+2,m=8",
    "mbnaf:bases=5+3,m=21",
    "mbnaf:bases=2+3+5+7+11+13+17+19,w=22",
    "mbnaf:bases=19+11,w=5",
    "mbns:bases=2+3+11+19,select=approx,word=12",
    "db-chain:bases=2+3",
    "db-chain:bases=2+3,digits=1+2+3+4+9,b0=7",
    "db-chain:bases=2+5,digits=1+3+7,a0=40",
    "db-chain:bases=2+3+5,digits=1+7,c0=9",
    "mbns:bases=2",
    "mbns:bases=2+3+5,select=min2,order=horner",
    "mbns:bases=2+3+5+7",
    "mbns:bases=2+3,select=unsigned",
    "mbns:bases=2+5,select=max_nb_div",
    "mbns:bases=2+3+7,select=approx,word=24",
    "mbns:bases=2+3+5,select=min2",
    "mbns:bases=2+3+5,select=rnd,seed=9",
    "yao",
    "yao:tmax=45,signed=false,store=doubles",
    "yao:tmax=0",
    "yao:bmax=30",
    "yao:tmax=12,depth=2",
    "yao:tmax=5,depth=3,signed=false",
    "yao:tmax=6,depth=3",
    "yao:greedy=plain",
    "yao:beam=1",
    "yao:tmax=9,beam=16",
    "optimal:bases=2,digits=1+9+85+255",
    "optimal:bases=2+3,digits=1+2+4+5,sqr=0.7,table=projective",
    "yao:w=3",
    "yao:w=3,signed=true,store=digits",
    "comb:w=1",
    "comb:w=7",
    "comb:w=4,tables=5",
    "tnaf",
    "wtnaf:w=4,order=buckets",
    "tau-comb:w=5,tables=2,reduction=full",
];

/// A method of each kind that runs in every model.
pub const EVERYWHERE: &[&str] = &[
    "binary",
    "naf:formulas=paper",
    "wnaf:w=4",
    "wnaf:w=3,table=extended",
    "frac-wnaf:m=5,table=projective",
    "mbnaf:bases=2+3+5+7",
    "mbnaf:bases=3+2",
    "mbnaf:bases=2+11+13",
    "db-chain:digits=1+2+5",
    "mbns:bases=2+3+5+7",
    "yao:tmax=2",
    "yao:tmax=2,store=doubles",
    "yao:w=2",
    "optimal:bases=2+3+5",
    "comb:w=2",
    "comb:w=3,tables=2",
];

/// Small scalars, powers of the bases and their neighbours, and random ones of many lengths.
pub fn scalars(small: u32) -> Vec<BigUint> {
    let mut rng = fastrand::Rng::with_seed(2);
    let mut scalars: Vec<BigUint> = (0..small).map(BigUint::from).collect();
    for (base, exponent) in
        [2u32, 3, 5, 6, 7, 210].into_iter().flat_map(|b| [13, 31, 32, 40, 63, 64, 65, 128].map(|e| (b, e)))
    {
        let power = BigUint::from(base).pow(exponent);
        scalars.extend([&power - 1u32, &power + 1u32, power]);
    }
    scalars.extend((1..300).chain([256; 50]).chain([521, 1024]).map(|bits| random_bits(&mut rng, bits)));
    scalars
}

pub fn recode(spec: &str, k: impl Into<BigUint>) -> Recoding {
    spec.parse::<Method>().unwrap().recode(&k.into().to_u64_digits()).unwrap()
}

#[test]
fn every_recoding_is_its_scalar_within_the_stated_digits_and_bounds() {
    for spec in SPECS {
        let method: Method = spec.parse().unwrap();
        assert_eq!(method.to_string(), *spec);
        let method = priced(&method, &typical(ModelKind::Edwards, 256), ModelKind::Edwards, Formulas::Paper);
        let digits = match &method.algorithm {
            Algorithm::Horner(horner) => horner.recoder.digits().to_vec(),
            Algorithm::Tau(_) | Algorithm::Yao(Yao { terms: Terms::Window { .. }, .. }) => vec![1, 3, 5, 7],
            _ => vec![1],
        };
        for k in scalars(600).into_iter().chain([two_to(16_384) - 1u32]) {
            let recoding = match method.recode(&k.to_u64_digits()) {
                Err(Refusal::Limit(_)) if k.bits() > 1024 && (spec.starts_with("yao:") || method.is_search()) => {
                    continue;
                }
                result => result.unwrap(),
            };
            for (keys, bases) in [(["a0=", "bmax="], 0..1), (["b0=", "tmax="], 1..4)] {
                let bound =
                    spec.split([':', ',']).find_map(|option| keys.iter().find_map(|key| option.strip_prefix(key)));
                let highest = recoding.operations.scalings[bases].iter().sum::<usize>();
                assert!(bound.is_none_or(|bound| highest <= bound.parse().unwrap()), "{spec} {k}");
            }
            assert_eq!(recoding.value, k.clone().into(), "{spec}");
            let stated = |digit: i64| digits.binary_search(&(digit.unsigned_abs() as u32)).is_ok();
            assert!(recoding.terms.iter().all(|term| stated(term.digit)), "{spec} {k}");
        }
    }
}

/// Algorithms 5.1 and 6.1 as printed, with one long division for each digit.
fn by_the_paper(k: &BigUint, bases: &[u32], digit_of: impl Fn(&BigInt) -> BigInt) -> String {
    let (mut k, mut digits) = (BigInt::from(k.clone()), Vec::new());
    let divisor = |k: &BigInt| bases.iter().copied().find(|&base| k % base == BigInt::ZERO);
    while k > BigInt::ZERO {
        let digit = if divisor(&k).is_some() { BigInt::ZERO } else { digit_of(&k) };
        k -= &digit;
        let base = divisor(&k).unwrap();
        digits.push(if base == 2 || k == BigInt::ZERO { digit.to_string() } else { format!("{digit}[{base}]") });
        k /= base;
    }
    digits.reverse();
    digits.join(" ")
}

#[test]
fn batches_give_the_digits_of_the_printed_algorithms() {
    for bases in [
        &[2][..],
        &[2, 3],
        &[2, 5],
        &[2, 3, 5],
        &[2, 7, 3, 5],
        &[3, 2],
        &[5, 3],
        &[7, 2, 3, 5],
        &[2, 11, 17],
        &[13, 19],
    ] {
        let list = bases.iter().map(u32::to_string).collect::<Vec<_>>().join("+");
        for k in scalars(300).iter().filter(|k| k.bits() > 0) {
            for w in 2..5 {
                let modulus = bases[0].pow(w);
                let mods =
                    |k: &BigInt| if (k % modulus) * 2 >= modulus.into() { k % modulus - modulus } else { k % modulus };
                assert_eq!(
                    recode(&format!("mbnaf:bases={list},w={w}"), k.clone()).notation,
                    by_the_paper(k, bases, mods)
                );
            }
            for (m, w, s) in [(3, 3, 1), (5, 4, 1), (11, 5, 3), (13, 5, 5)].into_iter().filter(|_| bases[0] == 2) {
                let fractional = |k: &BigInt| match k % (1 << w) {
                    r if r <= m.into() => r,
                    r if r < (3 * m - 4 * s).into() => r - (1 << (w - 1)),
                    r => r - (1 << w),
                };
                let recoding = recode(&format!("mbnaf:bases={list},m={m}"), k.clone());
                assert_eq!(recoding.notation, by_the_paper(k, bases, fractional));
            }
        }
    }
}

#[test]
fn the_examples_of_longa_and_gebotys() {
    assert_eq!(recode("mbnaf:bases=2+3", 618u32).notation, "1 0[3] 0 1 0 0 -1 0[3] 0");
    assert_eq!(recode("mbnaf:bases=2+3,w=4", 1105u32).notation, "1 0 0 0 7 0[3] 0 0 0 1");
    assert_eq!(recode("mbnaf:bases=2+3,m=5", 1105u32).notation, "1 0[3] 0 0 -1 0[3] 0 0 0 1");
}

#[test]
fn a_fractional_window_of_an_odd_base_lies_between_two_whole_ones() {
    let all = scalars(100);
    let terms = |window: &str| {
        let count = |k: &BigUint| recode(&format!("mbnaf:bases=3+2,{window}"), k.clone()).terms.len();
        all.iter().map(count).sum::<usize>()
    };
    assert_eq!([terms("m=4"), terms("m=13")], [terms("w=2"), terms("w=3")]);
    assert!(["m=13", "m=10", "m=7", "m=4"].map(terms).is_sorted_by(|a, b| a < b));
}

#[test]
fn each_term_of_the_three_base_greedy_is_the_nearest() {
    for k in (1..3000).step_by(7).chain([314_159i64, 9_999_991]) {
        let (mut rest, mut bounds) = (k, [14, 6, 3]);
        for term in recode("db-chain:bases=2+3+5,a0=14,b0=6,c0=3", k as u64).terms {
            let all = (0..=bounds[0]).flat_map(|a| (0..=bounds[1]).map(move |b| 3i64.pow(b) << a));
            let all = all.flat_map(|n| (0..=bounds[2]).map(move |c| n * 5i64.pow(c)));
            let least = all.map(|n| (rest.abs() - n).abs()).min();
            rest -= term.digit * i64::try_from(term.powers.value()).unwrap();
            assert_eq!(Some(rest.abs()), least, "{k}");
            bounds = [0, 1, 2].map(|i| term.powers.0[i].into());
        }
        assert_eq!(rest, 0);
    }
}

#[test]
fn the_start_of_a_chain_keeps_its_value_and_its_digits() {
    let list = [2, 4, 5, 7, 11];
    for (spec, stored, digits) in [
        ("wnaf:w=5", Stored::Odd(15, false), &[1, 3, 5, 7, 9, 11, 13, 15][..]),
        ("mbnaf:bases=2+3+5,m=5", Stored::Odd(5, true), &[1, 2, 3, 5]),
        ("db-chain:digits=1+2+4+5+7+11", Stored::List(&list), &[1, 2, 4, 5, 7, 11]),
    ] {
        let Algorithm::Horner(horner) = spec.parse::<Method>().unwrap().algorithm else { unreachable!() };
        let mut changed = 0;
        for k in scalars(2000).iter().filter(|k| k.bits() > 0) {
            let mut chain = horner.recoder.chain(&k.to_u64_digits()).unwrap();
            let top = chain.terms.pop().unwrap();
            let start = stored.start(top, &chain.terms);
            chain.terms.truncate(start.rest);
            chain.terms.extend(start.second.into_iter().chain([start.top]));
            assert!(chain.value() == k.clone().into() && chain.terms.iter().all(|t| digits.contains(&t.digit.abs())));
            changed += usize::from(start.top != top);
        }
        assert!(changed > 500, "{spec}: {changed}");
    }
}
