//! On-the-fly multi-base recoding (Chabrier and Tisserand): terms come one at a time, least significant first, and
//! no list of them is kept.

use super::word_serial::Serial;
use super::{Base, Chain, Exponents, Term};
use alloc::vec::Vec;

/// The widest words that the circuit's tests allow.
type Scalar = Serial<60>;

/// How the digit is chosen when no base divides k. Every tie goes to −1, as the paper has it for `Min`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Selection {
    /// The smaller of k − 1 and k + 1 once the bases are divided out.
    Min,
    /// Always 1.
    Unsigned,
    /// The one that more of the bases divide.
    MaxDivisors,
    /// `Min` by an estimate from one divisibility test.
    Approx,
    /// `Min`, looking two terms ahead.
    Min2,
    Random,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Mbns {
    /// Ascending from 2.
    pub bases: Vec<Base>,
    pub selection: Selection,
    /// The circuit's word width: the most factors of 2 that `Approx` sees.
    pub word: u32,
    /// The seed of `Random`, which starts anew for each scalar.
    pub seed: u32,
}

/// The terms of one scalar: k = d + scale·(what the later terms spell, or 1 after the last).
///
/// Only the first digit can be 0. The scalar 1 has no term.
pub struct Stream<'r> {
    recoder: &'r Mbns,
    k: Scalar,
    rng: fastrand::Rng,
}

impl Mbns {
    /// The stream for k, unless k is 0.
    pub fn stream(&self, k: &[u64]) -> Option<Stream<'_>> {
        let k = Scalar::new(k);
        (k.length() > 0).then(|| Stream { recoder: self, k, rng: fastrand::Rng::with_seed(self.seed.into()) })
    }

    /// The whole stream, as a chain.
    pub fn chain(&self, k: &[u64]) -> Chain {
        let (mut chain, mut scale) = (Chain::default(), Exponents::default());
        for (digit, next) in self.stream(k).into_iter().flat_map(|stream| stream.chain([(1, Exponents::default())])) {
            chain.terms.extend((digit != 0).then_some(Term { digit, scale }));
            scale = next;
        }
        chain
    }

    /// The odd bases that divide k.
    fn odd_divisors<'k>(&'k self, k: &'k Scalar) -> impl Iterator<Item = Base> + use<'k> {
        let residue = k.residue();
        self.bases[1..].iter().copied().filter(move |&base| k.has_factor(base, residue))
    }

    /// k − digit without its factors among the bases, and those factors.
    fn after(&self, k: &Scalar, digit: i32) -> (Scalar, Exponents) {
        let (mut k, mut scale) = (k.clone(), Exponents::default());
        k.step((-digit).into());
        while k.words()[0] % 2 == 0 {
            scale[Base::Two] += k.halve() as u16;
        }
        loop {
            let Some(base) = self.odd_divisors(&k).next() else { return (k, scale) };
            k.divide(base);
            scale[base] += 1;
        }
    }

    /// The estimated length of k − digit after one round of divisions, in quarters of a bit.
    fn estimate(&self, k: &Scalar, digit: i32) -> i64 {
        let mut k = k.clone();
        k.step((-digit).into());
        if self.selection == Selection::MaxDivisors {
            return -(self.odd_divisors(&k).count() as i64);
        }
        let twos = k.words()[0].trailing_zeros().min(self.word);
        4 * i64::from(k.length() - twos)
            - self.odd_divisors(&k).map(|base| [0, 6, 9, 11, 14, 15, 16, 17][base as usize]).sum::<i64>()
    }

    /// The least that one more term can leave of k; `None` if k is already 1.
    fn look_ahead(&self, k: &Scalar) -> Option<Scalar> {
        (k.length() > 1).then(|| self.after(k, 1).0.min(self.after(k, -1).0))
    }
}

impl Iterator for Stream<'_> {
    type Item = (i32, Exponents);

    fn next(&mut self) -> Option<Self::Item> {
        let (r, k) = (self.recoder, &self.k);
        if k.length() == 1 {
            return None;
        }
        let divisible = k.words()[0] % 2 == 0 || r.odd_divisors(k).next().is_some();
        let mut subtract = || match r.selection {
            Selection::Unsigned => true,
            Selection::Min => r.after(k, 1).0 < r.after(k, -1).0,
            Selection::MaxDivisors | Selection::Approx => r.estimate(k, 1) < r.estimate(k, -1),
            Selection::Min2 => r.look_ahead(&r.after(k, 1).0) < r.look_ahead(&r.after(k, -1).0),
            Selection::Random => self.rng.bool(),
        };
        let digit = if divisible {
            0
        } else if subtract() {
            1
        } else {
            -1
        };
        let scale;
        (self.k, scale) = r.after(k, digit);
        Some((digit, scale))
    }
}
