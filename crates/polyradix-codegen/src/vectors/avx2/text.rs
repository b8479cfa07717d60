//! Allocated instructions as assembly for AVX2, in Intel syntax.

use super::builder::Instruction;
use crate::abi::Entry;
use crate::machine::{Action, Listing, Location, PlacedLine};
use crate::vectors::avx512::{ARGUMENTS, memory_in, open_frame};

/// A subroutine has its operands in registers of its own, so that its caller need save none.
const PASSED: [&str; 4] = ["r9", "r10", "r11", "rcx"];

fn line(PlacedLine { action, at }: &PlacedLine<Instruction>, arguments: [&str; 4]) -> String {
    let Instruction { mnemonic, immediate } = match action {
        Action::Op(instruction) => *instruction,
        Action::Move => Instruction { mnemonic: "vmovdqu", immediate: None },
    };
    let name = |location: &Location| match *location {
        Location::Register(register) => format!("ymm{register}"),
        Location::Memory(address) => memory_in(arguments, address),
    };
    if mnemonic.starts_with("call") {
        let passed = PASSED.iter().zip(at).map(|(register, at)| format!("lea {register}, {}\n", name(at)));
        return passed.collect::<String>() + mnemonic;
    }
    let operands: Vec<_> = at.iter().map(name).chain(immediate.map(|immediate| immediate.to_string())).collect();
    format!("{mnemonic} {}", operands.join(", "))
}

/// With eight `lanes` the listing runs twice. Before each run the addresses of the operands change to their other four lanes,
/// which takes one bit, since an element is aligned to all eight.
pub fn routine(listing: &Listing<Instruction>, entry: Entry, lanes: usize) -> String {
    let mut lines = if listing.frame > 0 { open_frame(listing.frame) } else { Vec::new() };
    let repeats = entry == Entry::Repeated;
    match (lanes, repeats) {
        (8, true) => lines.push("add r8, r8".into()),
        (8, false) => lines.push("mov r8d, 2".into()),
        _ => {}
    }
    lines.push("2:".into());
    lines.extend((lanes == 8).then(|| "xor rdi, 32\nxor rsi, 32\nxor rdx, 32".into()));
    let arguments = if entry == Entry::Subroutine { PASSED } else { ARGUMENTS };
    lines.extend(listing.lines.iter().map(|placed| line(placed, arguments)));
    lines.extend((lanes == 8 || repeats).then(|| "dec r8\njnz 2b".into()));
    lines.extend((listing.frame > 0).then(|| "leave".into()));
    lines.extend((entry != Entry::Subroutine).then(|| "vzeroupper".into()));
    lines.join("\n") + "\nret"
}
