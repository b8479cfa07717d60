//! The model of each instruction against this CPU, qemu and Bochs, and what the machine must refuse.

mod binary;
mod binary_refusals;
mod refusals;
mod snippets;

use polyradix_prove::claim::{BackEnd, Operand, Place, Routine, Step, Table, WordAt};
use polyradix_prove::listing::{Architecture, output_of};
use polyradix_prove::{Claim, Listing, machine};
use snippets::{LITERALS, Snippets};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// The words of P in each case.
const WORDS: usize = 24;
const CASES: usize = 200;

fn folder(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("instructions").join(name);
    fs::create_dir_all(&folder).unwrap();
    folder
}

/// Assembly for functions with these names and bodies.
fn functions(architecture: Architecture, bodies: &[(String, String)]) -> String {
    let syntax = match architecture {
        Architecture::X86 => ".intel_syntax noprefix\n",
        Architecture::Thumb => ".syntax unified\n.thumb\n",
        _ => "",
    };
    let function = |(name, body): &(String, String)| {
        format!(".type {name}, %function\n{name}:\n{body}\n.size {name}, . - {name}\n")
    };
    format!("{syntax}.text\n{}", bodies.iter().map(function).collect::<String>())
}

fn compiler(architecture: Architecture, folder: &Path) -> Command {
    let mut gcc = Command::new(format!("{}gcc", architecture.tool_prefix()));
    gcc.current_dir(folder).args([
        "-nostdlib",
        "-static",
        "-ffreestanding",
        "-fno-pie",
        "-fno-stack-protector",
        "-o",
        "program",
    ]);
    match architecture {
        Architecture::Thumb => gcc.args(["-mcpu=cortex-m4", "-mthumb"]),
        Architecture::Riscv => gcc.args(["-march=rv32im", "-mabi=ilp32", "-mno-relax"]),
        _ => &mut gcc,
    };
    gcc
}

/// A claim on elements of one word: it loads so many of P and stores so many to Out. Its formula is of no account.
fn table(back_end: BackEnd, loads: usize, results: usize) -> Table {
    let lanes = if back_end.has_lanes() { 8 } else { 1 };
    let steps = (0..loads / lanes).map(|slot| Step::Load(Place(Operand::P, slot))).collect();
    let stores = (0..results / lanes).map(|slot| (Place(Operand::Out, slot), 0)).collect();
    let routines =
        vec![Routine { symbol: String::new(), repeats: false, has_accumulator: false, packing: None, steps, stores }];
    let (literals, subroutines) = (LITERALS.into(), Vec::new());
    let (prime, stored) = (None, None);
    Table {
        back_end,
        prime,
        bits: 8,
        limbs: 1,
        stride: 1,
        shift: 0,
        stored,
        multiples: 1,
        row: 0,
        literals,
        subroutines,
        routines,
    }
}

/// Words that often carry, or only just do not.
fn hostile_words(bits: u32) -> Vec<u64> {
    let (mut rng, top) = (fastrand::Rng::with_seed(1), 1u64 << (bits - 1));
    let edges = [0, 1, 2, u64::MAX, u64::MAX - 1, top, top - 1, (1 << 52) - 1, 1 << 52, 1 << 31, 0xffff_ffff];
    let word = |_| if rng.bool() { rng.u64(..) } else { edges[rng.usize(..edges.len())] } & u64::MAX >> (64 - bits);
    (0..WORDS * CASES).map(word).collect()
}

