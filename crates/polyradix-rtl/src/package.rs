//! The files that differ from curve to curve.

use crate::assembler::{Line, Program};
use crate::datapath::{DIGIT, Datapath};
use crate::domain::Domain;
use crate::isa::{Command, Instruction, Modulus, Op, Operand, Request, Status, WINDOW};
use crate::registers::{FIRST_CONSTANT, ZERO};
use num_bigint::BigUint;
use std::fmt::Debug;

/// A name such as `OP_SHIFT_LEFT`.
fn name(prefix: &str, variant: impl Debug) -> String {
    let letters = format!("{variant:?}");
    let spelt = letters.chars().map(|c| if c.is_uppercase() { format!("_{c}") } else { c.to_uppercase().to_string() });
    prefix.to_owned() + &spelt.collect::<String>()
}

fn codes(prefix: &str, variants: &[impl Debug]) -> Vec<(String, usize)> {
    variants.iter().enumerate().map(|(code, variant)| (name(prefix, variant), code)).collect()
}

fn commands() -> Vec<(String, usize)> {
    Command::ALL.iter().map(|command| (name("COMMAND", command), command.code())).collect()
}

/// What the driver compares, to tell that the core is for its curve. It guards against a mistake, and no more.
fn curve_id(domain: &Domain) -> BigUint {
    const LARGEST_32_BIT_PRIME: u32 = 0xffff_fffb;
    let numbers = [&domain.p, &domain.a, &domain.b, &domain.n];
    numbers.into_iter().fold(BigUint::ZERO, |id, number| (id * 0x9e37_79b9u32 + number) % LARGEST_32_BIT_PRIME)
}

/// −1/m modulo 2^DIGIT.
fn montgomery_factor(modulus: &BigUint) -> BigUint {
    let base = BigUint::from(1u32) << DIGIT;
    &base - modulus.modinv(&base).expect("the modulus is odd")
}

/// `ec_pkg.sv`.
pub fn package(domain: &Domain, datapath: Datapath, program: &Program, constants: &[BigUint]) -> String {
    let integers = [
        ("BITS", datapath.bits, "of an element"),
        ("WORDS", datapath.words(), "of 32 bits in an element"),
        ("DIGIT", DIGIT, "the bits of each operand of a DSP block"),
        ("DIGITS", datapath.digits(), "in an element"),
        ("DSPS", datapath.dsps, "in the multiplier"),
        ("SLICES", datapath.slices, "the cycles of an element times a digit"),
        ("PERIOD", datapath.period(), "the cycles of a step that reduces on the DSP blocks"),
        ("WINDOW", WINDOW, "the bits in a window of a secret scalar"),
        ("PROGRAM_ADDRESS", address_bits(program), "its bits"),
        ("DELAY", delay_bits(program), "the bits of the wait after an instruction"),
        ("FIRST_CONSTANT", FIRST_CONSTANT.into(), "the first register that cannot be written"),
    ];
    let mut text = String::from(
        "// The curve, and the sizes for which ec_microcode was scheduled. Neither holds without the other.\n",
    );
    text += "package ec_pkg;\n";
    for (name, value, meaning) in integers {
        text += &format!("  localparam integer {name} = {value};  // {meaning}\n");
    }
    let numbers = [
        ("SPARSE", 1, u8::from(datapath.is_sparse).into()),
        ("PRIME", datapath.bits, domain.p.clone()),
        ("ORDER", datapath.bits, domain.n.clone()),
        ("PRIME_FACTOR", DIGIT, montgomery_factor(&domain.p)),
        ("ORDER_FACTOR", DIGIT, montgomery_factor(&domain.n)),
        ("CURVE_ID", 32, curve_id(domain)),
        ("ZERO", 8, ZERO.0.into()),
    ];
    for (name, bits, value) in numbers {
        text += &format!("  localparam [{}:0] {name} = {bits}'h{value:x};\n", bits - 1);
    }

    text += "\n  // Not every code is named in the sources.\n  // verilator lint_off UNUSEDPARAM\n";
    let groups = [
        (2, codes("REQUEST", Request::ALL)),
        (3, codes("OPERAND", Operand::ALL)),
        (3, commands()),
        (3, codes("STATUS", Status::ALL)),
        (5, codes("OP", Op::ALL)),
    ];
    for (bits, group) in groups {
        text.extend(
            group.iter().map(|(name, code)| format!("  localparam [{}:0] {name} = {bits}'d{code};\n", bits - 1)),
        );
    }
    text += "  // verilator lint_on UNUSEDPARAM\n\n";

    let words = (0..datapath.words()).flat_map(|word| constants.iter().map(move |c| c.iter_u32_digits().nth(word)));
    let mut words: Vec<_> = words.map(|word| format!("32'h{:08x}", word.unwrap_or(0))).collect();
    words.reverse();
    let lines: Vec<_> = words.chunks(8).map(|line| line.join(", ")).collect();
    text += "  // From its low end: word 0 of each constant register, then word 1 of each, and so on.\n";
    text + &format!(
        "  localparam [{}:0] CONSTANTS = {{\n    {}\n  }};\nendpackage\n",
        32 * words.len() - 1,
        lines.join(",\n    ")
    )
}

