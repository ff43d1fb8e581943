#include "heads.h"

#include <string.h>

#include "../embed.h"

#define EACH_FILE(DO) \
    DO(heads, "Heads/heads.safetensors") \
    DO(landmarks, "Heads/landmarks.safetensors") \
    DO(masks, "Heads/masks.safetensors") \
    DO(objects, "Heads/objects.safetensors") \
    DO(text, "Heads/text.safetensors") \
    DO(vocabulary, "Heads/vocabulary.json") \
    DO(voice, "Heads/voice.safetensors")

#define AND_FILE_EXISTS(name, path) AND_EXISTS(path)
#if !(1 EACH_FILE(AND_FILE_EXISTS))
#error "A file that is listed here is not in Sources/Heads."
#endif

#define EMBED_FILE(name, path) EMBED(name, BYTES_OF(path))
EACH_FILE(EMBED_FILE)

RostrumHeadsFile rostrum_heads_file(const char *wanted) {
#define RETURN_IF_WANTED(name, path) \
    if (strcmp(#name, wanted) == 0) return (RostrumHeadsFile){name, name##_size};
    EACH_FILE(RETURN_IF_WANTED)
    return (RostrumHeadsFile){NULL, 0};
}
