// The traced formulas, made right for every input. A point is X, Y, Z and, on an Edwards curve, two factors of T.
// Where the formulas add along chords, Z = 0 is the identity, and a sum has X = Z = 0 just when its terms were equal.
// The Edwards formulas have no exception in a group of odd order.

//@ vanishes
INLINE int vanishes(const uint32_t *a) {
    return a[0] == 0 && is_zero(a, N);
}

//@ add_entry
//% if CHORDS
/* p += q, for an affine q. Variable time. */
ROUTINE void add_entry(uint32_t *p, const uint32_t *q) {
    if (vanishes(p + 2 * N)) {
        point_lift(p, q);
        return;
    }
    point_add_affine(p, q);
    if (vanishes(p + 2 * N) && vanishes(p)) {
        point_lift(p, q);
        point_double(p);
    }
}
//% else
#define add_entry(p, q) point_add_affine(p, q)
//% endif

//@ add_point
//% if CHORDS
ROUTINE void add_point(uint32_t *p, const uint32_t *q) {
    if (vanishes(q + 2 * N)) return;
    if (vanishes(p + 2 * N)) {
        copy(p, q, POINT);
        return;
    }
    point_add(p, q);
    if (vanishes(p + 2 * N) && vanishes(p)) {
        copy(p, q, POINT);
        point_double(p);
    }
}
//% else
#define add_point(p, q) point_add(p, q)
//% endif

//@ add_digit
/* Adds the entry digit / 2, or subtracts it for an odd digit. Variable time. */
ROUTINE void add_digit(uint32_t *p, const uint32_t *table, unsigned digit) {
    const uint32_t *q = table + (uint32_t)(digit / 2) * AFFINE;
//% if BINARY
    uint32_t negated[AFFINE];
    if (digit & 1) entry_negate(negated, q);
    add_entry(p, digit & 1 ? negated : q);
//% else
    if (digit & 1) point_negate(p);
    add_entry(p, q);
    if (digit & 1) point_negate(p);
//% endif
}

//@ scale_odd
/* p *= 2 half + 1. */
INLINE void scale_odd(uint32_t *p, unsigned half) {
//% if BASE_3
    if (half == 1) point_triple(p);
//% endif
//% if BASE_5
    if (half == 2) point_quintuple(p);
//% endif
//% if BASE_7
    if (half == 3) point_septuple(p);
//% endif
}

//@ advance
//% if TAU
#define advance(p) point_frobenius(p)
//% else
#define advance(p) point_double(p)
//% endif

//@ in_subgroup
//% if BY_TRACE
/* A point is a double just when x has the trace of a (Knudsen; Seroussi). */
ROUTINE int in_subgroup(const uint32_t *q, uint32_t *t) {
//% if QUARTERS
    /* Its halves have x^2 = y + x t + x, where t^2 + t = x + a, and must be doubles too. t is a half-trace. */
    fe_add(t + N, q, CURVE_A);
    copy(t, t + N, N);
    for (unsigned i = 0; i < DEGREE / 2; i++) {
        fe_sqr(t, t);
        fe_sqr(t, t);
        fe_add(t, t, t + N);
    }
    fe_mul(t, t, q);
    if (fe_trace(t) != fe_trace(q + N)) return 0;
//% endif
    fe_add(t, q, CURVE_A);
    return !fe_trace(t);
}
//% else
/* Whether the order times q is the identity. */
ROUTINE int in_subgroup(const uint32_t *q, uint32_t *p) {
    point_lift(p, q);
    for (unsigned i = ORDER_BITS - 1; i--;) {
        point_double(p);
//% if not CHORDS
        if (vanishes(p + 2 * N)) return 0;
//% endif
        if (bit_at(ORDER, i)) add_entry(p, q);
//% if not CHORDS
        if (vanishes(p + 2 * N)) return 0;
//% endif
    }
//% if CHORDS
    return vanishes(p + 2 * N);
//% else
    fe_sub(p + N, p + N, p + 2 * N);
    return vanishes(p) && vanishes(p + N);
//% endif
}
//% endif

//@ read_point
/* Whether the bytes are a point of the generator's group, which q then holds. t is room for a point. */
ROUTINE int read_point(uint32_t *q, const uint8_t *bytes, uint32_t *t) {
    for (unsigned i = 0; i < 2; i++) {
        read_bytes(q + i * N, N, bytes + i * FIELD_BYTES, FIELD_BYTES);
        if (!subtract(t, q + i * N, FIELD_SIZE, N)) return 0;
//% if not BINARY
        fe_mul(q + i * N, q + i * N, RADIX_SQUARED);
//% endif
    }
    curve_equation(t, q);
    if (!is_zero(t, N)) return 0;
//% if not CHORDS
    entry_from_coordinates(q);
//% endif
//% if COFACTOR
    return in_subgroup(q, t);
//% else
    return 1;
//% endif
}

//@ make_integer
/* An element as the integer that it stands for. */
//% if BINARY
#define make_integer(a) ((void)(a))
//% elif FOLDED
#define make_integer(a) fe_settle(a)
//% else
ROUTINE void make_integer(uint32_t *a) {
    uint32_t one[N];
    clear(one, N);
    one[0] = 1;
    fe_mul(a, a, one);
}
//% endif

//@ make_affine
/* Leaves x and y at p, as integers. */
ROUTINE void make_affine(uint32_t *p) {
    fe_invert(p + 2 * N);
    point_coordinates(p, p + 2 * N);
    make_integer(p);
    make_integer(p + N);
}
