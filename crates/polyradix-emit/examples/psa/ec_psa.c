#include "ec_psa.h"

#include <string.h>

#include "ec.h"

#define BITS 256
#define KEY_PAIR PSA_KEY_TYPE_ECC_KEY_PAIR(PSA_ECC_FAMILY_SECP_R1)
#define PUBLIC_KEY PSA_KEY_TYPE_ECC_PUBLIC_KEY(PSA_ECC_FAMILY_SECP_R1)
/* A public key is the byte 4, x and y. */
#define POINT_BYTES (1 + EC_PUBLIC_KEY_BYTES)
/* Randomness that is out of range this often in a row is broken. */
#define MAX_DRAWS 8

/* Whether a key of this length is of this type on our curve. Until it is imported, it may have no size in bits. */
static int is(psa_key_type_t type, const psa_key_attributes_t *attributes, size_t length) {
    const size_t bits = psa_get_key_bits(attributes);
    return psa_get_key_type(attributes) == type && (bits == BITS || bits == 0) &&
           length == (type == KEY_PAIR ? EC_PRIVATE_KEY_BYTES : POINT_BYTES);
}

static psa_status_t translated(int status) {
    if (status == EC_OK) return PSA_SUCCESS;
    return status == EC_BAD_SIGNATURE ? PSA_ERROR_INVALID_SIGNATURE : PSA_ERROR_INVALID_ARGUMENT;
}

static void wipe(volatile uint8_t *bytes, size_t length) {
    while (length--) bytes[length] = 0;
}

psa_status_t ec_psa_export_public_key(const psa_key_attributes_t *attributes, const uint8_t *key, size_t key_length,
                                      uint8_t *data, size_t data_size, size_t *data_length) {
    const int is_pair = is(KEY_PAIR, attributes, key_length);
    *data_length = 0;
    if (!is_pair && !is(PUBLIC_KEY, attributes, key_length)) return PSA_ERROR_NOT_SUPPORTED;
    if (data_size < POINT_BYTES) return PSA_ERROR_BUFFER_TOO_SMALL;
    data[0] = 4;
    if (!is_pair) memcpy(data, key, POINT_BYTES);
    else if (ec_public_key(data + 1, key) != EC_OK) return PSA_ERROR_INVALID_ARGUMENT;
    *data_length = POINT_BYTES;
    return data[0] == 4 ? PSA_SUCCESS : PSA_ERROR_INVALID_ARGUMENT;
}

psa_status_t ec_psa_import_key(const psa_key_attributes_t *attributes, const uint8_t *data, size_t data_length,
                               uint8_t *key, size_t key_size, size_t *key_length, size_t *bits) {
    static const uint8_t no_signature[EC_SIGNATURE_BYTES];
    uint8_t point[POINT_BYTES];
    size_t length;
    *key_length = 0;
    psa_status_t status = ec_psa_export_public_key(attributes, data, data_length, point, sizeof point, &length);
    if (status != PSA_SUCCESS) return status;
    /* A verification checks the key first, and then refuses this signature at once. */
    if (ec_verify(point + 1, point, 0, no_signature) != EC_BAD_SIGNATURE) return PSA_ERROR_INVALID_ARGUMENT;
    if (key_size < data_length) return PSA_ERROR_BUFFER_TOO_SMALL;
    memcpy(key, data, data_length);
    *key_length = data_length, *bits = BITS;
    return PSA_SUCCESS;
}

