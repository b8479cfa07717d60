/* polyradix: elliptic-curve scalar multiplication, signatures and ECDH. Nothing here has been audited.
 * cbindgen writes this file from the Rust source.
 *
 * - A function returns POLYRADIX_OK, or else another code, and then it has written nothing. The one exception is the
 *   verdicts of polyradix_verify_batch.
 * - A handle never changes, so threads may share it. Free it once, when no call is using it.
 * - Every buffer is the caller's, and no pointer is kept after a call. One that is empty may be null. Where an output's
 *   length is a pointer, it holds the buffer's length before the call and the result's after it.
 * - A scalar is big-endian, of any length up to 2,048 bytes. A packed point is x and then y, each big-endian and as long
 *   as the field. The point at infinity is all zeros. A function with _in in its name takes other layouts.
 * - A function that ends in _vartime reveals its scalars through its timing. A point that is passed as bytes is
 *   never secret; keep a secret one in a polyradix_element.
 * - With threads at 0 or 1, all work is done on the calling thread. Any others end with the call. */

#ifndef POLYRADIX_H
#define POLYRADIX_H

#include <stddef.h>
#include <stdint.h>

/*
 Room for any point in any form but the layout "arkworks-0.5-memory", which can take 7 bytes more.
 */
#define POLYRADIX_MAX_POINT 193

/*
 Room for any key in any format.
 */
#define POLYRADIX_MAX_KEY 2048

/*
 Room for any shared secret.
 */
#define POLYRADIX_MAX_SHARED_SECRET 96

/*
 A key's own bytes: a scalar or a seed, or the standard encoding of a point.
 */
#define POLYRADIX_FORMAT_BYTES 0

/*
 Unencrypted PKCS #8, or a SubjectPublicKeyInfo.
 */
#define POLYRADIX_FORMAT_DER 1

/*
 The same as PEM, without a final 0.
 */
#define POLYRADIX_FORMAT_PEM 2

/*
 A JSON Web Key, without a final 0.
 */
#define POLYRADIX_FORMAT_JWK 3

/*
 A private key or the line of a public one as OpenSSH writes them, without a final 0.
 */
#define POLYRADIX_FORMAT_OPENSSH 4

/*
 The most significant byte comes first, as in every other scalar of this library.
 */
#define POLYRADIX_BIG_ENDIAN 0

/*
 It comes last, as RFC 8032 and RFC 9496 write scalars.
 */
#define POLYRADIX_LITTLE_ENDIAN 1

/*
 Room for any signature.
 */
#define POLYRADIX_MAX_SIGNATURE 208

/*
 ECDSA and SM2 are DER alone. Without this or the next flag, they are as their algorithm has them; or else they are
 written as DER, and read either way.
 */
#define POLYRADIX_SCHEME_DER 1

/*
 They are r and then s, each as long as the order.
 */
#define POLYRADIX_SCHEME_RAW 2

/*
 What is passed as the message is its digest, in bytes. One that is text, or has no hash's length, is refused.
 */
#define POLYRADIX_SCHEME_DIGEST 4

/*
 Ed25519ph or Ed448ph.
 */
#define POLYRADIX_SCHEME_PREHASH 8

/*
 ECDSA writes, and accepts, only the smaller of s and n - s. On secp256k1 it always writes that one.
 */
#define POLYRADIX_SCHEME_LOW_S 16

/*
 Signing mixes the system's randomness into each nonce, against fault attacks.
 */
#define POLYRADIX_SCHEME_HEDGED 32

/*
 ECDSA is r, s and the byte v, from which polyradix_recover finds the key.
 */
#define POLYRADIX_SCHEME_RECOVERABLE 64

/*
 A curve, or X25519 or X448, which serve only to make keys.
 */
typedef struct polyradix_curve polyradix_curve;

/*
 A point that may be secret. Adding, negating, comparing, multiplying and encoding it are constant-time, though an encoding
 shows whether it is the identity. A sum stays projective until it is read, so a chain of additions takes one inversion.
 */
typedef struct polyradix_element polyradix_element;

/*
 The keys of a JWK set, public or private, by their identifiers.
 */
typedef struct polyradix_key_set polyradix_key_set;

/*
 Points in the form in which sums take them, with as many further copies as their memory allows.
 */
typedef struct polyradix_prepared_points polyradix_prepared_points;

/*
 A public key that passed full validation.
 */
typedef struct polyradix_public_key polyradix_public_key;

/*
 An integer modulo the prime order of a curve's generator. It may be secret: every call on it is constant-time.
 */
typedef struct polyradix_residue polyradix_residue;

/*
 The options of a signature.
 */
typedef struct polyradix_scheme polyradix_scheme;

