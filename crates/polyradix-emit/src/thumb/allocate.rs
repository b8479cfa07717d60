//! Register allocation by Belady's rule: the value that is needed last gives way. Words move two or more at a time, and
//! nothing that is added here touches the flags.

use super::code::{Code, Home, InstructionKind, ThumbInstruction, VirtualRegister, is_immediate};
use crate::backend::Assembly;

const NAMES: [&str; 14] = ["r0", "r1", "r2", "r3", "r4", "r5", "r6", "r7", "r8", "r9", "r10", "r11", "r12", "lr"];
/// r9 is the platform's: it may hold a base of data or a pointer that an interrupt reads, so it is not even borrowed.
const PLATFORM: usize = 9;
const NEVER: usize = usize::MAX;

/// Choices that change a routine's length and never its result.
#[derive(Clone, Copy)]
pub struct Habits {
    /// A word is loaded beside its neighbour if one of this many next instructions needs it.
    pub lookahead: usize,
    /// Whether the result is steered into ascending registers, which one instruction can store.
    pub sorts: bool,
}

struct ThumbAllocator {
    /// The registers that each value had best be made in, the best first.
    wishes: Vec<Vec<usize>>,
    homes: Vec<Home>,
    /// The instructions that have yet to read each value, the next one last.
    uses: Vec<Vec<usize>>,
    /// The words behind each argument.
    arrays: [Vec<VirtualRegister>; 4],
    registers: [Option<VirtualRegister>; 14],
    /// A bit for each register that the instruction at hand needs, and for each that was ever written.
    pinned: u16,
    written: u16,
    slots: Vec<Option<VirtualRegister>>,
    lines: Vec<String>,
    reloads: Vec<Reload>,
}

/// A line that fetches an argument again, whose offset waits for the size of the frame.
struct Reload {
    line: usize,
    argument: usize,
}

fn list(registers: impl IntoIterator<Item = usize>) -> String {
    registers.into_iter().map(|r| NAMES[r]).collect::<Vec<_>>().join(", ")
}

/// At most the bytes of an instruction. Of those with a short form, only the ones that always take it count as 2.
fn width(line: &str) -> usize {
    let (mnemonic, operands) = line.split_once(' ').expect("it has operands");
    let is_low = |operand: &str| NAMES[..8].contains(&operand);
    let is_short = match (mnemonic, &Vec::from_iter(operands.split(", "))[..]) {
        ("add" | "sub", ["sp", _]) => true,
        ("adds" | "subs", operands) => operands.iter().all(|operand| is_low(operand)),
        ("adcs" | "sbcs", &[result, a, b]) => result == a && is_low(a) && is_low(b),
        ("ldr" | "str", &[register, "[sp", _]) => is_low(register),
        _ => false,
    };
    if is_short { 2 } else { 4 }
}

impl ThumbAllocator {
    fn register_of(&self, value: VirtualRegister) -> Option<usize> {
        self.registers.iter().position(|&held| held == Some(value))
    }

    fn next_use(&self, value: VirtualRegister) -> usize {
        let own = |value: VirtualRegister| self.uses[value].last().copied().unwrap_or(NEVER);
        let words = self.arrays.get(value).into_iter().flatten().filter(|&&word| own(word) != NEVER);
        let loads = words.map(|&word| if self.register_of(word).is_some() { NEVER - 1 } else { own(word) });
        loads.fold(own(value), usize::min)
    }

    fn need(&self, register: usize) -> usize {
        self.registers[register].map_or(NEVER, |value| self.next_use(value))
    }

