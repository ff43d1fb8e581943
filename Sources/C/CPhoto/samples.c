#include "samples.h"

void photo_keep(PhotoBuffer *buffer, const void *data, size_t size) {
    free(buffer->data);
    buffer->data = malloc(size);
    buffer->size = buffer->data ? size : 0;
    if (buffer->data) memcpy(buffer->data, data, size);
}

static void spread_bytes(const uint8_t *source, int channels, size_t count, uint8_t *target) {
    int step = channels >= 3;
    for (size_t i = 0; i < count; i++, source += channels, target += 4) {
        target[0] = source[0];
        target[1] = source[step];
        target[2] = source[2 * step];
        target[3] = channels % 2 ? UINT8_MAX : source[channels - 1];
    }
}

static void spread_words(const uint16_t *source, int channels, int bits, size_t count, uint16_t *target) {
    int step = channels >= 3;
    for (size_t i = 0; i < count; i++, source += channels, target += 4) {
        for (int channel = 0; channel < 4; channel++) {
            unsigned value = source[channel < 3 ? channel * step : channels - 1];
            target[channel] = value << (16 - bits) | value >> (2 * bits - 16);
        }
        if (channels % 2) target[3] = UINT16_MAX;
    }
}

void photo_spread(const void *source, int channels, int bits, size_t count, void *target) {
    if (bits > 8) {
        spread_words(source, channels, bits, count, target);
    } else {
        spread_bytes(source, channels, count, target);
    }
}
