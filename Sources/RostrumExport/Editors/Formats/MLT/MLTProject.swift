/// MLT XML, which `melt` plays, laid out as a project of Shotcut or of Kdenlive.
struct MLTProject: EditorFormat {
    static let fileExtension: String = "mlt"

    static func abilities(for target: EditorOptions.Target?) -> Abilities {
        Abilities(soundTracks: false, stills: [.jpeg, .png, .bmp], turnsStills: true)
    }

    let edit: Edit
    let export: Export

    func text() throws -> String {
        let links = edit.media.map(\.link) + edit.music.pieces.map(\.link)
        if let link = links.first(where: { !$0.path.unicodeScalars.allSatisfy(Markup.allows) }) {
            throw RostrumError.writing(
                export.url, cause: "XML cannot hold a control character in the name of '\(link.localURL.displayPath)'",
                remedy: "rename that file")
        }
        return export.options.target == .kdenlive
            ? KdenliveProject(edit: edit, export: export).document(["producer": KdenliveProject.binID])
            : ShotcutProject(edit: edit, export: export).document()
    }
}
