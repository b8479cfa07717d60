//! The instructions of a built file, as GNU `objdump` reads them.

use crate::Result;
use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::path::Path;
use std::process::Command;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Architecture {
    X86,
    Aarch64,
    Thumb,
    Riscv,
}

impl Architecture {
    /// What the names of its compiler and binary utilities start with.
    pub fn tool_prefix(self) -> &'static str {
        match self {
            Self::X86 => "x86_64-linux-gnu-",
            Self::Aarch64 => "aarch64-linux-gnu-",
            Self::Thumb => "arm-none-eabi-",
            Self::Riscv => "riscv64-unknown-elf-",
        }
    }

    pub fn tool(self, name: &str) -> Command {
        Command::new(format!("{}{name}", self.tool_prefix()))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Instruction {
    pub address: u64,
    pub mnemonic: String,
    pub operands: Vec<String>,
}

impl Instruction {
    fn parse(line: &str) -> Option<Self> {
        let (address, text) = line.trim().split_once(':')?;
        let address = u64::from_str_radix(address, 16).ok()?;
        let text = ["//", "@", "<", " # "]
            .iter()
            .fold(text, |text, comment| text.split(comment).next().unwrap_or(text))
            .trim();
        // This only tells two encodings of one instruction apart.
        let text = text.trim_start_matches("{evex} ");
        let (mnemonic, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        let mut depth = 0;
        let separates = |c: char| {
            depth += i32::from("[{".contains(c)) - i32::from("]}".contains(c));
            c == ',' && depth == 0
        };
        let operands = rest.split(separates).map(str::trim).filter(|operand| !operand.is_empty());
        Some(Self { address, mnemonic: mnemonic.into(), operands: operands.map(String::from).collect() })
    }
}

impl std::fmt::Display for Instruction {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "{} {}", self.mnemonic, self.operands.join(", "))
    }
}

#[derive(Clone, Default)]
pub struct Listing {
    /// The address of each function, by the last part of its name.
    pub symbols: HashMap<String, u64>,
    pub functions: BTreeMap<u64, Vec<Instruction>>,
}

/// What a command prints, if it succeeds.
pub fn output_of(command: &mut Command) -> Result<String> {
    let name = command.get_program().display().to_string();
    let output = command.output().map_err(|error| format!("cannot run {name}: {error}"))?;
    if !output.status.success() {
        return Err(format!("{name} failed: {}", String::from_utf8_lossy(&output.stderr).trim()));
    }
    String::from_utf8(output.stdout).map_err(|_| format!("{name} printed something that is not text"))
}

/// A function in a file's table of symbols.
pub struct Symbol {
    pub name: String,
    pub addresses: Range<u64>,
}

/// The functions of `file` whose names start with `module`, without that.
pub fn symbols(architecture: Architecture, file: &Path, module: &str) -> Result<Vec<Symbol>> {
    let mut symbols = Vec::new();
    for line in
        output_of(architecture.tool("nm").args(["--demangle", "--print-size", "--defined-only"]).arg(file))?.lines()
    {
        let [address, size, "t" | "T", name] = line.split(' ').collect::<Vec<_>>()[..] else { continue };
        let Some(name) = name.strip_prefix(module) else { continue };
        let [address, size] = [address, size].map(|hex| u64::from_str_radix(hex, 16).map_err(|_| line.to_string()));
        let address = address?;
        symbols.push(Symbol { name: name.into(), addresses: address..address + size? });
    }
    Ok(symbols)
}

impl Listing {
    /// The functions of `file` whose names are `module` followed by one that is `wanted`.
    pub fn read(architecture: Architecture, file: &Path, module: &str, wanted: impl Fn(&str) -> bool) -> Result<Self> {
        let mut symbols = symbols(architecture, file, module)?;
        symbols.retain(|symbol| wanted(&symbol.name));
        Self::of(architecture, file, &symbols)
    }

    /// These functions of `file`.
    pub fn of(architecture: Architecture, file: &Path, symbols: &[Symbol]) -> Result<Self> {
        let (mut listing, mut ends) = (Self::default(), BTreeMap::new());
        for Symbol { name, addresses } in symbols {
            if listing.symbols.insert(name.clone(), addresses.start).is_some() {
                return Err(format!("{} defines {name} twice", file.display()));
            }
            ends.insert(addresses.start, addresses.end);
        }
        let (Some(&start), Some(&stop)) = (ends.keys().next(), ends.values().max()) else { return Ok(listing) };
        let mut objdump = architecture.tool("objdump");
        // A relocation that is still to be made shows as a line, which is no known instruction.
        objdump.args(["--disassemble", "--disassemble-zeroes", "--reloc", "--no-show-raw-insn"]);
        objdump.args(match architecture {
            Architecture::X86 => Some("-Mintel"),
            Architecture::Riscv => Some("-Mno-aliases,numeric"),
            _ => None,
        });
        objdump.arg(format!("--start-address={start}")).arg(format!("--stop-address={stop}")).arg(file);
        for instruction in output_of(&mut objdump)?.lines().filter_map(Instruction::parse) {
            if let Some((&start, &end)) = ends.range(..=instruction.address).next_back()
                && instruction.address < end
            {
                listing.functions.entry(start).or_default().push(instruction);
            }
        }
        Ok(listing)
    }

    /// The function with an instruction at this address, and the index of that.
    pub fn locate(&self, address: u64) -> Result<(u64, usize)> {
        let (&start, function) = self.functions.range(..=address).next_back().ok_or("it leaves the routines")?;
        let index = function.binary_search_by_key(&address, |instruction| instruction.address);
        index.map(|index| (start, index)).map_err(|_| format!("no instruction of a routine is at {address:#x}"))
    }
}