/*
 A private key, which is used in constant time.
 */
typedef struct polyradix_secret_key polyradix_secret_key;

/*
 A point with a table, which makes its products several times faster.
 */
typedef struct polyradix_table polyradix_table;

/*
 What a function returns. Only POLYRADIX_OK means success, and later releases may add other codes.
 */
typedef int polyradix_status;

/*
 The layouts of a call's data, each by a name such as "arkworks", "gnark-memory" or "blst-compressed". A null name is
 the default, "polyradix".
 */
typedef struct polyradix_layouts {
    /*
     That of the scalars.
     */
    const char *scalars;
    /*
     That of the points.
     */
    const char *points;
    /*
     That of the output.
     */
    const char *results;
} polyradix_layouts;

/*
 Your own source of randomness. It fills all of out with secret random bytes and returns 0, or else returns anything
 else, and then the call that it serves gives POLYRADIX_SYSTEM_FAILURE. It is called only on the calling thread, with the
 context that came with it. It must return, and neither throw nor jump.
 */
typedef int (*polyradix_random)(void *context, uint8_t *out, size_t out_len);

/*
 One row of a batch to verify, with the arguments of polyradix_verify.
 */
typedef struct polyradix_signed_message {
    const struct polyradix_public_key *key;
    const struct polyradix_scheme *scheme;
    const uint8_t *signature;
    size_t signature_len;
    const uint8_t *message;
    size_t message_len;
} polyradix_signed_message;

/*
 A message of any length. Its functions are called only on the calling thread, with its context. Each returns 0, or else anything
 else, and then the call that it serves gives POLYRADIX_SYSTEM_FAILURE. They must neither throw nor jump.
 */
typedef struct polyradix_stream {
    /*
     Writes the next bytes, at most *out_len of them, and sets *out_len to their number. That is 0 only at the end.
     */
    int (*read)(void *context, uint8_t *out, size_t *out_len);
    /*
     Goes back to the start of the message. Only signing with pure EdDSA or BIP-340 needs it; otherwise it may be null.
     */
    int (*restart)(void *context);
    void *context;
} polyradix_stream;

/*
 Success; from a verification, that every signature is valid.
 */
#define POLYRADIX_OK 0

/*
 A well-formed signature that does not verify.
 */
#define POLYRADIX_INVALID_SIGNATURE -1

/*
 A null pointer.
 */
#define POLYRADIX_NULL_POINTER -2

/*
 An output buffer that is too short.
 */
#define POLYRADIX_SHORT_BUFFER -3

/*
 A length, a flag or a name that cannot be right, or input beyond a limit.
 */
#define POLYRADIX_BAD_ARGUMENT -4

/*
 An unknown curve, bad parameters, or a curve that lacks what the call needs.
 */
#define POLYRADIX_BAD_CURVE -5

/*
 Bytes that are not a point of the curve.
 */
#define POLYRADIX_BAD_POINT -6

/*
 A key or a key file that is malformed, invalid, or of the wrong kind.
 */
#define POLYRADIX_BAD_KEY -7

/*
 A malformed signature, or a scheme that does not fit its key.
 */
#define POLYRADIX_BAD_SIGNATURE -8

/*
 Keys, elements or residues of two curves in one call.
 */
#define POLYRADIX_CURVE_MISMATCH -9

/*
 The system or your callback gave no randomness, a stream failed, or there is no memory for a batch's results.
 */
#define POLYRADIX_SYSTEM_FAILURE -10

/*
 A fault in this library.
 */
#define POLYRADIX_INTERNAL_ERROR -11

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/*
 The product of each of count scalars and its point, packed one after another, in constant time. The scalars have one
 length. There are as many points, or one for every row; if that is the generator, it has its table.
 */
polyradix_status polyradix_mul_batch(const struct polyradix_curve *curve,
                                     uint8_t *out,
                                     size_t out_len,
                                     const uint8_t *scalars,
                                     size_t scalars_len,
                                     const uint8_t *points,
                                     size_t points_len,
                                     size_t count,
                                     unsigned int threads);

/*
 The same by the fastest method, whose time reveals every scalar.
 */
polyradix_status polyradix_mul_batch_vartime(const struct polyradix_curve *curve,
                                             uint8_t *out,
                                             size_t out_len,
                                             const uint8_t *scalars,
                                             size_t scalars_len,
                                             const uint8_t *points,
                                             size_t points_len,
                                             size_t count,
                                             unsigned int threads);

/*
 The sum of count such products, each with a point of its own. Its time reveals every scalar.
 */
polyradix_status polyradix_sum_vartime(const struct polyradix_curve *curve,
                                       uint8_t *out,
                                       size_t out_len,
                                       const uint8_t *scalars,
                                       size_t scalars_len,
                                       const uint8_t *points,
                                       size_t points_len,
                                       size_t count,
                                       unsigned int threads);

