//! Operation counts of the prime-field models other than the Jacobian ones.

use crate::counts::{Counted, assert_cost, assert_row, field};
use polyradix_engine::curve::{Affine, Law, TwistedEdwards, Weierstrass};
use polyradix_engine::formulas::Formulas::{self, Fewest, Paper, Squares};
use polyradix_engine::formulas::{Arithmetic, Coordinates};
use polyradix_engine::kernels::OddField;
use polyradix_engine::limbs::resize;
use polyradix_engine::recode::Base::{self, Five, Three, Two};
use polyradix_engine::recode::DigitSet;
use polyradix_methods::eval::{Scheme, Table};
use polyradix_methods::model::{Either, Guarded, Model};
use polyradix_methods::shape::edwards::{
    Chart, EdwardsShape as Edwards, ExtendedShape, InvertedShape as InvertedEdwards,
};
use polyradix_methods::shape::hessian::{HessianShape, TwistedHessianShape};
use polyradix_methods::shape::{AffineOf, PointOf, Shape, dik3::Dik3Shape};
use polyradix_methods::shape::{intersection::IntersectionShape, quartic::QuarticShape};

/// What an operand has been through.
#[derive(Clone, Copy)]
enum State {
    Unit,
    Fresh,
    Doubled,
    Cached,
}
use State::*;

fn unit<S: Shape>(shape: &S) -> AffineOf<S> {
    let on_curve = (5..).find_map(|x| shape.curve().decompress(&resize(&[x]), false)).unwrap();
    shape.enter(&Affine::import(shape.field(), &on_curve)).unwrap()
}

fn operand<S: Shape>(shape: &S, state: State) -> PointOf<S> {
    let mut p = shape.system().lift(shape.field(), &unit(shape));
    if !matches!(state, Unit) {
        p = shape.system().scale(shape.field(), &mut p, Two).unwrap();
    }
    match state {
        Doubled => drop(shape.system().scale(shape.field(), &mut p, Two)),
        Cached => shape.system().cache(shape.field(), &mut p),
        Unit | Fresh => {}
    }
    p
}

type Scalings<'a> = &'a [(&'a str, Base, State, &'a str)];
type Additions<'a> = &'a [(&'a str, State, State, &'a str)];

fn check<S: Shape<Field = Counted>>(shape: &S, section: &str, scalings: Scalings, additions: Additions) {
    for &(name, base, state, count) in scalings {
        let mut p = operand(shape, state);
        assert_row(shape.field(), section, name, count, || shape.system().scale(shape.field(), &mut p, base).unwrap());
    }
    for &(name, first, second, count) in additions {
        let (mut p, mut q) = (operand(shape, first), operand(shape, second));
        assert_row(shape.field(), section, name, count, || shape.system().add(shape.field(), &mut p, &mut q));
    }
}

fn edwards_curve(a: i32) -> TwistedEdwards<Counted> {
    let f = field();
    let (a, d) = (if a < 0 { (-f.int(1)).v } else { f.one() }, f.int(77).v);
    TwistedEdwards::new(f, a, d)
}

fn chart() -> Chart<Counted> {
    Chart::new(edwards_curve(1), field().one()).unwrap()
}

/// The shape on the first curve y² = x³ + x + b that admits it.
fn admitted<S>(new: impl Fn(Weierstrass<Counted>) -> Option<S>) -> S {
    (1..100u32).find_map(|b| new(Weierstrass::new(field(), &1u32.into(), &b.into()))).unwrap()
}

#[test]
fn edwards() {
    let scalings = [
        ("DBL", Two, Fresh, "3M+4S"),
        ("mDBL", Two, Unit, "3M+3S"),
        ("TPL", Three, Fresh, "9M+4S"),
        ("mTPL", Three, Unit, "6M+3S"),
        ("QPL", Five, Fresh, "17M+7S"),
    ];
    let additions =
        [("ADD", Fresh, Fresh, "10M+1S+1D"), ("mADD", Fresh, Unit, "9M+1S+1D"), ("mmADD", Unit, Unit, "6M+1S+1D")];
    check(&Edwards(chart(), Paper), "4.1", &scalings, &additions);
    check(&Edwards(chart(), Squares), "4.1", &[("TPL", Three, Fresh, "7M+7S"), ("QPL", Five, Fresh, "14M+11S")], &[]);
    check(
        &Edwards(chart(), Fewest),
        "4.1",
        &[("TPL, faster", Three, Fresh, "9M+3S"), ("QPL, faster", Five, Fresh, "15M+3S")],
        &[],
    );
}

#[test]
fn inverted_edwards() {
    let scalings = [
        ("DBL", Two, Fresh, "3M+4S+1D"),
        ("mDBL", Two, Unit, "3M+3S"),
        ("TPL", Three, Fresh, "9M+4S+1D"),
        ("mTPL", Three, Unit, "7M+3S+2D"),
        ("QPL", Five, Fresh, "15M+3S+1D"),
    ];
    let additions = [("ADD", Fresh, Fresh, "9M+1S+1D"), ("mADD", Fresh, Unit, "8M+1S+1D"), ("mmADD", Unit, Unit, "7M")];
    check(&InvertedEdwards(chart(), Paper), "4.2", &scalings, &additions);
    check(&InvertedEdwards(chart(), Squares), "4.2", &[("TPL", Three, Fresh, "7M+7S+1D")], &[]);
    let faster = [("mTPL, faster", Three, Unit, "6M+3S+2D"), ("TPL, faster", Three, Fresh, "9M+3S+1D")];
    check(&InvertedEdwards(chart(), Fewest), "4.2", &faster, &[]);
}

