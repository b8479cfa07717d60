//! A coordinate system on a field: each operation calls a generated routine if there is one for the states of its
//! operands, and runs the formula if not. The routine is the trace of that same formula.

use crate::routine::{System, Variant};
use crate::{Generated, KernelField, Linked};
use alloc::boxed::Box;
use core::ptr::null_mut;
use polyradix_formulas::{Array, Base, Coordinates, Formula, Halving, Operation, Point};

/// The formulas `C` on the field `F`. No operation tests its result: one that fails leaves Z = 0.
pub struct Kernel<F: KernelField, C: Coordinates<F>> {
    /// The field.
    pub field: F,
    /// The formulas.
    pub system: C,
    linked: Option<Linked<F::Elem>>,
    /// Routines of `linked`, for points with the slots of `C`.
    routines: Option<&'static System>,
    substitute: Option<Substitute<F, C>>,
}

/// Runs an operation in place of the formulas, or leaves it to them.
type Substitute<F, C> =
    Box<dyn Fn(&F, &C, Operation, &mut Slots<F, C>, &mut Slots<F, C>) -> Option<Slots<F, C>> + Send + Sync>;

type Slots<F, C> = Point<<C as Coordinates<F>>::Slots>;

#[inline(always)]
fn words<A: Array>(slots: &mut A) -> *mut A::Item {
    slots.as_mut().as_mut_ptr()
}

impl<F: KernelField, C: Coordinates<F>> Kernel<F, C> {
    /// `system` on `field`.
    pub fn new(field: F, system: C) -> Self {
        let linked = field.link(system.parameters(&field));
        let is_ours = |found: &&System| found.name == system.name() && found.lengths == [C::Slots::LEN, C::Affine::LEN];
        let routines = linked.as_ref().and_then(|linked| linked.routines.systems.iter().find(is_ours));
        Self { field, system, linked, routines, substitute: None }
    }

    /// Offers each point operation to `substitute` first, and uses no routine for any.
    pub fn substitute(&mut self, substitute: Substitute<F, C>) {
        assert!(F::GENERATED == Generated::Some, "only such a field runs its formulas out of line");
        (self.routines, self.substitute) = (None, Some(substitute));
    }

    /// Whether it has routines for whole point operations.
    pub fn has_routines(&self) -> bool {
        self.routines.is_some()
    }

    /// Whether it has a routine for an operation on points that know these slots; 0 for one that is affine or absent.
    pub fn has_routine(&self, operation: Operation, before: [u16; 2]) -> bool {
        self.variant(operation, before).is_some()
    }

    #[inline(always)]
    fn variant(&self, operation: Operation, before: [u16; 2]) -> Option<(&Linked<F::Elem>, &Variant)> {
        let variants = self.routines.filter(|_| F::GENERATED != Generated::None)?.operations[operation.index()];
        self.linked.as_ref().zip(variants.iter().find(|variant| variant.before == before))
    }

    #[inline(always)]
    fn formula(&self, operation: Operation, p: &mut Slots<F, C>, q: &mut Slots<F, C>) -> Option<Slots<F, C>> {
        if const { matches!(F::GENERATED, Generated::All) } {
            unreachable!("{operation:?} has no routine")
        } else if const { matches!(F::GENERATED, Generated::Some) } {
            self.outlined(operation, p, q)
        } else {
            operation.apply(&self.system, &self.field, p, q)
        }
    }

    #[inline(never)]
    fn outlined(&self, operation: Operation, p: &mut Slots<F, C>, q: &mut Slots<F, C>) -> Option<Slots<F, C>> {
        let own = self.substitute.as_ref().and_then(|own| own(&self.field, &self.system, operation, p, q));
        own.or_else(|| operation.apply(&self.system, &self.field, p, q))
    }

    /// P ← base^count·P, unless there is no formula for that base.
    #[inline(always)]
    pub fn scale(&self, p: &mut Slots<F, C>, base: Base, mut count: u32) -> bool {
        while count > 0 {
            if let Some((linked, variant)) = self.variant(Operation::Scale(base), [p.known, 0]) {
                let times = if variant.repeats { count } else { 1 };
                // SAFETY: the routine works in place on the slots of a point.
                unsafe { linked.call(variant.routine, [words(&mut p.slots), null_mut(), null_mut()], times) };
                (p.known, count) = (variant.after[2], count - times);
            } else {
                let Some(multiple) = self.formula(Operation::Scale(base), p, &mut { *p }) else { return false };
                (*p, count) = (multiple, count - 1);
            }
        }
        self.system.settle(&self.field, p);
        true
    }

    /// P ← P + Q, or 2P + Q if `doubled`. If the result is not `sound`, P stays as it was and this returns false.
    #[inline(always)]
    pub fn add(
        &self,
        p: &mut Slots<F, C>,
        doubled: bool,
        q: &Slots<F, C>,
        sound: Option<impl Fn(&Slots<F, C>) -> bool>,
    ) -> bool {
        let operation = if doubled { Operation::DoubleAdd } else { Operation::Add };
        self.sum(operation, p, (q.slots.as_ref(), q.known), || *q, sound)
    }

