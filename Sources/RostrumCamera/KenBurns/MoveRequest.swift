/// The settings that hold for every photo of a film.
package struct KenBurnsStyle: Sendable {
    package var layout: Layout
    /// A multiple of the usual pace.
    package var speed: Double
    /// How close each push comes, or `nil` to go by the photo's detail.
    package var zoom: Double?
    package var background: Track.Background

    package init(layout: Layout = .auto, speed: Double = 1, zoom: Double? = nil, background: Track.Background = .blur) {
        (self.layout, self.speed, self.zoom, self.background) = (layout, speed, zoom, background)
    }
}

/// What is wanted of one photo's move.
package struct MoveRequest: Sendable {
    /// A place that the camera must visit.
    package struct Stop: Sendable {
        /// What is there. A point has no size.
        package var box: FractionRect
        package var zoom: Double?
        package var hold: Double?

        package init(box: FractionRect, zoom: Double? = nil, hold: Double? = nil) {
            (self.box, self.zoom, self.hold) = (box, zoom, hold)
        }
    }

    package var duration: Double
    package var move: SlideMove
    package var stops: [Stop]
    /// The seconds at either end for which the photo is only partly seen.
    package var transition: Double

    package init(duration: Double, move: SlideMove = .auto, stops: [Stop] = [], transition: Double = 1) {
        (self.duration, self.move, self.stops, self.transition) = (duration, move, stops, transition)
    }
}
