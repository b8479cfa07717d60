// X25519 (RFC 7748, section 5). Ed25519 shares its scalars, and has its own make_public_key.

//@ read_clamped
ROUTINE void read_clamped(uint32_t *k, const uint8_t *bytes) {
    read_bytes(k, K, bytes, 32);
    k[0] &= ~(uint32_t)7;
    k[7] = (k[7] & 0x7fffffff) | 0x40000000;
}

//@ write_ratio
/* Writes X / Z, which p starts with, and returns whether that is 0. */
ROUTINE uint32_t write_ratio(uint8_t *bytes, uint32_t *p) {
    fe_settle(p);
    fe_settle(p + N);
    divide(p + N, p, N, SIGNED_MODULUS, 0);
    write_bytes(bytes, p + N, 32);
    return is_zero(p + N, N);
}

//@ agree
ROUTINE int agree(uint8_t *secret, const uint8_t *private_key, const uint8_t *peer) {
    uint32_t p[4 * N], u[N], k[K];
    read_clamped(k, private_key);
    read_bytes(u, N, peer, 32);
    u[N - 1] &= 0x7fffffff;
    add_masked(u, FIELD_SIZE, N, 0 - subtract(u, u, FIELD_SIZE, N));
    fe_mul(u, u, RADIX_SQUARED);
    /* Bit 254 is set, so the ladder starts at the point's double and the point, with their places changed. */
    for (unsigned i = 0; i < 4; i++) copy(p + i * N, i & 1 ? ONE : u, N);
    ladder_double(p);
    for (unsigned i = 253;; i--) {
        swap_if(p, 2 * N, bit_at(k, i) ^ bit_at(k, i + 1));
        if (i == 2) break;
        ladder_step(p, u);
    }
    /* The last three bits are 0. */
    for (unsigned i = 0; i < 3; i++) ladder_double(p);
    return write_ratio(secret, p) ? EC_BAD_PUBLIC_KEY : EC_OK;
}

//@ make_public_key
//% if HAS_COMB
/* By a comb on the Edwards curve, where u = (1 + y) / (1 - y). */
ROUTINE int make_public_key(uint8_t *public_key, const uint8_t *private_key) {
    uint32_t sum[POINT], k[K];
    read_clamped(k, private_key);
    order_mul(k, ORDER_RADIX, k);
    sum_regularly(sum, k, BASE_TABLE, &BASE);
    fe_add(sum, sum + 2 * N, sum + N);
    fe_sub(sum + N, sum + 2 * N, sum + N);
    write_ratio(public_key, sum);
    return EC_OK;
}
//% else
#define make_public_key(public_key, private_key) agree(public_key, private_key, BASE_POINT)
//% endif
