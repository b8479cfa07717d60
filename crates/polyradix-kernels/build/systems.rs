//! The formulas that get routines. Each is one line here; one that is left out runs on the field's routines instead.

use polyradix_codegen::vectors::Schedule;
use polyradix_codegen::{Operand, Place, Program, Tracer, Variant};
use polyradix_codegen::{formula_program, packed_programs, packed_rung, point_programs};
use polyradix_formulas::affine::{Backward, Forward};
use polyradix_formulas::edwards::extended::{self, ExtendedEdwards};
use polyradix_formulas::edwards::{inverted::InvertedEdwards, standard::Edwards};
use polyradix_formulas::jacobian::table::{AddCoZ, Rescale};
use polyradix_formulas::jacobian::{self, Jacobian};
use polyradix_formulas::montgomery::Rung;
use polyradix_formulas::projective::{ANY, EdwardsSum, WeierstrassSum};
use polyradix_formulas::twisted_hessian::TwistedHessian;
use polyradix_formulas::{Array, Coordinates, Formula, Formulas, Packed};
use polyradix_formulas::{dik3::Dik3, hessian::Hessian, intersection::Intersection, quartic::Quartic};

/// The curves whose default model a system is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// With this a, or any.
    Weierstrass(Option<i8>),
    Edwards(Option<i8>),
    /// None: the system is there to be compared with the others.
    Other,
}

/// The traces of one coordinate system.
pub struct System {
    pub name: &'static str,
    pub form: Form,
    /// The elements in a point, in an affine one, and in an entry of the packed form.
    pub lengths: [usize; 3],
    /// The operations of the default method, and of every method.
    pub variants: [Vec<Variant>; 2],
    pub packed: Option<[Option<Schedule>; 9]>,
}

/// The trace of a formula that is no operation of a system.
pub struct Step {
    pub name: String,
    pub slots: usize,
    pub program: Program,
    /// Whether a loop spends its time on it.
    pub hot: bool,
    pub purpose: Purpose,
}

pub enum Purpose {
    /// It adds affine points, as the buckets of an Edwards curve do too.
    Affine,
    /// It builds a Jacobian table.
    Table,
    /// It adds two typed points of this form.
    Sum(Form),
    Rung(Ladder),
}

impl Step {
    pub fn ladder(&self) -> Option<&Ladder> {
        if let Purpose::Rung(ladder) = &self.purpose { Some(ladder) } else { None }
    }
}

/// The other forms of a rung of Montgomery's ladder, and the tuned prime that it is for.
pub struct Ladder {
    pub prime: &'static str,
    /// With its product by (A − 2)/4 as a short one.
    pub short: Program,
    pub packed: Schedule,
}

fn system<C: Coordinates<Tracer>>(form: Form, system: &C) -> System {
    let variants = [false, true].map(|all| point_programs(system, all));
    System { name: system.name(), form, lengths: [C::Slots::LEN, C::Affine::LEN, 0], variants, packed: None }
}

fn packed<C: Packed<Tracer>>(form: Form, packed: &C) -> System {
    let schedules = packed_programs(packed).map(|program| program.as_ref().map(Schedule::of));
    let mut system = System { packed: Some(schedules), ..system(form, packed) };
    system.lengths[2] = C::Entry::LEN;
    system
}

fn step<J: Formula<S>, const S: usize>(purpose: Purpose) -> Step {
    Step { name: J::NAME.into(), slots: S, program: formula_program::<J, S>(), hot: true, purpose }
}

/// The rung with this (A − 2)/4.
fn rung(prime: &'static str, a24: u32) -> Step {
    let short = formula_program::<Rung, _>().with_known(Place(Operand::P, Rung::A24), a24);
    let ladder = Ladder { prime, short, packed: Schedule::of(&packed_rung()) };
    Step { name: format!("{} {a24}", Rung::NAME), ..step::<Rung, _>(Purpose::Rung(ladder)) }
}

pub fn systems() -> Vec<System> {
    let ([first, second], formulas) = (Tracer::PARAMETERS, Formulas::Fewest);
    let jacobian = |value, a| packed(Form::Weierstrass(value), &Jacobian { a, formulas: Formulas::Std });
    vec![
        jacobian(Some(-3), jacobian::Coefficient::MinusThree),
        jacobian(Some(0), jacobian::Coefficient::Zero),
        jacobian(None, jacobian::Coefficient::Any(first)),
        packed(Form::Edwards(Some(-1)), &ExtendedEdwards { a: extended::Coefficient::MinusOne, d: first }),
        packed(Form::Edwards(Some(1)), &ExtendedEdwards { a: extended::Coefficient::One, d: first }),
        system(Form::Edwards(None), &ExtendedEdwards { a: extended::Coefficient::Other(second), d: first }),
        system(Form::Other, &Edwards { d: first, formulas }),
        system(Form::Other, &InvertedEdwards { d: first, formulas }),
        system(Form::Other, &Quartic { a: first, a_minus_one: second }),
        system(Form::Other, &Intersection { a: first, formulas }),
        system(Form::Other, &Hessian { d: first }),
        system(Form::Other, &TwistedHessian { d: first, a: second }),
        system(Form::Other, &Dik3 { a: first }),
    ]
}

pub fn steps() -> Vec<Step> {
    vec![
        step::<AddCoZ, _>(Purpose::Table),
        step::<Rescale, _>(Purpose::Table),
        step::<Forward<false>, _>(Purpose::Affine),
        step::<Backward<false>, _>(Purpose::Affine),
        Step { hot: false, ..step::<Forward<true>, _>(Purpose::Affine) },
        Step { hot: false, ..step::<Backward<true>, _>(Purpose::Affine) },
        step::<WeierstrassSum<-3>, _>(Purpose::Sum(Form::Weierstrass(Some(-3)))),
        step::<WeierstrassSum<0>, _>(Purpose::Sum(Form::Weierstrass(Some(0)))),
        step::<WeierstrassSum<ANY>, _>(Purpose::Sum(Form::Weierstrass(None))),
        step::<EdwardsSum<-1>, _>(Purpose::Sum(Form::Edwards(Some(-1)))),
        step::<EdwardsSum<1>, _>(Purpose::Sum(Form::Edwards(Some(1)))),
        step::<EdwardsSum<ANY>, _>(Purpose::Sum(Form::Edwards(None))),
        rung("ed25519", 121_665),
        rung("ed448", 39_081),
    ]
}

/// The steps on which a sum in G2 spends its time, over the quadratic extension.
pub fn steps_over_pairs() -> Vec<Step> {
    let chord = [step::<Forward<false>, _>(Purpose::Affine), step::<Backward<false>, _>(Purpose::Affine)];
    chord.map(|step| Step { program: step.program.over_pairs(), ..step }).into()
}
