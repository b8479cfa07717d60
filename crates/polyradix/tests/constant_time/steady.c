/* Preloaded into an observed program. Its hash tables then have one seed, and so one layout, in every run. */

#include <string.h>
#include <sys/types.h>

ssize_t getrandom(void *buffer, size_t length, unsigned flags) {
    (void)flags;
    memset(buffer, 1, length);
    return (ssize_t)length;
}
