//! The multibase NAF: mbNAF, wmbNAF and Frac-wmbNAF (Longa and Gebotys, Algorithms 5.1 and 6.1).
//!
//! The paper divides the whole scalar for each digit. Here k = qM + r for a one-word product M of the bases, and
//! digits come from r alone for as long as what remains of M makes r and k agree in every test. The unused part of
//! M is then folded back in. The digits are the paper's.

use super::{Base, Chain, DigitSet, Exponents, Limbs, Term, naf};
use crate::limbs;
use alloc::vec::Vec;
use core::hint::select_unpredictable as select;

/// The window of the main base.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Window {
    /// Digits are k mods main^w, for w ≥ 2 and main^w ≤ 2^25.
    Width(u32),
    /// Digits are prime to the main base and at most this, which is from half of that base up and below 2^24.
    Max(u32),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct MultibaseNaf {
    bases: Vec<Base>,
    window: Window,
    /// The largest digit.
    max: u32,
    /// The power of each base that the tests for one digit look at.
    needed: Exponents,
    /// M.
    batch: Exponents,
}

#[inline(always)]
fn word(product: &Exponents) -> u64 {
    static POWERS: [[u64; 64]; Base::COUNT] = {
        let mut powers = [[0; 64]; Base::COUNT];
        let mut i = 0;
        while i < Base::COUNT * 64 {
            powers[i / 64][i % 64] = (Base::ALL[i / 64].value() as u64).wrapping_pow(i as u32 % 64);
            i += 1;
        }
        powers
    };
    Base::ALL.iter().map(|&base| POWERS[base as usize][usize::from(product[base])]).product()
}

impl MultibaseNaf {
    /// The recoder for distinct `bases`, the main one first.
    pub fn new(bases: Vec<Base>, window: Window) -> Self {
        let main = bases[0];
        let (width, max) = match window {
            Window::Width(w) => (w, (main.value().pow(w) - 1) / 2),
            Window::Max(m) if main == Base::Two => (m.ilog2() + 2, m),
            Window::Max(m) => ((2 * m).ilog(main.value()) + 1, m),
        };
        let mut needed = Exponents::default();
        bases.iter().for_each(|&base| needed[base] = if base == main { width as u16 } else { 1 });
        // Fill the word with the factors that would run out first, at their rough rates of use per digit.
        let rate = |base: Base| if base == main { 100 * (width + 1) } else { 100 / (base.value() - 1) + 10 };
        let mut batch = needed;
        loop {
            let lifetime = |&&base: &&Base| u32::from(batch[base] + 1 - needed[base]) * 100_000 / rate(base);
            let scarce = *bases.iter().min_by_key(lifetime).expect("there is a main base");
            if word(&batch) > (1 << 63) / u64::from(scarce.value()) {
                return Self { bases, window, max, needed, batch };
            }
            batch[scarce] += 1;
        }
    }

    /// The bases, the main one first.
    pub fn bases(&self) -> &[Base] {
        &self.bases
    }

    pub fn window(&self) -> Window {
        self.window
    }

    pub fn digits(&self) -> DigitSet<'static> {
        match self.bases[0] {
            Base::Two => DigitSet::Odd(self.max),
            main => DigitSet::List((1..=self.max).filter(|d| d % main.value() != 0).collect()),
        }
    }

    pub fn recode(&self, k: &[u64]) -> Chain {
        match self.bases[..] {
            [Base::Two] => naf::frac_wnaf(k, self.max),
            [Base::Two, Base::Three] => self.in_batches::<2>(k, |r| naf::window_digit(r, self.max)),
            [Base::Two, ..] => self.in_batches::<{ Base::COUNT }>(k, |r| naf::window_digit(r, self.max)),
            _ => {
                // Where the window's own digit is too large, that of the next narrower one is not.
                let main = u64::from(self.bases[0].value());
                let window = main.pow(self.needed[self.bases[0]].into());
                let mods = |r: u64, modulus: u64| ((r + modulus / 2) % modulus) as i32 - (modulus / 2) as i32;
                self.in_batches::<{ Base::COUNT }>(k, |r| match mods(r, window) {
                    digit if digit.unsigned_abs() <= self.max => digit,
                    _ => mods(r, window / main),
                })
            }
        }
    }

    /// `BASES` says how many of the smallest bases can be in use.
    #[inline(always)]
    fn in_batches<const BASES: usize>(&self, k: &[u64], digit_of: impl Fn(u64) -> i32) -> Chain {
        let mut chain = Chain::default();
        let mut q = Limbs::from_slice(k);
        let modulus = word(&self.batch);
        let needed = self.needed.0.map(u32::from);
        let mut scale = [0u32; Base::COUNT];
        loop {
            q.truncate(limbs::bit_length(&q).div_ceil(64));
            let mut r = limbs::div_rem(&mut q, modulus);
            // With q = 0, r is all of k and never runs short of factors.
            let last = limbs::is_zero(&q);
            let mut left = if last { needed.map(|n| n << 16) } else { self.batch.0.map(u32::from) };
            while !(last && r == 0) {
                let twos = r.trailing_zeros().min(left[0]);
                (r, left[0], scale[0]) = (r >> twos, left[0] - twos, scale[0] + twos);
                divide_out::<3>(&mut r, &mut left[1], &mut scale[1]);
                if BASES > 2 {
                    divide_out::<5>(&mut r, &mut left[2], &mut scale[2]);
                    divide_out::<7>(&mut r, &mut left[3], &mut scale[3]);
                }
                if BASES > 2 && needed[4..] != [0; 4] {
                    divide_out::<11>(&mut r, &mut left[4], &mut scale[4]);
                    divide_out::<13>(&mut r, &mut left[5], &mut scale[5]);
                    divide_out::<17>(&mut r, &mut left[6], &mut scale[6]);
                    divide_out::<19>(&mut r, &mut left[7], &mut scale[7]);
                }
                if (0..BASES).any(|i| left[i] < needed[i]) {
                    break;
                }
                let digit = digit_of(r);
                chain.terms.push(Term { digit, scale: Exponents(scale.map(|e| e as u16)) });
                // A positive digit is at most r, so r stays unsigned.
                (r, scale) = (r.wrapping_add_signed(-i64::from(digit)), [0; Base::COUNT]);
            }
            if last {
                return chain;
            }
            let overflow = limbs::mul_add(&mut q, word(&Exponents(left.map(|e| e as u16))), r);
            q.push(overflow);
        }
    }
}

#[inline(always)]
fn divide_out<const BASE: u64>(r: &mut u64, left: &mut u32, scale: &mut u32) {
    // r is a multiple of an odd n exactly when r/n modulo 2^64 is small enough to be the true quotient.
    let inverse = const { limbs::inverse_mod_word(BASE) };
    let quotient = |r: u64, power: u32| {
        let quotient = r.wrapping_mul(inverse.wrapping_pow(power));
        (quotient, quotient <= u64::MAX / BASE.pow(power))
    };
    // The first three factors go without a branch, which would be mispredicted at every other digit.
    if *left >= 3 {
        let whole = *r;
        let mut count = 0;
        for power in 1..=3 {
            let (quotient, exact) = quotient(whole, power);
            (*r, count) = (select(exact, quotient, *r), count + u32::from(exact));
        }
        (*left, *scale) = (*left - count, *scale + count);
        if count < 3 {
            return;
        }
    }
    while *left > 0 && quotient(*r, 1).1 {
        (*r, *left, *scale) = (quotient(*r, 1).0, *left - 1, *scale + 1);
    }
}
