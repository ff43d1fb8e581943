/// Joins the looks at each person into one mask, and says whose each pixel is.
package struct GroupMask {
    /// What a look at one person gave.
    package struct Portrait {
        /// The whole pixels of the picture that it saw.
        let region: PixelRect
        /// The logits that anyone is there.
        let anyone: Plane
        /// The logits that the person whom it frames is there.
        let framed: Plane

        package init(region: PixelRect, anyone: Plane, framed: Plane) {
            (self.region, self.anyone, self.framed) = (region, anyone, framed)
        }
    }

    /// The whole pixels of the picture that hold everyone.
    package let region: PixelRect
    /// The logits that anyone is at each place in `region`.
    package private(set) var logits: Plane
    /// For each of those places, the portrait that claims it, counted from 1, or 0.
    package private(set) var owners: [UInt8]

    /// The most places that a mask has, however small some of its people are.
    private static let largestArea = 400_000
    /// How much the looks at the whole picture count against a portrait's middle.
    private static let sceneWeight: Float = 0.02
    /// A portrait counts for less within this share of its edge, where it sees people only in part.
    private static let feather: Float = 0.1
    /// How much more a portrait counts on its own person.
    private static let ownWeight: Float = 4
    /// A portrait shows someone again when surer ones have claimed this share of its person.
    private static let repeatedShare = 0.55
    /// A portrait frames nobody when its person covers less than this share of it.
    private static let leastCover = 0.03

    /// It is `nil` without portraits.
    ///
    /// - Parameters:
    ///   - portraits: At most 255, surest first.
    ///   - scene: Logits for the whole picture, which stand where no portrait does.
    package init?(_ portraits: [Portrait], scene: Plane, of size: PixelSize) {
        let others = SubjectMap.blobs(in: scene.sigmoid).map { $0.box.inPixels(of: size) }
        guard !portraits.isEmpty, let bounds = (portraits.map(\.region) + others).bounds else { return nil }
        region = bounds.wholePixels(in: size)
        // As fine as the closest look, but no finer than the picture.
        let fineness = portraits.map { Double($0.anyone.size.area) / $0.region.area }.reduce(0, max)
        let area = min(Self.largestArea, Int(min(1, fineness) * region.area))
        let grid = PixelSize(width: Int(region.width), height: Int(region.height)).scaled(toArea: area)
        logits = scene.resized(to: grid, region: region.inFractions(of: size))
        owners = [UInt8](repeating: 0, count: grid.area)
        var weights = [Float](repeating: Self.sceneWeight, count: grid.area)
        var claims = [Float](repeating: 0, count: grid.area)
        for (index, portrait) in portraits.enumerated() {
            let places = places(of: portrait)
            for place in places {
                let weight = place.centrality * (place.framed > 0 ? Self.ownWeight : 1)
                weights[place.index] += weight
                logits.values[place.index] +=
                    (place.anyone - logits.values[place.index]) * weight / weights[place.index]
            }
            let own = places.filter { $0.framed > 0 && $0.anyone > 0 }
            guard Double(own.count) > Self.leastCover * Double(places.count),
                Double(own.count { owners[$0.index] > 0 }) < Self.repeatedShare * Double(own.count)
            else { continue }
            for place in own where place.framed > claims[place.index] {
                (claims[place.index], owners[place.index]) = (place.framed, UInt8(index + 1))
            }
        }
    }

    /// What a portrait says of one place in the mask.
    private struct Place {
        let index: Int
        let anyone: Float
        let framed: Float
        /// 1, falling to 0 at the portrait's edge.
        let centrality: Float
    }

    /// The places that lie wholly inside a portrait.
    private func places(of portrait: Portrait) -> [Place] {
        let grid = logits.size
        let covered = PixelRect(
            x: (portrait.region.x - region.x) / region.width * grid.bounds.width,
            y: (portrait.region.y - region.y) / region.height * grid.bounds.height,
            width: portrait.region.width / region.width * grid.bounds.width,
            height: portrait.region.height / region.height * grid.bounds.height)
        let slack = 1e-6
        let (left, top) = (Int((covered.x - slack).rounded(.up)), Int((covered.y - slack).rounded(.up)))
        let (width, height) = (Int(covered.maxX + slack) - left, Int(covered.maxY + slack) - top)
        guard width > 0, height > 0 else { return [] }
        let size = PixelSize(width: width, height: height)
        let part = FractionRect(
            x: (Double(left) - covered.x) / covered.width, y: (Double(top) - covered.y) / covered.height,
            width: Double(width) / covered.width, height: Double(height) / covered.height
        ).intersection(.whole)
        let (anyone, framed) = (
            portrait.anyone.resized(to: size, region: part), portrait.framed.resized(to: size, region: part)
        )
        // An edge that is also the mask's has nothing beyond it to see.
        func centralities(from start: Int, count: Int, of whole: Int) -> [Float] {
            (0..<count).map { step in
                let room = min(start > 0 ? step + 1 : count, start + count < whole ? count - step : count)
                return min(1, Float(room) / (Self.feather * Float(count)))
            }
        }
        let across = centralities(from: left, count: width, of: grid.width)
        let down = centralities(from: top, count: height, of: grid.height)
        return (0..<size.area).map { cell in
            let (y, x) = cell.quotientAndRemainder(dividingBy: width)
            return Place(
                index: (top + y) * grid.width + left + x, anyone: anyone.values[cell], framed: framed.values[cell],
                centrality: across[x] * down[y])
        }
    }
}
