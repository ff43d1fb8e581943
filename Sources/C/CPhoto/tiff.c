#include <sys/param.h>
#include <tiffio.h>

#include "samples.h"

typedef struct {
    PhotoBytes file;
    uint64_t position;
} Cursor;

static tmsize_t take(thandle_t handle, void *target, tmsize_t size) {
    Cursor *cursor = handle;
    if (size < 0 || cursor->position >= cursor->file.size) return 0;
    size_t count = MIN((size_t)size, cursor->file.size - cursor->position);
    memcpy(target, cursor->file.data + cursor->position, count);
    cursor->position += count;
    return count;
}

static toff_t length(thandle_t handle) { return ((Cursor *)handle)->file.size; }

static toff_t seek(thandle_t handle, toff_t offset, int origin) {
    Cursor *cursor = handle;
    return cursor->position = offset + (origin == SEEK_CUR ? cursor->position : origin == SEEK_END ? length(handle) : 0);
}

static tmsize_t refuse_writing(thandle_t handle, void *source, tmsize_t size) { return -1; }

static int keep_open(thandle_t handle) { return 0; }

static int ignore(TIFF *tiff, void *context, const char *module, const char *format, va_list arguments) { return 1; }

/// Opens the first page, allowing no single allocation of more than `most_bytes`.
static TIFF *open_page(Cursor *cursor, tmsize_t most_bytes) {
    TIFFOpenOptions *options = TIFFOpenOptionsAlloc();
    if (!options) return NULL;
    TIFFOpenOptionsSetErrorHandlerExtR(options, ignore, NULL);
    TIFFOpenOptionsSetWarningHandlerExtR(options, ignore, NULL);
    TIFFOpenOptionsSetMaxSingleMemAlloc(options, most_bytes);
    TIFF *tiff = TIFFClientOpenExt("", "rm", cursor, take, refuse_writing, seek, keep_open, length, NULL, NULL, options);
    TIFFOpenOptionsFree(options);
    return tiff;
}

static int short_field(TIFF *tiff, uint32_t tag) {
    uint16_t value = 0;
    TIFFGetFieldDefaulted(tiff, tag, &value);
    return value;
}

static uint32_t long_field(TIFF *tiff, uint32_t tag) {
    uint32_t value = 0;
    TIFFGetField(tiff, tag, &value);
    return value;
}

/// Whether the samples can be copied as they are. libtiff converts every other layout, but only to 8 bits.
static bool is_plain(TIFF *tiff) {
    int bits = short_field(tiff, TIFFTAG_BITSPERSAMPLE), channels = short_field(tiff, TIFFTAG_SAMPLESPERPIXEL);
    int model = short_field(tiff, TIFFTAG_PHOTOMETRIC);
    bool is_known = (model == PHOTOMETRIC_MINISBLACK && (channels == 1 || channels == 2)) ||
                    (model == PHOTOMETRIC_RGB && (channels == 3 || channels == 4)) ||
                    (model == PHOTOMETRIC_SEPARATED && channels == 4);
    return is_known && (bits == 8 || bits == 16) && short_field(tiff, TIFFTAG_SAMPLEFORMAT) == SAMPLEFORMAT_UINT &&
           (channels == 1 || short_field(tiff, TIFFTAG_PLANARCONFIG) == PLANARCONFIG_CONTIG);
}

/// A camera's raw file is a TIFF whose first page is only a preview.
static bool is_camera_raw(TIFF *tiff, PhotoBytes file) {
    void *version;
    return long_field(tiff, TIFFTAG_SUBFILETYPE) & FILETYPE_REDUCEDIMAGE ||
           TIFFGetField(tiff, TIFFTAG_DNGVERSION, &version) || (file.size > 11 && !memcmp(file.data + 8, "CR\2", 3));
}