/*
 polyradix_mul_batch on data in other layouts, and in constant time too. Null layouts are all the default. Each result
 takes polyradix_layout_point_size bytes.
 */
polyradix_status polyradix_mul_batch_in(const struct polyradix_curve *curve,
                                        const struct polyradix_layouts *layouts,
                                        uint8_t *out,
                                        size_t out_len,
                                        const uint8_t *scalars,
                                        size_t scalars_len,
                                        const uint8_t *points,
                                        size_t points_len,
                                        size_t count,
                                        unsigned int threads);

/*
 polyradix_mul_batch_vartime on data in other layouts. Its time reveals every scalar.
 */
polyradix_status polyradix_mul_batch_in_vartime(const struct polyradix_curve *curve,
                                                const struct polyradix_layouts *layouts,
                                                uint8_t *out,
                                                size_t out_len,
                                                const uint8_t *scalars,
                                                size_t scalars_len,
                                                const uint8_t *points,
                                                size_t points_len,
                                                size_t count,
                                                unsigned int threads);

/*
 polyradix_sum_vartime on data in other layouts. Its time reveals every scalar.
 */
polyradix_status polyradix_sum_in_vartime(const struct polyradix_curve *curve,
                                          const struct polyradix_layouts *layouts,
                                          uint8_t *out,
                                          size_t out_len,
                                          const uint8_t *scalars,
                                          size_t scalars_len,
                                          const uint8_t *points,
                                          size_t points_len,
                                          size_t count,
                                          unsigned int threads);

/*
 The curve with this name or alias, such as "P-256", "secp256k1", "Ed25519", "BLS12-381" or "X25519".
 */
polyradix_status polyradix_curve_named(struct polyradix_curve **out, const char *name);

/*
 The curve in the contents of a file: a JSON curve file, or parameters as PEM or DER. They are checked.
 */
polyradix_status polyradix_curve_decode(struct polyradix_curve **out, const uint8_t *data, size_t data_len);

/*
 Frees a curve, or does nothing for null. The keys and tables that were made on it stay usable.
 */
void polyradix_curve_free(struct polyradix_curve *curve);

/*
 The bytes in a packed point, and in a scalar as long as the order.
 */
polyradix_status polyradix_curve_sizes(const struct polyradix_curve *curve, size_t *point_len, size_t *scalar_len);

/*
 The generator, packed.
 */
polyradix_status polyradix_curve_generator(const struct polyradix_curve *curve, uint8_t *out, size_t out_len);

/*
 Packs a point from its standard encoding: SEC 1, compressed or not; RFC 8032; RFC 9496; or a proof system's own.
 */
polyradix_status polyradix_point_decode(const struct polyradix_curve *curve,
                                        uint8_t *out,
                                        size_t out_len,
                                        const uint8_t *data,
                                        size_t data_len);

/*
 The standard encoding of a packed point, compressed unless that is 0.
 */
polyradix_status polyradix_point_encode(const struct polyradix_curve *curve,
                                        uint8_t *out,
                                        size_t *out_len,
                                        const uint8_t *point,
                                        size_t point_len,
                                        int compressed);

/*
 The sum of two packed points, which are public.
 */
polyradix_status polyradix_point_add(const struct polyradix_curve *curve,
                                     uint8_t *out,
                                     size_t out_len,
                                     const uint8_t *p,
                                     size_t p_len,
                                     const uint8_t *q,
                                     size_t q_len);

/*
 The generator.
 */
polyradix_status polyradix_element_generator(struct polyradix_element **out, const struct polyradix_curve *curve);

/*
 The neutral element.
 */
polyradix_status polyradix_element_identity(struct polyradix_element **out, const struct polyradix_curve *curve);

/*
 The point with this standard encoding, which on ristretto255 and decaf448 is that of RFC 9496. It must lie in the subgroup,
 and may be the identity. The time depends on the bytes.
 */
polyradix_status polyradix_element_decode(struct polyradix_element **out,
                                          const struct polyradix_curve *curve,
                                          const uint8_t *data,
                                          size_t data_len);

/*
 A packed point, which need not lie in the subgroup. The time depends on the bytes.
 */
polyradix_status polyradix_element_unpack(struct polyradix_element **out,
                                          const struct polyradix_curve *curve,
                                          const uint8_t *point,
                                          size_t point_len);

/*
 Writes the standard encoding, compressed unless that is 0.
 */
polyradix_status polyradix_element_encode(const struct polyradix_element *element,
                                          uint8_t *out,
                                          size_t *out_len,
                                          int compressed);

/*
 Writes it as a packed point.
 */
