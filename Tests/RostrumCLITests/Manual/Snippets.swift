import Foundation
import Rostrum
import RostrumCamera

/// The manual's Swift blocks, word for word, so that the compiler checks them. Nothing here is run.
private struct Snippets {
    struct Frame {
        let width: Int
        let height: Int
        let heat: [Float]
        let time: Double
    }

    let studio = Studio()

    // MARK: README.md

    func reframe() async throws {
        try await Studio().reframe(URL(filePath: "talk.mp4"), to: URL(filePath: "talk.9x16.mp4"), aspect: .portrait)
    }

    // MARK: docs/live.md

    func live() async throws {
        try await Studio().reframeLive(
            URL(filePath: "/dev/stdin"), to: [Destination(URL(filePath: "tall.mkv"))], delay: 1.5)

        let (frames, camera) = AsyncStream<TimedPicture>.makeStream(bufferingPolicy: .bufferingNewest(8))
        // Your capture code calls camera.yield(TimedPicture(picture, time: seconds)) for each frame, and at the end:
        camera.finish()

        for try await shown in Studio().windows(inFrames: frames, aspect: .portrait, delay: 1) {
            for window in shown.windows { print(shown.time, "draw", window.rect, "at", window.place) }
        }
    }

    // MARK: docs/library.md

    func planChangeAndRender() async throws {
        let studio = Studio()
        var track = try await studio.plan(URL(filePath: "talk.mp4"), aspect: .portrait)
        for clip in track.clips {
            print(clip.span, clip.reason ?? "", clip.isUnsure ? "(worth a look)" : "")
        }

        let picture: PixelRect = track.sources[0].size.bounds
        var key: Track.Keyframe = track.clips[0].windows[0].keyframes[0]
        key.rect.midX = picture.midX
        key.interpolation = .easeInOut
        track.clips[0].windows[0].keyframes[0] = key

        var output = OutputOptions()
        output.overwrite = true
        let outcome = try await studio.render(track, to: URL(filePath: "tall.mp4"), output: output) { progress in
            print(progress.stage, progress.fraction ?? 0)
        }
        print(outcome.files, outcome.notes)

        do {
            try await studio.render(track, to: [URL(filePath: "tall.json"), URL(filePath: "tall.fcpxml")])
        } catch let error as RostrumError where error.kind == .outputExists {
            print(error)
        }
    }

    func studioForServer() -> Studio {
        var configuration = Studio.Configuration()
        configuration.threads = 4
        configuration.modelFolder = URL(filePath: "/opt/models")
        configuration.allowsDownloads = false
        configuration.limits.duration = 600
        return Studio(configuration)
    }

    // MARK: Sources/Rostrum/Rostrum.docc

    func planAndRender() async throws {
        let studio = Studio()
        let track = try await studio.plan(URL(filePath: "talk.mp4"), aspect: .portrait)
        try await studio.render(track, to: URL(filePath: "tall.mp4"))
    }

    // MARK: docs/reframing.md

    func reframeWithOptions() async throws {
        var options = ReframeOptions()
        options.responsiveness = 0.3
        options.follow = [.init(point: FractionPoint(x: 0.2, y: 0.5), time: 12)]
        let outcome = try await Studio().reframe(
            URL(filePath: "talk.mp4"),
            to: [
                Destination(URL(filePath: "tall.mp4")),
                Destination(URL(filePath: "square.mp4"), shape: .aspect(.square)),
            ],
            options: options)
        print(outcome.tracks[0].clips.filter(\.isUnsure).count, outcome.notes)
    }

    func planFromHeatMaps() throws {
        let heat = try HeatMap(width: 2, height: 1, values: [1, 0])
        let video = Track.Source(
            id: "talk", url: URL(filePath: "talk.mp4"), size: PixelSize(width: 1920, height: 1080),
            frameRate: FrameRate(30),
            frameCount: 30)
        let sightings = [0, 0.5].map { Sighting(time: $0, look: Look(attention: heat, objectness: heat)) }
        let track = try CameraOperator().track(
            of: video, sightings: sightings, size: PixelSize(width: 1080, height: 1920))
        print(track.duration)
    }

    // MARK: docs/shorts.md

    func shorts() async throws {
        var options = ReframeOptions()
        options.platform = .tiktok
        options.captions = .file(URL(filePath: "debate.srt"), style: .bold)
        options.parts = [10..<40, 125..<170]
        try await Studio().reframe(
            URL(filePath: "debate.mp4"),
            to: [
                Destination(URL(filePath: "first.mp4"), part: 0),
                Destination(URL(filePath: "first.jpg"), part: 0, cover: .best),
                Destination(URL(filePath: "both.mp4")),
            ],
            options: options)
    }

    // MARK: docs/photos.md

    func crop(photo: URL, output: URL) async throws {
        let studio = Studio()
        let crop = try await studio.crop(photo, to: output, shape: .size(width: 512, height: 512))
        print(crop.window)
    }

    func lift(photo: URL, output: URL) async throws {
        let subjects = try await studio.subjects(in: photo)
        print(subjects.bounds)

        var options = LiftOptions()
        options.selection = .at(FractionPoint(x: 0.5, y: 0.5))
        options.cropsToSubjects = true
        try await studio.lift(subjects, to: output, options: options)
    }

    func people(photo: URL, video: URL, output: URL) async throws {
        let people = try await studio.people(in: photo)
        print(people.bounds)

        for try await frame in studio.people(inVideo: video) {
            print(frame.time, frame.bounds, frame.mask.count)
        }

        var options = LiftOptions()
        options.background = .blur
        try await studio.liftPeople(inVideo: video, to: output, options: options)
    }

