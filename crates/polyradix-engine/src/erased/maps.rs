//! The map to a curve that is known only at run time.

use crate::curve::{Equation, Law, RawPoint, TwistedEdwards, Weierstrass};
use crate::kernels::{Cpu, SecretField};
use crate::maps::{Map, Mapping};
use crate::with_prime_field;
use alloc::boxed::Box;

/// From uniform bytes to a point, in constant time.
pub type ToCurve = Box<dyn Fn(&[u8]) -> RawPoint + Send + Sync>;

fn erased<F: SecretField>(f: F, map: Map<F>) -> ToCurve {
    Box::new(move |uniform| map.affine(&f, uniform).export(&f))
}

/// There is none to a binary curve, or to some in tiny fields.
pub fn map_to_curve(equation: &Equation, mapping: Mapping, cpu: Cpu) -> Option<ToCurve> {
    match equation {
        Equation::Weierstrass { p, a, b } => with_prime_field!(weierstrass p, cpu, None, f, L => {
            let curve = Weierstrass::new(f, a, b);
            Some(erased(curve.field().clone(), Map::to_weierstrass(&curve, mapping)?))
        }),
        Equation::Edwards { p, a, d } => with_prime_field!(edwards p, cpu, None, f, L => {
            let curve = TwistedEdwards::of_integers(f, a, d);
            Some(erased(curve.field().clone(), Map::to_edwards(&curve, mapping)?))
        }),
        Equation::Binary { .. } => None,
    }
}
