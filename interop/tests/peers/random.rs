//! A seeded generator, for crates that take `rand_core`'s.

use polyradix::ff::Field;
use rand_core::{Infallible, TryCryptoRng, TryRng};

/// A stream of bytes that does not depend on the pieces in which it is drawn.
pub struct Seeded(fastrand::Rng);

impl Seeded {
    pub fn new(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(seed))
    }

    pub fn array<const N: usize>(&mut self) -> [u8; N] {
        std::array::from_fn(|_| self.0.u8(..))
    }

    pub fn bytes(&mut self, count: usize) -> Vec<u8> {
        (0..count).map(|_| self.0.u8(..)).collect()
    }

    /// Those at the edges, and then some random ones.
    pub fn scalars<K: Field>(&mut self) -> Vec<K> {
        let edges = [K::ZERO, K::ONE, -K::ONE, K::ONE.double().invert().unwrap()];
        edges.into_iter().chain((0..crate::rounds()).map(|_| K::random(self))).collect()
    }
}

impl TryRng for Seeded {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        Ok(u32::from_le_bytes(self.array()))
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        Ok(u64::from_le_bytes(self.array()))
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        bytes.fill_with(|| self.0.u8(..));
        Ok(())
    }
}

/// It is not one, but `vsss-rs` takes no other.
impl TryCryptoRng for Seeded {}
