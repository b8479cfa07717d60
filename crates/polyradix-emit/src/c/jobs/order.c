// Integers modulo the order n, in K words, which leave bits to spare. A product is Montgomery's, with R = 2^(32 K).

//@ order_add
/* r += a, where the sum is below 2n. */
ROUTINE void order_add(uint32_t *r, const uint32_t *a) {
    add_masked(r, a, K, UINT32_MAX);
    add_masked(r, ORDER, K, 0 - subtract(r, r, ORDER, K));
}

//@ order_mul
/* r = a b / R, for an a below n and any b. */
ROUTINE void order_mul(uint32_t *r, const uint32_t *a, const uint32_t *b) {
    uint32_t t[K];
    clear(t, K);
    for (unsigned i = 0; i < K; i++) {
//% with modulus = "ORDER", inverse = "ORDER_INVERSE", words = "K", unrolled = ""
//% include "montgomery_row.c"
//% endwith
        t[K - 1] = (uint32_t)(u >> 32) + (uint32_t)(v >> 32);
    }
    add_masked(r, ORDER, K, 0 - subtract(r, t, ORDER, K));
}

//@ order_reduce
/* r = a modulo n, by Horner's rule on K words at a time. */
ROUTINE void order_reduce(uint32_t *r, const uint32_t *a, unsigned words) {
    uint32_t part[K];
    unsigned start = 0;
    while (start + K < words) start += K;
    clear(part, K);
    copy(part, a + start, words - start);
    /* Until the last part is in, r is already times R for the next. */
    order_mul(r, start ? ORDER_RADIX_SQUARED : ORDER_RADIX, part);
    while (start) {
        start -= K;
        order_mul(part, ORDER_RADIX, a + start);
        order_add(r, part);
        if (start) order_mul(r, r, ORDER_RADIX_SQUARED);
    }
}

//@ is_unit
/* Whether k is from 1 to n - 1, in constant time. */
ROUTINE uint32_t is_unit(const uint32_t *k) {
    uint32_t difference[K];
    return subtract(difference, k, ORDER, K) & ~is_zero(k, K);
}

//@ read_unit
ROUTINE uint32_t read_unit(uint32_t *k, const uint8_t *bytes) {
    read_bytes(k, K, bytes, SCALAR_BYTES);
    return is_unit(k);
}

//@ read_leftmost
/* As many of the first bits as the order has. */
ROUTINE void read_leftmost(uint32_t *k, const uint8_t *bytes, size_t length) {
    read_bytes(k, K, bytes, length < SCALAR_BYTES ? (unsigned)length : SCALAR_BYTES);
//% if ORDER_BITS % 8
    if (length >= SCALAR_BYTES) shift_right(k, K, 8 * SCALAR_BYTES - ORDER_BITS);
//% endif
}

//@ read_digest
INLINE void read_digest(uint32_t *e, const uint8_t *digest, size_t length) {
    read_leftmost(e, digest, length);
    add_masked(e, ORDER, K, 0 - subtract(e, e, ORDER, K));
}

//@ divide_slowly
/* r /= s, by the binary algorithm, which has the least code. Variable time. x is r / s times a, and y that times b. */
ROUTINE void divide_slowly(uint32_t *r, const uint32_t *s) {
    uint32_t pairs[4 * K];
    uint32_t *ax = pairs, *by = pairs + 2 * K;
    copy(ax, s, K);
    copy(ax + K, r, K);
    copy(by, ORDER, K);
    clear(by + K, K);
    while (!is_zero(ax, K)) {
        if (ax[0] & 1) {
            if (subtract(r, ax, by, K)) {
                uint32_t *smaller = ax;
                ax = by, by = smaller;
            }
            /* a - b borrows nothing from x. */
            add_masked(ax + K, ORDER, K, 0 - subtract(ax, ax, by, 2 * K));
        }
        add_masked(ax + K, ORDER, K, 0 - (ax[K] & 1));
        shift_right(ax, 2 * K, 1);
    }
    copy(r, by + K, K);
}
