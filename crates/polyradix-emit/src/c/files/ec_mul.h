//% if is_constant_time
/* CONSTANT TIME: no branch and no address depends on k. The point is taken to be public.
 * There is no defence against power analysis or faults.
//% else
/* VARIABLE TIME: this code leaks k through its timing. Never give it a secret.
//% endif
//% if is_constant_time and target == "rv32im"
 * The core's MUL and MULHU must take the same time on all operands.
//% endif
 * Nothing here has been audited.
 *
 * Curve:   {{ curve }}
 * Method:  {{ method }}
 * Target:  {{ target }}
 * Flash:   at most {{ flash }} bytes
 * Stack:   at most {{ stack }} bytes, and no other RAM
 * Work:    about {{ instructions }} instructions
 * Command: {{ command }}
 *
 * Made by polyradix {{ version }}. The figures are for {{ build }}.
//% if is_constant_time
 * Other builds wipe, and so take, up to {{ OPTIMISED_SPARE }} more bytes of stack, or {{ UNOPTIMISED_SPARE }} without optimisation.
//% endif
 */

#ifndef {{ guard }}_H
#define {{ guard }}_H

#include <stdint.h>

#define {{ PREFIX }}EC_SCALAR_BYTES {{ scalar_bytes }}
#define {{ PREFIX }}EC_POINT_BYTES {{ point_bytes }}

#ifdef __cplusplus
extern "C" {
#endif

/* out = k times {{ "the generator" if is_fixed else "point" }}. A point is x and then y; all numbers are big-endian, and k may be any value of its length.
 * out may overlap an input. Returns 0, or 1 for the identity, which is written as {{ "(0, 1)" if is_edwards else "zeros" }}.
//% if is_fixed
 */
int {{ function }}(uint8_t *out, const uint8_t *k);
//% else
 * Returns -1, and writes zeros, for a point that is not in the generator's group.
 */
int {{ function }}(uint8_t *out, const uint8_t *k, const uint8_t *point);
//% endif

/* In ec_mul_test.c. Returns the number of known answers that came out wrong. */
int {{ function }}_test(void);

#ifdef __cplusplus
}
#endif

#endif
