//! Slips of the kinds that arithmetic in assembly has shipped with.

use fastrand::Rng;
use polyradix_prove::claim::{BackEnd, Step, Table};
use polyradix_prove::listing::Instruction;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Change {
    DroppedCarry,
    SwappedRegister,
    OffByOne,
}

impl Change {
    pub const ALL: [Self; 3] = [Self::DroppedCarry, Self::SwappedRegister, Self::OffByOne];

    /// Another instruction, if this change can be made to this one. `other` lends a register.
    pub fn of(
        self,
        instruction: &Instruction,
        other: &Instruction,
        word_bytes: i64,
        rng: &mut Rng,
    ) -> Option<Instruction> {
        let mut changed = instruction.clone();
        match self {
            Self::DroppedCarry => {
                let plain = match instruction.mnemonic.trim_end_matches(".w") {
                    "adc" | "adcx" | "adox" => "add",
                    "sbb" => "sub",
                    "adcs" => "adds",
                    "sbcs" => "subs",
                    "umaal" => "umull",
                    "sltu" => {
                        changed.operands[1] = instruction.operands[2].clone();
                        "sltu"
                    }
                    // On lanes a carry is a shift to the right.
                    "vpsraq" | "vpsrlq" | "vpsravd" => {
                        changed.operands = vec![instruction.operands[0].clone(); 3];
                        "vpsubq"
                    }
                    _ => return None,
                };
                changed.mnemonic = plain.into();
            }
            Self::SwappedRegister => {
                let is_register =
                    |text: &str| text.starts_with(char::is_alphabetic) && text.chars().all(char::is_alphanumeric);
                let (own, lent) = (rng.choice(&mut changed.operands)?, rng.choice(&other.operands)?);
                if !is_register(own) || !is_register(lent) || own.contains("mm") != lent.contains("mm") {
                    return None;
                }
                *own = lent.clone();
            }
            Self::OffByOne => {
                let operand = changed.operands.last_mut()?;
                // In an address, by one word.
                let step = [1, word_bytes][usize::from(operand.contains(['[', '(']))] * if rng.bool() { 1 } else { -1 };
                let start = operand.find("0x").or_else(|| Some(operand.find('#')? + 1)).unwrap_or(0);
                let end = start + operand[start..].find([']', '(']).unwrap_or(operand.len() - start);
                let digits = &operand[start..end];
                let number =
                    digits.strip_prefix("0x").map_or(digits.parse(), |hex| u64::from_str_radix(hex, 16)).ok()?;
                operand.replace_range(start..end, &format!("{:#x}", number.checked_add_signed(step)?));
            }
        }
        (changed != *instruction).then_some(changed)
    }
}

/// Changes what is claimed of one routine, and says how.
pub fn of_claim(table: &mut Table, routine: usize, rng: &mut Rng) -> &'static str {
    match (rng.u8(..4), &mut table.stored) {
        (0, _) if !table.literals.is_empty() => {
            let literal = rng.choice(&mut table.literals).unwrap();
            *literal = literal.wrapping_add(1);
            "another literal"
        }
        (1 | 2, Some(stored)) if table.back_end != BackEnd::Avx2 => {
            // A range cannot outgrow full words.
            let word = rng.usize(..stored.len() - 1);
            stored[word] = if rng.bool() { stored[word].saturating_add(1) } else { stored[word].saturating_sub(1) };
            "another range"
        }
        (1 | 2, None) if table.back_end == BackEnd::Ifma => {
            table.multiples = rng.u64(1..=8);
            "another range"
        }
        _ => {
            let formula = &mut table.routines[routine];
            let stored = rng.choice(&formula.stores).unwrap().1;
            formula.steps.push(Step::Half(stored));
            formula
                .stores
                .iter_mut()
                .filter(|(_, step)| *step == stored)
                .for_each(|(_, step)| *step = formula.steps.len() - 1);
            "another formula"
        }
    }
}