fn address_bits(program: &Program) -> usize {
    program.lines.len().next_power_of_two().ilog2() as usize
}

fn delay_bits(program: &Program) -> usize {
    let longest = program.lines.iter().map(|line| line.instruction.delay).max();
    longest.map_or(1, |delay| delay.ilog2() as usize + 1)
}

fn listing(line: &Line) -> String {
    let Instruction { op, modulus, destination, a, b, target, delay } = line.instruction;
    let operands = match (line.jumps_to, target) {
        (Some(label), _) => format!(" {label:?}"),
        (None, Some(status)) if op == Op::Finish => format!(" {:?}", Status::ALL[status]),
        (None, Some(_)) => String::new(),
        (None, None) => {
            format!(" r{}, {a}, {b}{}", destination.0, if modulus == Modulus::Order { " mod n" } else { "" })
        }
    };
    format!("{op:?}{operands}{}", if delay > 0 { format!("; wait {delay}") } else { String::new() })
}

/// `ec_microcode.sv`.
pub fn microcode(program: &Program) -> String {
    let delay_bits = delay_bits(program);
    let bits = Instruction::BITS + delay_bits;
    let (top, last) = (bits - 1, (1 << address_bits(program)) - 1);
    let mut text = format!(
        "`default_nettype none

module ec_microcode (
    input  wire clk,
    input  wire fetch,
    input  wire [ec_pkg::PROGRAM_ADDRESS-1:0] address,
    output logic [{top}:0] instruction
);
  logic [{top}:0] code[0:{last}];

  always @(posedge clk) if (fetch) instruction <= code[address];

"
    );
    for (address, line) in program.lines.iter().enumerate() {
        text.extend(line.labels.iter().map(|label| format!("  // {label:?}:\n")));
        text += &format!(
            "  initial code[{address}] = {bits}'h{:010x};  // {}\n",
            line.instruction.encode(delay_bits),
            listing(line)
        );
    }
    text + "endmodule\n\n`default_nettype wire\n"
}

/// `ec_curve.h`.
pub fn header(domain: &Domain, datapath: Datapath) -> String {
    let sizes = [
        ("FIELD_BYTES", domain.p.bits().div_ceil(8) as usize),
        ("SCALAR_BYTES", domain.n.bits().div_ceil(8) as usize),
        ("ORDER_BITS", domain.n.bits() as usize),
        ("WORDS", datapath.words()),
    ];
    let sizes = sizes.map(|(name, value)| (name.to_owned(), value)).to_vec();
    let mut text = format!("#ifndef EC_CURVE_H\n#define EC_CURVE_H\n\n#define EC_CURVE_ID {:#x}u\n", curve_id(domain));
    for group in [sizes, codes("OPERAND", Operand::ALL), commands(), codes("STATUS", Status::ALL)] {
        text.extend(group.iter().map(|(name, value)| format!("#define EC_{name} {value}\n")));
        text += "\n";
    }
    text + "#endif\n"
}
