/* Hashing to a curve and to a scalar, against the vectors of RFC 9380 and a key of RFC 9497. */

#include "refusals.h"

static char file[1 << 16];

/* The next string in the file that has this key. The cursor moves past it. */
static char *value(char **cursor, const char *key) {
    char *start = strstr(*cursor, key);
    require(start != NULL, key);
    start = strchr(start + strlen(key), '"') + 1;
    *cursor = strchr(start, '"');
    *(*cursor)++ = 0;
    return start;
}

static void suite(const char *folder, const char *name, int is_uniform) {
    char id[100], path[4096], *cursor = file;
    size_t point_len, scalar_len;
    polyradix_curve *curve;
    check(polyradix_curve_named(&curve, name));
    check(polyradix_curve_sizes(curve, &point_len, &scalar_len));
    check(polyradix_hash_suite(curve, id, sizeof id));
    *strchr(id, ':') = '_';
    strcpy(strstr(id, "RO_"), is_uniform ? "RO" : "NU");
    snprintf(path, sizeof path, "%s/vectors/rfc9380/%s.json", folder, id);
    FILE *stream = fopen(path, "r");
    require(stream != NULL, path);
    file[fread(file, 1, sizeof file - 1, stream)] = 0;
    fclose(stream);

    const char *dst = value(&cursor, "\"dst\"");
    for (int i = 0; i < 5; i++) {
        polyradix_element *p;
        cursor = strstr(cursor, "\"P\"");
        require(cursor != NULL, "five vectors");
        const char *x = value(&cursor, "\"x\""), *y = value(&cursor, "\"y\""), *message = value(&cursor, "\"msg\"");
        check((is_uniform ? polyradix_hash_to_curve : polyradix_encode_to_curve)(
            &p, curve, (const uint8_t *)message, strlen(message), (const uint8_t *)dst, strlen(dst)));
        check(polyradix_element_pack(p, out, point_len));
        require(is_hex(out, point_len / 2, x + 2) && is_hex(out + point_len / 2, point_len / 2, y + 2), id);
        polyradix_element_free(p);
    }
    polyradix_curve_free(curve);
}

static void a_scalar_and_refusals(void) {
    const uint8_t dst[] = "DeriveKeyPairOPRFV1-\0-ristretto255-SHA512";
    uint8_t input[32 + 11];
    polyradix_curve *curve, *binary;
    polyradix_residue *key;
    check(polyradix_curve_named(&curve, "ristretto255"));
    check(polyradix_curve_named(&binary, "K-163"));
    memset(input, 0xa3, 32);
    memcpy(input + 32, "\0\010test key", 11);
    check(polyradix_hash_to_scalar(&key, curve, input, sizeof input, dst, sizeof dst - 1));
    length = sizeof out;
    check(polyradix_residue_encode(key, out, &length, POLYRADIX_LITTLE_ENDIAN));
    require(is_hex(out, length, "5ebcea5ee37023ccb9fc2d2019f9d7737be85591ae8652ffa9ef0f4d37063b0e"), "the key");
    REFUSED(BAD_ARGUMENT, "tag is empty", polyradix_hash_to_curve(MADE, curve, input, 1, NULL, 0));
    REFUSED(BAD_CURVE, "binary", polyradix_encode_to_curve(MADE, binary, input, 1, dst, 1));
    NULLED(polyradix_hash_to_scalar(MADE, curve, NULL, 1, dst, 1));
    SHORT(polyradix_hash_suite(curve, (char *)out, 8));
    polyradix_residue_free(key), polyradix_curve_free(curve), polyradix_curve_free(binary);
}

int main(void) {
    const char *names[] = {"secp256k1", "P-256", "P-384", "Ed25519", "Ed448", "BLS12-381"};
    const char *folder = getenv("POLYRADIX_SHARED");
    a_scalar_and_refusals();
    for (int i = 0; folder && i < 6; i++) {
        suite(folder, names[i], 1);
        /* The folder has no nonuniform suite for the first. */
        if (i > 0) suite(folder, names[i], 0);
    }
    puts(folder ? "the vectors of RFC 9380 hold" : "skipped: POLYRADIX_SHARED is unset");
    return 0;
}