psa_status_t ec_psa_generate_key(const psa_key_attributes_t *attributes, uint8_t *key, size_t key_size,
                                 size_t *key_length) {
    uint8_t public_key[EC_PUBLIC_KEY_BYTES];
    psa_status_t status = PSA_SUCCESS;
    *key_length = 0;
    if (psa_get_key_type(attributes) != KEY_PAIR || psa_get_key_bits(attributes) != BITS) {
        return PSA_ERROR_NOT_SUPPORTED;
    }
    if (key_size < EC_PRIVATE_KEY_BYTES) return PSA_ERROR_BUFFER_TOO_SMALL;
    for (unsigned draw = 0; draw < MAX_DRAWS && status == PSA_SUCCESS; draw++) {
        status = psa_generate_random(key, EC_PRIVATE_KEY_BYTES);
        if (status == PSA_SUCCESS && ec_public_key(public_key, key) == EC_OK) {
            *key_length = EC_PRIVATE_KEY_BYTES;
            return PSA_SUCCESS;
        }
    }
    wipe(key, EC_PRIVATE_KEY_BYTES);
    return status == PSA_SUCCESS ? PSA_ERROR_INSUFFICIENT_ENTROPY : status;
}

psa_status_t ec_psa_key_agreement(const psa_key_attributes_t *attributes, const uint8_t *key, size_t key_length,
                                  psa_algorithm_t algorithm, const uint8_t *peer, size_t peer_length, uint8_t *secret,
                                  size_t secret_size, size_t *secret_length) {
    *secret_length = 0;
    if (!is(KEY_PAIR, attributes, key_length) || !PSA_ALG_IS_ECDH(algorithm)) return PSA_ERROR_NOT_SUPPORTED;
    if (peer_length != POINT_BYTES || peer[0] != 4) return PSA_ERROR_INVALID_ARGUMENT;
    if (secret_size < EC_SECRET_BYTES) return PSA_ERROR_BUFFER_TOO_SMALL;
    const int status = ec_ecdh(secret, key, peer + 1);
    if (status == EC_OK) *secret_length = EC_SECRET_BYTES;
    return translated(status);
}

psa_status_t ec_psa_sign_hash(const psa_key_attributes_t *attributes, const uint8_t *key, size_t key_length,
                              psa_algorithm_t algorithm, const uint8_t *hash, size_t hash_length, uint8_t *signature,
                              size_t signature_size, size_t *signature_length) {
    /* The unit's nonces are deterministic by one hash alone. */
    const int is_deterministic = algorithm == PSA_ALG_DETERMINISTIC_ECDSA(PSA_ALG_SHA_256);
    uint8_t random[32];
    *signature_length = 0;
    if (!is(KEY_PAIR, attributes, key_length)) return PSA_ERROR_NOT_SUPPORTED;
    if (!is_deterministic && !PSA_ALG_IS_RANDOMIZED_ECDSA(algorithm)) return PSA_ERROR_NOT_SUPPORTED;
    if (signature_size < EC_SIGNATURE_BYTES) return PSA_ERROR_BUFFER_TOO_SMALL;
    psa_status_t status = is_deterministic ? PSA_SUCCESS : psa_generate_random(random, sizeof random);
    if (status == PSA_SUCCESS) {
        status = translated(ec_sign(signature, key, hash, hash_length, is_deterministic ? NULL : random));
    }
    wipe(random, sizeof random);
    if (status == PSA_SUCCESS) *signature_length = EC_SIGNATURE_BYTES;
    return status;
}

psa_status_t ec_psa_verify_hash(const psa_key_attributes_t *attributes, const uint8_t *key, size_t key_length,
                                psa_algorithm_t algorithm, const uint8_t *hash, size_t hash_length,
                                const uint8_t *signature, size_t signature_length) {
    uint8_t point[POINT_BYTES];
    size_t length;
    if (!PSA_ALG_IS_ECDSA(algorithm)) return PSA_ERROR_NOT_SUPPORTED;
    psa_status_t status = ec_psa_export_public_key(attributes, key, key_length, point, sizeof point, &length);
    if (status != PSA_SUCCESS) return status;
    if (signature_length != EC_SIGNATURE_BYTES) return PSA_ERROR_INVALID_SIGNATURE;
    return translated(ec_verify(point + 1, hash, hash_length, signature));
}