    fn unpinned(&self) -> impl Iterator<Item = usize> + '_ {
        (0..NAMES.len()).rev().filter(|&r| r != PLATFORM && self.pinned >> r & 1 == 0)
    }

    fn victim(&self) -> Option<usize> {
        self.unpinned().max_by_key(|&r| self.need(r))
    }

    fn is_unsaved(&self, register: usize) -> bool {
        self.registers[register].is_some_and(|v| self.homes[v] == Home::Nowhere && self.next_use(v) != NEVER)
    }

    fn transfer(&mut self, verb: &str, registers: &[usize], base: &str, word: usize) {
        if registers.len() > 2 && word == 0 && registers.is_sorted() {
            return self.lines.push(format!("{verb}m {base}, {{{}}}", list(registers.iter().copied())));
        }
        for (i, pair) in registers.chunks(2).enumerate() {
            let (double, offset) = (if pair.len() == 2 { "d" } else { "" }, 4 * word + 8 * i);
            self.lines.push(format!("{verb}r{double} {}, [{base}, #{offset}]", list(pair.iter().copied())));
        }
    }

    /// Saves a register, and with it the one that is likely to go next.
    fn spill(&mut self, register: usize) {
        let other = self.unpinned().filter(|&r| r != register && self.is_unsaved(r)).max_by_key(|&r| self.need(r));
        let registers: Vec<_> = other.into_iter().chain([register]).collect();
        let is_free = |pair: &[Option<VirtualRegister>]| pair.iter().flatten().all(|&v| self.next_use(v) == NEVER);
        let first = 2 * self.slots.chunks(2).position(is_free).unwrap_or(self.slots.len() / 2);
        self.slots.resize(self.slots.len().max(first + 2), None);
        for (slot, &r) in (first..).zip(&registers) {
            self.slots[slot] = self.registers[r];
            self.homes[self.registers[r].expect("it holds a value")] = Home::Slot(slot);
        }
        self.transfer("st", &registers, "sp", first);
    }

    fn take(&mut self) -> usize {
        let register = self.victim().expect("no instruction reads every register");
        if self.is_unsaved(register) {
            self.spill(register);
        }
        self.claim(register)
    }

    fn claim(&mut self, register: usize) -> usize {
        self.registers[register] = None;
        self.pinned |= 1 << register;
        self.written |= 1 << register;
        register
    }

    /// Loads `value`, and the words after it that are needed by the instruction `horizon`.
    fn load(&mut self, value: VirtualRegister, pointer: Option<VirtualRegister>, word: usize, horizon: usize) {
        let pinned = self.pinned;
        let base = pointer.map_or("sp", |pointer| NAMES[self.fetch(pointer, horizon)]);
        let (mut values, mut registers) = (vec![value], vec![self.take()]);
        while values.len() < 2 || word == 0 {
            let at = word + values.len();
            let next = pointer.map_or(self.slots.get(at).copied().flatten(), |p| self.arrays[p].get(at).copied());
            let Some(next) = next.filter(|&v| self.register_of(v).is_none() && self.next_use(v) <= horizon) else {
                break;
            };
            let bar = if values.len() < 2 { self.next_use(next) } else { NEVER - 1 };
            if self.victim().is_none_or(|r| self.need(r) <= bar) {
                break;
            }
            values.push(next);
            registers.push(self.take());
        }
        registers.sort_unstable();
        registers.iter().zip(values).for_each(|(&r, value)| self.registers[r] = Some(value));
        self.transfer("ld", &registers, base, word);
        self.pinned = pinned;
    }

    fn fetch(&mut self, value: VirtualRegister, horizon: usize) -> usize {
        match self.homes[value] {
            _ if self.register_of(value).is_some() => {}
            Home::Word(pointer, word) => self.load(value, Some(pointer), word, horizon),
            Home::Slot(word) => self.load(value, None, word, horizon),
            Home::Argument(argument) => {
                let r = self.take();
                self.registers[r] = Some(value);
                self.reloads.push(Reload { line: self.lines.len(), argument });
                self.lines.push(format!("ldr {}, ", NAMES[r]));
            }
            Home::Constant(word) => {
                let r = self.take();
                self.registers[r] = Some(value);
                if is_immediate(word) || is_immediate(!word) {
                    self.lines.push(format!("mov {}, #{word:#x}", NAMES[r]));
                } else {
                    self.lines.push(format!("movw {}, #{:#x}", NAMES[r], word & 0xffff));
                    self.lines.push(format!("movt {}, #{:#x}", NAMES[r], word >> 16));
                }
            }
            Home::Nowhere => unreachable!("a value is saved before it loses its register"),
        }
        let register = self.register_of(value).expect("it was just fetched");
        self.pinned |= 1 << register;
        register
    }

    fn place(&mut self, step: &ThumbInstruction, horizon: usize) {
        self.pinned = step.reads.iter().filter_map(|&v| self.register_of(v)).fold(0, |bits, r| bits | 1 << r);
        let reads: Vec<_> = step.reads.iter().map(|&value| self.fetch(value, horizon)).collect();
        step.reads.iter().for_each(|&value| _ = self.uses[value].pop());
        let mut writes = Vec::new();
        for &read in &reads[..step.writes.len()] {
            let in_place = self.need(read) == NEVER && !writes.contains(&read);
            let wish = self.wishes[step.writes[0]].iter().copied().find(|&r| self.need(r) == NEVER);
            let write = match wish {
                Some(register) => self.claim(register),
                None if in_place => read,
                None => self.take(),
            };
            if !in_place && matches!(step.kind, InstructionKind::Umaal) {
                self.lines.push(format!("mov {}", list([write, read])));
            }
            writes.push(write);
        }
        writes.iter().zip(&step.writes).for_each(|(&r, &value)| self.registers[r] = Some(value));
        let operands = |skipped: usize| list(writes.iter().chain(&reads[skipped..]).copied());
        match &step.kind {
            InstructionKind::Plain(mnemonic, rest) => self.lines.push(format!("{mnemonic} {}{rest}", operands(0))),
            InstructionKind::Umaal => self.lines.push(format!("umaal {}", operands(2))),
            InstructionKind::Store(word) => self.transfer("st", &reads[1..], NAMES[reads[0]], *word),
        }
    }

    /// Adds the entry and the return of the AAPCS.
    fn finish(mut self) -> Assembly {
        let arguments: Vec<_> = (0..4).filter(|&a| self.reloads.iter().any(|reload| reload.argument == a)).collect();
        for &Reload { line, argument } in &self.reloads {
            let word = self.slots.len() + arguments.partition_point(|&a| a < argument);
            self.lines[line] += &format!("[sp, #{}]", 4 * word);
        }
        let saved: Vec<_> = (4..12).filter(|r| self.written >> r & 1 == 1).collect();
        let (own, below) = (4 * self.slots.len(), 4 * (self.slots.len() + arguments.len()));
        let mut lines = vec![format!("push {{{}}}", list(arguments.iter().chain(&saved).copied().chain([13])))];
        lines.extend((own > 0).then(|| format!("sub sp, #{own}")));
        lines.append(&mut self.lines);
        lines.extend((below > 0).then(|| format!("add sp, #{below}")));
        lines.push(format!("pop {{{}}}", list(saved.iter().copied().chain([13])).replace("lr", "pc")));
        Assembly {
            frame: below + 4 * saved.len() + 4,
            bytes: lines.iter().map(|line| width(line)).sum::<usize>().next_multiple_of(4),
            instructions: lines.len(),
            lines,
        }
    }
}

