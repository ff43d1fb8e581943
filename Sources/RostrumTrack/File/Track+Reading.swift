import Foundation

extension Track {
    /// Reads and validates a track file. Its sources need not be there until something is rendered from them.
    ///
    /// - Throws: ``RostrumError``, which names the place and line of a wrong value.
    public init(contentsOf url: URL, limits: Limits = Limits()) throws {
        let isLink = (try? FileManager.default.destinationOfSymbolicLink(atPath: url.path)) != nil
        let folder = (isLink ? url.resolvingSymlinksInPath() : url).absoluteURL.deletingLastPathComponent()
        try self.init(Data(document: url, limits: limits), file: url, folder: folder, limits: limits)
    }

    /// Reads and validates the JSON of a track whose paths lead from `folder`.
    ///
    /// A track may name any file on the machine, so check the sources and music of one that a stranger sent.
    ///
    /// - Throws: ``RostrumError``, which names the place and line of a wrong value.
    public init(json: Data, relativeTo folder: URL, limits: Limits = Limits()) throws {
        guard json.count <= limits.trackBytes else {
            throw TrackFault(
                "", "is past the limit of \(limits.trackBytes) bytes", remedy: "shorten it", kind: .limitExceeded
            ).error()
        }
        try self.init(json, file: nil, folder: folder, limits: limits)
    }

    private init(_ json: Data, file: URL?, folder: URL, limits: Limits) throws {
        let outline = JSONOutline(data: json)
        do {
            // A broken file is best told as that, so a key that seems to come twice is only believed afterwards.
            let twins = Result { try outline.check() }
            if case .failure(let fault as TrackFault) = twins, fault.kind == .limitExceeded { throw fault }
            let stored = try StoredTrack(json: json)
            self = stored.track(in: folder)
            try twins.get()
            try check(limits: limits)
            try check(statedVersion: stored.version)
        } catch let fault as TrackFault {
            throw fault.error(file: file, line: outline.line(of: fault.place))
        }
    }
}

/// A track as its file holds it, with paths in place of URLs.
private struct StoredTrack: TrackPart {
    let version: Int
    let output: StoredOutput
    let sources: [StoredSource]
    let clips: [Track.Clip]
    let music: StoredMusic?
    let texts: [Track.Text]
    let textStyles: [Track.TextStyle]

    init(json: Data) throws {
        do {
            self = try JSONDecoder().decode(Stored<Self>.self, fromUnchecked: json).part
        } catch is DecodingError {
            guard JSONTokens(json).contains(where: { _ in true }) else {
                throw TrackFault("", "is empty", remedy: "save, copy or make it again")
            }
            let place = JSONTokens(json).brokenLine.map { " at line \($0)" } ?? ""
            throw TrackFault("", "is not valid JSON\(place)", remedy: "look for a missing comma, quote or bracket")
        }
    }

    init(_ fields: Fields) throws {
        guard fields.has("version") || fields.has("clips") else {
            throw TrackFault(
                "", "is not a rostrum track", remedy: "\(Remedy.makeTrack)")
        }
        let newest = Track.newestVersion
        if let version = try fields.optional("version", fields.whole), !(1...newest).contains(version) {
            throw version > newest
                ? fields.fault("version", "is \(version), newer than this rostrum reads", remedy: "update rostrum")
                : fields.fault("version", "is \(version)", remedy: "give a number from 1 to \(newest)")
        }
        try fields.allow(["version", "output", "sources", "clips", "music", "textStyles", "texts", "$schema"])
        version = try fields.whole("version")
        (output, sources, clips) = try (fields.part("output"), fields.parts("sources"), fields.parts("clips"))
        music = try fields.optional("music", fields.part)
        textStyles = try fields.optional("textStyles", fields.parts) ?? []
        texts = try fields.optional("texts", fields.parts) ?? []
    }

    func track(in folder: URL) -> Track {
        var track = Track(
            size: output.size, frameRate: output.frameRate, sources: sources.map { $0.source(in: folder) },
            clips: clips, music: music?.music(in: folder))
        (track.safeArea, track.loudness) = (output.safeArea, output.loudness)
        (track.texts, track.textStyles) = (texts, textStyles)
        return track
    }
}

private struct StoredOutput: TrackPart {
    let size: PixelSize
    let frameRate: FrameRate?
    let safeArea: PixelRect?
    let loudness: Double?

    init(_ fields: Fields) throws {
        try fields.allow(["width", "height", "frameRate", "safeArea", "loudness"])
        (size, frameRate) = try (fields.size(), fields.optional("frameRate", fields.rate))
        safeArea = try fields.optional("safeArea", fields.part)
        loudness = try fields.optional("loudness", fields.number)
    }
}

private struct StoredSource: TrackPart {
    private let path: String
    private var unplaced: Track.Source

    init(_ fields: Fields) throws {
        try fields.allow([
            "id", "path", "width", "height", "frameRate", "frameCount", "frameTimes", "timecode", "rotation", "sound",
        ])
        path = try fields.checked(path: fields.text("path"), at: "path")
        unplaced = try Track.Source(id: fields.text("id"), url: URL(pathNames: []), size: fields.size())
        if fields.has("frameRate") || fields.has("frameCount") {
            (unplaced.frameRate, unplaced.frameCount) = try (fields.rate("frameRate"), fields.whole("frameCount"))
        }
        unplaced.frameTimes = try fields.optional("frameTimes", fields.numbers)
        unplaced.timecode = try fields.optional("timecode", fields.text)
        unplaced.rotation = try fields.optional("rotation", fields.whole) ?? 0
        unplaced.sound = try fields.optional("sound", fields.parts) ?? []
    }

