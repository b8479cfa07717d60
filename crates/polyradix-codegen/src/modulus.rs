//! The moduli that code is generated for.

use crate::interval::two_to;
use num_bigint::BigInt;

/// How a product on full words is reduced.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reduction {
    /// By Montgomery's method. A lowest word of ±1 needs no quotient, and the zero words above it go in one step.
    Montgomery,
    /// By replacing the high half with its multiple of 2^bits − p (Crandall; Solinas). The top word is the only
    /// positive one.
    Fold,
}

/// A prime with a reduction of its own.
#[derive(Clone, Copy, Debug)]
pub struct Prime {
    /// Its name, as an identifier.
    pub name: &'static str,
    /// The prime as Σ word·2^(64·place). It is multiplied as it is spelled: a word of ±1 costs no product.
    pub words: &'static [(i128, usize)],
    pub reduction: Reduction,
    /// The [`LATENCY`](crate::LATENCY) that measured best on words.
    pub latency: usize,
}

/// What is known of the modulus when code is generated.
#[derive(Clone, Copy, Debug)]
pub enum Modulus {
    /// All of it.
    Tuned(Prime),
    /// That it is odd, and has at most this many bits.
    AtMost(usize),
}

impl Modulus {
    /// The modulus, or the largest that it can be. Without a tuned prime every bound is a multiple of the modulus, so
    /// what holds for the largest holds for all.
    pub fn value(&self) -> BigInt {
        match self {
            Self::Tuned(prime) => prime.words.iter().map(|&(word, place)| BigInt::from(word) << (64 * place)).sum(),
            Self::AtMost(bits) => two_to(*bits) - 1,
        }
    }

    /// Its length.
    pub fn bits(&self) -> usize {
        self.value().bits() as usize
    }

    /// The prime, if it is known.
    pub fn prime(&self) -> Option<&Prime> {
        if let Self::Tuned(prime) = self { Some(prime) } else { None }
    }

    /// Its reduction on full words.
    pub fn reduction(&self) -> Reduction {
        self.prime().map_or(Reduction::Montgomery, |prime| prime.reduction)
    }

    /// Its lowest word as it is spelled, if that is known to be ±1.
    pub(crate) fn unit(&self) -> Option<i128> {
        self.prime()?.words.iter().find(|&&(word, place)| place == 0 && word.abs() == 1).map(|&(word, _)| word)
    }
}
