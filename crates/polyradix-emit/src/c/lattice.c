// A scalar as a short pair (a, b) that stands for a + b tau, or a + b lambda. Each is PART words of two's complement.

//@ add_product
/* r += a b, modulo the words of r. b has as many. */
ROUTINE void add_product(uint32_t *r, unsigned words, const uint32_t *a, unsigned a_words, const uint32_t *b) {
    for (unsigned i = 0; i < a_words; i++) {
        uint64_t sum = 0;
        for (unsigned j = i; j < words; j++) {
            sum = (uint64_t)a[i] * b[j - i] + r[j] + (sum >> 32);
            r[j] = (uint32_t)sum;
        }
    }
}

//@ reduce_scalar
/* x = (k, 0) less a near point of the lattice, whose coordinates are rounded from stored reciprocals. */
ROUTINE void reduce_scalar(uint32_t *x, const uint32_t *k) {
    uint32_t quotient[FRACTION + PART];
    clear(x, 2 * PART);
    copy(x, k, K < PART ? K : PART);
    for (unsigned i = 0; i < 2; i++) {
        clear(quotient, FRACTION + PART);
        quotient[FRACTION - 1] = 0x80000000;
        add_product(quotient, FRACTION + PART, k, K, RECIPROCAL + i * (FRACTION + PART));
        add_product(x, PART, quotient + FRACTION, PART, BASIS + 2 * i * PART);
        add_product(x + PART, PART, quotient + FRACTION, PART, BASIS + (2 * i + 1) * PART);
    }
}
