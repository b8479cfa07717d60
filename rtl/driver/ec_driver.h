// A driver for ec_core_axi, in C99 with no library. Numbers are big-endian, as in SEC 1.
//
// Each function returns an EC_STATUS_ of ec_curve.h, or an EC_ERROR_, and writes its results only for EC_STATUS_OK.
// The core runs one command at a time, so threads must share it under a lock.
#ifndef EC_DRIVER_H
#define EC_DRIVER_H

#include "ec_curve.h"
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define EC_ERROR_OTHER_CURVE (-1) // The core was made for another curve, or is not there.
#define EC_ERROR_RESET (-2)       // The core was reset during the command, and has lost its key.

typedef struct {
    // A 32-bit access at this offset from the core's base address.
    uint32_t (*read)(void *context, uint32_t offset);
    void (*write)(void *context, uint32_t offset, uint32_t value);
    // Sleeps until the core's interrupt line is high, and may return sooner. With NULL the driver polls.
    void (*wait)(void *context);
    void *context;
} ec_bus;

typedef struct {
    uint8_t x[EC_FIELD_BYTES], y[EC_FIELD_BYTES];
} ec_point;

typedef struct {
    uint8_t r[EC_SCALAR_BYTES], s[EC_SCALAR_BYTES];
} ec_signature;

// Call this first, and after each reset. It enables the interrupt if the bus has `wait`.
int ec_init(const ec_bus *bus);

// The key stays in the core until a wipe or a reset. The commands that use it refuse one outside 1 to n - 1.
int ec_set_key(const ec_bus *bus, const uint8_t key[EC_SCALAR_BYTES]);
int ec_wipe(const ec_bus *bus);

// Whether the point is in the generator's group. Every function that takes a point checks that too.
int ec_check_point(const ec_bus *bus, const ec_point *point);

// The key times the point, in fixed cycles: ECDH, or with the generator the public key.
int ec_mul_key(const ec_bus *bus, ec_point *product, const ec_point *point);

// k times the point. It leaks k.
int ec_mul_vartime(const ec_bus *bus, ec_point *product, const uint8_t k[EC_SCALAR_BYTES], const ec_point *point);

// ECDSA, with a digest of any length. Signing takes its nonce from the core's entropy port, and gives
// EC_STATUS_RETRY for a nonce that makes r or s zero. On a curve of real size that means that the entropy has failed.
int ec_sign(const ec_bus *bus, ec_signature *signature, const uint8_t *digest, size_t digest_length);
int ec_verify(const ec_bus *bus, const ec_signature *signature, const uint8_t *digest, size_t digest_length,
              const ec_point *public_key);

#ifdef __cplusplus
}
#endif
#endif
