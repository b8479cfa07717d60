// What follows any work on a secret.

//@ SPARE_WORDS
//% set core = "__ARM_ARCH_6M__" if CORTEX_M0 else "__riscv_mul" if RV32IM else "__ARM_ARCH_7EM__"
/* WIPED bounds the stack of the build in the header's figures. Any other build may have larger frames. */
#if !defined(__OPTIMIZE__)
#define SPARE_WORDS (UNOPTIMISED_SPARE / 4)
#elif __GNUC__ == 12 && defined({{ core }}) && EC_MUL_MULTIPLIER == {{ 16 if CORTEX_M0 else 32 }} && !defined(__PIC__) && \
    !defined(__SSP__) && !defined(__SSP_STRONG__) && !defined(__SSP_ALL__)
#define SPARE_WORDS 0
#else
#define SPARE_WORDS (OPTIMISED_SPARE / 4)
#endif

//@ wipe_stack
/* Overwrites as much stack as the work on a secret can have used. */
ROUTINE void wipe_stack(void) {
    uint32_t used[WIPED + SPARE_WORDS];
    clear(used, WIPED + SPARE_WORDS);
}
