/* The example's PSA driver against Mbed TLS's own implementation of the same calls. */

#include <assert.h>
#include <string.h>

#include "ec_psa.h"

#define OK(call) assert((call) == PSA_SUCCESS)
#define RANDOMIZED PSA_ALG_ECDSA(PSA_ALG_SHA_256)
#define DETERMINISTIC PSA_ALG_DETERMINISTIC_ECDSA(PSA_ALG_SHA_256)

int main(void) {
    psa_key_attributes_t pair = PSA_KEY_ATTRIBUTES_INIT, public = PSA_KEY_ATTRIBUTES_INIT;
    psa_key_id_t own, other;
    uint8_t key[32], point[65], peer[65], ours[65], theirs[65], hash[32] = {1, 2, 3};
    size_t length, bits;
    OK(psa_crypto_init());
    psa_set_key_type(&public, PSA_KEY_TYPE_ECC_PUBLIC_KEY(PSA_ECC_FAMILY_SECP_R1));
    psa_set_key_type(&pair, PSA_KEY_TYPE_ECC_KEY_PAIR(PSA_ECC_FAMILY_SECP_R1));
    psa_set_key_bits(&pair, 256);
    psa_set_key_usage_flags(&pair, PSA_KEY_USAGE_SIGN_HASH | PSA_KEY_USAGE_VERIFY_HASH | PSA_KEY_USAGE_DERIVE);
    psa_set_key_algorithm(&pair, DETERMINISTIC);

    OK(ec_psa_generate_key(&pair, key, sizeof key, &length));
    OK(psa_import_key(&pair, key, length, &own));
    OK(ec_psa_export_public_key(&pair, key, 32, point, sizeof point, &length));
    OK(psa_export_public_key(own, theirs, sizeof theirs, &length));
    assert(memcmp(point, theirs, 65) == 0);

    OK(ec_psa_sign_hash(&pair, key, 32, DETERMINISTIC, hash, 32, ours, sizeof ours, &length));
    OK(psa_sign_hash(own, DETERMINISTIC, hash, 32, theirs, sizeof theirs, &length));
    assert(memcmp(ours, theirs, 64) == 0);
    OK(ec_psa_sign_hash(&pair, key, 32, RANDOMIZED, hash, 32, ours, sizeof ours, &length));
    assert(length == 64 && memcmp(ours, theirs, 64) != 0);
    OK(psa_verify_hash(own, DETERMINISTIC, hash, 32, ours, 64));
    OK(ec_psa_verify_hash(&pair, key, 32, RANDOMIZED, hash, 32, theirs, 64));
    OK(ec_psa_verify_hash(&public, point, 65, RANDOMIZED, hash, 32, theirs, 64));
    assert(ec_psa_verify_hash(&public, point, 65, RANDOMIZED, key, 32, theirs, 64) == PSA_ERROR_INVALID_SIGNATURE);
    assert(ec_psa_sign_hash(&pair, key, 32, RANDOMIZED, hash, 32, ours, 63, &length) == PSA_ERROR_BUFFER_TOO_SMALL);

    psa_set_key_algorithm(&pair, PSA_ALG_ECDH);
    OK(psa_generate_key(&pair, &other));
    OK(psa_export_public_key(other, peer, sizeof peer, &length));
    OK(psa_raw_key_agreement(PSA_ALG_ECDH, other, point, 65, theirs, sizeof theirs, &length));
    OK(ec_psa_key_agreement(&pair, key, 32, PSA_ALG_ECDH, peer, 65, ours, sizeof ours, &length));
    assert(length == 32 && memcmp(ours, theirs, 32) == 0);

    OK(ec_psa_import_key(&public, peer, 65, ours, sizeof ours, &length, &bits));
    assert(length == 65 && bits == 256 && memcmp(ours, peer, 65) == 0);
    peer[64] ^= 1;
    assert(ec_psa_import_key(&public, peer, 65, ours, sizeof ours, &length, &bits) == PSA_ERROR_INVALID_ARGUMENT);
    memset(key, 0xff, sizeof key);
    assert(ec_psa_import_key(&pair, key, 32, ours, sizeof ours, &length, &bits) == PSA_ERROR_INVALID_ARGUMENT);
    psa_set_key_type(&pair, PSA_KEY_TYPE_ECC_KEY_PAIR(PSA_ECC_FAMILY_SECP_K1));
    assert(ec_psa_generate_key(&pair, key, sizeof key, &length) == PSA_ERROR_NOT_SUPPORTED);
    return 0;
}
