/* One call on an AVR or an MSP430. It prints a line: the product, the status, the cycles modulo 2^16, and a checksum
 * of the stack that was left behind. SCALAR and POINT are lists of bytes, and CALL is the call. */

#include "ec_mul.h"

#ifdef __AVR__
#include <avr/interrupt.h>
#include <avr/io.h>
#include <avr/sleep.h>
#define START (TCCR1B = 1, UCSR0B = 1 << TXEN0)
#define CYCLES TCNT1
#define IS_BUSY !(UCSR0A & 1 << UDRE0)
#define CONSOLE UDR0
#define STOP cli(); sleep_mode()
#else
/* The timer and the console of mspdebug's simulator, which stops at a breakpoint on the return. */
#define START (*(volatile uint16_t *)0x160 = 0x220)
#define CYCLES (*(volatile uint16_t *)0x170)
#define IS_BUSY 0
#define CONSOLE (*(volatile uint8_t *)0xff)
#define STOP
#endif

static void put(char c) {
    while (IS_BUSY) {}
    CONSOLE = (uint8_t)c;
}

static void put_hex(uint8_t byte) {
    put("0123456789abcdef"[byte >> 4]);
    put("0123456789abcdef"[byte & 15]);
}

uint8_t k[] = {SCALAR}, point[] = {POINT};

int main(void) {
    volatile uint8_t top = 0;
    START;
    uint16_t start = CYCLES;
    int status = CALL;
    uint16_t cycles = CYCLES - start, checksum = 0;
    for (uintptr_t at = (uintptr_t)&top - 2000; at < (uintptr_t)&top; at++) {
        checksum = (uint16_t)(checksum << 1 | checksum >> 15) + *(volatile uint8_t *)at;
    }
    put('=');
    for (unsigned i = 0; i < sizeof point; i++) put_hex(point[i]);
    put_hex((uint8_t)status);
    put_hex(cycles >> 8), put_hex((uint8_t)cycles);
    put_hex(checksum >> 8), put_hex((uint8_t)checksum);
    put('\n');
    STOP;
    return 0;
}
