//! Each form of instruction that is modelled for the binary fields. The model runs once on symbols, and its linear forms are
//! then evaluated for each case.

use super::snippets::Snippets;
use super::{CASES, Runner, WORDS, execute, hostile_words};
use polyradix_prove::Listing;
use polyradix_prove::binary::{Argument, Atom, Call, Code, Constants, Rounds, Word};
use polyradix_prove::claim::BackEnd;

const X86: Snippets = Snippets {
    back_end: BackEnd::X86,
    results: 4,
    before: "vmovdqu ymm1, [rdi]; vmovdqu ymm2, [rdi + 32]; vmovdqu ymm3, [rdi + 64]",
    bodies: &[
        "vmovdqa xmm1, [rdi + 96]",
        "vmovaps xmm4, xmm2; vmovapd ymm1, ymm4",
        "vmovups [rdx], ymm2; vmovaps [rdx + 16], xmm3; vmovupd ymm1, [rdx]",
        "vpxor ymm1, ymm2, [rdi + 8]; vxorpd ymm1, ymm1, ymm3",
        "vxorps xmm1, xmm2, xmm3",
        "vpxor xmm2, xmm3, xmm3; vpxor ymm1, ymm1, ymm2",
        "vpsllq ymm2, ymm2, 41; vpsrlq ymm3, ymm3, 23; vpor ymm1, ymm2, ymm3",
        "vpsllq xmm2, xmm2, 1; vpsrlq xmm3, xmm3, 63; vpor xmm1, xmm2, xmm3",
        "vpslldq ymm2, ymm2, 8; vpslldq xmm3, xmm3, 3; vpxor ymm1, ymm2, ymm3",
        "vpsrldq xmm2, xmm2, 8; vpsrldq ymm3, ymm3, 11; vpxor ymm1, ymm2, ymm3",
        "vpalignr xmm1, xmm2, [rdi + 64], 8",
        "vpalignr ymm1, ymm2, ymm3, 5",
        "vpshufd ymm1, ymm2, 0x9c",
        "vshufps ymm1, ymm2, ymm3, 0x72",
        "vshufpd ymm1, ymm2, ymm3, 6",
        "vpblendd ymm1, ymm2, ymm3, 0xb4",
        "vperm2i128 ymm1, ymm2, ymm3, 0x31",
        "vperm2i128 ymm1, ymm2, ymm3, 0x02",
        "vinserti128 ymm1, ymm2, xmm3, 1; vinsertf128 ymm1, ymm1, [rdi + 96], 1",
        "vinserti128 ymm1, ymm2, xmm3, 1",
        "vextracti128 xmm1, ymm2, 0",
        "vmovdqu [rdx], ymm1; vextracti128 [rdx], ymm2, 1; vmovdqu ymm1, [rdx]",
        "vpunpcklbw ymm1, ymm2, ymm3",
        "vpunpckhbw ymm1, ymm2, ymm3",
        ".pushsection .rodata; .p2align 5
         1: .quad 0x1514111005040100, 0x5554515045444140, 0x0706050403020100, 0x8786858483828180; .byte 9, 15; .skip 8
         .popsection
         vpbroadcastb ymm4, [rip + 1b + 33]; vpand ymm2, ymm4, ymm2; vmovdqa ymm3, [rip + 1b]; vpshufb ymm1, ymm3, ymm2",
        "vpand ymm1, ymm2, [rip + constants + 32]",
        "vpclmulqdq xmm1, xmm2, xmm3, 0x00",
        "vpclmulqdq xmm1, xmm2, [rdi + 64], 0x11",
        "vpclmulqdq ymm1, ymm2, ymm3, 0x01",
        "vpclmulqdq ymm1, ymm2, ymm3, 0x10",
        "vpxor ymm1, ymm1, ymm2; vpclmulqdq ymm1, ymm1, ymm2, 0x00",
        "vpxor ymm1, ymm1, ymm2; vpxor ymm2, ymm2, ymm3; vpclmulqdq ymm1, ymm1, ymm2, 0x11",
        "vpsllq ymm2, ymm2, 3; vpxor ymm1, ymm1, ymm2; vpclmulqdq ymm1, ymm1, ymm1, 0x00",
        "vpclmulqdq ymm1, ymm2, [rip + constants + 32], 0x01",
        "vzeroupper",
        "push rbp; mov rbp, rsp; and rsp, -32; sub rsp, 64; vmovdqa [rsp + 32], ymm2; vmovaps [rsp - 16], xmm3; add rsp, 16
         vmovdqa xmm3, [rsp - 32]; vpxor ymm1, ymm3, [rsp + 16]; mov rsp, rbp; pop rbp",
        "mov rax, 3; lea rsi, [rax + rax * 4]; dec rsi; shl rsi, 3; sub rsi, rax; vmovdqu ymm1, [rdi + rsi - 5]",
        "xor esi, esi; 1: vpxor ymm1, ymm1, [rdi + rsi * 8]; inc rsi; cmp rsi, 3; jne 1b",
        "mov rsi, -1; 1: vpxor ymm1, ymm1, [rdi + rsi * 8 + 64]; add rsi, -1; cmp rsi, -4; ja 1b",
        "mov rsi, -1; cmp rsi, 1; ja 1f; vmovdqa ymm1, ymm2; 1: mov rsi, 2; cmp rsi, 3; ja 2f; vpxor ymm1, ymm1, ymm3; 2:",
        "mov rsi, 2; 1: vpsllq ymm1, ymm1, 1; dec rsi; jne 1b; test rsi, rsi; je 2f; vmovdqa ymm1, ymm2; 2:",
        "test r8d, r8d; je 1f; vmovdqa ymm1, ymm2; dec r8d; jne 1f; test r8d, r8d; jne 1f; vpxor ymm1, ymm1, ymm3; 1:",
        "xor r9d, r9d; jne 1f; jmp 2f; 1: vmovdqa ymm1, ymm2; 2: nop; .nops 2; .nops 4; .nops 10; .nops 11",
    ],
    after: "vmovdqu [rdx], ymm1; ret",
};

