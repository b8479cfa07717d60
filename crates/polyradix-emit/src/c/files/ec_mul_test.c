/* Made by polyradix: known answers for {{ function }}.
 * To call {{ function }}_test from your own firmware, define EC_MUL_NO_MAIN. */

#include "ec_mul.h"

static const struct answer {
//% if is_fixed
    uint8_t k[{{ PREFIX }}EC_SCALAR_BYTES], product[{{ PREFIX }}EC_POINT_BYTES];
//% else
    uint8_t k[{{ PREFIX }}EC_SCALAR_BYTES], point[{{ PREFIX }}EC_POINT_BYTES], product[{{ PREFIX }}EC_POINT_BYTES];
//% endif
    int status;
} ANSWERS[] = {
{{ rows }}
};

int {{ function }}_test(void) {
    int failures = 0;
    for (const struct answer *answer = ANSWERS; answer < ANSWERS + sizeof ANSWERS / sizeof *ANSWERS; answer++) {
        uint8_t out[{{ PREFIX }}EC_POINT_BYTES];
        for (unsigned i = 0; i < sizeof out; i++) out[i] = (uint8_t)~answer->product[i];
//% if is_fixed
        int is_wrong = {{ function }}(out, answer->k) != answer->status;
//% else
        int is_wrong = {{ function }}(out, answer->k, answer->point) != answer->status;
//% endif
        for (unsigned i = 0; i < sizeof out; i++) is_wrong |= out[i] != answer->product[i];
        failures += is_wrong;
    }
    return failures;
}

#ifndef EC_MUL_NO_MAIN
int main(void) {
    return {{ function }}_test();
}
#endif
