// u G + v Q for a verification, in variable time. Both scalars are below the order, and are used up.

//@ add_column
/* Adds a column of the signed comb with these tables. k has been through make_odd. */
ROUTINE void add_column(uint32_t *sum, const uint32_t *k, const uint32_t *table, unsigned column) {
    for (unsigned i = 0; i < BASE.tables; i++, column += BASE.columns, table += (uint32_t)BASE.entries * AFFINE) {
        add_digit(sum, table, (unsigned)regular_digit(k, &BASE, 1 + column));
    }
}

//@ sum_combs
/* With both tables in flash. A null v leaves out the key's. */
ROUTINE void sum_combs(uint32_t *sum, uint32_t *u, uint32_t *v) {
    make_odd(u, &BASE);
    if (v) make_odd(v, &BASE);
    point_identity(sum);
    for (unsigned column = BASE.columns; column--;) {
        add_column(sum, u, BASE_TABLE, column);
//% if HAS_KEY
        if (v) add_column(sum, v, KEY_TABLE, column);
//% endif
        if (column) point_double(sum);
    }
}

//@ sum_products
/* Q is the first entry of the table. */
ROUTINE void sum_products(uint32_t *sum, uint32_t *u, uint32_t *v, uint32_t *table) {
//% if BITWISE
    {{ "clear(sum, POINT)" if CHORDS else "point_identity(sum)" }};
    for (unsigned i = 2 * ORDER_BITS; i--;) {
        if (i & 1) point_double(sum);
        if (bit_at(i & 1 ? u : v, i / 2)) add_entry(sum, i & 1 ? GENERATOR : table);
    }
//% else
//% if STORED
    build_table(table, sum);
//% endif
//% if TAU
    /* The maps of the chain are no doublings, so the comb cannot share them. */
    uint32_t other[POINT];
    evaluate(sum, v, table);
    sum_combs(other, u, 0);
    add_point(sum, other);
//% else
    make_odd(u, &BASE);
    evaluate(sum, v, table, u);
//% endif
//% endif
}
