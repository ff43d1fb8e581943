import Foundation
import Rostrum
import RostrumMedia
import Testing

/// Nothing of the user's is lost or leaked, and folders are taken as they are.
@Suite struct UsersFilesTests {
    private let scratch: Scratch
    private let quick = "--engine classic --size 32x18 --threads 1"

    init() throws {
        scratch = try Scratch()
        try scratch["d"].makeFolder()
        _ = try scratch.make("d/a.mp4", ffmpeg: "-f lavfi -i testsrc2=s=64x36:r=10:d=0.3 -preset ultrafast")
        _ = try PhotoFixtures.save(as: scratch["d/a.jpg"])
    }

    private func replace(_ name: String, inputs: [URL] = [], meanwhile: () throws -> Void = {}) throws {
        let file = try OutputFile(scratch[name], overwrite: true, inputs: inputs)
        try file.append("new")
        try meanwhile()
        try file.commit()
    }

    @Test(arguments: [
        "slideshow d -o d/a.mp4", "slideshow d -o d/a.jpg", "slideshow list.txt -o here/a.mp4",
        "slideshow d -o hard.jpg", "reframe d -o 'd/{name}.jpg'",
    ])
    func anOriginalInAnInputFolderIsNeverReplaced(line: String) throws {
        let result = try scratch.shell(
            """
            cp d/a.jpg d/b.jpg; cp -r d before; echo d > list.txt; ln -s d here; ln d/a.jpg hard.jpg
            rostrum \(line) \(quick) --overwrite; echo $?; diff -r before d
            """)
        #expect(result.text == "1\n" && result.errors.contains("also an input"), "\(result.errors)")
    }

    @Test func everyVideoIsDoneAndASecondRunRedoesTheSameFiles() throws {
        let run = "rostrum reframe d --engine classic --threads 1 --overwrite"
        let result = try scratch.shell(
            "ffmpeg -v error -i d/a.mp4 d/b.flv; cp d/a.mp4 d/c; mkdir d/more; \(run) -q && \(run) && LC_ALL=C ls d | xargs"
        )
        #expect(result.text == "a.9x16.mp4 a.jpg a.mp4 b.9x16.mp4 b.flv c c.9x16.mp4 more\n", "\(result.errors)")
        for part in ["as not videos: 'a.jpg'", "as subfolders: 'more'", "3 files: 3 done."] {
            #expect(result.errors.contains(part), "\(result.errors)")
        }
    }

    @Test func aFilmInItsOwnFolderIsRedoneUntilSomeoneChangesIt() throws {
        let run = "rostrum slideshow d \(quick) --duration 0.2 --overwrite"
        let result = try scratch.shell(
            """
            \(run) -o d/film.mp4 && \(run) -o d/film.mp4 && \(run) -o t.json && grep -c '"path"' t.json
            echo more >> d/film.mp4; \(run) -o d/film.mp4; echo $?
            """)
        #expect(result.text == "1\n1\n", "\(result.errors)")
    }

    @Test(arguments: ["600", "664", "444"])
    func aReplacedFileKeepsItsPermissionsAndIsPrivateUntilThen(mode: String) throws {
        try scratch.shell("echo old > out; chmod \(mode) out; ln -s out link")
        try replace("link") {
            let meanwhile = try scratch.shell("stat -c %a .*.part").text
            #expect(meanwhile == "600\n")
        }
        #expect(try scratch.shell("stat -c %a out; readlink link; cat out").text == "\(mode)\nout\nnew")
    }

    @Test func aLinkToNothingIsWrittenThrough() throws {
        try scratch.shell("ln -s d/later link")
        try replace("link")
        #expect(try scratch.shell("readlink link; cat d/later").text == "d/later\nnew")
    }

    @Test func aDeadRunsPartIsClearedAwayAndALivingOnesIsNot() throws {
        let living = try OutputFile(scratch["out/living"], overwrite: false, inputs: [])
        let dead = living.temporaryURL.deletingPathExtension().path + "0.part"
        let result = try scratch.shell("echo x > \(dead); rostrum crop d/a.jpg \(quick) -o out/")
        try living.commit()
        #expect(result.status == 0 && !FileManager.default.fileExists(atPath: dead))
    }

