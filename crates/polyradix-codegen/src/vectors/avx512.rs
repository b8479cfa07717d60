//! Allocated vector instructions as assembly for AVX-512 F, VL and IFMA, in Intel syntax.

use super::builder::{Mask, Opcode, VectorOp};
use crate::abi::{Entry, Literals};
use crate::machine::{Action, Address, AddressBase, Listing, LoadSpan, Location, PlacedLine};
use crate::words::x86::reserve;

/// The register of each argument. A routine that calls keeps the first three at the bottom of its frame.
pub(super) const ARGUMENTS: [&str; 4] = ["rdi", "rsi", "rdx", "rcx"];

fn memory(address: Address) -> String {
    memory_in(ARGUMENTS, address)
}

pub(super) fn memory_in(arguments: [&str; 4], Address { base, offset, .. }: Address) -> String {
    format!(
        "[{} + {}]",
        if let AddressBase::Argument(operand) = base { arguments[operand as usize] } else { "rsp" },
        8 * offset
    )
}

/// The lines that make room for so many words, aligned for any vector. `leave` undoes them.
pub(super) fn open_frame(words: usize) -> Vec<String> {
    [vec!["push rbp\nmov rbp, rsp\nand rsp, -64".into()], reserve((8 * words).next_multiple_of(64))].concat()
}

/// The masks in `k1` to `k6`, the one that was used longest ago first. `k7` takes the result of a test.
#[derive(Default)]
struct Masks(Vec<(u8, usize)>);

impl Masks {
    /// The register with these lanes, which `lines` load if need be.
    fn register(&mut self, lanes: u8, lines: &mut Vec<String>, literals: &mut Literals) -> usize {
        let register = match self.0.iter().position(|&(known, _)| known == lanes) {
            Some(i) => self.0.remove(i).1,
            None => {
                let register = if self.0.len() == 6 { self.0.remove(0).1 } else { self.0.len() + 1 };
                lines.push(format!("kmovw k{register}, word ptr [rcx + {}]", 8 * literals.place(lanes.into())));
                register
            }
        };
        self.0.push((lanes, register));
        register
    }
}

pub fn text(listing: &Listing<VectorOp>, lanes: usize, entry: Entry, literals: &mut Literals) -> String {
    let name = |location: Location| match location {
        Location::Register(register) => format!("{}mm{register}", if lanes == 4 { 'y' } else { 'z' }),
        Location::Memory(address @ Address { span: LoadSpan::Word, .. }) => {
            format!("qword ptr {}{{{{1to{lanes}}}}}", memory(address))
        }
        Location::Memory(address) => memory(address),
    };
    let is_call = |action: &Action<VectorOp>| matches!(action, Action::Op(VectorOp { code: Opcode::Call, .. }));
    let in_frame = |at: &Location| matches!(at, Location::Memory(Address { base: AddressBase::Frame, .. }));
    let has_frame = listing.lines.iter().any(|line| line.at.iter().any(in_frame));
    let (mut lines, mut masks) = (Vec::<String>::new(), Masks::default());
    if has_frame {
        lines.extend(open_frame(listing.frame));
    }
    if listing.lines.iter().any(|line| is_call(&line.action)) {
        lines.push("mov [rsp], rdi\nmov [rsp + 8], rsi\nmov [rsp + 16], rdx".into());
    }
    for PlacedLine { action, at } in &listing.lines {
        let VectorOp { code, mask, immediate } = if let Action::Op(op) = action { *op } else { Opcode::Copy.into() };
        let mask = match mask {
            Mask::All => String::new(),
            Mask::Only(only) => format!("{{{{k{}}}}}", masks.register(only, &mut lines, literals)),
            Mask::Zeroing(only) => format!("{{{{k{}}}}}{{{{z}}}}", masks.register(only, &mut lines, literals)),
            Mask::Tested => "{{k7}}".into(),
        };
        // With one input, the result is the other.
        let binary = |mnemonic: &str| {
            format!("{mnemonic} {}{mask}, {}, {}", name(at[0]), name(at[at.len() - 2]), name(at[at.len() - 1]))
        };
        let unary = |mnemonic: &str| format!("{mnemonic} {}{mask}, {}, {immediate}", name(at[0]), name(at[1]));
        lines.push(match (code, &at[..]) {
            (Opcode::Copy, &[to, Location::Memory(from)]) if from.span != LoadSpan::Whole => {
                let mnemonic = if from.span == LoadSpan::Word { "vpbroadcastq" } else { "vbroadcasti32x4" };
                format!("{mnemonic} {}{mask}, {}", name(to), memory(from))
            }
            (Opcode::Copy, _) => format!("vmovdqu64 {}{mask}, {}", name(at[0]), name(at[1])),
            (Opcode::Permute, _) => unary("vpermq"),
            (Opcode::Zero, &[Location::Register(i)]) => format!("vpxorq xmm{i}, xmm{i}, xmm{i}"),
            (Opcode::Add, _) => binary("vpaddq"),
            (Opcode::Sub, _) => binary("vpsubq"),
            (Opcode::And, _) => binary("vpandq"),
            (Opcode::ShiftLeft, _) => unary("vpsllq"),
            (Opcode::ShiftRight, _) => unary("vpsraq"),
            (Opcode::AddLow, _) => binary("vpmadd52luq"),
            (Opcode::AddHigh, _) => binary("vpmadd52huq"),
            (Opcode::Test, _) => format!("vptestmq k7{mask}, {}, {}", name(at[0]), name(at[1])),
            (Opcode::StorePair, &[to, Location::Register(i)]) => format!("vmovdqu64 {}, xmm{i}", name(to)),
            (Opcode::Call, _) => {
                masks = Masks::default();
                let ([a, b, out], callee) = ([0, 1, 2].map(|i| name(at[i])), ["mul", "sqr"][usize::from(immediate)]);
                let restore = "mov rdi, [rsp]\nmov rsi, [rsp + 8]\nmov rdx, [rsp + 16]";
                format!("lea rdx, {out}\nlea rax, {a}\nlea rsi, {b}\nmov rdi, rax\ncall {{{callee}}}\n{restore}")
            }
            (Opcode::Repeat, _) => "2:".into(),
            (Opcode::Until, _) => "dec r8\njnz 2b".into(),
            (Opcode::Zero | Opcode::StorePair, _) => unreachable!("these work on a register"),
        });
    }
    lines.extend(has_frame.then(|| "leave".into()));
    lines.extend((entry != Entry::Subroutine).then(|| "vzeroupper".into()));
    lines.join("\n") + "\nret"
}
