import Foundation

/// Facts about a file of music.
package enum SoundFile {
    /// The seconds that its first sound track plays for, counted from its packets, since headers only estimate it.
    package static func duration(of url: URL) throws -> Double {
        let job = Job()
        try checkDecodable(url, job: job)
        let packets = try PacketReader(url, as: "sound", job: job)
        packets.select([try packets.firstSound().index])
        var (total, first, last): (Double, Double?, Double) = (0, nil, 0)
        while let packet = try packets.next() {
            total += packet.seconds
            if let start = packet.start { (first, last) = (first ?? start, start + packet.seconds) }
        }
        // Matroska rounds each packet's length down, and joined files start their times afresh.
        return max(total, last - (first ?? 0))
    }

    /// The channels and sample rate of its first sound track.
    package static func sound(of url: URL) throws -> Track.Sound {
        try withExtendedLifetime(PacketReader(url, as: "sound", job: Job())) { try $0.firstSound().sound }
    }

    static func checkDecodable(_ url: URL, job: Job) throws {
        let form = SoundForm(rate: 8000, channels: 1)
        guard try !SoundReader(music: url, form: form, job: job).read(1).isEmpty else { throw undecodable(url) }
    }

    static func undecodable(_ url: URL) -> RostrumError {
        .reading(url, cause: "none of its sound can be decoded", remedy: "check that it plays and was copied whole")
    }
}
