extension LearnedEngine {
    /// About how many patches the look at each person sees. `masks/views.py` in `Sources/Training` has the same.
    private static let portraitTokens = 256
    /// The room left round a person for that look, as a share of their longer side.
    private static let portraitMargin = 0.12
    /// The most people who get a look of their own, which bounds the time that a crowd takes.
    private static let mostPortraits = 16
    /// A doubtful box is worth a look, which finds nobody if the box is wrong.
    private static let leastPersonConfidence = 0.3
    /// A part of the mask gets a look of its own unless this share of it lies in the people's boxes.
    private static let boxedShare = 0.6
    /// How much the coarser of the two looks at the whole picture counts.
    private static let coarserLookWeight: Float = 0.3
    /// How much those looks still count beside a person's own.
    private static let sceneWeight: Float = 0.25

    /// Outlines each person in a picture at its full size. It finds the people in two looks at the whole picture, looks
    /// again at each, and then moves the mask's edges onto the photo's.
    package func people(in picture: Picture) throws -> SubjectMask {
        let (scene, boxes) = try surveyPeople(in: picture)
        let portraits = try boxes.map { try portrait(of: $0, in: picture, scene: scene) }
        guard let group = GroupMask(portraits, scene: scene, of: picture.size) else {
            return SubjectMask(emptyAt: picture.size)
        }
        let guide = picture.resized(to: group.logits.size, region: group.region.inFractions(of: picture.size))
        return try SubjectMask(of: picture, region: group.region, guide: guide, logits: group.logits) {
            SubjectMap($0, owners: group.owners)
        }
    }

    /// The logits of anyone, and of the person who is framed, in a picture of whole patches.
    package func peopleMaps(of input: Picture) throws -> [Plane] {
        try workspaces.lend { try people(backbone.taps(of: input, count: people.taps, in: $0), in: $0) }
    }

    /// The logits that anyone is at each place, and the boxes that are worth a closer look, surest first.
    private func surveyPeople(in picture: Picture) throws -> (scene: Plane, boxes: [FractionRect]) {
        func look(at input: Picture) throws -> (logits: Plane, found: [Detection]) {
            try workspaces.lend { workspace in
                let taps = try backbone.taps(of: input, count: Backbone.tapLayers.count, in: workspace)
                return (try people(taps, in: workspace)[0], try objects(taps, in: workspace).detections)
            }
        }
        let glance = try look(at: picture.resized(toTokens: Self.glanceTokens))
        var study = try look(at: picture.resized(toTokens: Self.studyTokens).mirrored)
        for index in study.found.indices { study.found[index].box.x = 1 - study.found[index].box.maxX }
        let scene = study.logits.mirrored.mixed(with: glance.logits, by: Self.coarserLookWeight)
        let found = ObjectDecoder.joining(glance.found, study.found)
            .filter { $0.kind == .person && $0.confidence >= Self.leastPersonConfidence }.map(\.box)
        let missed = SubjectMap.blobs(in: scene.sigmoid).map(\.box)
            .filter { $0.area(outside: found) > (1 - Self.boxedShare) * $0.area }
        return (scene, Array((found + missed).prefix(Self.mostPortraits)))
    }

    private func portrait(of box: FractionRect, in picture: Picture, scene: Plane) throws -> GroupMask.Portrait {
        let pixels = box.inPixels(of: picture.size)
        let region = pixels.padded(by: Self.portraitMargin * max(pixels.width, pixels.height))
            .wholePixels(in: picture.size)
        let window = region.inFractions(of: picture.size)
        let (input, guide) = Self.views(of: region, in: picture, tokens: Self.portraitTokens)
        let maps = try peopleMaps(of: input)
        let coarse = maps[0].mixed(with: scene, region: window, by: Self.sceneWeight)
        let anyone = try workspaces.lend { try edges.refine(coarse, on: guide, in: $0) }
        return GroupMask.Portrait(region: region, anyone: anyone, framed: maps[1])
    }
}
