/// Finds lines of text without reading them: wide, low clusters of many sharp upright strokes that stand clear of
/// other detail.
enum TextLines {
    /// A stretch of one row that is crowded with edges.
    private struct Run {
        var row: Int
        var columns: Range<Int>
        var edges: Int
        var cluster: Int
    }

    private struct Cluster {
        var box: PixelRect
        var edges = 0
        var covered = 0
    }

    static func find(in luma: Plane) -> [FractionRect] {
        // Any lettering on a calm ground; then bright lettering, as subtitles are, which stands clear of a busy one.
        var found = lines(in: luma, step: 24, brightest: 0)
        for line in lines(in: luma, step: 50, brightest: 190)
        where !found.contains(where: { line.share(inside: $0) > 0.5 }) {
            found.append(line)
        }
        return found.sorted { $0.width > $1.width }.prefix(24).map { $0.inFractions(of: luma.size) }
    }

    private static func lines(in luma: Plane, step: Float, brightest: Float) -> [PixelRect] {
        let runs = linked(runs(in: luma, step: step, brightest: brightest))
        var clusters: [Int: Cluster] = [:]
        for run in runs {
            let box = PixelRect(
                x: Double(run.columns.lowerBound), y: Double(run.row), width: Double(run.columns.count), height: 1)
            var cluster = clusters[run.cluster] ?? Cluster(box: box)
            cluster.box = cluster.box.union(box)
            cluster.edges += run.edges
            cluster.covered += run.columns.count
            clusters[run.cluster] = cluster
        }
        let tallest = 0.2 * Double(luma.size.height)
        return clusters.sorted { $0.key < $1.key }.map(\.value).filter { cluster in
            let box = cluster.box
            let edgesInARow = Double(cluster.edges) / box.height
            // A letter is about as wide as it is high, and a row crosses two or more of its edges.
            return box.height >= 3 && box.height <= tallest && box.width >= 3 * box.height && edgesInARow >= 7
                && edgesInARow >= 1.1 * box.width / max(box.height, 6) && Double(cluster.covered) > 0.55 * box.area
        }.map(\.box)
    }

    /// An edge counts when it goes the other way from the last, as the two sides of a stroke do.
    private static func runs(in luma: Plane, step: Float, brightest: Float) -> [Run] {
        let (width, gap) = (luma.size.width, max(8, luma.size.width / 30))
        var runs: [Run] = []
        luma.values.withUnsafeBufferPointer { values in
            for y in 0..<luma.size.height {
                var (first, last, edges, wasRising) = (0, -gap - 1, 0, false)
                func close() {
                    if edges >= 4 {
                        runs.append(Run(row: y, columns: first..<last + 1, edges: edges, cluster: runs.count))
                    }
                }
                for x in 1..<width - 1 {
                    let (left, right) = (values[y * width + x - 1], values[y * width + x + 1])
                    guard abs(right - left) > step, max(left, right) >= brightest else { continue }
                    if x - last > gap {
                        close()
                        (first, edges) = (x, 0)
                    }
                    if edges == 0 || wasRising != (right > left) { edges += 1 }
                    (last, wasRising) = (x, right > left)
                }
                close()
            }
        }
        return runs
    }

    /// Gives runs that touch from row to row the same cluster.
    private static func linked(_ runs: [Run]) -> [Run] {
        var runs = runs
        func root(_ index: Int) -> Int {
            var index = index
            while runs[index].cluster != index {
                runs[index].cluster = runs[runs[index].cluster].cluster
                index = runs[index].cluster
            }
            return index
        }
        var above = 0
        for index in runs.indices {
            while runs[above].row < runs[index].row - 1 { above += 1 }
            for other in above..<index
            where runs[other].row < runs[index].row && runs[other].columns.overlaps(runs[index].columns) {
                let (one, two) = (root(index), root(other))
                runs[max(one, two)].cluster = min(one, two)
            }
        }
        for index in runs.indices { runs[index].cluster = root(index) }
        return runs
    }
}
