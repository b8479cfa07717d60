/* The entry point and `put`, for Linux or as the ROM of a bare PC. */
    .global _start, put
#if defined(ROM)
    .intel_syntax noprefix
    .code16
_start:
    /* Three page tables at 0x1000 map the first 2 MiB to themselves. */
    mov dword ptr [0x1000], 0x2003
    mov dword ptr [0x2000], 0x3003
    mov dword ptr [0x3000], 0x83
    mov eax, 0x1000
    mov cr3, eax
    mov eax, 0x40220 /* PAE, SSE and XSAVE. */
    mov cr4, eax
    mov ecx, 0xc0000080
    mov eax, 0x100 /* Long mode. */
    xor edx, edx
    wrmsr
    lgdt cs:[descriptors - _start]
    mov eax, 0x80000011
    mov cr0, eax
    .byte 0x66, 0xea /* A far jump. */
    .long 1f
    .word 8
    .code64
1:  mov esp, 0x80000
    xor ecx, ecx
    mov eax, 0xe7 /* Every vector register. */
    xsetbv
    call drive
    lea rsi, [rip + shutdown]
    mov ecx, 8
    mov dx, 0x8900
    rep outsb
    hlt
put:
    mov rcx, rsi
    mov rsi, rdi
    mov dx, 0xe9
    rep outsb
    ret
shutdown:
    .ascii "Shutdown"
    /* The null descriptor holds the table's own limit and address. */
descriptors:
    .word 15
    .long descriptors
    .word 0
    .quad 0x00209b0000000000
#elif defined(__x86_64__)
    .intel_syntax noprefix
_start:
    call drive
    xor edi, edi
    mov eax, 60
    syscall
put:
    mov rdx, rsi
    mov rsi, rdi
    mov edi, 1
    mov eax, 1
    syscall
    ret
#elif defined(__aarch64__)
_start:
    bl drive
    mov x0, 0
    mov x8, 93
    svc 0
put:
    mov x2, x1
    mov x1, x0
    mov x0, 1
    mov x8, 64
    svc 0
    ret
#elif defined(__riscv)
_start:
    call drive
    li a0, 0
    li a7, 93
    ecall
put:
    mv a2, a1
    mv a1, a0
    li a0, 1
    li a7, 64
    ecall
    ret
#else
    .syntax unified
    .thumb_func
_start:
    bl drive
    movs r0, 0
    movs r7, 1
    svc 0
    .thumb_func
put:
    push {r7, lr}
    mov r2, r1
    mov r1, r0
    movs r0, 1
    movs r7, 4
    svc 0
    pop {r7, pc}
#endif
