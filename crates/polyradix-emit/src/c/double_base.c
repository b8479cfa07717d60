// The greedy double-base chain (Doche and Imbert). Terms come largest first, so each is used as it is found.

//@ leading_bits
/* The first 28 bits of an integer of this length. */
ROUTINE uint32_t leading_bits(const uint32_t *k, int length) {
    if (length <= 28) return k[0] << (28 - length);
    unsigned word = (unsigned)(length - 28) / 32, bits = (unsigned)(length - 28) % 32;
    return k[word] >> bits | (bits > 4 ? k[word + 1] << (32 - bits) : 0);
}

//@ nearest_term
/* Lowers a and b, the first two of term, so that the entry that it returns times 2^a base^b is nearest to k. */
ROUTINE unsigned nearest_term(int32_t *term, const uint32_t *k, int length) {
    uint32_t target = leading_bits(k, length), least = UINT32_MAX;
    int max_a = (int)term[0], max_b = (int)term[1];
    unsigned best = 0;
    for (unsigned i = 0; i < ENTRIES; i++) {
        int bits = bit_length(DIGITS + i, 1), gap = length - bits;
        uint32_t odd = DIGITS[i] << (28 - bits);
        for (int b = 0; b <= max_b && gap >= -1; b++) {
            int a = gap - (odd > target);
            a = a < 0 ? 0 : a > max_a ? max_a : a;
            for (int last = a + (a < max_a); a <= last && gap - a < 30; a++) {
                uint32_t value = odd << 2 >> (gap - a + 2);
                uint32_t distance = value > target ? value - target : target - value;
                if (distance < least) least = distance, best = i, term[0] = a, term[1] = b;
            }
            for (odd *= ODD_BASE; odd >> 28; odd >>= 1) gap--;
        }
    }
    return best;
}

//@ subtract_term
/* k = |k - digit 2^a power|. Returns 1 if the term was the larger. */
ROUTINE uint32_t subtract_term(uint32_t *k, const uint32_t *power, uint32_t digit, unsigned a) {
    uint32_t term[K];
    uint64_t product = 0, shifted = 0;
    clear(term, K);
    for (unsigned i = a / 32; i < K; i++) {
        product = (uint64_t)power[i - a / 32] * digit + (product >> 32);
        shifted = (uint64_t)(uint32_t)product * ((uint32_t)1 << a % 32) + (shifted >> 32);
        term[i] = (uint32_t)shifted;
    }
    if (!subtract(k, k, term, K)) return 0;
    clear(term, K);
    return subtract(k, term, k, K);
}

//@ evaluate
ROUTINE void evaluate(uint32_t *sum, uint32_t *k, const uint32_t *table) {
    uint32_t power[K];
    int32_t term[2];
    uint32_t is_negative = 0;
    copy(power, LARGEST_POWER, K);
    point_identity(sum);
    for (int a = MAX_TWOS, b = MAX_ODD, has_begun = 0;; has_begun = 1) {
        int length = bit_length(k, K);
        term[0] = length ? a : 0;
        term[1] = length ? b : 0;
        unsigned i = length ? nearest_term(term, k, length) : 0;
        for (; b > term[1]; b--) {
            divide_exactly(power, K, ODD_BASE / 2);
            if (has_begun) scale_odd(sum, ODD_BASE / 2);
        }
        for (; a > term[0]; a--) {
            if (has_begun) point_double(sum);
        }
        if (!length) return;
        add_digit(sum, table, 2 * i + is_negative);
        is_negative ^= subtract_term(k, power, DIGITS[i], (unsigned)a);
    }
}
