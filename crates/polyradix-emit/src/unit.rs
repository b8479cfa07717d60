//! A C file as named pieces. Only what its entries reach is written, and the same walk adds up its flash and stack.
//!
//! In a template, `//@ name` begins a piece. The tests on the device hold the sums of their `sizes` to what is built.

use crate::backend::Assembly;
use crate::device::Device;
use crate::{sizes, templates};
use minijinja::{Value, context};
use std::collections::BTreeMap;

/// A call of assembly can make its caller save a register more than was measured around a call of C.
const STACK_MARGIN: usize = 8;
/// The function that holds the assembly is one return.
const HOLDER_BYTES: usize = 4;

/// Where a piece stands in the file.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Section {
    Constants,
    Data,
    Code,
}

#[derive(Clone)]
struct Piece {
    section: Section,
    text: String,
    /// A statement of the one function that holds all assembly.
    assembly: String,
    flash: usize,
    frame: usize,
}

impl Piece {
    fn new(section: Section, text: String, flash: usize) -> Self {
        Self { section, text, assembly: String::new(), flash, frame: 0 }
    }

    /// The words of its text outside comments, and what its assembly calls.
    fn identifiers(&self) -> impl Iterator<Item = &str> {
        let text = if self.section == Section::Code { &self.text[..] } else { "" };
        let code = text.split("/*").map(|part| part.split_once("*/").map_or(part, |(_, code)| code));
        let words = code.flat_map(|code| code.split(|c: char| !c.is_ascii_alphanumeric() && c != '_'));
        let called = self.assembly.split("\"bl ").skip(1).filter_map(|call| call.split('\\').next());
        words.filter(|word| !word.is_empty()).chain(called)
    }
}

/// A piece that an entry needs, with the deepest stack of a call to it.
struct Reached<'u> {
    name: &'u str,
    depth: usize,
}

/// Bytes of memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Footprint {
    /// The deepest stack. There is no other RAM.
    pub stack: usize,
    /// Code and tables.
    pub flash: usize,
}

/// Bytes between braces, sixteen to a line. The lines after the first start with `indent`.
pub fn initializer(bytes: &[u8], indent: &str) -> String {
    let line = |bytes: &[u8]| Vec::from_iter(bytes.iter().map(|byte| format!("{byte:#04x}"))).join(", ");
    format!("{{{}}}", Vec::from_iter(bytes.chunks(16).map(line)).join(&format!(",\n{indent}")))
}

#[derive(Clone)]
pub struct TranslationUnit {
    /// What starts the name of each routine in assembly. In a bare multiplication it is the name of the entry.
    entry_name: String,
    pub device: Device,
    constants: BTreeMap<&'static str, i64>,
    pieces: BTreeMap<String, Piece>,
}

impl TranslationUnit {
    pub fn new(entry_name: &str, device: Device) -> Self {
        let mut unit =
            Self { entry_name: entry_name.into(), device, constants: BTreeMap::new(), pieces: BTreeMap::new() };
        unit.define("CORTEX_M0", device == Device::CortexM0);
        unit.define("LIMB_BITS", device.core().limb_bits);
        unit.define("RV32IM", device == Device::Rv32im);
        unit
    }

    pub fn entry_name(&self) -> &str {
        &self.entry_name
    }

    pub fn define(&mut self, name: &'static str, value: impl TryInto<i64>) {
        let value = value.try_into().ok().expect("a constant is small");
        let literal = match value {
            ..0 => format!("({value})"),
            0x10000.. => format!("{value:#x}u"),
            _ => value.to_string(),
        };
        self.constants.insert(name, value);
        let text = format!("#define {name} {literal}\n");
        self.pieces.insert(name.into(), Piece::new(Section::Constants, text, 0));
    }

    pub fn constant(&self, name: &str) -> usize {
        self.constants.get(name).map_or(0, |&value| value as usize)
    }

    pub fn array(&mut self, name: &str, words: &[u32]) {
        let row =
            |words: &[u32]| format!("   {}\n", words.iter().map(|word| format!(" {word:#010x},")).collect::<String>());
        let rows: String = words.chunks(8).map(row).collect();
        let text = format!("static const uint32_t {name}[{}] = {{\n{rows}}};\n", words.len());
        self.pieces.insert(name.into(), Piece::new(Section::Data, text, 4 * words.len()));
    }

    pub fn bytes(&mut self, name: &str, bytes: &[u8]) {
        let text = format!("static const uint8_t {name}[{}] = {};\n", bytes.len(), initializer(bytes, "    "));
        let flash = bytes.len().next_multiple_of(4);
        self.pieces.insert(name.into(), Piece::new(Section::Data, text, flash));
    }

    /// Room for an array that is slow to compute.
    pub fn reserve(&mut self, name: &str, words: usize) {
        self.pieces.insert(name.into(), Piece::new(Section::Data, String::new(), 4 * words));
    }

