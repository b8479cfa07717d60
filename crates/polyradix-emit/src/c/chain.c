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
//% if JOBS and MULTIBASE
    unsigned doublings = 0;
//% endif
    for (unsigned count = 0, words = K;;) {
        while (!k[words - 1]) {
            if (!--words) return count;
        }
        unsigned twos = remove_twos(k, words), operation = 0;
//% if JOBS and MULTIBASE
        /* An odd base would multiply the columns of the comb too, so none comes after the first of them. */
        doublings += twos;
        if (k[0] & 1 && doublings >= BASE.columns) operation = remove_odd(k, words);
//% elif MULTIBASE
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
//% set has_comb = JOBS and not TAU
//% if has_comb
/* Adds `base` times the generator too, by a comb that shares the last doublings. */
ROUTINE void evaluate(uint32_t *sum, uint32_t *k, const uint32_t *table, const uint32_t *base) {
//% else
ROUTINE void evaluate(uint32_t *sum, uint32_t *k, const uint32_t *table) {
//% endif
    step steps[STEPS];
    unsigned count = recode(steps, k);
    point_identity(sum);
//% if has_comb
    unsigned column = 0;
    for (unsigned i = 0; i < count; i++) column += steps[i] % 8;
    for (; column < BASE.columns; column += 7) ((volatile step *)steps)[count++] = 7;
//% endif
    while (count--) {
        unsigned operation = (unsigned)(steps[count] / 8);
        if (operation >= 4) add_digit(sum, table, operation - 4);
//% if MULTIBASE
        else scale_odd(sum, operation);
//% endif
        for (unsigned left = steps[count] % 8; left; left--) {
            advance(sum);
//% if has_comb
            if (--column < BASE.columns) add_column(sum, base, BASE_TABLE, column);
//% endif
        }
    }
}
