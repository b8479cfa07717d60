//! One prime field, eight times over: each lane of a vector works on a number of its own.

use crate::field::{invert_all, invert_nonzero};
use crate::routine::{Blank, abi, arithmetic};
use crate::rows::{self, Row};
use crate::vectors::{self, Radix};
use crate::{ConstantTime, Cpu, Form, Generated, KernelField, LaneField, Linked, OddField};
use alloc::sync::Arc;
use num_bigint::BigUint;
use polyradix_formulas::{Arithmetic, Canonical, Field, Words};
use polyradix_limbs as limbs;

const LANES: usize = 8;

/// Eight numbers of `L` limbs, limb by limb.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub struct Eight<const L: usize>(pub [[u64; LANES]; L]);

impl<const L: usize> Blank for Eight<L> {
    const BLANK: Self = Self([[0; LANES]; L]);
    const IS_FILLED: bool = true;
}

impl<const L: usize> Eight<L> {
    fn everywhere(number: [u64; L]) -> Self {
        Self(number.map(|limb| [limb; LANES]))
    }

    /// Replaces the number in a lane.
    #[inline(always)]
    pub fn set_lane(&mut self, lane: usize, number: &[u64; L]) {
        self.0.iter_mut().zip(number).for_each(|(limb, &word)| limb[lane] = word);
    }

    /// The rows of some elements, one after another.
    #[inline(always)]
    pub(crate) fn rows(elements: &[Self]) -> &[Row] {
        // SAFETY: an element is L rows with nothing between or after them.
        unsafe { core::slice::from_raw_parts(elements.as_ptr().cast(), L * elements.len()) }
    }

    #[inline(always)]
    pub(crate) fn rows_mut(elements: &mut [Self]) -> &mut [Row] {
        // SAFETY: the same, and any words are a valid element.
        unsafe { core::slice::from_raw_parts_mut(elements.as_mut_ptr().cast(), L * elements.len()) }
    }
}

/// Inverts eight canonical values, in constant time if asked to, and then none may be zero.
type Inverter = Arc<dyn Fn(&mut [Words; LANES], bool) + Send + Sync>;

#[inline(never)]
fn inverter<F: OddField + ConstantTime>(f: F) -> Inverter {
    Arc::new(move |numbers, secret| {
        let mut elements = [f.zero(); LANES];
        elements.iter_mut().zip(&*numbers).for_each(|(element, number)| *element = f.import(number));
        if secret {
            invert_nonzero(&f, elements.iter_mut(), &|a| f.inv_secret(a))
        } else {
            invert_all(&f, &mut elements)
        }
        numbers.iter_mut().zip(&elements).for_each(|(number, inverse)| *number = f.export(inverse));
    })
}

/// GF(p) in each of eight lanes. A number is congruent to its value times a fixed power of 2. With IFMA it is at
/// most 6p, and has limbs below 2^52.
#[derive(Clone)]
pub struct EightLanes<const L: usize> {
    linked: Linked<Eight<L>>,
    /// That power of 2 and its square, modulo p.
    one: Eight<L>,
    rr: Eight<L>,
    p: Words,
    inverter: Inverter,
    pub(crate) cpu: Cpu,
}

impl<const L: usize> EightLanes<L> {
    /// The field `f` on lanes, if `cpu` has routines of `L` limbs for it and for points of this form.
    pub fn new<F: OddField + ConstantTime>(f: &F, cpu: Cpu, form: Form) -> Option<Self> {
        Self::with(&f.modulus(), cpu, form, &|| inverter(f.clone()))
    }

    #[inline(never)]
    fn with(p: &BigUint, cpu: Cpu, form: Form, inverter: &dyn Fn() -> Inverter) -> Option<Self> {
        // SAFETY: an `Eight` is the element of the routines on eight lanes, which are the only ones called.
        let linked = unsafe { vectors::link::<_, L>(p, cpu, &|routines| routines.forms.contains(&form)) }?;
        let power =
            |bits: usize| Eight::everywhere(Radix::of(cpu).split(&((BigUint::from(1u32) << bits) % p).to_u64_digits()));
        let (one, rr) = (power(linked.routines.shift), power(2 * linked.routines.shift));
        Some(Self { linked, one, rr, p: limbs::from_big(p), inverter: inverter(), cpu })
    }

    /// 1/a in each lane, in constant time if it is `secret`, and then no lane may be zero.
    #[inline(never)]
    pub(crate) fn inverse(&self, a: &Eight<L>, secret: bool) -> Eight<L> {
        let (mut numbers, mut lanes) = ([[0; _]; LANES], 0..);
        self.export_each(a, &mut |words| numbers[lanes.next().expect("the range has no end")] = words);
        (self.inverter)(&mut numbers, secret);
        self.import_each(&|lane| numbers[lane])
    }

