import Foundation
import RostrumMedia
import Testing

/// Pictures that are interlaced, transparent, stereo, spherical or of changing shape.
@Suite struct VideoPictureKindTests {
    private let bench: VideoBench
    private let square = PixelSize(width: 64, height: 64)

    init() throws { bench = try VideoBench() }

    /// The width and height of what is bright in a picture.
    private func extent(of lumas: [UInt8], width: Int) -> (width: Int, height: Int) {
        let bright = lumas.indices.filter { lumas[$0] > 150 }
        return (Set(bright.map { $0 % width }).count, Set(bright.map { $0 / width }).count)
    }

    @Test(arguments: ["tff", "bff"])
    func stillInterlacedDetailIsKeptInEveryFrame(order: String) throws {
        let lines = "-f lavfi -i color=s=64x64:d=0.2,geq=lum=16+219*eq(mod(Y\\,7)\\,3):cb=128:cr=128"
        let url = try bench.make("a.mkv", "\(lines) -vf setfield=\(order) -c:v ffv1")
        #expect(try bench.open(url).isInterlaced)
        let output = try bench.render(bench.track(url)) { $0.crf = 0 }
        #expect(try bench.lumas(of: output, size: square) == bench.lumas(of: url, size: square))
    }

    @Test func whatMovesInInterlacedVideoHasNoComb() throws {
        let bar = "color=s=64x64:r=50:d=0.24,geq=lum=16+219*between(X-4*N\\,4\\,15):cb=128:cr=128,interlace=lowpass=0"
        let url = try bench.make("a.mkv", "-f lavfi -i \(bar) -vf setfield=tff -c:v ffv1")
        let frames = try bench.lumas(of: bench.render(bench.track(url)) { $0.crf = 0 }, size: square)
        #expect(frames.count == 6)
        for (index, frame) in frames.dropLast().enumerated() {
            let columns = Set((8 * 64..<56 * 64).filter { frame[$0] > 150 }.map { $0 % 64 })
            #expect(columns == Set(4 + 8 * index...15 + 8 * index), "frame \(index)")
        }
    }

    /// The second part is turned on its side, or has the same stored size and wider pixels.
    @Test(arguments: [("72x128", 1), ("128x72", 2)])
    func aChangeOfShapeStretchesNothing(size: String, pixelWidth: Int) throws {
        func part(_ size: String, _ pixelWidth: Int) throws -> Data {
            let disc = "geq=lum=40+195*lt(hypot((X-W/2)*\(pixelWidth)\\,Y-H/2)\\,24):cb=128:cr=128,setsar=\(pixelWidth)"
            return try Data(contentsOf: bench.make("part.ts", "-f lavfi -i color=s=\(size):d=0.4,\(disc) -c:v libx264"))
        }
        try (part("128x72", 1) + part(size, pixelWidth)).write(to: bench.scratch["a.ts"])
        let track = try bench.track(bench.scratch["a.ts"])
        let drawn = try bench.lumas(of: bench.render(track), size: track.size)
        let seen = try bench.frames(of: bench.scratch["a.ts"]).map {
            try $0.glimpse(size: track.size).luma.values.map { UInt8($0) }
        }
        #expect(drawn.count == 20)
        for lumas in [drawn[0], drawn[19], seen[19]] {
            let disc = extent(of: lumas, width: 128)
            #expect(disc.height > 20 && abs(disc.width - disc.height) <= 2, "\(disc)")
        }
    }

    /// A square of one grey, round which red is hidden.
    private func cutOut(level: Int) -> String {
        let box = "between(X\\,20\\,43)*between(Y\\,20\\,43)"
        let (inside, outside) = ("\(level)*\(box)", "255*not(\(box))")
        return
            "-f lavfi -i color=s=64x64:d=0.12,format=rgba,geq=r=\(inside)+\(outside):g=\(inside):b=\(inside):a=255*\(box)"
    }

