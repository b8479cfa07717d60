//! A user's formula against the group law: on every input of some tiny curves, and on random ones of a large curve.
//!
//! A formula that is right on the large curve equals the group law as a rational map. So wherever it gives X, Y and Z
//! other than 0, on any curve, they are the right point; and that is the test by which a multiplication guards it.

use super::law::{PlainCurve, PlainPoint, WordResidues};
use super::parse::operation_name;
use crate::Refusal;
use polyradix_methods::model::ModelKind;
use polyradix_methods::sheet::{Formula, Sheet};
use serde::Serialize;

/// Each is 5 modulo 12, so −1 is a square, and a Hessian curve has one point at infinity.
const TINY_PRIMES: [u64; 3] = [17, 29, 41];
/// The tiny curves for each of them, by what the formula computes.
const CURVES_FOR_A_SUM: usize = 3;
const CURVES_FOR_A_MULTIPLE: usize = 24;
const LARGE_INPUTS: usize = 16;

/// A kind of input on which a formula gives no point.
#[derive(Clone, Serialize)]
pub struct Exception {
    /// Such as `P = Q`.
    pub condition: String,
    /// How many of the inputs that were tried.
    pub inputs: usize,
    /// The first of them.
    pub example: String,
}

#[derive(Default)]
pub struct Findings {
    pub inputs: usize,
    pub exceptions: Vec<Exception>,
}

struct Trial<'a> {
    formula: &'a Formula,
    curve: PlainCurve,
    constants: Vec<u64>,
}

fn tuple(coordinates: &[u64], separator: &str) -> String {
    format!("({})", Vec::from_iter(coordinates.iter().map(u64::to_string)).join(separator))
}

impl<'a> Trial<'a> {
    fn new(formula: &'a Formula, curve: PlainCurve) -> Self {
        Self { formula, constants: formula.constants(&curve.f, [curve.a, curve.d]), curve }
    }

    fn is_representable(&self, point: &[u64; 2]) -> bool {
        self.curve.model != ModelKind::InvertedEdwards || !point.contains(&0)
    }

    fn describe(&self, inputs: &[[u64; 4]]) -> String {
        let PlainCurve { a, d, f: WordResidues(p), model } = self.curve;
        let length = if model == ModelKind::ExtendedEdwards { 4 } else { 3 };
        let points =
            ["P", "Q"].iter().zip(inputs).map(|(name, point)| format!("{name} = {}", tuple(&point[..length], " : ")));
        format!(
            "{} modulo {p} with a = {a}, {} = {d}",
            Vec::from_iter(points).join(", "),
            if self.curve.is_weierstrass() { 'b' } else { 'd' }
        )
    }

    /// Nothing if it is right, and the input if it gives no point. Any other result is refused.
    fn run(&self, points: &[[u64; 2]], is_generic: bool, rng: &mut fastrand::Rng) -> Result<Option<String>, Refusal> {
        let (Self { formula, curve, .. }, mut flat) = (self, [0; 8]);
        let mut z = |is_affine: bool| if is_affine { 1 } else { rng.u64(2..curve.f.0) };
        let inputs: Vec<_> = points.iter().zip(formula.affine).map(|(&p, is)| curve.projective(p, z(is))).collect();
        flat[..4 * inputs.len()].copy_from_slice(inputs.as_flattened());
        let (xyz, t) = formula.run(&curve.f, &self.constants, &flat);
        let given: Vec<_> = xyz.into_iter().chain(t.map(|(t, factor)| t.times(factor))).map(|c| c.v).collect();

        let (p, z) = (Some(points[0]), given[2]);
        let expected =
            formula.base.map_or_else(|| curve.add(p, Some(points[1])), |base| curve.times(p, base.value().into()));
        let is_right = match expected.filter(|point| self.is_representable(point)) {
            Some(point) => z != 0 && curve.projective(point, z).starts_with(&given),
            None => z == 0 && given[..2] != [0; 2],
        };
        if is_right || !is_generic && given[..3].contains(&0) {
            return Ok((!is_right).then(|| self.describe(&inputs)));
        }
        let right =
            expected.map_or("the point at infinity".into(), |point| format!("(x, y) = {}", tuple(&point, ", ")));
        let (line, name, input, given) =
            (formula.line, operation_name(formula.base), self.describe(&inputs), tuple(&given, " : "));
        Err(Refusal::Method(format!(
            "line {line}: the {name} is wrong: for {input} it gives {given}, and the group law gives {right}"
        )))
    }

