import Foundation
import Rostrum
import RostrumPerception
import Testing

@Suite struct TensorFileTests {
    private static let header =
        #"{"__metadata__":{"format":"pt"},"a":{"dtype":"F32","shape":[1,2],"data_offsets":[0,8]},"#
        + #""b":{"dtype":"F16","shape":[2],"data_offsets":[8,12]}}"#

    private func bytes(header: String = header) -> [UInt8] {
        let padded = Array(header.utf8) + [UInt8](repeating: 32, count: 8 - header.utf8.count % 8)
        let length = withUnsafeBytes(of: UInt64(padded.count).littleEndian) { Array($0) }
        return length + padded + [0, 0, 0x80, 0x3F, 0, 0, 0, 0xC0] + [0, 0x38, 0, 0x42]
    }

    private func read(_ bytes: [UInt8]) throws -> [[Float]] {
        let file = try TensorFile(NSData(bytes: bytes, length: bytes.count), name: URL(fileURLWithPath: "w"))
        return try ["a", "b"].map { name in
            let tensor = try file.tensor(name)
            return withExtendedLifetime(tensor) {
                Array(UnsafeBufferPointer(start: tensor.values, count: tensor.count))
            }
        }
    }

    @Test func readsFloatsOfBothWidths() throws {
        #expect(try read(bytes()) == [[1, -2], [0.5, 3]])
    }

    @Test func readsChosenRowsAndNoneBeyondThem() throws {
        let file = try TensorFile(NSData(bytes: bytes(), length: bytes().count), name: URL(fileURLWithPath: "w"))
        let last = try file.tensor("b", rows: 1..<2)
        #expect(last.shape == [1] && withExtendedLifetime(last) { last.values[0] } == 3)
        for rows in [1..<3, -1..<1, 1..<1] { #expect(throws: RostrumError.self) { try file.tensor("b", rows: rows) } }
    }

    @Test func aFileThatChangesIsAnErrorAndLeavesWhatWasRead() throws {
        let scratch = try Scratch()
        try Data(bytes()).write(to: scratch["w"])
        let file = try TensorFile(contentsOf: scratch["w"])
        let first = try file.tensor("a")
        try Data(bytes().map { _ in 0 } + [0]).write(to: scratch["w"])
        #expect(throws: RostrumError.self) { try file.tensor("b") }
        #expect(withExtendedLifetime(first) { first.values[1] } == -2)
    }

    @Test(arguments: [
        ("[0,8]", "[0,800]"), ("[0,8]", "[-8,0]"), ("[0,8]", "[8,0]"), ("[0,8]", "[1,9]"), ("[0,8]", "[0]"),
        ("[0,8]", "[-9223372036854775808,9223372036854775807]"), ("[1,2]", "[-1,-2]"), ("[1,2]", "[3]"),
        ("[1,2]", "[9223372036854775807,9223372036854775807]"), ("F32", "I64"),
    ])
    func refusesAWrongTableOfContents(right: String, wrong: String) {
        let damaged = bytes(header: Self.header.replacingOccurrences(of: right, with: wrong))
        #expect(throws: RostrumError.self) { try read(damaged) }
    }

    @Test func damageAtRandomGivesAnErrorOrNumbersFromWithinTheFile() {
        var random = SeededRandom(seed: 3)
        var refused = 0
        for _ in 0..<2000 {
            var damaged = bytes()
            for _ in 0..<Int.random(in: 1...3, using: &random) {
                let digit = UInt8.random(in: 44...57, using: &random)
                damaged[.random(in: damaged.indices, using: &random)] =
                    Bool.random(using: &random) ? digit : .random(in: 0...255, using: &random)
            }
            if Int.random(in: 0..<5, using: &random) == 0 {
                damaged.removeLast(.random(in: 0...damaged.count, using: &random))
            }
            do {
                #expect(try read(damaged).allSatisfy { $0.count <= 6 })
            } catch {
                #expect((error as? RostrumError)?.kind == .modelUnavailable)
                refused += 1
            }
        }
        #expect((1000..<2000).contains(refused))
    }

    @Test func anEngineNamesAFileThatIsNotItsModel() throws {
        let scratch = try Scratch()
        try Data(bytes()).write(to: scratch["other"])
        try Data().write(to: scratch["empty"])
        for file in [scratch["other"], scratch["empty"], scratch["absent"], scratch.url] {
            let error = refusal { try LearnedEngine(weights: file) }
            #expect(error?.kind == .modelUnavailable && error?.file == file)
        }
    }
}
