import Foundation
import Rostrum

/// Feeds damaged files to each parser, to find those that crash it or make it hang. `make fuzz` runs it.
@main enum Fuzzer {
    private static let usage = """
        Fuzzer run FOLDER SEED SECONDS INPUTS [PARSER...]   stop after SECONDS, or once each parser has had INPUTS
        Fuzzer try PARSER FILE                              read one file, such as one that a run left in FOLDER
        The parsers are \(Parser.all.map(\.name).joined(separator: ", ")).
        """

    static func main() {
        do {
            exit(try run(Array(CommandLine.arguments.dropFirst())) ? 0 : 1)
        } catch {
            FileHandle.standardError.write(Data("\(error)\n".utf8))
            exit(2)
        }
    }

    /// Returns whether all went well.
    private static func run(_ words: [String]) throws -> Bool {
        func number(_ index: Int) throws -> Int {
            guard let number = Int32(words[index]), number >= 0 else { throw RostrumError(.invalidOption, usage) }
            return Int(number)
        }
        func parser(_ name: String) throws -> Parser {
            guard let parser = (Parser.all + Parser.drills).first(where: { $0.name == name }) else {
                throw RostrumError(.invalidOption, usage)
            }
            return parser
        }
        switch (words.first, words.count) {
        case ("run", 5...):
            let campaign = Campaign(
                parsers: words.count > 5 ? try words[5...].map(parser) : Parser.all, folder: URL(filePath: words[1]))
            return try campaign.run(seed: number(2), seconds: number(3), inputs: number(4))
        case ("round", 6):
            // A campaign starts this program again for each round, so that it outlives a crash.
            let round = try Round(parser: parser(words[5]), folder: URL(filePath: words[1]))
            try round.play(seed: number(2), seconds: number(3), inputs: number(4))
        case ("try", 3):
            let folder = FileManager.default.temporaryDirectory.appending(path: "fuzz-\(UUID())")
            defer { try? FileManager.default.removeItem(at: folder) }
            let round = try Round(parser: parser(words[1]), folder: folder)
            print(try round.refusal(of: [UInt8](Data(contentsOf: URL(filePath: words[2])))) ?? "Read.")
        default:
            throw RostrumError(.invalidOption, usage)
        }
        return true
    }
}