const AARCH64: Snippets = Snippets {
    back_end: BackEnd::Aarch64,
    results: 4,
    before: ".arch armv8-a+crypto; ldp q1, q2, [x0]; ldr q3, [x0, 32]",
    bodies: &[
        "movi v1.2d, 0; mov v2.16b, v3.16b",
        "eor v1.16b, v2.16b, v3.16b; dup v2.2d, v3.d[0]",
        "ext v1.16b, v2.16b, v3.16b, 8; ext v2.16b, v2.16b, v3.16b, 3",
        "shl v1.2d, v1.2d, 63; ushr v2.2d, v3.2d, 1",
        "shl v1.2d, v1.2d, 39; usra v1.2d, v3.2d, 25",
        "pmull v1.1q, v2.1d, v3.1d; pmull2 v2.1q, v2.2d, v3.2d",
        "eor v1.16b, v1.16b, v2.16b; pmull2 v1.1q, v1.2d, v2.2d; ushr v2.2d, v2.2d, 3; pmull v2.1q, v2.1d, v2.1d",
        "stp d1, d3, [sp, -32]!; str q2, [sp, 16]; ldur q1, [sp, 8]; ldp d2, d3, [sp], 32",
        "str d3, [sp, -16]!; ldr d1, [sp], 16",
        "sub sp, sp, 48; mov x9, sp; stur q3, [x9, 8]; add x9, sp, 40; ldur q1, [x9, -32]; add sp, sp, 48",
        "stp x29, x30, [sp, -32]!; ldp x29, x30, [x0, 64]; str x29, [sp, 24]; str x30, [sp, 16]; ldr q1, [sp, 16]
         ldr x30, [sp, 8]; ldp x29, x9, [sp], 32",
        "mov w9, 3; mov w10, 40; madd x10, x9, x10, x0; ldr q1, [x10]; add x9, x0, x9, lsl 5; sub x9, x9, 8; ldr q2, [x9]",
        "mov w9, 0; 1: shl v1.2d, v1.2d, 1; add x9, x9, 1; cmp x9, 3; b.ne 1b; b.eq 2f; mov v2.16b, v3.16b; 2:",
        "mov w9, 1; cbz x9, 1f; mov v1.16b, v3.16b; 1: cbz x1, 2f; mov v2.16b, v3.16b; 2: b 3f; movi v1.2d, 0; 3:",
        "cbz w4, 1f; mov v1.16b, v3.16b; subs w4, w4, 1; b.ne 1f; shl v1.2d, v1.2d, 1; cbz w4, 1f; movi v2.2d, 0; 1:",
    ],
    after: "stp q1, q2, [x2]; ret",
};

fn evaluate(word: &Word, inputs: &[u64]) -> u64 {
    let input = |word: u8, bit: u8| inputs[usize::from(word)] >> bit & 1;
    let value = |atom| match atom {
        Atom::One => 1,
        Atom::Input { word, bit } => input(word, bit),
        Atom::Product { a, b, bit } => {
            (bit.saturating_sub(63)..=bit.min(63)).fold(0, |sum, i| sum ^ input(a, i) & input(b, bit - i))
        }
    };
    word.terms().iter().fold(0, |sum, &(atom, pattern)| sum ^ (value(atom) * pattern))
}

fn compare(name: &str, snippets: &Snippets, runner: Runner) {
    let (architecture, (program, lines)) = (snippets.back_end.architecture(), execute(name, snippets, runner));
    let listing = Listing::read(architecture, &program, "", |_| true).unwrap();
    let constants = &Constants::read(architecture, &program).unwrap();
    // As `driver.c` calls them.
    let arguments = vec![
        Argument::Input((0..WORDS as u8).map(Word::input).collect()),
        Argument::Number(0),
        Argument::InPlace(vec![Word::default(); snippets.results]),
        Argument::Input(Vec::new()),
        Argument::Count(Rounds::Exactly(1)),
    ];
    let (call, words) = (Call { arguments, returned: 0 }, hostile_words(64));
    for (i, (body, lines)) in snippets.bodies.iter().zip(lines.chunks(CASES)).enumerate() {
        let instructions = &listing.functions[&listing.symbols[&format!("s{i}")]];
        let result = Code { architecture, instructions, constants }.run(&call);
        let result = result.unwrap_or_else(|cause| panic!("{body}: {cause}"));
        for (case, line) in words.chunks(WORDS).zip(lines) {
            let modelled: String = result.iter().map(|word| format!("{:016x}", evaluate(word, case))).collect();
            assert_eq!(modelled, *line, "{body} on {case:x?}");
        }
    }
}

#[test]
#[ignore = "scripts/prove installs its tools and runs it"]
fn x86() {
    compare("binary-bochs", &X86, Runner::Bochs);
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") && is_x86_feature_detected!("vpclmulqdq") {
        compare("binary-x86", &X86, Runner::Native);
    }
}

#[test]
#[ignore = "scripts/prove installs its tools and runs it"]
fn aarch64() {
    compare("binary-aarch64", &AARCH64, Runner::Qemu("qemu-aarch64"));
}
