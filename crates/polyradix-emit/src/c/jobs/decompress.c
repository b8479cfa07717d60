// A point from its x and one bit (SEC 1, section 2.3.4), in variable time.

//@ solve_for_y
//% if BINARY
/* q is x and 0. y is x z, where z^2 + z = c, and z is the half-trace of c if there is any. t is room for a point. */
ROUTINE void solve_for_y(uint32_t *q, uint32_t bit, uint32_t *t) {
    uint32_t *c = t, *z = t + N;
    curve_equation(c, q);
    fe_sqr(z, q);
    fe_invert(z);
    fe_mul(c, c, z);
    copy(z, c, N);
    for (unsigned i = 0; i < DEGREE / 2; i++) {
        fe_sqr(z, z);
        fe_sqr(z, z);
        fe_add(z, z, c);
    }
    z[0] = (z[0] & ~(uint32_t)1) | bit;
    fe_mul(q + N, q, z);
}
//% else
/* q is x and 0. y becomes a root of c if there is any, by Tonelli and Shanks: y^2 is c times an error, which loses a
 * factor 2 of its order in each round. t is room for a point. */
ROUTINE void solve_for_y(uint32_t *q, uint32_t bit, uint32_t *t) {
    uint32_t *y = q + N, *error = t, *power = t + N;
    curve_equation(error, q);
    copy(power, ONE, N);
    for (unsigned i = FIELD_BITS; i-- > TWO_ADICITY + 1;) {
        fe_sqr(power, power);
        if (bit_at(FIELD_SIZE, i)) fe_mul(power, power, error);
    }
    fe_mul(y, power, error);
//% if TWO_ADICITY > 1
    uint32_t *root = t + 2 * N;
    fe_mul(error, power, y);
    copy(root, ROOT_OF_UNITY, N);
    for (unsigned order = TWO_ADICITY; order > 1; order--) {
        copy(power, error, N);
        for (unsigned i = 2; i < order; i++) fe_sqr(power, power);
        fe_sub(power, power, ONE);
        if (!vanishes(power)) fe_mul(y, y, root);
        fe_sqr(root, root);
        if (!vanishes(power)) fe_mul(error, error, root);
    }
//% endif
    make_integer(y);
    if ((y[0] & 1) != bit) fe_sub(y, ZERO, y);
}
//% endif

//@ ec_decompress
/* Whatever y comes out, the point is then checked like any other. */
int ec_decompress(uint8_t *public_key, const uint8_t *compressed) {
    uint32_t q[AFFINE], t[POINT];
    int is_right = compressed[0] >> 1 == 1;
    read_bytes(q, AFFINE, compressed + 1, FIELD_BYTES);
    if (is_right && subtract(t, q, FIELD_SIZE, N)) {
        const uint32_t bit = compressed[0] & 1;
        write_bytes(public_key, q, FIELD_BYTES);
//% if not BINARY
        fe_mul(q, q, RADIX_SQUARED);
//% endif
        solve_for_y(q, bit, t);
        write_bytes(public_key + FIELD_BYTES, q + N, FIELD_BYTES);
        if (read_point(q, public_key, t)) return EC_OK;
    }
    return settle(EC_BAD_PUBLIC_KEY, public_key, PUBLIC_KEY_BYTES);
}
