#define _GNU_SOURCE
#include "ffmpeg_shim.h"

#include <libavutil/intreadwrite.h>
#include <libswscale/swscale.h>
#include <string.h>

#define HAS_FRAME_FLAGS (LIBAVUTIL_VERSION_INT >= AV_VERSION_INT(58, 29, 100))
#define HAS_CODED_SIDE_DATA (LIBAVCODEC_VERSION_INT >= AV_VERSION_INT(60, 31, 100))
#define HAS_SUPPORTED_CONFIG (LIBAVCODEC_VERSION_INT >= AV_VERSION_INT(61, 19, 100))

// A library must not print.
__attribute__((constructor)) static void keep_quiet(void) { av_log_set_level(AV_LOG_QUIET); }

int64_t ff_frame_duration(const AVFrame *frame) {
#if LIBAVUTIL_VERSION_MAJOR >= 58
    return frame->duration;
#else
    return frame->pkt_duration;
#endif
}

int ff_frame_field_order(const AVFrame *frame) {
#if HAS_FRAME_FLAGS
    return !(frame->flags & AV_FRAME_FLAG_INTERLACED) ? 0 : frame->flags & AV_FRAME_FLAG_TOP_FIELD_FIRST ? 1 : 2;
#else
    return !frame->interlaced_frame ? 0 : frame->top_field_first ? 1 : 2;
#endif
}

const void *ff_stream_side_data(const AVStream *stream, enum AVPacketSideDataType type, size_t size) {
#if HAS_CODED_SIDE_DATA
    const AVCodecParameters *codec = stream->codecpar;
    const AVPacketSideData *found = av_packet_side_data_get(codec->coded_side_data, codec->nb_coded_side_data, type);
    return found && found->size >= size ? found->data : NULL;
#else
    size_t found = 0;
    const uint8_t *data = av_stream_get_side_data(stream, type, &found);
    return found >= size ? data : NULL;
#endif
}

int ff_stream_add_side_data(AVStream *stream, enum AVPacketSideDataType type, const void *data, size_t size) {
#if HAS_CODED_SIDE_DATA
    AVCodecParameters *codec = stream->codecpar;
    AVPacketSideData *made =
        av_packet_side_data_new(&codec->coded_side_data, &codec->nb_coded_side_data, type, size, 0);
    uint8_t *room = made ? made->data : NULL;
#else
    uint8_t *room = av_stream_new_side_data(stream, type, size);
#endif
    if (!room) return AVERROR(ENOMEM);
    memcpy(room, data, size);
    return 0;
}

int ff_encoder_add_side_data(AVCodecContext *encoder, enum AVFrameSideDataType type, const void *data, size_t size) {
#if LIBAVCODEC_VERSION_MAJOR >= 61
    AVFrameSideData *made =
        av_frame_side_data_new(&encoder->decoded_side_data, &encoder->nb_decoded_side_data, type, size, 0);
    if (!made) return AVERROR(ENOMEM);
    memcpy(made->data, data, size);
#endif
    return 0;
}

void ff_stream_crop(const AVStream *stream, uint32_t edges[4]) {
    const uint8_t *data = NULL;
#if HAS_SUPPORTED_CONFIG
    data = ff_stream_side_data(stream, AV_PKT_DATA_FRAME_CROPPING, 16);
#endif
    for (int edge = 0; edge < 4; edge++) edges[edge] = data ? AV_RL32(data + 4 * edge) : 0;
}

#if HAS_SUPPORTED_CONFIG
static const void *supported(const AVCodec *codec, enum AVCodecConfig config) {
    const void *list = NULL;
    return avcodec_get_supported_config(NULL, codec, config, 0, &list, NULL) < 0 ? NULL : list;
}
#define SUPPORTED(codec, config, field) supported(codec, config)
#else
#define SUPPORTED(codec, config, field) codec->field
#endif

const enum AVPixelFormat *ff_encoder_pixel_formats(const AVCodec *codec) {
    return SUPPORTED(codec, AV_CODEC_CONFIG_PIX_FORMAT, pix_fmts);
}

const int *ff_encoder_sample_rates(const AVCodec *codec) {
    return SUPPORTED(codec, AV_CODEC_CONFIG_SAMPLE_RATE, supported_samplerates);
}

int ff_convert_frame(const AVFrame *source, AVFrame *target) {
    int flags = SWS_BICUBIC | SWS_ACCURATE_RND | SWS_FULL_CHR_H_INT | SWS_FULL_CHR_H_INP;
    struct SwsContext *context = sws_getContext(
        source->width, source->height, source->format, target->width, target->height, target->format, flags, NULL,
        NULL, NULL);
    if (!context) return AVERROR(EINVAL);

    // The context takes a "yuvj" or grey format for full range by itself, but reads no tags.
    int *source_matrix, *target_matrix, source_full, target_full, brightness, contrast, saturation;
    sws_getColorspaceDetails(
        context, &source_matrix, &source_full, &target_matrix, &target_full, &brightness, &contrast, &saturation);
    sws_setColorspaceDetails(
        context, sws_getCoefficients(source->colorspace), source_full || source->color_range == AVCOL_RANGE_JPEG,
        sws_getCoefficients(target->colorspace), target_full || target->color_range == AVCOL_RANGE_JPEG, 0, 1 << 16,
        1 << 16);
    int rows = sws_scale(
        context, (const uint8_t *const *)source->data, source->linesize, 0, source->height, target->data,
        target->linesize);
    sws_freeContext(context);
    return rows < 0 ? rows : 0;
}

bool bytes_contain(const uint8_t *bytes, ptrdiff_t length, const uint8_t *wanted, ptrdiff_t count) {
    return length >= count && memmem(bytes, length, wanted, count);
}

int ff_frame_share_pixels(const AVFrame *source, AVFrame *target) {
    target->format = source->format;
    target->width = source->width;
    target->height = source->height;
    for (int plane = 0; plane < AV_NUM_DATA_POINTERS; plane++) {
        target->data[plane] = source->data[plane];
        target->linesize[plane] = source->linesize[plane];
        if (source->buf[plane] && !(target->buf[plane] = av_buffer_ref(source->buf[plane]))) return AVERROR(ENOMEM);
    }
    return 0;
}
