// zimg works on planes, so rows are split as it asks for them and joined as it finishes them.
#include <zimg.h>

#include "samples.h"

enum { alignment = 64 };

/// The few rows of each plane that zimg needs at once.
typedef struct {
    PhotoPixels pixels;
    int planes;
    unsigned mask;
    size_t stride, plane_size;
    uint8_t *data;
} Rows;

static size_t aligned(size_t size) { return (size / alignment + 1) * alignment; }

static Rows make_rows(PhotoPixels pixels, unsigned count) {
    Rows rows = {pixels, pixels.has_alpha ? 4 : 3, zimg_select_buffer_mask(count)};
    rows.stride = aligned((size_t)pixels.width * pixels.depth / 8);
    rows.plane_size = rows.stride * (rows.mask == ZIMG_BUFFER_MAX ? pixels.height : rows.mask + 1);
    rows.data = aligned_alloc(alignment, rows.plane_size * rows.planes);
    return rows;
}

static uint8_t *line(const Rows *rows, int plane, unsigned y) {
    return rows->data + plane * rows->plane_size + (y & rows->mask) * rows->stride;
}

static int split(void *context, unsigned y, unsigned left, unsigned right) {
    const Rows *rows = context;
    const uint8_t *restrict source = photo_pixel(rows->pixels, 0, y);
    for (int plane = 0; plane < rows->planes; plane++) {
        uint8_t *restrict target = line(rows, plane, y);
        if (rows->pixels.depth == 8) {
            for (size_t x = left; x < right; x++) target[x] = source[4 * x + plane];
        } else {
            for (size_t x = left; x < right; x++) ((uint16_t *)target)[x] = ((const uint16_t *)source)[4 * x + plane];
        }
    }
    return 0;
}

static int join(void *context, unsigned y, unsigned left, unsigned right) {
    const Rows *rows = context;
    uint8_t *restrict target = photo_pixel(rows->pixels, 0, y);
    if (rows->planes == 3) memset(photo_pixel(rows->pixels, left, y), 0xff, (right - left) * (rows->pixels.depth / 2));
    for (int plane = 0; plane < rows->planes; plane++) {
        const uint8_t *restrict source = line(rows, plane, y);
        if (rows->pixels.depth == 8) {
            for (size_t x = left; x < right; x++) target[4 * x + plane] = source[x];
        } else {
            for (size_t x = left; x < right; x++) ((uint16_t *)target)[4 * x + plane] = ((const uint16_t *)source)[x];
        }
    }
    return 0;
}

static zimg_image_format format_of(PhotoPixels pixels) {
    zimg_image_format format;
    zimg_image_format_default(&format, ZIMG_API_VERSION);
    format.width = pixels.width;
    format.height = pixels.height;
    format.pixel_type = pixels.depth == 8 ? ZIMG_PIXEL_BYTE : ZIMG_PIXEL_WORD;
    format.color_family = ZIMG_COLOR_RGB;
    format.matrix_coefficients = ZIMG_MATRIX_RGB;
    format.pixel_range = ZIMG_RANGE_FULL;
    format.alpha = pixels.has_alpha ? ZIMG_ALPHA_STRAIGHT : ZIMG_ALPHA_NONE;
    return format;
}

static bool run(const zimg_filter_graph *graph, PhotoPixels source, PhotoPixels target) {
    unsigned input_rows, output_rows;
    size_t scratch_size;
    if (zimg_filter_graph_get_input_buffering(graph, &input_rows) ||
        zimg_filter_graph_get_output_buffering(graph, &output_rows) ||
        zimg_filter_graph_get_tmp_size(graph, &scratch_size)) {
        return false;
    }
    Rows input = make_rows(source, input_rows), output = make_rows(target, output_rows);
    void *scratch = aligned_alloc(alignment, aligned(scratch_size));
    bool is_done = input.data && output.data && scratch;
    if (is_done) {
        zimg_image_buffer_const from = {ZIMG_API_VERSION};
        zimg_image_buffer to = {ZIMG_API_VERSION};
        for (int plane = 0; plane < input.planes; plane++) {
            from.plane[plane] = (__typeof__(from.plane[0])){line(&input, plane, 0), input.stride, input.mask};
            to.plane[plane] = (__typeof__(to.plane[0])){line(&output, plane, 0), output.stride, output.mask};
        }
        is_done = !zimg_filter_graph_process(graph, &from, &to, scratch, split, &input, join, &output);
    }
    free(scratch);
    free(output.data);
    free(input.data);
    return is_done;
}

bool photo_resample(PhotoPixels source, double x, double y, double width, double height, bool sharp, PhotoPixels target) {
    zimg_image_format from = format_of(source), to = format_of(target);
    from.active_region.left = x;
    from.active_region.top = y;
    from.active_region.width = width;
    from.active_region.height = height;
    zimg_graph_builder_params settings;
    zimg_graph_builder_params_default(&settings, ZIMG_API_VERSION);
    settings.resample_filter = sharp ? ZIMG_RESIZE_LANCZOS : ZIMG_RESIZE_BILINEAR;
    zimg_filter_graph *graph = zimg_filter_graph_build(&from, &to, &settings);
    bool is_done = graph && run(graph, source, target);
    zimg_filter_graph_free(graph);
    return is_done;
}
