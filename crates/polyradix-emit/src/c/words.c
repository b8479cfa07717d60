// Integers as arrays of words, the least significant first. Time depends on the lengths alone.

//@ opaque
/* Hides a value from the compiler, which might otherwise turn a mask back into a branch. */
INLINE uint32_t opaque(uint32_t x) {
#if defined(__GNUC__) && __SIZEOF_INT__ >= 4
    __asm__("" : "+r"(x));
    return x;
#else
    volatile uint32_t hidden = x;
    return hidden;
#endif
}

//@ copy
/* The stores are volatile so that the loop does not become a call into the C library. */
ROUTINE void copy(volatile uint32_t *r, const uint32_t *a, unsigned words) {
    for (unsigned i = 0; i < words; i++) r[i] = a[i];
}

//@ clear
ROUTINE void clear(volatile uint32_t *r, unsigned words) {
    for (unsigned i = 0; i < words; i++) r[i] = 0;
}

//@ copy_if
ROUTINE void copy_if(uint32_t *r, const uint32_t *a, unsigned words, uint32_t condition) {
    uint32_t mask = opaque(0 - condition);
    for (unsigned i = 0; i < words; i++) r[i] ^= (r[i] ^ a[i]) & mask;
}

//@ swap_if
/* So many words at p change places with as many after them. They are a multiple of four. */
INLINE void swap_if(uint32_t *p, unsigned words, uint32_t condition) {
    uint32_t mask = opaque(0 - condition), a, b, change;
    /* Volatile, so that a core with few registers gets one word at a time. */
    for (volatile uint32_t *q = p; q < p + words; q += 4) {
//% for i in range(4)
        a = q[{{ i }}], b = q[words + {{ i }}], change = (a - b) & mask, q[{{ i }}] = a - change, q[words + {{ i }}] = b + change;
//% endfor
    }
}

//@ is_zero
ROUTINE uint32_t is_zero(const uint32_t *a, unsigned words) {
    uint32_t any = 0;
    for (unsigned i = 0; i < words; i++) any |= a[i];
    return opaque(~any & (any - 1)) >> 31;
}

//@ bit_at
INLINE uint32_t bit_at(const uint32_t *a, unsigned position) {
    return a[position / 32] >> position % 32 & 1;
}

//@ add_masked
/* r += a & mask. Returns the carry. */
ROUTINE uint32_t add_masked(uint32_t *r, const uint32_t *a, unsigned words, uint32_t mask) {
    uint64_t sum = 0;
    mask = opaque(mask);
    for (unsigned i = 0; i < words; i++) {
        sum = long_sum(sum >> 32, r[i], a[i] & mask);
        r[i] = (uint32_t)sum;
    }
    return (uint32_t)(sum >> 32);
}

//@ subtract
/* r = a - b. Returns the borrow. */
ROUTINE uint32_t subtract(uint32_t *r, const uint32_t *a, const uint32_t *b, unsigned words) {
    uint32_t borrow = 0;
    for (unsigned i = 0; i < words; i++) {
        uint64_t difference = long_difference(a[i], b[i], borrow);
        r[i] = (uint32_t)difference;
        borrow = (uint32_t)(difference >> 63);
    }
    return borrow;
}

//@ shift_right
/* By 1 to 31 bits. */
ROUTINE void shift_right(uint32_t *r, unsigned words, unsigned bits) {
    uint32_t above = 0;
    while (words--) {
        uint32_t word = r[words];
        r[words] = word >> bits | above;
        above = word << (32 - bits);
    }
}

//@ byte_place
/* Where a number of this length keeps its byte of the weight 256^i. */
#define byte_place(i, length) ({{ "i" if IS_25519 else "(length) - 1 - (i)" }})

//@ read_bytes
ROUTINE void read_bytes(uint32_t *r, unsigned words, const uint8_t *bytes, unsigned length) {
    clear(r, words);
    for (unsigned i = 0; i < length; i++) r[i / 4] |= (uint32_t)bytes[byte_place(i, length)] << i % 4 * 8;
}

//@ write_bytes
ROUTINE void write_bytes(uint8_t *bytes, const uint32_t *a, unsigned length) {
    for (unsigned i = 0; i < length; i++) bytes[byte_place(i, length)] = (uint8_t)(a[i / 4] >> i % 4 * 8);
}
