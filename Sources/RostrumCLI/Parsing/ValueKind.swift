import Foundation
import Rostrum

/// How a flag's value is written, whatever its type.
struct ValueSyntax: Sendable {
    /// Its name in the help, such as `TIME`.
    let placeholder: String
    /// Completes the sentence "--flag takes ...".
    let expectation: String
    var completion: Completion = .words([])
    /// Whether a word that follows the value is one more value, rather than an operand.
    var continues: @Sendable (String) -> Bool = { _ in false }
}

/// A kind of value that flags take.
struct ValueKind<Value: Sendable>: Sendable {
    var syntax: ValueSyntax
    let read: @Sendable (String) -> Value?
    /// A default as the help shows it, or `nil` to leave it out.
    var show: @Sendable (Value) -> String? = { _ in nil }
}

extension ValueKind {
    init(
        _ placeholder: String, _ expectation: String, completion: Completion = .words([]),
        read: @escaping @Sendable (String) -> Value?
    ) {
        self.init(
            syntax: ValueSyntax(placeholder: placeholder, expectation: expectation, completion: completion), read: read)
    }

    /// One of a few names.
    static func choice(named choices: [(name: String, value: Value)]) -> Self {
        let names = choices.map(\.name)
        let placeholder = names.count <= 5 ? names.joined(separator: "|") : "NAME"
        return Self(placeholder, names.listed(with: "or"), completion: .words(names)) { text in
            choices.first { $0.name == text.lowercased() }?.value
        }
    }

    /// One of a few values, by the name that each prints.
    static func choice(_ values: [Value]) -> Self {
        var kind = choice(named: values.map { ("\($0)", $0) })
        kind.show = { "\($0)" }
        return kind
    }
}

extension ValueKind where Value: CaseIterable {
    static var choice: Self { choice(Array(Value.allCases)) }
}

extension ValueKind<Double> {
    static func number(_ placeholder: String, in range: ClosedRange<Double>) -> Self {
        let bounds = "from \(range.lowerBound.decimal(places: 3)) to \(range.upperBound.decimal(places: 3))"
        var kind = Self(placeholder, "a number \(bounds)") { Double(plain: $0).flatMap { range ~= $0 ? $0 : nil } }
        kind.show = { $0.decimal(places: 3) }
        return kind
    }

    static let time = Self(
        syntax: ValueSyntax(placeholder: "TIME", expectation: "a time such as 12.5, 0:12.5 or 00:00:12.500"),
        read: { Double(clockTime: $0) }, show: { $0.decimal(places: 3) })
}

extension ValueKind<Int> {
    static func whole(_ placeholder: String, in range: ClosedRange<Int>) -> Self {
        Self(placeholder, "a whole number from \(range.lowerBound) to \(range.upperBound)") { text in
            Int(text).flatMap { range ~= $0 ? $0 : nil }
        }
    }
}

extension ValueKind<String> {
    static func text(_ placeholder: String, _ expectation: String, completion: Completion = .words([])) -> Self {
        Self(placeholder, expectation, completion: completion) { $0.isEmpty ? nil : $0 }
    }
}

extension ValueKind<URL> {
    static let file = Self("FILE", "the name of a file", completion: .files) { $0.isEmpty ? nil : URL(typed: $0) }
    static let folder = Self("DIR", "the name of a folder", completion: .folders, read: file.read)
}

extension URL {
    /// A path from the command line, taken to the letter: the shell has already expanded what it should.
    init(typed path: String) {
        let isAbsolute = path.utf8.first == UInt8(ascii: "/")
        self.init(filePath: isAbsolute ? path : FileManager.default.currentDirectoryPath + "/" + path)
    }
}

extension Double {
    /// Reads a finite decimal number, but not the hexadecimal that `Double` would also take.
    init?(plain text: some StringProtocol) {
        let word = text.trimmingCharacters(in: .whitespaces)
        guard word.allSatisfy("0123456789.eE+-".contains), let value = Double(word), value.isFinite else { return nil }
        self = value
    }
}
