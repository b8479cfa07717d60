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

    /// X, Y and Z.
    #[inline(always)]
    pub fn coordinates(&self) -> [E; 3] {
        self.coordinates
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

    /// X/Z and Y/Z, from 1/Z.
    #[inline(always)]
    pub fn divided<F: Field<Elem = E>>(&self, inverse: Fe<F>) -> [E; 2] {
        let (x, y, _) = self.open(inverse.field());
        [(x * inverse).v, (y * inverse).v]
    }

    /// Squares each coordinate `count` times. Cost: 3S each time, or 2S for Z = 1.
    #[inline(always)]
    pub fn frobenius<F: BinaryField<Elem = E>>(&mut self, f: &F, count: u32) {
        if self.unit {
            f.square_each(&mut self.coordinates[..2], count)
        } else {
            f.square_each(&mut self.coordinates, count)
        }
    }
}

/// The methods that every shape on triples has.
macro_rules! on_triples {
    () => {
        #[inline(always)]
        fn lift(&self, p: &Self::Unit) -> Self::Point {
            Triple::unit(self.field(), p)
        }

        #[inline(always)]
        fn z(&self, p: &Self::Point) -> Option<F::Elem> {
            p.z()
        }
    };
}
pub(super) use on_triples;

/// τ on a binary shape on triples.
macro_rules! frobenius {
    () => {
        #[inline(always)]
        fn frobenius(&self, p: &mut Self::Point, count: u32) {
            p.frobenius(self.field(), count);
        }

        #[inline(always)]
        fn frobenius_unit(&self, p: &mut Self::Unit, count: u32) {
            self.field().square_each(p, count);
        }
    };
}
pub(super) use frobenius;

/// The methods of a shape whose points are (X/Z, Y/Z), and whose negation flips X.
macro_rules! projective {
    () => {
        crate::model::triple::on_triples!();

        fn rescale(&self, p: &Self::Point, inverse: Fe<F>) -> Self::Unit {
            p.divided(inverse)
        }

        fn neg(&self, p: &Self::Point) -> Self::Point {
            let (x, y, _) = p.open(self.field());
            p.with(-x, y)
        }

        fn neg_unit(&self, &[x, y]: &Self::Unit) -> Self::Unit {
            [(-self.field().el(x)).v, y]
        }
    };
}
pub(super) use projective;
