// Windows and combs for a secret. An odd k is a sum of every power of 2 below 2^length, each with the sign that the
// next bit of k + 2^length gives. So no digit is 0, and half a table serves (Joye and Tunstall; Hamburg).
// select_entry reads every entry, a run of words at a time so that they stay in registers.

//@ layout
/* A digit is `teeth` bits, `gap` apart. A column has a digit for each table, `columns` apart, and the highest starts at
 * the bit `top`. No scalar meets equal or opposite points before the addition `first_exception`. */
typedef struct {
    uint16_t teeth, gap, tables, entries, columns, doublings, length, top, first_exception;
} layout;

//% if not SELECTS_IN_ASSEMBLY
//@ select_entry
//% set run = AFFINE if AFFINE < 8 else 8
/* q = the entry at this index, in constant time. */
ROUTINE void select_entry(uint32_t *q, const uint32_t *table, unsigned entries, uint32_t index) {
    for (unsigned start = 0; start < AFFINE; start += {{ run }}) {
        unsigned at = start + {{ run }} < AFFINE ? start : AFFINE - {{ run }};
        uint32_t is_it{% for w in range(run) %}, w{{ w }} = 0{% endfor %};
        for (unsigned i = 0; i < entries; i++) {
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

//% endif
//@ make_odd
/* An even k becomes the order minus k. Bit 0, which no digit reads, then says whether every sign is turned. */
ROUTINE void make_odd(uint32_t *k, const layout *l) {
    uint32_t t[K];
    uint32_t is_odd = k[0] & 1;
    subtract(t, ORDER, k, K);
    copy_if(k, t, K, 1 - is_odd);
    k[0] ^= is_odd;
    k[l->length / 32] |= (uint32_t)1 << l->length % 32;
}

//@ regular_digit
/* Twice the index of the entry that the teeth from this bit name, plus 1 if it is subtracted. */
INLINE uint32_t regular_digit(const uint32_t *k, const layout *l, unsigned position) {
    uint32_t signs = 0, top = 0;
    for (unsigned r = 0; r < l->teeth; r++, position += l->gap) signs |= (top = bit_at(k, position)) << r;
    uint32_t is_negative = opaque(1 - top);
    return 2 * ((signs ^ (0 - is_negative)) & (l->entries - 1u)) + (is_negative ^ (k[0] & 1));
}

//@ sum_regularly
/* k is used up. */
ROUTINE void sum_regularly(uint32_t *sum, uint32_t *k, const uint32_t *tables, const layout *l) {
    uint32_t q[AFFINE], t[{{ "POINT" if CHORDS else "AFFINE" }}];
    make_odd(k, l);
    for (unsigned column = l->top, done = 0;; column -= l->doublings) {
        const uint32_t *table = tables;
        for (unsigned i = 0, position = 1 + column; i < l->tables; i++, done++, position += l->columns) {
            uint32_t digit = regular_digit(k, l, position);
            select_entry(q, table, l->entries, digit >> 1);
            entry_negate_if(q, t, digit & 1);
            table += (uint32_t)l->entries * AFFINE;
            if (done == 0) point_lift(sum, q);
//% if CHORDS
            else if (done >= l->first_exception) add_completely(sum, q, t);
//% endif
            else point_add_affine(sum, q);
        }
        if (column == 0) return;
        for (unsigned i = l->doublings; i; i--) point_double(sum);
    }
}
//% if REGULAR

//@ evaluate
#define evaluate(sum, k, table) sum_regularly(sum, k, table, &LAYOUT)
//% endif

//@ entry_negate_if
INLINE void entry_negate_if(uint32_t *q, uint32_t *t, uint32_t condition) {
//% if BINARY
    fe_add(t, q, q + N);
    copy_if(q + N, t, N, condition);
//% elif CHORDS
    fe_sub(t, ZERO, q + N);
    copy_if(q + N, t, N, condition);
//% elif IS_25519
    /* An entry is (y - x) / 2, (y + x) / 2 and d x y. */
    swap_if(q, N, condition);
    fe_sub(t, ZERO, q + 2 * N);
    copy_if(q + 2 * N, t, N, condition);
//% else
    entry_negate(t, q);
    copy_if(q, t, AFFINE, condition);
//% endif
}
