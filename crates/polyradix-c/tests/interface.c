/* Each function's results, and that a failure gives its code and a message and writes nothing. */

#include "refusals.h"
#include <pthread.h>

static polyradix_curve *p256, *p384, *x25519;
static polyradix_scheme *es256, *plain;
static polyradix_secret_key *secret[3];
static polyradix_public_key *key[3];
static const uint8_t k[] = {0x30, 0x39};

/* y^2 = x^3 + 2x + 3 modulo 97, where (3, 6) has order 5. */
static void a_custom_curve(void) {
    const char json[] = "{\"form\": \"short-weierstrass\", \"field\": {\"p\": 97}, \"a\": 2, \"b\": 3}";
    const uint8_t scalars[] = {1, 2, 3, 4, 5}, p[] = {3, 6}, expected[] = {3, 6, 80, 10, 80, 87, 3, 91, 0, 0};
    size_t point_len, scalar_len;
    polyradix_curve *toy;
    check(polyradix_curve_decode(&toy, (const uint8_t *)json, strlen(json)));
    check(polyradix_curve_sizes(toy, &point_len, &scalar_len));
    require(point_len == 2 && scalar_len == 1, "the sizes");
    check(polyradix_mul_batch(toy, out, 10, scalars, 5, p, 2, 5, 0));
    require(memcmp(out, expected, 10) == 0, "the multiples");
    /* 1 + 4 + 9 + 16 + 25 is a multiple of 5. */
    check(polyradix_sum_vartime(toy, out, 2, scalars, 5, expected, 10, 5, 0));
    require(out[0] == 0 && out[1] == 0, "the sum");
    check(polyradix_mul_batch_vartime(toy, NULL, 0, NULL, 0, NULL, 0, 0, 0));
    REFUSED(BAD_CURVE, "no generator", polyradix_mul_generator(toy, out, 2, k, 2));
    REFUSED(BAD_CURVE, "", polyradix_curve_decode(MADE, (const uint8_t *)json, 20));
    polyradix_curve_free(toy);
}

