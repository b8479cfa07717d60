/* What the tests share: the check that a failure gives its code and a message, and writes nothing. */

#include "../examples/check.h"

static uint8_t out[40 * 64], blank[sizeof out];
static size_t length;
static void *made;

/* Runs a call that must fail, with outputs that hold a pattern. */
#define REFUSED(code, cause, call)                                                                    \
    do {                                                                                              \
        char message[512];                                                                            \
        size_t before = length;                                                                       \
        memcpy(out, memset(blank, 0xa5, sizeof blank), sizeof out);                                   \
        made = out;                                                                                   \
        require((call) == POLYRADIX_##code, #code " from " #call);                                    \
        require(memcmp(out, blank, sizeof out) == 0 && length == before && made == out, "untouched by " #call); \
        check(polyradix_last_error(message, sizeof message));                                         \
        require(strstr(message, cause) != NULL, message);                                             \
    } while (0)
#define NULLED(call) REFUSED(NULL_POINTER, "is null", call)
#define SHORT(call) REFUSED(SHORT_BUFFER, "the buffer has", call)
#define MADE ((void *)&made)

/* Whether the bytes are those of this hex. */
static inline int is_hex(const uint8_t *bytes, size_t count, const char *hex) {
    char digits[3];
    if (strlen(hex) != 2 * count) return 0;
    for (size_t i = 0; i < count; i++) {
        sprintf(digits, "%02x", bytes[i]);
        if (memcmp(digits, hex + 2 * i, 2) != 0) return 0;
    }
    return 1;
}
