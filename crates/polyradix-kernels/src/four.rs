//! One point across four lanes, where the independent products of a formula run side by side.

use crate::routine::{PackedSystem, Routine, Routines, abi, read_only};
use crate::scan::{Aligned, scan};
use crate::vectors::{self, Radix};
use crate::{Cpu, Kernel, Linked, Modular, OddField, Select, rows};
use core::ptr::null_mut;
use num_bigint::BigUint;
use polyradix_formulas::point::Z;
use polyradix_formulas::{Arithmetic, Array, Base, Packed, Point, Words};
use polyradix_limbs as limbs;

/// A point's four coordinates, limb by limb. With IFMA the limbs are signed, and each coordinate lies between 0 and 6p.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(32))]
pub struct Four<const L: usize>(pub(crate) [[u64; 4]; L]);

impl<const L: usize> Four<L> {
    /// Becomes `other` if `condition`, in constant time.
    pub fn assign_if(&mut self, other: &Self, condition: bool) {
        self.0.assign_if(&other.0, condition);
    }

    /// Sets Z to 0 if `condition`, in constant time.
    pub fn clear_z_if(&mut self, condition: bool) {
        self.0.iter_mut().for_each(|row| row[Z].assign_if(&0, condition));
    }

    /// Exchanges the first two lanes with the last two if `condition`, in constant time.
    #[inline(always)]
    pub(crate) fn swap_halves(&mut self, cpu: Cpu, condition: bool) {
        rows::swap_halves(cpu, &mut self.0, condition);
    }
}

/// How an element on words is written in the limbs of one lane.
pub(crate) struct LaneForm<const N: usize, const L: usize> {
    /// The factors that take an element on words to its form on lanes and back, unless that is the same.
    factors: Option<[[u64; N]; 2]>,
    p: Words,
    multiples: u64,
    radix: Radix,
}

impl<const N: usize, const L: usize> LaneForm<N, L> {
    pub fn new(f: &Modular<N>, routines: &Routines, cpu: Cpu) -> Option<Self> {
        let p = f.modulus();
        let (theirs, ours) = (limbs::to_big(&f.one()), (BigUint::from(1u32) << routines.shift) % &p);
        let back = &theirs * &theirs * ours.modinv(&p)? % &p;
        let factors = (theirs != ours).then(|| [ours, back].each_ref().map(limbs::from_big));
        Some(Self { factors, p: limbs::from_big(&p), multiples: routines.multiples, radix: Radix::of(cpu) })
    }

    /// An element's limbs. They are those of a number below p.
    #[inline(never)]
    pub fn limbs(&self, f: &Modular<N>, a: &[u64; N]) -> [u64; L] {
        self.radix.split(&f.reduced(&self.factors.map_or(*a, |factors| f.mul(a, &factors[0]))))
    }

    /// The element with these signed limbs.
    #[inline(never)]
    pub fn element(&self, f: &Modular<N>, signed: [u64; L]) -> [u64; N] {
        let a = limbs::resize(&self.radix.join(signed, &self.p, self.multiples));
        self.factors.map_or(a, |factors| f.mul(&a, &factors[1]))
    }

    /// The limbs of some elements, each in a lane.
    #[inline(never)]
    pub fn rows<A: Array<Item = u64>>(&self, f: &Modular<N>, elements: &[[u64; N]]) -> [A; L] {
        let mut rows = [A::from_fn(|_| 0); L];
        for (lane, element) in elements.iter().enumerate() {
            rows.iter_mut().zip(self.limbs(f, element)).for_each(|(row, limb)| row.as_mut()[lane] = limb);
        }
        rows
    }
}

/// The coordinates of an entry, limb by limb. With IFMA the limbs are below 2^52.
pub type FourEntry<C, const N: usize, const L: usize> = [<<C as Packed<Modular<N>>>::Entry as Array>::Of<u64>; L];

const ALWAYS: &str = "every packed system has this routine";

/// The packed form of a kernel's formulas, in `L` limbs. No operation tests its result or branches on one.
pub struct FourLanes<C: Packed<Modular<N>>, const N: usize, const L: usize> {
    /// The same formulas on words.
    pub serial: Kernel<Modular<N>, C>,
    linked: Linked<u64>,
    routines: &'static PackedSystem,
    form: LaneForm<N, L>,
    cpu: Cpu,
}

impl<C: Packed<Modular<N>>, const N: usize, const L: usize> FourLanes<C, N, L> {
    /// `system` over `f` on lanes, if `cpu` has routines of `L` limbs for it.
    pub fn new(f: Modular<N>, system: C, cpu: Cpu) -> Option<Self> {
        let find = |routines: &Routines| {
            routines.packed.iter().find(|packed| packed.name == system.name() && packed.entry == C::Entry::LEN)
        };
        let p = f.modulus();
        // SAFETY: only the routines of this packed system are called, on its points and entries.
        let linked = unsafe { vectors::link::<u64, L>(&p, cpu, &|routines| find(routines).is_some()) }?;
        let (routines, form) = (find(linked.routines)?, LaneForm::new(&f, linked.routines, cpu)?);
        let parameters = system.parameters(&f).map(|parameter| form.limbs(&f, &parameter));
        let mut lanes = Self { serial: Kernel::new(f, system), linked, routines, form, cpu };
        (abi::ONE + 1..).zip(parameters).for_each(|(row, parameter)| lanes.linked.set_row(row, &parameter));
        Some(lanes)
    }

