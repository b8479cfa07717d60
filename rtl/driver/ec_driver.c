#include "ec_driver.h"

enum { COMMAND = 0x000, STATUS = 0x004, INTERRUPT = 0x008, CURVE = 0x00c, OPERANDS = 0x400, OPERAND_BYTES = 0x80 };
enum { BUSY = 1, DONE = 2, RESULT_SHIFT = 4, RESULT_MASK = 7 };

static uint32_t offset_of(uint32_t operand, size_t word) {
    return OPERANDS + OPERAND_BYTES * operand + 4 * (uint32_t)word;
}

// A busy core refuses its operands. It is busy after a reset too, and no interrupt ends that.
static void await_idle(const ec_bus *bus) {
    while (bus->read(bus->context, STATUS) & BUSY) {}
}

// Writes every word, from the lowest up, as the key requires.
static void write_number(const ec_bus *bus, uint32_t operand, const uint8_t *bytes, size_t length) {
    await_idle(bus);
    for (size_t word = 0; word < EC_WORDS; word++) {
        uint32_t value = 0;
        for (size_t i = 4 * word; i < 4 * word + 4 && i < length; i++) {
            value |= (uint32_t)bytes[length - 1 - i] << 8 * (i % 4);
        }
        bus->write(bus->context, offset_of(operand, word), value);
    }
}

static void read_number(const ec_bus *bus, uint32_t operand, uint8_t *bytes, size_t length) {
    uint32_t value = 0;
    for (size_t i = 0; i < length; i++) {
        value = i % 4 == 0 ? bus->read(bus->context, offset_of(operand, i / 4)) : value >> 8;
        bytes[length - 1 - i] = (uint8_t)value;
    }
}

static void write_point(const ec_bus *bus, const ec_point *point) {
    write_number(bus, EC_OPERAND_X, point->x, EC_FIELD_BYTES);
    write_number(bus, EC_OPERAND_Y, point->y, EC_FIELD_BYTES);
}

// ECDSA takes the leftmost bits of a digest, as many as the order has.
static void write_digest(const ec_bus *bus, const uint8_t *digest, size_t length) {
    uint8_t number[EC_SCALAR_BYTES];
    const size_t used = length < EC_SCALAR_BYTES ? length : EC_SCALAR_BYTES;
    const unsigned excess = used == EC_SCALAR_BYTES ? 8 * EC_SCALAR_BYTES - EC_ORDER_BITS : 0;
    for (size_t i = 0; i < used; i++) {
        number[i] = (uint8_t)(((i > 0 ? (unsigned)digest[i - 1] << 8 : 0) | digest[i]) >> excess);
    }
    write_number(bus, EC_OPERAND_DIGEST, number, used);
}

static int run(const ec_bus *bus, uint32_t command) {
    uint32_t status;
    await_idle(bus);
    bus->write(bus->context, COMMAND, command);
    while ((status = bus->read(bus->context, STATUS)) & BUSY) {
        if (bus->wait) bus->wait(bus->context);
    }
    if (!(status & DONE)) return EC_ERROR_RESET;
    bus->write(bus->context, STATUS, DONE);
    return (int)(status >> RESULT_SHIFT & RESULT_MASK);
}

static int multiply(const ec_bus *bus, uint32_t command, ec_point *product, const ec_point *point) {
    write_point(bus, point);
    const int status = run(bus, command);
    if (status == EC_STATUS_OK) {
        read_number(bus, EC_OPERAND_X, product->x, EC_FIELD_BYTES);
        read_number(bus, EC_OPERAND_Y, product->y, EC_FIELD_BYTES);
    }
    return status;
}

int ec_init(const ec_bus *bus) {
    if (bus->read(bus->context, CURVE) != EC_CURVE_ID) return EC_ERROR_OTHER_CURVE;
    await_idle(bus);
    bus->write(bus->context, STATUS, DONE);
    bus->write(bus->context, INTERRUPT, bus->wait != NULL);
    return EC_STATUS_OK;
}

int ec_set_key(const ec_bus *bus, const uint8_t key[EC_SCALAR_BYTES]) {
    write_number(bus, EC_OPERAND_KEY, key, EC_SCALAR_BYTES);
    return EC_STATUS_OK;
}

int ec_wipe(const ec_bus *bus) {
    return run(bus, EC_COMMAND_WIPE);
}

int ec_check_point(const ec_bus *bus, const ec_point *point) {
    write_point(bus, point);
    return run(bus, EC_COMMAND_CHECK);
}

int ec_mul_key(const ec_bus *bus, ec_point *product, const ec_point *point) {
    return multiply(bus, EC_COMMAND_MUL_SECRET, product, point);
}

int ec_mul_vartime(const ec_bus *bus, ec_point *product, const uint8_t k[EC_SCALAR_BYTES], const ec_point *point) {
    write_number(bus, EC_OPERAND_SCALAR, k, EC_SCALAR_BYTES);
    return multiply(bus, EC_COMMAND_MUL_PUBLIC, product, point);
}

int ec_sign(const ec_bus *bus, ec_signature *signature, const uint8_t *digest, size_t digest_length) {
    write_digest(bus, digest, digest_length);
    const int status = run(bus, EC_COMMAND_SIGN);
    if (status == EC_STATUS_OK) {
        read_number(bus, EC_OPERAND_R, signature->r, EC_SCALAR_BYTES);
        read_number(bus, EC_OPERAND_S, signature->s, EC_SCALAR_BYTES);
    }
    return status;
}

int ec_verify(const ec_bus *bus, const ec_signature *signature, const uint8_t *digest, size_t digest_length,
              const ec_point *public_key) {
    write_point(bus, public_key);
    write_digest(bus, digest, digest_length);
    write_number(bus, EC_OPERAND_R, signature->r, EC_SCALAR_BYTES);
    write_number(bus, EC_OPERAND_S, signature->s, EC_SCALAR_BYTES);
    return run(bus, EC_COMMAND_VERIFY);
}
