// The DER of an ECDSA signature (RFC 3279) and of a public key (RFC 5480 and RFC 8410). Only the one shortest form of a
// value is read. All of it is public, and takes variable time.

//@ read_integer
/* Reads an INTEGER from `at`, and returns where it ends, or null. */
ROUTINE const uint8_t *read_integer(volatile uint8_t *out, const uint8_t *at, const uint8_t *end) {
    if (end - at < 3 || at[0] != 0x02 || at[1] == 0 || at[1] > end - at - 2 || at[2] >> 7) return 0;
    unsigned length = at[1];
    at += 2;
    if (length > 1 && at[0] == 0) {
        if (!(at[1] >> 7)) return 0;
        at++, length--;
    }
    if (length > SCALAR_BYTES) return 0;
    for (unsigned i = 0; i < SCALAR_BYTES; i++) out[i] = i < SCALAR_BYTES - length ? 0 : *at++;
    return at;
}

//@ ec_signature_from_der
int ec_signature_from_der(uint8_t *signature, const uint8_t *der, size_t length) {
    const size_t head = length > 129 ? 3 : 2;
    const uint8_t *at = 0;
    if (length > head && der[0] == 0x30 && der[head - 1] == length - head && (head == 2 || der[1] == 0x81)) {
        at = length == 130 ? 0 : der + head;
    }
    for (unsigned i = 0; at && i < 2; i++) at = read_integer(signature + i * SCALAR_BYTES, at, der + length);
    return settle(at && at == der + length ? EC_OK : EC_BAD_SIGNATURE, signature, 2 * SCALAR_BYTES);
}

//@ write_integer
/* Returns the length. A null `der` only measures it. */
ROUTINE unsigned write_integer(volatile uint8_t *der, const uint8_t *number) {
    unsigned length = SCALAR_BYTES;
    while (length > 1 && *number == 0) number++, length--;
    unsigned padding = *number >> 7;
    if (der) {
        der[0] = 0x02, der[1] = (uint8_t)(padding + length), der[2] = 0;
        for (unsigned i = 0; i < length; i++) der[2 + padding + i] = number[i];
    }
    return 2 + padding + length;
}

//@ ec_signature_to_der
int ec_signature_to_der(uint8_t *der, size_t *length, const uint8_t *signature) {
    unsigned first = write_integer(0, signature), both = first + write_integer(0, signature + SCALAR_BYTES);
    unsigned head = both > 127 ? 3 : 2;
    der[0] = 0x30, der[1] = 0x81, der[head - 1] = (uint8_t)both;
    write_integer(der + head, signature);
    write_integer(der + head + first, signature + SCALAR_BYTES);
    *length = head + both;
    return EC_OK;
}

//@ ec_public_key_from_der
/* What comes before the point is the same for every key of the curve. */
int ec_public_key_from_der(uint8_t *public_key, const uint8_t *der, size_t length) {
    int is_right = length == sizeof KEY_PREFIX + PUBLIC_KEY_BYTES;
    for (unsigned i = 0; is_right && i < length; i++) {
        if (i < sizeof KEY_PREFIX) is_right = der[i] == KEY_PREFIX[i];
        else public_key[i - sizeof KEY_PREFIX] = der[i];
    }
    return settle(is_right ? EC_OK : EC_BAD_PUBLIC_KEY, public_key, PUBLIC_KEY_BYTES);
}
