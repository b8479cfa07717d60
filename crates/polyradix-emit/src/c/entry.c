// A bare multiplication, from bytes to bytes.

//@ write_point
/* Returns 1 for the identity. */
ROUTINE int write_point(uint8_t *bytes, uint32_t *p) {
//% if CHORDS
    uint32_t is_identity = is_zero(p + 2 * N, N);
//% else
    uint32_t is_identity = is_zero(p, N);
//% endif
    make_affine(p);
    write_bytes(bytes, p, FIELD_BYTES);
    write_bytes(bytes + FIELD_BYTES, p + N, FIELD_BYTES);
    return (int)is_identity;
}

//@ read_scalar
/* k modulo the order, in constant time. */
ROUTINE void read_scalar(uint32_t *k, const uint8_t *bytes) {
    uint32_t multiple[K], less[K];
    read_bytes(k, K, bytes, SCALAR_BYTES);
    copy(multiple, ALIGNED_ORDER, K);
    for (unsigned i = ORDER_BITS; i <= 8 * SCALAR_BYTES; i++) {
        copy_if(k, less, K, 1 - subtract(less, k, multiple, K));
        shift_right(multiple, K, 1);
    }
}

//@ multiply
//% if FIXED
ROUTINE int multiply(uint8_t *out, const uint8_t *scalar) {
    uint32_t sum[POINT], k[K];
    const uint32_t *table = TABLE;
//% else
ROUTINE int multiply(uint8_t *out, const uint8_t *scalar, const uint8_t *point) {
    uint32_t sum[POINT], k[K], table[ENTRIES * AFFINE];
    if (!read_point(table, point, sum)) {
        clear(sum, N);
        write_bytes(out, sum, FIELD_BYTES);
        write_bytes(out + FIELD_BYTES, sum, FIELD_BYTES);
        return -1;
    }
//% if STORED
    build_table(table, sum);
//% endif
//% endif
    read_scalar(k, scalar);
    evaluate(sum, k, table);
    return write_point(out, sum);
}

//@ entry
//% if FIXED
int {{ function }}(uint8_t *out, const uint8_t *k) {
    int status = multiply(out, k);
//% else
int {{ function }}(uint8_t *out, const uint8_t *k, const uint8_t *point) {
    int status = multiply(out, k, point);
//% endif
//% if SECRET
    wipe_stack();
//% endif
    return status;
}
