#include <webp/decode.h>
#include <webp/demux.h>
#include <webp/encode.h>
#include <webp/mux.h>

#include "samples.h"

static void keep_chunk(const WebPDemuxer *demuxer, const char *name, PhotoBuffer *buffer) {
    WebPChunkIterator found;
    if (WebPDemuxGetChunk(demuxer, name, 1, &found)) photo_keep(buffer, found.chunk.bytes, found.chunk.size);
    WebPDemuxReleaseChunkIterator(&found);
}

static PhotoStatus read_header(PhotoBytes file, PhotoHeader *header) {
    WebPDemuxer *demuxer = WebPDemux(&(WebPData){file.data, file.size});
    if (!demuxer) return PhotoStatusDamaged;
    header->width = WebPDemuxGetI(demuxer, WEBP_FF_CANVAS_WIDTH);
    header->height = WebPDemuxGetI(demuxer, WEBP_FF_CANVAS_HEIGHT);
    header->depth = 8;
    header->has_alpha = true;
    header->has_more_pictures = WebPDemuxGetI(demuxer, WEBP_FF_FRAME_COUNT) > 1;
    keep_chunk(demuxer, "ICCP", &header->profile);
    keep_chunk(demuxer, "EXIF", &header->exif);
    WebPDemuxDelete(demuxer);
    return PhotoStatusDone;
}

/// Decodes the first frame, which in an animation may cover only a part of the canvas.
static PhotoStatus decode(PhotoBytes file, PhotoPixels pixels) {
    WebPDemuxer *demuxer = WebPDemux(&(WebPData){file.data, file.size});
    WebPIterator frame;
    bool is_done = demuxer && WebPDemuxGetFrame(demuxer, 1, &frame) && frame.x_offset + frame.width <= pixels.width &&
                   frame.y_offset + frame.height <= pixels.height;
    if (is_done) {
        uint8_t *start = photo_pixel(pixels, frame.x_offset, frame.y_offset);
        uint8_t *end = photo_pixel(pixels, 0, pixels.height);
        if (frame.width < pixels.width || frame.height < pixels.height) memset(pixels.data, 0, end - pixels.data);
        is_done = WebPDecodeRGBAInto(frame.fragment.bytes, frame.fragment.size, start, end - start, 4 * pixels.width);
    }
    WebPDemuxDelete(demuxer);
    return is_done ? PhotoStatusDone : PhotoStatusDamaged;
}

const PhotoDecoder photo_webp = {read_header, decode};

bool photo_encode_webp(PhotoPixels pixels, PhotoBytes profile, int quality, PhotoBuffer *file) {
    uint8_t *encoded = NULL;
    int stride = 4 * pixels.width;
    size_t size = quality == 100 ? WebPEncodeLosslessRGBA(pixels.data, pixels.width, pixels.height, stride, &encoded)
                                 : WebPEncodeRGBA(pixels.data, pixels.width, pixels.height, stride, quality, &encoded);
    WebPMux *muxer = size ? WebPMuxCreate(&(WebPData){encoded, size}, false) : NULL;
    WebPData whole = {0};
    bool is_ready = muxer && (!profile.size || WebPMuxSetChunk(muxer, "ICCP", &(WebPData){profile.data, profile.size},
                                                               false) == WEBP_MUX_OK);
    if (is_ready && WebPMuxAssemble(muxer, &whole) == WEBP_MUX_OK) photo_keep(file, whole.bytes, whole.size);
    WebPDataClear(&whole);
    WebPMuxDelete(muxer);
    WebPFree(encoded);
    return file->size > 0;
}
