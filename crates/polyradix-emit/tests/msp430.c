/* The start and the helpers that Clang expects on an MSP430, for which Debian has no run-time library. Like a real
 * library's, the product takes longer for some factors than for others. */

#include <stdint.h>

/* The test starts this at 0x1000, and stops it at the jump, at 0x1008. */
__asm__(".section .start,\"ax\"\n.global _start\n_start: mov #0xfe00, r1\ncall #main\n1: jmp 1b\n");

uint32_t __mspabi_slll(uint32_t x, int bits) {
    while (bits--) x <<= 1;
    return x;
}

uint32_t __mspabi_srll(uint32_t x, int bits) {
    while (bits--) x >>= 1;
    return x;
}

uint32_t __mspabi_mpyl(uint32_t a, uint32_t b) {
    uint32_t sum = 0;
    for (; b; b >>= 1, a <<= 1) {
        if (b & 1) sum += a;
    }
    return sum;
}

uint16_t __mspabi_mpyi(uint16_t a, uint16_t b) {
    return (uint16_t)__mspabi_mpyl(a, b);
}
