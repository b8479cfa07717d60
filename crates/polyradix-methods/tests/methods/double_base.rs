//! The double-base and on-the-fly recoders against their papers.

use crate::recoders::{recode, scalars};
use crate::{random_bits, two_to};
use num_bigint::BigUint;
use polyradix_engine::curve::{Affine, Binary, Law};
use polyradix_engine::kernels::{Cpu, Tier, binary::Gf2m};
use polyradix_engine::limbs::resize;
use polyradix_engine::method::Method;
use polyradix_engine::recode::word_serial::Serial;
use polyradix_engine::recode::{Axis, Base, Expansion, Product, Recoding};
use polyradix_engine::shape::binary::LambdaShape;
use polyradix_methods::eval::yao::yao;
use polyradix_methods::model::{Guarded, Model, leave_one};

#[test]
fn the_chains_for_314159() {
    for (options, chain) in [
        ("b0=0", "2^18 + 2^16 - 2^14 + 2^11 + 2^10 - 2^8 + 2^5 + 2^4 - 1"),
        ("a0=15,b0=2", "2^15*3^2 + 2^11*3^2 + 2^8*3^1 + 2^4*3^1 - 1"),
        ("digits=1+3+5+7,b0=0", "5*2^16 - 7*2^11 + 3*2^8 + 3*2^4 - 1"),
        ("digits=1+3+5+7,a0=12,b0=3", "3*2^12*3^3 - 5*2^7*3^3 - 7*2^4*3^1 - 1"),
        ("digits=1+3+5+7,a0=12,b0=4", "2^12*3^4 - 5*2^7*3^3 - 7*2^4*3^1 - 1"),
    ] {
        assert_eq!(recode(&format!("db-chain:{options}"), 314_159u32).notation, chain);
    }
}

#[test]
fn each_term_of_a_chain_is_the_nearest_by_the_tie_rule() {
    let mut rng = fastrand::Rng::with_seed(11);
    for (base, digits) in [(Base::Three, &[1u32][..]), (Base::Three, &[1, 2, 3, 4, 9]), (Base::Five, &[1, 2, 3, 5, 7])]
    {
        let list = digits.iter().map(u32::to_string).collect::<Vec<_>>().join("+");
        let spec = format!("db-chain:bases=2+{},digits={list},a0=70,b0=20", base.value());
        // The last ones fall between two terms that agree in their leading 64 bits.
        for k in (1..300).chain((0..20).map(|_| rng.i128(1..1 << 100))).chain([(3 << 69) - 1, 3 << 69, (3 << 69) + 1]) {
            let (mut rest, mut max_a, mut max_b) = (k, 70, 20);
            for term in recode(&spec, k as u128).terms {
                let all =
                    digits.iter().flat_map(|&c| (0..=max_b).flat_map(move |b| (0..=max_a).map(move |a| (c, b, a))));
                let value = |(c, b, a): (u32, u16, u16)| (i128::from(c) * i128::from(base.value()).pow(b.into())) << a;
                let best @ (c, b, a) = all.min_by_key(|&term| (value(term).abs_diff(rest.abs()), term)).unwrap();
                assert_eq!(
                    (term.digit, term.powers[base], term.powers[Base::Two]),
                    (i64::from(c) * rest.signum() as i64, b, a)
                );
                (rest, max_a, max_b) = (rest - rest.signum() * value(best), a, b);
            }
            assert_eq!(rest, 0);
        }
    }
}

#[test]
fn the_examples_of_meloni_and_hasan() {
    // The paper's digits 100 0300 1003 0000 5007, from the right.
    assert_eq!(recode("yao:w=3", 314_159u32).notation, "7 + 5*2^3 + 3*2^8 + 2^11 + 3*2^14 + 2^18");
    for greedy in ["window", "plain"] {
        let spec = format!("yao:bmax=20,tmax=20,signed=false,greedy={greedy}");
        assert_eq!(recode(&spec, 281_409u32).notation, "2^7*3^7 + 2^1*3^6 + 2^2*3^1 + 3^1");
        assert_eq!(recode(&spec, 2219u32).notation, "3^7 + 2^5");
    }
    // The expansion that the paper evaluates is not the greedy one.
    let terms = [[7, 7], [4, 4], [2, 3], [1, 2], [4, 1], [0, 1]].map(|indices| Product { negative: false, indices });
    let expansion = Expansion { axes: [Axis::Powers(Base::Two), Axis::Powers(Base::Three)], terms: terms.into() };
    assert_eq!(expansion.value(), 281_409.into());
    let operations = Recoding::of_expansion(&expansion, 1).operations;
    assert_eq!((operations.scalings, operations.additions), ([7, 7, 0, 0, 0, 0, 0, 0], 5));
    let m = Guarded::new(LambdaShape(Binary::new(
        Gf2m::<2>::new::<163>(Cpu::new(Tier::Native)),
        &1u32.into(),
        &1u32.into(),
    )));
    let p = (2..).find_map(|x| m.shape.0.decompress(&resize(&[x]), false)).unwrap();
    let (law, f) = (&m.shape.0, m.shape.0.field());
    let step = |sum, bit: u32| {
        law.add(&law.add(&sum, &sum), &if 281_409 >> bit & 1 == 1 { Affine::import(f, &p) } else { law.identity() })
    };
    let expected = (0..19).rev().fold(law.identity(), step).export(f);
    for stored in [0, 1] {
        assert_eq!(leave_one(&m, &yao(&m, &m.enter(&p), &expansion, stored)), expected);
    }
}

