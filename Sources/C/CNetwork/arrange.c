#include "arrange.h"

#include <math.h>

#include "lanes.h"

const RostrumColours rostrum_imagenet_colours = {{0.485f, 0.456f, 0.406f}, {0.229f, 0.224f, 0.225f}};

INLINE float score(const uint8_t *pixel, int colour, const RostrumColours *colours) {
    float gain = 1 / colours->deviations[colour];
    return (pixel[colour] * (1 / 255.0f) - colours->means[colour]) * gain * (pixel[3] * (1 / 255.0f));
}

void rostrum_cut_patches(
    const uint8_t *pixels, long width, long height, long side, RostrumColours colours, float *output) {
    long columns = width / side;
    for (long patch = 0; patch < columns * (height / side); patch++) {
        const uint8_t *corner = pixels + 4 * side * (patch / columns * width + patch % columns);
        for (int colour = 0; colour < 3; colour++) {
            for (long y = 0; y < side; y++) {
                for (long x = 0; x < side; x++) *output++ = score(corner + 4 * (y * width + x), colour, &colours);
            }
        }
    }
}

void rostrum_join_guide(const uint8_t *pixels, const float *logits, long count, float *output) {
    for (long index = 0; index < count; index++) {
        for (int colour = 0; colour < 3; colour++) *output++ = score(pixels + 4 * index, colour, &rostrum_imagenet_colours);
        *output++ = 2 * tanhf(logits[index] / 4);
    }
}

void rostrum_fold(float *fine, float *coarse, long columns, long rows, long channels, bool unfolds) {
    for (long y = 0; y < 2 * rows; y++) {
        for (long x = 0; x < 2 * columns; x++) {
            float *block = coarse + (y / 2 * columns + x / 2) * 4 * channels + y % 2 * 2 + x % 2;
            for (long channel = 0; channel < channels; channel++, fine++) {
                if (unfolds) {
                    *fine = block[4 * channel];
                } else {
                    block[4 * channel] = *fine;
                }
            }
        }
    }
}
