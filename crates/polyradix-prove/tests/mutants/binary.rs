//! Changes single instructions of the binary fields' routines, and holds each verdict to shift-and-add on numbers.

use super::changes::Change;
use super::{files, scaled};
use fastrand::Rng;
use num_bigint::BigUint;
use polyradix_prove::Result;
use polyradix_prove::binary::{Code, FIELDS, Field, Operation, Program, Rounds, Word, prove};
use polyradix_prove::listing::Instruction;
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Outcome {
    /// Proved, and right on numbers.
    Equivalent,
    /// Refused, and it does not run on numbers either.
    BreaksARule,
    /// Refused, and wrong on numbers.
    Wrong,
    /// Refused, though no input that was tried shows a fault.
    NotSeenWrong,
}

fn reduced(field: Field, mut a: BigUint) -> BigUint {
    let modulus: BigUint = field.0.iter().map(|&exponent| BigUint::from(1u8) << exponent).sum();
    while a.bits() >= modulus.bits() {
        a ^= &modulus << (a.bits() - modulus.bits());
    }
    a
}

fn product(field: Field, a: &BigUint, b: &BigUint) -> BigUint {
    reduced(field, (0..b.bits()).filter(|&i| b.bit(i)).fold(BigUint::ZERO, |sum, i| sum ^ (a << i)))
}

fn elements(field: Field, words: &[Word]) -> Vec<BigUint> {
    let number = |words: &[Word]| words.iter().rfold(BigUint::ZERO, |sum, word| (sum << 64) + word.known().unwrap());
    words.chunks(field.words()).map(|words| reduced(field, number(words))).collect()
}

/// Whether it is right on random elements, with each count up to 4. A wrong product or square is wrong on at least a
/// quarter of them.
fn is_right(code: Code, operation: Operation, field: Field) -> Result<bool> {
    let mut rng = Rng::with_seed(3);
    for i in 0..30 {
        let (arity, count) = (operation.arities()[i % operation.arities().len()], i as u32 % 5);
        let words: Vec<_> = (0..arity * field.words()).map(|_| Word::constant(rng.u64(..))).collect();
        let (result, x) = (code.run(&operation.call(field, &words, Rounds::Exactly(count)))?, elements(field, &words));
        let expected: Vec<_> = if operation.repeats() {
            x.into_iter().map(|a| (0..count).fold(a, |a, _| product(field, &a, &a))).collect()
        } else {
            x.chunks(2).map(|pair| product(field, &pair[0], &pair[1])).collect()
        };
        if elements(field, &result) != expected {
            return Ok(false);
        }
    }
    Ok(true)
}

/// A product of other halves, or else a term that is left out of a sum.
fn other_operation(instruction: &Instruction) -> Option<Instruction> {
    let (mnemonic, operands) = match &*instruction.mnemonic {
        "vpclmullqlqdq" | "vpclmulhqhqdq" => ("vpclmulhqlqdq", instruction.operands.clone()),
        "vpclmulhqlqdq" | "vpclmullqhqdq" => ("vpclmullqlqdq", instruction.operands.clone()),
        "vpxor" | "vpor" | "vpand" => ("vmovdqu", instruction.operands[..2].into()),
        "eor" => ("mov", instruction.operands[..2].into()),
        "usra" => ("ushr", instruction.operands.clone()),
        _ => return None,
    };
    Some(Instruction { address: instruction.address, mnemonic: mnemonic.into(), operands })
}

/// Another register of the same kind, in the same arrangement.
fn other_register(instruction: &Instruction, rng: &mut Rng) -> Option<Instruction> {
    let mut changed = instruction.clone();
    let operand = rng.choice(&mut changed.operands)?;
    let start = ["xmm", "ymm", "v", "q"].into_iter().find(|kind| operand.starts_with(kind))?.len();
    let end = operand.find('.').unwrap_or(operand.len());
    operand.replace_range(start..end, &rng.u8(..if start == 1 { 32 } else { 16 }).to_string());
    (changed != *instruction).then_some(changed)
}

fn mutant(code: &[Instruction], kind: usize, rng: &mut Rng) -> Option<(usize, Instruction)> {
    let index = rng.usize(..code.len());
    let changed = match kind % 3 {
        0 => other_operation(&code[index]),
        1 => other_register(&code[index], rng),
        _ => Change::OffByOne.of(&code[index], &code[index], 8, rng),
    };
    Some((index, changed?))
}

#[test]
#[ignore = "scripts/prove builds its files and runs it"]
fn wrong_instructions_are_refused() {
    let (mut rng, mut tally) = (Rng::with_seed(32), BTreeMap::<Outcome, usize>::new());
    for words in files().iter().filter(|words| words[0] == "--binary") {
        let program = Program::read(&words[1], &words[2]).unwrap();
        let routines = program.instances.iter().flat_map(|all| all.addresses.iter().map(|&at| (all.operation, at)));
        for (operation, address) in routines {
            let code = program.code(address);
            let fields: Vec<_> = FIELDS.into_iter().filter(|&field| prove(code, operation, field).is_ok()).collect();
            let [field] = fields[..] else {
                panic!("the routine at {address:#x} is proved in {} fields", fields.len())
            };
            assert_eq!(is_right(code, operation, field), Ok(true), "the control, at {address:#x}");
            for kind in 0..scaled(6) {
                let (index, changed) = (0..1000).find_map(|_| mutant(code.instructions, kind, &mut rng)).unwrap();
                let name = format!("`{}` as `{changed}` at {:#x}", code.instructions[index], changed.address);
                let mut instructions = code.instructions.to_vec();
                instructions[index] = changed;
                let code = Code { instructions: &instructions, ..code };
                let outcome = match (prove(code, operation, field), is_right(code, operation, field)) {
                    (Ok(()), Ok(true)) => Outcome::Equivalent,
                    (Ok(()), _) => panic!("a wrong mutant was proved: {name}"),
                    (Err(_), Err(_)) => Outcome::BreaksARule,
                    (Err(_), Ok(false)) => Outcome::Wrong,
                    (Err(_), Ok(true)) => Outcome::NotSeenWrong,
                };
                *tally.entry(outcome).or_default() += 1;
            }
        }
    }
    println!("Mutants of the binary fields: {tally:?}");
    assert!(tally.contains_key(&Outcome::Wrong), "the control: some of the changes matter");
}