    func compare(photo: URL) async throws {
        let first = try await studio.featurePrint(of: photo)
        let corner = try await studio.featurePrint(of: photo, region: FractionRect(x: 0, y: 0, width: 0.5, height: 0.5))
        print(try first.distance(to: corner))
    }

    // MARK: docs/saliency.md

    func region(photo: URL) async throws {
        let left = FractionRect(x: 0, y: 0, width: 0.5, height: 1)
        let faces = try await studio.faces(in: photo, region: left)
        print(faces)
    }

    func saliency(photo: URL, size: PixelSize) async throws {
        let studio = Studio()
        let saliency = try await studio.saliency(of: photo, options: SaliencyOptions(kind: .objectness))
        if let box = saliency.union { print(box.inPixels(of: size)) }
    }

    func landmarks(photo: URL) async throws {
        for face in try await studio.faces(in: photo, landmarks: true) {
            guard let landmarks = face.landmarks, let quality = face.captureQuality else { continue }
            print(landmarks[.leftPupil][0].x, landmarks.allPoints.count, quality)
        }
    }

    func saliency(video: URL) async throws {
        let analysis = studio.saliency(inVideo: video)
        for try await frame in analysis {
            print(frame.frame, frame.time, frame.shot, frame.saliency.salientObjects)
        }
        print(analysis.notes)  // Such as that the file is cut short.
    }

    func track(video: URL) async throws {
        let box = FractionRect(x: 0.4, y: 0.3, width: 0.2, height: 0.4)
        for try await found in studio.track(box, at: 2.5, inVideo: video) where found.isVisible {
            print(found.time, found.box, found.confidence)
        }
    }

    // MARK: docs/slideshows.md

    func slideshow(cover: URL, folder: URL, song: URL, film: URL) async throws {
        var options = SlideshowOptions()
        options.music = [song]
        options.length = .music
        options.changesOnBeats = true
        let stops = [Slide.Stop(.face(0), name: "The bride"), Slide.Stop(.point(FractionPoint(x: 0.6, y: 0.7)))]
        let slides = [Slide(cover, duration: 9, stops: stops, caption: "June 1952"), Slide(folder)]
        let outcome = try await Studio().slideshow(of: slides, to: [Destination(film)], options: options)
        for error in outcome.skipped { print(error) }
    }

    // MARK: docs/subjects.md

    func subjects(studio: Studio, video: URL, photo: URL) async throws {
        for subject in try await studio.subjects(inVideo: video) where subject.kind == .person {
            print(subject.id, subject.path.span, subject.state(at: 2)?.measures.speaking ?? 0)
        }
        let pets = try await studio.detect(in: photo, options: DetectOptions(kinds: [.cat, .dog]))
        print(pets.subjects.map(\.box))
    }

    // MARK: docs/own-models.md

    func modelAsEngine(photo: URL) async throws {
        var model = PictureModel(URL(filePath: "gaze.onnx"))
        model.levels = .imageNet
        var configuration = Studio.Configuration()
        configuration.engine = .onnx(model)
        let saliency = try await Studio(configuration).saliency(of: photo)
        print(saliency)
    }

    func modelOutputs(photo: URL, video: URL) async throws {
        var model = PictureModel(URL(filePath: "detector.onnx"))
        model.scaling = .scaleFit
        model.inputs = ["threshold": try ModelTensor(shape: [1], values: [0.4])]
        let result = try await studio.run(model, on: photo)
        if let box = result.outputs["boxes"]?.values, box.count >= 4 {
            print(result.place(FractionRect(x: box[0], y: box[1], width: box[2], height: box[3])))
        }
        for try await frame in studio.run(model, onVideo: video) { print(frame.time, frame.result.outputs.keys) }
    }

    // MARK: docs/reading.md

    func read(photo: URL, video: URL) async throws {
        for line in try await studio.text(in: photo) { print(line.text, line.box, line.confidence) }
        try await studio.subtitles(
            inVideo: video, to: [URL(filePath: "film.srt")], options: ReadOptions(languages: ["fra"]))
    }

    // MARK: docs/names.md

    func followByName(studio: Studio, video: URL, photo: URL, output: URL) async throws {
        var reframing = ReframeOptions()
        reframing.followedNames = ["the red car"]
        try await studio.reframe(video, to: output, options: reframing)

        var detecting = DetectOptions(kinds: [])
        detecting.names = ["a red car"]
        for match in try await studio.detect(in: photo, options: detecting).matches {
            print(match.name, match.box, match.confidence)
        }
    }

    func classify(studio: Studio, photo: URL) async throws {
        let labels = try await studio.classify(photo).labels
        let tags = labels.filter { $0.hasMinimumRecall(0.1, forPrecision: 0.9) }
        print(tags.map(\.identifier), Classification.vocabulary.count)
    }

    // MARK: docs/track-format.md

    func trim(file: URL, folder: URL, movedFolder: URL) throws {
        var track = try Track(contentsOf: file)
        try track.relinkMissingFiles(in: movedFolder)
        let opening = try track.trimmed(to: 0..<10)
        try opening.json(relativeTo: folder).write(to: folder.appendingPathComponent("opening.json"))
    }

    // MARK: docs/vision.md

    func steady(frames: [Frame], show: ([SaliencyFrame]) -> Void) throws {
        var smoother = SaliencySmoother(kind: .objectness)
        for (index, frame) in frames.enumerated() {
            let map = try HeatMap(width: frame.width, height: frame.height, values: frame.heat)
            let saliency = Saliency(look: Look(attention: map, objectness: map), kind: .objectness, revision: 1)
            show(smoother.add(SaliencyFrame(frame: index, time: frame.time, shot: 0, saliency: saliency)))
        }
        show(smoother.finish())
    }
}
