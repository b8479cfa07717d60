/* Whatever draws randomness takes the caller's generator, and passes on its failure. */

#include "refusals.h"

/* Its bytes are all the number of its calls so far. */
static int counting(void *calls, uint8_t *bytes, size_t count) {
    memset(bytes, ++*(int *)calls, count);
    return 0;
}

static int broken(void *context, uint8_t *bytes, size_t count) {
    (void)context, (void)bytes, (void)count;
    return 7;
}

static polyradix_secret_key *key_of_ones(const char *name) {
    polyradix_curve *curve;
    polyradix_secret_key *key;
    uint8_t ones[32];
    int calls = 0;
    check(polyradix_curve_named(&curve, name));
    check(polyradix_secret_key_generate_with(&key, curve, counting, &calls));
    length = sizeof out;
    check(polyradix_secret_key_encode(key, out, &length, POLYRADIX_FORMAT_BYTES));
    require(length == 32 && memcmp(out, memset(ones, 1, 32), 32) == 0, "the key is what was drawn");
    REFUSED(SYSTEM_FAILURE, "returned 7", polyradix_secret_key_generate_with(MADE, curve, broken, NULL));
    NULLED(polyradix_secret_key_generate_with(MADE, curve, NULL, NULL));
    polyradix_curve_free(curve);
    return key;
}

int main(void) {
    const uint8_t text[] = "pay 10";
    uint8_t signatures[6][64];
    polyradix_signed_message rows[6];
    polyradix_secret_key *secret = key_of_ones("Ed25519");
    polyradix_public_key *key;
    polyradix_scheme *scheme;
    polyradix_secret_key_free(key_of_ones("P-256"));
    polyradix_secret_key_free(key_of_ones("X25519"));
    check(polyradix_public_key_from_secret(&key, secret));
    check(polyradix_scheme_new(&scheme, "", 0, NULL, 0));

    for (int i = 0; i < 6; i++) {
        int calls = i % 5;
        length = 64;
        check(polyradix_sign_with(secret, scheme, signatures[i], &length, text, 6, counting, &calls));
        rows[i] = (polyradix_signed_message){key, scheme, signatures[i], 64, text, 6};
    }
    require(memcmp(signatures[0], signatures[1], 64) != 0, "other bytes give another signature");
    require(memcmp(signatures[0], signatures[5], 64) == 0, "the same bytes give the same");
    REFUSED(SYSTEM_FAILURE, "returned 7", polyradix_sign_with(secret, scheme, out, &length, text, 6, broken, NULL));

    int calls = 0;
    check(polyradix_verify_batch_with(out, 6, rows, 6, 0, counting, &calls));
    require(calls == 1, "the batch draws from the source");
    /* These errors cancel under equal factors. */
    signatures[1][32]++, signatures[2][32]--;
    require(polyradix_verify_batch_with(out, 6, rows, 6, 0, counting, &calls) == POLYRADIX_INVALID_SIGNATURE, "a refusal");
    require(is_hex(out, 6, "010000010101"), "the verdicts");
    REFUSED(SYSTEM_FAILURE, "returned 7", polyradix_verify_batch_with(out, 6, rows, 6, 0, broken, NULL));

    polyradix_scheme_free(scheme), polyradix_public_key_free(key), polyradix_secret_key_free(secret);
    puts("every generator was used");
    return 0;
}
