/* The firmware that gets signed. */

#include "board.h"

static void run(void) {
    say("app: running\n");
    halt(0);
}

STARTS_AT(run);