    func source(in folder: URL) -> Track.Source {
        var source = unplaced
        source.url = URL(storedPath: path, in: folder)
        return source
    }
}

private struct StoredMusic: TrackPart {
    private let paths: [String]
    private var unplaced = Track.Music(files: [])

    init(_ fields: Fields) throws {
        try fields.allow(["files", "start", "fadeOut"])
        paths = try fields.texts("files").map { try fields.checked(path: $0, at: "files") }
        unplaced.start = try fields.optional("start", fields.number) ?? 0
        unplaced.fadeOut = try fields.optional("fadeOut", fields.number) ?? 2
    }

    func music(in folder: URL) -> Track.Music {
        var music = unplaced
        music.files = paths.map { URL(storedPath: $0, in: folder) }
        return music
    }
}

extension Track.Sound: TrackPart {
    init(_ fields: Fields) throws {
        try fields.allow(["channels", "sampleRate"])
        try self.init(channels: fields.whole("channels"), sampleRate: fields.whole("sampleRate"))
    }
}

extension Track.Clip: TrackPart {
    init(_ fields: Fields) throws {
        try fields.allow([
            "source", "startFrame", "endFrame", "duration", "dissolve", "fadeIn", "fadeOut", "background",
            "confidence", "reason", "captionPlace", "windows",
        ])
        try self.init(source: fields.text("source"), span: fields.span(), windows: fields.parts("windows"))
        dissolve = try fields.optional("dissolve", fields.number) ?? 0
        fadeIn = try fields.optional("fadeIn", fields.number) ?? 0
        fadeOut = try fields.optional("fadeOut", fields.number) ?? 0
        background = try fields.optional("background", fields.background) ?? .blur
        confidence = try fields.optional("confidence", fields.number)
        reason = try fields.optional("reason", fields.text)
        captionPlace = try fields.optional("captionPlace", fields.part)
    }
}

extension Track.Window: TrackPart {
    init(_ fields: Fields) throws {
        try fields.allow(["place", "keyframes"])
        try self.init(place: fields.part("place"), keyframes: fields.parts("keyframes"))
    }
}

extension Track.Keyframe: TrackPart {
    init(_ fields: Fields) throws {
        try fields.allow(["time", "x", "y", "width", "height", "interpolation"])
        let interpolation = try fields.optional("interpolation", fields.interpolation) ?? .linear
        try self.init(time: fields.number("time"), rect: fields.rect(), interpolation: interpolation)
    }
}

extension PixelRect: TrackPart {
    init(_ fields: Fields) throws {
        try fields.allow(["x", "y", "width", "height"])
        self = try fields.rect()
    }
}

extension Fields {
    fileprivate func size() throws -> PixelSize { try PixelSize(width: whole("width"), height: whole("height")) }

    fileprivate func rect() throws -> PixelRect {
        try PixelRect(x: number("x"), y: number("y"), width: number("width"), height: number("height"))
    }

    fileprivate func rate(_ key: String) throws -> FrameRate {
        let written = try (try? number(key))?.shown ?? text(key)
        guard let rate = FrameRate(written) else {
            throw fault(key, "is \"\(written.excerpt)\"", remedy: "give a rate such as \"30/1\" or \"30000/1001\"")
        }
        return rate
    }

    fileprivate func span() throws -> Track.Clip.Span {
        guard has("startFrame") || has("endFrame") else { return .seconds(try number("duration")) }
        guard !has("duration") else {
            throw fault(
                "duration", "stands beside frames", remedy: "give frames for a video, or a duration for a still")
        }
        let (start, end) = try (whole("startFrame"), whole("endFrame"))
        guard start < end else { throw fault("endFrame", "is \(end)", remedy: "give more than startFrame, \(start)") }
        return .frames(start..<end)
    }

    fileprivate func background(_ key: String) throws -> Track.Background {
        let word = try text(key)
        if word == "blur" { return .blur }
        guard let colour = Colour(word) else {
            throw fault(key, "is \"\(word.excerpt)\"", remedy: "give \"blur\" or a colour such as \"#1a2b3c\"")
        }
        return .plain(colour)
    }

    fileprivate func interpolation(_ key: String) throws -> Track.Interpolation {
        let word = try text(key)
        if let interpolation = Track.Interpolation(rawValue: word) { return interpolation }
        let names = Track.Interpolation.allCases.map(\.rawValue)
        let remedy = word.closest(among: names).map { "write \"\($0)\" if that is meant" }
        throw fault(key, "is \"\(word.excerpt)\"", remedy: remedy ?? "give one of \(names.joined(separator: ", "))")
    }

    fileprivate func checked(path: String, at key: String) throws -> String {
        guard (1...4096).contains(path.utf8.count), !path.utf8.contains(0) else {
            throw fault(key, "holds \"\(path.excerpt)\"", remedy: "give the path of a file")
        }
        return path
    }
}
