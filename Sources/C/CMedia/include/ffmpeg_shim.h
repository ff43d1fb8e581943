// What Swift cannot say about FFmpeg: its macros, and whatever differs between versions 5.1 and 8.
#pragma once

#include <errno.h>
#include <stdbool.h>

// By way of its module, since Swift 6.0 loses declarations that two modules each read for themselves.
#include "../../../SystemLibraries/CFFmpeg/CFFmpeg.h"

static const int ff_again = AVERROR(EAGAIN);
static const int ff_end_of_file = AVERROR_EOF;
static const int64_t ff_no_timestamp = INT64_MIN;

/// The frame's duration in its stream's time base, or 0.
int64_t ff_frame_duration(const AVFrame *frame);

/// 0 for a progressive frame, 1 when its top field comes first, and 2 when its bottom field does.
int ff_frame_field_order(const AVFrame *frame);

/// The stream's side data of one kind, or NULL when it has none of at least `size` bytes.
const void *ff_stream_side_data(const AVStream *stream, enum AVPacketSideDataType type, size_t size);

/// Adds a copy of `data` to the stream's side data. Returns 0 or an error.
int ff_stream_add_side_data(AVStream *stream, enum AVPacketSideDataType type, const void *data, size_t size);

/// Hands HDR data to an encoder that is not yet open, in the versions that take it that way. Returns 0 or an error.
int ff_encoder_add_side_data(AVCodecContext *encoder, enum AVFrameSideDataType type, const void *data, size_t size);

/// Writes the pixels that the container asks to cut from the top, bottom, left and right.
void ff_stream_crop(const AVStream *stream, uint32_t edges[4]);

/// What an encoder takes, each ended as FFmpeg ends it (-1 and 0), or NULL when it does not say.
const enum AVPixelFormat *ff_encoder_pixel_formats(const AVCodec *codec);
const int *ff_encoder_sample_rates(const AVCodec *codec);

/// Converts `source` into the allocated `target` with libswscale, by the matrix and range that each is tagged with.
/// Returns 0 or an error.
int ff_convert_frame(const AVFrame *source, AVFrame *target);

/// Whether `length` bytes hold the `count` of `wanted` in a row.
bool bytes_contain(const uint8_t *bytes, ptrdiff_t length, const uint8_t *wanted, ptrdiff_t count);

/// Makes the empty `target` share the pixels of `source`, and nothing else about it. Returns 0 or an error.
int ff_frame_share_pixels(const AVFrame *source, AVFrame *target);
