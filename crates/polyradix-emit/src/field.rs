//! The field's routines and constants.

use crate::assembly::{Parameter, accumulating, add_accumulating, add_formula, add_function};
use crate::backend::{Backend, FieldRoutine, Modulus};
use crate::group::{PrimeSubgroup, negated_inverse, words};
use crate::thumb::accumulator::{Address, Move};
use crate::unit::TranslationUnit;
use crate::work::OpPrices;
use num_bigint::BigUint;
use polyradix_engine::kernels::binary::tail;

/// How a prime field trades flash for time.
#[derive(Clone, Copy, PartialEq)]
pub enum FieldCode {
    /// Assembly or, without a back end, C that is unrolled if an element has eight words.
    Fast,
    /// Shorter assembly, in which a square is a product.
    Compact,
    /// Loops in C.
    Plain,
}

/// Adds the field to `unit`, and returns the instructions of each operation with its call. Those of plain C are fitted
/// to counts under an emulator.
pub fn include(unit: &mut TranslationUnit, group: &PrimeSubgroup, code: FieldCode) -> OpPrices {
    unit.define("N", group.words);
    unit.define("FIELD_BYTES", group.field_bytes());
    unit.define("BINARY", group.prime().is_none());
    unit.array("FIELD_SIZE", &words(&group.equation.field_size().into(), group.words));
    unit.array("ZERO", &group.element(&0.into()));
    unit.array("ONE", &group.element(&1.into()));
    unit.include("words.c");
    match group.prime() {
        Some(p) => {
            prime(unit, group, &Modulus { p, is_folded: group.is_folded, is_compact: code != FieldCode::Fast }, code)
        }
        None => binary(unit, group.curve.field_bits(), group.words),
    }
}

/// Sizes the divsteps for moduli of up to this many bits, and returns the instructions of a division.
pub fn size_division(unit: &mut TranslationUnit, bits: usize) -> f64 {
    let core = unit.device.core();
    // Harrison's bound on the divsteps.
    let (limbs, rounds) = ((bits + 2) / core.limb_bits + 1, (9437 * bits + 1).div_ceil(4096 * core.limb_bits));
    unit.define("SIGNED_LIMBS", limbs);
    unit.define("DIVISION_ROUNDS", rounds);
    (rounds * (10 + 20 * core.limb_bits + 55 * limbs) + 150 * limbs) as f64 * core.inversions
}

/// An odd modulus as a division takes it: its limbs, and then its negated inverse.
pub fn signed_modulus(unit: &TranslationUnit, m: &BigUint) -> Vec<u32> {
    let bits = unit.constant("LIMB_BITS");
    let limbs = (0..unit.constant("SIGNED_LIMBS")).map(|i| words(&(m >> (bits * i)).into(), 1)[0] % (1 << bits));
    limbs.chain([negated_inverse(m.to_u32_digits()[0])]).collect()
}

fn prime(unit: &mut TranslationUnit, group: &PrimeSubgroup, modulus: &Modulus, code: FieldCode) -> OpPrices {
    let invert = size_division(unit, group.curve.field_bits().max(group.bits()));
    unit.define("NEGATED_INVERSE", negated_inverse(modulus.words()[0]));
    unit.array("RADIX_SQUARED", &group.element(&group.radix()));
    unit.array("SIGNED_MODULUS", &signed_modulus(unit, modulus.p));
    unit.define("FOLDED", modulus.is_folded);
    let unrolls = unit.device.backend().is_none() && code == FieldCode::Fast && group.words == 8;
    unit.define("UNROLLS", unrolls);
    unit.include("montgomery.c");

    let (n, core) = (group.words as f64, unit.device.core());
    let products = unit.device.products_in_c(unit.constant("SECRET") == 1);
    let (backend, product) =
        (unit.device.backend().filter(|_| code != FieldCode::Plain), (15.5 * n * n + 34.5 * n + 13.0) * products);
    unit.define("HAS_ASSEMBLY", backend.is_some());
    unit.define("HAS_ACCUMULATOR", backend.is_some_and(|backend| backend.has_accumulator(group.words)));
    unit.define("SQUARES", code == FieldCode::Fast);
    // Unrolled, the zeros and ones in p cost next to nothing.
    let plain = modulus.words().iter().filter(|&&word| word < 2).count() as f64;
    let (product, sums) = if unrolls { (1010.0 - 42.0 * plain, 0.5) } else { (product, core.loops) };
    let mut price =
        |routine, in_plain_c| backend.map_or(in_plain_c, |backend| assembly(unit, backend, routine, modulus) as f64);
    let mul = price(FieldRoutine::Mul, product);
    OpPrices {
        mul,
        sqr: if code == FieldCode::Fast { price(FieldRoutine::Sqr, product) } else { mul },
        add: price(FieldRoutine::Add, (29.0 * n + 36.0) * sums),
        sub: price(FieldRoutine::Sub, (20.0 * n + 27.0) * sums),
        half: price(FieldRoutine::Half, (21.0 * n + 35.0) * core.loops),
        param: if modulus.is_folded { price(FieldRoutine::TimesA24, product) } else { mul },
        invert,
        other: core.loops,
    }
}

