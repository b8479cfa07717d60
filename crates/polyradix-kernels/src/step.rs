//! One formula bound to a field, for a caller that runs it once at a time and so cannot look it up each time.

use crate::routine::Routine;
use crate::{Linked, OddField};
use core::ptr::null_mut;
use polyradix_formulas::Formula;

pub struct Step<F: OddField, const S: usize> {
    routine: Option<(Linked<F::Elem>, Routine)>,
    formula: fn(&F, &mut [F::Elem; S]),
}

impl<F: OddField, const S: usize> Step<F, S> {
    pub fn new<J: Formula<S>>(f: &F) -> Self {
        let routine = f.link([f.zero(); 2]).and_then(|linked| linked.step(J::NAME, S).map(|routine| (linked, routine)));
        Self { routine, formula: J::apply }
    }

    pub fn has_routine(&self) -> bool {
        self.routine.is_some()
    }

    /// `f` is the field that it was bound to.
    #[inline(always)]
    pub fn apply(&self, f: &F, slots: &mut [F::Elem; S]) {
        match &self.routine {
            // SAFETY: the routine works in place on S elements.
            Some((linked, routine)) => unsafe { linked.call(*routine, [slots, null_mut(), null_mut()], 1) },
            None => (self.formula)(f, slots),
        }
    }
}