/// Each word of a result that is stored at once wishes for its own register among the highest. What that word is made
/// from wishes to keep clear of the registers of the words before it.
fn wishes(code: &Code) -> Vec<Vec<usize>> {
    let mut wishes = vec![Vec::new(); code.homes.len()];
    let Some(ThumbInstruction { kind: InstructionKind::Store(0), reads, .. }) = code.instructions.last() else {
        return wishes;
    };
    let usable: Vec<_> = (0..NAMES.len()).filter(|&r| r != PLATFORM).collect();
    let (spare, targets) = usable.split_at(usable.len() - (reads.len() - 1));
    let plain = |value: VirtualRegister| {
        code.instructions.iter().find(|step| step.writes == [value] && matches!(step.kind, InstructionKind::Plain(..)))
    };
    for (i, &word) in reads[1..].iter().enumerate() {
        let Some(step) = plain(word) else { continue };
        for &source in step.reads.iter().filter(|&&source| plain(source).is_some()) {
            wishes[source] = [&targets[i..=i], spare, &targets[i..]].concat();
        }
        wishes[word] = vec![targets[i]];
    }
    wishes
}

/// `code` with registers.
pub fn allocate(code: &Code, habits: Habits) -> Assembly {
    let mut uses = vec![Vec::new(); code.homes.len()];
    for (i, step) in code.instructions.iter().enumerate().rev() {
        step.reads.iter().for_each(|&value| uses[value].push(i));
    }
    let words = |pointer| {
        (0..code.homes.len()).filter(|&v| matches!(code.homes[v], Home::Word(p, _) if p == pointer)).collect()
    };
    let mut allocator = ThumbAllocator {
        wishes: if habits.sorts { wishes(code) } else { vec![Vec::new(); code.homes.len()] },
        arrays: std::array::from_fn(words),
        homes: code.homes.clone(),
        uses,
        registers: std::array::from_fn(|r| (r < 4).then_some(r)),
        pinned: 0,
        written: 0,
        slots: Vec::new(),
        lines: Vec::new(),
        reloads: Vec::new(),
    };
    code.instructions.iter().enumerate().for_each(|(i, step)| allocator.place(step, i + habits.lookahead));
    allocator.finish()
}
