import Foundation
import Rostrum
import Testing

/// Real files in, tracks out. The classic engine serves, since these are about the film rather than its framing.
@Suite struct SlideshowTests {
    private let scratch: Scratch
    private let studio: Studio
    private let jpeg: Data

    init() throws {
        scratch = try Scratch()
        var configuration = Studio.Configuration()
        configuration.engine = .classic
        studio = Studio(configuration)
        jpeg = try Self.photo.get()
    }

    private static let photo: Result<Data, any Error> = Result {
        let scratch = try Scratch()
        defer { withExtendedLifetime(scratch) {} }
        let picture = "color=gray:64x48,drawbox=40:10:10:10:red:fill"
        return try Data(contentsOf: scratch.make("a.jpg", ffmpeg: "-f lavfi -i \(picture) -frames:v 1"))
    }

    @discardableResult
    private func photo(_ name: String, taken: String? = nil) throws -> URL {
        var data = jpeg
        if let taken {
            // An EXIF block whose first directory points to a second, which holds only the date taken.
            let first: [UInt8] = [0, 1, 0x87, 0x69, 0, 4, 0, 0, 0, 1, 0, 0, 0, 26, 0, 0, 0, 0]
            let second: [UInt8] = [0, 1, 0x90, 0x03, 0, 2, 0, 0, 0, 20, 0, 0, 0, 44, 0, 0, 0, 0]
            let exif: [UInt8] = Array("Exif\0\0MM\0*\0\0\0\u{8}".utf8) + first + second + Array("\(taken)\0".utf8)
            data.insert(contentsOf: [0xFF, 0xE1, 0, UInt8(exif.count + 2)] + exif, at: 2)
        }
        try data.write(to: scratch[name])
        return scratch[name]
    }

    private func plan(_ inputs: [URL], _ change: (inout SlideshowOptions) -> Void = { _ in }) async throws -> Track {
        var options = SlideshowOptions()
        options.move = .hold
        change(&options)
        return try await studio.slideshow(inputs, to: [], options: options).tracks[0]
    }

    private func list(_ text: String) throws -> URL {
        try Data(text.utf8).write(to: scratch["list.txt"])
        return scratch["list.txt"]
    }

    @Test func theDefaultsAreThoseOfTheManual() async throws {
        let outcome = try await studio.slideshow([photo("b.jpg"), photo("a.jpg")], to: [])
        let track = outcome.tracks[0]
        #expect(track.size == PixelSize(width: 1920, height: 1080) && track.frameRate == FrameRate(30))
        #expect(track.clips.map(\.source) == ["b.jpg", "a.jpg"] && track.duration == 9)
        #expect(track.clips.map { [$0.fadeIn, $0.dissolve, $0.fadeOut] } == [[1, 0, 0], [0, 1, 1]])
        #expect(outcome.notes.contains { $0.contains("enlarged") && $0.contains("b.jpg") })
    }

    @Test func photosStartAndEndByTheRule() async throws {
        let track = try await plan(Array(repeating: photo("a.jpg"), count: 10)) {
            ($0.length, $0.transitionDuration, $0.frameRate) = (.perPhoto(2.1), 0.5, FrameRate(24000, 1001))
        }
        #expect(track.clips.count == 10 && track.sources.count == 1)
        for (index, placement) in Timeline(track).placements.enumerated() {
            let start: Double = 1.6 * Double(index)
            let end: Double = placement.start + placement.duration
            #expect(abs(placement.start - start) < 0.021 && abs(end - start - 2.1) < 0.021)
        }
    }

    @Test(arguments: SlideshowOptions.Transition.allCases, [1.0, 61.5])
    func aTotalLengthIsMet(transition: SlideshowOptions.Transition, total: Double) async throws {
        let track = try await plan(Array(repeating: photo("a.jpg"), count: 7)) {
            ($0.length, $0.transition) = (.total(total), transition)
        }
        #expect(track.duration == total)
        #expect((track.clips[3].dissolve > 0) == (transition == .dissolve))
        #expect((track.clips[3].fadeIn > 0 && track.clips[3].fadeOut > 0) == (transition == .fade))
    }

    @Test func theFilmCanBeFittedToItsMusic() async throws {
        let first = try scratch.make("a.wav", ffmpeg: "-f lavfi -i sine=d=3:r=8000")
        let second = try scratch.make("b.flac", ffmpeg: "-f lavfi -i sine=d=4.5:r=22050")
        let track = try await plan([photo("a.jpg"), photo("b.jpg")]) {
            ($0.music, $0.length) = ([first, second], .music)
        }
        #expect(track.duration == 7.5 && track.music?.files == [first, second])
    }

