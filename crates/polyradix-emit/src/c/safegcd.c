// Division modulo a prime by a fixed number of divsteps (Bernstein and Yang; the start at 1/2 is Wuille's).
// Its integers have SIGNED_LIMBS limbs of LIMB_BITS bits, and the last limb has the sign. A modulus is its limbs, and
// then its negated inverse modulo 2^32. A limb has 30 bits, or 14 where no instruction gives a long product.

//@ LIMB_MASK
#define LIMB_MASK (((uint32_t)1 << LIMB_BITS) - 1)

//@ repack
/* The same integer in limbs of another width. The stores are volatile for the reason given at `copy`. */
ROUTINE void repack(volatile uint32_t *r, const uint32_t *a, unsigned words, int to_words) {
    unsigned width = to_words ? 32 : LIMB_BITS, old_width = 32 + LIMB_BITS - width, used = 0;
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
/* LIMB_BITS steps on the low words of f and g. m becomes their matrix, times 2^LIMB_BITS. The count is -(delta + 1/2). */
ROUTINE uint32_t divsteps(int32_t *m, uint32_t count, uint32_t f, uint32_t g) {
//% set columns = ["f", "g"] if LIMB_BITS > 14 else ["s"]
//% if LIMB_BITS > 14
    uint32_t ff = 1, fg = 0, gf = 0, gg = 1;
//% else
    /* A row of the matrix is the two halves of a word. */
    uint32_t fs = 1, gs = (uint32_t)1 << 16;
//% endif
    for (unsigned i = 0; i < LIMB_BITS; i++) {
        /* g gains 0, f or -f; after -f, the old g takes the place of f. */
        uint32_t odd = opaque(g & 1), swaps = opaque(odd & count >> 31), factor = odd - 2 * swaps;
        g += low_product(factor, f);
//% for column in columns
        g{{ column }} += low_product(factor, f{{ column }});
//% endfor
        f += bit_product(swaps, g);
//% for column in columns
        f{{ column }} = 2 * (f{{ column }} + bit_product(swaps, g{{ column }}));
//% endfor
        g >>= 1;
        count = (count ^ (0 - swaps)) - 1;
    }
//% if LIMB_BITS > 14
    m[0] = (int32_t)ff, m[1] = (int32_t)fg, m[2] = (int32_t)gf, m[3] = (int32_t)gg;
//% else
    m[0] = (int16_t)fs, m[1] = (int32_t)(fs + 0x8000) >> 16, m[2] = (int16_t)gs, m[3] = (int32_t)(gs + 0x8000) >> 16;
//% endif
    return count;
}

//@ limb_sum
//% if LIMB_BITS > 14
typedef int64_t limb_sum;
//% else
typedef int32_t limb_sum;
//% endif

//@ limb_product
//% if LIMB_BITS > 14
#define limb_product(a, b) signed_product(a, b)
//% else
#define limb_product(a, b) ((int32_t)low_product((uint32_t)(a), (uint32_t)(b)))
//% endif

//@ add_to_sum
#define add_to_sum(sum, a, b) (sum = {{ "long_sum(sum, a, b)" if LIMB_BITS > 14 else "sum + (a) + (b)" }})

//@ above_limb
/* A sum without its low limb. A small core's helper for a long signed shift may branch on the sign. */
#if EC_MUL_MULTIPLIER == 32 || LIMB_BITS == 14
#define above_limb(sum) ((sum) >> LIMB_BITS)
#else
INLINE int64_t above_limb(int64_t sum) {
    uint32_t low = (uint32_t)sum, high = (uint32_t)((uint64_t)sum >> 32), sign = 0 - opaque(high >> 31);
    return (int64_t)((uint64_t)(sign << 2 | high >> 30) << 32 | high << 2 | low >> 30);
}
#endif

//@ sign_of
/* 1 for a negative integer, and otherwise 0. */
INLINE uint32_t sign_of(const int32_t *x) {
    return opaque((uint32_t)x[SIGNED_LIMBS - 1] >> 31);
}

//@ transform
/* Applies m / 2^LIMB_BITS to the pair of integers at x. Unless p is null, a multiple of it makes the division exact, and
 * keeps both between -2p and p. */
ROUTINE void transform(int32_t *x, const int32_t *m, const int32_t *p) {
    const int32_t u = m[0], v = m[1], q = m[2], r = m[3];
    int32_t *y = x + SIGNED_LIMBS, multiples[2];
    limb_sum first = 0, second = 0;
    for (unsigned row = 0; p && row < 2; row++, m += 2) {
        uint32_t multiple = bit_product(sign_of(x), (uint32_t)m[0]) + bit_product(sign_of(y), (uint32_t)m[1]);
        uint32_t low = low_product((uint32_t)m[0], (uint32_t)x[0]) + low_product((uint32_t)m[1], (uint32_t)y[0]);
        multiples[row] = (int32_t)(multiple - ((multiple - low_product(low, (uint32_t)p[SIGNED_LIMBS])) & LIMB_MASK));
    }
    for (unsigned i = 0; i != SIGNED_LIMBS; i++) {
        add_to_sum(first, limb_product(u, x[i]), limb_product(v, y[i]));
        add_to_sum(second, limb_product(q, x[i]), limb_product(r, y[i]));
        if (p) {
            add_to_sum(first, limb_product(multiples[0], p[i]), 0);
            add_to_sum(second, limb_product(multiples[1], p[i]), 0);
        }
        if (i) x[i - 1] = (int32_t)(first & LIMB_MASK), y[i - 1] = (int32_t)(second & LIMB_MASK);
        first = above_limb(first), second = above_limb(second);
    }
    x[SIGNED_LIMBS - 1] = (int32_t)first, y[SIGNED_LIMBS - 1] = (int32_t)second;
}

//@ divide
/* a = b / a, or 0 for 0. Throughout, (f, g) is a multiple of (d, e) by the same factor modulo p. A public division
 * stops once g is 0. */
ROUTINE void divide(uint32_t *a, const uint32_t *b, unsigned words, const uint32_t *modulus, int is_public) {
    const int32_t *p = (const int32_t *)modulus;
    int32_t fg[2 * SIGNED_LIMBS], de[2 * SIGNED_LIMBS], m[4];
    uint32_t count = UINT32_MAX;
    copy((uint32_t *)fg, modulus, SIGNED_LIMBS);
    repack((uint32_t *)fg + SIGNED_LIMBS, a, words, 0);
    clear((uint32_t *)de, SIGNED_LIMBS);
    repack((uint32_t *)de + SIGNED_LIMBS, b, words, 0);
    for (unsigned round = 0; round < DIVISION_ROUNDS; round++) {
        if (is_public && !fg[SIGNED_LIMBS] && is_zero((uint32_t *)fg + SIGNED_LIMBS, SIGNED_LIMBS)) break;
        count = divsteps(m, count, (uint32_t)fg[0], (uint32_t)fg[SIGNED_LIMBS]);
        transform(fg, m, 0);
        transform(de, m, p);
    }
    /* f is now 1 or -1. Twice, a negative d gains p; the first time it takes the sign of f too. */
    const uint32_t unit = LIMB_MASK + 1;
    m[0] = (int32_t)(unit - (sign_of(fg) << (LIMB_BITS + 1)));
    m[1] = m[2] = m[3] = 0;
    for (unsigned pass = 0; pass < 2; pass++, m[0] = (int32_t)unit) transform(de, m, p);
    repack(a, (uint32_t *)de, words, 1);
}
