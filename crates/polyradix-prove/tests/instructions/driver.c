/* Runs each snippet on each case, and prints its results in hex. It needs no C library. */
typedef unsigned long word;
typedef void snippet(const word *, const word *, word *, const word *, word);

/* The test writes these. */
extern snippet *const snippets[];
extern const word cases[], constants[], sizes[];
/* start.S has this. */
void put(const char *text, word length);

void drive(void) {
    word snippet_count = sizes[0], case_count = sizes[1], words = sizes[2];
    for (word i = 0; i < snippet_count; i++) {
        for (word j = 0; j < case_count; j++) {
            _Alignas(64) word out[8];
            char line[3 + sizeof out * 2], *end = line;
#if defined(__arm__) || defined(__riscv)
            snippets[i](out, cases + j * words, 0, 0, 0);
#else
            snippets[i](cases + j * words, 0, out, constants, 1);
#endif
            *end++ = '=';
            for (word k = 0; k < sizes[3]; k++)
                for (word shift = 8 * sizeof(word); shift; shift -= 4) *end++ = "0123456789abcdef"[out[k] >> (shift - 4) & 15];
            *end++ = '\n';
            put(line, end - line);
        }
    }
}
