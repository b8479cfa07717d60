//! The TNAF and the τ-comb, on Koblitz curves.

use super::combs::DigitCount;
use super::glv::Lattice;
use super::{Design, normalized_table, refuse};
use crate::group::words;
use crate::work::Workload;
use num_bigint::BigInt;
use num_integer::Integer;
use polyradix::Error;
use polyradix_engine::limbs;
use polyradix_engine::method::TauRecoder;
use polyradix_engine::recode::tau::{Ring, TauExpansion, Unsigned, Wide, WindowNaf};

/// The most digits 0 and 1 in an element whose norm is at most 2^bits.
///
/// A digit takes |x| to at most (|x| + 1)/√2, so after bits + 2 of them |x| < 3, and those few elements are tried.
fn longest_expansion(ring: Ring, bits: usize) -> usize {
    let recoder = Unsigned::new(ring);
    let small = (0..49).map(|i| [i / 7 - 3, i % 7 - 3].map(BigInt::from)).filter(|x| ring.norm(x) < 9.into());
    bits + 2 + small.map(|x| limbs::bit_length(&recoder.recode(Wide::<2>::new(&x)))).max().expect("0 is small")
}

impl Design<'_> {
    pub(super) fn tau(&mut self, recoder: TauRecoder) -> Result<(), Error> {
        let Some(ring) = self.group.equation.koblitz() else { return refuse("τ-adic methods need a Koblitz curve") };
        let m = self.group.curve.field_bits();
        // δ = (τ^m − 1)/(τ − 1) takes every point to one over GF(2), and so one of odd order to the identity.
        let delta = ring.sum((0..m as u16).rev().map(|position| (position, [1, 0])));
        let order = &self.group.order;
        let eigenvalue = (-&delta[0] * delta[1].modinv(order).expect("the group is cyclic")).mod_floor(order);
        self.unit.define("TAU", true);
        self.unit.define("MU", ring.mu);
        match recoder {
            TauRecoder::Naf(width, _) => self.tau_naf(ring, width, eigenvalue),
            TauRecoder::Comb(comb) => {
                let length = longest_expansion(ring, ring.norm(&delta).bits() as usize);
                self.unsigned_comb(comb, DigitCount { mean: m, most: length }, eigenvalue, "point_frobenius")
            }
            TauRecoder::SignedComb(_) | TauRecoder::Regular(_) => {
                refuse("of the τ-adic methods, tnaf, wtnaf and the unsigned tau-comb can be emitted")
            }
        }?;
        // Rounding each part of the quotient by δ leaves a norm of at most δ's.
        let (part, basis) = ((m / 2 + 8).div_ceil(32), [delta.clone(), ring.mul(&[0.into(), 1.into()], &delta)]);
        self.reduction(Lattice { basis, shares: ring.conjugate(&delta), determinant: ring.norm(&delta) }, part);
        self.spend(Workload::other(45.0 + 28.0 * part as f64), m as f64);
        self.unit.include("tau.c");
        Ok(())
    }

    fn tau_naf(&mut self, ring: Ring, width: u32, eigenvalue: BigInt) -> Result<(), Error> {
        // Every digit has a norm below 2^width, so no entry is then the identity.
        if self.group.bits() <= width as usize {
            return refuse("the window is too wide for the generator's order");
        }
        let (m, recoder) = (self.group.curve.field_bits(), WindowNaf::new(ring, width));
        let alpha = |digit: i16| recoder.value(&TauExpansion::from_slice(&[(0, digit)]));
        let alphas: Vec<_> = (1..1 << (width - 1)).step_by(2).map(alpha).collect();
        let multiples: Vec<_> = alphas.iter().map(|[a, b]| a + b * &eigenvalue).collect();
        self.tables(1, alphas.len(), move || multiples.clone())?;
        let signed = |digit: i64| digit.unsigned_abs() as u32 - u32::from(digit > 0);
        let links = recoder
            .links()
            .iter()
            .flat_map(|link| [link.digit as u32 / 2, signed(link.parent), link.shift, signed(link.unit)]);
        // τ^width = c + dτ is 0 modulo itself, with an odd d.
        let ([c, d], window) = (ring.power(width), BigInt::from(1 << width));
        self.unit.define("WINDOW", &window);
        self.unit.define("TAU_IMAGE", (-c * d.modinv(&window).expect("it is odd")).mod_floor(&window));
        self.unit.array("ALPHAS", &Vec::from_iter(alphas.iter().flatten().flat_map(|c| words(c, 1))));
        self.unit.array("LINKS", &Vec::from_iter(links));
        // Eight maps take two steps.
        self.horner((m + 2 * width as usize + 8) / width.min(4) as usize + 2);

        let frobenius = self.model.work("point_frobenius");
        self.spend(frobenius, (m - width as usize / 2 - 2) as f64);
        self.spend_on_terms(self.model.signed_addition() + Workload::other(60.0), m as f64 / f64::from(width + 1));
        if !self.is_fixed && width > 2 {
            self.spend(normalized_table(self.model, alphas.len() - 1, alphas.len() - 1), 1.0);
            self.spend(frobenius, recoder.links().iter().map(|link| f64::from(link.shift)).sum());
        }
        Ok(())
    }
}
