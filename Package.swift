// swift-tools-version: 6.0
import PackageDescription

// The stages, from the bottom up. docs/architecture.md says how data flows through them.
let stages: [Target] = [
    // Plain values that every stage shares: geometry, time, pictures, limits and errors.
    .target(name: "RostrumCore"),

    // The planned film, its timeline and its file.
    .target(name: "RostrumTrack", dependencies: ["RostrumCore"]),

    // What was seen and heard, as plain numbers. Perception writes them and analysis reads them.
    .target(name: "RostrumObservations", dependencies: ["RostrumTrack"]),

    // Jobs, threads, inputs and output files.
    .target(name: "RostrumRuntime", dependencies: ["CExtendedAttributes", "RostrumTrack"]),

    // Decoding, encoding, colour, resampling, sound and text.
    .target(name: "RostrumMedia", dependencies: ["CMedia", "CPhoto", "CText", "CLittleCMS", "RostrumRuntime"]),

    // What is in the pictures: saliency, faces, motion, cuts and followed objects.
    .target(
        name: "RostrumPerception",
        dependencies: ["CNetwork", "CHeads", "CONNXRuntime", "CTesseract", "RostrumObservations", "RostrumRuntime"]),

    // Who and what is in each shot, over time. It has no C beneath it.
    .target(name: "RostrumAnalysis", dependencies: ["RostrumObservations"]),

    // Whom to frame, and how. Numbers in, numbers out, with no C beneath it.
    .target(name: "RostrumCamera", dependencies: ["RostrumAnalysis"]),

    // Draws and writes what it is given, and decides nothing.
    .target(name: "RostrumExport", dependencies: ["CReviewPage", "RostrumObservations", "RostrumMedia"]),

    // Joins the stages into one call for each job.
    .target(
        name: "Rostrum",
        dependencies: ["CTransfer", "RostrumMedia", "RostrumPerception", "RostrumCamera", "RostrumExport"]),
]

let programs: [Target] = [
    // Parses, calls the library and prints.
    .executableTarget(name: "RostrumCLI", dependencies: ["Rostrum"]),

    // For `make quality` and `make fit`: one records what is seen in labelled clips, and one plans from that.
    .executableTarget(name: "Recorder", dependencies: ["Rostrum"], path: "Sources/Quality/Recorder"),
    .executableTarget(name: "Scorer", dependencies: ["RostrumCamera"], path: "Sources/Quality/Scorer"),
    // For `make fuzz`: feeds damaged files to every parser of ours.
    .executableTarget(name: "Fuzzer", dependencies: ["Rostrum"], path: "Sources/Quality/Fuzzer"),
]

// Our own C, in Sources/C.
let cTargets: [Target] = [
    // FFmpeg's macros and the differences between its versions, and the loops over pixels.
    .c("CMedia", dependencies: ["CFFmpeg", "CZimg"]),

    // The photo codecs, which report errors by `longjmp` or take variadic arguments, as Swift cannot.
    .c("CPhoto", dependencies: ["CMedia", "CHeif", "CJPEG", "CPNG", "CTIFF", "CWebP"]),

    // Finds fonts and paints text.
    .c("CText", dependencies: ["CMedia", "CLibass", "CFontconfig", "CFreeType"]),

    // The networks' arithmetic: on oneDNN where that is fast, and otherwise on CBLAS.
    .c(
        "CNetwork",
        dependencies: ["COneDNN", "COpenBLAS"].map { .target(name: $0, condition: .when(platforms: [.linux])) },
        linkerSettings: [
            .linkedLibrary("dnnl", .when(platforms: [.linux])), .linkedLibrary("gomp", .when(platforms: [.linux])),
            .linkedFramework("Accelerate", .when(platforms: [.macOS])),
        ]),

    // Fetches weights.
    .c("CTransfer", dependencies: ["CCurl"]),

    // These build Sources/Heads and Sources/ReviewPage into the program.
    .c("CHeads", settings: [.headerSearchPath("../..")]),
    .c("CReviewPage", settings: [.headerSearchPath("../..")]),
]

