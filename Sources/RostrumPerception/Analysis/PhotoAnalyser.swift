/// Looks at a photo, as closely as a job needs. A photo is worth more time than a frame of video.
package struct PhotoAnalyser {
    /// What the result is for.
    package enum Purpose: Equatable {
        /// One heat map, with its boxes.
        case saliency(Saliency.Kind)
        /// A window, or a box of this kind.
        case crop(Saliency.Kind)
        /// A move that keeps every face whole.
        case slide
        /// Everything that is in it.
        case subjects
    }

    private let engine: any SaliencyEngine
    private let size: PixelSize
    private let purpose: Purpose

    /// - Parameter size: The photo's own.
    package init(engine: any SaliencyEngine, size: PixelSize, purpose: Purpose) {
        (self.engine, self.size, self.purpose) = (engine, size, purpose)
    }

    /// The least size at which the photo should be decoded.
    package var readingSize: PixelSize {
        guard case .saliency = purpose else { return size.scaled(toArea: max(300_000, closeSize.area)) }
        return (engine as? any LookingCloser)?.studySize(for: size) ?? engine.inputSize(for: size)
    }

    /// Twice a look's size each way leaves the detail that a close look for faces needs.
    private var closeSize: PixelSize { size.scaled(toArea: min(size.area, 4 * engine.inputSize(for: size).area)) }

    /// - Parameter picture: Gives the photo at the size that is asked for.
    package func look(at picture: (PixelSize) throws -> Picture) throws -> Look {
        var look = try engine.look(at: picture(engine.inputSize(for: size)))
        if let closer = engine as? any LookingCloser, needsFineAttention(after: look) {
            look.attention = try closer.attention(in: picture(closer.studySize(for: size)), refining: look.attention)
        }
        if let closer = engine as? any LookingCloser, purpose == .subjects {
            look.objects = try closer.objects(in: picture(closer.studySize(for: size)), refining: look.objects)
        }
        if needsSmallFaces(after: look) { look.faces = try engine.faces(in: picture(closeSize), beside: look) }
        return look
    }

    /// The look, with what else the analysis of a shot reads.
    package func sighting(of look: Look, picture: (PixelSize) throws -> Picture) throws -> Sighting {
        var sighting = Sighting(time: 0, look: look)
        let measured = try picture(Surface.measuringSize(for: size))
        sighting.detail = measured.detail
        if purpose == .subjects || purpose == .slide { sighting.surface = try Surface(measured) }
        return sighting
    }

    /// The second look doubles the time. It moves attention's own box a lot, but hardly betters a wide window.
    private func needsFineAttention(after look: Look) -> Bool {
        switch purpose {
        case .saliency(let kind): kind == .attention
        case .crop(let kind): kind == .attention || Saliency(look: look, kind: kind, revision: 0).union == nil
        case .slide: true
        case .subjects: false
        }
    }

    private func needsSmallFaces(after look: Look) -> Bool {
        switch purpose {
        case .saliency: false
        // Where a glance finds several small faces, it has probably missed others.
        case .crop: look.faces.count { $0.box.area < 0.01 } > 1
        case .slide, .subjects: true
        }
    }
}
