//! What AArch64 and Thumb-2 share: sums whose carry flag is the opposite of a borrow, and loads and stores.

use super::state::{Cell, Flags, State};
use super::{number, unknown};
use crate::Result;
use crate::circuit::{Node, ZERO};

/// `add`, `adc`, `sub` or `sbc`, which sets the flags if an `s` follows.
pub fn sum(s: &mut State, mnemonic: &str, a: Node, b: Node) -> Result<Node> {
    let subtract = mnemonic.starts_with('s');
    let carry = match &mnemonic[..3] {
        "adc" => s.carry()?,
        "sbc" => s.builder.not(s.carry()?),
        _ => ZERO,
    };
    let [sum, carry] = s.builder.sum(a, b, carry, subtract);
    if mnemonic.ends_with('s') {
        s.flags = Flags { carry: Some(if subtract { s.builder.not(carry) } else { carry }), ..Flags::default() };
    }
    Ok(sum)
}

/// Moves registers from or to consecutive words.
pub struct Transfer {
    pub loads: bool,
    /// `None` is the register that reads as 0.
    pub registers: Vec<Option<usize>>,
    pub base: usize,
    pub offset: i64,
    /// What is added to the base register.
    pub writeback: Option<i64>,
}

impl Transfer {
    /// From `[base]`, `[base, #offset]`, `[base, #offset]!` or `[base], #step`.
    pub fn parse(
        loads: bool,
        registers: Vec<Option<usize>>,
        address: &[&str],
        register: fn(&str) -> Result<usize>,
    ) -> Result<Self> {
        let ([memory] | [memory, _]) = address else { return unknown() };
        let (memory, is_early) = memory.strip_suffix('!').map_or((*memory, false), |memory| (memory, true));
        let Some(inside) = memory.strip_prefix('[').and_then(|memory| memory.strip_suffix(']')) else {
            return unknown();
        };
        let (base, offset) = inside.split_once(", ").unwrap_or((inside, "0"));
        let (base, offset) = (register(base)?, number(offset)?);
        let writeback = address.get(1).map(|step| number(step)).transpose()?.or(is_early.then_some(offset));
        Ok(Self { loads, registers, base, offset, writeback })
    }

    pub fn run(self, s: &mut State) -> Result<()> {
        let Self { loads, registers, base, offset, writeback } = self;
        let repeats = (1..registers.len()).any(|i| registers[..i].contains(&registers[i]));
        if loads && repeats || writeback.is_some() && registers.contains(&Some(base)) {
            return Err("its result is unpredictable".into());
        }
        let start = s.register(base);
        let move_base = |s: &mut State, bytes| s.set_register(base, start.offset(bytes)?);
        // The stack pointer moves down before the words are in use, and up after.
        if let Some(bytes @ ..0) = writeback {
            move_base(s, bytes)?;
        }
        for (i, register) in (0..).zip(registers) {
            let at = start.offset(offset)?.offset(i * s.word_bytes())?;
            if loads {
                let cell = s.load(at)?;
                s.set_register(register.map_or_else(unknown, Ok)?, cell)?;
            } else {
                let cell = register.map_or(Cell::Word(ZERO), |register| s.register(register));
                s.store(at, cell)?;
            }
        }
        writeback.filter(|&bytes| bytes > 0).map_or(Ok(()), |bytes| move_base(s, bytes))
    }
}
