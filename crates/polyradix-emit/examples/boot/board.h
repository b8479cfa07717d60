/* Arm's MPS2 board with a Cortex-M4, as QEMU has it. Semihosting stands in for a console and a power switch. */

#include <stdint.h>

/* The first two words of a vector table. No interrupt is ever enabled. */
struct vectors {
    const void *stack;
    void (*reset)(void);
};

extern const char stack_top[];

#define STARTS_AT(function) \
    __attribute__((section(".vectors"), used)) static const struct vectors VECTORS = {stack_top, function}

static inline void semihost(uint32_t operation, const void *argument) {
    register uint32_t r0 __asm__("r0") = operation;
    register const void *r1 __asm__("r1") = argument;
    __asm__ volatile("bkpt 0xab" : "+r"(r0) : "r"(r1) : "memory");
}

static inline void say(const char *line) {
    semihost(0x04, line);
}

__attribute__((noreturn)) static inline void halt(uint32_t status) {
    const uint32_t reason[2] = {0x20026, status};
    for (;;) semihost(0x20, reason);
}
