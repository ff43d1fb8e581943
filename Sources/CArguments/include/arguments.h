#pragma once

/// The number of words on the command line, the program's name included.
int rostrum_argument_count(void);

/// One of those words.
const char *_Nonnull rostrum_argument(int index);
