import CTesseract
import Foundation
import Synchronization

/// Tesseract, set up to read one line at a time. One thread may use it at once.
final class Tesseract: @unchecked Sendable {
    private let handle: OpaquePointer?
    private let languages: [String]

    private static let idle = Mutex<[Tesseract]>([])
    /// Tesseract keeps some of its settings in globals.
    private static let settingUp = NSLock()

    /// Lends one for `languages`, which is loaded only when none is idle.
    static func lend<Value>(languages: [String], _ work: (Tesseract) throws -> Value) throws -> Value {
        let kept = idle.withLock { all in all.firstIndex { $0.languages == languages }.map { all.remove(at: $0) } }
        let reader = try kept ?? settingUp.withLock { try Tesseract(languages: languages) }
        defer { idle.withLock { $0 = $0.suffix(ProcessInfo.processInfo.activeProcessorCount) + [reader] } }
        return try work(reader)
    }

    static var installedLanguages: [String] { settingUp.withLock { installed().languages } }

    private init(languages: [String]) throws {
        let (folder, installed) = Self.installed()
        if let missing = languages.first(where: { !installed.contains($0) }) {
            throw RostrumError(
                .modelUnavailable,
                "Tesseract has no data for the language '\(missing.components(separatedBy: .controlCharacters).joined())'"
                    + (installed.isEmpty ? "" : ", only for \(installed.joined(separator: ", "))")
                    + "; install its package, such as Debian's tesseract-ocr-eng or Homebrew's tesseract-lang.")
        }
        func file(_ language: String) -> URL { URL(filePath: folder + language + ".traineddata") }
        func damage(to language: String) -> RostrumError {
            .reading(
                file(language), .modelUnavailable, cause: "it is damaged, or not for this Tesseract",
                remedy: "install it again")
        }
        if let cut = languages.first(where: { !Self.isWhole(file($0)) }) { throw damage(to: cut) }
        (handle, self.languages) = (Self.opened(languages: languages), languages)
        // It goes on in silence as long as one of the languages loads.
        let loaded = Self.names(TessBaseAPIGetLoadedLanguagesAsVector(handle))
        if let unfit = languages.first(where: { !loaded.contains($0) }) { throw damage(to: unfit) }
        TessBaseAPISetPageSegMode(handle, PSM_SINGLE_LINE)
        TessBaseAPISetVariable(handle, "tessedit_do_invert", "0")
        // This keeps it from putting spaces between Chinese and Japanese words.
        TessBaseAPISetVariable(handle, "preserve_interword_spaces", "1")
    }

    deinit { TessBaseAPIDelete(handle) }

    /// Reads dark letters on a light ground.
    func read(_ grey: [UInt8], size: PixelSize) -> (text: String, confidence: Double) {
        tesseract_stay_on_this_thread()
        TessBaseAPISetImage(handle, grey, Int32(size.width), Int32(size.height), 1, Int32(size.width))
        TessBaseAPISetSourceResolution(handle, 300)
        guard let letters = TessBaseAPIGetUTF8Text(handle) else { return ("", 0) }
        defer { TessDeleteText(letters) }
        var words = String(cString: letters).split(whereSeparator: \.isWhitespace)
        // Without serifs, the English word is the same stroke as a bar, which seldom stands before a small letter.
        for index in words.indices.dropLast() where languages.contains("eng") && words[index] == "|" {
            if words[index + 1].first?.isLowercase == true { words[index] = "I" }
        }
        return (words.joined(separator: " "), Double(TessBaseAPIMeanTextConf(handle)) / 100)
    }

    private static func opened(languages: [String]) -> OpaquePointer? {
        let handle = TessBaseAPICreate()
        TessBaseAPISetVariable(handle, "debug_file", "/dev/null")
        TessBaseAPIInit2(handle, nil, languages.joined(separator: "+"), OEM_LSTM_ONLY)
        return handle
    }

    /// Tesseract says where its data is only once it has tried to load some.
    private static func installed() -> (folder: String, languages: [String]) {
        let handle = opened(languages: ["none"])
        defer { TessBaseAPIDelete(handle) }
        // `osd` tells which way up a page is, and reads nothing.
        let languages = names(TessBaseAPIGetAvailableLanguagesAsVector(handle)).filter { $0 != "osd" }
        return (TessBaseAPIGetDatapath(handle).map { String(cString: $0) } ?? "", languages.sorted())
    }

    /// Tesseract crashes on a file that is cut short. One starts with the number of its parts, and where each begins.
    private static func isWhole(_ file: URL) -> Bool {
        guard let data = try? Data(contentsOf: file, options: .alwaysMapped), data.count > 1024 else { return false }
        return data.withUnsafeBytes { (bytes: UnsafeRawBufferPointer) -> Bool in
            let count = Int(bytes.loadUnaligned(as: Int32.self))
            return (1...100).contains(count)
                && (0..<count).allSatisfy {
                    bytes.loadUnaligned(fromByteOffset: 4 + 8 * $0, as: Int.self) < bytes.count
                }
        }
    }

    private static func names(_ list: UnsafeMutablePointer<UnsafeMutablePointer<CChar>?>?) -> [String] {
        guard let list else { return [] }
        defer { TessDeleteTextArray(list) }
        var names: [String] = []
        while let name = list[names.count] { names.append(String(cString: name)) }
        return names
    }
}