    /// The same for an affine Q.
    #[inline(always)]
    pub fn add_affine(
        &self,
        p: &mut Slots<F, C>,
        doubled: bool,
        q: &C::Affine,
        sound: Option<impl Fn(&Slots<F, C>) -> bool>,
    ) -> bool {
        let operation = if doubled { Operation::DoubleAddAffine } else { Operation::AddAffine };
        self.sum(operation, p, (q.as_ref(), 0), || self.system.lift(&self.field, q), sound)
    }

    #[inline(always)]
    fn sum(
        &self,
        operation: Operation,
        p: &mut Slots<F, C>,
        (q, known): (&[F::Elem], u16),
        lifted: impl FnOnce() -> Slots<F, C>,
        sound: Option<impl Fn(&Slots<F, C>) -> bool>,
    ) -> bool {
        let Some((linked, variant)) = self.variant(operation, [p.known, known]) else {
            let mut sum = self.formula(operation, &mut { *p }, &mut lifted()).expect("there is an addition");
            self.system.settle(&self.field, &mut sum);
            return sound.is_none_or(|sound| sound(&sum)).then(|| *p = sum).is_some();
        };
        let mut before = core::mem::MaybeUninit::<C::Slots>::uninit();
        let used = (16 - p.known.leading_zeros() as usize).min(C::Slots::LEN);
        let (slots, copy) = (words(&mut p.slots), before.as_mut_ptr().cast::<F::Elem>());
        // SAFETY: the routine reads the slots of Q that its operation has, and works in place on those of a point. The
        // copies are of slots that both arrays have, and only what was written is read.
        unsafe {
            match used {
                _ if sound.is_none() => {}
                3 => copy.copy_from_nonoverlapping(slots, 3),
                _ => copy.copy_from_nonoverlapping(slots, used),
            }
            linked.call(variant.routine, [slots, q.as_ptr().cast_mut(), null_mut()], 1);
            p.known = variant.after[2];
            if sound.is_some_and(|sound| !sound(p)) {
                words(&mut p.slots).copy_from_nonoverlapping(copy, used);
                p.known = variant.before[0];
                return false;
            }
        }
        self.system.settle(&self.field, p);
        true
    }

    /// base·P for an addition, leaving in P what was computed of it; `None` if there is no formula for that base.
    #[inline(always)]
    pub fn scale_keeping(&self, p: &mut Slots<F, C>, base: Base) -> Option<Slots<F, C>> {
        self.keeping(Operation::ScaleKeeping(base), p, None)
    }

    /// P + Q, leaving in both what was computed of them.
    #[inline(always)]
    pub fn add_keeping(&self, p: &mut Slots<F, C>, q: &mut Slots<F, C>) -> Slots<F, C> {
        self.keeping(Operation::AddKeeping, p, Some(q)).expect("there is an addition")
    }

    #[inline(always)]
    fn keeping(
        &self,
        operation: Operation,
        p: &mut Slots<F, C>,
        mut q: Option<&mut Slots<F, C>>,
    ) -> Option<Slots<F, C>> {
        let mut result = match self.variant(operation, [p.known, q.as_ref().map_or(0, |q| q.known)]) {
            Some((linked, variant)) => {
                let mut result = *p;
                let second = q.as_mut().map_or(null_mut(), |q| words(&mut q.slots));
                // SAFETY: the routine works on the slots of the points that its operation has.
                unsafe { linked.call(variant.routine, [words(&mut p.slots), second, words(&mut result.slots)], 1) };
                (p.known, result.known) = (variant.after[0], variant.after[2]);
                q.into_iter().for_each(|q| q.known = variant.after[1]);
                result
            }
            None => {
                let mut absent = *p;
                self.formula(operation, p, q.unwrap_or(&mut absent))?
            }
        };
        self.system.settle(&self.field, &mut result);
        Some(result)
    }

    /// The step `J` of a loop over many points.
    pub fn step_of<J: Formula<S>, const S: usize>(&self) -> impl Fn(&mut [F::Elem; S])
    where
        F: Halving,
    {
        /// Inlined, it would crowd the registers of a loop that nearly always has a routine.
        #[inline(never)]
        fn on_field<J: Formula<S>, F: Halving, const S: usize>(field: &F, slots: &mut [F::Elem; S]) {
            J::apply(field, slots);
        }
        let found = self.linked.as_ref().and_then(|linked| Some((linked, linked.step(J::NAME, S)?)));
        move |slots| match found {
            // SAFETY: the routine works in place on S elements.
            Some((linked, routine)) => unsafe { linked.call(routine, [words(slots), null_mut(), null_mut()], 1) },
            None if const { matches!(F::GENERATED, Generated::All) } => unreachable!("{} has no routine", J::NAME),
            None => on_field::<J, F, S>(&self.field, slots),
        }
    }
}
