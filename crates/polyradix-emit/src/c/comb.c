// The comb of Lim and Lee, over 2 or over tau.

//@ evaluate
/* Bit r of an index is the digit at (r TABLES + t) COLUMNS + column, for the table t. */
ROUTINE void evaluate(uint32_t *sum, uint32_t *k, const uint32_t *table) {
//% if TAU
    recode(k);
//% endif
    point_identity(sum);
    for (unsigned column = COLUMNS; column--;) {
        for (unsigned t = 0; t < TABLES; t++) {
            uint32_t index = 0;
            for (unsigned r = TEETH; r--;) index = 2 * index + bit_at(k, (r * TABLES + t) * COLUMNS + column);
            if (index) add_entry(sum, table + ((uint32_t)t * ENTRIES + index - 1) * AFFINE);
        }
        if (column) advance(sum);
    }
}
