/* A batch gives the same products when no thread can start. */

#define _POSIX_C_SOURCE 200112L
#include "../examples/check.h"

#define ROWS 600

static uint8_t g[64], scalars[ROWS][2], alone[ROWS][64], shared[ROWS][64];

int main(void) {
    polyradix_curve *curve;
    /* The library's threads take the size of their stacks from here, and no system can map this one. */
    require(setenv("RUST_MIN_STACK", "1000000000000000000", 1) == 0, "setenv");
    check(polyradix_curve_named(&curve, "P-256"));
    check(polyradix_curve_generator(curve, g, sizeof g));
    for (int i = 0; i < ROWS; i++) scalars[i][0] = (uint8_t)(i >> 8), scalars[i][1] = (uint8_t)i;
    check(polyradix_mul_batch_vartime(curve, *alone, sizeof alone, *scalars, sizeof scalars, g, sizeof g, ROWS, 1));
    check(polyradix_mul_batch_vartime(curve, *shared, sizeof shared, *scalars, sizeof scalars, g, sizeof g, ROWS, 64));
    require(memcmp(alone, shared, sizeof alone) == 0, "the same products");
    polyradix_curve_free(curve);
    puts("a batch went on without its threads");
    return 0;
}