    @Test func aPhonesFolderRunsByNameAndSkipsWhatIsDamaged() async throws {
        for name in ["IMG_10.JPG", "img_2.jpg", ".hidden.jpg"] { try photo(name) }
        try photo("IMG_1.jpg", taken: "2020:01:01 10:00:00")
        for name in ["IMG_10.MOV", "IMG_10.AAE", "IMG_10.dng", "Thumbs.db", "IMG_3.jpg", "notes.txt"] {
            try Data("not a picture".utf8).write(to: scratch[name])
        }
        let outcome = try await studio.slideshow([scratch.url], to: [])
        #expect(outcome.tracks[0].clips.map(\.source) == ["IMG_1.jpg", "img_2.jpg", "IMG_10.JPG"])
        #expect(outcome.skipped.map { $0.file?.lastPathComponent } == ["IMG_3.jpg"])
    }

    @Test func aDatedFolderRunsByDateWithItsVideosAsShots() async throws {
        try photo("IMG_1.jpg", taken: "2021:05:01 10:00:00")
        try photo("IMG_3.jpg", taken: "2021:05:01 10:05:00")
        try photo("IMG_9.jpg", taken: "2020:12:31 23:00:00")
        _ = try scratch.make("VID_2.mp4", ffmpeg: "-f lavfi -i testsrc2=s=64x48:r=10:d=1 -preset ultrafast")
        let track = try await plan([scratch.url])
        #expect(track.clips.map(\.source) == ["IMG_9.jpg", "IMG_1.jpg", "VID_2.mp4", "IMG_3.jpg"])
        #expect(track.clips[2].span == .frames(0..<10) && track.clips.map(\.dissolve) == [0, 1, 0.5, 0.5])
    }

    @Test func aListGivesEachPhotoItsOwnSettings() async throws {
        for name in ["a.jpg", "my trip, 2.jpg"] { try photo(name) }
        let clean = "a.jpg\n\"my trip, 2.jpg\" 2.5 push-in @1,0\na.jpg 3\n"
        let typed =
            "\u{FEFF}# Trip\r\n a.jpg \r\n\r\nmy trip, 2.jpg;\tPush In; @1, 0; 2.5s # the best\r\n./a.jpg,0:03,,"
        let track = try await plan([list(clean)])
        #expect(track.clips.map(\.span) == [.seconds(5), .seconds(2.5), .seconds(3)])
        let end = try #require(track.clips[1].windows[0].keyframes.last).rect
        #expect(end.width < 60 && abs(end.maxX - 64) < 0.01 && end.y == 0)
        #expect(try await plan([list(typed)]) == track)
    }

    @Test(arguments: [
        "a.jpg;9;FIT;@0.3, 0.4;Zoom = 2,5;hold=1,5 s;name=“Anna’s”;@.7,.5;caption=„Whitby, #1“ # old\nday caption='See x.com now'",
        "a.jpg,9,fit,\"@0.3,0.4 zoom=2.5 hold=1.5 name=\"\"Anna’s\"\" @0.7,0.5\",\"caption=\"\"Whitby, #1\"\"\"\nday,\"caption=\"\"See x.com now\"\"\"",
        "Caption,File,Layout,Stops,Seconds,Notes\r\n\"Whitby, #1\",a.jpg,Fit,\"@0.3,0.4 zoom=2.5 hold=1.5 name=Anna’s @0.7,0.5\",9,\"two\r\nlines\"\r\nSee x.com now,day",
    ])
    func stopsAndWordsAreReadHoweverTheyAreSaved(text: String) async throws {
        try FileManager.default.createDirectory(at: scratch["day"], withIntermediateDirectories: true)
        for name in ["a.jpg", "day/b.jpg"] { try photo(name) }
        let stops = [
            Slide.Stop(.point(FractionPoint(x: 0.3, y: 0.4)), zoom: 2.5, hold: 1.5, name: "Anna’s"),
            Slide.Stop(.point(FractionPoint(x: 0.7, y: 0.5))),
        ]
        let slides = [
            Slide(scratch["a.jpg"], duration: 9, stops: stops, caption: "Whitby, #1", layout: .fit),
            Slide(scratch["day/b.jpg"], caption: "See x.com now"),
        ]
        let meant = try await studio.slideshow(of: slides, to: []).tracks[0]
        #expect(try await plan([list(text)]) { $0.move = .auto } == meant)
        let window = meant.clips[0].windows[0]
        #expect(window.place.width == 1440 && abs(window.keyframes[0].rect.width - 25.6) < 0.01)
    }

