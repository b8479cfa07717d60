//! The checks that a user's parameters pass before they become a curve.

use super::{Curve, Domain};
use crate::{Error, Point, Scalar};
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use crypto_bigint::BoxedUint;
use crypto_primes::Flavor;
use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::Zero;
use polyradix_engine::curve::Equation;
use polyradix_engine::kernels::binary;
use polyradix_engine::limbs;

const MAX_PRIME_BITS: u64 = 768;

pub(super) fn bad<T>(message: impl Into<String>) -> Result<T, Error> {
    Err(Error::Curve(message.into()))
}

/// The Baillie-PSW test.
pub(crate) fn is_prime(n: &BigUint) -> bool {
    crypto_primes::is_prime(Flavor::Any, &BoxedUint::from_be_slice_vartime(&n.to_bytes_be()))
}

fn prime_modulus(p: &Scalar) -> Result<BigUint, Error> {
    if p.0.bits() > MAX_PRIME_BITS {
        return Err(Error::Limit(format!("p has {} bits; the limit is {MAX_PRIME_BITS} bits", p.0.bits())));
    }
    if p.0 <= BigInt::from(3) {
        return bad("p must be a prime above 3");
    }
    if !is_prime(p.0.magnitude()) {
        return bad("the modulus p is not prime");
    }
    Ok(p.0.magnitude().clone())
}

/// y² = x³ + ax + b over GF(p).
pub(crate) fn weierstrass(p: &Scalar, a: &Scalar, b: &Scalar) -> Result<Equation, Error> {
    let modulus = prime_modulus(p)?;
    let [a, b] = [a, b].map(|c| c.0.mod_floor(&p.0).into_parts().1);
    if ((a.pow(3) * 4u32 + b.pow(2) * 27u32) % &modulus).is_zero() {
        return bad("the curve is singular: 4a³ + 27b² is 0 modulo p");
    }
    Ok(Equation::Weierstrass { p: modulus, a, b })
}

/// ax² + y² = 1 + dx²y² over GF(p).
pub(super) fn edwards(p: &Scalar, a: &Scalar, d: &Scalar) -> Result<Equation, Error> {
    let modulus = prime_modulus(p)?;
    let [a, d] = [a, d].map(|c| c.0.mod_floor(&p.0).into_parts().1);
    if a.is_zero() || d.is_zero() || a == d {
        return bad("the curve is singular: a and d must be distinct and nonzero modulo p");
    }
    Ok(Equation::Edwards { p: modulus, a, d })
}

/// The reduction polynomial of the binary field of this degree.
pub(super) fn polynomial(degree: u32) -> BigUint {
    binary::tail(degree).iter().chain([&degree]).map(|&e| BigUint::from(1u32) << e).sum()
}

/// The sum of z to each of these powers.
pub(crate) fn polynomial_of(exponents: &[u16]) -> Scalar {
    Scalar(exponents.iter().fold(BigInt::ZERO, |sum, &e| sum ^ (BigInt::from(1) << e)))
}

/// y² + xy = x³ + ax² + b over the field of the polynomial `modulus`.
pub(crate) fn binary(modulus: &Scalar, a: &Scalar, b: &Scalar) -> Result<Equation, Error> {
    if modulus.0.bits() > 572 {
        return Err(Error::Limit(format!("the field has {} bits; the limit is 571 bits", modulus.0.bits() - 1)));
    }
    let Some(&(degree, _)) = binary::MODULI.iter().find(|(degree, _)| modulus.0 == polynomial(*degree).into()) else {
        let fields = binary::MODULI.map(|(degree, tail)| format!("{:?}", [&[degree], tail].concat()));
        return bad(format!("the binary field must have one of the exponent lists {}", fields.join(", ")));
    };
    if [a, b].iter().any(|c| c.is_negative() || c.0.bits() > degree.into()) {
        return bad(format!("a and b must be polynomials of at most {degree} bits"));
    }
    if b.0.is_zero() {
        return bad("the curve is singular: b is 0");
    }
    Ok(Equation::Binary { degree, a: a.0.magnitude().clone(), b: b.0.magnitude().clone() })
}

