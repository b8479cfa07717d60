// A prime field in plain C. An element x is kept as x * 2^(32 N) modulo p, fully reduced.

//@ UNROLLED
//% if UNROLLS
/* Unrolled, a loop has the words of p as constants. That pays where a product is an instruction or two. */
#if EC_MUL_MULTIPLIER == 32 && NATIVE_CARRIES && __GNUC__ >= 8 && defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__)
#define UNROLLED _Pragma("GCC unroll 8")
#else
#define UNROLLED
#endif
//% else
#define UNROLLED
//% endif

//@ fe_difference
/* r = a - b modulo p, where a has the word `top` above it. */
ROUTINE void fe_difference(uint32_t *r, const uint32_t *a, const uint32_t *b, uint32_t top) {
//% if UNROLLS
    uint64_t sum = 0;
    UNROLLED for (unsigned i = 0; i < N; i++) {
        sum = long_difference(a[i], b[i], (uint32_t)(sum >> 63));
        r[i] = (uint32_t)sum;
    }
    uint32_t mask = opaque(top - (uint32_t)(sum >> 63));
    sum = 0;
    UNROLLED for (unsigned i = 0; i < N; i++) {
        sum = long_sum(sum >> 32, r[i], FIELD_SIZE[i] & mask);
        r[i] = (uint32_t)sum;
    }
//% else
    add_masked(r, FIELD_SIZE, N, top - subtract(r, a, b, N));
//% endif
}

//@ fe_add
ROUTINE void fe_add(uint32_t *r, const uint32_t *a, const uint32_t *b) {
    uint64_t sum = 0;
    UNROLLED for (unsigned i = 0; i < N; i++) {
        sum = long_sum(sum >> 32, a[i], b[i]);
        r[i] = (uint32_t)sum;
    }
    fe_difference(r, r, FIELD_SIZE, (uint32_t)(sum >> 32));
}

//@ fe_sub
#define fe_sub(r, a, b) fe_difference(r, a, b, 0)

//@ fe_half
ROUTINE void fe_half(uint32_t *r, const uint32_t *a) {
    copy(r, a, N);
    uint32_t carry = add_masked(r, FIELD_SIZE, N, 0 - (r[0] & 1));
    shift_right(r, N, 1);
    r[N - 1] |= carry << 31;
}

//@ fe_mul
/* Montgomery's product, with a word of the reduction beside each word of b. */
ROUTINE void fe_mul(uint32_t *r, const uint32_t *a, const uint32_t *b) {
    uint32_t t[N];
    uint32_t top = 0;
//% if UNROLLS
    UNROLLED for (unsigned i = 0; i < N; i++) ((volatile uint32_t *)t)[i] = 0;
//% else
    clear(t, N);
//% endif
    for (unsigned i = 0; i < N; i++) {
//% with modulus = "FIELD_SIZE", inverse = "NEGATED_INVERSE", words = "N", unrolled = "UNROLLED "
//% include "montgomery_row.c"
//% endwith
        u = long_sum(u >> 32, v >> 32, top);
        t[N - 1] = (uint32_t)u;
        top = (uint32_t)(u >> 32);
    }
    fe_difference(r, t, FIELD_SIZE, top);
}

//@ fe_sqr
#define fe_sqr(r, a) fe_mul(r, a, a)

//@ fe_invert
/* In place, and 0 for 0. */
#define fe_invert(a) (fe_settle(a), divide(a, RADIX_SQUARED, N, SIGNED_MODULUS, 0))

//@ fe_settle
//% if FOLDED
/* The assembly keeps an element below 2p. This brings it below p, as a test for 0 or a division needs it. */
#define fe_settle(a) ((void)add_masked(a, FIELD_SIZE, N, 0 - subtract(a, a, FIELD_SIZE, N)))
//% else
#define fe_settle(a) ((void)0)
//% endif

//@ fe_times_a24
#define fe_times_a24(r, a) fe_mul(r, a, CURVE_A24)
