/* Tweaks and shared points on secp256k1. The numbers are those of input 1 in the wallet vectors of BIP-341. */

#include "refusals.h"

static polyradix_curve *curve;
static polyradix_secret_key *secret;
static polyradix_public_key *key;
static uint8_t scalar[32], tweak[32];

static void from_hex(uint8_t bytes[32], const char *hex) {
    for (int i = 0; i < 32; i++) require(sscanf(hex + 2 * i, "%2hhx", &bytes[i]) == 1, "hex");
}

/* Whether the second is the public key of the first. It frees both. */
static int are_a_pair(polyradix_secret_key *tweaked, polyradix_public_key *expected) {
    polyradix_public_key *derived;
    check(polyradix_public_key_from_secret(&derived, tweaked));
    length = 65;
    check(polyradix_public_key_encode(derived, out, &length, POLYRADIX_FORMAT_BYTES));
    check(polyradix_public_key_encode(expected, out + 65, &length, POLYRADIX_FORMAT_BYTES));
    polyradix_secret_key_free(tweaked), polyradix_public_key_free(derived), polyradix_public_key_free(expected);
    return memcmp(out, out + 65, 65) == 0;
}

static void tweaks(void) {
    polyradix_secret_key *tweaked;
    polyradix_public_key *output;
    uint8_t product[64], bad[32];
    int parity = -1;
    check(polyradix_secret_key_add_x_only_tweak(&tweaked, secret, tweak, 32));
    check(polyradix_public_key_add_x_only_tweak(&output, key, tweak, 32));
    check(polyradix_public_key_x_only(output, out, 32, &parity));
    require(is_hex(out, 32, "147c9c57132f6e7ecddba9800bb0c4449251c92a1e60371ee77557b6620f3ea3") && parity == 1, "the output");
    require(are_a_pair(tweaked, output), "an x-only tweak");

    /* 6G has an odd y, so a tweak of 6 cancels its x alone, and doubles the whole key. */
    polyradix_secret_key *six;
    polyradix_public_key *six_g;
    memset(bad, 0, 32);
    bad[31] = 6;
    check(polyradix_secret_key_from_bytes(&six, curve, bad, 32));
    check(polyradix_public_key_from_secret(&six_g, six));
    REFUSED(BAD_KEY, "is no key", polyradix_secret_key_add_x_only_tweak(MADE, six, bad, 32));
    REFUSED(BAD_KEY, "is no key", polyradix_public_key_add_x_only_tweak(MADE, six_g, bad, 32));
    check(polyradix_secret_key_add_tweak(&tweaked, six, bad, 32));
    check(polyradix_public_key_add_tweak(&output, six_g, bad, 32));
    check(polyradix_mul_generator(curve, product, 64, (const uint8_t[]){12}, 1));
    require(are_a_pair(tweaked, output) && memcmp(out + 1, product, 64) == 0, "an added tweak");
    check(polyradix_secret_key_mul_tweak(&tweaked, six, bad, 32));
    check(polyradix_public_key_mul_tweak(&output, six_g, bad, 32));
    check(polyradix_mul_generator(curve, product, 64, (const uint8_t[]){36}, 1));
    require(are_a_pair(tweaked, output) && memcmp(out + 1, product, 64) == 0, "a multiplied tweak");
    polyradix_secret_key_free(six), polyradix_public_key_free(six_g);

    REFUSED(BAD_KEY, "must not be 0", polyradix_secret_key_mul_tweak(MADE, secret, memset(bad, 0, 32), 32));
    REFUSED(BAD_KEY, "not below the order", polyradix_public_key_add_tweak(MADE, key, memset(bad, 0xff, 32), 32));
    REFUSED(BAD_KEY, "not 31", polyradix_secret_key_add_tweak(MADE, secret, tweak, 31));
    NULLED(polyradix_public_key_x_only(key, out, 32, NULL));
    SHORT(polyradix_public_key_x_only(key, out, 31, &parity));
}

static void shared_points(void) {
    const uint8_t multiples[] = {1, 2, 3};
    uint8_t g[64], peers[3 * 64], expected[64];
    check(polyradix_mul_generator(curve, peers, 64, scalar, 32));
    check(polyradix_mul(curve, expected, 64, scalar, 32, peers, 64));
    check(polyradix_ecdh_point(secret, out, 64, key));
    require(memcmp(out, expected, 64) == 0, "the shared point");

    check(polyradix_curve_generator(curve, g, 64));
    check(polyradix_mul_batch(curve, peers, sizeof peers, multiples, 3, g, 64, 3, 0));
    check(polyradix_ecdh_points(secret, out, sizeof peers, peers, sizeof peers, 2));
    for (int i = 0; i < 3; i++) {
        check(polyradix_mul(curve, expected, 64, scalar, 32, peers + 64 * i, 64));
        require(memcmp(out + 64 * i, expected, 64) == 0, "each shared point");
    }
    check(polyradix_ecdh_points(secret, NULL, 0, NULL, 0, 0));
    SHORT(polyradix_ecdh_points(secret, out, 64, peers, sizeof peers, 0));
    memset(peers + 64, 0, 64);
    REFUSED(BAD_KEY, "at index 1", polyradix_ecdh_points(secret, out, sizeof peers, peers, sizeof peers, 0));
    peers[64] = 1;
    REFUSED(BAD_POINT, "at index 1", polyradix_ecdh_points(secret, out, sizeof peers, peers, sizeof peers, 0));
}

int main(void) {
    from_hex(scalar, "1e4da49f6aaf4e5cd175fe08a32bb5cb4863d963921255f33d3bc31e1343907f");
    from_hex(tweak, "cbd8679ba636c1110ea247542cfbd964131a6be84f873f7f3b62a777528ed001");
    check(polyradix_curve_named(&curve, "secp256k1"));
    check(polyradix_secret_key_from_bytes(&secret, curve, scalar, 32));
    check(polyradix_public_key_from_secret(&key, secret));
    tweaks();
    shared_points();
    polyradix_public_key_free(key), polyradix_secret_key_free(secret), polyradix_curve_free(curve);
    puts("the tweaks and the shared points are right");
    return 0;
}
