//! Routines on full 64-bit words.
//!
//! `number` turns the steps of a plan into carry chains and rows of products. A back end has only to say how its CPU
//! does each of those.

mod aarch64;
mod isa;
mod number;
mod reduction;
mod rust;
pub(crate) mod x86;

use crate::abi::{self, Entry, Literals};
use crate::bounds::{BoundedPlan, IntegerStep, Overflow, Representation};
use crate::interval::two_to;
use crate::machine::{Address, AddressBase};
use crate::{LATENCY, Modulus, Operand, Place, Program, Reduction, field_programs};
use isa::Isa;
use number::{Number, NumberBuilder};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// x86-64 with BMI2 and ADX, in Intel syntax.
    X86,
    Aarch64,
    /// The body of a Rust function. It cannot call.
    Rust,
}

/// The generator for one field.
///
/// A routine with calls names its subroutines `{mul}` and `{sqr}`: the third and fourth of the
/// [`field_programs`], entered as [`Entry::Subroutine`].
pub struct Generator {
    /// How elements are kept, with products written in line.
    pub inline: Representation,
    /// The same, with products called.
    pub calling: Representation,
    /// What the routines so far read.
    pub literals: Literals,
    /// The words from one element of an operand to the next.
    stride: usize,
}

impl Generator {
    /// For elements that lie `stride` words apart.
    pub fn new(modulus: Modulus, stride: usize) -> Result<Self, Overflow> {
        let (p, bits) = (modulus.value(), modulus.bits());
        let width = bits.next_multiple_of(64);
        let (spare, full) = (width - bits, two_to(width) - 1u32);
        let (shift, stored, factor, room) = match modulus.reduction() {
            Reduction::Fold if spare == 0 => (0, full.clone(), full, 0.into()),
            Reduction::Fold => (0, two_to(bits) + two_to(64), full, 0.into()),
            // A product shrinks its factors back, so sums need no reduction.
            Reduction::Montgomery if spare >= 24 && modulus.prime().is_some() => (width, &p << 5, &p << 10, &p << 9),
            Reduction::Montgomery => (width, p.clone(), p.clone(), 0.into()),
        };
        let folds = modulus.prime().is_some();
        let loaded = stored.clone();
        let inline = Representation { modulus, p, shift, width, stored, loaded, factor, room, product: None, folds };
        let mut generator = Self { calling: inline.clone(), inline, literals: Literals::default(), stride };
        let product =
            BoundedPlan::of(&field_programs()[2], &generator.on_factors())?.steps().last().map(|s| s.1.hi.clone());
        generator.calling.product = product;
        Ok(generator)
    }

    /// The representation in which a subroutine is planned, whose operands are factors.
    fn on_factors(&self) -> Representation {
        Representation { loaded: self.inline.factor.clone(), ..self.inline.clone() }
    }

    pub fn limbs(&self) -> usize {
        self.inline.width / 64
    }

    /// The text of a routine, with its products called unless `inline`.
    pub fn routine(
        &mut self,
        target: Target,
        program: &Program,
        entry: Entry,
        inline: bool,
    ) -> Result<String, Overflow> {
        let representation = match entry {
            Entry::Subroutine => self.on_factors(),
            _ if inline => self.inline.clone(),
            _ => self.calling.clone(),
        };
        let latency = representation.modulus.prime().map(|prime| prime.latency).filter(|&latency| latency != LATENCY);
        let reordered = latency.map(|latency| Program::scheduled(&program.nodes, &program.stores, latency));
        let plan = BoundedPlan::of(reordered.as_ref().unwrap_or(program), &representation)?;
        Ok(match target {
            Target::X86 => self.write(x86::X86::new(), &plan, &representation, entry),
            Target::Aarch64 => self.write(aarch64::Aarch64::new(), &plan, &representation, entry),
            Target::Rust => self.write(rust::Rust::default(), &plan, &representation, entry),
        })
    }

    fn write<I: Isa>(&mut self, isa: I, plan: &BoundedPlan, r: &Representation, entry: Entry) -> String {
        let (limbs, stride) = (self.limbs(), self.stride);
        let address = |Place(operand, slot)| {
            Address::new(
                AddressBase::Argument(operand),
                slot * if operand == Operand::Constants { abi::ROW } else { stride },
            )
        };
        let mut b = NumberBuilder { isa, literals: &mut self.literals, r };
        // Each number, and where its limbs lie side by side.
        let mut numbers: Vec<(Number, Option<Address>)> = Vec::new();
        for (i, (step, range)) in plan.steps().iter().enumerate() {
            let (of, range) = (|step: usize| &numbers[step].0, range.clone());
            let number = match *step {
                IntegerStep::Load(place) => (b.load(address(place), limbs, range), Some(address(place))),
                IntegerStep::Store(place, a) => {
                    if numbers[a].1 != Some(address(place)) {
                        b.store(address(place), of(a), limbs);
                    }
                    numbers[a].clone()
                }
                IntegerStep::Product(x, y) => {
                    let [first, second] = [x, y].map(|step| {
                        let (number, at) = &mut numbers[step];
                        *at.get_or_insert_with(|| {
                            let area = b.isa.area(limbs);
                            b.store(area, number, limbs);
                            area
                        })
                    });
                    let out = match plan.steps().get(i + 1) {
                        Some(&(IntegerStep::Store(place, a), _)) if a == i && place.0 != Operand::Out => address(place),
                        _ => b.isa.area(limbs),
                    };
                    b.isa.call(x == y, [first, second, out]);
                    (b.load(out, limbs, range), Some(out))
                }
                IntegerStep::Multiple(k) => (b.multiple(k, 0), None),
                IntegerStep::Add(x, y) => (b.combine(of(x), of(y), false, range), None),
                IntegerStep::Sub(x, y) => (b.combine(of(x), of(y), true, range), None),
                IntegerStep::Half(x) => (b.half(of(x), range), None),
                IntegerStep::Times(x, k) => (b.times(of(x), k.into(), true), None),
                IntegerStep::ShortProduct(..) => unreachable!("words fold"),
                IntegerStep::Mul(x, y) if x == y => (b.square(of(x), range), None),
                IntegerStep::Mul(x, y) => (b.product(of(x), of(y), range), None),
                IntegerStep::Montgomery(x) => (b.montgomery(of(x), range), None),
                IntegerStep::Fold(x, bit) => (b.fold(of(x), bit, range), None),
                IntegerStep::AddIfNegative(x, k, bits) => (b.add_if_negative(of(x), k, bits / 64, range), None),
                IntegerStep::SubIfAbove(x, k) => (b.sub_if_above(of(x), k, range), None),
            };
            numbers.push(number);
        }
        b.isa.finish(entry)
    }
}