    /// A function, a macro or a type. It replaces any other of its name, and its arrays are added to its frame.
    pub fn function(&mut self, name: &str, text: String, flash: usize, frame: usize) {
        let frame = frame + text.lines().map(|line| self.bytes_declared(line)).sum::<usize>().next_multiple_of(8);
        self.pieces.insert(name.into(), Piece { frame, ..Piece::new(Section::Code, text, flash) });
    }

    /// The same for a function in assembly, of which `text` is all that C sees.
    pub fn assembly(&mut self, name: &str, text: String, symbol: &str, code: &Assembly) {
        let body: String = code.lines.iter().map(|line| format!("        \"{line}\\n\"\n")).collect();
        let assembly = format!("    __asm__(\n        BEGIN(\"{symbol}\")\n{body}        END(\"{symbol}\")\n    );\n");
        self.pieces
            .insert(name.into(), Piece { assembly, frame: code.frame, ..Piece::new(Section::Code, text, code.bytes) });
    }

    /// The same, for a function whose size was measured.
    pub fn measured_function(&mut self, name: &str, text: String) {
        let Footprint { flash, stack } = sizes::measured(self.device, name, &text, self.constant("N"));
        self.function(name, text, flash, stack);
    }

    /// Gives a function another name, and frees its old one.
    pub fn rename(&mut self, old: &str, new: &str) {
        let piece = self.pieces.remove(old).expect("there is such a function");
        self.pieces.insert(new.into(), Piece { text: piece.text.replacen(old, new, 1), ..piece });
    }

    fn bytes_declared(&self, line: &str) -> usize {
        let width = match line.trim_start().split(' ').next() {
            _ if line.contains('=') => return 0,
            Some("uint32_t" | "int32_t") => 4,
            Some("uint8_t") => 1,
            Some("hash_word") => self.constant("HASH_WORD_BYTES"),
            Some("ec_hash_state") => return 24 * self.constant("HASH_WORD_BYTES") + 8,
            Some("step") => self.constant("STEP_BYTES"),
            _ => return 0,
        };
        let factor = |word: &str| word.parse().unwrap_or_else(|_| self.constant(word));
        let length =
            |sum: &str| sum.split(" + ").map(|term| term.split(" * ").map(factor).product::<usize>()).sum::<usize>();
        line.split(['[', ']']).skip(1).step_by(2).map(|sum| (width * length(sum)).next_multiple_of(4)).sum()
    }

    /// Adds the pieces of a template, which sees the constants that are defined by now.
    pub fn include(&mut self, template: &str) {
        let constants = Value::from_pairs(self.constants.clone());
        let text = templates::render(template, context! { function => self.entry_name(), ..constants });
        for piece in text.split("//@ ").skip(1) {
            let (name, body) = piece.trim_end().split_once('\n').expect("a piece has a name and a body");
            self.measured_function(name, format!("{body}\n"));
        }
    }

    /// Lists each piece that `name` needs before its users, and returns the depth of `name`.
    fn walk<'u>(&'u self, name: &'u str, reached: &mut Vec<Reached<'u>>) -> usize {
        if let Some(known) = reached.iter().find(|known| known.name == name) {
            return known.depth;
        }
        let piece = &self.pieces[name];
        let needs = piece.identifiers().filter(|&word| word != name && self.pieces.contains_key(word));
        let depth = piece.frame + needs.map(|word| self.walk(word, reached)).max().unwrap_or(0);
        reached.push(Reached { name, depth });
        depth
    }

    /// The flash of all that these pieces need, and the stack of the deepest.
    pub fn footprint(&self, roots: &[&str]) -> Footprint {
        let mut reached = Vec::new();
        let stack = roots.iter().map(|root| self.walk(root, &mut reached)).max().unwrap_or(0);
        let flash: usize = reached.iter().map(|piece| self.pieces[piece.name].flash).sum();
        let holder = HOLDER_BYTES * self.constant("HAS_ASSEMBLY");
        Footprint { stack: stack + STACK_MARGIN, flash: flash + holder + self.device.core().helper_bytes }
    }

    pub fn text(&self, roots: &[&str]) -> String {
        let mut reached = Vec::new();
        roots.iter().for_each(|root| _ = self.walk(root, &mut reached));
        reached.sort_by_key(|&Reached { name, .. }| {
            Some(self.pieces[name].section).map(|s| (s, (s != Section::Code).then_some(name)))
        });
        let pieces = reached.iter().map(|piece| &self.pieces[piece.name]);
        let assembly: String = pieces.clone().map(|piece| &piece.assembly[..]).collect();
        let holder = (!assembly.is_empty()).then(|| format!("\nHOLDER void holds_assembly(void) {{\n{assembly}}}\n"));
        let pieces = pieces.filter(|piece| !piece.text.is_empty());
        let texts = pieces.flat_map(|piece| [if piece.section == Section::Constants { "" } else { "\n" }, &piece.text]);
        texts.chain(holder.as_deref()).collect()
    }
}