polyradix_status polyradix_element_pack(const struct polyradix_element *element, uint8_t *out, size_t out_len);

/*
 p + q.
 */
polyradix_status polyradix_element_add(struct polyradix_element **out,
                                       const struct polyradix_element *p,
                                       const struct polyradix_element *q);

/*
 p - q.
 */
polyradix_status polyradix_element_sub(struct polyradix_element **out,
                                       const struct polyradix_element *p,
                                       const struct polyradix_element *q);

/*
 -p.
 */
polyradix_status polyradix_element_negate(struct polyradix_element **out, const struct polyradix_element *p);

/*
 Sets *out to 1 if p is q, and otherwise to 0. Points of different curves are unequal.
 */
polyradix_status polyradix_element_equal(int *out,
                                         const struct polyradix_element *p,
                                         const struct polyradix_element *q);

/*
 Sets *out to 1 if p is the neutral element, and otherwise to 0.
 */
polyradix_status polyradix_element_is_identity(int *out, const struct polyradix_element *p);

/*
 k times p.
 */
polyradix_status polyradix_element_mul(struct polyradix_element **out,
                                       const struct polyradix_residue *k,
                                       const struct polyradix_element *p);

/*
 Sets out[i] to a new handle for k[i] times p[i], for each i below count. Each list has count items, or one that serves
 every row.
 */
polyradix_status polyradix_element_mul_batch(struct polyradix_element **out,
                                             size_t count,
                                             const struct polyradix_residue *const *k,
                                             size_t k_count,
                                             const struct polyradix_element *const *p,
                                             size_t p_count,
                                             unsigned int threads);

/*
 Wipes and frees an element, or does nothing for null.
 */
void polyradix_element_free(struct polyradix_element *element);

/*
 The hash_to_curve of RFC 9380, on any prime curve with a known cofactor. dst is the tag that sets your protocol apart, and
 must not be empty. Only the lengths show in the time.
 */
polyradix_status polyradix_hash_to_curve(struct polyradix_element **out,
                                         const struct polyradix_curve *curve,
                                         const uint8_t *message,
                                         size_t message_len,
                                         const uint8_t *dst,
                                         size_t dst_len);

/*
 The RFC's encode_to_curve, which reaches only some of the points. Use it only where a protocol names it.
 */
polyradix_status polyradix_encode_to_curve(struct polyradix_element **out,
                                           const struct polyradix_curve *curve,
                                           const uint8_t *message,
                                           size_t message_len,
                                           const uint8_t *dst,
                                           size_t dst_len);

/*
 A residue from the same suite, which is the HashToScalar of RFC 9497.
 */
polyradix_status polyradix_hash_to_scalar(struct polyradix_residue **out,
                                          const struct polyradix_curve *curve,
                                          const uint8_t *message,
                                          size_t message_len,
                                          const uint8_t *dst,
                                          size_t dst_len);

/*
 Writes the identifier of the curve's suite with a final 0, such as "P256_XMD:SHA-256_SSWU_RO_". It takes at most 64 bytes
 more than the curve's name.
 */
polyradix_status polyradix_hash_suite(const struct polyradix_curve *curve,
                                      char *out,
                                      size_t out_len);

/*
 Reads a JWK set of up to 16 MiB. A key that cannot be used here, such as one for RSA, is skipped. Any other file with a public
 key is a set of one.
 */
polyradix_status polyradix_key_set_decode(struct polyradix_key_set **out,
                                          const uint8_t *data,
                                          size_t data_len);

/*
 The public key with this kid, or for a null one the only key. It keeps to its alg, use and key_ops, and outlasts the set.
 */
polyradix_status polyradix_key_set_public_key(struct polyradix_public_key **out,
                                              const struct polyradix_key_set *set,
                                              const char *kid);

/*
 The private key with this kid, which must be on a curve.
 */
polyradix_status polyradix_key_set_secret_key(struct polyradix_secret_key **out,
                                              const struct polyradix_key_set *set,
                                              const char *kid);

/*
 Writes the kid of the key with this index, among those that have one and are not skipped, with a final 0. An index beyond the
 last gives POLYRADIX_BAD_ARGUMENT.
 */
polyradix_status polyradix_key_set_id(const struct polyradix_key_set *set,
                                      char *out,
                                      size_t *out_len,
                                      size_t index);

/*
 Writes the set to publish, as JSON without a final 0: all that is public in each key.
 */
polyradix_status polyradix_key_set_encode(const struct polyradix_key_set *set, uint8_t *out, size_t *out_len);

/*
 Frees a set and wipes its private keys, or does nothing for null.
 */
void polyradix_key_set_free(struct polyradix_key_set *set);

/*
 A new key from the system's randomness.
 */