    /// The least number that is congruent to that of a lane.
    #[cold]
    fn least(&self, lane: &[u64; L]) -> [u64; L] {
        Radix::of(self.cpu).join(*lane, &self.p, self.linked.routines.multiples)
    }

    /// A bit for each lane that is 0, in constant time.
    #[inline(never)]
    pub(crate) fn zero_lanes(&self, a: &Eight<L>) -> u8 {
        let mut lanes = 0;
        self.export_each(a, &mut |words| lanes = lanes >> 1 | u8::from(limbs::is_zero(&words[..L])) << 7);
        lanes
    }

    /// Exchanges the lanes of two elements that have a bit in `lanes`, in constant time.
    #[inline(always)]
    pub(crate) fn swap(&self, a: &mut Eight<L>, b: &mut Eight<L>, lanes: u8) {
        rows::swap(self.cpu, &mut a.0, &mut b.0, lanes);
    }
}

arithmetic!([const L: usize] EightLanes<L>, Eight<L>);

impl<const L: usize> Canonical for EightLanes<L> {
    fn import(&self, a: &Words) -> Eight<L> {
        self.import_each(&|_| *a)
    }

    fn export(&self, a: &Eight<L>) -> Words {
        let mut first = None;
        self.export_each(a, &mut |words| _ = first.get_or_insert(words));
        first.expect("there are lanes")
    }
}

impl<const L: usize> Field for EightLanes<L> {
    fn is_zero(&self, a: &Eight<L>) -> bool {
        (0..LANES).any(|lane| self.are_equal(&Self::lane(a, lane), &[0; L]))
    }

    fn inv(&self, a: &Eight<L>) -> Eight<L> {
        self.inverse(a, false)
    }
}

impl<const L: usize> KernelField for EightLanes<L> {
    const GENERATED: Generated = Generated::All;

    fn kernel(&self) -> &'static str {
        vectors::name(self.cpu)
    }

    fn link(&self, [first, second]: [Eight<L>; 2]) -> Option<Linked<Eight<L>>> {
        let mut linked = self.linked.clone();
        linked.set_row(abi::ONE + 1, &Self::lane(&first, 0));
        linked.set_row(abi::ONE + 2, &Self::lane(&second, 0));
        Some(linked)
    }
}

impl<const L: usize> OddField for EightLanes<L> {
    fn modulus(&self) -> BigUint {
        limbs::to_big(&self.p)
    }
}

impl<const L: usize> LaneField for EightLanes<L> {
    const LANES: usize = LANES;
    type Lane = [u64; L];

    #[inline(always)]
    fn lane(a: &Eight<L>, lane: usize) -> [u64; L] {
        core::array::from_fn(|i| a.0[i][lane])
    }

    #[inline(always)]
    fn gather<'n>(&self, pair: impl Fn(usize) -> [&'n [u64; L]; 2], elements: &mut [Eight<L>]) {
        rows::gather(self.cpu, &core::array::from_fn(pair), Eight::rows_mut(elements));
    }

    #[inline(always)]
    fn scatter(&self, elements: &[Eight<L>], pairs: &mut [[[u64; L]; 2]], place: impl Fn(usize) -> usize) {
        rows::scatter(self.cpu, Eight::rows(elements), pairs, &core::array::from_fn(place));
    }

    #[inline(always)]
    fn are_equal(&self, a: &[u64; L], b: &[u64; L]) -> bool {
        Radix::of(self.cpu).may_be_equal(&self.linked, a[0], b[0]) && (a == b || self.least(a) == self.least(b))
    }

    #[inline(never)]
    fn import_each(&self, number: &dyn Fn(usize) -> Words) -> Eight<L> {
        let mut plain = self.zero();
        (0..LANES).for_each(|lane| plain.set_lane(lane, &Radix::of(self.cpu).split(&number(lane))));
        if self.linked.routines.shift == 0 { plain } else { self.mul(&plain, &self.rr) }
    }

    #[inline(never)]
    fn export_each(&self, a: &Eight<L>, take: &mut dyn FnMut(Words)) {
        let is_plain = self.linked.routines.shift == 0 && Radix::of(self.cpu) == Radix::Digits;
        // A product is below 2p.
        let plain = if is_plain { *a } else { self.mul(a, &Eight::everywhere(limbs::resize(&[1]))) };
        (0..LANES)
            .for_each(|lane| take(limbs::resize(&Radix::of(self.cpu).join(Self::lane(&plain, lane), &self.p, 1))));
    }
}
