/* Unicorn's hooks for device.py, which are far too slow in Python.
 *
 * Cycles are a model: each core's published timings, with memory that never waits, applied to the instructions run. */

#include <stdint.h>

enum timings { CORTEX_M4, CORTEX_M0_PLUS, IBEX };

struct tally {
    /* What starts at `flash`. */
    const uint8_t *image;
    uint64_t flash, timings;
    /* For each halfword of the image, the counts of the blocks that start there. */
    uint32_t *instructions, *cycles;
    /* A hash of the addresses; and where the last block started, and ended. */
    uint64_t trace, last, next;
    /* On Arm, Unicorn's number for the status register, and its functions to read and write one. */
    int status;
    int (*read)(void *cpu, int name, void *value), (*write)(void *cpu, int name, void *value);
};

static void record(struct tally *tally, uint64_t address) {
    tally->trace = (tally->trace ^ tally->trace >> 32 ^ address) * 0x9e3779b97f4a7c15;
}

/* The registers that a PUSH, POP, LDM or STM moves, and 0 for any other instruction. */
static unsigned listed(uint16_t first, uint16_t second) {
    if ((first & 0xf600) == 0xb400) return __builtin_popcount(first & 0x1ff);
    if ((first & 0xf000) == 0xc000) return __builtin_popcount(first & 0xff);
    return (first & 0xfe40) == 0xe800 ? __builtin_popcount(second) : 0;
}

static int is_single_transfer(uint16_t first) {
    return (first >= 0x4800 && first < 0xa000) || (first & 0xfe00) == 0xf800;
}

static int is_load(uint16_t first) {
    if (first >= 0xf800) return first >> 4 & 1;
    return first >= 0x5000 && first < 0x6000 ? first >= 0x5600 : first >> 11 & 1;
}

/* A load takes two cycles, or one if it follows another. A store with an immediate offset takes one. */
static unsigned cortex_m4(uint16_t before, uint16_t first, uint16_t second) {
    if (listed(first, second)) return 1 + listed(first, second);
    if ((first & 0xfe40) == 0xe840) return 3; /* LDRD and STRD */
    if ((first & 0xffd0) == 0xfb90) return 7; /* SDIV and UDIV take 2 to 12 */
    if (is_single_transfer(first) && is_load(first)) return is_single_transfer(before) && is_load(before) ? 1 : 2;
    return first >= 0x5000 && first < 0x5600 ? 2 : 1;
}

/* With the multiplier of one cycle. BL is the one long instruction in use. */
static unsigned cortex_m0_plus(uint16_t first) {
    if (listed(first, 0)) return 1 + listed(first, 0) + ((first & 0xff00) == 0xbd00);
    return is_single_transfer(first) || first >= 0xe800 ? 2 : 1;
}

/* With its multiplier of three cycles. A jump costs one cycle less than a branch that is taken. */
static unsigned ibex(uint32_t word) {
    unsigned opcode = word & 0x7f, function = word >> 12 & 7;
    if (opcode == 0x33 && word >> 25 == 1) return function == 0 ? 3 : function < 4 ? 4 : 38;
    if (opcode == 0x67 || opcode == 0x6f) return 0;
    return opcode == 0x03 || opcode == 0x23 ? 2 : 1;
}

/* What a change of flow adds. The Cortex-M4 takes 1 to 3 cycles to refill its pipeline. */
static const unsigned REFILL[] = {[CORTEX_M4] = 2, [CORTEX_M0_PLUS] = 1, [IBEX] = 2};

void on_block(void *cpu, uint64_t address, uint32_t size, struct tally *tally) {
    record(tally, address);
    uint64_t start = (address - tally->flash) / 2;
    if (address != tally->next) tally->cycles[tally->last] += REFILL[tally->timings];
    tally->last = start, tally->next = address + size;
    const uint16_t *at = (const uint16_t *)tally->image + start, *end = at + size / 2;
    for (uint16_t before = 0; at < end; tally->instructions[start]++) {
        int is_long = tally->timings == IBEX || at[0] >= 0xe800;
        uint16_t first = at[0], second = is_long ? at[1] : 0;
        if (tally->timings == CORTEX_M4) tally->cycles[start] += cortex_m4(before, first, second);
        else if (tally->timings == IBEX) tally->cycles[start] += ibex(first | (uint32_t)second << 16);
        else tally->cycles[start] += cortex_m0_plus(first);
        before = first, at += 1 + is_long;
    }
}

void on_access(void *cpu, int kind, uint64_t address, int size, int64_t value, struct tally *tally) {
    record(tally, address);
    /* To call this hook within an IT block, Unicorn stores the block's state, and would then apply it to the next block of
     * code. Its own code expects 0 there. */
    const uint32_t it_state = 0x0600fc00;
    uint32_t status = 0;
    if (tally->status) tally->read(cpu, tally->status, &status);
    if (status & it_state) status &= ~it_state, tally->write(cpu, tally->status, &status);
}
