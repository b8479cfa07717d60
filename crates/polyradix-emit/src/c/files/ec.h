/* {{ scheme }} for a small device. Nothing here has been audited.
//% if is_constant_time
 * CONSTANT TIME: no branch and no address depends on a private key or a nonce, and the stack is wiped.
//% if target == "rv32im"
 * The core's MUL and MULHU must take the same time on all operands.
//% endif
//% endif
 * There is no defence against power analysis or faults.
 *
 * Curve:   {{ curve }}
 * Target:  {{ target }}
 * Flash:   at most {{ flash }} bytes
 * Stack:   at most {{ stack }} bytes, and no other RAM
//% for line in work
 * {{ "Work:   " if loop.first else "        " }} {{ line }}
//% endfor
 * Command: {{ command }}
 *
 * Made by polyradix {{ version }}. The figures are for {{ build }}.
//% if is_constant_time
 * Other builds wipe, and so take, up to {{ OPTIMISED_SPARE }} more bytes of stack, or {{ UNOPTIMISED_SPARE }} without optimisation.
//% endif
 */

#ifndef {{ PREFIX }}EC_H
#define {{ PREFIX }}EC_H

#include <stddef.h>
#include <stdint.h>

/* Compare a status with EC_OK, and take every other value for a failure. A failure leaves zeros in the output. */
#define EC_OK 0
#define EC_BAD_PRIVATE_KEY (-1)
#define EC_BAD_PUBLIC_KEY (-2)
#define EC_BAD_SIGNATURE (-3)

//% if is_25519
/* Keys{{ "" if scheme == "X25519" else " and signatures" }} have the forms of RFC {{ 7748 if scheme == "X25519" else 8032 }}. Any 32 random bytes are a private key. */
//% else
/* A public key is x and then y, and a signature r and then s. A private key is from 1 to the order less 1. All are
 * big-endian. */
//% endif
#define {{ PREFIX }}EC_PRIVATE_KEY_BYTES {{ scalar_bytes }}
#define {{ PREFIX }}EC_PUBLIC_KEY_BYTES {{ public_key_bytes }}
//% if scheme != "X25519"
#define {{ PREFIX }}EC_SIGNATURE_BYTES {{ 2 * scalar_bytes }}
//% endif
//% if scheme != "Ed25519"
#define {{ PREFIX }}EC_SECRET_BYTES {{ field_bytes }}
//% endif

#ifdef __cplusplus
extern "C" {
#endif
//% set data = "message" if is_25519 else "digest"
//% if "ec_public_key" in functions

int {{ prefix }}ec_public_key(uint8_t *public_key, const uint8_t *private_key);
//% endif
//% if "ec_ecdh" in functions

//% if is_25519
/* Refuses a peer that makes the secret all zeros. Put the secret through a key derivation before you use it. */
//% else
/* The x of the key times the peer's point, which is fully validated. Put it through a key derivation before you use it. */
//% endif
int {{ prefix }}ec_ecdh(uint8_t *secret, const uint8_t *private_key, const uint8_t *peer);
//% endif
//% if "ec_sign" in functions

/* The nonce is that of RFC {{ "8032" if is_25519 else "6979 with " ~ hash }}, with 32 random bytes mixed in unless random32 is null. */
int {{ prefix }}ec_sign(uint8_t *signature, const uint8_t *private_key, const uint8_t *{{ data }}, size_t length, const uint8_t *random32);
//% endif
//% if "ec_sign_with_pair" in functions

/* The same in less time, from the private key and then its public key. Keep the two together: WITH ANOTHER PUBLIC KEY,
 * A SIGNATURE CAN REVEAL THE PRIVATE ONE. */
int {{ prefix }}ec_sign_with_pair(uint8_t *signature, const uint8_t *pair, const uint8_t *message, size_t length, const uint8_t *random32);
//% endif
//% if not is_25519 and ("ec_verify" in functions or "ec_verify_fixed" in functions)

/* A digest has any length, and must be one that you computed: whoever may choose it can forge a signature. */
//% endif
//% if "ec_verify" in functions

int {{ prefix }}ec_verify(const uint8_t *public_key, const uint8_t *{{ data }}, size_t length, const uint8_t *signature);
//% endif
//% if "ec_verify_fixed" in functions

/* Verifies with the key that is built in, whose encoding starts {{ key }}. */
int {{ prefix }}ec_verify_fixed(const uint8_t *{{ data }}, size_t length, const uint8_t *signature);
//% endif
//% if "ec_decompress" in functions

/* From the byte 2 or 3, and then x. The key is fully validated. */
int {{ prefix }}ec_decompress(uint8_t *public_key, const uint8_t *compressed);
//% endif
//% if "ec_public_key_from_der" in functions

/* From a SubjectPublicKeyInfo of this curve{{ "" if is_25519 else ", with its point uncompressed" }}. The key is validated where it is used. */
int {{ prefix }}ec_public_key_from_der(uint8_t *public_key, const uint8_t *der, size_t length);
//% endif
//% if "ec_signature_from_der" in functions

/* The input and the output must not overlap. `der` has room for the longest signature. */
#define {{ PREFIX }}EC_MAX_DER_SIGNATURE_BYTES {{ 2 * scalar_bytes + 9 }}
int {{ prefix }}ec_signature_from_der(uint8_t *signature, const uint8_t *der, size_t length);
int {{ prefix }}ec_signature_to_der(uint8_t *der, size_t *length, const uint8_t *signature);
//% endif
//% if "ec_hash_start" in functions

/* {{ hash }}. To use your own, define {{ PREFIX }}EC_OWN_HASH as the name of a header, in quotes, that declares this type and these
 * three functions. Your functions must then wipe any stack that they use. */
#define {{ PREFIX }}EC_HASH_BYTES {{ hash_bytes }}
#ifdef {{ PREFIX }}EC_OWN_HASH
#include {{ PREFIX }}EC_OWN_HASH
#else
typedef struct {
    uint{{ hash_word_bits }}_t chain[8], block[16];
    uint64_t length;
} {{ prefix }}ec_hash_state;

void {{ prefix }}ec_hash_start({{ prefix }}ec_hash_state *state);
void {{ prefix }}ec_hash_update({{ prefix }}ec_hash_state *state, const uint8_t *bytes, size_t length);
void {{ prefix }}ec_hash_finish({{ prefix }}ec_hash_state *state, uint8_t *digest);
#endif
//% endif

/* In ec_test.c. Returns the number of known answers that came out wrong. */
int {{ prefix }}ec_test(void);

#ifdef __cplusplus
}
#endif

#endif
