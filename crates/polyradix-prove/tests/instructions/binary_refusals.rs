//! Small routines that each break one rule of the binary fields' machine, beside ones that keep them all.

use super::{compiler, folder, functions};
use polyradix_prove::binary::{Code, Constants, FIELDS, Operation, Rounds, Word};
use polyradix_prove::listing::{Architecture, output_of};
use polyradix_prove::{Listing, Result};
use std::fs;

/// Each body must be refused with its text in the cause, or pass if that is empty.
fn judge(name: &str, architecture: Architecture, run: fn(Code) -> Result<Vec<Word>>, cases: &[(String, &str)]) {
    let folder = folder(name);
    let bodies: Vec<_> = cases.iter().enumerate().map(|(i, (body, _))| (format!("s{i}"), body.clone())).collect();
    fs::write(folder.join("routines.s"), functions(architecture, &bodies)).unwrap();
    output_of(compiler(architecture, &folder).args(["-Wl,-e0", "routines.s"])).unwrap();
    let listing = Listing::read(architecture, &folder.join("program"), "", |_| true).unwrap();
    let constants = &Constants::read(architecture, &folder.join("program")).unwrap();
    for ((symbol, body), (_, expected)) in bodies.into_iter().zip(cases) {
        let instructions = &listing.functions[&listing.symbols[&symbol]];
        let cause = run(Code { architecture, instructions, constants }).err().unwrap_or_default();
        assert!(cause.contains(expected) && cause.is_empty() == expected.is_empty(), "{body}: {cause:?}");
    }
}

/// One element of four words and a count, as a square takes them.
fn once(code: Code) -> Result<Vec<Word>> {
    code.run(&Operation::Sqr.call(FIELDS[0], &[0, 1, 2, 3].map(Word::input), Rounds::Exactly(1)))
}

fn repeated(code: Code) -> Result<Vec<Word>> {
    code.run_repeated(&[0, 1, 2, 3].map(Word::input), |x| Operation::Sqr.call(FIELDS[0], x, Rounds::AtLeastOne))
}

fn around(text: &str) -> String {
    format!("mov rax, rdi; vmovdqu ymm0, [rsi]; {text}; vmovdqu [rdi], ymm0; ret")
}

