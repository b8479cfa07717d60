// Division modulo a prime by a fixed number of divsteps (Bernstein and Yang; the start at 1/2 is Wuille's).
// Its integers have SIGNED_LIMBS limbs of 30 bits, and the last limb has the sign. A modulus is its limbs, and then
// its negated inverse modulo 2^32.

//@ repack
/* The same integer in limbs of another width. The stores are volatile for the reason given at `copy`. */
ROUTINE void repack(volatile uint32_t *r, const uint32_t *a, unsigned words, int to_words) {
    unsigned width = to_words ? 32 : 30, old_width = 62 - width, used = 0;
    const uint32_t *end = a + (to_words ? SIGNED_LIMBS : words);
    for (unsigned left = to_words ? words : SIGNED_LIMBS; left; left--) {
        uint32_t limb = 0;
        for (unsigned filled = 0; filled < width && a < end;) {
            unsigned taken = old_width - used < width - filled ? old_width - used : width - filled;
            limb |= *a >> used << filled;
            filled += taken;
            used += taken;
            if (used == old_width) used = 0, a++;
        }
        *r++ = limb & UINT32_MAX >> (32 - width);
    }
}

//@ divsteps
/* Thirty steps on the low words of f and g. m becomes their matrix, times 2^30. The count is -(delta + 1/2). */
ROUTINE uint32_t divsteps(int32_t *m, uint32_t count, uint32_t f, uint32_t g) {
    uint32_t ff = 1, fg = 0, gf = 0, gg = 1;
    for (unsigned i = 0; i < 30; i++) {
        /* g gains 0, f or -f; after -f, the old g takes the place of f. */
        uint32_t odd = opaque(g & 1), swaps = opaque(odd & count >> 31), factor = odd - 2 * swaps;
        g += low_product(factor, f);
        gf += low_product(factor, ff);
        gg += low_product(factor, fg);
        f += bit_product(swaps, g);
        ff = 2 * (ff + bit_product(swaps, gf));
        fg = 2 * (fg + bit_product(swaps, gg));
        g >>= 1;
        count = (count ^ (0 - swaps)) - 1;
    }
    m[0] = (int32_t)ff, m[1] = (int32_t)fg, m[2] = (int32_t)gf, m[3] = (int32_t)gg;
    return count;
}

//@ above_limb
/* A sum without its low 30 bits. A small core's helper for a signed shift may branch on the sign. */
#if EC_MUL_MULTIPLIER == 32
#define above_limb(sum) ((sum) >> 30)
#else
INLINE int64_t above_limb(int64_t sum) {
    uint32_t low = (uint32_t)sum, high = (uint32_t)((uint64_t)sum >> 32), sign = 0 - opaque(high >> 31);
    return (int64_t)((uint64_t)(sign << 2 | high >> 30) << 32 | high << 2 | low >> 30);
}
#endif

//@ combine
/* r = (m[0] x + m[1] y + multiple p) / 2^30, which is exact. r may be x or y. */
ROUTINE void combine(int32_t *r, const int32_t *x, const int32_t *m, int32_t multiple, const int32_t *p) {
    const int32_t *y = x + SIGNED_LIMBS, u = m[0], v = m[1];
    int64_t sum = long_sum(signed_product(u, x[0]), signed_product(v, y[0]), signed_product(multiple, p[0]));
    for (unsigned i = 1; i != SIGNED_LIMBS; i++) {
        sum = long_sum(above_limb(sum), signed_product(u, x[i]), signed_product(v, y[i]));
        sum = long_sum(sum, signed_product(multiple, p[i]), 0);
        r[i - 1] = (int32_t)(sum & 0x3fffffff);
    }
    r[SIGNED_LIMBS - 1] = (int32_t)above_limb(sum);
}

//@ sign_of
/* 1 for a negative integer, and otherwise 0. */
INLINE uint32_t sign_of(const int32_t *x) {
    return opaque((uint32_t)x[SIGNED_LIMBS - 1] >> 31);
}

//@ transform
/* Applies m / 2^30 to the pair of integers at x. Modulo p, both stay between -2p and p. */
ROUTINE void transform(int32_t *x, const int32_t *m, const int32_t *p, int is_modular) {
    int32_t first[SIGNED_LIMBS];
    int32_t *y = x + SIGNED_LIMBS;
    for (unsigned row = 0; row < 2; row++, m += 2) {
        uint32_t multiple = 0, u = (uint32_t)m[0], v = (uint32_t)m[1];
        if (is_modular) {
            multiple = bit_product(sign_of(x), u) + bit_product(sign_of(y), v);
            uint32_t low = low_product(u, (uint32_t)x[0]) + low_product(v, (uint32_t)y[0]);
            multiple -= (multiple - low_product(low, (uint32_t)p[SIGNED_LIMBS])) & 0x3fffffff;
        }
        combine(row ? y : first, x, m, (int32_t)multiple, p);
    }
    copy((uint32_t *)x, (uint32_t *)first, SIGNED_LIMBS);
}

//@ divide
/* a = b / a, or 0 for 0. Throughout, (f, g) is a multiple of (d, e) by the same factor modulo p. */
ROUTINE void divide(uint32_t *a, const uint32_t *b, unsigned words, const uint32_t *modulus) {
    const int32_t *p = (const int32_t *)modulus;
    int32_t fg[2 * SIGNED_LIMBS], de[2 * SIGNED_LIMBS], m[4];
    uint32_t count = UINT32_MAX;
    copy((uint32_t *)fg, modulus, SIGNED_LIMBS);
    repack((uint32_t *)fg + SIGNED_LIMBS, a, words, 0);
    clear((uint32_t *)de, SIGNED_LIMBS);
    repack((uint32_t *)de + SIGNED_LIMBS, b, words, 0);
    for (unsigned round = 0; round < DIVISION_ROUNDS; round++) {
        count = divsteps(m, count, (uint32_t)fg[0], (uint32_t)fg[SIGNED_LIMBS]);
        transform(fg, m, p, 0);
        transform(de, m, p, 1);
    }
    /* f is now 1 or -1. Twice, a negative d gains p; the first time it takes the sign of f too. */
    const uint32_t unit = (uint32_t)1 << 30;
    m[0] = (int32_t)(unit | sign_of(fg) << 31);
    m[1] = 0;
    for (unsigned pass = 0; pass < 2; pass++, m[0] = (int32_t)unit) {
        combine(de, de, m, (int32_t)bit_product(sign_of(de), (uint32_t)m[0]), p);
    }
    repack(a, (uint32_t *)de, words, 1);
}
