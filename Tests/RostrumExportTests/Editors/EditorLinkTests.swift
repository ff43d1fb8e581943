import Foundation
import Rostrum
import RostrumMedia
import Testing

@Suite struct EditorLinkTests {
    private typealias Fixtures = EditorFixtures

    private func track(at path: String) -> Track { Fixtures.panCutZoom(Fixtures.source(URL(fileURLWithPath: path))) }

    private func names(in folder: URL) throws -> [String] {
        try FileManager.default.contentsOfDirectory(atPath: folder.path).sorted()
    }

    @Test(arguments: [Fixtures.hostileName, "]]><!--\u{2028}$(x)`\n.mov", "e\u{301} 日本語 #?+.mov"])
    func aHostileNameLinksToItselfAndStaysText(name: String) throws {
        let scratch = try Scratch()
        let path = "/a */ b/" + name
        var texts: [String: String] = [:]
        for format in Fixtures.extensions {
            texts[format] = try Fixtures.export(track(at: path), to: scratch["<&'\">.\(format)"]).text
        }
        for (format, link, prefix) in [
            ("fcpxml", "//media-rep/@src", "file://"), ("xml", "//pathurl", "file://localhost"),
        ] {
            let address = try ExportReader.strings(link, in: scratch["<&'\">.\(format)"])[0]
            #expect(address.removingPercentEncoding == prefix + path)
            #expect(address.wholeMatch(of: /file:[A-Za-z0-9\/%._~-]+/) != nil)
        }
        #expect(
            try ExportReader.strings("//project/@name", in: scratch["<&'\">.fcpxml"]) == ["<&'\"> for Final Cut Pro"])
        #expect(try ExportReader.strings("//*[@name='resource']", in: scratch["<&'\">.mlt"]).last == path)
        let opened = try ExportReader.runAfterEffects(scratch["<&'\">.jsx"], printing: "files")
        #expect(try JSONDecoder().decode([String].self, from: opened) == [path])
        let target = try #require(texts["otio"]?.split(separator: "\n").first { $0.contains("target_url") })
        #expect(
            try JSONDecoder().decode([String: String].self, from: Data("{\(target.dropLast())}".utf8)) == [
                "target_url": path
            ])
        #expect(texts["css"]?.components(separatedBy: "*/").count == 2)
    }

    @Test func aNameThatXMLCannotHoldIsRefusedWhereItCannotBeEncoded() throws {
        let scratch = try Scratch()
        try Fixtures.export(track(at: "/a\u{1}.mov"), to: scratch["a.xml"])
        #expect(try ExportReader.strings("//pathurl", in: scratch["a.xml"]) == ["file://localhost/a%01.mov"])
        #expect(throws: RostrumError.self) { try Fixtures.export(track(at: "/a\u{1}.mov"), to: scratch["a.mlt"]) }
        #expect(scratch.contents == ["a.xml"])
    }

    @Test(arguments: [
        [
            "/Volumes/My Work/", "file:///Volumes/My%20Work/t.mov", "file://localhost/Volumes/My%20Work/t.mov",
            "/Volumes/My Work/t.mov",
        ],
        [
            #"D:\My Work\"#, "file:///D:/My%20Work/t.mov", "file://localhost/D%3A/My%20Work/t.mov",
            #"D:\\My Work\\t.mov"#,
        ],
        ["e:", "file:///e:/t.mov", "file://localhost/e%3A/t.mov", #"e:\\t.mov"#],
        [#"\\nas\share"#, "file://nas/share/t.mov", "file://nas/share/t.mov", #"\\\\nas\\share\\t.mov"#],
        ["/", "file:///t.mov", "file://localhost/t.mov", "/t.mov"],
    ])
    func aMediaRootGivesLinksAsTheEditingMachineSeesThem(row: [String]) throws {
        let scratch = try Scratch()
        for (format, link) in zip(["fcpxml", "xml", "otio"], row.dropFirst()) {
            let text = try Fixtures.export(track(at: "/here/t.mov"), to: scratch["a." + format]) {
                $0.mediaRoot = row[0]
            }.text
            #expect((text.contains("\"\(link)\"") || text.contains(">\(link)<")) && !text.contains("here"))
        }
    }

    @Test func aMediaRootKeepsTheFoldersBeneathIt() throws {
        let scratch = try Scratch()
        var track = track(at: "/cards/a/t.mov")
        track.sources.append(Fixtures.source(URL(fileURLWithPath: "/cards/ab/c/t.mov")))
        (track.sources[1].id, track.clips[1].source) = ("w", "w")
        try Fixtures.export(track, to: scratch["a.fcpxml"]) { $0.mediaRoot = "/m" }
        #expect(
            try ExportReader.strings("//@src", in: scratch["a.fcpxml"]) == [
                "file:///m/a/t.mov", "file:///m/ab/c/t.mov",
            ])
    }

    @Test func gatheringCopiesAndConvertsAndReplacesNothing() throws {
        let scratch = try Scratch()
        var track = try Fixtures.slideshow(in: scratch)
        track.sources[0].url = try scratch.make(
            "wide.webp", ffmpeg: "-f lavfi -i \(Fixtures.gradient("200x150")) -frames:v 1")
        let (project, media) = (scratch["out/a.fcpxml"], scratch["out/media"])
        #expect(try Fixtures.export(track, to: project).notes.contains { $0.contains("copies of the WebP photos") })
        #expect(try names(in: media) == ["wide.jpg"], "What the editor cannot open is converted unasked.")
        try Data("mine".utf8).write(to: media.appendingPathComponent("tall.jpg"))

        for _ in 1...2 { try Fixtures.export(track, to: project) { $0.gathersMedia = true } }
        #expect(try names(in: media) == ["tall-2.jpg", "tall.jpg", "tune.wav", "wide.jpg"])
        #expect(try Data(contentsOf: media.appendingPathComponent("tall.jpg")) == Data("mine".utf8))
        #expect(
            try Data(contentsOf: media.appendingPathComponent("tall-2.jpg")) == Data(contentsOf: track.sources[1].url))
        let converted = try PhotoReader.info(at: media.appendingPathComponent("wide.jpg"), limits: Limits())
        #expect(converted.format == .jpeg && converted.size == track.sources[0].size)
        let links = try ExportReader.strings("//@src", in: project)
        #expect(
            links
                == ["wide.jpg", "tall-2.jpg", "tune.wav"].map { "file://\(media.resolvingSymlinksInPath().path)/\($0)" }
        )
    }

    @Test func gatheringForWindowsGivesNamesThatItAllows() throws {
        let scratch = try Scratch()
        var track = try Fixtures.slideshow(in: scratch)
        for (index, name) in ["a?.png", "A*.PNG"].enumerated() {
            try FileManager.default.moveItem(at: track.sources[index].url, to: scratch[name])
            track.sources[index].url = scratch[name]
        }
        try Fixtures.export(track, to: scratch["a.mlt"]) { ($0.gathersMedia, $0.mediaRoot) = (true, #"D:\media"#) }
        #expect(try names(in: scratch["media"]) == ["A_-2.PNG", "a_.png", "tune.wav"])
        #expect(try ExportReader.strings("//*[@name='resource']", in: scratch["a.mlt"]).contains("D:/media/A_-2.PNG"))
    }
}
