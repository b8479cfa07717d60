//! Montgomery's ladder for a secret, on words, across four lanes, and on eight. Nothing here branches on a scalar.

use crate::field::invert_nonzero;
use crate::four::LaneForm;
use crate::routine::{Routine, Routines, read_only};
use crate::select::{mask, opaque};
use crate::{ConstantTime, Cpu, EightLanes, Form, Four, KernelField, LaneField, Linked, Modular, Select, vectors};
use alloc::{boxed::Box, format, string::String, vec::Vec};
use core::ptr::null_mut;
use num_bigint::BigUint;
use polyradix_formulas::montgomery::Rung;
use polyradix_formulas::{Arithmetic, Canonical, Formula, Words};
use polyradix_limbs as limbs;

/// Rows from which eight lanes beat four, and from which they beat words, as on AVX2.
const BEATS_FOUR: usize = 3;
const BEATS_WORDS: usize = 6;

/// Multiplies by secrets on a Montgomery curve and its twist.
pub trait Ladder: Send + Sync {
    /// Gives `take` the x of k·P for each `[k, x]`, with 0 for the identity. Each x is below p, and no k is longer.
    fn mul_each(&self, rows: &[[&Words; 2]], take: &mut dyn FnMut(&Words));
    /// The widest kernel that it has.
    fn kernel(&self) -> &'static str;
}

/// The ladder with this (A − 2)/4, modulo a prime of up to 512 bits.
pub fn ladder(p: &BigUint, a24: u32, cpu: Cpu) -> Box<dyn Ladder> {
    if p.bits() <= 256 { Box::new(Rungs::<4, 5>::new(p, a24, cpu)) } else { Box::new(Rungs::<8, 9>::new(p, a24, cpu)) }
}

/// The routine for one rung, with its constants.
type Bound<E> = (Linked<E>, Routine);

struct Rungs<const N: usize, const L: usize> {
    field: Modular<N>,
    bits: usize,
    a24: Words,
    words: Option<Bound<[u64; N]>>,
    four: Option<(Bound<u64>, LaneForm<N, L>)>,
    eight: Option<(Bound<crate::Eight<L>>, EightLanes<L>)>,
}

fn bound<F: KernelField>(f: &F, name: &str) -> Option<Bound<F::Elem>> {
    let linked = f.link([f.zero(); 2])?;
    linked.step(name, 6).map(|routine| (linked, routine))
}

/// Takes `state` up the ladder. `bit` has one bit for each lane, and `swap` exchanges the two points in those lanes.
#[inline(always)]
fn climb<S>(state: &mut S, bits: usize, bit: impl Fn(usize) -> u8, swap: impl Fn(&mut S, u8), rung: impl Fn(&mut S)) {
    let mut swapped = 0;
    for i in (0..bits).rev() {
        swap(state, core::mem::replace(&mut swapped, bit(i)) ^ swapped);
        rung(state);
    }
    swap(state, swapped);
}

#[inline(always)]
fn bit(k: &Words, i: usize) -> u8 {
    (k[i / 64] >> (i % 64) & 1) as u8
}

impl<const N: usize, const L: usize> Rungs<N, L> {
    fn new(p: &BigUint, a24: u32, cpu: Cpu) -> Self {
        let (field, name): (_, String) = (Modular::new(p, cpu, None), format!("{} {a24}", Rung::NAME));
        let find = |routines: &Routines| routines.packed.iter().find(|packed| packed.name == name)?.add;
        // SAFETY: only that routine is called, on a point of four lanes and an entry of two.
        let linked = unsafe { vectors::link::<u64, L>(p, cpu, &|routines| find(routines).is_some()) };
        let four = linked.and_then(|linked| {
            let (routine, form) = (find(linked.routines)?, LaneForm::new(&field, linked.routines, cpu)?);
            Some(((linked, routine), form))
        });
        let lanes = [-1, 1].into_iter().find_map(|a| EightLanes::new(&field, cpu, Form::Edwards(Some(a))));
        let eight = lanes.and_then(|lanes| Some((bound(&lanes, &name)?, lanes)));
        Self {
            bits: p.bits() as usize,
            a24: limbs::resize(&[a24.into()]),
            words: bound(&field, &name),
            field,
            four,
            eight,
        }
    }

    fn start<F: Canonical>(&self, f: &F, x: F::Elem) -> [F::Elem; 6] {
        [f.one(), f.zero(), x, f.one(), x, f.import(&self.a24)]
    }

