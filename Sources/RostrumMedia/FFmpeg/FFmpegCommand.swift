import CFFmpeg

/// How to speak to the `ffmpeg` command, which is taken to be of the same release as the libraries.
package enum FFmpegCommand {
    /// The option that reads a filter graph from a file. FFmpeg 7, with libavfilter 10, renamed it, and 9 has only
    /// the new name.
    package static var scriptOption: String {
        avfilter_version() >> 16 >= 10 ? "-/filter_complex" : "-filter_complex_script"
    }
}
