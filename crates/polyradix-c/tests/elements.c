/* Residues, and points as handles. */

#include "refusals.h"

/* Every handle is kept here, and freed at the end. */
static polyradix_residue *residues[64], **next_residue = residues;
static polyradix_element *elements[64], **next_element = elements;
#define RESIDUE(function, ...) (check(polyradix_residue_##function(&fresh_residue, __VA_ARGS__)), keep_residue())
#define ELEMENT(function, ...) (check(polyradix_element_##function(&fresh_element, __VA_ARGS__)), keep_element())
static polyradix_residue *fresh_residue;
static polyradix_element *fresh_element;

static polyradix_residue *keep_residue(void) { return *next_residue++ = fresh_residue; }
static polyradix_element *keep_element(void) { return *next_element++ = fresh_element; }

static polyradix_curve *ristretto, *p256, *ed25519;

static polyradix_residue *number(const polyradix_curve *curve, uint8_t n) {
    return RESIDUE(reduce, curve, &n, 1, POLYRADIX_BIG_ENDIAN);
}

static int same_residue(const polyradix_residue *a, const polyradix_residue *b) {
    int answer = -1;
    check(polyradix_residue_equal(&answer, a, b));
    return answer;
}

static int same_element(const polyradix_element *p, const polyradix_element *q) {
    int answer = -1;
    check(polyradix_element_equal(&answer, p, q));
    return answer;
}

static int fives(void *context, uint8_t *bytes, size_t count) {
    (void)context;
    memset(bytes, 5, count);
    return 0;
}

static void arithmetic_modulo_the_order(void) {
    polyradix_residue *zero = number(p256, 0), *two = number(p256, 2), *three = number(p256, 3), *six = number(p256, 6);
    polyradix_residue *five = RESIDUE(add, two, three), *third = RESIDUE(invert, three), *last = RESIDUE(sub, two, three);
    polyradix_residue *other = number(ristretto, 2), *one = number(p256, 1), *random = RESIDUE(random, p256);
    polyradix_secret_key *key;
    uint8_t bytes[32];
    int answer;
    require(same_residue(five, number(p256, 5)) && !same_residue(five, six), "a sum");
    require(same_residue(RESIDUE(mul, six, third), two), "a quotient");
    require(!same_residue(two, other) && !same_residue(random, RESIDUE(random, p256)), "unequal residues");
    check(polyradix_residue_is_zero(&answer, zero));
    require(answer == 1, "zero");
    check(polyradix_residue_is_zero(&answer, two));
    require(answer == 0, "not zero");
    require(same_residue(RESIDUE(negate, last), one), "a negative");

    length = 32;
    check(polyradix_residue_encode(last, bytes, &length, POLYRADIX_BIG_ENDIAN));
    require(is_hex(bytes, length, "ffffffff00000000ffffffffffffffffbce6faada7179e84f3b9cac2fc632550"), "n - 1");
    check(polyradix_residue_encode(last, bytes, &length, POLYRADIX_LITTLE_ENDIAN));
    require(bytes[0] == 0x50 && same_residue(RESIDUE(decode, p256, bytes, 32, POLYRADIX_LITTLE_ENDIAN), last), "reversed");
    bytes[0]++;
    require(same_residue(RESIDUE(reduce, p256, bytes, 32, POLYRADIX_LITTLE_ENDIAN), zero), "n is reduced");
    REFUSED(BAD_ARGUMENT, "not below", polyradix_residue_decode(MADE, p256, bytes, 32, POLYRADIX_LITTLE_ENDIAN));
    REFUSED(BAD_ARGUMENT, "not 31", polyradix_residue_decode(MADE, p256, bytes, 31, POLYRADIX_BIG_ENDIAN));
    REFUSED(BAD_ARGUMENT, "no byte order", polyradix_residue_reduce(MADE, p256, bytes, 32, 2));
    REFUSED(BAD_ARGUMENT, "no inverse", polyradix_residue_invert(MADE, zero));
    REFUSED(CURVE_MISMATCH, "different orders", polyradix_residue_add(MADE, two, other));
    NULLED(polyradix_residue_mul(MADE, two, NULL));
    NULLED(polyradix_residue_equal(NULL, two, two));

    check(polyradix_secret_key_from_residue(&key, p256, RESIDUE(random_with, p256, fives, NULL)));
    check(polyradix_residue_encode(RESIDUE(from_secret_key, key), bytes, &length, POLYRADIX_BIG_ENDIAN));
    require(bytes[0] == 5 && bytes[31] == 5, "a key is its residue");
    polyradix_secret_key_free(key);
    REFUSED(BAD_KEY, "is 0", polyradix_secret_key_from_residue(MADE, p256, zero));
    REFUSED(BAD_KEY, "seed", polyradix_secret_key_from_residue(MADE, ed25519, other));
}