    @Test func aListSaysWhereAVideoStarts() async throws {
        _ = try scratch.make("a.mp4", ffmpeg: "-f lavfi -i testsrc2=s=64x48:r=10:d=3 -preset ultrafast")
        for text in ["a.mp4 start=0:01 1.5\na.mp4 start=2", "file,start (s),seconds\na.mp4,1,1.5\na.mp4,2"] {
            #expect(try await plan([list(text)]).clips.map(\.span) == [.frames(10..<25), .frames(20..<30)])
        }
    }

    @Test func stopsWithTooLittleTimeAreNoted() async throws {
        try photo("a.jpg")
        let outcome = try await studio.slideshow([list("a.jpg 3 @0.2,0.2 hold=4 @0.8,0.8")], to: [])
        #expect(outcome.tracks[0].duration == 3 && outcome.notes.contains { $0.contains("stops of") })
    }

    @Test(arguments: [
        ("a.jpg\na.jpg psuh-in", "line 2 has 'psuh-in'; write push-in"), ("a.jpg 2,5", "line 1 has two lengths"),
        ("a.jpg @300,200", "give fractions"), ("a.jpg 0", "The length of"), ("# nothing", "holds no photos"),
        ("b c.jpg 3", "b c.jpg'"), ("a\0.\0j\0", "UTF-8"), ("a.jpg caption=Day 2", "put it in double quotes"),
        ("a.jpg caption=\"Day 2", "no closing quote"), ("a.jpg zoom=2 @0.5,0.5", "zoom= before any stop"),
        ("a.jpg @0.5,0.5 zoom=1,5", "a comma in its zoom"), ("a.jpg @0.5,0.5 zoom=0.5", "from 1 to 10"),
        ("a.jpg captoin=\"x\"", "write caption="), ("a.jpg fit crop", "two layouts"), ("a.jpg @2", "@face2"),
    ])
    func aMistakeInAListIsNamed(text: String, message: String) async throws {
        try photo("a.jpg")
        let error = await refusal { try await plan([list(text)]) }
        #expect(error?.description.contains(message) == true, "\(error?.description ?? "")")
    }

    @Test(arguments: [
        "file,seconds\r\n#1.jpg,2.5\r\nday\\b.jpg,3\r\n", "Our trip;;\n;;\nPhoto;Length\n#1.jpg;2,5\nDAY/B.JPG;3\n",
        "sep=,\n\"#1.jpg\",\"2,5\"\n\"day/b.jpg 3\"", "#1.jpg 2.5 sec\r\"C:\\Users\\me\\day\\b.jpg\"\t3 s\r\u{1A}",
        "#a.jpg\n#1.jpg 2.5\nday 3 # as in a.jpg", "move,seconds,file\nhold,2.5,#1.jpg\n,3,day\n",
        "\tFile\tDuration (s)\n\t#1.jpg\t2,5\n\t\t\n# a.jpg\n\tday/b.jpg\t3\n",
        "#,Name,Path,Seconds,Rating,Notes\n1,Anna,#1.jpg,2.5,4,\"cut, then \"\"hold\"\"\"\n2,b.jpg,day/b.jpg,3,5,see a.jpg\n",
    ])
    func aListAsPeopleSaveItGivesTheSameFilm(text: String) async throws {
        try FileManager.default.createDirectory(at: scratch["day"], withIntermediateDirectories: true)
        for name in ["a.jpg", "#1.jpg", "day/b.jpg"] { try photo(name) }
        let clean = try await plan([list("./#1.jpg 2.5\nday/b.jpg 3\n")])
        for encoding in [String.Encoding.utf8, .utf16] {
            try #require(text.data(using: encoding)).write(to: scratch["list.csv"])
            var options = SlideshowOptions()
            options.move = .hold
            let outcome = try await studio.slideshow([scratch["list.csv"]], to: [], options: options)
            #expect(outcome.tracks == [clean] && outcome.skipped.isEmpty)
        }
    }

