//! A user's formulas in the place of the library's, which still take every input on which the user's may fail.

use super::{A, B, Recorder, SCALINGS, TracedModel};
use crate::group::PrimeSubgroup;
use crate::method::refuse;
use crate::work::Workload;
use num_bigint::BigInt;
use num_integer::Integer;
use polyradix::Error;
use polyradix_codegen::{Operand, Outcome, Program};
use polyradix_engine::curve::Equation;
use polyradix_engine::formulas::Arithmetic;
use polyradix_methods::model::ModelKind;
use polyradix_methods::sheet::{Formula, Sheet};

/// The search for an order with few temporaries is cubic in this.
const MAX_OPERATIONS: usize = 300;

fn check_curve(sheet: &Sheet, group: &PrimeSubgroup) -> Result<(), Error> {
    let (p, a) = match (&group.equation, sheet.model) {
        (Equation::Weierstrass { p, a, .. }, ModelKind::Jacobian | ModelKind::Jacobian3)
        | (Equation::Edwards { p, a, .. }, ModelKind::ExtendedEdwards) => {
            (BigInt::from(p.clone()), BigInt::from(a.clone()))
        }
        (_, model) => {
            return refuse(format!(
                "emitted code is in jacobian on a Weierstrass curve and in extended-edwards on an Edwards one, not in {model} on this"
            ));
        }
    };
    match sheet.a.filter(|&assumed| !(a - assumed).is_multiple_of(&p)) {
        Some(assumed) => refuse(format!("the formulas assume a = {assumed}, and emitted code keeps the curve's own a")),
        None => Ok(()),
    }
}

impl TracedModel {
    /// The program from P, and Q for an addition, to the operand after them.
    fn trace_own(&self, formula: &Formula) -> Program {
        let (f, is_edwards) = (&Recorder::default(), self.entry.is_some());
        let open = |slots| {
            let [x, y, z, e, h]: [usize; 5] = slots;
            [x, y, z, f.mul(&e, &h)]
        };
        let second = if formula.affine[1] { (self.entry_coordinates)(f) } else { f.0.load(Operand::Q) };
        let inputs = [open(f.0.load(Operand::P)), open(second)];
        let inputs = inputs.as_flattened().try_into().expect("they are eight");
        let ([x, y, z], t) = formula.run(f, &formula.constants(f, [A, B]), inputs);
        let slots = match t {
            Some((t, factor)) => vec![x, y, z, t, f.or_one(factor)],
            None if is_edwards => vec![x * z, y * z, z.sqr(), x, y],
            None => vec![x, y, z],
        };
        let result = if formula.base.is_some() { Operand::Q } else { Operand::Out };
        f.0.finish(&[Outcome::new(result, &Vec::from_iter(slots.iter().map(|c| c.v)))])
    }

    /// Puts each of these formulas that the emitted code has a use for before the library's.
    pub fn adopt(&mut self, sheet: &Sheet, group: &PrimeSubgroup) -> Result<(), Error> {
        check_curve(sheet, group)?;
        for formula in sheet.formulas.iter().filter(|formula| !formula.affine[0]) {
            let (name, parameters) = match formula.base {
                Some(base) => (SCALINGS[base as usize], &["p", "r"][..]),
                None => (if formula.affine[1] { "point_add_affine" } else { "point_add" }, &["p", "q", "r"][..]),
            };
            if !self.has(name) {
                return refuse(format!(
                    "line {}: emitted code for this curve has no formula of its own to fall back on",
                    formula.line
                ));
            }
            let program = (formula.steps.len() <= MAX_OPERATIONS).then(|| self.trace_own(formula));
            let Some(program) = program.filter(|program| program.nodes.len() <= MAX_OPERATIONS) else {
                return Err(Error::Limit(format!(
                    "line {}: an emitted formula has at most {MAX_OPERATIONS} operations",
                    formula.line
                )));
            };
            let work = crate::program::translate(&mut self.unit, &format!("own_{name}"), parameters, &program);
            let (declared, q, zero_q) = match formula {
                Formula { base: Some(_), .. } => ("", "", ""),
                Formula { affine, .. } => {
                    (", const uint32_t *q", ", q", if affine[1] { "" } else { " || vanishes(q + 2 * N)" })
                }
            };
            let text = format!(
                "/* The formula of a file, where none of its results is 0, and otherwise the library's. Variable time. */
ROUTINE void {name}(uint32_t *p{declared}) {{
    uint32_t r[POINT];
    own_{name}(p{q}, r);
    if (vanishes(r) || vanishes(r + N) || vanishes(r + 2 * N) || vanishes(p + 2 * N){zero_q}) library_{name}(p{q});
    else copy(p, r, POINT);
}}
"
            );
            self.unit.rename(name, &format!("library_{name}"));
            // Each of its calls and tests is as large as a call with three pointers.
            let bytes = 20 * (self.unit.device.core().call_bytes + 3 * self.unit.device.core().pointer_bytes);
            self.unit.function(name, text, bytes, 48);
            self.work.insert(name, work + Workload::other(40.0 + 4.0 * self.unit.constant("POINT") as f64));
        }
        Ok(())
    }
}