    @Test(arguments: ["echo x >> d/a.mp4", "cp -p d/a.mp4 b; mv b d/a.mp4", "rm d/a.mp4"])
    func aSourceThatChangesGivesNoOutput(change: String) throws {
        let error = refusal {
            try replace("out", inputs: [scratch["d/a.mp4"]]) { try scratch.shell(change) }
        }
        #expect(error?.file == scratch["d/a.mp4"] && scratch.contents == ["d"])
    }

    @Test func anOpenVideoKnowsThatItWasReplaced() throws {
        let video = try VideoFile(url: scratch["d/a.mp4"], limits: Limits())
        try video.checkUnchanged()
        try scratch.shell("cp d/a.mp4 new; mv new d/a.mp4")
        #expect(throws: RostrumError.self) { try video.checkUnchanged() }
    }

    @Test func aNameThatIsNotUTF8OpensUnlessAnotherReadsTheSame() throws {
        let crop = "rostrum crop d \(quick) --json"
        let result = try scratch.shell(
            "mv d/a.jpg d/$'caf\\xe9.jpg'; \(crop) | wc -l; cp d/*.jpg d/$'caf\\xe8.jpg'; \(crop); echo $?")
        #expect(result.text == "1\n1\n" && result.errors.contains("not UTF-8 text; rename it"), "\(result.errors)")
    }

    @Test func noPictureHoldsWhatThePhotosTagsSay() throws {
        var bytes = try Data(contentsOf: scratch["d/a.jpg"])
        let segments: [(UInt8, String)] = [
            (0xE1, "Exif\0\0MM\0*\0\0\0\u{8}\0\0Atlantis"), (0xE1, "http://ns.adobe.com/xap/1.0/\0Atlantis"),
            (0xED, "Photoshop 3.0\0Atlantis"), (0xFE, "Atlantis"),
        ]
        for (marker, text) in segments {
            bytes.insert(contentsOf: [0xFF, marker, 0, UInt8(text.utf8.count + 2)] + text.utf8, at: 2)
        }
        try bytes.write(to: scratch["d/a.jpg"])
        let result = try scratch.shell(
            """
            rostrum crop d/a.jpg \(quick) -o o/a.jpg -o o/a.png -o o/a.webp &&
            rostrum saliency d/a.jpg --engine classic -o o/b.jpg && rostrum slideshow d/a.jpg \(quick) -o o/c.png &&
            grep -l Atlantis d/* o/*
            """)
        #expect(result.text == "d/a.jpg\n", "\(result.errors)")
    }

    @Test(arguments: [
        ("convert -size 60x40 xc:gray b.png; rostrum crop b.png --engine classic", "Found no subject in 'b.png'"),
        ("echo > t.json; rostrum render t.json", "is empty"),
        ("rostrum reframe d/a.mp4 --engine classic -o cover.jpg", "a contact sheet of the shots"),
        (
            "rostrum slideshow d/a.jpg --engine classic --duration 86000 --fps 1000 -o a.otio",
            "frames are past the limit"
        ),
        ("yes a | head -100001 > l.txt; rostrum slideshow l.txt", "limit of 100000 lines"),
    ])
    func theTrueCauseIsGiven(line: String, message: String) throws {
        let result = try scratch.shell(line)
        #expect(result.errors.contains(message), "\(result.errors)")
    }

    @Test func musicStartsWhereItsLoopHasComeTo() throws {
        _ = try scratch.make("m.wav", ffmpeg: "-f lavfi -i aevalsrc=sin(2000*t*t):d=1:s=48000")
        let result = try scratch.shell(
            """
            rostrum slideshow d/a.jpg \(quick) --duration 0.2 --music m.wav -o t.json
            for start in 0.5 9000000.5 0; do
                sed 's/"fadeOut": 2/"start": '$start', "fadeOut": 0/' t.json > u.json
                rostrum render u.json -o $start.mkv && ffmpeg -v error -i $start.mkv -vn -f md5 -
            done
            """)
        let sums = result.text.split(separator: "\n")
        #expect(sums.count == 3 && sums[0] == sums[1] && sums[0] != sums[2], "\(result.errors)")
    }
}
