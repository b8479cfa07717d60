// A prime field in plain C. An element x is kept as x * 2^(32 N) modulo p, fully reduced.

//@ fe_add
ROUTINE void fe_add(uint32_t *r, const uint32_t *a, const uint32_t *b) {
    uint64_t sum = 0;
    for (unsigned i = 0; i < N; i++) {
        sum = long_sum(sum >> 32, a[i], b[i]);
        r[i] = (uint32_t)sum;
    }
    add_masked(r, FIELD_SIZE, N, (uint32_t)(sum >> 32) - subtract(r, r, FIELD_SIZE, N));
}

//@ fe_sub
ROUTINE void fe_sub(uint32_t *r, const uint32_t *a, const uint32_t *b) {
    add_masked(r, FIELD_SIZE, N, 0 - subtract(r, a, b, N));
}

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
    clear(t, N);
    for (unsigned i = 0; i < N; i++) {
        uint32_t word = b[i];
        uint64_t u = long_sum(long_product(a[0], word), t[0], 0);
        uint32_t quotient = low_product((uint32_t)u, NEGATED_INVERSE);
        uint64_t v = long_sum(long_product(quotient, FIELD_SIZE[0]), (uint32_t)u, 0);
        for (unsigned j = 1; j != N; j++) {
            u = long_sum(long_product(a[j], word), t[j], u >> 32);
            v = long_sum(long_product(quotient, FIELD_SIZE[j]), (uint32_t)u, v >> 32);
            t[j - 1] = (uint32_t)v;
        }
        u = long_sum(u >> 32, v >> 32, top);
        t[N - 1] = (uint32_t)u;
        top = (uint32_t)(u >> 32);
    }
    add_masked(r, FIELD_SIZE, N, top - subtract(r, t, FIELD_SIZE, N));
}

//@ fe_sqr
#define fe_sqr(r, a) fe_mul(r, a, a)

//@ fe_invert
/* In place, and 0 for 0. */
#define fe_invert(a) divide(a, RADIX_SQUARED, N, SIGNED_MODULUS)

//@ fe_times_a24
#define fe_times_a24(r, a) fe_mul(r, a, CURVE_A24)
