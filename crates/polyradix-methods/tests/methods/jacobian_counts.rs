//! Operation counts in Jacobian coordinates. Counts do not depend on the values, so any generic ones serve.

use crate::counts::{Counted, assert_cost, assert_row, field};
use polyradix_engine::curve::Weierstrass;
use polyradix_engine::formulas::jacobian::table::AddCoZ;
use polyradix_engine::formulas::jacobian::{Point, YY};
use polyradix_engine::formulas::{Arithmetic, Formula};
use polyradix_engine::method::Recoder;
use polyradix_engine::recode::Base::{Eleven, Five, Seven, Three, Two};
use polyradix_engine::recode::DigitSet;
use polyradix_engine::recode::mbnaf::{MultibaseNaf, Window};
use polyradix_engine::shape::jacobian::JacobianShape;
use polyradix_methods::eval::{Scheme, Table, horner};
use polyradix_methods::model::Either::{self, Shaped};
use polyradix_methods::model::{Formulas, Guarded, Model, Multiple};

type Held = Either<Point<[u64; 4]>, [u64; 4]>;

const fn point(x: u64, y: u64, z: u64) -> Held {
    Shaped(Point { slots: [[x; 4], [y; 4], [z; 4], [0; 4], [0; 4], [0; 4], [0; 4], [0; 4]], known: 0b111 })
}

const P: Held = point(2, 3, 5);
const Q: Held = point(7, 11, 13);

fn affine() -> Either<[[u64; 4]; 2], [u64; 4]> {
    Shaped([[17; 4], [19; 4]])
}

fn models(formulas: Formulas) -> [Guarded<JacobianShape<Counted>>; 2] {
    let curve = || Weierstrass::with(field(), [[23; 4]; 2]);
    [JacobianShape::new(curve(), formulas), JacobianShape::minus_three(curve(), field().one(), formulas)]
        .map(Guarded::new)
}

fn cached(m: &impl Model<Point = Held>, mut p: Held) -> Held {
    m.cache(&mut p);
    p
}

#[test]
fn multiples() {
    for (formulas, operation, base, counts) in [
        (Formulas::Paper, "DBL", Two, ["1M+8S+1D", "3M+5S"]),
        (Formulas::Std, "Std DBL", Two, ["3M+6S+1D", "4M+4S"]),
        (Formulas::Paper, "TPL", Three, ["5M+10S+1D", "7M+7S"]),
        (Formulas::Paper, "QPL", Five, ["8M+15S+1D", "10M+12S"]),
        (Formulas::Fewest, "QPL, faster", Five, ["7M+16S+1D", "9M+13S"]),
        (Formulas::Paper, "SPL", Seven, ["12M+18S+1D", "14M+15S"]),
    ] {
        for (m, count) in models(formulas).iter().zip(counts) {
            assert_row(m.field(), "3.1", operation, count, || m.scale(&mut { P }, base, 1));
        }
    }
    // Table IX of Chabrier and Tisserand has 17M+30S and 28M+15S.
    for (m, count) in models(Formulas::Paper).iter().zip(["20M+24S+1D", "22M+21S"]) {
        assert_cost(m.field(), count, || m.scale(&mut { P }, Eleven, 1));
    }
    let [any, minus_three] = models(Formulas::Std);
    assert_row(any.field(), "3.1", "Std TPL", "8M+7S+1D", || any.scale(&mut { P }, Three, 1));
    assert_cost(minus_three.field(), "9M+5S", || minus_three.scale(&mut { P }, Three, 1));
    assert_cost(any.field(), "39M+42S+1D", || any.scale(&mut { P }, Two, 10));
}

#[test]
fn multiples_of_an_affine_point() {
    for m in models(Formulas::Paper) {
        for (operation, base, count) in
            [("mDBL", Two, "1M+5S"), ("mTPL", Three, "5M+7S"), ("mQPL", Five, "8M+12S"), ("mSPL", Seven, "12M+15S")]
        {
            assert_row(m.field(), "3.1", operation, count, || m.scale_affine(&affine(), base));
        }
    }
}

#[test]
fn additions() {
    let ([paper, _], [std, _]) = (models(Formulas::Paper), models(Formulas::Std));
    for (m, prefix, [general, again, mixed]) in
        [(&paper, "", ["11M+5S", "10M+4S", "7M+4S"]), (&std, "Std ", ["12M+4S", "11M+3S", "8M+3S"])]
    {
        let q = cached(m, Q);
        assert_row(m.field(), "3.2", &format!("{prefix}ADD"), general, || m.add(&mut { P }, 0, &Q));
        assert_row(m.field(), "3.2", &format!("{prefix}reADD"), again, || m.add(&mut { P }, 0, &q));
        assert_row(m.field(), "3.2", &format!("{prefix}mADD"), mixed, || m.add_affine(&mut { P }, 0, &affine()));
    }
    let (f, q) = (paper.field(), cached(&paper, Q));
    let (first, second) = (paper.hold_affine(&affine()), paper.hold_affine(&Shaped([[29; 4], [31; 4]])));
    assert_row(f, "3.2", "mmADD", "4M+2S", || paper.add_keeping(&mut { first }, &mut { second }));
    assert_row(f, "3.2", "co-Z ADD", "5M+2S", || AddCoZ::apply(f, &mut [1, 2, 3, 4, 5, 6, 7].map(|word| [word; 4])));
    assert_row(std.field(), "3.2", "DA", "13M+5S", || std.add_affine(&mut { P }, 1, &affine()));
    assert_row(f, "3.2", "DA", "11M+7S", || paper.add_affine(&mut { P }, 1, &affine()));
    assert_row(f, "3.2", "general DA", "14M+9S", || paper.add(&mut { P }, 1, &Q));
    assert_row(f, "3.2", "cached DA", "13M+8S", || paper.add(&mut { P }, 1, &q));
}

