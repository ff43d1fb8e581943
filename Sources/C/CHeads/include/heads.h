#pragma once

#include <stddef.h>

/// A safetensors file of trained weights, which lives as long as the program.
typedef struct {
    const void *_Nullable bytes;
    size_t size;
} RostrumHeadsFile;

/// The file that was built in from `name`.safetensors. Its bytes are null if there is none.
RostrumHeadsFile rostrum_heads_file(const char *_Nonnull name);