/// Replaces a routine by assembly, and returns its instructions with those of a call in a formula.
fn assembly(unit: &mut TranslationUnit, backend: &dyn Backend, routine: FieldRoutine, p: &Modulus) -> usize {
    let (assembly, reads_modulus) = (backend.routine(routine, p), backend.reads_modulus(p));
    unit.define("READS_MODULUS", reads_modulus);
    let given = ["uint32_t *r", "const uint32_t *a", "const uint32_t *b"].into_iter().take(1 + routine.operands());
    let modulus = reads_modulus.then(|| Parameter::constant("FIELD_SIZE"));
    let parameters = Vec::from_iter(given.map(Parameter::given).chain(modulus));
    if unit.constant("HAS_ACCUMULATOR") == 0 {
        add_function(unit, routine.name(), &parameters, &assembly);
        return assembly.instructions + parameters.len() + 1;
    }
    add_accumulating(unit, routine, &assembly);
    let [r, a, b] = [0, 1, 2].map(|argument| Address { argument: Some(argument), index: 0 });
    let call = Move::Call(accumulating(unit, routine), (routine.operands() == 2).then_some(b));
    add_formula(unit, routine.name(), &parameters, vec![Move::Load(a), call, Move::Store(r)], 0);
    assembly.instructions + 1
}

/// Gives a unit that has assembly and points the back end's `select_entry`, if there is one.
pub fn include_selection(unit: &mut TranslationUnit) {
    let backend = unit.device.backend().filter(|_| unit.constant("HAS_ASSEMBLY") == 1);
    if let Some(assembly) = backend.and_then(|backend| backend.selection(unit.constant("AFFINE"))) {
        let parameters = ["uint32_t *q", "const uint32_t *table", "unsigned entries", "uint32_t index"];
        add_function(unit, "select_entry", &parameters.map(Parameter::given), &assembly);
        unit.define("SELECTS_IN_ASSEMBLY", true);
    }
}

/// The trace of each power of z below m, as bits, by Newton's identities.
fn traces(m: usize, tail: &[u32]) -> BigUint {
    let mut traces = BigUint::from(1u32);
    for i in 1..m as u64 {
        let gaps = tail.iter().map(|&e| m as u64 - u64::from(e)).filter(|&gap| gap <= i);
        let trace = gaps.fold(false, |sum, gap| sum ^ if gap == i { i % 2 == 1 } else { traces.bit(i - gap) });
        traces.set_bit(i, trace);
    }
    traces
}

fn binary(unit: &mut TranslationUnit, m: usize, n: usize) -> OpPrices {
    let (tail, rounds) = (tail(m as u32), (m - 1).ilog2());
    unit.define("DEGREE", m);
    unit.define("ROUNDS", rounds);
    unit.array("TRACES", &words(&traces(m, tail).into(), n));
    unit.include("binary.c");

    // Adds t·z^shift times the tail to the words from `low`.
    let fold = |low: &str, shift: usize, indent: &str| {
        let mut terms = vec![Vec::new(); n];
        for at in tail.iter().map(|&e| e as usize + shift) {
            terms[at / 32].push(if at % 32 == 0 { "t".into() } else { format!("t << {}", at % 32) });
            terms[at / 32 + 1].extend((at % 32 > 0).then(|| format!("t >> {}", 32 - at % 32)));
        }
        let used = terms.iter().enumerate().filter(|(_, terms)| !terms.is_empty());
        used.map(|(i, terms)| format!("{indent}c[{low}{i}] ^= {};\n", terms.join(" ^ "))).collect::<String>()
    };
    let text = format!(
        "ROUTINE void fe_reduce(uint32_t *r, uint32_t *c) {{
    uint32_t t;
    for (unsigned i = N; i--;) {{
        t = c[N + i];
{}    }}
    t = c[N - 1] >> DEGREE % 32;
    c[N - 1] ^= t << DEGREE % 32;
{}    copy(r, c, N);
}}
",
        fold("i + ", 32 * n - m, "        "),
        fold("", 0, "    ")
    );
    unit.measured_function("fe_reduce", text);

    let (n, products) = (n as f64, f64::from(rounds + (m - 1).count_ones() - 1));
    let core = unit.device.core();
    let reduction = ((12.5 + 1.75 * tail.len() as f64) * n + 33.0) * core.loops;
    let (square, sum) = ((23.0 * n + 13.0) * core.loops + reduction, (6.0 * n + 10.0) * core.loops);
    let product = (45.4 * n * n + 106.0 * n - 78.0) * core.carryless_products + reduction;
    let invert = products * product + (m - 1) as f64 * square;
    OpPrices { mul: product, sqr: square, add: sum, sub: sum, half: 0.0, param: product, invert, other: core.loops }
}
