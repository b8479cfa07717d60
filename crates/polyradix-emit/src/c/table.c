// The affine multiples of a point, from the first, with one inversion. No entry is the identity. p is room for a point.

//@ odd_multiples
//% if HAS_CO_Z
/* The odd multiples, by co-Z additions of 2P (Meloni; Longa and Gebotys). Each Z is the one before times a ratio, and
 * there is room for those of the `stored` new entries. */
ROUTINE void odd_multiples(uint32_t *table, uint32_t *p, uint32_t *ratios, unsigned stored) {
    co_z_double(p, table, table + AFFINE);
    for (unsigned i = 1; i <= stored; i++) {
        if (i > 1) copy(table + i * AFFINE, table + (i - 1) * AFFINE, AFFINE);
        co_z_add(p, table + i * AFFINE, ratios + (i - 1) * N);
    }
    fe_invert(p + 2 * N);
    for (unsigned i = stored; i; i--) {
        entry_rescale(table + i * AFFINE, p + 2 * N);
        if (i > 1) fe_mul(p + 2 * N, p + 2 * N, ratios + (i - 1) * N);
    }
}
//% else
/* z is room for two elements for each of the `stored` new entries. */
ROUTINE void odd_multiples(uint32_t *table, uint32_t *p, uint32_t *z, unsigned stored) {
    point_lift(p, table);
    for (unsigned i = 1; i <= stored; i++) {
        add_entry(p, table);
        add_entry(p, table);
        copy(table + i * AFFINE, p, 2 * N);
        copy(z + (i - 1) * N, p + 2 * N, N);
    }
    normalize(table + AFFINE, z, p, stored);
}
//% endif

//@ build_table
//% if CO_Z
ROUTINE void build_table(uint32_t *table, uint32_t *p) {
    uint32_t ratios[STORED * N];
    odd_multiples(table, p, ratios, STORED);
}
//% else
ROUTINE void build_table(uint32_t *table, uint32_t *p) {
    uint32_t z[2 * STORED * N];
//% if TAU
    /* A link is an entry, then the parent, power of tau and unit that make it. Parents come first. */
    for (const uint32_t *link = LINKS; link < LINKS + 4 * STORED; link += 4) {
        unsigned i = link[0], parent = link[1] / 2;
        point_lift(p, table + parent * AFFINE);
        if (parent) copy(p + 2 * N, z + (parent - 1) * N, N);
        if (link[1] & 1) point_negate(p);
        for (unsigned power = link[2]; power; power--) point_frobenius(p);
        add_digit(p, table, link[3]);
//% else
    point_lift(p, table);
    for (unsigned i = 1; i <= STORED; i++) {
        for (uint32_t digit = DIGITS[i - 1]; digit < DIGITS[i]; digit++) add_entry(p, table);
//% endif
        copy(table + i * AFFINE, p, 2 * N);
        copy(z + (i - 1) * N, p + 2 * N, N);
    }
    normalize(table + AFFINE, z, p, STORED);
}
//% endif

//@ normalize
/* Divides each entry by its Z, with one inversion for all (Montgomery). z is followed by as much room. */
ROUTINE void normalize(uint32_t *entries, uint32_t *z, uint32_t *inverse, unsigned count) {
    uint32_t *before = z + count * N;
    copy(inverse, ONE, N);
    for (unsigned i = 0; i < count; i++) {
        copy(before + i * N, inverse, N);
        fe_mul(inverse, inverse, z + i * N);
    }
    fe_invert(inverse);
    for (unsigned i = count; i--;) {
        fe_mul(before + i * N, before + i * N, inverse);
        entry_rescale(entries + i * AFFINE, before + i * N);
        fe_mul(inverse, inverse, z + i * N);
    }
}
