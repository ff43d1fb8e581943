import Foundation
import Testing

/// The scripts that bring rostrum to other systems.
@Suite struct PackagingTests {
    private let scratch: Scratch

    init() throws { scratch = try Scratch() }

    private func script(_ name: String) -> String { Tool.root.appendingPathComponent(".ci/\(name)").path }

    @Test func theDebianPackagesPagesHaveWhatTheyLinkTo() throws {
        try Tool.output(of: [script("copy-docs"), scratch.url.path])
        let names = try FileManager.default.subpathsOfDirectory(atPath: scratch.url.path)
        #expect(Set(names).isSuperset(of: ["README.md", "docs/track.schema.json", "docs/install.md"]))
        for name in names where name.hasSuffix(".md") {
            let folder = scratch[name].deletingLastPathComponent()
            for link in try ManualPage(scratch[name]).relativeLinks {
                let target = folder.appendingPathComponent(link.components(separatedBy: "#")[0])
                #expect(FileManager.default.fileExists(atPath: target.path), "\(name) links to \(link).")
            }
        }
    }

    /// With stand-ins for `uname` and `brew`, which say that this is a Mac that has only zimg.
    @Test func onAMacEachMissingFormulaIsInstalledOnce() throws {
        let standIns = [
            "uname": "echo Darwin", "brew": #"if [ "$1" = list ]; then [ "$2" = zimg ]; else echo "$2"; fi"#,
        ]
        for (name, line) in standIns {
            try "#!/bin/sh\n\(line)\n".write(to: scratch[name], atomically: true, encoding: .utf8)
            chmod(scratch[name].path, 0o755)
        }
        let path = scratch.url.path + ":" + (ProcessInfo.processInfo.environment["PATH"] ?? "")
        func formulae(for command: String...) throws -> [Substring] {
            let result = try Tool.run(command, in: Tool.root, environment: ["PATH": path, "MAKEFLAGS": ""])
            #expect(result.status == 0, "\(result.errors)")
            return result.text.split(separator: "\n")
        }
        let named = try formulae(for: script("need"), "libavcodec-dev", "libzimg-dev", "xvfb", "libavutil-dev")
        #expect(named == ["ffmpeg"])
        let all = try formulae(for: "make", "--silent", "--no-print-directory", "libraries", "test-programs")
        #expect(Set(all).isSuperset(of: ["ffmpeg", "pkgconf", "libheif", "coreutils"]))
    }
}
