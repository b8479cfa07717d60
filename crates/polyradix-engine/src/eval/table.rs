//! The multiples of a point that a chain's digits call for.

use crate::method::Scheme;
use crate::model::{Few, Model};
use crate::recode::{Base, DigitSet};
use alloc::{collections::BTreeMap, vec::Vec};

/// A stored multiple.
pub enum Entry<M: Model> {
    /// Takes a mixed addition.
    Affine(M::Affine),
    /// Takes a readdition.
    Cached(M::Point),
}

/// Where each multiple other than P stands.
enum Slots {
    /// 3P, 5P, …, up to this multiple, then 2P if there is one more entry.
    Odd(u32),
    /// These multiples, ascending.
    List(Vec<u32>),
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
            DigitSet::Odd(max) => (Slots::Odd(*max), m.odd_multiples(p, digits.stored()).into_vec()),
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
            Slots::List(ref list) => list.binary_search(&multiple).ok(),
        }
    }

    /// Whether `multiple`·P, for a multiple above 1, is stored.
    pub fn holds(&self, multiple: u32) -> bool {
        self.slot(multiple).is_some()
    }

    /// sum ← 2^doublings·sum + digit·P, for a digit whose magnitude is stored.
    #[inline(always)]
    pub fn add(&self, m: &M, sum: &mut M::Point, doublings: u32, digit: i32) {
        match self.get(m, digit) {
            Entry::Affine(q) => m.add_affine(sum, doublings, &q),
            Entry::Cached(q) => m.add(sum, doublings, &q),
        }
    }

    /// digit·P, for a digit whose magnitude is stored.
    #[inline(always)]
    pub fn get(&self, m: &M, digit: i32) -> Entry<M> {
        let affine = |p: &M::Affine| Entry::Affine(if digit < 0 { m.neg_affine(p) } else { *p });
        if digit.unsigned_abs() == 1 {
            return affine(&self.p);
        }
        let slot = self.slot(digit.unsigned_abs()).expect("the table was built for the chain's digits");
        match self.cached.get(slot) {
            Some(p) => Entry::Cached(if digit < 0 { m.neg(p) } else { *p }),
            None => affine(&self.affine[slot]),
        }
    }
}

/// c·P for each c of `list`, which ascends from above 1.
fn listed_multiples<M: Model>(m: &M, p: &M::Affine, list: &[u32]) -> Vec<M::Point> {
    let n = list[list.len() - 1] as usize / 2;
    // Sets like {5, 7, 11, 13} come cheapest from all the odd multiples (Longa and Gebotys, (35)).
    if list != [2] && n <= 2 * list.len() && list.iter().all(|&c| c == 2 || c % 2 == 1) {
        let all = m.odd_multiples(p, n);
        return list.iter().map(|&c| all[if c == 2 { n } else { c as usize / 2 - 1 }]).collect();
    }
    let mut known = BTreeMap::new();
    list.iter().map(|&c| multiple(m, p, c, &mut known)).collect()
}

/// c·P for c > 1, in one operation from the `known` multiples if it can be.
fn multiple<M: Model>(m: &M, p: &M::Affine, c: u32, known: &mut BTreeMap<u32, M::Point>) -> M::Point {
    if let Some(point) = known.get(&c) {
        return *point;
    }
    let scaled = |base: Base, known: &mut BTreeMap<u32, M::Point>| match c / base.value() {
        1 => m.scale_affine(p, base),
        part => {
            let mut point = multiple(m, p, part, known);
            m.scale(&mut point, base, 1);
            point
        }
    };
    let pair = known.iter().take(8).find_map(|(&a, small)| Some((*known.get(&c.checked_sub(a)?)?, *small)));
    let point = if c.is_multiple_of(2) && known.contains_key(&(c / 2)) {
        scaled(Base::Two, known)
    } else if let Some((mut large, small)) = pair.filter(|_| !known.contains_key(&(c - 1))) {
        m.add(&mut large, 0, &small);
        large
    } else if known.contains_key(&(c - 1)) || !(c.is_multiple_of(2) || c.is_multiple_of(3)) {
        let mut point = multiple(m, p, c - 1, known);
        m.add_affine(&mut point, 0, p);
        point
    } else {
        scaled(if c.is_multiple_of(2) { Base::Two } else { Base::Three }, known)
    };
    known.insert(c, point);
    point
}