#[test]
fn the_window_greedy_chooses_as_the_plain_one_does() {
    for k in scalars(200).into_iter().filter(|k| k.bits() <= 256) {
        for options in
            ["signed=true", "signed=false", "bmax=184,tmax=45", "bmax=196,tmax=38,signed=false", "bmax=140,tmax=75"]
        {
            let [window, plain] =
                ["window", "plain"].map(|greedy| recode(&format!("yao:{options},greedy={greedy}"), k.clone()));
            assert_eq!(window, plain, "{k} with {options}");
        }
    }
}

/// Tables III to V give 33.4 terms for depth 1 at 256 bits with bmax = 256 and tmax = 38.
#[test]
fn deeper_searches_give_shorter_expansions() {
    let mut rng = fastrand::Rng::with_seed(12);
    let scalars: Vec<_> = (0..40).map(|_| random_bits(&mut rng, 256)).collect();
    let terms = |depth| {
        scalars
            .iter()
            .map(|k| recode(&format!("yao:bmax=256,tmax=38,depth={depth}"), k.clone()).terms.len())
            .sum::<usize>()
    };
    let [one, two, three] = [1, 2, 3].map(terms);
    assert!(three < two && two < one && (one as f64 / 40.0 - 33.4).abs() < 1.0, "{one} {two} {three}");
}

#[test]
fn bounds_that_cannot_reach_the_scalar_are_refused() {
    let k = (two_to(256) - 1u32).to_u64_digits();
    for (spec, k, cause) in [
        ("db-chain:a0=100,b0=10", &k, "a0 = 100 and b0 = 10 cannot reach"),
        ("db-chain:bases=2+5,a0=0,b0=0", &k, "cannot reach"),
        ("yao:bmax=190,tmax=38", &k, "bmax = 190 and tmax = 38 cannot reach"),
        ("yao:tmax=100,depth=2", &k, "at most 75"),
        ("yao:depth=3", &vec![1; 17], "1024 bits"),
    ] {
        let refusal = format!("{:?}", spec.parse::<Method>().unwrap().recode(k).unwrap_err());
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn the_example_of_chabrier_and_tisserand() {
    assert_eq!(recode("mbns:bases=2+3+5+7,select=unsigned", 87u32).notation, "(0; 0,1,0,0) (1; 2,0,0,1)");
    for selection in ["min", "max_nb_div", "approx", "min2"] {
        assert_eq!(
            recode(&format!("mbns:bases=2+3+5+7,select={selection}"), 87u32).notation,
            "(0; 0,1,0,0) (-1; 1,1,1,0)"
        );
    }
    let random = |seed| recode(&format!("mbns:select=rnd,seed={seed}"), two_to(160) - 47u32);
    assert!(random(1) == random(1) && random(1) != random(2));
}

/// The paper's mean costs for (2,3,5) at 160 bits, with its prices for any a.
#[test]
fn each_selection_costs_what_it_should() {
    let mut rng = fastrand::Rng::with_seed(13);
    let scalars: Vec<_> = (0..500).map(|_| random_bits(&mut rng, 160)).collect();
    for (selection, expected) in
        [("approx", 1676.5), ("min", 1674.5), ("min2", 1656.9), ("max_nb_div", 1717.7), ("unsigned", 1853.5)]
    {
        let cost = |k: &BigUint| {
            let operations = recode(&format!("mbns:select={selection}"), k.clone()).operations;
            let scalings: f64 =
                operations.scalings.iter().zip([7.4, 13.0, 19.8]).map(|(&n, price)| n as f64 * price).sum();
            scalings + 15.0 * operations.additions as f64
        };
        let mean = scalars.iter().map(cost).sum::<f64>() / 500.0;
        assert!((mean - expected).abs() < 7.0, "{selection}: {mean}");
    }
}

fn check_words<const W: u32>() {
    let mut rng = fastrand::Rng::with_seed(14);
    for &base in &Base::ALL[1..] {
        // Quotient words at the thresholds break the division as printed.
        let (b, ones) = (u64::from(base.value()), (1u64 << W) - 1);
        let words: Vec<_> = (0..=u128::from(b))
            .map(|h| (h * u128::from(ones) / u128::from(b)) as u64)
            .flat_map(|word| [word, (word + 1) & ones])
            .collect();
        for _ in 0..2000 {
            let quotient = (0..4).fold(BigUint::ZERO, |sum, _| (sum << W) + rng.choice(&words).unwrap());
            let serial = |k: &BigUint| Serial::<W>::new(&k.to_u64_digits());
            let mut k = serial(&(&quotient * b));
            assert_eq!(BigUint::from(k.residue()), &quotient * b % 105u32);
            let other = serial(&(&quotient * b + 1u32));
            assert!(k.has_factor(base, k.residue()) && !other.has_factor(base, other.residue()));
            k.divide(base);
            assert_eq!(k, serial(&quotient));
            k.step(1);
            assert_eq!(k, serial(&(quotient + 1u32)));
        }
    }
}

#[test]
fn word_serial_division_is_exact_at_every_width() {
    check_words::<12>();
    check_words::<24>();
    check_words::<60>();
}
