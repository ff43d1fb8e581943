import CNetwork
import Testing

@Suite struct StrandTests {
    /// Rows that are as hard on 16 bits as rows can be: even ones, which line up with each other, and lone outliers.
    private func rows(_ count: Int, width: Int, random: inout SeededRandom) -> [Float] {
        (0..<count).flatMap { row in
            (0..<width).map { column -> Float in
                switch row % 7 {
                case 0: 3
                case 1: -3
                case 2: column.isMultiple(of: 2) ? 1 : -1
                case 3: column < 2 ? 900 : 0
                case 4: 0
                case 5: max(-0.17, .random(in: -4...4, using: &random))
                default: .random(in: -1...1, using: &random)
                }
            }
        }
    }

    @Test(.enabled(if: rostrum_strands_are_fastest()), arguments: [(1, 64), (7, 384), (20, 1536)])
    func sumsInSixteenBitsAreExact(count: Int, width: Int) {
        var random = SeededRandom(seed: count)
        let outputs = 32
        let (weights, input) = (
            rows(outputs, width: width, random: &random), rows(count, width: width, random: &random)
        )
        var (rounded, bytes) = ([Int8](repeating: 0, count: weights.count), [UInt8](repeating: 0, count: input.count))
        var (steps, sums) = ([Float](repeating: 0, count: outputs), [Float](repeating: 0, count: outputs))
        var ranges = [RostrumRowRange](repeating: RostrumRowRange(), count: count)
        rostrum_quantise_weights(weights, outputs, width, &rounded, &steps, &sums)
        rostrum_quantise(input, count, width, &bytes, &ranges)
        var packed = [UInt8](repeating: 0, count: rostrum_strands_size(outputs, width))
        var products = [Float](repeating: .nan, count: count * outputs)
        rostrum_strands_pack(rounded, outputs, width, &packed)
        rostrum_strands_multiply(bytes, ranges, count, width, packed, outputs, &products)

        let levels = bytes.indices.map { Int(bytes[$0]) - Int(ranges[$0 / width].zero) }
        #expect(input.indices.allSatisfy { abs(input[$0] / ranges[$0 / width].step - Float(levels[$0])) < 0.501 })
        let exact = products.indices.map { index -> Float in
            let (row, output) = index.quotientAndRemainder(dividingBy: outputs)
            return Float((0..<width).reduce(0) { $0 + levels[row * width + $1] * Int(rounded[output * width + $1]) })
        }
        #expect(products == exact)
    }
}
