#pragma once

#include <stddef.h>

/// The trained heads, as a safetensors file that lives as long as the program.
const void *_Nonnull rostrum_heads(void);
size_t rostrum_heads_size(void);
