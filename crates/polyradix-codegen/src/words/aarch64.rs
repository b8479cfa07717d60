//! AArch64 with `mul` and `umulh`: a row adds its low halves on one carry chain, and then its high halves.

use super::isa::{CarryLink, Isa, Shift, Word};
use crate::abi::Entry;
use crate::machine::{Action, Address, AddressBase, Location, Machine, PlacedLine, SideEffect, Use, Value};

/// The arguments stay in `x0` to `x3` and the count in `x4`; a routine that calls keeps the first three in its frame.
/// `x16` and `x17` are scratch, and `x18` is the platform's.
const ARGUMENTS: usize = 4;
const FIRST_SAVED: usize = 19;
/// The words from its base at which a pair can start.
const PAIR_REACH: usize = 64;

/// An operation is its text, with `$0`, `$1` and `$2` for its operands.
pub struct Aarch64 {
    machine: Machine<String>,
    calls: bool,
}

impl Aarch64 {
    pub fn new() -> Self {
        let mut machine = Machine::new(1, ARGUMENTS + 2);
        machine.loads_pairs = true;
        Self { machine, calls: false }
    }

    /// `name` on these words, then `rest`.
    fn define(&mut self, name: &str, words: &[Word], rest: &str, effect: SideEffect) -> Value {
        let value = self.machine.value();
        let (mut text, mut operands) = (format!("{name} $0"), vec![Use::Defines(value)]);
        for word in words {
            text += &word.map_or(", xzr".into(), |_| format!(", ${}", operands.len()));
            operands.extend(word.map(Use::Register));
        }
        self.machine.push(text + rest, operands, effect);
        value
    }

    fn pure(&mut self, name: &str, a: Value, b: Value) -> Value {
        self.define(name, &[Some(a), Some(b)], "", SideEffect::None)
    }
}

fn base_of(address: Address) -> String {
    if let AddressBase::Argument(operand) = address.base { format!("x{}", operand as usize) } else { "sp".into() }
}

/// Adds or subtracts any number of bytes, twelve bits at a time.
fn offset(name: &str, to: &str, from: &str, bytes: usize) -> String {
    let low = format!("{name} {to}, {from}, #{}", bytes % 4096);
    if bytes < 4096 { low } else { format!("{low}\n{name} {to}, {to}, #{}, lsl #12", bytes / 4096) }
}

fn name(location: Location) -> String {
    match location {
        Location::Register(register) => format!("x{register}"),
        Location::Memory(address) => format!("[{}, #{}]", base_of(address), 8 * address.offset),
    }
}

fn single(line: &PlacedLine<String>) -> String {
    let text = match (&line.action, &line.at[..]) {
        (Action::Op(text), _) => text,
        (_, [Location::Memory(_), _]) => "str $1, $0",
        (_, [_, Location::Memory(_)]) => "ldr $0, $1",
        _ => "mov $0, $1",
    };
    line.at.iter().enumerate().fold(text.to_string(), |text, (i, &at)| text.replace(&format!("${i}"), &name(at)))
}

/// Two loads or two stores of neighbouring words as one instruction, if that can reach them.
fn paired(first: &PlacedLine<String>, second: &PlacedLine<String>) -> Option<String> {
    use Location::Memory;
    let (Action::Move, Action::Move) = (&first.action, &second.action) else { return None };
    let (instruction, [a, b], [at, next]) = match (&first.at[..], &second.at[..]) {
        (&[Memory(at), a], &[Memory(next), b]) => ("stp", [a, b], [at, next]),
        (&[a, Memory(at)], &[b, Memory(next)]) if a != b => ("ldp", [a, b], [at, next]),
        _ => return None,
    };
    (next == at.plus(1) && at.offset < PAIR_REACH)
        .then(|| format!("{instruction} {}, {}, {}", name(a), name(b), name(Memory(at))))
}

impl Isa for Aarch64 {
    /// On Neoverse N1 a whole product keeps the multiplier for seven cycles.
    const HAS_SLOW_PRODUCTS: bool = true;

    fn at(&mut self, address: Address) -> Value {
        self.machine.held(Location::Memory(address))
    }

    fn store(&mut self, address: Address, words: &[Word]) {
        for (i, &word) in words.iter().enumerate() {
            let word = word.unwrap_or_else(|| self.define("mov", &[None], "", SideEffect::None));
            self.machine.store(address.plus(i), word);
        }
    }

    fn area(&mut self, words: usize) -> Address {
        self.machine.area(words)
    }