#[test]
fn table_schemes() {
    let [m, _] = models(Formulas::Paper);
    for n in 1..9 {
        let (l, digits) = (n + 1, DigitSet::Odd(2 * n as u32 + 1));
        let build = |scheme| drop(Table::new(&m, &affine(), &digits, scheme));
        assert_cost(m.field(), &format!("1I+{}M+{}S", 9 * n, 2 * n + 6), || build(Scheme::Affine));
        assert_cost(m.field(), &format!("1I+{}M+{}S", 9 * l - 7, 2 * l + 4), || build(Scheme::Extended));
        assert_cost(m.field(), &format!("{}M+{}S", 5 * l - 4, 2 * l + 3), || m.odd_multiples(&affine(), n));
    }
}

/// The paper prices 618 at 86.4M with doubling-additions, and without the Z = 1 discount that is taken here.
#[test]
fn the_cost_of_618() {
    let [_, m] = models(Formulas::Paper);
    let recoder = Recoder::Mbnaf(MultibaseNaf::new(vec![Two, Three], Window::Width(2)));
    let table = Table::new(&m, &affine(), &recoder.digits(), Scheme::Affine);
    m.field().take();
    horner(&m, &table, &recoder.chain(&[618]).unwrap().terms);
    let count = m.field().take();
    // In tenths of M, with S = 0.8M; mTPL is 2M below TPL.
    assert_eq!(10 * count.mul + 8 * count.sqr, 864 - 20);
}

/// Table II of Méloni and Hasan, on operands that a doubling or an addition has really been through.
#[test]
fn cached_additions() {
    let [_, m] = models(Formulas::Paper);
    let (fresh, unit) = (|p: &Held| *p, m.hold_affine(&affine()));
    let after = |p, operation: &dyn Fn(&mut Held) -> Held| {
        let mut held = fresh(p);
        operation(&mut held);
        held
    };
    let doubled = |p| after(p, &|held| m.scale_keeping(held, Two));
    let added = |p| after(p, &|held| m.add_keeping(held, &mut { unit }));
    let Shaped(with_yy) = doubled(&P) else { unreachable!() };
    let without_yy = Shaped(Point { known: with_yy.known & !(1 << YY), ..with_yy });
    for (operation, mut p, mut q, count) in [
        ("dADD", doubled(&P), fresh(&Q), "11M+4S"),
        ("2dADD", without_yy, doubled(&Q), "11M+3S"),
        ("2dADD, Y^2 kept", doubled(&P), doubled(&Q), "10M+4S"),
        ("dreADD", doubled(&P), added(&Q), "10M+3S"),
        ("2reADD", added(&P), added(&Q), "9M+3S"),
        ("dmADD", doubled(&P), unit, "7M+3S"),
        ("mreADD", added(&P), unit, "6M+3S"),
    ] {
        assert_row(m.field(), "3.2", operation, count, || m.add_keeping(&mut p, &mut q));
    }
}

/// Longa and Gebotys, (36): one mDBL, (m − 1)/2 co-Z additions, and a simultaneous inversion of the L points kept.
#[test]
fn the_extended_double_base_table() {
    let [m, _] = models(Formulas::Paper);
    let (digits, steps, l) = (DigitSet::List(vec![1, 5, 7, 11, 13].into()), 6, 4);
    let count = format!("1I+{}M+{}S", 1 + 5 * steps + 6 * l - 3, 5 + 2 * steps + l);
    assert_cost(m.field(), &count, || drop(Table::new(&m, &affine(), &digits, Scheme::Affine)));
}

/// Table IX of Chabrier and Tisserand has (11λ + 4μ − 1)M + (4λ + 4μ + 3)S for λ triplings and μ doublings.
#[test]
fn merged_runs() {
    let [m, _] = models(Formulas::Runs);
    for (triplings, doublings) in [(1, 1), (3, 0), (2, 5)] {
        let (products, squarings) = (9 * triplings + 4 * doublings - 1, 6 * triplings + 4 * doublings + 1);
        assert_cost(m.field(), &format!("{products}M+{}S+1D", squarings + doublings.min(1)), || {
            let mut p = P;
            m.scale(&mut p, Three, triplings);
            m.scale(&mut p, Two, doublings);
        });
    }
}

/// Longa and Gebotys, (9): an addition, and (d − 1)(5M + 2S).
#[test]
fn a_multiple_and_an_addition_in_one() {
    let [m, _] = models(Formulas::CoZ);
    for (base, count) in [(Three, "18M+7S"), (Five, "28M+11S"), (Eleven, "58M+23S")] {
        assert!(assert_cost(m.field(), count, || m.multiple_add(&mut { P }, base, Multiple::Affine(&affine()), true)));
    }
}
