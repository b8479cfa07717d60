//! The portable twin of the vector routines: it interprets the very instructions that the assembly has, registers and
//! all, one lane at a time. In every build it also checks that no sum leaves its 64 bits, since only tests run it.
//!
//! The generator's `vectors/twin.rs` describes the bytes.

#![cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]

use crate::routine::Routine;
use alloc::vec;
use core::ops::Range;

include!(concat!(env!("OUT_DIR"), "/opcodes.rs"));
static INSTRUCTIONS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/twins.bin"));

const LOW: u64 = (1 << 52) - 1;

/// Where an operand is, and a mask of the lane numbers that tells which of its words a lane has.
type Operand = (*mut u64, usize);

/// Notes an overflow without a branch, since the check for constant time follows secrets through here.
fn lane(code: Opcode, immediate: u8, [old, a, b]: [u64; 3], has_overflowed: &mut bool) -> u64 {
    let product = || u128::from(a & LOW) * u128::from(b & LOW);
    let mut checked = |(sum, overflows): (i64, bool)| {
        *has_overflowed |= overflows;
        sum as u64
    };
    match code {
        Opcode::Zero => 0,
        Opcode::Add => checked((a as i64).overflowing_add(b as i64)),
        Opcode::Sub => checked((a as i64).overflowing_sub(b as i64)),
        Opcode::And | Opcode::Test => a & b,
        Opcode::ShiftLeft => b << immediate,
        Opcode::ShiftRight => (b as i64 >> immediate) as u64,
        Opcode::AddLow => checked((old as i64).overflowing_add((product() as u64 & LOW) as i64)),
        Opcode::AddHigh => checked((old as i64).overflowing_add((product() >> 52) as i64)),
        _ => b,
    }
}

/// Runs the instructions in `range` on P, Q, Out and the constants.
///
/// # Safety
///
/// As for the routine that they are of.
#[inline(never)]
pub unsafe fn run(
    range: Range<usize>,
    subroutines: &[Routine],
    [p, q, out, constants]: [*mut u64; 4],
    mut count: usize,
) {
    let short = |bytes: &[u8]| usize::from(u16::from_le_bytes([bytes[0], bytes[1]]));
    let (header, mut rest) = INSTRUCTIONS[range].split_at(3);
    let (lanes, mut frame, mut registers) = (usize::from(header[0]), vec![0u64; short(&header[1..])], [0u64; 32 * 8]);
    let (bases, registers) = ([p, q, out, constants, frame.as_mut_ptr()], registers.as_mut_ptr());
    let (mut tested, mut repeated, mut has_overflowed) = ([0; 8], rest, false);
    while let [code, kind, only, immediate, operands, ref after @ ..] = *rest {
        rest = after;
        let mut at: [Operand; 3] = [(registers, 0); 3];
        for at in &mut at[..operands.into()] {
            let (tag, length) = (usize::from(rest[0]), if rest[0] < 32 { 1 } else { 3 });
            *at = match tag {
                ..32 => (registers.wrapping_add(8 * tag), 7),
                _ => (bases[tag % 8].wrapping_add(short(&rest[1..])), [7, 0, 1][tag / 8 - 4]),
            };
            rest = &rest[length..];
        }
        let code = OPCODES[usize::from(code)];
        match code {
            // SAFETY: the generator passes a subroutine three elements within the operands and the frame.
            Opcode::Call => unsafe { subroutines[usize::from(immediate)](at[0].0, at[1].0, at[2].0, constants, 1) },
            Opcode::Repeat => repeated = rest,
            Opcode::Until => {
                count -= 1;
                rest = if count > 0 { repeated } else { rest };
            }
            _ => {
                // SAFETY: an operand is a register, or lies within an argument or the frame.
                let read = |(words, mask): Operand, lane: usize| unsafe { *words.add(lane & mask) };
                let [a, b] = [2, 1].map(|back| at[usize::from(operands).saturating_sub(back)]);
                let (mut result, lanes) = ([0; 8], if let Opcode::StorePair = code { 2 } else { lanes });
                for (i, result) in result.iter_mut().enumerate().take(lanes) {
                    let from = if let Opcode::Permute = code { usize::from(immediate >> (2 * i) & 3) } else { i };
                    let (old, inside) = (read(at[0], i), kind == 2 || only >> i & 1 == 1);
                    let inputs = [old, read(a, i), read(b, from)];
                    let new = if inside { lane(code, immediate, inputs, &mut has_overflowed) } else { 0 };
                    *result = match (kind, code) {
                        (2, _) => new & tested[i] | old & !tested[i],
                        (_, Opcode::Test) => crate::select::mask(new != 0),
                        (0, _) if !inside => old,
                        _ => new,
                    };
                }
                match code {
                    Opcode::Test => tested = result,
                    // SAFETY: as for `read`. Volatile, or it would become a call of memcpy, which is slower.
                    _ => (0..lanes).for_each(|i| unsafe { at[0].0.add(i).write_volatile(result[i]) }),
                }
            }
        }
    }
    assert!(!crate::declassify(has_overflowed), "a limb overflowed");
}
