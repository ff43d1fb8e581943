/// What was seen of a subject around one moment. Each measure lies between 0 and 1, and none says what to do.
public struct Measures: Hashable, Sendable {
    /// Its share of where viewers look.
    public package(set) var attention: Double = 0
    /// How surely it is foreground.
    public package(set) var foreground: Double = 0
    /// How sharp it is beside the sharpest part of the picture.
    public package(set) var sharpness: Double = 0
    /// How much it moves, beyond the camera's own move.
    public package(set) var motion: Double = 0
    /// How surely it has a face that is turned to us.
    public package(set) var facing: Double = 0
    /// How surely it is speaking.
    public package(set) var speaking: Double = 0
    /// How closely the source's camera follows it.
    public package(set) var followed: Double = 0
    /// The share of the seconds around this moment for which it is on screen.
    public package(set) var presence: Double = 0
    /// How surely it is what the user has named.
    package var match: Double = 0

    /// The measures `amount` of the way from these to `other`.
    func mixed(with other: Measures, by amount: Double) -> Measures {
        func mix(_ from: Double, _ to: Double) -> Double { from + (to - from) * amount }
        return Measures(
            attention: mix(attention, other.attention), foreground: mix(foreground, other.foreground),
            sharpness: mix(sharpness, other.sharpness), motion: mix(motion, other.motion),
            facing: mix(facing, other.facing), speaking: mix(speaking, other.speaking),
            followed: mix(followed, other.followed), presence: mix(presence, other.presence),
            match: mix(match, other.match))
    }
}
