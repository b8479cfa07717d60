// Ed25519's verification with half the doublings (Antipa, Brown, Gallant, Lambert, Struik and Vanstone). For the
// challenge k it finds short a and b with a = b k, and tests b S B - a A - b R for the identity. That congruence is
// modulo 8n, the number of all points, and b is odd, so the verdict is that of S B - k A = R on any points (Pornin).

//@ bits_from
INLINE uint32_t bits_from(const uint32_t *x, unsigned position) {
    return x[position / 32] >> position % 32 | x[position / 32 + 1] << 1 << (31 - position % 32);
}

//@ subtract_multiple
/* r -= q a, modulo the words of both. */
ROUTINE void subtract_multiple(uint32_t *r, const uint32_t *a, uint32_t q, unsigned words) {
    uint32_t borrow = 0;
    for (const uint32_t *end = a + words; a != end; r++, a++) {
        uint64_t product = (uint64_t)q * *a + borrow;
        borrow = (uint32_t)(product >> 32) + (*r < (uint32_t)product);
        *r -= (uint32_t)product;
    }
}

//@ shorten
/* Euclid's algorithm on two rows, of which one is returned. A row is a and then b, in K words each, where b has a sign
 * and at most 128 bits. It stops early if the top bits give no quotient, and a is then longer. */
ROUTINE uint32_t *shorten(uint32_t *rows, const uint32_t *k) {
    uint32_t *large = rows, *small = rows + 2 * K;
    clear(rows, 4 * K);
    copy(large, ALL_POINTS, K);
    copy(small, k, K);
    small[K] = 1;
    for (unsigned position = 224;;) {
        uint32_t top = bits_from(large, position), divisor = bits_from(small, position);
        if (top < divisor) {
            uint32_t *smaller = large;
            large = small, small = smaller;
        } else if (top == divisor || !divisor || (!small[4] && is_zero(small + 4, K - 4))) {
            /* The two b have no common factor. */
            return small[K] & 1 ? small : large;
        } else if (top >> 24) {
            subtract_multiple(large, small, top / (divisor + 1), 2 * K);
        } else {
            position -= 8;
        }
    }
}

//@ split_claim
/* The NAFs of a and then of b, for the challenge after S. S becomes b S. */
ROUTINE void split_claim(uint8_t *digits, uint32_t *u) {
    uint32_t rows[4 * K];
    uint32_t *a = shorten(rows, u + K), *b = a + K;
    recode_half(digits, a);
    recode_half(digits + HALF_BITS, b);
    add_masked(b, ORDER, K, UINT32_MAX);
    order_mul(u, u, b);
    order_mul(u, u, ORDER_RADIX_SQUARED);
}

//@ sum_halves
/* u is S and the challenge, and is used up. The points are -A and -R. Tables of their multiples would cost an inversion,
 * which is about what they save. */
ROUTINE void sum_halves(uint32_t *sum, uint32_t *u, const uint32_t *points) {
    uint8_t digits[2 * HALF_BITS];
    unsigned i = HALF_BITS;
    split_claim(digits, u);
    make_odd(u, &BASE);
    while (i > BASE.columns && !digits[i - 1] && !digits[HALF_BITS + i - 1]) i--;
    point_identity(sum);
    while (i--) {
        if (i < BASE.columns) add_column(sum, u, BASE_TABLE, i);
        for (unsigned which = 0; which < 2; which++) {
            unsigned digit = digits[which * HALF_BITS + i];
            if (digit--) add_digit(sum, points + which * AFFINE, digit);
        }
        if (i) point_double(sum);
    }
}

//@ ec_verify
int ec_verify(const uint8_t *public_key, const uint8_t *message, size_t length, const uint8_t *signature) {
    uint32_t sum[POINT], u[2 * K], points[2 * AFFINE];
    if (!read_negated_key(points, public_key, sum)) return EC_BAD_PUBLIC_KEY;
    if (!read_claim(u, public_key, message, length, signature)) return EC_BAD_SIGNATURE;
    if (!read_negated_point(points + AFFINE, signature, sum)) return EC_BAD_SIGNATURE;
    sum_halves(sum, u, points);
    /* No other point has y = 1. */
    fe_sub(sum, sum + N, sum + 2 * N);
    fe_settle(sum);
    return vanishes(sum) ? EC_OK : EC_BAD_SIGNATURE;
}
