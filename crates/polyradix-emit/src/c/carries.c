// Every sum of 64 bits that a secret can reach. Where a compiler has no carry flag to use, it finds the carry by a
// comparison, on which it may branch.

//@ NATIVE_CARRIES
//% if SECRET
/* Whether the compiler adds long integers through the carry flag. */
#if defined(__arm__) || defined(__aarch64__) || defined(__x86_64__) || (defined(__AVR__) && !defined(__clang__))
#define NATIVE_CARRIES 1
#else
#define NATIVE_CARRIES 0
#endif
//% else
#define NATIVE_CARRIES 1
//% endif

//@ carry_of
#if !NATIVE_CARRIES
/* The carry out of a + b, or of a + b + 1, given that sum. */
INLINE uint32_t carry_of(uint32_t a, uint32_t b, uint32_t sum) {
    return ((a & b) | ((a | b) & ~opaque(sum))) >> 31;
}
#endif

//@ long_sum
/* Modulo 2^64. The first term has 64 bits. */
#if NATIVE_CARRIES
#define long_sum(a, b, c) ((a) + (b) + (c))
#else
ROUTINE uint64_t long_sum(uint64_t a, uint64_t b, uint64_t c) {
    uint32_t pair = (uint32_t)a + (uint32_t)b, low = pair + (uint32_t)c;
    uint32_t carries = carry_of((uint32_t)a, (uint32_t)b, pair) + carry_of(pair, (uint32_t)c, low);
    uint32_t high = (uint32_t)(a >> 32) + (uint32_t)(b >> 32) + (uint32_t)(c >> 32) + carries;
    return (uint64_t)high << 32 | low;
}
#endif

//@ long_difference
/* a - b - borrow, modulo 2^64. */
#if NATIVE_CARRIES
#define long_difference(a, b, borrow) ((uint64_t)(a) - (b) - (borrow))
#else
INLINE uint64_t long_difference(uint32_t a, uint32_t b, uint32_t borrow) {
    uint32_t low = a - b - borrow;
    return (uint64_t)(opaque(carry_of(a, ~b, low)) - 1) << 32 | low;
}
#endif
