/* Recovery, JWK sets, encrypted keys, prepared keys and points, and streams. */

#include "refusals.h"

/* A message that comes seven bytes at a time, and whose second reading may differ. */
struct source {
    const uint8_t *bytes;
    size_t length, place;
    int changes, fails;
};

static int next(void *context, uint8_t *piece, size_t *count) {
    struct source *source = context;
    if (*count > 7) *count = 7;
    if (*count > source->length - source->place) *count = source->length - source->place;
    memcpy(piece, source->bytes + source->place, *count);
    source->place += *count;
    return source->fails;
}

static int restart(void *context) {
    struct source *source = context;
    source->place = (size_t)source->changes;
    return 0;
}

static const uint8_t text[] = "pay 10 to the bearer of this note";

static int are_equal(const polyradix_public_key *a, const polyradix_public_key *b) {
    uint8_t first[POLYRADIX_MAX_KEY], second[POLYRADIX_MAX_KEY];
    size_t lengths[] = {sizeof first, sizeof second};
    check(polyradix_public_key_encode(a, first, &lengths[0], POLYRADIX_FORMAT_DER));
    check(polyradix_public_key_encode(b, second, &lengths[1], POLYRADIX_FORMAT_DER));
    return lengths[0] == lengths[1] && memcmp(first, second, lengths[0]) == 0;
}

static void streams(const polyradix_secret_key *secret, const polyradix_public_key *key, const polyradix_scheme *scheme) {
    struct source source = {text, sizeof text, 0, 0, 0};
    polyradix_stream stream = {next, restart, &source};
    uint8_t signature[64], whole[64];
    polyradix_public_key *prepared;
    length = 64;
    check(polyradix_sign_stream(secret, scheme, signature, &length, &stream));
    check(polyradix_sign(secret, scheme, whole, &length, text, sizeof text));
    require(memcmp(signature, whole, 64) == 0, "a stream is signed as its bytes are");
    check(polyradix_public_key_prepare(&prepared, key));
    source.place = 0;
    check(polyradix_verify_stream(prepared, scheme, signature, 64, &stream));
    source.place = 1;
    REFUSED(INVALID_SIGNATURE, "does not verify", polyradix_verify_stream(prepared, scheme, signature, 64, &stream));
    source.place = 0, source.changes = 1;
    REFUSED(SYSTEM_FAILURE, "changed", polyradix_sign_stream(secret, scheme, out, &length, &stream));
    stream.restart = NULL, source.fails = 5;
    REFUSED(SYSTEM_FAILURE, "restart is null", polyradix_sign_stream(secret, scheme, out, &length, &stream));
    REFUSED(SYSTEM_FAILURE, "returned 5", polyradix_verify_stream(key, scheme, signature, 64, &stream));
    polyradix_public_key_free(prepared);
}

