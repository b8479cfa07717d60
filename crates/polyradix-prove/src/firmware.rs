//! The claims for the field routines that `polyradix emit` writes in assembly.

use crate::Result;
use crate::claim::{BackEnd, Operand, Place, Routine, Step, Table};
use num_bigint::BigUint;

/// The 32-bit words of the array `FIELD_SIZE`, which the routines are given as their modulus.
fn modulus(source: &str) -> Option<Vec<u32>> {
    let words = source.split_once("uint32_t FIELD_SIZE[")?.1.split_once('{')?.1.split_once('}')?.0;
    let words = words.split(',').map(str::trim).filter(|word| !word.is_empty());
    words.map(|word| u32::from_str_radix(word.strip_prefix("0x")?, 16).ok()).collect()
}

/// The claims for an emitted source. An element is below p and in Montgomery's form, unless the source has to settle one. Then
/// it is below 2p, and plain.
pub fn table(back_end: BackEnd, source: &str) -> Result<Table> {
    let words = modulus(source).filter(|words| words.first().is_some_and(|low| low % 2 == 1));
    let words = words.ok_or("it has no odd FIELD_SIZE")?;
    let p = BigUint::from_slice(&words);
    // The array may end in a spare 0.
    let limbs = p.iter_u32_digits().len();
    let bits = 32 * limbs as u32;
    let is_folded = definition(source, "fe_settle").is_some_and(|text| text.contains("FIELD_SIZE"));
    let formulas = [
        ("mul", 2, Step::Mul(0, 1)),
        ("sqr", 1, Step::Mul(0, 0)),
        ("add", 2, Step::Add(0, 1)),
        ("sub", 2, Step::Sub(0, 1)),
        ("half", 1, Step::Half(0)),
        ("times_a24", 1, Step::Times(0, 121_665)),
    ];
    let assembled = source.split("BEGIN(\"").skip(1).filter_map(|text| Some(text.split_once('"')?.0));
    let mut routines = Vec::new();
    for (symbol, (name, operands, step)) in assembled.flat_map(|symbol| formulas.map(|formula| (symbol, formula))) {
        let has_accumulator = symbol.ends_with(&format!("_accumulator_{name}"));
        if has_accumulator || symbol.ends_with(&format!("_fe_{name}")) {
            let loads =
                [Operand::P, Operand::Q].into_iter().take(operands).map(|operand| Step::Load(Place(operand, 0)));
            let (steps, stores) = (loads.chain([step]).collect(), vec![(Place(Operand::Out, 0), operands)]);
            routines.push(Routine {
                symbol: symbol.into(),
                repeats: false,
                has_accumulator,
                packing: None,
                steps,
                stores,
            });
        }
    }
    // A sample takes the first routines, and the others only call these.
    routines.sort_by_key(|routine| !routine.has_accumulator);
    let is_given_modulus = definition(source, "fe_mul").is_some_and(|call| call.ends_with("FIELD_SIZE)"));
    Ok(Table {
        back_end,
        prime: Some(p.to_u64_digits()),
        bits,
        limbs,
        stride: limbs,
        shift: if is_folded { 0 } else { bits },
        stored: Some(((p << u8::from(is_folded)) - 1u32).to_u64_digits()),
        multiples: 0,
        row: if is_given_modulus { limbs } else { 0 },
        literals: Vec::new(),
        subroutines: Vec::new(),
        routines,
    })
}

/// What a macro with parameters stands for.
fn definition<'a>(source: &'a str, name: &str) -> Option<&'a str> {
    let rest = source.split_once(&format!("#define {name}("))?.1;
    Some(rest.lines().next()?.split_once(") ")?.1)
}
