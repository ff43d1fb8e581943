// GIF and BMP go through FFmpeg's decoders, which take a whole file as one packet and give its first picture.
#include "ffmpeg_shim.h"
#include "samples.h"

#include <libavutil/intreadwrite.h>

static PhotoStatus decode(enum AVCodecID format, PhotoBytes file, PhotoPixels pixels) {
    const AVCodec *codec = avcodec_find_decoder(format);
    if (!codec || file.size > INT_MAX / 2) return PhotoStatusUnsupported;
    AVCodecContext *decoder = avcodec_alloc_context3(codec);
    AVPacket *packet = av_packet_alloc();
    AVFrame *frame = av_frame_alloc(), *rgba = av_frame_alloc();
    bool is_done = decoder && packet && frame && rgba && av_new_packet(packet, (int)file.size) == 0;
    if (is_done) {
        memcpy(packet->data, file.data, file.size);
        decoder->err_recognition = AV_EF_EXPLODE;
        rgba->format = AV_PIX_FMT_RGBA;
        rgba->width = pixels.width;
        rgba->height = pixels.height;
        is_done = avcodec_open2(decoder, codec, NULL) == 0 && avcodec_send_packet(decoder, packet) == 0 &&
                  avcodec_receive_frame(decoder, frame) == 0 && av_frame_get_buffer(rgba, 0) == 0 &&
                  ff_convert_frame(frame, rgba) >= 0;
    }
    for (size_t y = 0; is_done && y < pixels.height; y++) {
        memcpy(photo_pixel(pixels, 0, y), rgba->data[0] + y * rgba->linesize[0], 4 * (size_t)pixels.width);
    }
    av_frame_free(&rgba);
    av_frame_free(&frame);
    av_packet_free(&packet);
    avcodec_free_context(&decoder);
    return is_done ? PhotoStatusDone : PhotoStatusDamaged;
}

/// The bytes of the colour table that a GIF's flags announce.
static size_t table_size(uint8_t flags) { return flags & 0x80 ? 6 << (flags & 7) : 0; }

/// How many pictures are all there, up to two. The decoder would silently leave the rest of a cut one blank.
static int count_pictures(PhotoBytes file) {
    size_t place = 13 + table_size(file.data[10]);
    int count = 0;
    while (place + 10 < file.size && file.data[place] != ';' && count < 2) {
        bool is_picture = file.data[place] == ',';
        place += is_picture ? 11 + table_size(file.data[place + 9]) : 2;
        while (place < file.size && file.data[place]) place += file.data[place] + 1;
        count += is_picture && place < file.size;
        place++;
    }
    return count;
}

static PhotoStatus read_gif_header(PhotoBytes file, PhotoHeader *header) {
    int count = file.size < 13 ? 0 : count_pictures(file);
    if (!count) return PhotoStatusDamaged;
    *header = (PhotoHeader){AV_RL16(file.data + 6), AV_RL16(file.data + 8), .depth = 8, .has_alpha = true};
    header->has_more_pictures = count > 1;
    return PhotoStatusDone;
}

static PhotoStatus read_bmp_header(PhotoBytes file, PhotoHeader *header) {
    if (file.size < 26) return PhotoStatusDamaged;
    // The oldest header has 16-bit sizes. In the others, a negative height means rows from the top down.
    bool is_short = file.data[14] == 12;
    int64_t width = is_short ? AV_RL16(file.data + 18) : (int32_t)AV_RL32(file.data + 18);
    int64_t height = is_short ? AV_RL16(file.data + 20) : (int32_t)AV_RL32(file.data + 22);
    *header = (PhotoHeader){width, llabs(height), .depth = 8, .has_alpha = true};
    return PhotoStatusDone;
}

static PhotoStatus decode_gif(PhotoBytes file, PhotoPixels pixels) { return decode(AV_CODEC_ID_GIF, file, pixels); }

static PhotoStatus decode_bmp(PhotoBytes file, PhotoPixels pixels) { return decode(AV_CODEC_ID_BMP, file, pixels); }

const PhotoDecoder photo_gif = {read_gif_header, decode_gif};
const PhotoDecoder photo_bmp = {read_bmp_header, decode_bmp};