    fn condition(&self, points: &[[u64; 2]]) -> String {
        let curve = &self.curve;
        let order = |p: PlainPoint| (1..=14).find(|&n| curve.times(p, n) == curve.identity());
        let of_order = |(name, p): (&str, PlainPoint)| order(p).map(|n| (n, format!("{name} has order {n}")));
        let candidates = match *points {
            [p, q] if p == q => return "P = Q".into(),
            [p, q] if p == curve.neg(q) => return "P = −Q".into(),
            [p, q] => {
                let [sum, difference] = [q, curve.neg(q)].map(|q| curve.add(Some(p), Some(q)));
                vec![("P − Q", difference), ("P + Q", sum), ("P", Some(p)), ("Q", Some(q))]
            }
            _ => vec![("P", Some(points[0]))],
        };
        candidates
            .into_iter()
            .filter_map(of_order)
            .min_by_key(|(n, _)| *n)
            .map_or("other inputs".into(), |(_, text)| text)
    }

    /// Tries every input of a tiny curve.
    fn exhaust(&self, findings: &mut Findings, rng: &mut fastrand::Rng) -> Result<(), Refusal> {
        let p = self.curve.f.0;
        let all = (0..p * p)
            .map(|i| [i / p, i % p])
            .filter(|point| self.curve.contains(*point) && self.is_representable(point));
        let all: Vec<_> = all.collect();
        let (seconds, count) = if self.formula.base.is_some() { (all.len().min(1), 1) } else { (all.len(), 2) };
        for both in all.iter().flat_map(|&p| all[..seconds].iter().map(move |&q| [p, q])) {
            findings.inputs += 1;
            let Some(example) = self.run(&both[..count], false, rng)? else { continue };
            let condition = self.condition(&both[..count]);
            match findings.exceptions.iter_mut().find(|known| known.condition == condition) {
                Some(known) => known.inputs += 1,
                None => findings.exceptions.push(Exception { condition, inputs: 1, example }),
            }
        }
        Ok(())
    }
}

fn random_curve(sheet: &Sheet, p: u64, rng: &mut fastrand::Rng) -> PlainCurve {
    let a = sheet.a.map_or_else(|| rng.u64(1..p), |a| i64::from(a).rem_euclid(p as i64) as u64);
    PlainCurve { model: sheet.model, f: WordResidues(p), a, d: rng.u64(..p) }
}

/// What was found of a formula that is right. `seed` chooses the large curve.
pub fn check(sheet: &Sheet, formula: &Formula, seed: u64) -> Result<Findings, Refusal> {
    let (mut findings, rng) = (Findings::default(), &mut fastrand::Rng::with_seed(1));
    for p in TINY_PRIMES {
        let curves = std::iter::repeat_with(|| random_curve(sheet, p, rng)).filter(PlainCurve::is_complete);
        let count = if formula.base.is_some() { CURVES_FOR_A_MULTIPLE } else { CURVES_FOR_A_SUM };
        for curve in Vec::from_iter(curves.take(count)) {
            Trial::new(formula, curve).exhaust(&mut findings, rng)?;
        }
    }
    let rng = &mut fastrand::Rng::with_seed(seed);
    let is_prime = |&n: &u64| [2, 3, 5, 7].into_iter().all(|base| WordResidues(n).power(base, n - 1) == 1);
    let p = (rng.u64(1 << 61..1 << 62) | 1..).step_by(2).find(is_prime).expect("there is a next prime");
    for _ in 0..LARGE_INPUTS {
        let (mut curve, point) = (random_curve(sheet, p, rng), [(); 2].map(|()| rng.u64(1..p)));
        curve.fit(point);
        let other = curve.times(Some(point), rng.u64(1 << 40..p)).filter(|_| formula.base.is_none());
        Trial::new(formula, curve).run(&Vec::from_iter([point].into_iter().chain(other)), true, rng)?;
        findings.inputs += 1;
    }
    findings.exceptions.sort_by_key(|exception| (exception.condition.len(), exception.condition.clone()));
    Ok(findings)
}
