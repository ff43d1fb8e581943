#include "heads.h"

// `#embed` builds in a second, where SwiftPM's embedded resources take minutes.
#pragma clang diagnostic ignored "-Wc23-extensions"

static _Alignas(64) const unsigned char heads[] = {
#embed "heads.safetensors"
};

const void *rostrum_heads(void) { return heads; }
size_t rostrum_heads_size(void) { return sizeof heads; }
