// A chain from the left, by Horner's rule. A step is 8 operation + count: the operation, then that many doublings or
// Frobenius maps. Operation 0 is nothing, 1 to 3 multiply by 3, 5 and 7, and the others add or subtract an entry.

//@ step
#if STEP_BYTES == 1
typedef uint8_t step;
#elif STEP_BYTES == 2
typedef uint16_t step;
#else
typedef uint32_t step;
#endif

//@ digit_operation
INLINE unsigned digit_operation(int32_t digit) {
    return (unsigned)(digit < 0 ? 4 - digit : 3 + digit);
}

//@ recode
/* The fractional-window multibase NAF (Longa and Gebotys), of which the other NAFs are cases. */
ROUTINE unsigned recode(step *steps, uint32_t *k) {
    for (unsigned count = 0, words = K;;) {
        while (!k[words - 1]) {
            if (!--words) return count;
        }
        unsigned twos = remove_twos(k, words), operation = 0;
//% if MULTIBASE
        if (k[0] & 1) operation = remove_odd(k, words);
//% endif
        if (k[0] & 1 && !operation) {
            int32_t digit = (int32_t)(k[0] % WINDOW);
            if (digit > MAX_DIGIT) digit -= digit < WINDOW - MAX_DIGIT ? WINDOW / 2 : WINDOW;
            add_small(k, -digit);
            if (words < K && k[words]) words++;
            operation = digit_operation(digit);
        }
        steps[count++] = (step)(8 * (step)operation + twos);
    }
}

//@ evaluate
ROUTINE void evaluate(uint32_t *sum, uint32_t *k, const uint32_t *table) {
    step steps[STEPS];
    point_identity(sum);
    for (unsigned count = recode(steps, k); count--;) {
        unsigned operation = (unsigned)(steps[count] / 8);
        if (operation >= 4) add_digit(sum, table, operation - 4);
//% if MULTIBASE
        else scale_odd(sum, operation);
//% endif
        for (unsigned left = steps[count] % 8; left; left--) advance(sum);
    }
}
