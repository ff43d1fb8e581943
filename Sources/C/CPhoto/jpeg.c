#include <setjmp.h>
#include <stdio.h>

#include "samples.h"

// These two rely on the headers above, and the second on the first.
#include <jpeglib.h>
#include <jerror.h>

/// Real files have about ten scans. Thousands of tiny ones would take minutes to decode.
enum { most_scans = 200 };

typedef struct {
    struct jpeg_error_mgr manager;
    jmp_buf exit;
} Errors;

static void fail(j_common_ptr codec) { longjmp(((Errors *)codec->err)->exit, 1); }

/// libjpeg only warns of lost data, and paints it grey. Stray bytes and a missing end marker do no harm.
static void warn(j_common_ptr codec, int level) {
    int code = codec->err->msg_code;
    bool lacks_scans = code == JWRN_JPEG_EOF && ((j_decompress_ptr)codec)->progressive_mode;
    if (lacks_scans || code == JWRN_HIT_MARKER || code == JWRN_HUFF_BAD_CODE || code == JWRN_MUST_RESYNC) fail(codec);
}

static void count_scans(j_common_ptr codec) {
    if (((j_decompress_ptr)codec)->input_scan_number > most_scans) fail(codec);
}

static struct jpeg_error_mgr *quiet(Errors *errors) {
    jpeg_std_error(&errors->manager);
    errors->manager.error_exit = fail;
    errors->manager.emit_message = warn;
    return &errors->manager;
}

static PhotoStatus give_up(j_decompress_ptr codec) {
    int code = codec->err->msg_code;
    jpeg_destroy_decompress(codec);
    return code == JERR_BAD_PRECISION || code == JERR_SOF_UNSUPPORTED ? PhotoStatusUnsupported : PhotoStatusDamaged;
}

static PhotoStatus read_header(PhotoBytes file, PhotoHeader *header) {
    Errors errors;
    struct jpeg_decompress_struct codec = {.err = quiet(&errors)};
    if (setjmp(errors.exit)) return give_up(&codec);
    jpeg_create_decompress(&codec);
    jpeg_mem_src(&codec, file.data, file.size);
    jpeg_save_markers(&codec, JPEG_APP0 + 1, 0xffff);
    jpeg_save_markers(&codec, JPEG_APP0 + 2, 0xffff);
    jpeg_read_header(&codec, TRUE);
    header->width = codec.image_width;
    header->height = codec.image_height;
    header->depth = 8;
    header->is_grey = codec.out_color_space == JCS_GRAYSCALE;
    header->is_cmyk = codec.out_color_space == JCS_CMYK;
    unsigned size = 0;
    if (jpeg_read_icc_profile(&codec, &header->profile.data, &size)) header->profile.size = size;
    for (jpeg_saved_marker_ptr marker = codec.marker_list; marker && !header->exif.data; marker = marker->next) {
        if (marker->data_length > 6 && memcmp(marker->data, "Exif", 5) == 0) {
            photo_keep(&header->exif, marker->data, marker->data_length);
        }
    }
    jpeg_destroy_decompress(&codec);
    return PhotoStatusDone;
}

static PhotoStatus decode(PhotoBytes file, PhotoPixels pixels) {
    Errors errors;
    struct jpeg_progress_mgr progress = {.progress_monitor = count_scans};
    struct jpeg_decompress_struct codec = {.err = quiet(&errors)};
    if (setjmp(errors.exit)) return give_up(&codec);
    jpeg_create_decompress(&codec);
    codec.progress = &progress;
    jpeg_mem_src(&codec, file.data, file.size);
    jpeg_read_header(&codec, TRUE);
    bool is_cmyk = codec.out_color_space == JCS_CMYK;
    if (!is_cmyk) codec.out_color_space = JCS_EXT_RGBA;
    codec.scale_denom = 8;
    // The powers of two come first, since they are the quickest and a tiny photo has the same size at several scales.
    static const unsigned eighths[] = {8, 4, 2, 1, 6, 5};
    for (size_t tried = 0;; tried++) {
        if (tried == sizeof eighths / sizeof *eighths) fail((j_common_ptr)&codec);
        codec.scale_num = eighths[tried];
        jpeg_calc_output_dimensions(&codec);
        if (codec.output_width == pixels.width && codec.output_height == pixels.height) break;
    }
    jpeg_start_decompress(&codec);
    while (codec.output_scanline < codec.output_height) {
        JSAMPROW row = photo_pixel(pixels, 0, codec.output_scanline);
        jpeg_read_scanlines(&codec, &row, 1);
        // Adobe's programs store the paper that is left, not the ink.
        if (is_cmyk && codec.saw_Adobe_marker) {
            for (int i = 0; i < 4 * pixels.width; i++) row[i] = ~row[i];
        }
    }
    jpeg_destroy_decompress(&codec);
    return PhotoStatusDone;
}

const PhotoDecoder photo_jpeg = {read_header, decode};

bool photo_encode_jpeg(PhotoPixels pixels, PhotoBytes profile, int quality, PhotoBuffer *file) {
    FILE *stream = open_memstream((char **)&file->data, &file->size);
    if (!stream) return false;
    Errors errors;
    struct jpeg_compress_struct codec = {.err = quiet(&errors)};
    if (setjmp(errors.exit)) {
        jpeg_destroy_compress(&codec);
        fclose(stream);
        return false;
    }
    jpeg_create_compress(&codec);
    jpeg_stdio_dest(&codec, stream);
    codec.image_width = pixels.width;
    codec.image_height = pixels.height;
    codec.input_components = 4;
    codec.in_color_space = JCS_EXT_RGBA;
    jpeg_set_defaults(&codec);
    if (pixels.is_grey) jpeg_set_colorspace(&codec, JCS_GRAYSCALE);
    jpeg_set_quality(&codec, quality, TRUE);
    // At the highest qualities, halved colour would be the largest loss.
    if (quality >= 95) codec.comp_info[0].h_samp_factor = codec.comp_info[0].v_samp_factor = 1;
    codec.optimize_coding = TRUE;
    jpeg_start_compress(&codec, TRUE);
    if (profile.size) jpeg_write_icc_profile(&codec, profile.data, (unsigned)profile.size);
    while (codec.next_scanline < codec.image_height) {
        JSAMPROW row = photo_pixel(pixels, 0, codec.next_scanline);
        jpeg_write_scanlines(&codec, &row, 1);
    }
    jpeg_finish_compress(&codec);
    jpeg_destroy_compress(&codec);
    return fclose(stream) == 0;
}
