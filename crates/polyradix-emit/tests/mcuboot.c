/* The example's calls for MCUboot, in the order in which that makes them. The macros are lists of bytes. */

#include <assert.h>
#include <string.h>

#include "mcuboot_custom_crypto.h"

int main(void) {
    uint8_t key[] = {KEY}, signature[] = {SIGNATURE}, private_key[] = {PRIVATE}, secret[] = {SECRET};
    uint8_t digest[32], agreed[32], *point = key;
    bootutil_sha_context hash;
    bootutil_ecdsa_context ecdsa;
    bootutil_ecdh_p256_context ecdh;
    assert(!bootutil_sha_init(&hash) && !bootutil_sha_update(&hash, "image", 5) && !bootutil_sha_finish(&hash, digest));
    bootutil_sha_drop(&hash);
    bootutil_ecdsa_init(&ecdsa);
    assert(bootutil_ecdsa_parse_public_key(&ecdsa, &point, key + sizeof key - 1) != 0);
    assert(bootutil_ecdsa_parse_public_key(&ecdsa, &point, key + sizeof key) == 0);
    for (int is_changed = 0; is_changed < 2; is_changed++, digest[0] ^= 1) {
        size_t length = (size_t)(key + sizeof key - point);
        assert(!bootutil_ecdsa_verify(&ecdsa, point, length, digest, 32, signature, sizeof signature) == !is_changed);
    }
    bootutil_ecdsa_drop(&ecdsa);
    assert(!bootutil_ecdh_p256_shared_secret(&ecdh, point, private_key, agreed) && !memcmp(agreed, secret, 32));
    return 0;
}
