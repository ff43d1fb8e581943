#include <libheif/heif.h>
#include <pthread.h>

#include "samples.h"

static void load_plugins(void) { heif_init(NULL); }

static PhotoStatus status_of(struct heif_error error) {
    if (error.code == heif_error_Ok) return PhotoStatusDone;
    bool is_unknown = error.code == heif_error_Unsupported_feature || error.code == heif_error_Unsupported_filetype;
    return is_unknown ? PhotoStatusUnsupported : PhotoStatusDamaged;
}

static void keep_profile(const struct heif_image_handle *handle, PhotoHeader *header) {
    size_t size = heif_image_handle_get_raw_color_profile_size(handle);
    struct heif_color_profile_nclx *tags = NULL;
    if (size && (header->profile.data = malloc(size))) {
        if (!heif_image_handle_get_raw_color_profile(handle, header->profile.data).code) header->profile.size = size;
    } else if (!heif_image_handle_get_nclx_color_profile(handle, &tags).code) {
        double xy[8] = {tags->color_primary_red_x,   tags->color_primary_red_y,  tags->color_primary_green_x,
                        tags->color_primary_green_y, tags->color_primary_blue_x, tags->color_primary_blue_y,
                        tags->color_primary_white_x, tags->color_primary_white_y};
        memcpy(header->primaries, xy, sizeof xy);
        header->transfer = tags->transfer_characteristics;
        heif_nclx_color_profile_free(tags);
    }
}

static void keep_exif(const struct heif_image_handle *handle, PhotoBuffer *exif) {
    heif_item_id item;
    if (heif_image_handle_get_list_of_metadata_block_IDs(handle, "Exif", &item, 1) < 1) return;
    size_t size = heif_image_handle_get_metadata_size(handle, item);
    uint8_t *block = size > 4 ? malloc(size) : NULL;
    if (block && !heif_image_handle_get_metadata(handle, item, block).code) {
        // The block starts with the distance to the TIFF header.
        size_t start = 4 + ((size_t)block[0] << 24 | block[1] << 16 | block[2] << 8 | block[3]);
        if (start < size) photo_keep(exif, block + start, size - start);
    }
    free(block);
}

static void describe(const struct heif_image_handle *handle, PhotoHeader *header) {
    header->width = heif_image_handle_get_width(handle);
    header->height = heif_image_handle_get_height(handle);
    header->depth = heif_image_handle_get_luma_bits_per_pixel(handle) > 8 ? 16 : 8;
    header->has_alpha = heif_image_handle_has_alpha_channel(handle);
    header->is_premultiplied = header->has_alpha && heif_image_handle_is_premultiplied_alpha(handle);
    // libheif turns the picture as the container says, and EXIF only repeats that.
    header->orientation = 1;
    keep_profile(handle, header);
    keep_exif(handle, &header->exif);
}

static enum heif_chroma layout(int depth, bool has_alpha) {
    if (depth == 8) return has_alpha ? heif_chroma_interleaved_RGBA : heif_chroma_interleaved_RGB;
    if (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__) {
        return has_alpha ? heif_chroma_interleaved_RRGGBBAA_LE : heif_chroma_interleaved_RRGGBB_LE;
    }
    return has_alpha ? heif_chroma_interleaved_RRGGBBAA_BE : heif_chroma_interleaved_RRGGBB_BE;
}

static PhotoStatus copy_rows(const struct heif_image *image, PhotoPixels pixels) {
    int stride = 0, bits = heif_image_get_bits_per_pixel_range(image, heif_channel_interleaved);
    const uint8_t *rows = heif_image_get_plane_readonly(image, heif_channel_interleaved, &stride);
    int channels = pixels.has_alpha ? 4 : 3;
    bool fits = heif_image_get_width(image, heif_channel_interleaved) == pixels.width &&
                heif_image_get_height(image, heif_channel_interleaved) == pixels.height &&
                stride >= (int64_t)pixels.width * channels * pixels.depth / 8;
    if (!rows || !fits || (pixels.depth == 16 && (bits <= 8 || bits > 16))) return PhotoStatusDamaged;
    for (int y = 0; y < pixels.height; y++) {
        const uint8_t *row = rows + (size_t)y * stride;
        photo_spread(row, channels, pixels.depth == 8 ? 8 : bits, pixels.width, photo_pixel(pixels, 0, y));
    }
    return PhotoStatusDone;
}

/// Reads either the header or the pixels of the primary picture.
static PhotoStatus read_file(PhotoBytes file, PhotoHeader *header, const PhotoPixels *pixels) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_plugins);
    struct heif_context *context = heif_context_alloc();
    struct heif_image_handle *handle = NULL;
    struct heif_image *image = NULL;
    heif_context_set_max_decoding_threads(context, 0);
    PhotoStatus status = status_of(heif_context_read_from_memory_without_copy(context, file.data, file.size, NULL));
    if (!status) status = status_of(heif_context_get_primary_image_handle(context, &handle));
    if (!status && header) describe(handle, header);
    if (!status && pixels) {
        enum heif_chroma chroma = layout(pixels->depth, pixels->has_alpha);
        status = status_of(heif_decode_image(handle, &image, heif_colorspace_RGB, chroma, NULL));
        if (!status) status = copy_rows(image, *pixels);
    }
    heif_image_release(image);
    heif_image_handle_release(handle);
    heif_context_free(context);
    return status;
}

static PhotoStatus read_header(PhotoBytes file, PhotoHeader *header) { return read_file(file, header, NULL); }

static PhotoStatus decode(PhotoBytes file, PhotoPixels pixels) { return read_file(file, NULL, &pixels); }

const PhotoDecoder photo_heif = {read_header, decode};
