// A public scalar as a + b lambda, where lambda times (x, y) is (beta x, y) (Gallant, Lambert and Vanstone). The two
// halves, and the generator's comb, share half as many doublings.

//@ evaluate
ROUTINE void evaluate(uint32_t *sum, uint32_t *k, const uint32_t *table, const uint32_t *base) {
    uint32_t halves[2 * PART], image[AFFINE];
    uint8_t digits[2 * HALF_BITS];
    reduce_scalar(halves, k);
    recode_half(digits, halves);
    recode_half(digits + HALF_BITS, halves + PART);
    point_identity(sum);
    for (unsigned i = BASE.columns > HALF_BITS ? BASE.columns : HALF_BITS; i--;) {
        if (!vanishes(sum + 2 * N)) point_double(sum);
        if (i < BASE.columns) add_column(sum, base, BASE_TABLE, i);
        if (i >= HALF_BITS) continue;
        unsigned first = digits[i], second = digits[HALF_BITS + i];
        if (first--) add_digit(sum, table, first);
        if (second--) {
            fe_mul(image, table + second / 2 * AFFINE, BETA);
            copy(image + N, table + second / 2 * AFFINE + N, N);
            add_digit(sum, image, second & 1);
        }
    }
}
