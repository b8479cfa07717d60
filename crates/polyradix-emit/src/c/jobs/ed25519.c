// Ed25519 (RFC 8032, section 5.1). Each function writes its output last, so that this may lie over an input.

//@ encode_point
/* p is used up. */
ROUTINE void encode_point(uint8_t *bytes, uint32_t *p) {
    make_affine(p);
    p[2 * N - 1] |= p[0] << 31;
    write_bytes(bytes, p + N, 32);
}

//@ raise_to_root
/* r = a^((p - 5) / 8), and that exponent is 4 (2^250 - 1) + 1. Throughout, r is a^(2^ones - 1). t is room. */
ROUTINE void raise_to_root(uint32_t *r, const uint32_t *a, uint32_t *t) {
    copy(r, a, N);
    for (unsigned bit = 7, ones = 1; bit--;) {
        fe_sqr(t, r);
        for (unsigned i = 1; i < ones; i++) fe_sqr(t, t);
        fe_mul(r, r, t);
        ones = 250u >> bit;
        if (ones & 1) {
            fe_sqr(r, r);
            fe_mul(r, r, a);
        }
    }
    fe_sqr(r, r);
    fe_sqr(r, r);
    fe_mul(r, r, a);
}

//@ read_negated_point
/* Whether the bytes are the one encoding of a point. q then holds its negative. t is room for a point. */
ROUTINE int read_negated_point(uint32_t *q, const uint8_t *bytes, uint32_t *t) {
    uint32_t *x = q, *y = q + N, *u = t, *v = t + N, *w = t + 2 * N;
    read_bytes(y, N, bytes, 32);
    y[N - 1] &= 0x7fffffff;
    if (!subtract(t, y, FIELD_SIZE, N)) return 0;
    fe_mul(y, y, RADIX_SQUARED);
    /* x^2 = u / v, and u (u v)^((p - 5) / 8) is a root of that or of its negative. */
    fe_sqr(u, y);
    fe_mul(v, u, CURVE_B);
    fe_sub(u, u, ONE);
    fe_add(v, v, ONE);
    fe_mul(w, u, v);
    raise_to_root(x, w, t + 3 * N);
    fe_mul(x, x, u);
    for (unsigned turns = 0;; turns++) {
        fe_sqr(w, x);
        fe_mul(w, w, v);
        fe_sub(w, w, u);
        fe_settle(w);
        if (vanishes(w)) break;
        if (turns) return 0;
        fe_mul(x, x, ROOT_OF_UNITY);
    }
    copy(w, x, N);
    make_integer(w);
    if (bytes[31] >> 7 && vanishes(w)) return 0;
    if ((w[0] & 1) == (uint32_t)(bytes[31] >> 7)) fe_sub(x, ZERO, x);
    entry_from_coordinates(q);
    return 1;
}

//@ read_negated_key
/* The same, for a point of more than small order. */
ROUTINE int read_negated_key(uint32_t *q, const uint8_t *bytes, uint32_t *t) {
    if (!read_negated_point(q, bytes, t)) return 0;
    point_lift(t, q);
    for (unsigned i = 0; i < 2; i++) point_double(t);
    fe_settle(t);
    return !vanishes(t);
}

//@ hash_to_scalar
/* The hash of 32 bytes, of 32 more unless they are null, and of the message, modulo the order. */
ROUTINE void hash_to_scalar(uint32_t *k, const uint8_t *first, const uint8_t *second, const uint8_t *message,
                            size_t length) {
    ec_hash_state hash;
    uint8_t digest[64];
    uint32_t wide[16];
    ec_hash_start(&hash);
    ec_hash_update(&hash, first, 32);
    if (second) ec_hash_update(&hash, second, 32);
    ec_hash_update(&hash, message, length);
    ec_hash_finish(&hash, digest);
    read_bytes(wide, 16, digest, 64);
    order_reduce(k, wide, 16);
}

