//! Which routines are worth their room. An operation without one runs its formula, and one that is not in line calls
//! subroutines for its products, which is up to a third slower and a fifth of the size.

use crate::systems::{Form, Purpose, Step, System};
use polyradix_codegen::{Modulus, Reduction, Variant};
use polyradix_formulas::{Base, Operation};

/// The most words, and limbs on lanes, that count as short. Of longer routines on words, only a doubling fits a
/// CPU's cache of decoded instructions with its products in line.
const SHORT_WORDS: usize = 4;
const SHORT_LIMBS: usize = 5;
/// The limbs of BLS12-381 on lanes, where long routines gain in line too, since the multiplier then never waits.
const PAIRING_LIMBS: usize = 8;

/// What routines are being written for.
#[derive(Clone, Copy)]
pub struct Room {
    pub modulus: Modulus,
    pub limbs: usize,
    pub on_lanes: bool,
}

impl Room {
    fn is_short(self) -> bool {
        self.limbs <= if self.on_lanes { SHORT_LIMBS } else { SHORT_WORDS }
    }

    fn is_tuned(self) -> bool {
        self.modulus.prime().is_some()
    }

    /// Whether a curve of this form is among the study curves, on which every method is timed.
    fn is_studied(self, form: Form) -> bool {
        let is_rare = matches!(form, Form::Weierstrass(Some(0)) | Form::Edwards(None));
        !self.on_lanes && self.is_short() && !self.is_tuned() && !is_rare
    }

    /// The operations of a system that get routines, on words or on eight lanes.
    pub fn variants(self, system: &System) -> impl Iterator<Item = &Variant> {
        system.variants[usize::from(self.is_studied(system.form))].iter().filter(move |variant| {
            match variant.operation {
                Operation::Scale(Base::Three) => !self.on_lanes,
                Operation::Scale(Base::Five) => !self.on_lanes && self.is_short(),
                // A batch builds a Jacobian table by co-Z steps.
                Operation::Add => !self.on_lanes || matches!(system.form, Form::Edwards(_)),
                _ => true,
            }
        })
    }

    /// Whether that routine has its products in line. It `repeats` if it leaves a point as it found it.
    pub fn inlines(self, form: Form, variant: &Variant, repeats: bool) -> bool {
        let is_common = !matches!(form, Form::Other | Form::Edwards(None));
        match variant.operation {
            Operation::Scale(Base::Two) if form == Form::Other => repeats && variant.hot,
            _ if !is_common => false,
            _ if self.on_lanes && self.is_tuned() => variant.hot,
            Operation::Scale(Base::Two) if self.is_tuned() || self.on_lanes && self.limbs == PAIRING_LIMBS => repeats,
            _ if !self.is_short() => false,
            Operation::Scale(Base::Three) => repeats && (self.is_tuned() || self.is_studied(form)),
            Operation::Scale(Base::Five) => repeats && self.is_tuned(),
            Operation::ScaleKeeping(Base::Three) => {
                form == Form::Edwards(Some(-1)) && variant.before[0] == variant.after[2]
            }
            _ => variant.hot,
        }
    }

    /// Whether a lone field operation, which may be one that `repeats`, has its product in line.
    pub fn inlines_field(self, repeats: bool) -> bool {
        !self.on_lanes || repeats && self.is_short()
    }

    /// Whether a product with a small integer is cheaper than another.
    pub fn has_short_products(self) -> bool {
        !self.on_lanes || self.modulus.reduction() == Reduction::Fold
    }

    /// Whether a step gets a routine for the curves of this form.
    pub fn has_step(self, step: &Step, form: Form) -> bool {
        match &step.purpose {
            Purpose::Affine => true,
            Purpose::Table => matches!(form, Form::Weierstrass(_)),
            Purpose::Sum(own) => *own == form && !self.on_lanes,
            Purpose::Rung(ladder) => self.modulus.prime().is_some_and(|prime| prime.name == ladder.prime),
        }
    }

    /// Whether a step has its products in line.
    pub fn inlines_step(self, step: &Step) -> bool {
        let is_for_lanes = matches!(step.purpose, Purpose::Affine | Purpose::Rung(_));
        let pays_on_lanes = is_for_lanes && (self.is_tuned() || self.limbs <= PAIRING_LIMBS);
        step.hot && if self.on_lanes { pays_on_lanes } else { self.is_short() }
    }

    /// Whether the quadratic extension gets routines. The fields of BN254 and BLS12-381 have no tuned ones.
    pub fn has_pairs(self) -> bool {
        !self.is_tuned() && self.modulus.bits() <= 400
    }

    /// Whether a step over that extension gets a routine. It pays only with its products in line, where they share reductions.
    pub fn has_step_over_pairs(self, step: &Step) -> bool {
        !self.on_lanes || self.inlines_step(step)
    }

    /// Whether a quintupling gets a routine on four lanes.
    pub fn quintuples(self) -> bool {
        self.is_short()
    }

    /// The form whose routines on four lanes serve this one. Those for any a are as deep as those for a = 0.
    pub fn packed_form(self, form: Form) -> Form {
        if form == Form::Weierstrass(Some(0)) && !self.is_short() && !self.is_tuned() {
            Form::Weierstrass(None)
        } else {
            form
        }
    }
}
