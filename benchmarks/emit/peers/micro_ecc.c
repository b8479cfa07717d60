/* micro-ecc behind the functions of ec.h. */

#include <stddef.h>

#include "uECC.h"

int ec_ecdh(uint8_t *secret, const uint8_t *private_key, const uint8_t *peer) {
    uECC_Curve curve = uECC_secp256r1();
    return !uECC_valid_public_key(peer, curve) || !uECC_shared_secret(peer, private_key, secret, curve);
}

int ec_verify(const uint8_t *public_key, const uint8_t *digest, size_t length, const uint8_t *signature) {
    return !uECC_verify(public_key, digest, length, signature, uECC_secp256r1());
}
