//! A point as numbered slots: its coordinates, and whatever else its formulas have computed of it.
//!
//! Which slots are known depends on the operations that a point has been through, and never on its value. A formula is
//! traced once for each such state.

use crate::{Arithmetic, Element, Fe};

/// The slot of the first coordinate.
pub const X: usize = 0;
/// The slot of the second.
pub const Y: usize = 1;
/// The slot of the denominator. It is not known where it is 1.
pub const Z: usize = 2;

/// An array of any length.
pub trait Array: Element + AsRef<[Self::Item]> + AsMut<[Self::Item]> {
    type Item: Element;
    /// An array of the same length with other elements.
    type Of<T: Element>: Array<Item = T>;
    const LEN: usize;
    /// The array of `item(i)`.
    fn from_fn(item: impl FnMut(usize) -> Self::Item) -> Self;
    /// The elements of some arrays, one array after another.
    fn flatten(arrays: &[Self]) -> &[Self::Item];
}

impl<E: Element, const N: usize> Array for [E; N] {
    type Item = E;
    type Of<T: Element> = [T; N];
    const LEN: usize = N;

    #[inline(always)]
    fn from_fn(item: impl FnMut(usize) -> E) -> Self {
        core::array::from_fn(item)
    }

    #[inline(always)]
    fn flatten(arrays: &[Self]) -> &[E] {
        arrays.as_flattened()
    }
}

/// X, Y and Z with operators, and `None` for a Z of 1.
pub type Open<'f, F> = (Fe<'f, F>, Fe<'f, F>, Option<Fe<'f, F>>);

/// A point in the slots `A`.
#[derive(Clone, Copy, Debug)]
pub struct Point<A> {
    /// The elements. One that is not known is some other element.
    pub slots: A,
    /// A bit for each slot that is known.
    pub known: u16,
}

impl<A: Array> Point<A> {
    /// (x : y : z).
    #[inline(always)]
    pub fn new<F: Arithmetic<Elem = A::Item>>(x: Fe<F>, y: Fe<F>, z: Fe<F>) -> Self {
        Self { slots: A::from_fn(|i| [x.v, y.v, z.v][i.min(Z)]), known: 0b111 }
    }

    /// (x : y : 1).
    #[inline(always)]
    pub fn affine<F: Arithmetic<Elem = A::Item>>(f: &F, [x, y]: [A::Item; 2]) -> Self {
        Self { known: 0b011, ..Self::new(f.el(x), f.el(y), f.el(f.one())) }
    }

    #[inline(always)]
    pub fn knows(&self, slot: usize) -> bool {
        self.known >> slot & 1 == 1
    }

    /// A slot, if it is known.
    #[inline(always)]
    pub fn get<'f, F: Arithmetic<Elem = A::Item>>(&self, f: &'f F, slot: usize) -> Option<Fe<'f, F>> {
        self.knows(slot).then_some(f.el(self.slots.as_ref()[slot]))
    }

    /// Slots that are known.
    #[inline(always)]
    pub fn read<'f, F: Arithmetic<Elem = A::Item>, const K: usize>(
        &self,
        f: &'f F,
        slots: [usize; K],
    ) -> [Fe<'f, F>; K] {
        debug_assert!(slots.iter().all(|&slot| self.knows(slot)));
        core::array::from_fn(|i| f.el(self.slots.as_ref()[slots[i]]))
    }

    /// X, Y and Z.
    #[inline(always)]
    pub fn open<'f, F: Arithmetic<Elem = A::Item>>(&self, f: &'f F) -> Open<'f, F> {
        let [x, y] = self.read(f, [X, Y]);
        (x, y, self.get(f, Z))
    }

    /// Puts `value` in a slot, and returns it.
    #[inline(always)]
    pub fn keep<'f, F: Arithmetic<Elem = A::Item>>(&mut self, slot: usize, value: Fe<'f, F>) -> Fe<'f, F> {
        self.slots.as_mut()[slot] = value.v;
        self.known |= 1 << slot;
        value
    }

    /// A slot, which is computed and kept if it is not known.
    #[inline(always)]
    pub fn get_or<'f, F: Arithmetic<Elem = A::Item>>(
        &mut self,
        f: &'f F,
        slot: usize,
        compute: impl FnOnce() -> Fe<'f, F>,
    ) -> Fe<'f, F> {
        match self.get(f, slot) {
            Some(value) => value,
            None => self.keep(slot, compute()),
        }
    }

    /// This point with `value` in a slot.
    #[inline(always)]
    pub fn with<F: Arithmetic<Elem = A::Item>>(mut self, slot: usize, value: Fe<F>) -> Self {
        self.keep(slot, value);
        self
    }

    /// This point with each of these slots negated, if it is known.
    #[inline(always)]
    pub fn negated<F: Arithmetic<Elem = A::Item>>(mut self, f: &F, slots: &[usize]) -> Self {
        for &slot in slots {
            if let Some(value) = self.get(f, slot) {
                self.keep(slot, -value);
            }
        }
        self
    }

    /// This point with each pair of slots exchanged. Of a pair, both or neither are known.
    #[inline(always)]
    pub fn swapped(mut self, pairs: &[[usize; 2]]) -> Self {
        pairs.iter().for_each(|&[i, j]| self.slots.as_mut().swap(i, j));
        self
    }

    /// X/Z and Y/Z, from 1/Z.
    #[inline(always)]
    pub fn divided<F: Arithmetic<Elem = A::Item>>(&self, inverse: Fe<F>) -> [A::Item; 2] {
        let [x, y] = self.read(inverse.field(), [X, Y]);
        [(x * inverse).v, (y * inverse).v]
    }
}
