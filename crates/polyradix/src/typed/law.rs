//! The group law on the coordinates in which a typed point is kept, which need no choice to be added. The engine's groups have other
//! coordinates, in which a product is faster.

use polyradix_engine::curve::secret::{is_zero, pick};
use polyradix_engine::curve::{Law as _, TwistedEdwards, Weierstrass};
use polyradix_engine::formulas::point::{X, Y, Z};
use polyradix_engine::formulas::projective::{ANY, EdwardsSum, WeierstrassSum};
use polyradix_engine::formulas::{Array, Coordinates, Point};
use polyradix_engine::kernels::{Form, SecretField, Select, Step};
use polyradix_engine::maps::Projective;
use polyradix_engine::shape::{PointOf, Shape, edwards::ExtendedShape, jacobian::JacobianShape};

/// All of it is constant-time.
pub trait Law<F: SecretField>: Send + Sync + 'static {
    type Shape: Shape<Field = F> + Clone;
    /// X, Y and Z with (x, y) = (X/Z, Y/Z), and perhaps more.
    type Coordinates: Array<Item = F::Elem> + Select;

    /// The curve with the coefficients a and b, or a and d.
    fn new(f: F, coefficients: [F::Elem; 2]) -> Self;

    fn shape(&self) -> &Self::Shape;

    /// The curve, or its Weierstrass form.
    fn weierstrass(&self) -> &Weierstrass<F>;

    fn edwards(&self) -> Option<&TwistedEdwards<F>>;

    /// The point (x, y). The identity of a Weierstrass curve is (0, 0), which would have the order 2.
    fn lift(&self, p: &[F::Elem; 2]) -> Self::Coordinates;

    fn extend(&self, p: &Projective<F::Elem>) -> Self::Coordinates;

    /// Right for any two points of odd order.
    fn add(&self, p: &Self::Coordinates, q: &Self::Coordinates) -> Self::Coordinates;

    fn neg(&self, p: &Self::Coordinates) -> Self::Coordinates;

    /// P as the engine's group has it.
    fn enter(&self, p: &Self::Coordinates) -> PointOf<Self::Shape>;

    fn leave(&self, p: &PointOf<Self::Shape>) -> Self::Coordinates;
}

pub struct WeierstrassLaw<F: SecretField> {
    shape: JacobianShape<F>,
    sum: Step<F, 8>,
    /// 3b and −a.
    constants: [F::Elem; 2],
}

impl<F: SecretField> Law<F> for WeierstrassLaw<F> {
    type Shape = JacobianShape<F>;
    type Coordinates = [F::Elem; 3];

    fn new(f: F, coefficients: [F::Elem; 2]) -> Self {
        let shape = JacobianShape::unscaled(Weierstrass::with(f, coefficients));
        let (f, [a, b]) = (shape.field(), shape.field().lift(coefficients));
        let sum = match shape.form() {
            Form::Weierstrass(Some(-3)) => Step::new::<WeierstrassSum<-3>>(f),
            Form::Weierstrass(Some(0)) => Step::new::<WeierstrassSum<0>>(f),
            _ => Step::new::<WeierstrassSum<ANY>>(f),
        };
        Self { sum, constants: [(3 * b).v, (-a).v], shape }
    }

    fn shape(&self) -> &Self::Shape {
        &self.shape
    }

    fn weierstrass(&self) -> &Weierstrass<F> {
        self.shape.curve()
    }

    fn edwards(&self) -> Option<&TwistedEdwards<F>> {
        None
    }

    fn lift(&self, &[x, y]: &[F::Elem; 2]) -> [F::Elem; 3] {
        let f = self.shape.field();
        let mut p = [x, y, f.one()];
        p.assign_if(&[f.zero(), f.one(), f.zero()], f.is_zero_secret(&y));
        p
    }

    fn extend(&self, p: &Projective<F::Elem>) -> [F::Elem; 3] {
        *p
    }