    /// What benchmarks call it.
    pub fn name(&self) -> &'static str {
        vectors::name(self.cpu)
    }

    fn element(&self, signed: [u64; L]) -> [u64; N] {
        self.form.element(&self.serial.field, signed)
    }

    /// P on the lanes.
    pub fn widen(&self, p: &Point<C::Slots>) -> Four<L> {
        Four(self.form.rows(&self.serial.field, &self.serial.system.pack(&self.serial.field, p)))
    }

    /// One of X, Y and Z on words.
    pub fn coordinate(&self, p: &Four<L>, lane: usize) -> [u64; N] {
        self.element(p.0.map(|row| row[lane]))
    }

    /// P on words.
    #[inline(never)]
    pub fn narrow(&self, p: &Four<L>) -> Point<C::Slots> {
        let [x, y, z] = self.serial.field.lift([0, 1, 2].map(|lane| self.coordinate(p, lane)));
        Point::new(x, y, z)
    }

    /// P as a point to be added.
    pub fn entry(&self, p: &C::Affine) -> FourEntry<C, N, L> {
        self.form.rows(&self.serial.field, self.serial.system.entry(&self.serial.field, p).as_ref())
    }

    /// The elements of an entry, in a system whose entries are its affine points.
    pub fn affine(&self, p: &FourEntry<C, N, L>) -> C::Affine {
        C::Affine::from_fn(|lane| self.element(p.map(|row| row.as_ref()[lane])))
    }

    /// The entry with its first coordinate multiplied by `factor`.
    pub fn with_x_times(&self, p: &FourEntry<C, N, L>, factor: &[u64; N]) -> FourEntry<C, N, L> {
        let (mut p, x) = (*p, self.element(p.map(|row| row.as_ref()[0])));
        let f = &self.serial.field;
        p.iter_mut().zip(self.form.limbs(f, &f.mul(&x, factor))).for_each(|(row, limb)| row.as_mut()[0] = limb);
        p
    }

    /// Runs a routine that reads P or Q, and writes all of its result to Out.
    ///
    /// # Safety
    ///
    /// It must take a `T` as that operand, and give an `R`.
    #[inline(always)]
    unsafe fn convert<T, R>(&self, routine: Routine, from: &T) -> R {
        let (mut out, from) = (core::mem::MaybeUninit::<R>::uninit(), read_only(from).cast());
        // SAFETY: the caller vouches for the types.
        unsafe {
            self.linked.call::<u64>(routine, [from, from, out.as_mut_ptr().cast()], 1);
            out.assume_init()
        }
    }

    /// P as a point to be added, if that takes no inversion.
    #[inline(always)]
    pub fn projective_entry(&self, p: &Four<L>) -> Option<FourEntry<C, N, L>> {
        // SAFETY: this routine is from a point to an entry.
        self.routines.to_entry.map(|routine| unsafe { self.convert(routine, p) })
    }

    /// P as a running sum.
    #[inline(always)]
    pub fn lift(&self, p: &FourEntry<C, N, L>) -> Four<L> {
        // SAFETY: this routine is from an entry to a point.
        unsafe { self.convert(self.routines.lift.expect(ALWAYS), p) }
    }

    /// −P.
    #[inline(always)]
    pub fn neg(&self, p: &FourEntry<C, N, L>) -> FourEntry<C, N, L> {
        // SAFETY: this routine is from an entry to an entry.
        unsafe { self.convert(self.routines.neg.expect(ALWAYS), p) }
    }

    /// P ← base^count·P, unless there is no formula for that base.
    #[inline(always)]
    pub fn scale(&self, p: &mut Four<L>, base: Base, count: u32) -> bool {
        let Some(&Some(routine)) = self.routines.multiples.get(base as usize) else { return false };
        if count > 0 {
            // SAFETY: the routine works in place on a point.
            unsafe { self.linked.call(routine, [p, null_mut(), null_mut()], count) };
        }
        true
    }

    /// P ← P + Q, or 2P + Q if `doubled`. It leaves Z = 0 if it fails.
    #[inline(always)]
    pub fn add(&self, p: &mut Four<L>, doubled: bool, q: &FourEntry<C, N, L>) {
        let routine = self.routines.double_add.filter(|_| doubled).unwrap_or_else(|| {
            self.scale(p, Base::Two, doubled.into());
            self.routines.add.expect(ALWAYS)
        });
        // SAFETY: the routine reads an entry, and works in place on a point.
        unsafe { self.linked.call(routine, [p, read_only(q).cast(), null_mut()], 1) };
    }

    /// Sets `found` to the entry with this secret index.
    #[inline(always)]
    pub fn scan(&self, table: &[Aligned<FourEntry<C, N, L>>], index: usize, found: &mut FourEntry<C, N, L>)
    where
        <C::Entry as Array>::Of<u64>: Select,
    {
        scan(self.cpu, table, index, found);
    }

    /// True for Z = 0, and for very few other Z.
    #[inline(always)]
    pub fn may_have_failed(&self, p: &Four<L>) -> bool {
        self.form.radix.may_be_equal(&self.linked, p.0[0][Z], 0)
    }
}
