// One way to call each photo codec. Nothing here prints, and nothing keeps state between calls.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    const uint8_t *data;
    size_t size;
} PhotoBytes;

/// Bytes from `malloc`, which the caller frees, after a failure too.
typedef struct {
    uint8_t *data;
    size_t size;
} PhotoBuffer;

typedef enum __attribute__((enum_extensibility(closed))) {
    PhotoStatusDone,
    PhotoStatusDamaged,
    PhotoStatusUnsupported,
    PhotoStatusCameraRaw,
} PhotoStatus;

/// What a file says about its picture, as it is stored.
typedef struct {
    int64_t width, height;
    /// 8 or 16.
    int depth;
    bool is_grey, is_cmyk, has_alpha, is_premultiplied;
    /// Whether further frames or pages follow the one that is read.
    bool has_more_pictures;
    /// 1 to 8 as in EXIF, or 0 where `exif` decides.
    int orientation;
    PhotoBuffer profile;
    /// Starts at the TIFF header, or with "Exif" and two zeros before it.
    PhotoBuffer exif;
    /// Without a profile: the x and y of red, green, blue and white, or zeros.
    double primaries[8];
    /// Without a profile: the transfer function's code in ITU-T H.273, or 0.
    int transfer;
    /// Without a profile: the primaries' code in ITU-T H.273, or 0.
    int primaries_code;
    /// Without a profile: whether black and white are stored as 16 and 235 in 255, as in video.
    bool is_narrow_range;
    /// Without a profile: the exponent from stored values to light, or 0.
    double gamma;
} PhotoHeader;

/// Four samples a pixel in the machine's byte order, with no padding. Grey is repeated three times.
typedef struct {
    uint8_t *data;
    int width, height, depth;
    bool is_grey, has_alpha;
} PhotoPixels;

/// `decode` fills pixels of the header's size and depth. JPEG alone also takes a half, a quarter or an eighth of that
/// size, rounded up.
typedef struct {
    PhotoStatus (*read_header)(PhotoBytes file, PhotoHeader *header);
    PhotoStatus (*decode)(PhotoBytes file, PhotoPixels pixels);
} PhotoDecoder;

extern const PhotoDecoder photo_jpeg, photo_png, photo_webp, photo_tiff, photo_heif, photo_gif, photo_bmp;

/// Takes 8 bits, and ignores alpha.
bool photo_encode_jpeg(PhotoPixels pixels, PhotoBytes profile, int quality, PhotoBuffer *file);
bool photo_encode_png(PhotoPixels pixels, PhotoBytes profile, PhotoBuffer *file);
/// Takes 8 bits. A quality of 100 is lossless.
bool photo_encode_webp(PhotoPixels pixels, PhotoBytes profile, int quality, PhotoBuffer *file);

/// Resamples a region, in fractional pixels of `source`, to fill `target`, which has the same depth and alpha.
/// Colours are weighed by their alpha. The filter is Lanczos when `sharp`, and otherwise a triangle.
bool photo_resample(PhotoPixels source, double x, double y, double width, double height, bool sharp, PhotoPixels target);
