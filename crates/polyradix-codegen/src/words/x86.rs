//! x86-64 with `mulx`, `adcx` and `adox`: a row of products is summed on two carry chains at once.

use super::isa::{CarryLink, Isa, Shift, Word};
use crate::Operand;
use crate::abi::Entry;
use crate::machine::{Action, Address, AddressBase, Location, Machine, PlacedLine, SideEffect, Use, Value};
use Use::{At, Defines, Register, RegisterOrMemory, Updates};

/// The registers that can be allocated. A routine saves those from `rbx` on. `rdx` is kept for `mulx`.
const REGISTERS: [&str; 14] =
    ["rax", "r8", "r9", "r10", "r11", "rsi", "rdi", "rcx", "rbx", "rbp", "r12", "r13", "r14", "r15"];
const SAVED: usize = 8;
/// The register of each argument. They are also kept at the bottom of the frame, and the count after them.
const ARGUMENTS: [(Operand, &str); 4] =
    [(Operand::P, "rdi"), (Operand::Q, "rsi"), (Operand::Out, "rdx"), (Operand::Constants, "rcx")];
/// Where the line of a call puts the arguments back.
const RESTORE: &str = "restore";

/// An operation is its text, with `$0`, `$1` and `$2` for its operands.
pub struct X86 {
    machine: Machine<String>,
    in_rdx: Option<Value>,
    calls: bool,
}

impl X86 {
    pub fn new() -> Self {
        Self { machine: Machine::new(1, ARGUMENTS.len() + 1), in_rdx: None, calls: false }
    }

    fn define(&mut self, text: &str, operands: &[Use], effect: SideEffect) -> Value {
        let value = self.machine.value();
        self.machine.push(text.into(), [&[Defines(value)], operands].concat(), effect);
        value
    }

    fn update(&mut self, text: &str, old: Value, operands: &[Use], effect: SideEffect) -> Value {
        let new = self.machine.value();
        self.machine.push(text.into(), [&[Updates(old, new)], operands].concat(), effect);
        new
    }

    /// A word in a register of its own, without a change to the flags.
    fn or_zero(&mut self, word: Word) -> Value {
        word.unwrap_or_else(|| self.define("mov $0, 0", &[], SideEffect::None))
    }

    fn add(&mut self, name: &str, a: Value, b: Value) -> Value {
        self.update(&format!("{name} $0, $1"), a, &[RegisterOrMemory(b)], SideEffect::OrderCommuting)
    }

    /// A zero, with both carries cleared.
    fn clear(&mut self) -> Value {
        self.define("xor $0, $0", &[], SideEffect::Order)
    }
}

impl Isa for X86 {
    fn at(&mut self, address: Address) -> Value {
        self.machine.held(Location::Memory(address))
    }

    fn store(&mut self, address: Address, words: &[Word]) {
        if address.base == AddressBase::Argument(Operand::Out) {
            self.machine.push("mov rdx, [rsp + 16]".into(), Vec::new(), SideEffect::Order);
            self.in_rdx = None;
        }
        for (i, &word) in words.iter().enumerate() {
            let word = self.or_zero(word);
            self.machine.store(address.plus(i), word);
        }
    }

    fn area(&mut self, words: usize) -> Address {
        self.machine.area(words)
    }

    fn call(&mut self, square: bool, addresses: [Address; 3]) {
        let text = match square {
            true => format!("lea rdx, $2\nlea rdi, $0\ncall {{sqr}}\n{RESTORE}"),
            false => format!("lea rdx, $2\nlea rax, $0\nlea rsi, $1\nmov rdi, rax\ncall {{mul}}\n{RESTORE}"),
        };
        self.machine.push(text, addresses.map(At).into(), SideEffect::Call);
        (self.in_rdx, self.calls) = (None, true);
    }

    fn link(&mut self, CarryLink { subtract, first }: CarryLink, a: Word, b: Word) -> Value {
        let name = [["adc", "add"], ["sbb", "sub"]][usize::from(subtract)][usize::from(first)];
        let (a, b) = if a.is_none() && !subtract { (b, a) } else { (a, b) };
        match (self.or_zero(a), b) {
            (a, None) => self.update(&format!("{name} $0, 0"), a, &[], SideEffect::Order),
            (a, Some(b)) if subtract => {
                self.update(&format!("{name} $0, $1"), a, &[RegisterOrMemory(b)], SideEffect::Order)
            }
            (a, Some(b)) => self.add(name, a, b),
        }
    }

    fn carry_mask(&mut self, _: bool) -> Value {
        // Intel's `sbb` waits for its register, so that is set first.
        let zero = self.or_zero(None);
        self.update("sbb $0, 0", zero, &[], SideEffect::None)
    }

    fn on_borrow(&mut self, then: Word, otherwise: Value) -> Value {
        let then = self.or_zero(then);
        self.update("cmovc $0, $1", otherwise, &[RegisterOrMemory(then)], SideEffect::None)
    }

    fn mul(&mut self, a: Value, b: Value) -> [Value; 2] {
        if self.in_rdx.replace(b) != Some(b) {
            self.machine.push("mov rdx, $0".into(), vec![RegisterOrMemory(b)], SideEffect::Order);
        }
        let [low, high] = [(); 2].map(|()| self.machine.value());
        match a == b {
            true => self.machine.push("mulx $0, $1, rdx".into(), vec![Defines(high), Defines(low)], SideEffect::None),
            false => {
                let operands = vec![Defines(high), Defines(low), RegisterOrMemory(a)];
                self.machine.push("mulx $0, $1, $2".into(), operands, SideEffect::None);
            }
        }
        [low, high]
    }