static void products(void) {
    uint8_t g[64], off[64], expected[64], scalars[40], points[40 * 64], other[40 * 64];
    polyradix_table *table;
    check(polyradix_curve_generator(p256, g, 64));
    check(polyradix_mul_generator_vartime(p256, expected, 64, k, 2));
    check(polyradix_table_new(&table, p256, g, 64, 4096));
    memcpy(out, g, 64);
    check(polyradix_mul(p256, out, 64, k, 2, out, 64));
    check(polyradix_mul_vartime(p256, out + 64, 64, k, 2, g, 64));
    check(polyradix_table_mul(table, out + 128, 64, k, 2));
    length = 65;
    check(polyradix_point_encode(p256, other, &length, expected, 64, 1));
    check(polyradix_point_decode(p256, out + 192, 64, other, length));
    for (int i = 0; i < 4; i++) require(memcmp(out + 64 * i, expected, 64) == 0, "every way gives one product");

    for (int i = 0; i < 40; i++) scalars[i] = (uint8_t)(7 * i);
    check(polyradix_mul_batch(p256, points, sizeof points, scalars, 40, g, 64, 40, 1));
    check(polyradix_mul_batch(p256, out, sizeof out, scalars, 40, points, sizeof points, 40, 2));
    check(polyradix_mul_batch_vartime(p256, other, sizeof other, scalars, 40, points, sizeof points, 40, 2));
    check(polyradix_mul_generator(p256, expected, 64, (const uint8_t[]){0, 49}, 2));
    require(memcmp(out, other, sizeof out) == 0 && memcmp(out + 64, expected, 64) == 0, "both batches agree");

    memcpy(off, g, 64);
    off[63] ^= 1;
    points[17 * 64] ^= 1;
    NULLED(polyradix_mul(NULL, out, 64, k, 2, g, 64));
    NULLED(polyradix_mul(p256, NULL, 64, k, 2, g, 64));
    NULLED(polyradix_mul(p256, out, 64, NULL, 2, g, 64));
    NULLED(polyradix_mul_vartime(p256, out, 64, k, 2, NULL, 64));
    NULLED(polyradix_table_mul(NULL, out, 64, k, 2));
    NULLED(polyradix_table_new(NULL, p256, g, 64, 0));
    NULLED(polyradix_curve_named(MADE, NULL));
    NULLED(polyradix_curve_sizes(p256, &length, NULL));
    NULLED(polyradix_point_encode(p256, out, NULL, g, 64, 0));
    NULLED(polyradix_sum_vartime(p256, out, 64, scalars, 40, NULL, sizeof points, 40, 1));
    SHORT(polyradix_mul(p256, out, 63, k, 2, g, 64));
    SHORT(polyradix_mul_generator_vartime(p256, out, 0, k, 2));
    SHORT(polyradix_table_mul_vartime(table, out, 63, k, 2));
    SHORT(polyradix_mul_batch(p256, out, sizeof out - 1, scalars, 40, g, 64, 40, 1));
    SHORT(polyradix_point_encode(p256, out, &length, g, 64, 0));
    REFUSED(BAD_POINT, "not on the curve", polyradix_mul(p256, out, 64, k, 2, off, 64));
    REFUSED(BAD_POINT, "not on the curve", polyradix_table_new(MADE, p256, off, 64, 0));
    REFUSED(BAD_POINT, "SEC 1", polyradix_point_decode(p256, out, 64, g, 64));
    REFUSED(BAD_POINT, "index 17", polyradix_mul_batch(p256, out, sizeof out, scalars, 40, points, sizeof points, 40, 1));
    REFUSED(BAD_POINT, "index 17", polyradix_sum_vartime(p256, out, 64, scalars, 40, points, sizeof points, 40, 1));
    REFUSED(BAD_ARGUMENT, "96 bytes, not 64", polyradix_mul(p384, out, 96, k, 2, g, 64));
    REFUSED(BAD_ARGUMENT, "one length", polyradix_mul_batch(p256, out, sizeof out, scalars, 40, g, 64, 39, 1));
    REFUSED(BAD_ARGUMENT, "2 points and 40", polyradix_mul_batch(p256, out, sizeof out, scalars, 40, points, 128, 40, 1));
    REFUSED(BAD_ARGUMENT, "limit", polyradix_mul(p256, out, 64, other, sizeof other, g, 64));
    REFUSED(BAD_ARGUMENT, "beyond all memory", polyradix_mul(p256, out, 64, k, (size_t)-1, g, 64));
    REFUSED(BAD_CURVE, "unknown curve", polyradix_curve_named(MADE, "P-257"));
    REFUSED(BAD_CURVE, "only to make keys", polyradix_mul_generator(x25519, out, 64, k, 2));
    polyradix_table_free(table);
}

static void little_endian_data(void) {
    uint8_t scalars[40 * 32] = {0}, points[40 * 64], reversed[64] = {0};
    polyradix_curve *bn254;
    check(polyradix_curve_named(&bn254, "BN254"));
    for (int i = 0; i < 40; i++) {
        scalars[32 * i] = (uint8_t)(100 + i);
        check(polyradix_curve_generator(bn254, points + 64 * i, 64));
    }
    REFUSED(BAD_ARGUMENT, "little-endian", polyradix_mul_batch(bn254, out, sizeof out, scalars, sizeof scalars, points, 64, 40, 1));
    REFUSED(BAD_ARGUMENT, "little-endian",
            polyradix_mul_batch_vartime(bn254, out, sizeof out, scalars, sizeof scalars, points, 64, 40, 1));
    REFUSED(BAD_ARGUMENT, "little-endian",
            polyradix_sum_vartime(bn254, out, 64, scalars, sizeof scalars, points, sizeof points, 40, 1));
    /* The generator is (1, 2). */
    reversed[0] = 1;
    reversed[32] = 2;
    REFUSED(BAD_POINT, "little-endian", polyradix_mul(bn254, out, 64, k, 2, reversed, 64));
    polyradix_curve_free(bn254);
}