// Other people's C, in Sources/SystemLibraries.
let systemLibraries: [Target] = [
    .system(
        "CFFmpeg", pkgConfig: "libavformat libavcodec libavfilter libavutil libswscale libswresample",
        apt: "libavformat-dev libavcodec-dev libavfilter-dev libavutil-dev libswscale-dev libswresample-dev",
        brew: "ffmpeg"),
    .system("CZimg", pkgConfig: "zimg", apt: "libzimg-dev", brew: "zimg"),
    .system("CHeif", pkgConfig: "libheif", apt: "libheif-dev", brew: "libheif"),
    .system("CJPEG", pkgConfig: "libjpeg", apt: "libjpeg-dev", brew: "jpeg-turbo"),
    .system("CPNG", pkgConfig: "libpng", apt: "libpng-dev", brew: "libpng"),
    .system("CTIFF", pkgConfig: "libtiff-4", apt: "libtiff-dev", brew: "libtiff"),
    .system("CWebP", pkgConfig: "libwebp libwebpdemux libwebpmux", apt: "libwebp-dev", brew: "webp"),
    .system("CLittleCMS", pkgConfig: "lcms2", apt: "liblcms2-dev", brew: "little-cms2"),
    .system("CLibass", pkgConfig: "libass", apt: "libass-dev", brew: "libass"),
    .system("CFontconfig", pkgConfig: "fontconfig", apt: "libfontconfig-dev", brew: "fontconfig"),
    .system("CFreeType", pkgConfig: "freetype2", apt: "libfreetype-dev", brew: "freetype"),
    .system("CTesseract", pkgConfig: "tesseract", apt: "libtesseract-dev", brew: "tesseract"),
    .system("CCurl", pkgConfig: "libcurl", apt: "libcurl4-openssl-dev", brew: "curl"),
    // Debian's build without threads is not safe to call from several.
    .system("COpenBLAS", pkgConfig: "openblas", apt: "libopenblas-openmp-dev", brew: "openblas"),
    // oneDNN comes with no file for pkg-config.
    .system("COneDNN", pkgConfig: nil, apt: "libdnnl-dev", brew: "onednn"),
    // Declarations alone: ONNX Runtime is loaded when a user's model needs it.
    .systemLibrary(name: "CONNXRuntime", path: "Sources/SystemLibraries/CONNXRuntime"),
    .systemLibrary(name: "CExtendedAttributes", path: "Sources/SystemLibraries/CExtendedAttributes"),
]

let tests: [Target] = [
    // These are fed plain numbers.
    .target(name: "TestSupport", dependencies: ["RostrumCamera"], path: "Tests/Support/Plain"),
    .testTarget(name: "RostrumCoreTests", dependencies: ["RostrumCore", "TestSupport"]),
    .testTarget(name: "RostrumTrackTests", dependencies: ["RostrumTrack", "TestSupport"]),
    .testTarget(name: "RostrumObservationsTests", dependencies: ["RostrumObservations", "TestSupport"]),
    .testTarget(name: "RostrumRuntimeTests", dependencies: ["RostrumRuntime", "TestSupport"]),
    .testTarget(name: "RostrumCameraTests", dependencies: ["RostrumCamera", "TestSupport"]),

    // These also make and read real photos and clips, and run the real model.
    .target(name: "MediaTestSupport", dependencies: ["Rostrum", "TestSupport"], path: "Tests/Support/Media"),
    .testTarget(name: "RostrumMediaTests", dependencies: ["RostrumMedia", "MediaTestSupport"]),
    .testTarget(name: "RostrumPerceptionTests", dependencies: ["RostrumPerception", "MediaTestSupport"]),
    .testTarget(name: "RostrumAnalysisTests", dependencies: ["RostrumAnalysis", "MediaTestSupport"]),
    .testTarget(name: "RostrumExportTests", dependencies: ["RostrumExport", "MediaTestSupport"]),
    .testTarget(name: "RostrumTests", dependencies: ["Rostrum", "MediaTestSupport"]),
    .testTarget(name: "RostrumCLITests", dependencies: ["RostrumCLI", "MediaTestSupport"]),
    .testTarget(name: "QualityTests", dependencies: ["MediaTestSupport"]),
]

let package = Package(
    name: "rostrum",
    platforms: [.macOS(.v15)],
    products: [
        .library(name: "Rostrum", targets: ["Rostrum"]),
        .library(name: "RostrumCamera", targets: ["RostrumCamera"]),
        .executable(name: "rostrum", targets: ["RostrumCLI"]),
    ],
    targets: stages + programs + cTargets + systemLibraries + tests,
    swiftLanguageModes: [.v6]
)

extension Target {
    static func c(
        _ name: String, dependencies: [Dependency] = [], settings: [CSetting] = [], linkerSettings: [LinkerSetting] = []
    ) -> Target {
        .target(
            name: name, dependencies: dependencies, path: "Sources/C/\(name)", cSettings: settings,
            linkerSettings: linkerSettings)
    }

    /// `pkgConfig` and `apt` may each name several packages, with spaces between them.
    static func system(_ name: String, pkgConfig: String?, apt: String, brew: String) -> Target {
        .systemLibrary(
            name: name, path: "Sources/SystemLibraries/\(name)", pkgConfig: pkgConfig,
            providers: [.apt(apt.split(separator: " ").map(String.init)), .brew([brew])])
    }
}
