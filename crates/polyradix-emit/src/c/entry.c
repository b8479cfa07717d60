// The one function that is not static.

//@ SPARE_WORDS 0 0
/* WIPED bounds the stack of the build in the header's figures. Any other build may have larger frames. */
#if !defined(__OPTIMIZE__)
#define SPARE_WORDS (UNOPTIMISED_SPARE / 4)
#elif __GNUC__ == 12 && defined(__ARM_ARCH_7EM__) && EC_MUL_MULTIPLIER == 32 && !defined(__PIC__) && \
    !defined(__SSP__) && !defined(__SSP_STRONG__) && !defined(__SSP_ALL__)
#define SPARE_WORDS 0
#else
#define SPARE_WORDS (OPTIMISED_SPARE / 4)
#endif

//@ wipe_stack 32 8
/* Overwrites as much stack as the multiplication can have used. */
ROUTINE void wipe_stack(void) {
    uint32_t used[WIPED + SPARE_WORDS];
    clear(used, WIPED + SPARE_WORDS);
}

//@ entry 24 8
//% if FIXED
int {{ function }}(uint8_t *out, const uint8_t *k) {
    int status = multiply(out, k);
//% else
int {{ function }}(uint8_t *out, const uint8_t *k, const uint8_t *point) {
    int status = multiply(out, k, point);
//% endif
//% if SECRET
    wipe_stack();
//% endif
    return status;
}