static void other_layouts(void) {
    /* A Vec of arkworks is its count and then its rows: here the scalars 2 and 5, and twice the generator (1, 2). */
    uint8_t scalars[8 + 2 * 32] = {2}, points[8 + 2 * 32] = {2}, seven[64], wanted[POLYRADIX_MAX_POINT], other[2 * 64];
    const uint8_t factor = 7;
    polyradix_layouts layouts = {"arkworks", "arkworks-compressed", NULL};
    polyradix_curve *bn254;
    size_t size;
    scalars[8] = 2, scalars[40] = 5, points[8] = points[40] = 1;
    check(polyradix_curve_named(&bn254, "BN254"));
    check(polyradix_mul_generator(bn254, seven, 64, &factor, 1));
    check(polyradix_sum_in_vartime(bn254, &layouts, out, 64, scalars, sizeof scalars, points, sizeof points, 2, 1));
    require(memcmp(out, seven, 64) == 0, "a sum in arkworks' layout");

    layouts.results = "gnark-compressed";
    check(polyradix_layout_point_size(bn254, layouts.results, &size));
    length = sizeof wanted;
    check(polyradix_point_encode(bn254, wanted, &length, seven, 64, 1));
    check(polyradix_sum_in_vartime(bn254, &layouts, out, size, scalars, sizeof scalars, points, sizeof points, 2, 1));
    require(size == 32 && memcmp(out, wanted, 32) == 0, "a sum written in gnark's layout");
    scalars[40] = 7;
    check(polyradix_mul_batch_in(bn254, &layouts, out, 64, scalars, sizeof scalars, points, sizeof points, 2, 1));
    check(polyradix_mul_batch_in_vartime(bn254, &layouts, other, 64, scalars + 8, 64, points + 8, 32, 2, 1));
    require(memcmp(out + 32, wanted, 32) == 0 && memcmp(out, other, 64) == 0, "batches in other layouts");

    length = sizeof other;
    check(polyradix_points_convert(bn254, "gnark-memory", other, &length, layouts.results, out, 64, 2));
    require(length == 128, "the length of two points in memory");
    check(polyradix_point_decode_in(bn254, "gnark-memory", out, 64, other + 64, 64));
    require(memcmp(out, seven, 64) == 0, "a point from memory");
    check(polyradix_point_encode_in(bn254, "gnark", other, &length, seven, 64, 1));
    require(length == 32 && memcmp(other, wanted, 32) == 0, "a point compressed in gnark's layout");

    SHORT(polyradix_points_convert(bn254, NULL, out, &length, "arkworks-compressed", points, sizeof points, 1));
    SHORT(polyradix_mul_batch_in(bn254, &layouts, out, 63, scalars, sizeof scalars, points, sizeof points, 2, 1));
    REFUSED(BAD_ARGUMENT, "not 3 scalars", polyradix_sum_in_vartime(bn254, &layouts, out, 64, scalars, 72, points, 72, 3, 1));
    REFUSED(BAD_ARGUMENT, "unknown layout", polyradix_point_decode_in(bn254, "ark", out, 64, points + 8, 32));
    REFUSED(BAD_ARGUMENT, "has no form", polyradix_layout_point_size(bn254, "blst", &length));
    REFUSED(BAD_POINT, "arkworks-compressed", polyradix_point_decode(bn254, out, 64, points + 8, 32));
    polyradix_curve_free(bn254);
}

