/* Made by polyradix: known answers for the functions of ec.h.
 * To call {{ prefix }}ec_test from your own firmware, define EC_NO_MAIN. */

#include "ec.h"

//% for array in arrays
static const uint8_t {{ array }};
//% endfor

#define DIFFERS(status, expected) ((status) != EC_OK || differs(out, expected, sizeof expected))

static inline int differs(const uint8_t *a, const uint8_t *b, size_t length) {
    int is_wrong = 0;
    while (length--) is_wrong |= a[length] != b[length];
    return is_wrong;
}
//% if has_hash

static int hash(uint8_t *digest, const uint8_t *bytes, size_t length) {
    {{ prefix }}ec_hash_state state;
    {{ prefix }}ec_hash_start(&state);
    {{ prefix }}ec_hash_update(&state, bytes, length);
    {{ prefix }}ec_hash_finish(&state, digest);
    return EC_OK;
}
//% endif

int {{ prefix }}ec_test(void) {
    uint8_t out[{{ room }}];
    int failures = 0;
//% for check in checks
    failures += {{ check }};
//% endfor
    (void)out, (void)differs;
    return failures;
}

#ifndef EC_NO_MAIN
int main(void) {
    return {{ prefix }}ec_test();
}
#endif
