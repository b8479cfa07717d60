/* A transparent driver of the PSA Crypto API for P-256, with the prefix ec_psa. Emit its unit with
 *
 *     polyradix emit --curve P-256 --target cortex-m4 --jobs public-key,ecdh,sign,verify --output crypto
 *
 * Another curve or algorithm gets PSA_ERROR_NOT_SUPPORTED, so that the core can fall back on its own code. Keys are
 * kept in their export format. Randomness comes from psa_generate_random. */

#ifndef EC_PSA_H
#define EC_PSA_H

#include <psa/crypto.h>

psa_status_t ec_psa_import_key(const psa_key_attributes_t *attributes, const uint8_t *data, size_t data_length,
                               uint8_t *key, size_t key_size, size_t *key_length, size_t *bits);

psa_status_t ec_psa_export_public_key(const psa_key_attributes_t *attributes, const uint8_t *key, size_t key_length,
                                      uint8_t *data, size_t data_size, size_t *data_length);

psa_status_t ec_psa_generate_key(const psa_key_attributes_t *attributes, uint8_t *key, size_t key_size,
                                 size_t *key_length);

psa_status_t ec_psa_key_agreement(const psa_key_attributes_t *attributes, const uint8_t *key, size_t key_length,
                                  psa_algorithm_t algorithm, const uint8_t *peer, size_t peer_length, uint8_t *secret,
                                  size_t secret_size, size_t *secret_length);

psa_status_t ec_psa_sign_hash(const psa_key_attributes_t *attributes, const uint8_t *key, size_t key_length,
                              psa_algorithm_t algorithm, const uint8_t *hash, size_t hash_length, uint8_t *signature,
                              size_t signature_size, size_t *signature_length);

psa_status_t ec_psa_verify_hash(const psa_key_attributes_t *attributes, const uint8_t *key, size_t key_length,
                                psa_algorithm_t algorithm, const uint8_t *hash, size_t hash_length,
                                const uint8_t *signature, size_t signature_length);

#endif
