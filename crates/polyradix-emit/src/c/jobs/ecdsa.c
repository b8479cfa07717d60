// ECDSA (FIPS 186-5) and ECDH (SEC 1). Each function writes its output last, so that this may lie over an input.

//@ make_public_key
ROUTINE int make_public_key(uint8_t *public_key, const uint8_t *private_key) {
    uint32_t sum[POINT], k[K];
    if (!read_unit(k, private_key)) return EC_BAD_PRIVATE_KEY;
    sum_regularly(sum, k, BASE_TABLE, &BASE);
    make_affine(sum);
    write_bytes(public_key, sum, FIELD_BYTES);
    write_bytes(public_key + FIELD_BYTES, sum + N, FIELD_BYTES);
    return EC_OK;
}

//@ build_peer_table
ROUTINE void build_peer_table(uint32_t *table, uint32_t *p) {
    uint32_t room[PEER_ROOM];
    odd_multiples(table, p, room, PEER_ENTRIES - 1);
}

//@ agree
ROUTINE int agree(uint8_t *secret, const uint8_t *private_key, const uint8_t *peer) {
    uint32_t sum[POINT], k[K], table[PEER_ENTRIES * AFFINE];
    if (!read_unit(k, private_key)) return EC_BAD_PRIVATE_KEY;
    if (!read_point(table, peer, sum)) return EC_BAD_PUBLIC_KEY;
//% if PEER_ROOM
    build_peer_table(table, sum);
//% endif
    sum_regularly(sum, k, table, &PEER);
    make_affine(sum);
    write_bytes(secret, sum, FIELD_BYTES);
    return EC_OK;
}

//@ sign_with_nonce
/* Whether k, which is used up, gives a signature. */
ROUTINE int sign_with_nonce(uint8_t *signature, const uint32_t *d, const uint32_t *e, uint32_t *k) {
    uint32_t sum[POINT], r[K], t[K];
    copy(t, k, K);
    sum_regularly(sum, t, BASE_TABLE, &BASE);
    make_affine(sum);
//% if FEW_RESIDUES and ORDER_BITS >= FIELD_BITS
    clear(t, K);
    copy(t, sum, N);
    clear(r, K);
    order_add(r, t);
//% else
    order_reduce(r, sum, N);
//% endif
    order_mul(t, r, d);
    order_mul(t, t, ORDER_RADIX_SQUARED);
    order_add(t, e);
    divide(k, t, K, SIGNED_ORDER, 0);
    if (is_zero(r, K) | is_zero(k, K)) return 0;
//% if LOW_S
    /* Bitcoin and Ethereum accept only the smaller of s and n - s. */
    subtract(t, ORDER, k, K);
    copy_if(k, t, K, subtract(sum, t, k, K));
//% endif
    write_bytes(signature, r, SCALAR_BYTES);
    write_bytes(signature + SCALAR_BYTES, k, SCALAR_BYTES);
    return 1;
}

//@ make_signature
/* Its time shows how many candidates were out of range, which says nothing of the one that is not. Only on a toy curve
 * can they all fail. */
ROUTINE int make_signature(uint8_t *signature, const uint8_t *private_key, const uint8_t *digest, size_t length,
                           const uint8_t *random32) {
    uint32_t d[K], e[K], k[K];
    uint8_t state[2 * HASH_BYTES + 2 * SCALAR_BYTES + 33];
    if (!read_unit(d, private_key)) return EC_BAD_PRIVATE_KEY;
    read_digest(e, digest, length);
    seed_nonces(state, d, e, random32);
    for (unsigned attempt = 0; attempt < 256; attempt++) {
        draw_nonce(k, state);
        if (is_unit(k) && sign_with_nonce(signature, d, e, k)) return EC_OK;
        reseed(state, 0, 0);
    }
    return EC_BAD_SIGNATURE;
}

//@ read_claim
/* Whether r and s are in range. u then holds e / s and r / s, and r itself. */
ROUTINE int read_claim(uint32_t *u, const uint8_t *digest, size_t length, const uint8_t *signature) {
    uint32_t s[K];
    if (!read_unit(u + 2 * K, signature) || !read_unit(s, signature + SCALAR_BYTES)) return 0;
    read_digest(u, digest, length);
//% if BITWISE
    copy(u + K, u + 2 * K, K);
    divide_slowly(u, s);
    divide_slowly(u + K, s);
//% else
    divide(s, ORDER_RADIX, K, SIGNED_ORDER, 1);
    order_mul(u, u, s);
    order_mul(u + K, u + 2 * K, s);
//% endif
    return 1;
}

//@ judge
/* Whether the sum's x is r, modulo the order. Both are used up. */
ROUTINE int judge(uint32_t *sum, uint32_t *r) {
    uint32_t t[K];
    if (vanishes(sum + 2 * N)) return EC_BAD_SIGNATURE;
//% if FEW_RESIDUES
    /* Each x that would do is tried against X, which spares an inversion. */
//% if not BINARY
    fe_sqr(sum + 2 * N, sum + 2 * N);
    fe_mul(sum + 2 * N, sum + 2 * N, RADIX_SQUARED);
//% endif
    for (; subtract(t, r, FIELD_SIZE, K); add_masked(r, ORDER, K, UINT32_MAX)) {
        fe_mul(t, r, sum + 2 * N);
        subtract(t, t, sum, N);
        if (is_zero(t, N)) return EC_OK;
    }
    return EC_BAD_SIGNATURE;
//% else
    make_affine(sum);
    order_reduce(t, sum, N);
    subtract(t, t, r, K);
    return is_zero(t, K) ? EC_OK : EC_BAD_SIGNATURE;
//% endif
}

//@ ec_verify
int ec_verify(const uint8_t *public_key, const uint8_t *digest, size_t length, const uint8_t *signature) {
    uint32_t sum[POINT], u[3 * K], table[ENTRIES * AFFINE];
    if (!read_point(table, public_key, sum)) return EC_BAD_PUBLIC_KEY;
    if (!read_claim(u, digest, length, signature)) return EC_BAD_SIGNATURE;
    sum_products(sum, u, u + K, table);
    return judge(sum, u + 2 * K);
}

//@ ec_verify_fixed
int ec_verify_fixed(const uint8_t *digest, size_t length, const uint8_t *signature) {
    uint32_t sum[POINT], u[3 * K];
    if (!read_claim(u, digest, length, signature)) return EC_BAD_SIGNATURE;
    sum_combs(sum, u, u + K);
    return judge(sum, u + 2 * K);
}
