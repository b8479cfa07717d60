//! The point type of the shapes that have three coordinates and cache nothing.

use crate::field::{BinaryField, Fe, Field};

/// Coordinates with operators, and `None` for a Z of 1.
pub type Open<'f, F> = (Fe<'f, F>, Fe<'f, F>, Option<Fe<'f, F>>);

/// Three coordinates, the last of them Z.
#[derive(Clone, Copy, Debug)]
pub struct Triple<E> {
    coordinates: [E; 3],
    /// Whether Z is known to be 1.
    unit: bool,
}

impl<E: Copy> Triple<E> {
    /// (x : y : z).
    #[inline(always)]
    pub fn new<F: Field<Elem = E>>(x: Fe<F>, y: Fe<F>, z: Fe<F>) -> Self {
        Self { coordinates: [x.v, y.v, z.v], unit: false }
    }

    /// (x : y : 1).
    #[inline(always)]
    pub fn unit<F: Field<Elem = E>>(f: &F, &[x, y]: &[E; 2]) -> Self {
        Self { coordinates: [x, y, f.one()], unit: true }
    }

    /// Z, or `None` if it is known to be 1.
    #[inline(always)]
    pub fn z(&self) -> Option<E> {
        (!self.unit).then_some(self.coordinates[2])
    }

    /// The coordinates with operators.
    #[inline(always)]
    pub fn open<'f, F: Field<Elem = E>>(&self, f: &'f F) -> Open<'f, F> {
        let [x, y, z] = f.lift(self.coordinates);
        (x, y, (!self.unit).then_some(z))
    }

    /// The point with the same Z and other first coordinates.
    #[inline(always)]
    pub fn with<F: Field<Elem = E>>(&self, x: Fe<F>, y: Fe<F>) -> Self {
        Self { coordinates: [x.v, y.v, self.coordinates[2]], ..*self }
    }

    /// Squares each coordinate `count` times. Cost: 3S each time, or 2S for Z = 1.
    #[inline(always)]
    pub fn frobenius<F: BinaryField<Elem = E>>(&mut self, f: &F, count: u32) {
        f.square_each(&mut self.coordinates[..3 - usize::from(self.unit)], count);
    }
}