#[test]
#[ignore = "scripts/prove installs its tools and runs it"]
fn shapes_branches_addresses_and_conventions() {
    let secret = "vmovdqu [rsp - 32], ymm0; sub rsp, 8; pop r9";
    let table = |words: &str| format!(".pushsection .rodata; 1: .quad {words}; .popsection; vmovdqu xmm1, [rip + 1b]");
    let (linear, nibble) = (table("0x0706050403020100, 0x0f0e0d0c0b0a0908"), "vpsrlq xmm0, xmm0, 60");
    let cases = [
        (secret, ""),
        (&format!("{secret}; test r9, r9"), "depend on an element"),
        (&format!("{secret}; cmp r9, 1"), "depend on an element"),
        (&format!("{secret}; vmovdqu ymm1, [rsi + r9]"), "depend on an element"),
        (&format!("{secret}; vmovdqu ymm1, [r9]"), "depend on an element"),
        ("je 1f; 1:", "no value"),
        ("mov r9, 1; cmp r9, 0; add r9, 1; ja 1f; 1:", "no value"),
        ("cmp rsi, 0", "computes with"),
        ("mov r9, rdx", "uses the count"),
        ("dec edx; dec edx", "below 0"),
        ("1: jmp 1b", "does not end"),
        ("jmp s0", "leaves the routine"),
        ("call s0", "not modelled"),
        ("vpaddq ymm0, ymm0, ymm0", "not modelled"),
        ("vpxor ymm0, ymm0, ymm1", "computes with"),
        ("vmovdqa ymm0, ymm1", "no value"),
        ("vpsllq ymm1, ymm0, 63; vpor ymm0, ymm0, ymm1", "share a bit"),
        ("vpsllq ymm1, ymm0, 1; vpand ymm0, ymm0, ymm1", "constant"),
        ("vpsllq ymm1, ymm0, 1; vpclmulqdq ymm0, ymm0, ymm1, 0", "whole input words"),
        (&format!("{linear}; {nibble}; vpshufb xmm0, xmm1, xmm0"), ""),
        (&format!("{linear}; vpsrlq xmm0, xmm0, 59; vpshufb xmm0, xmm1, xmm0"), "may pass 15"),
        (&format!("{}; {nibble}; vpshufb xmm0, xmm1, xmm0", table("0, 1")), "not linear"),
        ("vmovdqu xmm1, [rip]", "outside the constants"),
        ("vmovdqu ymm1, [rsi + 8]", "may not"),
        ("vmovdqu ymm1, [rsi - 8]", "may not"),
        ("vmovdqu [rsi], ymm0", "may not"),
        ("vmovdqu [rdi + 8], ymm0", "may not"),
        ("vmovdqu [rsp - 8], xmm0", "may not"),
        ("vmovdqu [rsp - 136], xmm0", "may not"),
        ("vmovdqu [rsp - 128], ymm0; vmovdqu ymm0, [rsp - 128]", ""),
        (
            "sub rsp, 136; vmovdqu [rsp], ymm0; add rsp, 136; sub rsp, 136; vmovdqu ymm0, [rsp]; add rsp, 136",
            "no value",
        ),
        ("vmovdqa ymm1, [rsi]", "not be aligned"),
        ("vmovdqa [rsp - 40], ymm0", "not be aligned"),
        ("vmovdqa [rsp - 56], ymm0", "not be aligned"),
        ("sub rsp, 4096", "out of its frame"),
        ("push rax", "does not restore"),
        ("mov rbx, rax", "does not preserve"),
        ("mov rax, rsi", "address of its result"),
    ];
    judge("binary-rules", Architecture::X86, once, &cases.map(|(text, cause)| (around(text), cause)));

    let cases = [
        ("str d8, [sp, -16]!; movi v8.2d, 0; ldr d8, [sp], 16", ""),
        ("movi v8.2d, 0", "does not preserve"),
        ("ldr x30, [x0]", "does not preserve"),
        ("stur q0, [sp, -16]", "may not"),
        ("sub sp, sp, 8", "not aligned"),
        ("ldr x9, [x0]; cbz x9, 1f; 1:", "depend on an element"),
        ("usra v0.2d, v1.2d, 63", "share a bit"),
    ];
    let cases = cases.map(|(text, cause)| (format!("ldp q0, q1, [x0]; {text}; stp q0, q1, [x8]; ret"), cause));
    judge("binary-rules-aarch64", Architecture::Aarch64, once, &cases);
}

#[test]
#[ignore = "scripts/prove installs its tools and runs it"]
fn loops() {
    let cases = [
        ("1: vpsllq ymm0, ymm0, 1; dec edx; jne 1b", ""),
        ("1: dec edx; vpsllq ymm0, ymm0, 1; jne 1b", ""),
        // Each of these is right for a count of 1, and the last two for 2 as well.
        ("vpsllq ymm0, ymm0, 1", "rounds left"),
        ("vpsllq ymm0, ymm0, 1; 1: dec edx; jne 1b", "second round"),
        ("1: vmovdqu ymm0, [rsi]; vpsllq ymm0, ymm0, 1; dec edx; jne 1b", "second round"),
        ("vpsllq ymm0, ymm0, 1; dec edx; je 1f; vpsllq ymm0, ymm0, 1; dec edx; 1:", "second round"),
        ("xor ecx, ecx; 1: cmp rcx, 2; je 2f; vpsllq ymm0, ymm0, 1; 2: inc rcx; dec edx; jne 1b", "second round"),
    ];
    judge("binary-loops", Architecture::X86, repeated, &cases.map(|(text, cause)| (around(text), cause)));
}
