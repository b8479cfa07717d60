/* What a program may ask of a provider, and the command cannot: sizes, copies of contexts, threads, and the queue of errors. */

#include <openssl/core_names.h>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/provider.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define OURS "provider=polyradix"
#define THEIRS "provider=default"
#define REQUIRE(test) ((test) ? (void)0 : (fprintf(stderr, "line %d\n", __LINE__), ERR_print_errors_fp(stderr), exit(1)))

static void refused_for(const char *cause) {
    const char *text = "";
    while (ERR_get_error_all(NULL, NULL, NULL, &text, NULL) && !strstr(text, cause)) text = "";
    REQUIRE(strstr(text, cause));
    ERR_clear_error();
}

static EVP_PKEY *generate(const char *properties, const char *curve) {
    EVP_PKEY *key = EVP_PKEY_Q_keygen(NULL, properties, "EC", curve);
    REQUIRE(key && strstr(properties, OSSL_PROVIDER_get0_name(EVP_PKEY_get0_provider(key))));
    return key;
}

static int holds(EVP_PKEY *key, const char *properties, const char *message, const unsigned char *signature, size_t length) {
    EVP_MD_CTX *context = EVP_MD_CTX_new();
    REQUIRE(EVP_DigestVerifyInit_ex(context, NULL, "SHA256", NULL, properties, key, NULL) == 1);
    int verdict = EVP_DigestVerify(context, signature, length, (const unsigned char *)message, strlen(message));
    EVP_MD_CTX_free(context);
    return verdict;
}

/* Two copies of a context go on from one start, and the first starts again without its key. */
static void *sign_twice(void *key) {
    EVP_MD_CTX *first = EVP_MD_CTX_new(), *second = EVP_MD_CTX_new();
    unsigned char signature[160];
    size_t length = 0;
    REQUIRE(EVP_DigestSignInit_ex(first, NULL, "SHA256", NULL, "?" OURS, key, NULL) == 1);
    REQUIRE(EVP_DigestSignUpdate(first, "pay ", 4) == 1 && EVP_MD_CTX_copy_ex(second, first) == 1);
    REQUIRE(EVP_DigestSignUpdate(first, "10", 2) == 1 && EVP_DigestSignUpdate(second, "90", 2) == 1);
    REQUIRE(EVP_DigestSignFinal(first, NULL, &length) == 1 && length == (size_t)EVP_PKEY_get_size(key));
    REQUIRE(EVP_DigestSignFinal(first, signature, &length) == 1);
    REQUIRE(holds(key, THEIRS, "pay 10", signature, length) == 1);
    REQUIRE(holds(key, "?" OURS, "pay 90", signature, length) == 0);
    /* A signature that does not match is no error of ours, though a newer libcrypto queues one of its own. */
    for (unsigned long error; (error = ERR_get_error());) REQUIRE(ERR_GET_LIB(error) == ERR_LIB_EVP);
    length = 8;
    REQUIRE(EVP_DigestSignFinal(second, signature, &length) != 1);
    refused_for("its buffer 8");
    length = sizeof signature;
    REQUIRE(EVP_DigestSignFinal(second, signature, &length) == 1 && holds(key, THEIRS, "pay 90", signature, length) == 1);
    length = sizeof signature;
    REQUIRE(EVP_DigestSignInit_ex(first, NULL, NULL, NULL, NULL, NULL, NULL) == 1 && EVP_DigestSignUpdate(first, "x", 1) == 1);
    REQUIRE(EVP_DigestSignFinal(first, signature, &length) == 1 && holds(key, THEIRS, "x", signature, length) == 1);
    EVP_MD_CTX_free(first), EVP_MD_CTX_free(second);
    return NULL;
}

/* The secret from a copy of the context, whose original is gone. */
static size_t derive(EVP_PKEY *key, EVP_PKEY *peer, const char *properties, const OSSL_PARAM *params, unsigned char *secret) {
    EVP_PKEY_CTX *original = EVP_PKEY_CTX_new_from_pkey(NULL, key, properties), *copy;
    size_t length = 0;
    REQUIRE(EVP_PKEY_derive_init_ex(original, params) == 1 && EVP_PKEY_derive_set_peer(original, peer) == 1);
    REQUIRE((copy = EVP_PKEY_CTX_dup(original)));
    EVP_PKEY_CTX_free(original);
    REQUIRE(EVP_PKEY_derive(copy, NULL, &length) == 1 && EVP_PKEY_derive(copy, secret, &length) == 1);
    EVP_PKEY_CTX_free(copy);
    return length;
}

