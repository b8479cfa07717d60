// A binary field in a polynomial basis, with no table and no branch.

//@ fe_add
ROUTINE void fe_add(uint32_t *r, const uint32_t *a, const uint32_t *b) {
    for (unsigned i = 0; i < N; i++) r[i] = a[i] ^ b[i];
}

//@ add_carryless
/* Adds the product of two words as polynomials. Integer products of every fourth bit leave room for their carries. */
ROUTINE void add_carryless(uint32_t *r, uint32_t a, uint32_t b) {
    const uint32_t m = 0x11111111;
    uint32_t a0 = a & m, a1 = a & m << 1, a2 = a & m << 2, a3 = a & m << 3;
    uint32_t b0 = b & m, b1 = b & m << 1, b2 = b & m << 2, b3 = b & m << 3;
    volatile uint32_t *sum = r;
    uint64_t c = long_product(a0, b0) ^ long_product(a1, b3) ^ long_product(a2, b2) ^ long_product(a3, b1);
    sum[0] ^= (uint32_t)c & m, sum[1] ^= (uint32_t)(c >> 32) & m;
    c = long_product(a0, b1) ^ long_product(a1, b0) ^ long_product(a2, b3) ^ long_product(a3, b2);
    sum[0] ^= (uint32_t)c & m << 1, sum[1] ^= (uint32_t)(c >> 32) & m << 1;
    c = long_product(a0, b2) ^ long_product(a1, b1) ^ long_product(a2, b0) ^ long_product(a3, b3);
    sum[0] ^= (uint32_t)c & m << 2, sum[1] ^= (uint32_t)(c >> 32) & m << 2;
    c = long_product(a0, b3) ^ long_product(a1, b2) ^ long_product(a2, b1) ^ long_product(a3, b0);
    sum[0] ^= (uint32_t)c & m << 3, sum[1] ^= (uint32_t)(c >> 32) & m << 3;
}

//@ fe_mul
/* Karatsuba's identity on every pair of words, which takes N (N + 1) / 2 products (Weimerskirch and Paar). */
ROUTINE void fe_mul(uint32_t *r, const uint32_t *a, const uint32_t *b) {
    uint32_t c[2 * N];
    clear(c, 2 * N);
    for (unsigned i = 0; i < N; i++) add_carryless(c + i, a[i], b[i]);
    /* Each of those belongs in N columns in a row. */
    for (unsigned i = 1; i < 2 * N; i++) c[i] ^= c[i - 1];
    for (unsigned i = 0; i < N; i++) c[N + i] ^= c[i];
    for (unsigned i = 1; i < N; i++) {
        for (unsigned j = 0; j < i; j++) add_carryless(c + i + j, a[i] ^ a[j], b[i] ^ b[j]);
    }
    fe_reduce(r, c);
}

//@ spread
/* Puts a zero above each of 16 bits. */
INLINE uint32_t spread(uint32_t x) {
    x = (x | x << 8) & 0x00ff00ff;
    x = (x | x << 4) & 0x0f0f0f0f;
    x = (x | x << 2) & 0x33333333;
    return (x | x << 1) & 0x55555555;
}

//@ fe_sqr
ROUTINE void fe_sqr(uint32_t *r, const uint32_t *a) {
    uint32_t c[2 * N];
    for (unsigned i = 0; i < N; i++) {
        c[2 * i] = spread(a[i] & 0xffff);
        c[2 * i + 1] = spread(a[i] >> 16);
    }
    fe_reduce(r, c);
}

//@ fe_invert
/* In place, and 0 for 0 (Itoh and Tsujii). The power is a^(2^ones - 1). */
ROUTINE void fe_invert(uint32_t *a) {
    uint32_t power[N], t[N];
    copy(power, a, N);
    for (unsigned bit = ROUNDS, ones = 1; bit--;) {
        fe_sqr(t, power);
        for (unsigned i = 1; i < ones; i++) fe_sqr(t, t);
        fe_mul(power, power, t);
        ones = (DEGREE - 1u) >> bit;
        if (ones & 1) {
            fe_sqr(power, power);
            fe_mul(power, power, a);
        }
    }
    fe_sqr(a, power);
}

//@ fe_trace
ROUTINE uint32_t fe_trace(const uint32_t *a) {
    uint32_t bits = 0;
    for (unsigned i = 0; i < N; i++) bits ^= a[i] & TRACES[i];
    for (unsigned half = 16; half; half /= 2) bits ^= bits >> half;
    return bits & 1;
}
