//! The field's routines and constants.

use crate::Device;
use crate::group::{PrimeSubgroup, negated_inverse, words};
use crate::thumb::{self, FieldRoutine};
use crate::unit::TranslationUnit;
use crate::work::OpPrices;
use num_bigint::{BigInt, BigUint};
use polyradix_engine::kernels::binary::tail;

/// Adds the field to `unit`, and returns the instructions of each operation with its call. Those of plain C are fitted
/// to counts under an emulator.
pub fn include(unit: &mut TranslationUnit, group: &PrimeSubgroup, target: Device) -> OpPrices {
    unit.define("N", group.words);
    unit.define("FIELD_BYTES", group.field_bytes());
    unit.define("BINARY", group.prime().is_none());
    unit.array("FIELD_SIZE", &words(&group.equation.field_size().into(), group.words));
    unit.array("ZERO", &group.element(&0.into()));
    unit.array("ONE", &group.element(&1.into()));
    unit.include("words.c");
    match group.prime() {
        Some(p) => prime(unit, group, p, target),
        None => binary(unit, group.curve.field_bits(), group.words),
    }
}

fn prime(unit: &mut TranslationUnit, group: &PrimeSubgroup, p: &BigUint, target: Device) -> OpPrices {
    let bits = p.bits() as usize;
    // Harrison's bound on the divsteps.
    let (limbs, rounds) = ((bits + 2) / 30 + 1, (9437 * bits + 1).div_ceil(4096 * 30));
    unit.define("NEGATED_INVERSE", negated_inverse(p.to_u32_digits()[0]));
    unit.define("SIGNED_LIMBS", limbs);
    unit.define("ROUNDS", rounds);
    unit.array("RADIX_SQUARED", &group.element(&(BigInt::from(1) << (32 * group.words))));
    unit.array(
        "SIGNED_MODULUS",
        &Vec::from_iter((0..limbs).map(|i| words(&(p >> (30 * i)).into(), 1)[0] & 0x3fff_ffff)),
    );
    unit.include("montgomery.c");
    unit.include("safegcd.c");

    let (n, inversion) = (group.words as f64, (rounds * (760 + 64 * limbs) + 150 * limbs) as f64);
    let product = 15.5 * n * n + 34.5 * n + 13.0;
    let mut price = |routine, in_plain_c| match target {
        Device::Portable => in_plain_c,
        Device::CortexM4 => assembly(unit, routine, p) as f64,
    };
    let mul = price(FieldRoutine::Mul, product);
    OpPrices {
        mul,
        sqr: price(FieldRoutine::Sqr, product),
        add: price(FieldRoutine::Add, 29.0 * n + 36.0),
        sub: price(FieldRoutine::Sub, 20.0 * n + 27.0),
        half: price(FieldRoutine::Half, 21.0 * n + 35.0),
        param: mul,
        invert: inversion,
        other: 1.0,
    }
}

/// Replaces a routine by Thumb-2, and returns its instructions with those of a call.
fn assembly(unit: &mut TranslationUnit, routine: FieldRoutine, p: &BigUint) -> usize {
    let operation = ["mul", "sqr", "add", "sub", "half"][routine as usize];
    let (name, symbol) = (format!("fe_{operation}"), format!("{}_fe_{operation}", unit.entry_name()));
    let (inputs, reads_modulus) = (&["a", "b"][..routine.operands()], thumb::reads_modulus(p));
    unit.define("READS_MODULUS", reads_modulus);
    let (modulus, modulus_parameter) = if reads_modulus { (", FIELD_SIZE", ", const uint32_t *p") } else { ("", "") };
    let thumb::Assembly { lines, frame } = thumb::routine(routine, p);
    let arguments = inputs.join(", ");
    let parameters: String = inputs.iter().map(|input| format!(", const uint32_t *{input}")).collect();
    let body: String = lines.iter().map(|line| format!("        \"{line}\\n\"\n")).collect();
    let text = format!(
        "#define {name}(r, {arguments}) {symbol}(r, {arguments}{modulus})
ASSEMBLY void {symbol}(uint32_t *r{parameters}{modulus_parameter});
HOLDER void holds_{name}(void) {{
    __asm__(
        BEGIN(\"{symbol}\")
{body}        END(\"{symbol}\")
    );
}}
"
    );
    unit.function(&name, text, 4 * lines.len(), frame);
    lines.len() + inputs.len() + usize::from(reads_modulus) + 2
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
    unit.function("fe_reduce", text, 200, 32);

    let (n, products) = (n as f64, f64::from(rounds + (m - 1).count_ones() - 1));
    let reduction = (12.5 + 1.75 * tail.len() as f64) * n + 33.0;
    let (square, sum) = (23.0 * n + 13.0 + reduction, 6.0 * n + 10.0);
    let product = 45.4 * n * n + 106.0 * n - 78.0 + reduction;
    let invert = products * product + (m - 1) as f64 * square;
    OpPrices { mul: product, sqr: square, add: sum, sub: sum, half: 0.0, param: product, invert, other: 1.0 }
}