/// The curve of `domain` with a generator, order and cofactor, each checked as far as the others allow.
pub(super) fn complete(
    mut domain: Domain,
    generator: Option<[Scalar; 2]>,
    order: Option<Scalar>,
    cofactor: Option<Scalar>,
) -> Result<Curve, Error> {
    let bare = Curve::new(domain.clone());
    let generator =
        generator.map(|[x, y]| bare.point(&x, &y)).transpose().or_else(|e| bad(format!("generator: {e}")))?;
    domain.generator = generator.as_ref().map(|g| *g.raw());
    let Some(Scalar(n)) = order else {
        return if cofactor.is_some() { bad("a cofactor needs the order beside it") } else { Ok(Curve::new(domain)) };
    };

    // By Hasse's theorem, the number of points lies within `spread` of `centre`.
    let q = BigInt::from(bare.field_size().clone());
    let (centre, spread): (BigInt, BigInt) = (&q + 1, (q * 4u32).sqrt());
    if n < BigInt::from(1) || n > &centre + &spread {
        return bad("the order must be positive, and at most the number of points that the field allows");
    }
    let times = |p: &Point, k: &BigInt| p.mul_vartime(&Scalar(k.clone()));
    if let Some(g) = &generator {
        if !times(g, &n).is_identity() {
            return bad("the order is wrong: order times the generator is not the identity");
        }
        if g.is_identity() && n.bits() > 1 {
            return bad("the order is wrong: the generator is the identity");
        }
        let prime = is_prime(n.magnitude());
        let spare = (2..1000).find(|&f| !prime && (&n % f as u32).is_zero() && times(g, &(&n / f)).is_identity());
        if let Some(factor) = spare {
            return bad(format!("the order is wrong: it is {factor} times too large for the generator"));
        }
    }

    let fixes_count = n > &spread * 2;
    let h = match cofactor {
        Some(h) => Some(h.0),
        None if fixes_count => Some((&centre + &spread) / &n),
        None if generator.is_none() => {
            return bad("an order this small cannot be checked without gx and gy or cofactor");
        }
        None => None,
    };
    if let Some(h) = &h {
        let (points, samples) = (h * &n, bare.sample_points());
        if (&points - centre).magnitude() > spread.magnitude()
            || !samples.iter().all(|p| times(p, &points).is_identity())
        {
            return bad("the order or the cofactor is wrong: their product is not the number of points");
        }
        // A point of prime order n puts n in the count, and only one multiple of n lies within Hasse's bounds.
        let witnessed = generator.is_some() || samples.iter().any(|p| !times(p, h).is_identity());
        domain.points = (fixes_count && witnessed && is_prime(n.magnitude())).then_some(points);
    }
    (domain.order, domain.cofactor) = (Some(n.into_parts().1), h.map(|h| h.into_parts().1));
    Ok(Curve::new(domain))
}

/// The curve of a key's explicit parameters: a named one if they are its own, and otherwise a checked custom one.
#[cfg(feature = "key-files")]
pub(crate) fn explicit(
    equation: Equation,
    base: &[u8],
    order: Scalar,
    cofactor: Option<Scalar>,
) -> Result<Curve, Error> {
    let domain = Domain::new("custom", equation);
    let g = Curve::new(domain.clone()).decode_point(base).or_else(|e| bad(format!("generator: {e}")))?;
    let is_same = |named: &Curve| {
        // A key file's points are in SEC 1, whatever the curve.
        named.proof_encoding().is_none()
            && named.generator().as_ref() == Ok(&g)
            && named.order().as_ref() == Some(&order)
            && (cofactor.is_none() || named.cofactor() == cofactor)
    };
    if let Some(named) = Curve::all().into_iter().find(is_same) {
        return Ok(named);
    }
    if g.is_identity() {
        return bad("the generator is the identity");
    }
    complete(domain, Some([g.raw().x, g.raw().y].map(|c| Scalar(limbs::to_big(&c).into()))), Some(order), cofactor)
}

impl Curve {
    /// A few points whose compressed forms are small.
    pub(crate) fn sample_points(&self) -> Vec<Point> {
        let coordinates = (2..200u64).take_while(|&c| BigUint::from(c) < *self.field_size());
        let points = coordinates.filter_map(|c| self.engine().decompress_vartime(&limbs::resize(&[c]), false));
        points.take(4).map(|raw| self.wrap(raw, false)).collect()
    }
}
