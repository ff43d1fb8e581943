/// FFmpeg's filter syntax. A stream is given a name only where it forks or joins another.
struct FilterGraph {
    /// A chain of filters whose output is not used yet.
    struct Stream {
        var inputs: [String] = []
        var filters: [String] = []

        func then(_ more: String...) -> Stream { Stream(inputs: inputs, filters: filters + more) }

        fileprivate var text: String {
            inputs.map { "[\($0)]" }.joined() + (filters.isEmpty ? "null" : filters.joined(separator: ",\n  "))
        }
    }

    private var chains: [String] = []
    private var namesGiven = 0

    /// A user's text as the value of an option. It is read twice: as part of the graph, and as part of its filter.
    static func quoted(_ text: String) -> String {
        func quote(_ text: String) -> String {
            "'" + text.unicodeScalars.map { $0 == "'" ? #"'\''"# : String($0) }.joined() + "'"
        }
        return quote(quote(text))
    }

    mutating func split(_ stream: Stream, into count: Int) -> [Stream] {
        count == 1 ? [stream] : name(stream.then("split=\(count)"), outputs: count).map { Stream(inputs: [$0]) }
    }

    mutating func join(_ streams: [Stream], by filter: String) -> Stream {
        Stream(inputs: streams.flatMap { name($0, outputs: 1) }, filters: [filter])
    }

    /// The whole graph. Its outputs have no names, so that FFmpeg writes them without being told to.
    func text(outputs: [Stream]) -> String { (chains + outputs.map(\.text)).joined(separator: ";\n") + "\n" }

    private mutating func name(_ stream: Stream, outputs: Int) -> [String] {
        let names = (0..<outputs).map { "s\(namesGiven + $0)" }
        namesGiven += outputs
        chains.append(stream.text + names.map { "[\($0)]" }.joined())
        return names
    }
}
