#include <ass/ass.h>
#include <stdlib.h>
#include <string.h>

#include "text.h"

struct TextPainter {
    ASS_Library *library;
    ASS_Renderer *renderer;
    ASS_Track *track;
    const ASS_Image *next;
};

enum { cache_megabytes = 16 };

static void stay_quiet(int level, const char *format, va_list arguments, void *context) {}

TextPainter *text_painter_new(int width, int height) {
    TextPainter *painter = calloc(1, sizeof *painter);
    if (!painter) return NULL;
    if ((painter->library = ass_library_init())) {
        ass_set_message_cb(painter->library, stay_quiet, NULL);
        painter->renderer = ass_renderer_init(painter->library);
    }
    if (!painter->renderer) {
        text_painter_free(painter);
        return NULL;
    }
    ass_set_frame_size(painter->renderer, width, height);
    ass_set_storage_size(painter->renderer, width, height);
    ass_set_cache_limits(painter->renderer, 0, cache_megabytes);
    // That is fontconfig on Linux. Homebrew builds libass without it, and Core Text knows the same families.
    ass_set_fonts(painter->renderer, NULL, "sans-serif", ASS_FONTPROVIDER_AUTODETECT, NULL, 1);
    return painter;
}

void text_painter_free(TextPainter *painter) {
    if (painter->track) ass_free_track(painter->track);
    if (painter->renderer) ass_renderer_done(painter->renderer);
    if (painter->library) ass_library_done(painter->library);
    free(painter);
}

bool text_painter_draw(TextPainter *painter, const char *script) {
    if (painter->track) ass_free_track(painter->track);
    // The script is copied before it is parsed.
    painter->track = ass_read_memory(painter->library, (char *)script, strlen(script), NULL);
    painter->next = painter->track ? ass_render_frame(painter->renderer, painter->track, 0, NULL) : NULL;
    return painter->track;
}

bool text_painter_next(TextPainter *painter, TextMask *mask) {
    while (painter->next && (painter->next->w <= 0 || painter->next->h <= 0)) painter->next = painter->next->next;
    const ASS_Image *image = painter->next;
    if (!image) return false;
    *mask = (TextMask){
        .coverage = image->bitmap, .stride = image->stride, .x = image->dst_x, .y = image->dst_y,
        .width = image->w, .height = image->h, .red = image->color >> 24, .green = image->color >> 16,
        .blue = image->color >> 8, .opacity = 255 - (image->color & 255),
    };
    painter->next = image->next;
    return true;
}
