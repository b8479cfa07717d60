//! The polynomial commitments of Kate, Zaverucha and Goldberg on BN254. A polynomial is its coefficients, the constant first, and
//! here it is public: the sums are variable-time.

use polyradix::Error;
use polyradix::bn254::{AffinePoint, G2, G2Affine, Point, Scalar};
use zeroize::Zeroizing;

pub struct Setup {
    /// τ^i·G.
    powers: Vec<AffinePoint>,
    /// τ·H, where H generates G2.
    tau_in_g2: G2Affine,
}

/// A polynomial's value at some z, and the commitment to the quotient that vouches for it.
#[derive(Clone, Copy)]
pub struct Opening {
    pub value: Scalar,
    pub quotient: Point,
}

impl Setup {
    /// For polynomials of up to `length` coefficients. Whoever knows τ can open a commitment to any value, so these products are
    /// constant-time.
    pub fn new(tau: &Scalar, length: usize) -> Self {
        let (mut power, mut points) = (Zeroizing::new(Scalar::ONE), Vec::with_capacity(length));
        for _ in 0..length {
            points.push(Point::mul_by_generator(&power));
            *power *= tau;
        }
        Self { powers: Point::to_affine_batch(&points), tau_in_g2: (G2::generator() * tau).to_affine() }
    }

    /// f(τ)·G. A polynomial that is longer than the set-up is refused by the sum.
    pub fn commit(&self, polynomial: &[Scalar]) -> Result<Point, Error> {
        AffinePoint::sum_vartime(&self.powers[..polynomial.len().min(self.powers.len())], polynomial, 0)
    }

    pub fn open(&self, polynomial: &[Scalar], z: &Scalar) -> Result<Opening, Error> {
        // Horner's rule ends at f(z), and its earlier steps are the coefficients of (f − f(z))/(X − z).
        let (mut quotient, mut value) = (polynomial.to_vec(), Scalar::ZERO);
        for coefficient in quotient.iter_mut().rev() {
            (*coefficient, value) = (value, value * z + *coefficient);
        }
        Ok(Opening { value, quotient: self.commit(&quotient)? })
    }

    /// The opening holds if the pairings of these two pairs are equal. polyradix has no pairing, so they go to a library that has one.
    pub fn pairs_to_compare(&self, commitment: &Point, z: &Scalar, opening: &Opening) -> [(AffinePoint, G2Affine); 2] {
        let moved = commitment - Point::generator().mul_vartime(&opening.value) + opening.quotient.mul_vartime(z);
        [(moved.to_affine(), G2Affine::generator()), (opening.quotient.to_affine(), self.tau_in_g2)]
    }
}