polyradix_status polyradix_secret_key_generate(struct polyradix_secret_key **out, const struct polyradix_curve *curve);

/*
 The same from your own source.
 */
polyradix_status polyradix_secret_key_generate_with(struct polyradix_secret_key **out,
                                                    const struct polyradix_curve *curve,
                                                    polyradix_random random,
                                                    void *context);

/*
 The key with these bytes: a big-endian scalar from 1 to below the order, or as RFC 8032 or RFC 7748 has them.
 */
polyradix_status polyradix_secret_key_from_bytes(struct polyradix_secret_key **out,
                                                 const struct polyradix_curve *curve,
                                                 const uint8_t *data,
                                                 size_t data_len);

/*
 The private key in the contents of a file: unencrypted SEC 1 or PKCS #8, as PEM or DER; OpenSSH's; or a JSON Web Key.
 */
polyradix_status polyradix_secret_key_decode(struct polyradix_secret_key **out, const uint8_t *data, size_t data_len);

/*
 The same for a file that may be encrypted.
 */
polyradix_status polyradix_secret_key_decrypt(struct polyradix_secret_key **out,
                                              const uint8_t *data,
                                              size_t data_len,
                                              const uint8_t *passphrase,
                                              size_t passphrase_len);

/*
 Writes a private key in a POLYRADIX_FORMAT. The caller wipes the buffer.
 */
polyradix_status polyradix_secret_key_encode(const struct polyradix_secret_key *key,
                                             uint8_t *out,
                                             size_t *out_len,
                                             int format);

/*
 The same under a passphrase, in POLYRADIX_FORMAT_DER, POLYRADIX_FORMAT_PEM or POLYRADIX_FORMAT_OPENSSH.
 */
polyradix_status polyradix_secret_key_encrypt(const struct polyradix_secret_key *key,
                                              uint8_t *out,
                                              size_t *out_len,
                                              int format,
                                              const uint8_t *passphrase,
                                              size_t passphrase_len);

/*
 Wipes and frees a private key, or does nothing for null.
 */
void polyradix_secret_key_free(struct polyradix_secret_key *key);

/*
 The public key of a private one.
 */
polyradix_status polyradix_public_key_from_secret(struct polyradix_public_key **out,
                                                  const struct polyradix_secret_key *key);

/*
 The key with this standard encoding. On secp256k1, 32 bytes are the x of BIP-340.
 */
polyradix_status polyradix_public_key_from_bytes(struct polyradix_public_key **out,
                                                 const struct polyradix_curve *curve,
                                                 const uint8_t *data,
                                                 size_t data_len);

/*
 The public key in the contents of a file: PEM, DER, a certificate, which is not verified, or a JSON Web Key. It must be
 on a named curve.
 */
polyradix_status polyradix_public_key_decode(struct polyradix_public_key **out, const uint8_t *data, size_t data_len);

/*
 The same for a key that must be on this curve, which may be your own.
 */
polyradix_status polyradix_public_key_decode_on(struct polyradix_public_key **out,
                                                const struct polyradix_curve *curve,
                                                const uint8_t *data,
                                                size_t data_len);

/*
 Writes a public key in a POLYRADIX_FORMAT.
 */
polyradix_status polyradix_public_key_encode(const struct polyradix_public_key *key,
                                             uint8_t *out,
                                             size_t *out_len,
                                             int format);

/*
 Frees a public key, or does nothing for null.
 */
void polyradix_public_key_free(struct polyradix_public_key *key);

/*
 The Diffie-Hellman secret, in constant time: the x of the shared point, the output of X25519 or X448, or the
 encoded element of ristretto255 or decaf448. Pass it through a key derivation function.
 */
polyradix_status polyradix_ecdh(const struct polyradix_secret_key *key,
                                uint8_t *out,
                                size_t *out_len,
                                const struct polyradix_public_key *peer);

/*
 The bytes that each point of an array has in a layout.
 */
polyradix_status polyradix_layout_point_size(const struct polyradix_curve *curve,
                                             const char *layout,
                                             size_t *point_len);

/*
 Packs a point from its bytes in a layout, compressed or not.
 */
polyradix_status polyradix_point_decode_in(const struct polyradix_curve *curve,
                                           const char *layout,
                                           uint8_t *out,
                                           size_t out_len,
                                           const uint8_t *data,
                                           size_t data_len);

/*
 The bytes of a packed point in a layout, or in that library's compressed form unless compressed is 0.
 */
polyradix_status polyradix_point_encode_in(const struct polyradix_curve *curve,
                                           const char *layout,
                                           uint8_t *out,
                                           size_t *out_len,
                                           const uint8_t *point,
                                           size_t point_len,
                                           int compressed);