static void the_group_law(void) {
    polyradix_element *g = ELEMENT(generator, ristretto), *zero = ELEMENT(identity, ristretto);
    polyradix_element *twice = ELEMENT(add, g, g), *thrice = ELEMENT(add, twice, g), *minus = ELEMENT(negate, thrice);
    polyradix_element *edwards = ELEMENT(generator, ed25519);
    uint8_t bytes[64];
    int answer;
    length = 64;
    check(polyradix_element_encode(thrice, bytes, &length, 0));
    require(is_hex(bytes, length, "94741f5d5d52755ece4f23f044ee27d5d1ea1e2bd196b462166b16152a9d0259"), "3G of RFC 9496");
    require(same_element(ELEMENT(decode, ristretto, bytes, 32), thrice) && !same_element(minus, thrice), "decoding");
    require(same_element(ELEMENT(mul, number(ristretto, 3), g), thrice), "a product");
    require(same_element(ELEMENT(sub, zero, thrice), minus) && !same_element(g, edwards), "a difference");
    check(polyradix_element_is_identity(&answer, ELEMENT(add, minus, thrice)));
    require(answer == 1, "P - P");
    check(polyradix_element_is_identity(&answer, g));
    require(answer == 0, "G");
    check(polyradix_element_pack(twice, bytes, 64));
    require(same_element(ELEMENT(unpack, ristretto, bytes, 64), twice), "packing");

    /* On Ed25519 these zeros are a point of order 4. */
    REFUSED(BAD_POINT, "subgroup", polyradix_element_decode(MADE, ed25519, memset(bytes, 0, 32), 32));
    REFUSED(BAD_POINT, "not the encoding", polyradix_element_decode(MADE, ristretto, memset(bytes, 1, 32), 32));
    REFUSED(CURVE_MISMATCH, "different curves", polyradix_element_add(MADE, g, edwards));
    const polyradix_residue *stranger = number(p256, 1);
    REFUSED(CURVE_MISMATCH, "order of ristretto255", polyradix_element_mul(MADE, stranger, g));
    SHORT(polyradix_element_pack(g, out, 63));
    NULLED(polyradix_element_negate(MADE, NULL));
}

static void batches(void) {
    const polyradix_residue *k[] = {number(p256, 3), number(p256, 0), number(p256, 5)};
    const polyradix_element *g = ELEMENT(generator, p256), *twice = ELEMENT(add, g, g), *p[] = {twice, g, twice};
    const size_t shapes[][2] = {{3, 3}, {1, 3}, {3, 1}};
    polyradix_element *products[3];
    for (int shape = 0; shape < 3; shape++) {
        const size_t ks = shapes[shape][0], ps = shapes[shape][1];
        check(polyradix_element_mul_batch(products, 3, k, ks, p, ps, 2));
        for (size_t i = 0; i < 3; i++) {
            require(same_element(products[i], ELEMENT(mul, k[i % ks], p[i % ps])), "a row of a batch");
            polyradix_element_free(products[i]);
        }
    }
    check(polyradix_element_mul_batch(NULL, 0, k, 1, NULL, 0, 0));
    REFUSED(BAD_ARGUMENT, "not 3 rows", polyradix_element_mul_batch((void *)out, 3, k, 2, p, 3, 0));
    REFUSED(BAD_ARGUMENT, "not 3 rows", polyradix_element_mul_batch((void *)out, 3, k, 1, p, 1, 0));
    NULLED(polyradix_element_mul_batch(NULL, 3, k, 3, p, 3, 0));
    p[2] = ELEMENT(generator, ed25519);
    REFUSED(CURVE_MISMATCH, "different curves", polyradix_element_mul_batch((void *)out, 3, k, 3, p, 3, 0));
}

int main(void) {
    check(polyradix_curve_named(&ristretto, "ristretto255"));
    check(polyradix_curve_named(&p256, "P-256"));
    check(polyradix_curve_named(&ed25519, "Ed25519"));
    arithmetic_modulo_the_order();
    the_group_law();
    batches();
    while (next_residue > residues) polyradix_residue_free(*--next_residue);
    while (next_element > elements) polyradix_element_free(*--next_element);
    polyradix_curve_free(ristretto), polyradix_curve_free(p256), polyradix_curve_free(ed25519);
    puts("residues and elements did as they should");
    return 0;
}
