/* MCUboot's SHA-256, ECDSA and ECDH on P-256, for a build with MCUBOOT_USE_CUSTOM_CRYPTO. Emit the unit with
 *
 *     polyradix emit --curve P-256 --target cortex-m4 --jobs verify,der,hash --output crypto
 *
 * Encrypted images need the job ecdh too, and an AES and an HMAC from elsewhere. Each call returns 0 on success. */

#ifndef MCUBOOT_CUSTOM_CRYPTO_H
#define MCUBOOT_CUSTOM_CRYPTO_H

#include "ec.h"

/* The signature comes as the image has it. */
#define MCUBOOT_ECDSA_NEED_ASN1_SIG

/* The byte before x and y. */
#define EC_UNCOMPRESSED 0x04

typedef ec_hash_state bootutil_sha_context;

static inline int bootutil_sha_init(bootutil_sha_context *context) {
    ec_hash_start(context);
    return 0;
}

static inline int bootutil_sha_update(bootutil_sha_context *context, const void *data, uint32_t length) {
    ec_hash_update(context, (const uint8_t *)data, length);
    return 0;
}

static inline int bootutil_sha_finish(bootutil_sha_context *context, uint8_t *digest) {
    ec_hash_finish(context, digest);
    return 0;
}

static inline int bootutil_sha_drop(bootutil_sha_context *context) {
    for (size_t i = 0; i < sizeof *context; i++) ((volatile uint8_t *)context)[i] = 0;
    return 0;
}

/* Neither ECDSA nor ECDH keeps anything between calls. */
typedef struct {
    char unused;
} bootutil_ecdsa_context, bootutil_ecdh_p256_context, bootutil_key_exchange_ctx;

#define bootutil_ecdsa_init(context) ((void)(context))
#define bootutil_ecdsa_drop(context) ((void)(context))
#define bootutil_ecdh_p256_init(context) ((void)(context))
#define bootutil_ecdh_p256_drop(context) ((void)(context))

/* Moves the cursor from the start of a SubjectPublicKeyInfo to its point. */
static inline int bootutil_ecdsa_parse_public_key(bootutil_ecdsa_context *context, uint8_t **cursor, uint8_t *end) {
    uint8_t key[EC_PUBLIC_KEY_BYTES];
    (void)context;
    if (ec_public_key_from_der(key, *cursor, (size_t)(end - *cursor)) != EC_OK) return -1;
    *cursor = end - 1 - EC_PUBLIC_KEY_BYTES;
    return 0;
}

static inline int bootutil_ecdsa_verify(bootutil_ecdsa_context *context, uint8_t *point, size_t point_length,
                                        uint8_t *digest, size_t digest_length, uint8_t *der, size_t der_length) {
    uint8_t signature[EC_SIGNATURE_BYTES];
    (void)context;
    if (point_length != 1 + EC_PUBLIC_KEY_BYTES || point[0] != EC_UNCOMPRESSED) return -1;
    if (ec_signature_from_der(signature, der, der_length) != EC_OK) return -1;
    return ec_verify(point + 1, digest, digest_length, signature);
}

#ifdef MCUBOOT_ENCRYPT_EC256
static inline int bootutil_ecdh_p256_shared_secret(bootutil_ecdh_p256_context *context, const uint8_t *point,
                                                   const uint8_t *private_key, uint8_t *secret) {
    (void)context;
    return point[0] == EC_UNCOMPRESSED ? ec_ecdh(secret, private_key, point + 1) : -1;
}
#endif

#endif
