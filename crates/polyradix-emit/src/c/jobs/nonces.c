// The nonces of RFC 6979, section 3.2, in its letters. A state is K, V, the byte of a round, the key, the digest, and
// any additional data, so that each message of the HMAC lies in one piece.

//@ hmac
ROUTINE void hmac(uint8_t *mac, const uint8_t *key, const uint8_t *message, size_t length) {
    ec_hash_state hash;
    uint8_t padded[HASH_BLOCK], inner[HASH_BYTES];
    for (unsigned is_outer = 0; is_outer < 2; is_outer++, message = inner, length = HASH_BYTES) {
        for (unsigned i = 0; i < HASH_BLOCK; i++) {
            padded[i] = (uint8_t)((i < HASH_BYTES ? key[i] : 0) ^ (is_outer ? 0x5c : 0x36));
        }
        ec_hash_start(&hash);
        ec_hash_update(&hash, padded, HASH_BLOCK);
        ec_hash_update(&hash, message, length);
        ec_hash_finish(&hash, is_outer ? mac : inner);
    }
}

//@ reseed
/* Takes in this many bytes after that of the round. */
ROUTINE void reseed(uint8_t *state, uint8_t round, unsigned length) {
    state[2 * HASH_BYTES] = round;
    hmac(state, state, state + HASH_BYTES, HASH_BYTES + 1 + length);
    hmac(state + HASH_BYTES, state, state + HASH_BYTES, HASH_BYTES);
}

//@ seed_nonces
ROUTINE void seed_nonces(uint8_t *state, const uint32_t *d, const uint32_t *e, const uint8_t *random32) {
    volatile uint8_t *bytes = state;
    for (unsigned i = 0; i < 2 * HASH_BYTES; i++) *bytes++ = i >= HASH_BYTES;
    write_bytes(state + 2 * HASH_BYTES + 1, d, SCALAR_BYTES);
    write_bytes(state + 2 * HASH_BYTES + 1 + SCALAR_BYTES, e, SCALAR_BYTES);
    for (unsigned i = 0; random32 && i < 32; i++) bytes[1 + 2 * SCALAR_BYTES + i] = random32[i];
    for (uint8_t round = 0; round < 2; round++) reseed(state, round, 2 * SCALAR_BYTES + (random32 ? 32 : 0));
}

//@ draw_nonce
/* The next candidate. Its bytes take the place of the key's, which are not needed again. */
ROUTINE void draw_nonce(uint32_t *k, uint8_t *state) {
    volatile uint8_t *t = state + 2 * HASH_BYTES + 1;
    for (unsigned i = 0, used = HASH_BYTES; i < SCALAR_BYTES; i++) {
        if (used == HASH_BYTES) hmac(state + HASH_BYTES, state, state + HASH_BYTES, HASH_BYTES), used = 0;
        t[i] = state[HASH_BYTES + used++];
    }
    read_leftmost(k, state + 2 * HASH_BYTES + 1, SCALAR_BYTES);
}
