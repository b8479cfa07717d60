// What the recoders of public scalars share. All of it takes variable time.

//@ add_small
/* k += n, where the sum is not negative and fits. */
ROUTINE void add_small(uint32_t *k, int32_t n) {
    for (int64_t carry = n; carry; carry >>= 32) {
        carry += *k;
        *k++ = (uint32_t)carry;
    }
}

//@ bit_length
ROUTINE int bit_length(const uint32_t *k, unsigned words) {
    while (words && !k[words - 1]) words--;
    if (!words) return 0;
    int length = 32 * (int)words - 31;
    for (uint32_t top = k[words - 1], half = 16; half; half /= 2) {
        if (top >> half) top >>= half, length += (int)half;
    }
    return length;
}

//@ remove_twos
/* Divides k by 2 as often as it can, up to seven times, and returns how often. */
INLINE unsigned remove_twos(uint32_t *k, unsigned words) {
    unsigned twos = 0;
    for (uint32_t low = k[0] | 128; !(low & 1); low >>= 1) twos++;
    if (twos) shift_right(k, words, twos);
    return twos;
}

//@ residue
/* A word that the odd bases divide just when they divide k. */
INLINE uint32_t residue(const uint32_t *k, unsigned words) {
//% if BASE_7
    uint32_t r = 0;
    while (words--) r = (r * 46 + (k[words] >> 16) * 16 + (k[words] & 0xffff)) % 105;
    return r;
//% else
    uint64_t sum = 0;
    while (words--) sum += k[words];
    return (uint32_t)(sum >> 16) + (uint32_t)(sum & 0xffff);
//% endif
}

//@ divide_exactly
/* k /= 2 half + 1, from the low end, by the inverse modulo 2^32 (Jebelean). */
ROUTINE void divide_exactly(uint32_t *k, unsigned words, unsigned half) {
    uint32_t inverse = half == 1 ? 0xaaaaaaab : half == 2 ? 0xcccccccd : 0xb6db6db7, borrow = 0;
    for (unsigned i = 0; i < words; i++) {
        uint32_t quotient = (k[i] - borrow) * inverse;
        borrow = (uint32_t)(((uint64_t)quotient * (2 * half + 1) + borrow) >> 32);
        k[i] = quotient;
    }
}

//@ remove_odd
/* Divides k by one odd base if it can, and returns half that base, or else 0. */
ROUTINE unsigned remove_odd(uint32_t *k, unsigned words) {
    uint32_t r = residue(k, words);
    unsigned half = 0;
//% if BASE_7
    if (r % 7 == 0) half = 3;
//% endif
//% if BASE_5
    if (r % 5 == 0) half = 2;
//% endif
//% if BASE_3
    if (r % 3 == 0) half = 1;
//% endif
    if (half) divide_exactly(k, words, half);
    return half;
}

//@ recode_half
/* The window NAF of an integer in two's complement. A digit is 0, or one more than add_digit takes. */
ROUTINE void recode_half(volatile uint8_t *digits, const uint32_t *k) {
    for (unsigned i = 0, next = 0, carry = 0; i < HALF_BITS; i++) {
        digits[i] = 0;
        if (i < next || bit_at(k, i) == carry) continue;
        unsigned window = carry;
        for (unsigned j = 0; j < WIDTH; j++) window += (unsigned)bit_at(k, i + j) << j;
        carry = window >> (WIDTH - 1);
        digits[i] = (uint8_t)(carry ? (1u << WIDTH) - window + 1 : window);
        next = i + WIDTH;
    }
}
