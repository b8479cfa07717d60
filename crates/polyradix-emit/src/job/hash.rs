//! The constants of SHA-2, from the roots of primes by which FIPS 180-4 defines them.

use crate::unit::TranslationUnit;
use num_bigint::BigUint;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sha2 {
    Sha256,
    Sha384,
    Sha512,
}

impl Sha2 {
    pub const ALL: [Self; 3] = [Self::Sha256, Self::Sha384, Self::Sha512];

    pub(super) fn for_order(bits: usize) -> Self {
        Self::ALL.into_iter().find(|hash| 8 * hash.bytes() >= bits).unwrap_or(Self::Sha512)
    }

    /// As `--hash` spells it.
    pub fn name(self) -> &'static str {
        ["sha256", "sha384", "sha512"][self as usize]
    }

    pub(super) fn bytes(self) -> usize {
        [32, 48, 64][self as usize]
    }

    pub(super) fn word_bytes(self) -> usize {
        if self == Self::Sha256 { 4 } else { 8 }
    }

    /// An array of the first word of the fraction in a root of each prime.
    fn roots(self, unit: &mut TranslationUnit, name: &str, degree: u32, primes: &[u32]) {
        let (bytes, bits) = (self.word_bytes(), 8 * self.word_bytes() as u32);
        let word = |&prime: &u32| {
            let root = (BigUint::from(prime) << (degree * bits)).nth_root(degree) % (BigUint::from(1u32) << bits);
            format!(" {root:#0width$x},", width = 2 + 2 * bytes)
        };
        let row = |primes: &[u32]| format!("   {}\n", primes.iter().map(word).collect::<String>());
        let rows: String = primes.chunks(32 / bytes).map(row).collect();
        let text = format!("#ifndef EC_OWN_HASH\nstatic const hash_word {name}[] = {{\n{rows}}};\n#endif\n");
        unit.function(name, text, bytes * primes.len() + 4, 0);
    }

    pub(super) fn include(self, unit: &mut TranslationUnit) {
        let rounds = if self == Self::Sha256 { 64 } else { 80 };
        let primes: Vec<u32> = (2..).filter(|&n| (2..n).all(|d| n % d != 0)).take(rounds).collect();
        unit.define("HASH_BYTES", self.bytes());
        unit.define("HASH_WORD_BYTES", self.word_bytes());
        unit.define("HASH_BLOCK", 16 * self.word_bytes());
        unit.define("HASH_ROUNDS", rounds);
        self.roots(unit, "ROUND_CONSTANTS", 3, &primes);
        self.roots(unit, "FIRST_CHAIN", 2, if self == Self::Sha384 { &primes[8..16] } else { &primes[..8] });
        unit.include("jobs/sha2.c");
    }
}
