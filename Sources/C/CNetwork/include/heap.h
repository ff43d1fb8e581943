#pragma once

/// Gives the system back the freed pages between blocks that are still in use, which glibc would otherwise keep.
void return_freed_memory(void);

/// Keeps blocks of 1 MB and more off the heap, for the rest of the process.
void return_large_blocks_at_once(void);
