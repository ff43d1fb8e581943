// Builds files into the program with the assembler's `.incbin`. That takes a second, where SwiftPM's embedded resources
// take minutes, and Swift 6.0's clang has no `#embed`. Paths are from Sources.
#pragma once

#include <stdint.h>

#ifdef __APPLE__
#define CONSTANT_SECTION "__TEXT,__const"
#else
#define CONSTANT_SECTION ".rodata"
#endif

/// The bytes of a file, as a part of `EMBED`'s contents.
#define BYTES_OF(path) ".incbin \"" path "\"\n"

/// Defines `name`, which holds `contents` and then a zero, and `name_size`, which does not count the zero.
#define EMBED(name, contents) \
    __asm__(".pushsection " CONSTANT_SECTION "\n" \
            ".balign 64\n" \
            "embedded_" #name ":\n" contents "1: .byte 0\n" \
            ".balign 8\n" \
            "embedded_" #name "_size: .quad 1b - embedded_" #name "\n" \
            ".popsection"); \
    extern __attribute__((visibility("hidden"))) const char name[] __asm__("embedded_" #name); \
    extern __attribute__((visibility("hidden"))) const uint64_t name##_size __asm__("embedded_" #name "_size");

/// For an `#if`. The build system does not see what the assembler reads, but it rebuilds for a file that was asked after.
#define AND_EXISTS(path) && __has_include(path)