static void exchanges(void) {
    EVP_PKEY *key = generate(OURS, "K-283"), *peer = generate(THEIRS, "K-283");
    int cofactor = 1;
    size_t length = 77;
    OSSL_PARAM params[] = {
        OSSL_PARAM_int("ecdh-cofactor-mode", &cofactor), OSSL_PARAM_utf8_string("kdf-type", "X963KDF", 7),
        OSSL_PARAM_utf8_string("kdf-digest", "SHA256", 6), OSSL_PARAM_size_t("kdf-outlen", &length),
        OSSL_PARAM_octet_string("kdf-ukm", "shared", 6), OSSL_PARAM_END,
    };
    for (int first = 0; first < 6; first += first ? 4 : 1) {
        unsigned char ours[80], theirs[80];
        size_t count = derive(key, peer, OURS, params + first, ours);
        REQUIRE(count == derive(peer, key, THEIRS, params + first, theirs) && memcmp(ours, theirs, count) == 0);
    }
    OSSL_PARAM unknown[] = {OSSL_PARAM_int("100%s", &cofactor), OSSL_PARAM_END};
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_pkey(NULL, key, OURS);
    REQUIRE(EVP_PKEY_derive_init_ex(context, unknown) != 1);
    refused_for("100%s");
    REQUIRE(EVP_PKEY_sign_init_ex(context, unknown) != 1);
    refused_for("is not supported");
    EVP_PKEY_CTX_free(context), EVP_PKEY_free(key), EVP_PKEY_free(peer);
}

/* The default provider says the same of a key that has crossed to it. */
static void parameters(const char *curve) {
    const char *numbers[] = {"priv", "qx", "qy", "p", "a", "b", "order", "cofactor"};
    EVP_PKEY *ours = generate(OURS, curve), *theirs = NULL, *copy = EVP_PKEY_dup(ours), *other = generate(OURS, curve);
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_name(NULL, "EC", THEIRS);
    OSSL_PARAM *data = NULL;
    REQUIRE(EVP_PKEY_todata(ours, EVP_PKEY_KEYPAIR, &data) == 1 && EVP_PKEY_fromdata_init(context) == 1);
    REQUIRE(EVP_PKEY_fromdata(context, &theirs, EVP_PKEY_KEYPAIR, data) == 1);
    REQUIRE(EVP_PKEY_eq(ours, theirs) == 1 && EVP_PKEY_eq(theirs, copy) == 1 && EVP_PKEY_eq(ours, other) == 0);
    REQUIRE(EVP_PKEY_get_bits(ours) == EVP_PKEY_get_bits(theirs) && EVP_PKEY_get_size(ours) == EVP_PKEY_get_size(theirs));
    REQUIRE(EVP_PKEY_get_security_bits(ours) == EVP_PKEY_get_security_bits(theirs));
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        BIGNUM *own = NULL, *expected = NULL;
        REQUIRE(EVP_PKEY_get_bn_param(ours, numbers[i], &own) && EVP_PKEY_get_bn_param(theirs, numbers[i], &expected));
        REQUIRE(BN_cmp(own, expected) == 0);
        BN_free(own), BN_free(expected);
    }
    unsigned char *point = NULL;
    size_t length = EVP_PKEY_get1_encoded_public_key(ours, &point);
    point[length - 1] ^= 1;
    REQUIRE(EVP_PKEY_set1_encoded_public_key(copy, point, length) != 1);
    refused_for("curve");
    OPENSSL_free(point), OSSL_PARAM_free(data), EVP_PKEY_CTX_free(context);
    EVP_PKEY_free(ours), EVP_PKEY_free(theirs), EVP_PKEY_free(copy), EVP_PKEY_free(other);
}

int main(void) {
    EVP_PKEY *key = generate(OURS, "P-384");
    pthread_t threads[4];
    for (int i = 0; i < 4; i++) REQUIRE(pthread_create(&threads[i], NULL, sign_twice, key) == 0);
    for (int i = 0; i < 4; i++) pthread_join(threads[i], NULL);
    EVP_PKEY_free(key);
    exchanges();
    parameters("P-256"), parameters("P-521"), parameters("secp256k1"), parameters("B-163"), parameters("K-571");
    return 0;
}