    fn call(&mut self, square: bool, [a, b, out]: [Address; 3]) {
        let [a, out, b] =
            [("x16", a), ("x2", out), ("x1", b)].map(|(to, at)| offset("add", to, &base_of(at), 8 * at.offset));
        let name = if square { "sqr" } else { "mul" };
        let text = format!("{a}\n{out}\n{b}\nmov x0, x16\nbl {{{name}}}\nldp x0, x1, [sp]\nldr x2, [sp, #16]");
        self.machine.push(text, Vec::new(), SideEffect::Call);
        self.calls = true;
    }

    fn link(&mut self, CarryLink { subtract, first }: CarryLink, a: Word, b: Word) -> Value {
        let name = [["adcs", "adds"], ["sbcs", "subs"]][usize::from(subtract)][usize::from(first)];
        self.define(name, &[a, b], "", SideEffect::Order)
    }

    fn carry_mask(&mut self, subtract: bool) -> Value {
        self.define("csetm", &[], if subtract { ", cc" } else { ", cs" }, SideEffect::None)
    }

    fn on_borrow(&mut self, then: Word, otherwise: Value) -> Value {
        self.define("csel", &[then, Some(otherwise)], ", cc", SideEffect::None)
    }

    fn mul(&mut self, a: Value, b: Value) -> [Value; 2] {
        [self.pure("mul", a, b), self.pure("umulh", a, b)]
    }

    fn mul_low(&mut self, a: Value, b: Value) -> Value {
        self.pure("mul", a, b)
    }

    fn and(&mut self, a: Value, b: Value) -> Value {
        self.pure("and", a, b)
    }

    fn neg(&mut self, a: Value) -> Value {
        self.define("neg", &[Some(a)], "", SideEffect::None)
    }

    fn shift(&mut self, kind: Shift, a: Value, bits: usize) -> Value {
        self.define(["lsl", "lsr", "asr"][kind as usize], &[Some(a)], &format!(", #{bits}"), SideEffect::None)
    }

    fn funnel(&mut self, low: Value, high: Value, bits: usize) -> Value {
        self.define("extr", &[Some(high), Some(low)], &format!(", #{bits}"), SideEffect::None)
    }

    fn row(&mut self, t: &[Value], a: &[Value], b: Value) -> Vec<Value> {
        let (link, mut row) = (|i: usize| CarryLink { subtract: false, first: i == 0 }, t.to_vec());
        for (i, &a) in a.iter().enumerate() {
            let low = self.pure("mul", a, b);
            row[i] = self.link(link(i), Some(row[i]), Some(low));
        }
        row.push(self.link(link(1), None, None));
        for (i, &a) in a.iter().enumerate() {
            let high = self.pure("umulh", a, b);
            row[i + 1] = self.link(link(i), Some(row[i + 1]), Some(high));
        }
        row
    }

    fn finish(self, entry: Entry) -> String {
        let registers: Vec<_> = (ARGUMENTS + 1..16).chain(FIRST_SAVED..29).collect();
        let listing = self.machine.allocate(&registers);
        let (mut body, mut rest) = (Vec::new(), &listing.lines[..]);
        while let [line, others @ ..] = rest {
            let pair = others.first().and_then(|next| paired(line, next));
            rest = &others[usize::from(pair.is_some())..];
            body.push(pair.unwrap_or_else(|| single(line)));
        }

        let is_used =
            |register: usize| listing.lines.iter().any(|line| line.at.contains(&Location::Register(register)));
        let must_save = |&pair: &usize| match pair {
            29 => self.calls,
            _ => entry != Entry::Subroutine && (self.calls || is_used(pair) || is_used(pair + 1)),
        };
        let saved: Vec<_> = (FIRST_SAVED..30).step_by(2).filter(must_save).collect();
        let frame = (8 * listing.frame).next_multiple_of(16);
        let mut lines: Vec<_> = saved.iter().map(|pair| format!("stp x{pair}, x{}, [sp, #-16]!", pair + 1)).collect();
        // Each page is touched on the way, so that none passes a guard page.
        lines.extend(vec!["sub sp, sp, #4080\nstr xzr, [sp]".to_string(); frame / 4080]);
        lines.push(offset("sub", "sp", "sp", frame % 4080));
        lines.extend(self.calls.then(|| "stp x0, x1, [sp]\nstr x2, [sp, #16]".into()));
        lines.extend((entry == Entry::Repeated).then(|| "2:".into()));
        lines.extend(body);
        lines.extend((entry == Entry::Repeated).then(|| "subs x4, x4, #1\nb.ne 2b".into()));
        lines.push(offset("add", "sp", "sp", frame));
        lines.extend(saved.iter().rev().map(|pair| format!("ldp x{pair}, x{}, [sp], #16", pair + 1)));
        lines.join("\n") + "\nret"
    }
}
