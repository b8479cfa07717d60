// SHA-256, SHA-384 or SHA-512 (FIPS 180-4), unless the firmware brings its own.

//@ hash_word
typedef uint{{ 8 * HASH_WORD_BYTES }}_t hash_word;

//@ hash_sum
//% if HASH_WORD_BYTES == 8
#define hash_sum(a, b, c) long_sum(a, b, c)
//% else
#define hash_sum(a, b, c) ((a) + (b) + (c))
//% endif

//@ rotated
#define rotated(x, bits) ((x) >> (bits) ^ (x) << (8 * HASH_WORD_BYTES - (bits)))

//@ compress
//% set turns = [[7, 18, 3], [17, 19, 10], [2, 13, 22], [6, 11, 25]]
//% if HASH_WORD_BYTES == 8
//% set turns = [[1, 8, 7], [19, 61, 6], [28, 34, 39], [14, 18, 41]]
//% endif
#ifndef EC_OWN_HASH
/* The block becomes the last sixteen words of the schedule. The working variables, from h to a, slide along a window
 * for sixteen rounds at a time, so that a round moves none of them. */
ROUTINE void compress(ec_hash_state *state) {
    hash_word window[24];
    volatile hash_word *start = window;
    for (unsigned i = 0; i < 8; i++) start[i] = state->chain[7 - i];
    for (const hash_word *constant = ROUND_CONSTANTS; constant < ROUND_CONSTANTS + HASH_ROUNDS;) {
        hash_word *w = state->block;
        for (unsigned i = 0; constant > ROUND_CONSTANTS && i < 16; i++) {
            hash_word x = w[(i + 1) % 16], y = w[(i + 14) % 16];
            x = rotated(x, {{ turns[0][0] }}) ^ rotated(x, {{ turns[0][1] }}) ^ x >> {{ turns[0][2] }};
            y = rotated(y, {{ turns[1][0] }}) ^ rotated(y, {{ turns[1][1] }}) ^ y >> {{ turns[1][2] }};
            w[i] = hash_sum(hash_sum(w[i], x, y), w[(i + 9) % 16], 0);
        }
        for (volatile hash_word *v = window; v < window + 16; v++) {
            hash_word e = v[3], g = v[1], t = hash_sum(v[0], *constant++, *w++);
            t = hash_sum(t, g ^ (e & (v[2] ^ g)), rotated(e, {{ turns[3][0] }}) ^ rotated(e, {{ turns[3][1] }}) ^ rotated(e, {{ turns[3][2] }}));
            v[4] = hash_sum(v[4], t, 0);
            hash_word a = v[7], b = v[6];
            t = hash_sum(t, b ^ ((a ^ b) & (b ^ v[5])), 0);
            v[8] = hash_sum(t, rotated(a, {{ turns[2][0] }}) ^ rotated(a, {{ turns[2][1] }}) ^ rotated(a, {{ turns[2][2] }}), 0);
        }
        for (unsigned i = 0; i < 8; i++) start[i] = start[16 + i];
    }
    for (unsigned i = 0; i < 8; i++) state->chain[i] = hash_sum(state->chain[i], start[7 - i], 0);
}
#endif

//@ ec_hash_start
#ifndef EC_OWN_HASH
void ec_hash_start(ec_hash_state *state) {
    volatile hash_word *chain = state->chain;
    for (unsigned i = 0; i < 8; i++) chain[i] = FIRST_CHAIN[i];
    state->length = 0;
}
#endif

//@ ec_hash_update
#ifndef EC_OWN_HASH
void ec_hash_update(ec_hash_state *state, const uint8_t *bytes, size_t length) {
    unsigned at = (unsigned)(state->length % HASH_BLOCK);
    state->length += length;
    while (length--) {
        hash_word *word = state->block + at / HASH_WORD_BYTES;
        *word = (at % HASH_WORD_BYTES ? *word << 8 : 0) | *bytes++;
        if (++at == HASH_BLOCK) compress(state), at = 0;
    }
}
#endif

//@ ec_hash_finish
#ifndef EC_OWN_HASH
void ec_hash_finish(ec_hash_state *state, uint8_t *digest) {
    const uint64_t bits = state->length << 3;
    volatile hash_word *block = state->block;
    uint8_t padding = 0x80;
    do {
        ec_hash_update(state, &padding, 1);
        padding = 0;
    } while (state->length % HASH_WORD_BYTES);
    unsigned at = (unsigned)(state->length % HASH_BLOCK) / HASH_WORD_BYTES;
    if (at == 15) block[15] = 0, compress(state), at = 0;
    while (at < 15) block[at++] = 0;
//% if HASH_WORD_BYTES == 4
    block[14] = (hash_word)(bits >> 32);
//% endif
    block[15] = (hash_word)bits;
    compress(state);
    for (unsigned i = 0; i < HASH_BYTES; i += HASH_WORD_BYTES) {
        hash_word word = state->chain[i / HASH_WORD_BYTES];
        for (unsigned j = HASH_WORD_BYTES; j--; word >>= 8) digest[i + j] = (uint8_t)word;
    }
}
#endif