//@ expand_key
/* The key's scalar, unreduced; and in the last 32 bytes the prefix of its nonces, with any randomness mixed in. */
ROUTINE void expand_key(uint32_t *a, uint8_t *expanded, const uint8_t *seed, const uint8_t *random32) {
    ec_hash_state hash;
    ec_hash_start(&hash);
    ec_hash_update(&hash, seed, 32);
    ec_hash_finish(&hash, expanded);
    read_clamped(a, expanded);
    if (!random32) return;
    ec_hash_start(&hash);
    ec_hash_update(&hash, HEDGE_LABEL, sizeof HEDGE_LABEL);
    ec_hash_update(&hash, random32, 32);
    ec_hash_update(&hash, expanded + 32, 32);
    ec_hash_finish(&hash, expanded);
    for (unsigned i = 0; i < 32; i++) ((volatile uint8_t *)expanded)[32 + i] = expanded[i];
}

//@ encode_multiple
ROUTINE void encode_multiple(uint8_t *bytes, const uint32_t *k) {
    uint32_t sum[POINT], used[K];
    copy(used, k, K);
    sum_regularly(sum, used, BASE_TABLE, &BASE);
    encode_point(bytes, sum);
}

//@ make_public_key
ROUTINE int make_public_key(uint8_t *public_key, const uint8_t *private_key) {
    uint32_t a[K];
    uint8_t expanded[64];
    expand_key(a, expanded, private_key, 0);
    order_mul(a, ORDER_RADIX, a);
    encode_multiple(public_key, a);
    return EC_OK;
}

//@ sign_as
/* A null public key is computed. */
ROUTINE int sign_as(uint8_t *signature, const uint8_t *seed, const uint8_t *message, size_t length,
                    const uint8_t *random32, const uint8_t *public_key) {
    uint32_t a[K], nonce[K], s[K];
    uint8_t bytes[64];
    expand_key(a, bytes, seed, random32);
    hash_to_scalar(nonce, bytes + 32, 0, message, length);
    encode_multiple(bytes, nonce);
    if (!public_key) {
        order_mul(a, ORDER_RADIX, a);
        encode_multiple(bytes + 32, a);
    }
    hash_to_scalar(s, bytes, public_key ? public_key : bytes + 32, message, length);
    order_mul(s, s, a);
    order_mul(s, s, ORDER_RADIX_SQUARED);
    order_add(s, nonce);
    for (unsigned i = 0; i < 32; i++) ((volatile uint8_t *)signature)[i] = bytes[i];
    write_bytes(signature + 32, s, 32);
    return EC_OK;
}

//@ make_signature
#define make_signature(out, seed, message, length, random32) sign_as(out, seed, message, length, random32, 0)

//@ read_claim
/* Whether S is in range. u then holds S and the challenge. */
ROUTINE int read_claim(uint32_t *u, const uint8_t *key, const uint8_t *message, size_t length,
                       const uint8_t *signature) {
    read_bytes(u, K, signature + 32, 32);
    if (!subtract(u + K, u, ORDER, K)) return 0;
    hash_to_scalar(u + K, signature, key, message, length);
    return 1;
}

//@ judge
/* Whether the sum, which is used up, is the R of the signature. */
ROUTINE int judge(uint32_t *sum, const uint8_t *signature) {
    uint8_t encoded[32];
    unsigned difference = 0;
    encode_point(encoded, sum);
    for (unsigned i = 0; i < 32; i++) difference |= (unsigned)(encoded[i] ^ signature[i]);
    return difference ? EC_BAD_SIGNATURE : EC_OK;
}

//@ ec_verify
int ec_verify(const uint8_t *public_key, const uint8_t *message, size_t length, const uint8_t *signature) {
    uint32_t sum[POINT], u[2 * K], table[ENTRIES * AFFINE];
    if (!read_negated_key(table, public_key, sum)) return EC_BAD_PUBLIC_KEY;
    if (!read_claim(u, public_key, message, length, signature)) return EC_BAD_SIGNATURE;
    sum_products(sum, u, u + K, table);
    return judge(sum, signature);
}

//@ ec_verify_fixed
/* The key's table is that of its negative. */
int ec_verify_fixed(const uint8_t *message, size_t length, const uint8_t *signature) {
    uint32_t sum[POINT], u[2 * K];
    if (!read_claim(u, FIXED_KEY, message, length, signature)) return EC_BAD_SIGNATURE;
    sum_combs(sum, u, u + K);
    return judge(sum, signature);
}