#[derive(Clone, Copy, PartialEq)]
enum Runner {
    Native,
    Qemu(&'static str),
    Bochs,
}

/// Boots the program as the ROM of an Ice Lake.
fn in_bochs(folder: &Path) -> String {
    let mut objcopy = Command::new("objcopy");
    output_of(objcopy.current_dir(folder).args(["-O", "binary", "-j", ".text", "-j", ".rodata", "program", "rom"]))
        .unwrap();
    let mut rom = fs::read(folder.join("rom")).unwrap();
    assert!(rom.len() <= 0xfff0, "the program fits below the reset vector");
    rom.resize(0xfff0, 0);
    // A far jump to f000:0000.
    rom.extend([0xea, 0, 0, 0, 0xf0]);
    rom.resize(0x1_0000, 0);
    fs::write(folder.join("rom"), rom).unwrap();
    let settings = "romimage: file=rom\nvgaromimage: file=/usr/share/vgabios/vgabios.bin\nmegs: 2\ndisplay_library: term\n\
                    cpu: model=corei7_icelake_u, reset_on_triple_fault=0\nport_e9_hack: enabled=1\nlog: log\n\
                    sound: driver=dummy\nspeaker: enabled=0\n";
    fs::write(folder.join("settings"), settings).unwrap();
    fs::write(folder.join("commands"), "continue\n").unwrap();
    let mut bochs = Command::new("timeout");
    bochs.args(["-s", "KILL", "120", "bochs", "-q", "-f", "settings", "-rc", "commands"]);
    // Its status is a failure when the guest shuts it down.
    let output = bochs.current_dir(folder).env("TERM", "dumb").stdin(Stdio::null()).output().unwrap();
    String::from_utf8_lossy(&output.stdout).into()
}

/// Builds a program with each body as the function `s0`, `s1` and so on. Gives that, and what it prints for each case of each.
fn execute(name: &str, snippets: &Snippets, runner: Runner) -> (PathBuf, Vec<String>) {
    let Snippets { back_end, results, before, bodies, after } = *snippets;
    let (architecture, bits, folder) = (back_end.architecture(), back_end.word_bits(), folder(name));
    let whole = bodies.iter().enumerate().map(|(i, body)| (format!("s{i}"), format!("{before}\n{body}\n{after}")));
    let mut whole: Vec<_> = whole.collect();
    let names: Vec<_> = whole.iter().map(|(name, _)| name.clone()).collect();
    whole.push(("swap".into(), snippets::subroutine(back_end).into()));
    let words = hostile_words(bits);
    let numbers =
        |words: &[u64]| words.iter().map(|word| (word & u64::MAX >> (64 - bits)).to_string()).collect::<Vec<_>>();
    let sizes = [bodies.len(), CASES, WORDS, results].map(|size| size as u64);
    let mut source = functions(architecture, &whole) + ".section .rodata\n.p2align 6\n";
    let arrays = [
        ("cases", numbers(&words)),
        ("constants", numbers(&LITERALS)),
        ("sizes", numbers(&sizes)),
        ("snippets", names),
    ];
    for (name, items) in arrays {
        source += &format!(".global {name}\n{name}: .{}byte {}\n", bits / 8, items.join(", "));
    }
    fs::write(folder.join("snippets.s"), source).unwrap();
    let mut gcc = compiler(architecture, &folder);
    gcc.args(["start.S", "driver.c"].map(|file| format!("{}/tests/instructions/{file}", env!("CARGO_MANIFEST_DIR"))));
    gcc.args(
        (runner == Runner::Bochs).then_some(["-DROM", "-Wl,-Ttext=0xf0000,--build-id=none"]).into_iter().flatten(),
    );
    output_of(gcc.arg("snippets.s")).unwrap();

    let program = folder.join("program");
    let printed = match runner {
        Runner::Native => output_of(&mut Command::new(&program)).unwrap(),
        Runner::Qemu(qemu) => output_of(Command::new(qemu).arg(&program)).unwrap(),
        Runner::Bochs => in_bochs(&folder),
    };
    let lines: Vec<_> = printed.lines().filter_map(|line| line.rsplit_once('=')).map(|(_, hex)| hex.trim()).collect();
    let lines: Vec<_> = lines.into_iter().filter(|hex| hex.len() == results * bits as usize / 4).collect();
    assert_eq!(lines.len(), bodies.len() * CASES, "{:.2000}", printed);
    (program, lines.into_iter().map(String::from).collect())
}

fn compare(name: &str, snippets: &Snippets, runner: Runner) {
    let Snippets { back_end, results, bodies, .. } = *snippets;
    let (architecture, bits) = (back_end.architecture(), back_end.word_bits());
    let ((program, lines), words) = (execute(name, snippets, runner), hostile_words(bits));
    let (listing, table) =
        (Listing::read(architecture, &program, "", |_| true).unwrap(), table(back_end, WORDS, results));
    for (i, (body, lines)) in bodies.iter().zip(lines.chunks(CASES)).enumerate() {
        let routine = Routine { symbol: format!("s{i}"), ..table.routines[0].clone() };
        let run = machine::run(&listing, Claim { table: &table, routine: &routine })
            .unwrap_or_else(|cause| panic!("{body}: {cause}"));
        for (case, line) in words.chunks(WORDS).zip(lines) {
            let values = run.circuit.evaluate(|WordAt(_, word)| case[word]);
            let digits = bits as usize / 4;
            let modelled: String = run.written.values().map(|&node| format!("{:0digits$x}", values[node])).collect();
            assert_eq!(modelled, *line, "{body} on {case:x?}");
        }
    }
}

#[test]
#[ignore = "scripts/prove installs its tools and runs it"]
fn x86_words() {
    compare("x86-qemu", &snippets::X86, Runner::Qemu("qemu-x86_64"));
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("adx") && is_x86_feature_detected!("bmi2") {
        compare("x86", &snippets::X86, Runner::Native);
    }
}

#[test]
#[ignore = "scripts/prove installs its tools and runs it"]
fn avx512() {
    compare("avx512-bochs", &snippets::AVX512, Runner::Bochs);
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx512ifma") && is_x86_feature_detected!("avx512vl") {
        compare("avx512", &snippets::AVX512, Runner::Native);
    }
}

#[test]
#[ignore = "scripts/prove installs its tools and runs it"]
fn aarch64() {
    compare("aarch64", &snippets::AARCH64, Runner::Qemu("qemu-aarch64"));
}

#[test]
#[ignore = "scripts/prove installs its tools and runs it"]
fn thumb() {
    compare("thumb", &snippets::THUMB, Runner::Qemu("qemu-arm"));
}

#[test]
#[ignore = "scripts/prove installs its tools and runs it"]
fn riscv() {
    compare("riscv", &snippets::RISCV, Runner::Qemu("qemu-riscv32"));
}

#[test]
#[ignore = "scripts/prove installs its tools and runs it"]
fn avx2() {
    compare("avx2-qemu", &snippets::AVX2, Runner::Qemu("qemu-x86_64"));
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        compare("avx2", &snippets::AVX2, Runner::Native);
    }
}
