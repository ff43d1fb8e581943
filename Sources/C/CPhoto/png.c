#include <png.h>

#include "samples.h"

static const bool is_little_endian = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__;

static void fail(png_structp codec, png_const_charp message) { png_longjmp(codec, 1); }

static void ignore(png_structp codec, png_const_charp message) {}

static void take(png_structp codec, png_bytep target, size_t size) {
    PhotoBytes *rest = png_get_io_ptr(codec);
    if (size > rest->size) png_longjmp(codec, 1);
    memcpy(target, rest->data, size);
    rest->data += size;
    rest->size -= size;
}

/// The first chunk of a kind. libpng would reach those after the pixels only by decoding, and knows few new kinds.
static PhotoBytes find_chunk(PhotoBytes file, const char *name) {
    for (size_t start = 8, size; start + 12 <= file.size; start += size + 12) {
        size = png_get_uint_32(file.data + start);
        if (size > file.size - start - 12) break;
        if (memcmp(file.data + start + 4, name, 4) == 0) return (PhotoBytes){file.data + start + 8, size};
    }
    return (PhotoBytes){0};
}

/// A `cICP` chunk outranks every other word on colour, unless it says that the colours are unspecified.
static void take_code_points(PhotoBytes codes, PhotoHeader *header) {
    if (codes.size != 4 || codes.data[0] == 2 || codes.data[1] == 2) return;
    header->profile.size = 0;
    header->gamma = 0;
    memset(header->primaries, 0, sizeof header->primaries);
    header->primaries_code = codes.data[0];
    header->transfer = codes.data[1];
    header->is_narrow_range = !codes.data[3];
}

static void describe(png_structp codec, png_infop info, PhotoHeader *header) {
    int type = png_get_color_type(codec, info);
    header->width = png_get_image_width(codec, info);
    header->height = png_get_image_height(codec, info);
    header->depth = png_get_bit_depth(codec, info) == 16 ? 16 : 8;
    header->is_grey = !(type & PNG_COLOR_MASK_COLOR);
    header->has_alpha = type & PNG_COLOR_MASK_ALPHA || png_get_valid(codec, info, PNG_INFO_tRNS);
    png_charp name;
    png_bytep profile;
    png_uint_32 size;
    int compression;
    if (png_get_iCCP(codec, info, &name, &compression, &profile, &size)) {
        photo_keep(&header->profile, profile, size);
    } else if (!png_get_valid(codec, info, PNG_INFO_sRGB)) {
        double gamma, *xy = header->primaries;
        if (png_get_gAMA(codec, info, &gamma) && gamma > 0) header->gamma = 1 / gamma;
        png_get_cHRM(codec, info, &xy[6], &xy[7], &xy[0], &xy[1], &xy[2], &xy[3], &xy[4], &xy[5]);
    }
}

static void read_rows(png_structp codec, png_infop info, PhotoPixels pixels) {
    png_set_expand(codec);
    png_set_gray_to_rgb(codec);
    png_set_add_alpha(codec, 0xffff, PNG_FILLER_AFTER);
    if (is_little_endian) png_set_swap(codec);
    int passes = png_set_interlace_handling(codec);
    png_read_update_info(codec, info);
    bool fits = png_get_rowbytes(codec, info) == (size_t)pixels.width * pixels.depth / 2;
    if (!fits || png_get_image_height(codec, info) != pixels.height) png_longjmp(codec, 1);
    for (int pass = 0; pass < passes; pass++) {
        for (int y = 0; y < pixels.height; y++) png_read_row(codec, photo_pixel(pixels, 0, y), NULL);
    }
}

/// Reads either the header or the pixels.
static PhotoStatus read_file(PhotoBytes file, PhotoHeader *header, const PhotoPixels *pixels) {
    png_structp codec = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, fail, ignore);
    png_infop info = png_create_info_struct(codec);
    volatile PhotoStatus status = PhotoStatusDamaged;
    if (info && !setjmp(png_jmpbuf(codec))) {
        png_set_read_fn(codec, &file, take);
        png_set_user_limits(codec, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
        png_read_info(codec, info);
        if (header) describe(codec, info, header);
        if (pixels) read_rows(codec, info, *pixels);
        status = PhotoStatusDone;
    }
    png_destroy_read_struct(&codec, &info, NULL);
    return status;
}

static PhotoStatus read_header(PhotoBytes file, PhotoHeader *header) {
    PhotoBytes exif = find_chunk(file, "eXIf"), animation = find_chunk(file, "acTL");
    if (exif.size) photo_keep(&header->exif, exif.data, exif.size);
    header->has_more_pictures = animation.size >= 4 && png_get_uint_32(animation.data) > 1;
    PhotoStatus status = read_file(file, header, NULL);
    take_code_points(find_chunk(file, "cICP"), header);
    return status;
}

static PhotoStatus decode(PhotoBytes file, PhotoPixels pixels) { return read_file(file, NULL, &pixels); }

const PhotoDecoder photo_png = {read_header, decode};

/// Drops from row `y` the samples that the file does not hold.
static void pack_row(PhotoPixels pixels, int y, uint8_t *row) {
    int size = pixels.depth / 8, colour = pixels.is_grey ? size : 3 * size;
    const uint8_t *pixel = photo_pixel(pixels, 0, y);
    for (int x = 0; x < pixels.width; x++, pixel += 4 * size) {
        for (int i = 0; i < colour; i++) *row++ = pixel[i];
        for (int i = 0; pixels.has_alpha && i < size; i++) *row++ = pixel[3 * size + i];
    }
}

bool photo_encode_png(PhotoPixels pixels, PhotoBytes profile, PhotoBuffer *file) {
    FILE *stream = open_memstream((char **)&file->data, &file->size);
    if (!stream) return false;
    png_structp codec = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, fail, ignore);
    png_infop info = png_create_info_struct(codec);
    uint8_t *row = malloc((size_t)pixels.width * 8);
    volatile bool is_done = false;
    if (info && row && !setjmp(png_jmpbuf(codec))) {
        png_init_io(codec, stream);
        // A flaw in a profile that other programs live with is no reason to write nothing.
        png_set_benign_errors(codec, 1);
        int type = (pixels.is_grey ? 0 : PNG_COLOR_MASK_COLOR) | (pixels.has_alpha ? PNG_COLOR_MASK_ALPHA : 0);
        png_set_IHDR(codec, info, pixels.width, pixels.height, pixels.depth, type, PNG_INTERLACE_NONE, 0, 0);
        if (profile.size) png_set_iCCP(codec, info, "ICC profile", 0, profile.data, (png_uint_32)profile.size);
        // On photos, searching harder costs several times as much and saves little.
        png_set_filter(codec, 0, PNG_FILTER_PAETH);
        png_set_compression_level(codec, 2);
        png_write_info(codec, info);
        if (is_little_endian) png_set_swap(codec);
        for (int y = 0; y < pixels.height; y++) {
            pack_row(pixels, y, row);
            png_write_row(codec, row);
        }
        png_write_end(codec, NULL);
        is_done = true;
    }
    free(row);
    png_destroy_write_struct(&codec, &info);
    return fclose(stream) == 0 && is_done;
}
