//! The multiples of a point that a chain's digits call for.

use super::listed::listed_multiples;
use crate::method::Scheme;
use crate::model::{Few, Model, Multiple};
use crate::recode::start::Stored;
use crate::recode::{Base, DigitSet};
use alloc::vec::Vec;

/// Where each multiple other than P stands.
enum Slots {
    /// 3P, 5P, …, up to this multiple, then 2P if there is one more entry.
    Odd(u32),
    /// These multiples, ascending.
    List(Vec<u32>),
}

#[inline(never)]
fn position(list: &[u32], multiple: u32) -> Option<usize> {
    list.binary_search(&multiple).ok()
}

/// P and some of its multiples.
pub struct Table<M: Model> {
    p: M::Affine,
    slots: Slots,
    /// One of these two is empty.
    affine: Few<M::Affine>,
    cached: Vec<M::Point>,
}

impl<M: Model> Table<M> {
    /// Computes d·P for every digit d.
    pub fn new(m: &M, p: &M::Affine, digits: &DigitSet, scheme: Scheme) -> Self {
        match (digits, scheme, digits.stored()) {
            (.., 0) => Self { p: *p, slots: Slots::Odd(1), affine: Few::new(), cached: Vec::new() },
            (&DigitSet::Odd(max), Scheme::Affine | Scheme::Extended, n) => {
                let mut table = Self { p: *p, slots: Slots::Odd(max), affine: Few::new(), cached: Vec::new() };
                m.odd_multiples_affine(p, n, scheme == Scheme::Extended, &mut table.affine);
                table
            }
            _ => Self::through_projective(m, p, digits, scheme),
        }
    }

    /// Out of line, to keep its points off the stack of the default method.
    #[inline(never)]
    fn through_projective(m: &M, p: &M::Affine, digits: &DigitSet, scheme: Scheme) -> Self {
        let (slots, mut points) = match digits {
            DigitSet::Odd(max) => (Slots::Odd(*max), m.odd_multiples(p, digits.stored())),
            DigitSet::List(list) => (Slots::List(list[1..].to_vec()), listed_multiples(m, p, &list[1..])),
        };
        match scheme {
            Scheme::Projective => {
                points.iter_mut().for_each(|p| m.cache(p));
                Self { p: *p, slots, affine: Few::new(), cached: points }
            }
            _ => Self { p: *p, slots, affine: m.normalize(&points), cached: Vec::new() },
        }
    }

    /// The most bytes that the entries for `digits` can take.
    pub fn bytes(digits: &DigitSet, scheme: Scheme) -> usize {
        let entry = if scheme == Scheme::Projective { size_of::<M::Point>() } else { size_of::<M::Affine>() };
        (digits.stored() + 1).saturating_mul(entry)
    }

    #[inline(always)]
    fn slot(&self, multiple: u32) -> Option<usize> {
        match self.slots {
            Slots::Odd(max) if multiple % 2 == 1 => (multiple <= max).then(|| multiple as usize / 2 - 1),
            Slots::Odd(max) => {
                let slot = max as usize / 2;
                (multiple == 2 && slot < self.affine.len() + self.cached.len()).then_some(slot)
            }
            Slots::List(ref list) => position(list, multiple),
        }
    }

    /// The multiples that it holds.
    #[inline(always)]
    pub fn stored(&self) -> Stored<'_> {
        match &self.slots {
            &Slots::Odd(max) => Stored::Odd(max, self.slot(2).is_some()),
            Slots::List(list) => Stored::List(list),
        }
    }

    /// sum ← 2^doublings·sum + digit·P, for a digit whose magnitude is stored.
    #[inline(always)]
    pub fn add(&self, m: &M, sum: &mut M::Point, doublings: u32, digit: i32) {
        match self.get(digit.unsigned_abs()) {
            Multiple::Affine(q) if digit < 0 => m.add_affine(sum, doublings, &m.neg_affine(q)),
            Multiple::Affine(q) => m.add_affine(sum, doublings, q),
            Multiple::Cached(q) if digit < 0 => m.add(sum, doublings, &m.neg(q)),
            Multiple::Cached(q) => m.add(sum, doublings, q),
        }
    }

    /// sum ← base·sum + digit·P, for an odd base.
    #[inline(never)]
    pub fn multiple_add(&self, m: &M, sum: &mut M::Point, base: Base, digit: i32) {
        if !m.multiple_add(sum, base, self.get(digit.unsigned_abs()), digit < 0) {
            m.scale_for_addition(sum, base);
            self.add(m, sum, 0, digit);
        }
    }

    /// A multiple that is stored.
    #[inline(always)]
    pub fn get(&self, multiple: u32) -> Multiple<'_, M> {
        if multiple == 1 {
            return Multiple::Affine(&self.p);
        }
        let slot = self.slot(multiple).expect("the table was built for the chain's digits");
        self.cached.get(slot).map_or_else(|| Multiple::Affine(&self.affine[slot]), Multiple::Cached)
    }
}
