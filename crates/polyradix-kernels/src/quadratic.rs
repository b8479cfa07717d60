//! The quadratic extension of a prime field with p ≡ 3 modulo 4, on words or on eight lanes.

use crate::routine::Blank;
use crate::{ConstantTime, Cpu, Generated, KernelField, LaneField, Linked, MOST_LANES, OddField, SecretField};
use num_bigint::BigUint;
use polyradix_formulas::quadratic::Pairs;
use polyradix_formulas::{Arithmetic, Canonical, Fe, Field, Halving, MAX_LIMBS, Words};
use polyradix_limbs as limbs;

/// The canonical value of c0 + c1·u has c0 in its first so many words, and c1 in the rest.
pub const HALF: usize = MAX_LIMBS / 2;

/// Each operation calls the routine that was traced from [`Pairs`], or runs that on the prime field's routines.
#[derive(Clone)]
pub struct Quadratic<F: Arithmetic> {
    pairs: Pairs<F>,
    linked: Option<Linked<[F::Elem; 2]>>,
}

fn half(words: &Words, index: usize) -> Words {
    limbs::resize(&words[index * HALF..][..HALF])
}

fn joined(mut c0: Words, c1: &Words) -> Words {
    c0[HALF..].copy_from_slice(&c1[..HALF]);
    c0
}

impl<F: OddField> Quadratic<F> {
    pub fn new(base: F) -> Self {
        let p = base.modulus();
        assert!(p.bit(1) && p.bits() <= 64 * HALF as u64, "−1 is no square, and an element fits the words");
        Self { linked: base.link([base.zero(); 2]).and_then(|linked| linked.over_pairs()), pairs: Pairs(base) }
    }

    pub fn base(&self) -> &F {
        &self.pairs.0
    }
}

macro_rules! by_routine {
    ($($name:ident $index:literal ($a:ident $(, $b:ident)?) $second:ident);*) => {$(
        #[inline]
        fn $name(&self, $a: &Self::Elem $(, $b: &Self::Elem)?) -> Self::Elem {
            match &self.linked {
                Some(linked) => linked.result($index, $a, $second),
                None => self.pairs.$name($a $(, $b)?),
            }
        }
    )*};
}

impl<F: OddField<Elem: Blank>> Arithmetic for Quadratic<F> {
    type Elem = [F::Elem; 2];

    fn zero(&self) -> Self::Elem {
        self.pairs.zero()
    }

    fn one(&self) -> Self::Elem {
        self.pairs.one()
    }

    by_routine!(add 0 (a, b) b; sub 1 (a, b) b; mul 2 (a, b) b; sqr 3 (a) a);
}

impl<F: OddField<Elem: Blank>> Halving for Quadratic<F> {
    by_routine!(half 4 (a) a);
}

impl<F: OddField<Elem: Blank>> Canonical for Quadratic<F> {
    fn import(&self, a: &Words) -> Self::Elem {
        [0, 1].map(|i| self.base().import(&half(a, i)))
    }

    fn export(&self, [c0, c1]: &Self::Elem) -> Words {
        joined(self.base().export(c0), &self.base().export(c1))
    }
}

impl<F: OddField<Elem: Blank>> Field for Quadratic<F> {
    /// On lanes, the two integers must be 0 in the same lane.
    fn is_zero(&self, a: &Self::Elem) -> bool {
        self.base().is_zero(&a[0]) && self.base().is_zero(&self.pairs.norm(a))
    }

    fn inv(&self, a: &Self::Elem) -> Self::Elem {
        self.pairs.inverse(a, self.base().inv(&self.pairs.norm(a)))
    }
}

impl<F: OddField<Elem: Blank>> KernelField for Quadratic<F> {
    const GENERATED: Generated = Generated::Some;

    fn kernel(&self) -> &'static str {
        self.base().kernel()
    }

    /// No routine on pairs reads a curve parameter.
    fn link(&self, _: [Self::Elem; 2]) -> Option<Linked<Self::Elem>> {
        self.linked.clone()
    }
}

impl<F: OddField<Elem: Blank>> OddField for Quadratic<F> {
    const DEGREE: u32 = 2;

    fn modulus(&self) -> BigUint {
        self.base().modulus()
    }

    /// Every integer is a square here, so this is n + u.
    fn sample(&self, n: u32) -> Fe<'_, Self> {
        self.el([self.base().int(n).v, self.base().one()])
    }
}

impl<F: OddField<Elem: Blank> + LaneField> LaneField for Quadratic<F> {
    const LANES: usize = F::LANES;
    type Lane = [F::Lane; 2];

    #[inline(always)]
    fn lane([c0, c1]: &Self::Elem, lane: usize) -> Self::Lane {
        [F::lane(c0, lane), F::lane(c1, lane)]
    }

    fn are_equal(&self, a: &Self::Lane, b: &Self::Lane) -> bool {
        self.base().are_equal(&a[0], &b[0]) && self.base().are_equal(&a[1], &b[1])
    }

    #[inline(always)]
    fn gather<'n>(&self, pair: impl Fn(usize) -> [&'n Self::Lane; 2], elements: &mut [Self::Elem]) {
        for (i, element) in elements[..2].iter_mut().enumerate() {
            self.base().gather(|lane| pair(lane)[i].each_ref(), element);
        }
    }

    #[inline(always)]
    fn scatter(&self, elements: &[Self::Elem], pairs: &mut [[Self::Lane; 2]], place: impl Fn(usize) -> usize) {
        for (i, element) in elements[..2].iter().enumerate() {
            self.base().scatter(element, pairs.as_flattened_mut(), |lane| 2 * place(lane) + i);
        }
    }

    fn import_each(&self, number: &dyn Fn(usize) -> Words) -> Self::Elem {
        [0, 1].map(|i| self.base().import_each(&|lane| half(&number(lane), i)))
    }

    fn export_each(&self, [c0, c1]: &Self::Elem, take: &mut dyn FnMut(Words)) {
        let (mut firsts, mut lanes) = ([[0; _]; MOST_LANES], (0..F::LANES).cycle());
        self.base().export_each(c0, &mut |c0| firsts[lanes.next().unwrap_or(0)] = c0);
        self.base().export_each(c1, &mut |c1| take(joined(firsts[lanes.next().unwrap_or(0)], &c1)));
    }
}

impl<F: SecretField<Elem: Blank>> ConstantTime for Quadratic<F> {
    fn cpu(&self) -> Cpu {
        self.base().cpu()
    }

    fn inv_secret(&self, a: &Self::Elem) -> Self::Elem {
        self.pairs.inverse(a, self.base().inv_secret(&self.pairs.norm(a)))
    }

    fn is_zero_secret(&self, [c0, c1]: &Self::Elem) -> bool {
        self.base().is_zero_secret(c0) & self.base().is_zero_secret(c1)
    }
}

impl<F: SecretField<Elem: Blank>> SecretField for Quadratic<F> {
    fn reduce_be_bytes(&self, bytes: &[u8]) -> Self::Elem {
        <[_; 2]>::from(bytes.split_at(bytes.len() / 2)).map(|part| self.base().reduce_be_bytes(part))
    }

    fn sign(&self, [c0, c1]: &Self::Elem) -> bool {
        self.base().sign(c0) | self.base().is_zero_secret(c0) & self.base().sign(c1)
    }
}
