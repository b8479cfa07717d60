// The functions that take a private key: each does its work, and then wipes the stack.

//@ settle
/* Returns the status, and leaves zeros in the output of a failure. */
ROUTINE int settle(int status, volatile uint8_t *out, unsigned length) {
    while (status != EC_OK && length--) out[length] = 0;
    return status;
}

//@ ec_public_key
int ec_public_key(uint8_t *public_key, const uint8_t *private_key) {
    int status = settle(make_public_key(public_key, private_key), public_key, PUBLIC_KEY_BYTES);
    wipe_stack();
    return status;
}

//@ ec_ecdh
int ec_ecdh(uint8_t *secret, const uint8_t *private_key, const uint8_t *peer) {
    int status = settle(agree(secret, private_key, peer), secret, FIELD_BYTES);
    wipe_stack();
    return status;
}

//@ ec_sign
int ec_sign(uint8_t *signature, const uint8_t *private_key, const uint8_t *data, size_t length,
            const uint8_t *random32) {
    int status = settle(make_signature(signature, private_key, data, length, random32), signature, 2 * SCALAR_BYTES);
    wipe_stack();
    return status;
}

//@ ec_sign_with_pair
int ec_sign_with_pair(uint8_t *signature, const uint8_t *pair, const uint8_t *message, size_t length,
                      const uint8_t *random32) {
    int status = sign_as(signature, pair, message, length, random32, pair + 32);
    wipe_stack();
    return status;
}