fn check_tables<S: Shape<Field = Counted>>(shape: S, projective: fn(u32) -> u32, affine: fn(u32) -> u32) {
    let p = Either::Shaped(unit(&shape));
    let m = Guarded::new(shape);
    for l in 2..9 {
        let build = |scheme| drop(Table::new(&m, &p, &DigitSet::Odd(2 * l - 1), scheme));
        assert_cost(m.field(), &format!("{}M+{}S+{}D", projective(l), l + 2, l - 1), || build(Scheme::Projective));
        assert_cost(m.field(), &format!("1I+{}M+{}S+{}D", affine(l), l + 2, l - 1), || build(Scheme::Extended));
    }
}

#[test]
fn schemes_e1_e2_ie1_and_ie2() {
    check_tables(Edwards(chart(), Paper), |l| 10 * l - 8, |l| 15 * l - 11);
    check_tables(InvertedEdwards(chart(), Paper), |l| 9 * l - 7, |l| 13 * l - 10);
}

/// T is paid for by the addition that reads it, so the sheet's rows with T are an operation and then that product.
#[test]
fn extended_edwards() {
    let shape = ExtendedShape::new(edwards_curve(-1));
    let scalings = [
        ("DBL, no T", Two, Fresh, "3M+4S"),
        ("TPL, no T", Three, Fresh, "9M+3S"),
        ("QPL, no T", Five, Fresh, "15M+3S"),
    ];
    let additions =
        [("reADD", Fresh, Cached, "8M"), ("reADD, no T", Cached, Cached, "7M"), ("mADD", Fresh, Unit, "7M")];
    check(&shape, "5", &scalings, &additions);
    let (mut p, mut q) = (operand(&shape, Cached), operand(&shape, Fresh));
    assert_row(shape.field(), "5", "ADD", "8M+1D", || shape.system().add(shape.field(), &mut p, &mut q));
    for (base, count) in [(Two, "4M+4S+1D"), (Three, "11M+3S+1D"), (Five, "17M+3S+1D")] {
        let mut scale = || shape.system().scale_for_addition(shape.field(), &mut p, base).unwrap();
        assert_cost(shape.field(), count, || shape.system().cache(shape.field(), &mut scale()));
    }
}

#[test]
fn doche_icart_kohel() {
    let additions = [
        ("ADD", Doubled, Fresh, "11M+4S+1D"),
        ("reADD", Fresh, Cached, "10M+4S+1D"),
        ("2reADD", Cached, Cached, "9M+4S+1D"),
        ("mADD", Fresh, Unit, "7M+4S+1D"),
        ("mreADD", Cached, Unit, "6M+4S+1D"),
    ];
    check(
        &admitted(Dik3Shape::new),
        "6",
        &[("DBL", Two, Fresh, "2M+7S+2D"), ("TPL", Three, Fresh, "6M+6S+2D")],
        &additions,
    );
}

#[test]
fn hessian() {
    let additions = [("ADD", Fresh, Fresh, "6M+6S"), ("mADD", Fresh, Unit, "5M+6S")];
    check(
        &admitted(HessianShape::new),
        "7.2",
        &[("DBL", Two, Fresh, "3M+6S"), ("TPL", Three, Fresh, "6M+8S+2D")],
        &additions,
    );
}

#[test]
fn twisted_hessian() {
    let shape = admitted(TwistedHessianShape::new);
    let (f, system, [p, unit]) = (shape.field(), shape.system(), [Fresh, Unit].map(|state| operand(&shape, state)));
    assert_cost(f, "6M+2S+1D", || system.scale(f, &mut { p }, Two));
    assert_cost(f, "6M+4S+2D", || system.scale(f, &mut { p }, Three));
    assert_cost(f, "11M+1D", || system.add(f, &mut { p }, &mut { p }));
    assert_cost(f, "9M+1D", || system.add(f, &mut { p }, &mut { unit }));
}

#[test]
fn jacobi_quartic() {
    let additions = [
        ("ADD", Fresh, Fresh, "7M+4S+1D"),
        ("reADD, dADD", Fresh, Cached, "7M+3S+1D"),
        ("reADD, dADD", Doubled, Fresh, "7M+3S+1D"),
        ("2dADD, dreADD, 2reADD", Doubled, Cached, "7M+2S+1D"),
        ("mADD", Fresh, Unit, "6M+3S+1D"),
        ("dmADD, mreADD", Doubled, Unit, "6M+2S+1D"),
    ];
    check(
        &admitted(QuarticShape::new),
        "8.2",
        &[("DBL", Two, Fresh, "2M+5S+1D"), ("TPL", Three, Fresh, "8M+4S+2D")],
        &additions,
    );
}

#[test]
fn jacobi_intersection() {
    let shape = |formulas: Formulas| admitted(|curve| IntersectionShape::new(curve, formulas));
    let additions = [("ADD", Fresh, Fresh, "11M+1S+2D"), ("mADD", Fresh, Unit, "10M+1S+2D")];
    check(&shape(Paper), "9.2", &[("DBL", Two, Fresh, "2M+5S+1D"), ("TPL", Three, Fresh, "6M+10S+3D")], &additions);
    check(&shape(Fewest), "9.2", &[("TPL, faster", Three, Fresh, "9M+4S+1D")], &[]);
}
