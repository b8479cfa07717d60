/* Unicorn's hooks for device.py, which are far too slow in Python. */

#include <stdint.h>

struct tally {
    /* The image that starts at `flash`, or null where every instruction has four bytes. */
    const uint8_t *thumb;
    uint64_t flash, instructions, trace;
};

static void record(struct tally *tally, uint64_t address) {
    tally->trace = (tally->trace ^ tally->trace >> 32 ^ address) * 0x9e3779b97f4a7c15;
}

void on_block(void *cpu, uint64_t address, uint32_t size, struct tally *tally) {
    record(tally, address);
    for (uint64_t at = address; at < address + size; tally->instructions++) {
        at += tally->thumb && tally->thumb[at - tally->flash + 1] < 0xe8 ? 2 : 4;
    }
}

void on_access(void *cpu, int kind, uint64_t address, int size, int64_t value, struct tally *tally) {
    record(tally, address);
}
