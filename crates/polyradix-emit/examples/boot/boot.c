/* A boot loader that starts an image only if MCUboot's imgtool has signed it with the key that is built in.
 *
 * An image is a header, the code, any protected records, and then the other records. The signature is of all before
 * those last, and is one of them. Until it holds, no length in the image is trusted. */

#include "board.h"
#include "ec.h"

#define SLOT ((const uint8_t *)0x20000)
#define SLOT_BYTES 0x20000u
#define IMAGE_MAGIC 0x96f3b83du
#define RECORDS_MAGIC 0x6907u
#define ECDSA_RECORD 0x22u
#define VTOR (*(const void *volatile *)0xe000ed08)

/* A little-endian number in the slot. */
static uint32_t number(uint32_t at, unsigned length) {
    uint32_t n = 0;
    while (length--) n = n << 8 | SLOT[at + length];
    return n;
}

static int has_signature(const uint8_t *digest, uint32_t records) {
    const uint32_t end = records + number(records + 2, 2);
    if (number(records, 2) != RECORDS_MAGIC || end > SLOT_BYTES) return 0;
    for (uint32_t at = records + 4, length; at + 4 <= end; at += 4 + length) {
        uint8_t signature[EC_SIGNATURE_BYTES];
        length = number(at + 2, 2);
        if (number(at, 2) != ECDSA_RECORD || at + 4 + length > end) continue;
        return ec_signature_from_der(signature, SLOT + at + 4, length) == EC_OK &&
               ec_verify_fixed(digest, EC_HASH_BYTES, signature) == EC_OK;
    }
    return 0;
}

/* The vector table of the image, or null. */
static const struct vectors *verified_image(void) {
    const uint32_t header = number(8, 2), protected_records = number(10, 2), code = number(12, 4);
    if (number(0, 4) != IMAGE_MAGIC || code > SLOT_BYTES) return 0;
    const uint32_t signed_bytes = header + code + protected_records;
    if (signed_bytes + 4 > SLOT_BYTES) return 0;

    ec_hash_state hash;
    uint8_t digest[EC_HASH_BYTES];
    ec_hash_start(&hash);
    ec_hash_update(&hash, SLOT, signed_bytes);
    ec_hash_finish(&hash, digest);
    return has_signature(digest, signed_bytes) ? (const struct vectors *)(SLOT + header) : 0;
}

static void boot(void) {
    const struct vectors *image = verified_image();
    if (!image) {
        say("boot: refused\n");
        halt(1);
    }
    say("boot: verified\n");
    VTOR = image;
    __asm__ volatile("msr msp, %0\nbx %1" : : "r"(image->stack), "r"(image->reset));
}

STARTS_AT(boot);
