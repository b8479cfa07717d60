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
#define rotated(x, bits) ((x) >> (bits) | (x) << (8 * HASH_WORD_BYTES - (bits)))

//@ compress
//% set turns = [[7, 18, 3], [17, 19, 10], [2, 13, 22], [6, 11, 25]]
//% if HASH_WORD_BYTES == 8
//% set turns = [[1, 8, 7], [19, 61, 6], [28, 34, 39], [14, 18, 41]]
//% endif
#ifndef EC_OWN_HASH
/* The block becomes the last sixteen words of the schedule. */
ROUTINE void compress(ec_hash_state *state) {
    hash_word *chain = state->chain, *w = state->block;
    hash_word a = chain[0], b = chain[1], c = chain[2], d = chain[3];
    hash_word e = chain[4], f = chain[5], g = chain[6], h = chain[7];
    for (unsigned i = 0; i < HASH_ROUNDS; i++) {
        if (i >= 16) {
            hash_word x = w[(i + 1) % 16], y = w[(i + 14) % 16];
            x = rotated(x, {{ turns[0][0] }}) ^ rotated(x, {{ turns[0][1] }}) ^ x >> {{ turns[0][2] }};
            y = rotated(y, {{ turns[1][0] }}) ^ rotated(y, {{ turns[1][1] }}) ^ y >> {{ turns[1][2] }};
            w[i % 16] = hash_sum(hash_sum(w[i % 16], x, y), w[(i + 9) % 16], 0);
        }
        hash_word t = rotated(e, {{ turns[3][0] }}) ^ rotated(e, {{ turns[3][1] }}) ^ rotated(e, {{ turns[3][2] }});
        t = hash_sum(hash_sum(t, h, g ^ (e & (f ^ g))), ROUND_CONSTANTS[i], w[i % 16]);
        h = g, g = f, f = e, e = hash_sum(d, t, 0);
        t = hash_sum(t, rotated(a, {{ turns[2][0] }}) ^ rotated(a, {{ turns[2][1] }}) ^ rotated(a, {{ turns[2][2] }}), (a & b) | (c & (a | b)));
        d = c, c = b, b = a, a = t;
    }
//% for letter in "abcdefgh"
    chain[{{ loop.index0 }}] = hash_sum(chain[{{ loop.index0 }}], {{ letter }}, 0);
//% endfor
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
