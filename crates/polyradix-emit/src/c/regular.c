// Windows and combs for a secret. An odd k is a sum of every power of 2 below 2^LENGTH, each with the sign that the
// next bit of k + 2^LENGTH gives. So no digit is 0, and half a table serves (Joye and Tunstall; Hamburg).
// select_entry reads every entry, a run of words at a time so that they stay in registers.

//@ select_entry
//% set run = AFFINE if AFFINE < 8 else 8
/* q = the entry at this index, in constant time. */
ROUTINE void select_entry(uint32_t *q, const uint32_t *table, uint32_t index) {
    for (unsigned start = 0; start < AFFINE; start += {{ run }}) {
        unsigned at = start + {{ run }} < AFFINE ? start : AFFINE - {{ run }};
        uint32_t is_it{% for w in range(run) %}, w{{ w }} = 0{% endfor %};
        for (unsigned i = 0; i < ENTRIES; i++) {
            const uint32_t *e = table + (uint32_t)i * AFFINE + at;
            is_it = opaque(((i ^ index) - 1) >> 31);
//% for w in range(run)
            w{{ w }} += bit_product(is_it, e[{{ w }}]);
//% endfor
        }
//% for w in range(run)
        q[at + {{ w }}] = w{{ w }};
//% endfor
    }
}

//@ evaluate
ROUTINE void evaluate(uint32_t *sum, uint32_t *k, const uint32_t *table) {
    uint32_t q[AFFINE], t[SCRATCH];
    /* An even k becomes the order minus k, and every sign is turned. */
    uint32_t is_even = 1 - (k[0] & 1);
    subtract(t, ORDER, k, K);
    copy_if(k, t, K, is_even);
    k[LENGTH / 32] |= (uint32_t)1 << LENGTH % 32;
    for (unsigned column = COLUMNS, done = 0; column--;) {
        for (unsigned i = 0; i < TABLES; i++, done++) {
            uint32_t signs = 0;
            unsigned position = 1 + column * DOUBLINGS + i * COLUMNS;
            for (unsigned r = TEETH; r--;) signs = 2 * signs + bit_at(k, position + r * TOOTH_GAP);
            uint32_t is_negative = opaque(1 - (signs >> (TEETH - 1)));
            select_entry(q, table + (uint32_t)i * ENTRIES * AFFINE, (signs ^ (0 - is_negative)) & (ENTRIES - 1));
            entry_negate_if(q, t, is_negative ^ is_even);
            if (done == 0) point_lift(sum, q);
//% if CHORDS
            /* No scalar gives equal or opposite points any earlier. */
            else if (done >= FIRST_EXCEPTION) add_completely(sum, q, t);
//% endif
            else point_add_affine(sum, q);
        }
        for (unsigned i = 0; column && i < DOUBLINGS; i++) point_double(sum);
    }
}

//@ entry_negate_if
INLINE void entry_negate_if(uint32_t *q, uint32_t *t, uint32_t condition) {
//% if BINARY
    fe_add(t, q, q + N);
    copy_if(q + N, t, N, condition);
//% elif CHORDS
    fe_sub(t, ZERO, q + N);
    copy_if(q + N, t, N, condition);
//% else
    entry_negate(t, q);
    copy_if(q, t, AFFINE, condition);
//% endif
}
