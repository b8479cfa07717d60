//! Maps from a field element to a point of a curve, in constant time: those of RFC 9380 (Faz-Hernández, Scott, Sullivan, Wahby and
//! Wood), and those of RFC 9496 with its encodings.

mod decaf;
mod elligator;
mod isogeny;
mod ristretto;
mod sswu;
mod svdw;

pub use decaf::Decaf;
pub use isogeny::Isogeny;
pub use ristretto::Ristretto;

use crate::curve::secret::{inverse, is_zero};
use crate::curve::{Affine, Law, Place, TwistedEdwards, Weierstrass};
use crate::formulas::Fe;
use crate::kernels::SecretField;
use crate::limbs;
use elligator::Elligator;
use sswu::Sswu;
use svdw::Svdw;

/// X, Y and Z with (x, y) = (X/Z, Y/Z).
pub type Projective<E> = [E; 3];

/// Which map a curve has.
#[derive(Clone, Copy)]
pub enum Mapping {
    /// The simplified map of Shallue, van de Woestijne and Ulas, with Z = z\[0\] + z\[1\]·u. It needs ab ≠ 0, on the curve or on one
    /// that is isogenous.
    Sswu {
        z: [i8; 2],
        isogeny: Option<&'static Isogeny>,
    },
    /// Shallue and van de Woestijne's, for any curve.
    Svdw,
    Elligator25519,
    Elligator448,
    Ristretto,
    Decaf,
}

pub enum Map<F: SecretField> {
    Sswu(Sswu<F>),
    /// On an Edwards curve it runs on the Weierstrass form, which is that of the RFC's appendix D.
    Svdw(Svdw<F>, Option<TwistedEdwards<F>>),
    Elligator(Elligator<F::Elem>),
    Ristretto(Ristretto<F::Elem>),
    Decaf(Decaf<F::Elem>),
}

/// A small integer of either sign.
fn signed<F: SecretField>(f: &F, n: i32) -> Fe<'_, F> {
    if n < 0 { -f.int(n.unsigned_abs()) } else { f.int(n.unsigned_abs()) }
}

impl<F: SecretField> Map<F> {
    /// A map to `curve`. Only a tiny field can lack the constants for one.
    #[inline(always)]
    pub fn to_weierstrass(curve: &Weierstrass<F>, mapping: Mapping) -> Option<Self> {
        match mapping {
            Mapping::Sswu { z, isogeny } => Some(Self::Sswu(Sswu::new(curve, z, isogeny))),
            _ => Some(Self::Svdw(Svdw::new(curve)?, None)),
        }
    }

    /// The same to an Edwards curve.
    #[inline(always)]
    pub fn to_edwards(curve: &TwistedEdwards<F>, mapping: Mapping) -> Option<Self> {
        let f = curve.field();
        Some(match mapping {
            Mapping::Elligator25519 => Self::Elligator(Elligator::for_25519(f)),
            Mapping::Elligator448 => Self::Elligator(Elligator::for_448(f)),
            Mapping::Ristretto => Self::Ristretto(Ristretto::new(curve)),
            Mapping::Decaf => Self::Decaf(Decaf::new(curve)),
            _ => Self::Svdw(Svdw::new(&curve.weierstrass)?, Some(curve.clone())),
        })
    }

    /// The element that some uniform bytes stand for. RFC 9496 reads them little-endian, and drops the bit beyond 255.
    fn element<'f>(&self, f: &'f F, uniform: &[u8]) -> Fe<'f, F> {
        let mut reversed = [0; 8 * limbs::MAX_LIMBS];
        let bytes = if let Self::Ristretto(_) | Self::Decaf(_) = self {
            reversed.iter_mut().zip(uniform.iter().rev()).for_each(|(to, &byte)| *to = byte);
            reversed[0] &= if let Self::Ristretto(_) = self { 0x7f } else { 0xff };
            &reversed[..uniform.len()]
        } else {
            uniform
        };
        f.el(f.reduce_be_bytes(bytes))
    }

    /// The point for these uniform bytes, on a Weierstrass curve or a complete Edwards curve.
    /// A caller that names its mapping when it is compiled links no other map.
    #[inline(always)]
    pub fn projective(&self, f: &F, uniform: &[u8], named: Option<Mapping>) -> Projective<F::Elem> {
        let u = self.element(f, uniform);
        match (named, self) {
            (None | Some(Mapping::Sswu { .. }), Self::Sswu(map)) => map.point(u),
            (None | Some(Mapping::Elligator25519 | Mapping::Elligator448), Self::Elligator(map)) => map.point(u),
            (None | Some(Mapping::Ristretto), Self::Ristretto(map)) => map.point(u),
            (None | Some(Mapping::Decaf), Self::Decaf(map)) => map.point(u),
            (None | Some(Mapping::Svdw), Self::Svdw(map, edwards)) => {
                let p = map.point_on(edwards.as_ref(), u);
                [p.x, p.y, f.one()]
            }
            _ => unreachable!("the map was made with another mapping"),
        }
    }

    /// The points for two such pieces. The maps on 2^255 − 19 are little but a power, so they take theirs side by side.
    #[inline(always)]
    pub fn projective_pair(&self, f: &F, pieces: [&[u8]; 2], named: Option<Mapping>) -> [Projective<F::Elem>; 2] {
        let elements = || pieces.map(|uniform| self.element(f, uniform));
        match (named, self) {
            (None | Some(Mapping::Elligator25519), Self::Elligator(map)) => map.points(elements()),
            (None | Some(Mapping::Ristretto), Self::Ristretto(map)) => map.points(elements()),
            _ => pieces.map(|uniform| self.projective(f, uniform, named)),
        }
    }

    /// The point for these uniform bytes on any curve.
    pub fn affine(&self, f: &F, uniform: &[u8]) -> Affine<F::Elem> {
        if let Self::Svdw(map, edwards) = self {
            return map.point_on(edwards.as_ref(), self.element(f, uniform));
        }
        let [x, y, z] = f.lift(self.projective(f, uniform, None));
        let over_z = inverse(z);
        Affine { x: (x * over_z).v, y: (y * over_z).v, place: Place::Infinity.only_if(is_zero(z), Place::Finite) }
    }
}