static void keys(void) {
    uint8_t file[POLYRADIX_MAX_KEY], bytes[2][32];
    for (int format = POLYRADIX_FORMAT_BYTES; format <= POLYRADIX_FORMAT_PEM; format++) {
        polyradix_secret_key *copy;
        length = sizeof file;
        check(polyradix_secret_key_encode(secret[0], file, &length, format));
        check(format == POLYRADIX_FORMAT_BYTES ? polyradix_secret_key_from_bytes(&copy, p256, file, length)
                                               : polyradix_secret_key_decode(&copy, file, length));
        length = 32;
        check(polyradix_secret_key_encode(copy, bytes[format > 0], &length, POLYRADIX_FORMAT_BYTES));
        require(format == 0 || memcmp(bytes[0], bytes[1], 32) == 0, "a key is read as it was written");
        polyradix_secret_key_free(copy);
    }
    length = sizeof file;
    check(polyradix_public_key_encode(key[0], file, &length, POLYRADIX_FORMAT_BYTES));
    REFUSED(BAD_POINT, "P-384", polyradix_public_key_from_bytes(MADE, p384, file, length));
    file[64] ^= 1;
    REFUSED(BAD_POINT, "not on the curve", polyradix_public_key_from_bytes(MADE, p256, file, length));
    REFUSED(BAD_KEY, "is 0", polyradix_secret_key_from_bytes(MADE, p256, NULL, 0));
    REFUSED(BAD_KEY, "neither PEM nor DER", polyradix_public_key_decode(MADE, (const uint8_t *)"no key", 6));
    REFUSED(BAD_ARGUMENT, "no format", polyradix_public_key_encode(key[0], out, &length, 5));
    REFUSED(CURVE_MISMATCH, "another curve", polyradix_ecdh(secret[0], out, &length, key[1]));
    REFUSED(CURVE_MISMATCH, "another curve", polyradix_ecdh(secret[2], out, &length, key[0]));
    NULLED(polyradix_ecdh(secret[0], out, &length, NULL));
    NULLED(polyradix_secret_key_generate(MADE, NULL));
    length = 31;
    SHORT(polyradix_ecdh(secret[0], out, &length, key[0]));
    SHORT(polyradix_secret_key_encode(secret[0], out, &length, POLYRADIX_FORMAT_PEM));
}

/* A key file does not choose its curve, a JSON Web Key keeps to its use, and a digest is no text. */
static void safe_defaults(void) {
    static const char toy[] = "{\"form\": \"short-weierstrass\", \"field\": {\"p\": 97}, \"a\": 2, \"b\": 3, \"gx\": 3, \"gy\": 6, \"order\": 5}";
    static const char jwk[] = "{\"kty\": \"OKP\", \"crv\": \"Ed25519\", \"use\": \"enc\", \"x\": \"WGZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmY\"}";
    uint8_t file[POLYRADIX_MAX_KEY], text[64];
    polyradix_curve *curve;
    polyradix_secret_key *weak;
    polyradix_public_key *written, *read;
    polyradix_scheme *given;
    check(polyradix_curve_decode(&curve, (const uint8_t *)toy, strlen(toy)));
    check(polyradix_secret_key_generate(&weak, curve));
    check(polyradix_public_key_from_secret(&written, weak));
    length = sizeof file;
    check(polyradix_public_key_encode(written, file, &length, POLYRADIX_FORMAT_DER));
    REFUSED(BAD_KEY, "a curve of its own", polyradix_public_key_decode(MADE, file, length));
    REFUSED(BAD_KEY, "another curve", polyradix_public_key_decode_on(MADE, p256, file, length));
    check(polyradix_public_key_decode_on(&read, curve, file, length));
    polyradix_public_key_free(read), polyradix_public_key_free(written), polyradix_secret_key_free(weak);
    polyradix_curve_free(curve);

    memset(text, 'a', sizeof text);
    check(polyradix_public_key_decode(&read, (const uint8_t *)jwk, strlen(jwk)));
    REFUSED(BAD_KEY, "its use is 'enc'", polyradix_verify(read, plain, text, 64, k, 2));
    polyradix_public_key_free(read);
    check(polyradix_scheme_new(&given, "", POLYRADIX_SCHEME_DIGEST, NULL, 0));
    length = sizeof out;
    REFUSED(BAD_SIGNATURE, "the digest is text", polyradix_sign(secret[0], given, out, &length, text, sizeof text));
    polyradix_scheme_free(given);
}

static void *sign_and_verify(void *message) {
    uint8_t signature[POLYRADIX_MAX_SIGNATURE];
    size_t room = sizeof signature;
    check(polyradix_sign(secret[0], es256, signature, &room, message, 1));
    check(polyradix_verify(key[0], es256, signature, room, message, 1));
    require(polyradix_verify(key[0], es256, signature, room, NULL, 0) == POLYRADIX_INVALID_SIGNATURE, "another message");
    return NULL;
}

