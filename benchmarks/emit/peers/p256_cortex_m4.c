/* P256-Cortex-M4 behind the functions of ec.h. It leaves the nonce to its caller, so random32 is that. */

#include "p256-cortex-m4.h"

static void turn(void *out, const void *in) {
    p256_convert_endianness(out, in, 32);
}

int ec_public_key(uint8_t *public_key, const uint8_t *private_key) {
    uint32_t x[8], y[8], d[8];
    turn(d, private_key);
    int status = !p256_keygen(x, y, d);
    turn(public_key, x), turn(public_key + 32, y);
    return status;
}

int ec_ecdh(uint8_t *secret, const uint8_t *private_key, const uint8_t *peer) {
    uint32_t x[8], y[8], d[8];
    turn(d, private_key), turn(x, peer), turn(y, peer + 32);
    return !p256_ecdh_calc_shared_secret(secret, d, x, y);
}

int ec_sign(uint8_t *signature, const uint8_t *private_key, const uint8_t *digest, size_t length,
            const uint8_t *random32) {
    uint32_t r[8], s[8], d[8], k[8];
    turn(d, private_key), turn(k, random32);
    int status = !p256_sign(r, s, digest, length, d, k);
    turn(signature, r), turn(signature + 32, s);
    return status;
}

int ec_verify(const uint8_t *public_key, const uint8_t *digest, size_t length, const uint8_t *signature) {
    uint32_t x[8], y[8], r[8], s[8];
    turn(x, public_key), turn(y, public_key + 32), turn(r, signature), turn(s, signature + 32);
    return !p256_verify(x, y, digest, length, r, s);
}