    #[inline]
    fn add(&self, p: &[F::Elem; 3], q: &[F::Elem; 3]) -> [F::Elem; 3] {
        let mut slots = [p[X], p[Y], p[Z], q[X], q[Y], q[Z], self.constants[0], self.constants[1]];
        self.sum.apply(self.shape.field(), &mut slots);
        [slots[X], slots[Y], slots[Z]]
    }

    fn neg(&self, &[x, y, z]: &[F::Elem; 3]) -> [F::Elem; 3] {
        [x, (-self.shape.field().el(y)).v, z]
    }

    fn enter(&self, p: &[F::Elem; 3]) -> PointOf<Self::Shape> {
        let [x, y, z] = self.shape.field().lift(*p);
        Point::new(x * z, y * z.sqr(), z)
    }

    /// The engine's identity may have any Y.
    fn leave(&self, p: &PointOf<Self::Shape>) -> [F::Elem; 3] {
        let f = self.shape.field();
        let [x, y, z] = p.read(f, [X, Y, Z]);
        [(x * z).v, pick(is_zero(z), f.el(f.one()), y).v, (z.sqr() * z).v]
    }
}

pub struct EdwardsLaw<F: SecretField> {
    shape: ExtendedShape<F>,
    sum: Step<F, 10>,
}

/// The slot of XY/Z.
const T: usize = 3;

impl<F: SecretField> Law<F> for EdwardsLaw<F> {
    type Shape = ExtendedShape<F>;
    type Coordinates = [F::Elem; 4];

    fn new(f: F, [a, d]: [F::Elem; 2]) -> Self {
        let shape = ExtendedShape::unscaled(TwistedEdwards::new(f, a, d));
        let sum = match shape.form() {
            Form::Edwards(Some(-1)) => Step::new::<EdwardsSum<-1>>(shape.field()),
            Form::Edwards(Some(1)) => Step::new::<EdwardsSum<1>>(shape.field()),
            _ => Step::new::<EdwardsSum<ANY>>(shape.field()),
        };
        Self { shape, sum }
    }

    fn shape(&self) -> &Self::Shape {
        &self.shape
    }

    fn weierstrass(&self) -> &Weierstrass<F> {
        &self.shape.curve().weierstrass
    }

    fn edwards(&self) -> Option<&TwistedEdwards<F>> {
        Some(self.shape.curve())
    }

    fn lift(&self, &[x, y]: &[F::Elem; 2]) -> [F::Elem; 4] {
        let f = self.shape.field();
        [x, y, f.one(), f.mul(&x, &y)]
    }

    fn extend(&self, p: &Projective<F::Elem>) -> [F::Elem; 4] {
        let [x, y, z] = self.shape.field().lift(*p);
        [(x * z).v, (y * z).v, z.sqr().v, (x * y).v]
    }

    #[inline]
    fn add(&self, p: &[F::Elem; 4], q: &[F::Elem; 4]) -> [F::Elem; 4] {
        let curve = self.shape.curve();
        let mut slots = [p[X], p[Y], p[Z], p[T], q[X], q[Y], q[Z], q[T], curve.d, curve.a];
        self.sum.apply(curve.field(), &mut slots);
        [slots[X], slots[Y], slots[Z], slots[T]]
    }

    fn neg(&self, p: &[F::Elem; 4]) -> [F::Elem; 4] {
        let [x, y, z, t] = self.shape.field().lift(*p);
        [(-x).v, y.v, z.v, (-t).v]
    }

    /// The engine keeps T as two factors.
    fn enter(&self, p: &[F::Elem; 4]) -> PointOf<Self::Shape> {
        let f = self.shape.field();
        let [x, y, z, t] = f.lift(*p);
        self.shape.system().with_fourth(Point::new(x, y, z), t, Some(f.el(f.one())))
    }

    fn leave(&self, p: &PointOf<Self::Shape>) -> [F::Elem; 4] {
        self.extend(&[p.slots[X], p.slots[Y], p.slots[Z]])
    }
}