/*
 Checks an array of points in one layout, and writes it in another. Compressed points that serve many sums are best
 converted once.
 */
polyradix_status polyradix_points_convert(const struct polyradix_curve *curve,
                                          const char *out_layout,
                                          uint8_t *out,
                                          size_t *out_len,
                                          const char *layout,
                                          const uint8_t *points,
                                          size_t points_len,
                                          unsigned int threads);

/*
 The same key with a table of up to 160 KiB for each 256 bits, which makes each verification up to twice as fast.
 */
polyradix_status polyradix_public_key_prepare(struct polyradix_public_key **out,
                                              const struct polyradix_public_key *key);

/*
 Prepares a copy of some packed points for many sums, in at most max_bytes of memory.
 */
polyradix_status polyradix_prepared_points_new(struct polyradix_prepared_points **out,
                                               const struct polyradix_curve *curve,
                                               const uint8_t *points,
                                               size_t points_len,
                                               size_t max_bytes);

/*
 The sum of each point times its scalar, packed. There is a scalar for each point, all of one length. Its time reveals every scalar.
 */
polyradix_status polyradix_prepared_points_sum_vartime(const struct polyradix_prepared_points *points,
                                                       uint8_t *out,
                                                       size_t out_len,
                                                       const uint8_t *scalars,
                                                       size_t scalars_len,
                                                       unsigned int threads);

/*
 Frees prepared points, or does nothing for null.
 */
void polyradix_prepared_points_free(struct polyradix_prepared_points *points);

/*
 k times a point, in constant time.
 */
polyradix_status polyradix_mul(const struct polyradix_curve *curve,
                               uint8_t *out,
                               size_t out_len,
                               const uint8_t *scalar,
                               size_t scalar_len,
                               const uint8_t *point,
                               size_t point_len);

/*
 k times the generator, in constant time.
 */
polyradix_status polyradix_mul_generator(const struct polyradix_curve *curve,
                                         uint8_t *out,
                                         size_t out_len,
                                         const uint8_t *scalar,
                                         size_t scalar_len);

/*
 k times a point, by the fastest method, whose time reveals k.
 */
polyradix_status polyradix_mul_vartime(const struct polyradix_curve *curve,
                                       uint8_t *out,
                                       size_t out_len,
                                       const uint8_t *scalar,
                                       size_t scalar_len,
                                       const uint8_t *point,
                                       size_t point_len);

/*
 k times the generator, by the fastest method, whose time reveals k.
 */
polyradix_status polyradix_mul_generator_vartime(const struct polyradix_curve *curve,
                                                 uint8_t *out,
                                                 size_t out_len,
                                                 const uint8_t *scalar,
                                                 size_t scalar_len);

/*
 A table for a point, of at most max_bytes; 0 is 160 KiB for each 256 bits. Its first constant-time product builds a
 second table, of that default size.
 */
polyradix_status polyradix_table_new(struct polyradix_table **out,
                                     const struct polyradix_curve *curve,
                                     const uint8_t *point,
                                     size_t point_len,
                                     size_t max_bytes);

/*
 Frees a table, or does nothing for null.
 */
void polyradix_table_free(struct polyradix_table *table);

/*
 k times a table's point, in constant time.
 */
polyradix_status polyradix_table_mul(const struct polyradix_table *table,
                                     uint8_t *out,
                                     size_t out_len,
                                     const uint8_t *scalar,
                                     size_t scalar_len);

/*
 k times a table's point. Its time reveals k.
 */
polyradix_status polyradix_table_mul_vartime(const struct polyradix_table *table,
                                             uint8_t *out,
                                             size_t out_len,
                                             const uint8_t *scalar,
                                             size_t scalar_len);

/*
 The residue with this canonical encoding, which is as long as the order and below it. byte_order is POLYRADIX_BIG_ENDIAN
 or POLYRADIX_LITTLE_ENDIAN.
 */
polyradix_status polyradix_residue_decode(struct polyradix_residue **out,
                                          const struct polyradix_curve *curve,
                                          const uint8_t *data,
                                          size_t data_len,
                                          int byte_order);

/*
 A number of up to 2,048 bytes, modulo the order.
 */
polyradix_status polyradix_residue_reduce(struct polyradix_residue **out,
                                          const struct polyradix_curve *curve,
                                          const uint8_t *data,
                                          size_t data_len,
                                          int byte_order);

/*
 A uniform residue other than 0, from the system's randomness.
 */
polyradix_status polyradix_residue_random(struct polyradix_residue **out, const struct polyradix_curve *curve);

/*
 The same from your own source.
 */
polyradix_status polyradix_residue_random_with(struct polyradix_residue **out,
                                               const struct polyradix_curve *curve,
                                               polyradix_random random,
                                               void *context);

