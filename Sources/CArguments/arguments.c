// On Linux, Swift's runtime finds the command line by walking back from `environ`. Linked statically, it does so after
// other constructors have run, and finds nothing if one of them has set a variable. The loader hands the real
// arguments to every constructor.
#include "arguments.h"

static int count;
static char **words;

__attribute__((constructor)) static void remember(int argc, char **argv) {
    count = argc;
    words = argv;
}

int rostrum_argument_count(void) { return count; }

const char *rostrum_argument(int index) { return words[index]; }
