#pragma once

/// Gives the system back the freed pages between blocks that are still in use, which glibc would otherwise keep.
void return_freed_memory(void);