/*
 Writes the canonical encoding, which is as long as the order. The caller wipes the buffer.
 */
polyradix_status polyradix_residue_encode(const struct polyradix_residue *residue,
                                          uint8_t *out,
                                          size_t *out_len,
                                          int byte_order);

/*
 a + b.
 */
polyradix_status polyradix_residue_add(struct polyradix_residue **out,
                                       const struct polyradix_residue *a,
                                       const struct polyradix_residue *b);

/*
 a - b.
 */
polyradix_status polyradix_residue_sub(struct polyradix_residue **out,
                                       const struct polyradix_residue *a,
                                       const struct polyradix_residue *b);

/*
 a times b.
 */
polyradix_status polyradix_residue_mul(struct polyradix_residue **out,
                                       const struct polyradix_residue *a,
                                       const struct polyradix_residue *b);

/*
 -a.
 */
polyradix_status polyradix_residue_negate(struct polyradix_residue **out, const struct polyradix_residue *a);

/*
 1 / a. An a of 0 is refused.
 */
polyradix_status polyradix_residue_invert(struct polyradix_residue **out, const struct polyradix_residue *a);

/*
 Sets *out to 1 if a is b, and otherwise to 0. Residues modulo different orders are unequal.
 */
polyradix_status polyradix_residue_equal(int *out,
                                         const struct polyradix_residue *a,
                                         const struct polyradix_residue *b);

/*
 Sets *out to 1 if a is 0, and otherwise to 0.
 */
polyradix_status polyradix_residue_is_zero(int *out, const struct polyradix_residue *a);

/*
 Wipes and frees a residue, or does nothing for null.
 */
void polyradix_residue_free(struct polyradix_residue *residue);

/*
 The scalar by which the generator gives the public key of a private one.
 */
polyradix_status polyradix_residue_from_secret_key(struct polyradix_residue **out,
                                                   const struct polyradix_secret_key *key);

/*
 The private key with this scalar, which must not be 0. Ed25519 and Ed448 are refused, since their keys are seeds.
 */
polyradix_status polyradix_secret_key_from_residue(struct polyradix_secret_key **out,
                                                   const struct polyradix_curve *curve,
                                                   const struct polyradix_residue *residue);

/*
 A scheme. The name is an algorithm ("ES256", "ES384", "ES512", "ES256K", "EdDSA", "SM2" or "BIP340"), or a hash of ECDSA
 on any curve, such as "sha384", or "" for the key's default: the alg of a JSON Web Key, or else ECDSA with SHA-256, pure
 EdDSA or SM2. The flags are POLYRADIX_SCHEME values, or 0. The context is that of EdDSA or the identifier of SM2. A null one
 is none, which in SM2 means "1234567812345678".
 */
polyradix_status polyradix_scheme_new(struct polyradix_scheme **out,
                                      const char *name,
                                      unsigned int flags,
                                      const uint8_t *context,
                                      size_t context_len);

/*
 Frees a scheme, or does nothing for null.
 */
void polyradix_scheme_free(struct polyradix_scheme *scheme);

/*
 Signs a message, in constant time. The message must not change during the call, since EdDSA reads it twice.
 */
polyradix_status polyradix_sign(const struct polyradix_secret_key *key,
                                const struct polyradix_scheme *scheme,
                                uint8_t *out,
                                size_t *out_len,
                                const uint8_t *message,
                                size_t message_len);

/*
 The same, hedged with 32 bytes from your own source, whether or not the scheme has POLYRADIX_SCHEME_HEDGED.
 */
polyradix_status polyradix_sign_with(const struct polyradix_secret_key *key,
                                     const struct polyradix_scheme *scheme,
                                     uint8_t *out,
                                     size_t *out_len,
                                     const uint8_t *message,
                                     size_t message_len,
                                     polyradix_random random,
                                     void *context);

/*
 Returns POLYRADIX_OK if the signature is valid, and something else in every other case. Every input is public.
 */
polyradix_status polyradix_verify(const struct polyradix_public_key *key,
                                  const struct polyradix_scheme *scheme,
                                  const uint8_t *signature,
                                  size_t signature_len,
                                  const uint8_t *message,
                                  size_t message_len);

/*
 The one key under which r, s and v are an ECDSA signature of the message. On secp256k1, v may be that of EIP-155.
 Nearly any message gives some key, so compare it with the one that you expect.
 */
polyradix_status polyradix_recover(struct polyradix_public_key **out,
                                   const struct polyradix_curve *curve,
                                   const struct polyradix_scheme *scheme,
                                   const uint8_t *signature,
                                   size_t signature_len,
                                   const uint8_t *message,
                                   size_t message_len);

