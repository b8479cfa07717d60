//! Small routines that each break one rule, beside ones that keep them all.

use super::{compiler, folder, functions, table};
use polyradix_prove::claim::{BackEnd, Operand, Place, Routine, Step, Table};
use polyradix_prove::listing::output_of;
use polyradix_prove::{Claim, Listing, prove};
use std::fs;

/// Each body must be refused with its text in the cause, or proved if that is empty.
fn judge(name: &str, table: &Table, cases: &[(impl ToString, &str)]) {
    let (architecture, folder) = (table.back_end.architecture(), folder(name));
    let bodies: Vec<_> = cases.iter().enumerate().map(|(i, (body, _))| (format!("s{i}"), body.to_string())).collect();
    fs::write(folder.join("routines.s"), functions(architecture, &bodies)).unwrap();
    output_of(compiler(architecture, &folder).args(["-Wl,-e0", "routines.s"])).unwrap();
    let listing = Listing::read(architecture, &folder.join("program"), "", |_| true).unwrap();
    for ((symbol, body), (_, expected)) in bodies.into_iter().zip(cases) {
        let routine = Routine { symbol, ..table.routines[0].clone() };
        let cause = prove(&listing, Claim { table, routine: &routine }).err().unwrap_or_default();
        assert!(cause.contains(expected) && cause.is_empty() == expected.is_empty(), "{body}: {cause:?}");
    }
}

#[test]
#[ignore = "scripts/prove installs its tools and runs it"]
fn branches_addresses_and_conventions() {
    let copy = |text: &str| format!("mov rax, [rdi]; {text}; mov [rdx], rax; ret");
    let cases = [
        ("", ""),
        ("push rbx; mov rbx, rax; mov rax, rbx; pop rbx", ""),
        ("add rax, 0; jne 1f; 1:", "other than the count"),
        ("add rax, 0; jc 1f; 1:", "not modelled"),
        ("1: add rax, 0; jne 1b", "other than the count"),
        ("call rax", "indirect"),
        ("push rax; ret", "does not return"),
        ("mov r9, [rax]", "not a fixed distance"),
        ("mov r9, [rdi + rax]", "not modelled"),
        ("add rdi, rax", "computes with"),
        ("mov r9, [rdi + 8]", "not one of its inputs"),
        ("mov r9, [rdi - 8]", "outside"),
        ("mov r9, [rdi + 4]", "not that of a word"),
        ("mov [rdx + 8], rax", "not one of its results"),
        ("mov [rdi], rax", "not one of its results"),
        ("mov [rsp + 8], rax", "outside"),
        ("mov [rsp - 8], rax", "outside"),
        ("push rax; add rsp, 8; sub rsp, 8; pop rax", "no value"),
        ("push rbp; mov rbp, rsp; and rsp, -64; mov [rsp], rax; leave", "outside"),
        ("push rbp; mov rbp, rsp; and rsp, -64; sub rsp, 64; mov [rbp - 8], rax; leave", "outside"),
        (
            "push rbp; mov rbp, rsp; and rsp, -64; sub rsp, 64; mov r9, rsp; mov rsp, rbp; and rsp, -64; sub rsp, 64; mov [r9], rax; leave",
            "not a fixed distance",
        ),
        ("sub rsp, 16; mov r9, [rsp]; sub r9, [rsp + 8]; add rax, r9; add rsp, 16", "no value"),
        ("1: dec r8; jne 1b", "not claimed"),
        ("mov rbx, rax", "does not preserve"),
        ("push [rsp]", "does not restore"),
        ("adc rax, 0", "no value"),
        ("add rax, r9", "computes with"),
        ("mov eax, eax", "not modelled"),
        ("rdrand r9", "computes with"),
        ("add rax, 1", "too large"),
        ("shr rax, 1", "lost"),
        ("mov rax, 0", "not the formula's"),
    ];
    judge("rules", &table(BackEnd::X86, 1, 1), &cases.map(|(text, cause)| (copy(text), cause)));

    let cases = [
        ("ldr x5, [x0]; str x5, [x2]; ret", ""),
        ("ldr x18, [x0]; str x18, [x2]; ret", "does not preserve"),
        ("ldr x30, [x0]; str x30, [x2]; ret", "does not return"),
        ("ldr x5, [x0]; sub sp, sp, 8; add sp, sp, 8; str x5, [x2]; ret", "not aligned"),
        ("ldr x5, [x0]; cbz x5, 1f; 1: str x5, [x2]; ret", "not modelled"),
        ("ret", "does not write"),
    ];
    judge("rules-aarch64", &table(BackEnd::Aarch64, 1, 1), &cases);

    let cases = [
        ("ldr r2, [r1]; str r2, [r0]; bx lr", ""),
        ("ldr r2, [r1]; str r2, [r0]; ldr r2, [r1]; bx lr", "may have replaced"),
        ("ldr r4, [r1]; str r4, [r0]; bx lr", "does not preserve"),
    ];
    judge("rules-thumb", &table(BackEnd::CortexM4, 1, 1), &cases);
}

/// Doubling in place modulo 2^61 − 1, of elements up to p.
#[test]
#[ignore = "scripts/prove installs its tools and runs it"]
fn loops() {
    let (p, place) = ((1 << 61) - 1, Place(Operand::P, 0));
    let (steps, stores) = (vec![Step::Load(place), Step::Add(0, 0)], vec![(place, 1)]);
    let routines =
        vec![Routine { symbol: String::new(), repeats: true, has_accumulator: false, packing: None, steps, stores }];
    let table = Table { prime: Some(vec![p]), stored: Some(vec![p]), row: 1, routines, ..table(BackEnd::X86, 1, 1) };
    let double = "add rax, rax; mov r9, rax; sub r9, [rcx + 48]; cmovc r9, rax";
    let cases = [
        (format!("1: mov rax, [rdi]; {double}; mov [rdi], r9; dec r8; jne 1b; ret"), ""),
        (format!("mov rax, [rdi]; 1: {double}; mov rax, r9; dec r8; jne 1b; mov [rdi], r9; ret"), ""),
        // Each of these is right for a count of 1.
        (format!("mov rax, [rdi]; 1: {double}; mov [rdi], r9; dec r8; jne 1b; ret"), "second round"),
        (format!("mov r10, [rdi]; 1: mov rax, r10; {double}; mov [rdi], r9; dec r8; jne 1b; ret"), "second round"),
        (format!("1: mov rax, [rdi]; {double}; mov [rdi], r9; mov rdi, rdx; dec r8; jne 1b; ret"), "second round"),
        (format!("1: mov rax, [rdi]; {double}; mov [rdi], r9; mov r9, r8; dec r9; jne 1b; ret"), "second round"),
        (format!("dec r8; 1: mov rax, [rdi]; {double}; mov [rdi], r9; jne 1b; ret"), "other than the count"),
        (format!("mov rax, [rdi]; {double}; mov [rdi], r9; ret"), "does not repeat"),
    ];
    judge("loops", &table, &cases);
}
