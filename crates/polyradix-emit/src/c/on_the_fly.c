// On-the-fly multi-base recoding (Chabrier and Tisserand): terms come smallest first, and no list of them is kept.

//@ after_digit
/* r = k - digit, without its factors among the bases. */
ROUTINE void after_digit(uint32_t *r, const uint32_t *k, int32_t digit) {
    copy(r, k, K);
    add_small(r, -digit);
    if (is_zero(r, K)) return;
    while (remove_twos(r, K)) {}
//% if MULTIBASE
    while (remove_odd(r, K)) {}
//% endif
}

//@ look_ahead
/* Replaces k by the least that one more term can leave of it. */
ROUTINE void look_ahead(uint32_t *k) {
    uint32_t other[K], difference[K];
    after_digit(other, k, 1);
    after_digit(k, k, -1);
    copy_if(k, other, K, subtract(difference, other, k, K));
}

//@ estimate
/* What a digit leaves of k after one round of divisions: the lower, the better. */
ROUTINE int estimate(uint32_t *k, int32_t digit) {
    int left = 0;
    add_small(k, -digit);
//% if APPROX
    /* In quarters of a bit. */
    left = 4 * bit_length(k, K);
    for (unsigned i = 0; i < SEEN_TWOS && !bit_at(k, i); i++) left -= 4;
//% endif
//% if BASE_3
    if (residue(k, K) % 3 == 0) left -= GAIN_3;
//% endif
//% if BASE_5
    if (residue(k, K) % 5 == 0) left -= GAIN_5;
//% endif
//% if BASE_7
    if (residue(k, K) % 7 == 0) left -= GAIN_7;
//% endif
    add_small(k, digit);
    return left;
}

//@ select_digit
//% if UNSIGNED
#define select_digit(k) 1
//% else
ROUTINE int32_t select_digit(uint32_t *k) {
//% if ESTIMATES
    return estimate(k, 1) < estimate(k, -1) ? 1 : -1;
//% else
    uint32_t down[K], up[K];
    after_digit(down, k, 1);
    after_digit(up, k, -1);
//% if LOOKS_AHEAD
    look_ahead(down);
    look_ahead(up);
//% endif
    return subtract(down, down, up, K) ? 1 : -1;
//% endif
}
//% endif

//@ evaluate
ROUTINE void evaluate(uint32_t *sum, uint32_t *k, const uint32_t *table) {
    uint32_t p[POINT];
    point_identity(sum);
    point_lift(p, table);
    while (!is_zero(k, K)) {
        while (!(k[0] & 1)) {
            for (unsigned twos = remove_twos(k, K); twos; twos--) point_double(p);
        }
//% if MULTIBASE
        for (unsigned half; (half = remove_odd(k, K));) scale_odd(p, half);
//% endif
        int32_t digit = k[0] == 1 && bit_length(k, K) == 1 ? 1 : select_digit(k);
        if (digit < 0) point_negate(sum);
        add_point(sum, p);
        if (digit < 0) point_negate(sum);
        add_small(k, -digit);
    }
}