    /// X and Z of one product.
    fn on_words(&self, [k, x]: [&Words; 2]) -> [[u64; N]; 2] {
        let mut slots = self.start(&self.field, self.field.import(x));
        let swap = |slots: &mut [[u64; N]; 6], bit: u8| {
            let (mask, words) = (mask(bit == 1), slots.as_flattened_mut());
            for i in 0..2 * N {
                // Word by word, since a wider load would wait until the routine's stores have left the CPU.
                let differing = opaque(words[i] ^ words[2 * N + i]) & mask;
                (words[i], words[2 * N + i]) = (words[i] ^ differing, words[2 * N + i] ^ differing);
            }
        };
        let rung = |slots: &mut [[u64; N]; 6]| match &self.words {
            // SAFETY: the routine works in place on six elements.
            Some((linked, routine)) => unsafe { linked.call(*routine, [slots, null_mut(), null_mut()], 1) },
            None => Rung::apply(&self.field, slots),
        };
        climb(&mut slots, self.bits, |i| bit(k, i), swap, rung);
        [slots[0], slots[1]]
    }

    fn on_four(&self, ((linked, routine), form): &(Bound<u64>, LaneForm<N, L>), [k, x]: [&Words; 2]) -> [[u64; N]; 2] {
        let (f, slots) = (&self.field, self.start(&self.field, self.field.import(x)));
        let (mut points, entry): (_, [[u64; 2]; L]) = (Four(form.rows(f, &slots[..4])), form.rows(f, &slots[4..]));
        let rung = |points: &mut Four<L>| {
            // SAFETY: the routine reads an entry of two lanes, and works in place on a point.
            unsafe { linked.call(*routine, [points, read_only(&entry).cast(), null_mut()], 1) }
        };
        climb(&mut points, self.bits, |i| bit(k, i), |points, bit| points.swap_halves(f.cpu(), bit == 1), rung);
        [0, 1].map(|lane| form.element(f, points.0.map(|row| row[lane])))
    }

    /// Appends X and Z of up to eight products.
    fn on_eight(&self, group: &[[&Words; 2]], products: &mut Vec<[[u64; N]; 2]>) {
        let ((linked, routine), f) = self.eight.as_ref().expect("the caller has looked");
        let rows: [_; 8] = core::array::from_fn(|lane| group[lane.min(group.len() - 1)]);
        let mut slots = self.start(f, f.import_each(&|lane| *rows[lane][1]));
        let bits = |i| rows.iter().rfold(0, |lanes, [k, _]| lanes << 1 | bit(k, i));
        let swap = |[x2, z2, x3, z3, ..]: &mut [_; 6], lanes| (f.swap(x2, x3, lanes), f.swap(z2, z3, lanes)).0;
        // SAFETY: the routine works in place on six elements.
        climb(&mut slots, self.bits, bits, swap, |slots| unsafe {
            linked.call(*routine, [slots, null_mut(), null_mut()], 1)
        });
        let first = products.len();
        products.resize(first + group.len(), [[0; N]; 2]);
        for (coordinate, slot) in slots[..2].iter().enumerate() {
            let mut places = products[first..].iter_mut();
            f.export_each(slot, &mut |c| places.next().into_iter().for_each(|p| p[coordinate] = self.field.import(&c)));
        }
    }
}

impl<const N: usize, const L: usize> Ladder for Rungs<N, L> {
    fn mul_each(&self, rows: &[[&Words; 2]], take: &mut dyn FnMut(&Words)) {
        let (f, mut products) = (&self.field, Vec::with_capacity(rows.len()));
        let fewest = if self.four.is_some() { BEATS_FOUR } else { BEATS_WORDS };
        for group in rows.chunks(8) {
            match &self.four {
                _ if group.len() >= fewest && self.eight.is_some() => self.on_eight(group, &mut products),
                Some(four) => products.extend(group.iter().map(|&row| self.on_four(four, row))),
                None => products.extend(group.iter().map(|&row| self.on_words(row))),
            }
        }
        for p in &mut products {
            p.assign_if(&[f.zero(), f.one()], f.is_zero_secret(&p[1]));
        }
        invert_nonzero(f, products.iter_mut().map(|[_, z]| z), &|product| f.inv_secret(product));
        for p in &mut products {
            take(&f.export(&f.mul(&p[0], &p[1])));
            *p = [f.zero(); 2];
        }
        core::hint::black_box(&products);
    }

    fn kernel(&self) -> &'static str {
        self.eight.as_ref().map_or(self.field.kernel(), |(_, lanes)| lanes.kernel())
    }
}
