#include "surface.h"

#include <math.h>

static inline float flooded(float level, float own, float beside, float beyond) {
    float highest = beside > beyond ? beside : beyond;
    highest = own > highest ? own : highest;
    return highest < level ? highest : level;
}

void rostrum_enclosed_levels(const float *levels, long width, long height, float *rises) {
    float *flood = rises;
    for (long y = 0; y < height; y++)
        for (long x = 0; x < width; x++) {
            int is_edge = x == 0 || y == 0 || x == width - 1 || y == height - 1;
            flood[y * width + x] = is_edge ? levels[y * width + x] : -INFINITY;
        }
    // A strip is so low that two sweeps each way reach all but the most winding paths.
    for (int sweep = 0; sweep < 2; sweep++) {
        for (long y = 1; y < height - 1; y++)
            for (long at = y * width + 1; at < (y + 1) * width - 1; at++)
                flood[at] = flooded(levels[at], flood[at], flood[at - 1], flood[at - width]);
        for (long y = height - 2; y > 0; y--)
            for (long at = (y + 1) * width - 2; at > y * width; at--)
                flood[at] = flooded(levels[at], flood[at], flood[at + 1], flood[at + width]);
    }
    for (long at = 0; at < width * height; at++) rises[at] = levels[at] - flood[at];
}