    @Test(arguments: [
        ("file,seconds,move\na.jpg,#N/A,hold", "line 2 has the spreadsheet's error #N/A"),
        ("a.jpg\n#REF!;3", "line 2 has the spreadsheet's error #REF!"),
        ("a.jpg\t#WERT!", "line 1 has the spreadsheet's error #WERT!"),
        ("file,rating\na.jpg,4", "line 2 has a number under 'rating'"),
        ("file;length (frames)\na.jpg;90", "line 2 has a number under 'length (frames)'"),
        ("file,seconds\na.jpg,2\n,3", "line 3 names no file"),
    ])
    func aCellThatCouldBeMisreadIsRefused(text: String, message: String) async throws {
        try photo("a.jpg")
        let error = await refusal { try await plan([list(text)]) }
        #expect(error?.description.contains(message) == true, "\(error?.description ?? "")")
    }

    @Test func undatedPhotosLeaveTheDatedOnesInOrder() async throws {
        for (day, name) in ["IMG_98", "DSC_1", "IMG_99", "IMG_1"].enumerated() {
            try photo(name + ".jpg", taken: "2024:07:0\(day + 1) 10:00:00")
        }
        for name in ["a scan.jpg", "DSC_2.jpg"] { try photo(name) }
        let names = ["IMG_98", "DSC_1", "DSC_2", "IMG_99", "IMG_1", "a scan"].map { $0 + ".jpg" }
        #expect(try await plan([scratch.url]).clips.map(\.source) == names)
    }

    @Test func anEditStandsForItsOriginalAndWhatIsPassedOverIsNamed() async throws {
        try photo("IMG_0002.jpg", taken: "2024:07:01 10:00:00")
        try photo("IMG_0001.jpg", taken: "2024:07:02 10:00:00")
        for name in ["IMG_E0002.jpg", "b(1).jpg", "b-bearbeitet(1).jpg", "c.jpg", "talk.jpg"] { try photo(name) }
        try Data("damaged".utf8).write(to: scratch["c-edited.jpg"])
        for (name, seconds) in [("IMG_0002.mov", 2), ("talk.mp4", 6)] {
            _ = try scratch.make(name, ffmpeg: "-f lavfi -i testsrc2=s=64x48:r=1:d=\(seconds) -preset ultrafast")
        }
        let outcome = try await studio.slideshow([scratch.url], to: [])
        #expect(
            outcome.tracks[0].sources.map(\.id)
                == ["IMG_E0002.jpg", "IMG_0001.jpg", "b-bearbeitet(1).jpg", "c.jpg", "talk.jpg", "talk.mp4"])
        for name in ["'IMG_0002.jpg'", "'b(1).jpg'", "'IMG_0002.mov'"] {
            #expect(outcome.notes.contains { $0.hasPrefix("Passed over") && $0.contains(name) })
        }
    }

    @Test func wrongOptionsAreRefused() async throws {
        let changes: [(inout SlideshowOptions) -> Void] = [
            { $0.length = .perPhoto(.nan) }, { $0.length = .total(0.07) }, { $0.length = .music }, { $0.speed = 0 },
            { $0.zoom = 0.5 }, { $0.transitionDuration = -1 }, { $0.frameRate = FrameRate(0) },
        ]
        let photos = Array(repeating: try photo("a.jpg"), count: 9)
        for change in changes {
            let error = await refusal { try await plan(photos, change) }
            #expect(error?.kind == .invalidOption)
        }
    }

    @Test func severalShapesAreTheSameOnAnyNumberOfThreads() async throws {
        let photos = try [photo("a.jpg"), photo("b.jpg"), photo("c.jpg")]
        var tracks: [[Track]] = []
        for threads in [1, 3] {
            var configuration = studio.configuration
            configuration.threads = threads
            let files = [scratch["wide\(threads).json"], scratch["tall\(threads).json"]]
            let outcome = try await Studio(configuration).slideshow(
                photos, to: [Destination(files[0]), Destination(files[1], shape: .aspect(.portrait))])
            #expect(try files.map { try Track(contentsOf: $0) } == outcome.tracks)
            tracks.append(outcome.tracks)
        }
        #expect(tracks[0] == tracks[1] && tracks[0].map(\.size.width) == [1920, 1080])
    }

    @Test func lengtheningOnePhotoLeavesTheOthersAlone() async throws {
        let track = try await plan(Array(repeating: photo("a.jpg"), count: 3)) { $0.move = .auto }
        var edited = track
        edited.clips[1].span = .seconds(7.31)
        func windows(_ track: Track) -> [Timeline.Layer] { Timeline(track).flatMap(\.layers).filter { $0.clip != 1 } }
        #expect(windows(edited) == windows(track) && edited.duration > track.duration + 2)
    }
}