/* The key of RFC 8037, appendix A.1. */
static void sets(void) {
    static const char text[] = "{\"keys\": [{\"kty\": \"RSA\", \"kid\": \"old\"}, {\"kty\": \"OKP\", \"crv\": \"Ed25519\", \"kid\": \"new\","
                               "\"d\": \"nWGxne_9WmC6hEr0kuwsxERJxWl7MmkZcDusAxyuf2A\", \"x\": \"11qYAYKxCrfVS_7TyWQHOg7hcvPapiMlrwIaaPcHURo\"}]}";
    polyradix_key_set *set;
    polyradix_secret_key *secret;
    polyradix_public_key *key, *again;
    polyradix_scheme *scheme;
    char written[1024] = "";
    size_t count = sizeof written - 1;
    check(polyradix_key_set_decode(&set, (const uint8_t *)text, strlen(text)));
    check(polyradix_key_set_encode(set, (uint8_t *)written, &count));
    require(strstr(written, "11qYAYKx") && !strstr(written, "nWGxne"), "the set to publish has no secret");
    check(polyradix_key_set_id(set, written, &count, 0));
    require(strcmp(written, "new") == 0, "a skipped key has no index");
    REFUSED(BAD_ARGUMENT, "index 1", polyradix_key_set_id(set, (char *)out, &length, 1));
    REFUSED(BAD_KEY, "RSA", polyradix_key_set_public_key(MADE, set, "old"));
    check(polyradix_key_set_public_key(&key, set, NULL));
    check(polyradix_key_set_secret_key(&secret, set, "new"));
    polyradix_key_set_free(set);
    for (int format = POLYRADIX_FORMAT_JWK; format <= POLYRADIX_FORMAT_OPENSSH; format++) {
        count = sizeof written;
        check(polyradix_public_key_encode(key, (uint8_t *)written, &count, format));
        check(polyradix_public_key_decode(&again, (uint8_t *)written, count));
        require(are_equal(key, again), "a key comes back from each format");
        polyradix_public_key_free(again);
    }
    check(polyradix_scheme_new(&scheme, "EdDSA", 0, NULL, 0));
    streams(secret, key, scheme);
    REFUSED(BAD_KEY, "empty passphrase", polyradix_secret_key_encrypt(secret, out, &length, POLYRADIX_FORMAT_PEM, NULL, 0));
    polyradix_scheme_free(scheme), polyradix_public_key_free(key), polyradix_secret_key_free(secret);
}

static void recovery(const polyradix_curve *curve) {
    polyradix_secret_key *secret;
    polyradix_public_key *key, *found;
    polyradix_scheme *scheme;
    uint8_t signature[65];
    length = sizeof signature;
    check(polyradix_secret_key_generate(&secret, curve));
    check(polyradix_public_key_from_secret(&key, secret));
    check(polyradix_scheme_new(&scheme, "keccak256", POLYRADIX_SCHEME_RECOVERABLE, NULL, 0));
    check(polyradix_sign(secret, scheme, signature, &length, text, sizeof text));
    check(polyradix_recover(&found, curve, scheme, signature, length, text, sizeof text));
    require(are_equal(key, found), "the key is recovered");
    REFUSED(BAD_SIGNATURE, "63 bytes", polyradix_recover(MADE, curve, scheme, signature, 63, text, sizeof text));
    polyradix_public_key_free(found), polyradix_public_key_free(key), polyradix_secret_key_free(secret), polyradix_scheme_free(scheme);
}

/* G + G = 2G, and 3G + 4(2G) = 11G. */
static void points(const polyradix_curve *curve) {
    const uint8_t one = 1, two = 2, eleven = 11, scalars[] = {3, 4, 5};
    uint8_t both[128], sum[64], expected[64];
    polyradix_prepared_points *prepared;
    check(polyradix_mul_generator(curve, both, 64, &one, 1));
    check(polyradix_mul_generator(curve, expected, 64, &two, 1));
    check(polyradix_point_add(curve, both + 64, 64, both, 64, both, 64));
    require(memcmp(both + 64, expected, 64) == 0, "G + G");
    check(polyradix_prepared_points_new(&prepared, curve, both, sizeof both, 1 << 16));
    memset(both, 0, sizeof both);
    check(polyradix_prepared_points_sum_vartime(prepared, sum, sizeof sum, scalars, 2, 1));
    check(polyradix_mul_generator(curve, expected, 64, &eleven, 1));
    require(memcmp(sum, expected, 64) == 0, "a sum of prepared points");
    REFUSED(BAD_ARGUMENT, "not 2 scalars", polyradix_prepared_points_sum_vartime(prepared, out, 64, scalars, 3, 1));
    polyradix_prepared_points_free(prepared);
}

int main(void) {
    polyradix_curve *curve;
    check(polyradix_curve_named(&curve, "secp256k1"));
    sets(), recovery(curve), points(curve);
    polyradix_curve_free(curve);
    puts("files, streams and recovery hold");
    return 0;
}