/*
 Verifies count rows, at least one, which may mix curves and schemes. Returns POLYRADIX_OK only if all are valid, and
 POLYRADIX_INVALID_SIGNATURE if any is invalid or malformed. In those two cases valid[i] is set to 1 if row i is valid,
 and to 0 if not.
 */
polyradix_status polyradix_verify_batch(uint8_t *valid,
                                        size_t valid_len,
                                        const struct polyradix_signed_message *rows,
                                        size_t count,
                                        unsigned int threads);

/*
 The same with your own source for the random factors of EdDSA and BIP-340. They are a hash of its bytes and of the
 signatures, so a source that can be predicted still lets no wrong signature through.
 */
polyradix_status polyradix_verify_batch_with(uint8_t *valid,
                                             size_t valid_len,
                                             const struct polyradix_signed_message *rows,
                                             size_t count,
                                             unsigned int threads,
                                             polyradix_random random,
                                             void *context);

/*
 What a code means, as a static string. It is never null.
 */
const char *polyradix_status_text(polyradix_status status);

/*
 Writes the cause of this thread's last failure as UTF-8 with a final 0, cut to fit. Its wording may change.
 */
polyradix_status polyradix_last_error(char *out, size_t out_len);

/*
 polyradix_sign for a stream. If it is read twice and changes between, nothing is signed.
 */
polyradix_status polyradix_sign_stream(const struct polyradix_secret_key *key,
                                       const struct polyradix_scheme *scheme,
                                       uint8_t *out,
                                       size_t *out_len,
                                       const struct polyradix_stream *message);

/*
 polyradix_verify for a stream.
 */
polyradix_status polyradix_verify_stream(const struct polyradix_public_key *key,
                                         const struct polyradix_scheme *scheme,
                                         const uint8_t *signature,
                                         size_t signature_len,
                                         const struct polyradix_stream *message);

/*
 The key k + t on secp256k1, in constant time. A tweak t is 32 big-endian bytes. One that is not below the order gives
 POLYRADIX_BAD_KEY, and so does a result of 0 or infinity, here and in the other tweaks.
 */
polyradix_status polyradix_secret_key_add_tweak(struct polyradix_secret_key **out,
                                                const struct polyradix_secret_key *key,
                                                const uint8_t *tweak,
                                                size_t tweak_len);

/*
 The key k times t.
 */
polyradix_status polyradix_secret_key_mul_tweak(struct polyradix_secret_key **out,
                                                const struct polyradix_secret_key *key,
                                                const uint8_t *tweak,
                                                size_t tweak_len);

/*
 t plus whichever of k and -k has a public key with an even y, as in taproot.
 */
polyradix_status polyradix_secret_key_add_x_only_tweak(struct polyradix_secret_key **out,
                                                       const struct polyradix_secret_key *key,
                                                       const uint8_t *tweak,
                                                       size_t tweak_len);

/*
 The key P + t times the generator, on secp256k1.
 */
polyradix_status polyradix_public_key_add_tweak(struct polyradix_public_key **out,
                                                const struct polyradix_public_key *key,
                                                const uint8_t *tweak,
                                                size_t tweak_len);

/*
 The key t times P.
 */
polyradix_status polyradix_public_key_mul_tweak(struct polyradix_public_key **out,
                                                const struct polyradix_public_key *key,
                                                const uint8_t *tweak,
                                                size_t tweak_len);

/*
 t times the generator plus whichever of P and -P has an even y, as in taproot. The result is a whole key, with its parity.
 */
polyradix_status polyradix_public_key_add_x_only_tweak(struct polyradix_public_key **out,
                                                       const struct polyradix_public_key *key,
                                                       const uint8_t *tweak,
                                                       size_t tweak_len);

/*
 Writes the 32 bytes of the x of a key on secp256k1, and sets *parity to 1 if its y is odd and otherwise to 0.
 */
polyradix_status polyradix_public_key_x_only(const struct polyradix_public_key *key,
                                             uint8_t *out,
                                             size_t out_len,
                                             int *parity);

/*
 The whole point of Diffie-Hellman, packed, in constant time. It works on any curve with points. The caller wipes the buffer.
 */
polyradix_status polyradix_ecdh_point(const struct polyradix_secret_key *key,
                                      uint8_t *out,
                                      size_t out_len,
                                      const struct polyradix_public_key *peer);

/*
 The same with each of some packed points, which must all be valid public keys. The output is as long as they are.
 */
polyradix_status polyradix_ecdh_points(const struct polyradix_secret_key *key,
                                       uint8_t *out,
                                       size_t out_len,
                                       const uint8_t *peers,
                                       size_t peers_len,
                                       unsigned int threads);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* POLYRADIX_H */
