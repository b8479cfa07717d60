// Every product that a secret can reach. Many cores finish a product early on small factors, and a compiler's helper
// for one may branch, so a secret meets only those multiplications that are known to take constant time.

//@ EC_MUL_MULTIPLIER
//% if RV32IM
/* The assembly of this target takes the multiplier to be constant-time, and so does the C. */
#undef EC_MUL_MULTIPLIER
#define EC_MUL_MULTIPLIER 32
//% elif SECRET or CORTEX_M0
/* The bits of the widest factors whose whole product takes constant time: 32, 16 or 1. An unknown core gets 1. */
#ifndef EC_MUL_MULTIPLIER
#if defined(__ARM_ARCH_PROFILE) && __ARM_ARCH_PROFILE == 'M' && defined(__ARM_FEATURE_DSP)
#define EC_MUL_MULTIPLIER 32
#elif defined(__x86_64__) || defined(_M_X64) || (defined(__riscv_zkt) && defined(__riscv_mul))
#define EC_MUL_MULTIPLIER 32
#elif defined(__ARM_ARCH_PROFILE) || defined(__AVR_HAVE_MUL__)
#define EC_MUL_MULTIPLIER 16
#else
#define EC_MUL_MULTIPLIER 1
#endif
#elif EC_MUL_MULTIPLIER != 32 && EC_MUL_MULTIPLIER != 16 && EC_MUL_MULTIPLIER != 1
#error "EC_MUL_MULTIPLIER is 32, 16 or 1"
#endif
//% else
/* Nothing here is secret, so any multiplier will do. */
#undef EC_MUL_MULTIPLIER
#define EC_MUL_MULTIPLIER 32
//% endif

//@ bit_product
/* x times a bit, which must be hidden from the compiler. */
#if EC_MUL_MULTIPLIER == 32
#define bit_product(bit, x) ((bit) * (x))
#else
#define bit_product(bit, x) ((0 - (bit)) & (x))
#endif

//@ half_product
#if EC_MUL_MULTIPLIER == 16
/* The product is hidden so that the compiler cannot put four of them together again. */
INLINE uint32_t half_product(uint16_t a, uint16_t b) {
    return opaque((uint32_t)a * b);
}
#elif EC_MUL_MULTIPLIER == 1
ROUTINE uint32_t half_product(uint16_t a, uint16_t b) {
    uint32_t sum = 0, multiple = a;
    for (unsigned i = 0; i < 16; i++, b >>= 1, multiple <<= 1) sum += bit_product(opaque(b & 1u), multiple);
    return sum;
}
#endif

//@ long_product
#if EC_MUL_MULTIPLIER == 32
#define long_product(a, b) ((uint64_t)(a) * (b))
#else
/* From halves. No sum can carry, as (2^16 - 1)^2 + 2 (2^16 - 1) is below 2^32. */
ROUTINE uint64_t long_product(uint32_t a, uint32_t b) {
    uint16_t a0 = (uint16_t)a, a1 = (uint16_t)(a >> 16), b0 = (uint16_t)b, b1 = (uint16_t)(b >> 16);
    uint32_t low = half_product(a0, b0);
    uint32_t first = half_product(a1, b0) + (low >> 16);
    uint32_t second = half_product(a0, b1) + (first & 0xffff);
    uint32_t high = half_product(a1, b1) + (first >> 16) + (second >> 16);
    return (uint64_t)high << 32 | second << 16 | (low & 0xffff);
}
#endif

//@ low_product
/* Modulo 2^32. */
#if EC_MUL_MULTIPLIER == 1
INLINE uint32_t low_product(uint32_t a, uint32_t b) {
    uint32_t middle = half_product((uint16_t)(a >> 16), (uint16_t)b) + half_product((uint16_t)a, (uint16_t)(b >> 16));
    return half_product((uint16_t)a, (uint16_t)b) + (middle << 16);
}
#else
#define low_product(a, b) ((a) * (b))
#endif

//@ signed_product
#if EC_MUL_MULTIPLIER == 32
#define signed_product(a, b) ((int64_t)(a) * (b))
#else
/* Read as unsigned, a negative factor is 2^32 too large. */
ROUTINE int64_t signed_product(int32_t a, int32_t b) {
    uint32_t x = (uint32_t)a, y = (uint32_t)b;
    uint32_t excess = bit_product(opaque(x >> 31), y) + bit_product(opaque(y >> 31), x);
    return (int64_t)long_sum(long_product(x, y), (uint64_t)(0 - excess) << 32, 0);
}
#endif
