/* The few functions of the C library that the peers call, a word at a time where that is possible. */

#include <stddef.h>
#include <stdint.h>

#define KEPT __attribute__((optimize("no-tree-loop-distribute-patterns")))

KEPT void *memcpy(void *to, const void *from, size_t length) {
    size_t i = 0;
    if (((uintptr_t)to | (uintptr_t)from) % 4 == 0) {
        for (; i + 4 <= length; i += 4) ((uint32_t *)to)[i / 4] = ((const uint32_t *)from)[i / 4];
    }
    for (; i < length; i++) ((uint8_t *)to)[i] = ((const uint8_t *)from)[i];
    return to;
}

KEPT void *memset(void *to, int byte, size_t length) {
    size_t i = 0;
    if ((uintptr_t)to % 4 == 0) {
        for (; i + 4 <= length; i += 4) ((uint32_t *)to)[i / 4] = (uint8_t)byte * 0x01010101u;
    }
    for (; i < length; i++) ((uint8_t *)to)[i] = (uint8_t)byte;
    return to;
}

int memcmp(const void *a, const void *b, size_t length) {
    const uint8_t *x = a, *y = b;
    for (; length; length--, x++, y++) {
        if (*x != *y) return *x - *y;
    }
    return 0;
}

KEPT void *memmove(void *to, const void *from, size_t length) {
    if ((uintptr_t)to < (uintptr_t)from || (uintptr_t)to - (uintptr_t)from >= length) return memcpy(to, from, length);
    while (length--) ((uint8_t *)to)[length] = ((const uint8_t *)from)[length];
    return to;
}