static PhotoStatus describe(TIFF *tiff, PhotoHeader *header) {
    char reason[1024];
    bool plain = is_plain(tiff);
    if (!TIFFIsCODECConfigured(short_field(tiff, TIFFTAG_COMPRESSION))) return PhotoStatusUnsupported;
    if (!plain && !TIFFRGBAImageOK(tiff, reason)) return PhotoStatusUnsupported;
    int model = short_field(tiff, TIFFTAG_PHOTOMETRIC);
    uint16_t extra_count = 0, *extras = NULL;
    TIFFGetField(tiff, TIFFTAG_EXTRASAMPLES, &extra_count, &extras);
    header->width = long_field(tiff, TIFFTAG_IMAGEWIDTH);
    header->height = long_field(tiff, TIFFTAG_IMAGELENGTH);
    header->depth = plain ? short_field(tiff, TIFFTAG_BITSPERSAMPLE) : 8;
    header->is_grey = model == PHOTOMETRIC_MINISBLACK || model == PHOTOMETRIC_MINISWHITE;
    header->is_cmyk = plain && model == PHOTOMETRIC_SEPARATED;
    // An unspecified extra sample is something else, such as a scanner's infrared or a saved selection.
    header->has_alpha = !header->is_cmyk && extra_count && extras[0] != EXTRASAMPLE_UNSPECIFIED;
    header->is_premultiplied = header->has_alpha && (!plain || extras[0] == EXTRASAMPLE_ASSOCALPHA);
    header->orientation = short_field(tiff, TIFFTAG_ORIENTATION);
    uint32_t size;
    void *profile;
    if (TIFFGetField(tiff, TIFFTAG_ICCPROFILE, &size, &profile)) photo_keep(&header->profile, profile, size);
    return PhotoStatusDone;
}

static PhotoStatus read_header(PhotoBytes file, PhotoHeader *header) {
    Cursor cursor = {file};
    TIFF *tiff = open_page(&cursor, 64 << 20);
    if (!tiff) return PhotoStatusDamaged;
    PhotoStatus status = is_camera_raw(tiff, file) ? PhotoStatusCameraRaw : describe(tiff, header);
    header->has_more_pictures = TIFFReadDirectory(tiff) && !(long_field(tiff, TIFFTAG_SUBFILETYPE) & ~FILETYPE_PAGE);
    TIFFClose(tiff);
    return status;
}

/// Copies every tile, or every strip as a tile of the full width.
static bool copy_blocks(TIFF *tiff, PhotoPixels pixels, size_t most_bytes) {
    bool is_tiled = TIFFIsTiled(tiff);
    size_t width = is_tiled ? long_field(tiff, TIFFTAG_TILEWIDTH) : pixels.width;
    size_t height = long_field(tiff, is_tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP);
    if (!is_tiled && (height == 0 || height > pixels.height)) height = pixels.height;
    int channels = short_field(tiff, TIFFTAG_SAMPLESPERPIXEL);
    size_t stride = width * channels * pixels.depth / 8;
    uint8_t *block = stride && height && height <= most_bytes / stride ? calloc(height, stride) : NULL;
    bool is_sound = block;
    for (size_t y = 0, index = 0; is_sound && y < pixels.height; y += height) {
        for (size_t x = 0; is_sound && x < pixels.width; x += width, index++) {
            size_t rows = MIN(height, pixels.height - y), columns = MIN(width, pixels.width - x);
            tmsize_t size = (is_tiled ? TIFFReadEncodedTile : TIFFReadEncodedStrip)(tiff, index, block, height * stride);
            is_sound = size >= (tmsize_t)(rows * stride);
            for (size_t row = 0; is_sound && row < rows; row++) {
                photo_spread(block + row * stride, channels, pixels.depth, columns, photo_pixel(pixels, x, y + row));
            }
        }
    }
    free(block);
    return is_sound;
}

static bool convert(TIFF *tiff, PhotoPixels pixels) {
    // Asking for the file's own orientation leaves the rows as they are stored.
    int orientation = short_field(tiff, TIFFTAG_ORIENTATION);
    uint32_t *words = (uint32_t *)pixels.data;
    if (!TIFFReadRGBAImageOriented(tiff, pixels.width, pixels.height, words, orientation, true)) return false;
    if (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__) TIFFSwabArrayOfLong(words, (size_t)pixels.width * pixels.height);
    return true;
}

static void make_opaque(PhotoPixels pixels) {
    size_t size = pixels.depth / 8, count = (size_t)pixels.width * pixels.height;
    for (size_t i = 0; i < count; i++) memset(pixels.data + (4 * i + 3) * size, 0xff, size);
}

static PhotoStatus decode(PhotoBytes file, PhotoPixels pixels) {
    Cursor cursor = {file};
    size_t most_bytes = (64 << 20) + file.size + (size_t)pixels.width * pixels.height * 8;
    TIFF *tiff = open_page(&cursor, most_bytes);
    if (!tiff) return PhotoStatusDamaged;
    bool is_done = is_plain(tiff) ? copy_blocks(tiff, pixels, most_bytes) : convert(tiff, pixels);
    bool holds_ink = is_plain(tiff) && short_field(tiff, TIFFTAG_PHOTOMETRIC) == PHOTOMETRIC_SEPARATED;
    if (is_done && !pixels.has_alpha && !holds_ink) make_opaque(pixels);
    TIFFClose(tiff);
    return is_done ? PhotoStatusDone : PhotoStatusDamaged;
}

const PhotoDecoder photo_tiff = {read_header, decode};