static void signatures(void) {
    uint8_t first[64], second[POLYRADIX_MAX_SIGNATURE], valid[4], messages[] = {1, 2};
    size_t lengths[] = {sizeof first, sizeof second};
    pthread_t threads[2];
    for (int i = 0; i < 2; i++) require(pthread_create(&threads[i], NULL, sign_and_verify, &messages[i]) == 0, "a thread");
    for (int i = 0; i < 2; i++) pthread_join(threads[i], NULL);

    check(polyradix_sign(secret[0], es256, first, &lengths[0], k, 2));
    check(polyradix_sign(secret[1], plain, second, &lengths[1], k, 2));
    polyradix_signed_message rows[] = {{key[0], es256, first, 64, k, 2}, {key[1], plain, second, lengths[1], k, 2},
                                       {key[0], es256, first, 64, k, 1}, {key[0], es256, first, 63, k, 2}};
    check(polyradix_verify_batch(valid, 4, rows, 2, 1));
    require(polyradix_verify_batch(valid, 4, rows, 4, 2) == POLYRADIX_INVALID_SIGNATURE, "a batch with bad rows");
    require(memcmp(valid, "\1\1\0\0", 4) == 0, "the verdicts");

    length = 63;
    SHORT(polyradix_sign(secret[0], es256, out, &length, k, 2));
    SHORT(polyradix_verify_batch(out, 3, rows, 4, 1));
    length = sizeof out;
    REFUSED(BAD_SIGNATURE, "needs a key on P-256", polyradix_sign(secret[1], es256, out, &length, k, 2));
    REFUSED(BAD_SIGNATURE, "needs a key on P-256", polyradix_verify(key[1], es256, first, 64, k, 2));
    REFUSED(INVALID_SIGNATURE, "does not verify", polyradix_verify(key[1], plain, second, lengths[1], k, 1));
    REFUSED(BAD_KEY, "no signatures", polyradix_sign(secret[2], plain, out, &length, k, 2));
    REFUSED(BAD_ARGUMENT, "without rows", polyradix_verify_batch(out, 4, rows, 0, 1));
    REFUSED(BAD_ARGUMENT, "unknown algorithm", polyradix_scheme_new(MADE, "RS256", 0, NULL, 0));
    REFUSED(BAD_ARGUMENT, "flag", polyradix_scheme_new(MADE, "", 128, NULL, 0));
    NULLED(polyradix_sign(secret[0], NULL, out, &length, k, 2));
    NULLED(polyradix_verify(NULL, es256, first, 64, k, 2));
    NULLED(polyradix_verify(key[0], es256, NULL, 64, k, 2));
    rows[3].key = NULL;
    NULLED(polyradix_verify_batch(out, 4, rows, 4, 1));
}

int main(void) {
    polyradix_curve **curves[] = {&p256, &p384, &x25519};
    const char *names[] = {"P-256", "secp384r1", "x25519"};
    char cut[4];
    check(polyradix_scheme_new(&es256, "ES256", 0, NULL, 0));
    check(polyradix_scheme_new(&plain, "sha384", POLYRADIX_SCHEME_LOW_S, NULL, 0));
    for (int i = 0; i < 3; i++) {
        check(polyradix_curve_named(curves[i], names[i]));
        check(polyradix_secret_key_generate(&secret[i], *curves[i]));
        check(polyradix_public_key_from_secret(&key[i], secret[i]));
    }
    a_custom_curve();
    products();
    little_endian_data();
    other_layouts();
    keys();
    safe_defaults();
    signatures();
    check(polyradix_last_error(cut, sizeof cut));
    require(strcmp(cut, "key") == 0, "a message is cut to fit");
    require(strstr(polyradix_status_text(POLYRADIX_SHORT_BUFFER), "short") && strstr(polyradix_status_text(1), "unknown"),
            "the texts of the codes");
    for (int i = 0; i < 3; i++) {
        polyradix_curve_free(*curves[i]);
        polyradix_secret_key_free(secret[i]);
        polyradix_public_key_free(key[i]);
    }
    polyradix_scheme_free(es256);
    polyradix_scheme_free(plain);
    polyradix_table_free(NULL);
    puts("every call did as it should");
    return 0;
}
