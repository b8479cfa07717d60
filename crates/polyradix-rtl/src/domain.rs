//! The numbers of a curve that the processor can serve.

use crate::isa::{Modulus, WINDOW};
use num_bigint::BigUint;
use polyradix::{Curve, Error, Parameters, Scalar};

const MAX_PRIME_BITS: u64 = 521;

pub struct Domain {
    pub p: BigUint,
    pub a: BigUint,
    pub b: BigUint,
    /// The order of the generator. It is prime, and above every multiple in a table.
    pub n: BigUint,
    /// Whether the curve has points outside the generator's group.
    pub has_cofactor: bool,
}

fn number(scalar: &Scalar) -> BigUint {
    BigUint::from_bytes_be(&scalar.to_be_bytes())
}

impl Domain {
    pub fn new(curve: &Curve) -> Result<Self, Error> {
        let refuse = |need: &str| Error::Curve(format!("the hardware core needs {need}; {} is not one", curve.name()));
        let Parameters::Weierstrass { p, a, b } = curve.parameters() else {
            return Err(refuse("a short Weierstrass curve over a prime field"));
        };
        let (Ok(_), Some(n), Some(points)) = (curve.generator(), curve.order(), curve.point_count()) else {
            return Err(refuse("a curve with a generator whose order is prime and fixes the number of points"));
        };
        let domain = Self { p: number(&p), a: number(&a), b: number(&b), n: number(&n), has_cofactor: points != n };
        if domain.p.bits() > MAX_PRIME_BITS {
            return Err(refuse(&format!("a curve whose prime has at most {MAX_PRIME_BITS} bits")));
        }
        if domain.n.bits() <= WINDOW as u64 {
            return Err(refuse(&format!("a curve whose generator has an order above {}", 1 << WINDOW)));
        }
        Ok(domain)
    }

    pub fn modulus(&self, modulus: Modulus) -> &BigUint {
        match modulus {
            Modulus::Prime => &self.p,
            Modulus::Order => &self.n,
        }
    }
}
