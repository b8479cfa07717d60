// Recoders in Z[tau], where tau^2 = mu tau - 2 (Solinas). An element a + b tau is a, then b, each in PART words of
// two's complement. This file follows chain.c or comb.c, and replaces the recoder.

//@ divide_by_tau
/* x = (x - c - d tau) / tau, which is exact. Returns whether anything is left. */
ROUTINE int divide_by_tau(uint32_t *x, int32_t c, int32_t d) {
    /* (a + b tau) / tau = b + mu a / 2 - tau a / 2. An odd a is rounded down, and so is c. */
    int64_t first = -d - MU * (c >> 1), second = c >> 1;
    uint32_t any = 0;
    for (unsigned i = 0; i < PART; i++) {
        uint32_t half = x[i] >> 1 | (i + 1 < PART ? x[i + 1] << 31 : x[i] & 0x80000000);
        first += x[PART + i] + MU * (int64_t)half;
        second -= half;
        any |= x[i] = (uint32_t)first;
        any |= x[PART + i] = (uint32_t)second;
        first >>= 32;
        second >>= 32;
    }
    return any != 0;
}

//@ recode
//% if COMB
/* Replaces k by its digits 0 and 1 in base tau (Hanser and Wagner). */
ROUTINE void recode(uint32_t *k) {
    uint32_t x[2 * PART];
    reduce_scalar(x, k);
    clear(k, K);
    unsigned i = 0;
    do {
        k[i / 32] |= (x[0] & 1) << i % 32;
        i++;
    } while (divide_by_tau(x, (int32_t)(x[0] & 1), 0));
}
//% else
/* The window TNAF. The digit u stands for the element at ALPHAS[u - 1] and ALPHAS[u]. */
ROUTINE unsigned recode(step *steps, uint32_t *k) {
    uint32_t x[2 * PART];
    unsigned count = 0, maps = 0;
    reduce_scalar(x, k);
    for (int is_left = 1; is_left; maps++) {
        int32_t c = 0, d = 0;
        if (x[0] & 1) {
            int32_t digit = (int32_t)((x[0] + x[PART] * TAU_IMAGE + WINDOW / 2) % WINDOW) - WINDOW / 2;
            int32_t sign = digit < 0 ? -1 : 1;
            c = sign * (int32_t)ALPHAS[sign * digit - 1];
            d = sign * (int32_t)ALPHAS[sign * digit];
            steps[count++] = (step)(8 * (step)digit_operation(digit) + maps);
            maps = 0;
        } else if (maps == 7) {
            steps[count++] = 7;
            maps = 0;
        }
        is_left = divide_by_tau(x, c, d);
    }
    return count;
}
//% endif
