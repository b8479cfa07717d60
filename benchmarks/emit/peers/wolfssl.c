/* wolfSSL's Thumb-2 code for X25519 and Ed25519, behind the functions of ec.h. */

#include <wolfssl/wolfcrypt/settings.h>

#include <wolfssl/wolfcrypt/ed25519.h>
#include <wolfssl/wolfcrypt/fe_operations.h>

int ec_ecdh(uint8_t *secret, const uint8_t *private_key, const uint8_t *peer) {
    uint32_t k[8];
    memcpy(k, private_key, 32);
    k[0] &= ~7u, k[7] = (k[7] & 0x7fffffff) | 0x40000000;
    return curve25519(secret, (const uint8_t *)k, peer);
}

int ec_sign_with_pair(uint8_t *signature, const uint8_t *pair, const uint8_t *message, size_t length) {
    ed25519_key key;
    word32 room = 64;
    return wc_ed25519_init(&key) || wc_ed25519_import_private_key_ex(pair, 32, pair + 32, 32, &key, 1) ||
           wc_ed25519_sign_msg(message, length, signature, &room, &key);
}

int ec_verify(const uint8_t *public_key, const uint8_t *message, size_t length, const uint8_t *signature) {
    ed25519_key key;
    int holds = 0;
    return wc_ed25519_init(&key) || wc_ed25519_import_public_ex(public_key, 32, &key, 1) ||
           wc_ed25519_verify_msg(signature, 64, message, length, &holds, &key) || !holds;
}