    @Test(
        arguments: [
            ("a.mov", "-c:v prores_ks -pix_fmt yuva444p10le"), ("a.mov", "-c:v qtrle"), ("a.mov", "-c:v png"),
            ("a.webm", "-pix_fmt yuva420p -deadline realtime"), ("a.png", "-frames:v 1"),
        ], [(0, 255), (255, 0)])
    func transparencyLiesOnAGroundOnWhichItsContentShows(file: (String, String), levels: (Int, Int)) throws {
        let url = try bench.make(file.0, "\(cutOut(level: levels.0)) \(file.1)")
        var track = try bench.slideshow([url], size: square)
        let output = try bench.render(track)
        #expect(VideoBench.distance(try bench.colours(of: output)[0], [levels.0, levels.0, levels.0]) < 8)
        #expect(VideoBench.distance(try bench.colours(of: output, x: 0.1)[0], [levels.1, levels.1, levels.1]) < 8)
        track.clips[0].background = .plain(Colour(red: 0, green: 0, blue: 200))
        #expect(VideoBench.distance(try bench.colours(of: bench.render(track), x: 0.1)[0], [0, 0, 200]) < 8)
    }

    @Test func theSpareByteOfAnAVIIsNoTransparency() throws {
        let url = try bench.make("a.avi", "-f lavfi -i color=red@0:s=64x64:d=0.08,format=bgra -c:v rawvideo")
        #expect(VideoBench.distance(try bench.colours(of: bench.render(bench.track(url)))[0], [255, 0, 0]) < 6)
    }

    @Test(arguments: [
        ("left_right", "256x72", "0:0:128:72", "128x72"), ("right_left", "128x72", "64:0:64:72", "128x72"),
        ("top_bottom", "128x144", "0:0:128:72", "128x72"), ("top_bottom", "128x72", "0:0:128:36", "128x72"),
    ])
    func stereoVideoIsSeenThroughItsLeftEye(mode: String, stored: String, eye: String, shown: String) throws {
        let url = try bench.make(
            "a.mkv",
            "-f lavfi -i color=blue:s=\(stored):d=0.08,drawbox=\(eye):red:fill -metadata:s:v stereo_mode=\(mode)")
        let track = try bench.track(url)
        let output = try bench.render(track)
        #expect("\(track.size)" == shown && bench.hasNote("left eye"))
        for place in [0.1, 0.9] {
            #expect(VideoBench.distance(try bench.colours(of: output, x: place, y: place)[0], [255, 0, 0]) < 6)
        }
    }

    @Test func a360CamerasOwnFileIsRefused() throws {
        let url = try bench.make("a.INSV", "\(VideoBench.counting) -t 0.1 -f mp4")
        let error = refusal { try bench.open(url) }
        #expect(error?.description.contains("360°") == true)
    }

    /// The box that says so is added to the sample entry of an MP4 whose index comes last.
    @Test(arguments: ["360°", "Dolby Vision"])
    func whatWouldComeOutWrongIsRefused(kind: String) throws {
        func box(_ name: String, _ body: [UInt8]) -> [UInt8] { [0, 0, 0, UInt8(8 + body.count)] + name.utf8 + body }
        func zeros(_ count: Int) -> [UInt8] { [UInt8](repeating: 0, count: count) }
        let sphere = box("sv3d", box("svhd", zeros(5)) + box("proj", box("prhd", zeros(16)) + box("equi", zeros(20))))
        let added = kind == "360°" ? sphere : box("dvcC", [1, 0, 5 << 1, 0x0D] + zeros(20))
        let url = try bench.make("a.mp4", "\(VideoBench.counting) -t 0.1")
        var bytes = try Data(contentsOf: url)
        let index = try #require(bytes.range(of: Data("moov".utf8))).lowerBound
        func start(of name: String) throws -> Int {
            try #require(bytes[index...].range(of: Data(name.utf8))).lowerBound - 4
        }
        for name in ["moov", "trak", "mdia", "minf", "stbl", "stsd", "avc1"] {
            let place = try start(of: name)
            let size = Int(bytes[place + 2]) << 8 + Int(bytes[place + 3]) + added.count
            (bytes[place + 2], bytes[place + 3]) = (UInt8(size >> 8), UInt8(size & 255))
        }
        bytes.insert(contentsOf: added, at: try start(of: "avcC"))
        try bytes.write(to: url)
        let error = refusal { try bench.open(url) }
        #expect(error?.description.contains(kind) == true && error?.description.contains("filter") == true)
    }
}