    fn mul_low(&mut self, a: Value, b: Value) -> Value {
        self.add("imul", a, b)
    }

    fn and(&mut self, a: Value, b: Value) -> Value {
        self.add("and", a, b)
    }

    fn neg(&mut self, a: Value) -> Value {
        self.update("neg $0", a, &[], SideEffect::None)
    }

    fn shift(&mut self, kind: Shift, a: Value, bits: usize) -> Value {
        self.update(&format!("{} $0, {bits}", ["shl", "shr", "sar"][kind as usize]), a, &[], SideEffect::None)
    }

    fn funnel(&mut self, low: Value, high: Value, bits: usize) -> Value {
        self.update(&format!("shrd $0, $1, {bits}"), low, &[Register(high)], SideEffect::None)
    }

    fn row(&mut self, t: &[Value], a: &[Value], b: Value) -> Vec<Value> {
        let link = |first| CarryLink { subtract: false, first };
        if let (&[t], &[a]) = (t, a) {
            let [low, high] = self.mul(a, b);
            return vec![self.link(link(true), Some(t), Some(low)), self.link(link(false), Some(high), None)];
        }
        self.clear();
        let mut row = t.to_vec();
        for (i, &a) in a.iter().enumerate() {
            let [low, high] = self.mul(a, b);
            row[i] = self.add("adcx", row[i], low);
            if i + 1 < t.len() {
                row[i + 1] = self.add("adox", row[i + 1], high);
            } else {
                let zero = self.or_zero(None);
                let top = self.add("adox", high, zero);
                row.push(self.link(link(false), Some(top), None));
            }
        }
        row
    }

    fn finish_square(&mut self, cross: &[Value], a: &[Value]) -> Vec<Value> {
        self.clear();
        let mut square = Vec::new();
        for &a in a {
            for half in self.mul(a, a) {
                let Some(i) = square.len().checked_sub(1) else {
                    square.push(half);
                    continue;
                };
                let word = self.or_zero(cross.get(i).copied());
                let twice = self.add("adcx", word, word);
                square.push(self.add("adox", twice, half));
            }
        }
        square
    }

    fn finish(self, entry: Entry) -> String {
        // A subroutine may read the constants.
        let needed = |operand| self.machine.addresses(operand) || self.calls && operand == Operand::Constants;
        let arguments: Vec<_> =
            ARGUMENTS.into_iter().enumerate().filter(|&(_, (operand, _))| needed(operand)).collect();
        let is_free = |&register: &usize| arguments.iter().all(|(_, (_, name))| *name != REGISTERS[register]);
        let listing = self.machine.allocate(&(0..REGISTERS.len()).filter(is_free).collect::<Vec<_>>());

        let name = |location: &Location| match *location {
            Location::Register(register) => REGISTERS[register].to_string(),
            Location::Memory(Address { base: AddressBase::Frame, offset, .. }) => format!("[rsp + {}]", 8 * offset),
            Location::Memory(Address { base: AddressBase::Argument(operand), offset, .. }) => {
                format!("[{} + {}]", ARGUMENTS[operand as usize].1, 8 * offset)
            }
        };
        let pinned = || arguments.iter().filter(|(_, (operand, _))| *operand != Operand::Out);
        let restore: Vec<_> = pinned().map(|(i, (_, name))| format!("mov {name}, [rsp + {}]", 8 * i)).collect();
        let body = listing.lines.iter().map(|PlacedLine { action, at: locations }| {
            let text = if let Action::Op(text) = action { text } else { "mov $0, $1" };
            let placed = locations
                .iter()
                .enumerate()
                .fold(text.to_string(), |text, (i, at)| text.replace(&format!("${i}"), &name(at)));
            placed.replace(RESTORE, &restore.join("\n"))
        });

        let is_used =
            |register: usize| listing.lines.iter().any(|line| line.at.contains(&Location::Register(register)));
        let saved = (SAVED..REGISTERS.len())
            .filter(|&register| entry != Entry::Subroutine && (self.calls || is_used(register)));
        let saved: Vec<_> = saved.map(|register| REGISTERS[register]).collect();
        let mut lines: Vec<_> = saved.iter().map(|register| format!("push {register}")).collect();
        lines.extend(reserve(8 * listing.frame));
        let kept = arguments.iter().filter(|(_, (operand, _))| self.calls || *operand == Operand::Out);
        lines.extend(kept.map(|(i, (_, name))| format!("mov [rsp + {}], {name}", 8 * i)));
        if entry == Entry::Repeated {
            lines.extend(["mov [rsp + 32], r8", "2:"].map(String::from));
        }
        lines.extend(body);
        if entry == Entry::Repeated {
            lines.extend(["dec qword ptr [rsp + 32]", "jnz 2b"].map(String::from));
        }
        lines.push(format!("add rsp, {}", 8 * listing.frame));
        lines.extend(saved.iter().rev().map(|register| format!("pop {register}")));
        lines.join("\n") + "\nret"
    }
}

/// Lowers the stack pointer, touching each page on the way so that none passes a guard page.
pub fn reserve(bytes: usize) -> Vec<String> {
    const PAGE: usize = 4096 - 128;
    let mut lines = vec![format!("sub rsp, {PAGE}\nmov [rsp], rax"); bytes / PAGE];
    lines.push(format!("sub rsp, {}", bytes % PAGE));
    lines
}
