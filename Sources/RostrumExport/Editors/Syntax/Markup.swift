/// An XML element. Its text and attributes are escaped when it is written, so a user's words stay words.
struct Markup {
    typealias Attributes = KeyValuePairs<String, (any CustomStringConvertible)?>

    private let name: String
    private var attributes: [(name: String, value: String)] = []
    private var text: String?
    var children: [Markup]

    /// An element without its `nil` attributes and children.
    init(_ name: String, _ attributes: Attributes = [:], _ children: [Markup?] = []) {
        (self.name, self.children) = (name, children.compactMap { $0 })
        add(attributes)
    }

    init(_ name: String, children: [Markup?]) { self.init(name, [:], children) }

    init(_ name: String, _ attributes: Attributes = [:], text: some CustomStringConvertible) {
        self.init(name, attributes)
        self.text = text.description
    }

    mutating func add(_ attributes: Attributes) {
        for case (let name, let value?) in attributes { self.attributes.append((name, value.description)) }
    }

    /// A whole file with this element as its root.
    func document(hasDoctype: Bool) -> String {
        var output = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n" + (hasDoctype ? "<!DOCTYPE \(name)>\n" : "")
        write(to: &output, indent: "")
        return output
    }

    /// Whether XML has any way to write a character.
    static func allows(_ scalar: Unicode.Scalar) -> Bool {
        scalar.value < 32 ? "\t\n\r".unicodeScalars.contains(scalar) : !(0xFFFE...0xFFFF).contains(scalar.value)
    }

    private func write(to output: inout String, indent: String) {
        output += "\(indent)<\(name)"
        for (name, value) in attributes { output += " \(name)=\"\(Self.escaped(value))\"" }
        if let text {
            output += ">\(Self.escaped(text))</\(name)>\n"
        } else if children.isEmpty {
            output += "/>\n"
        } else {
            output += ">\n"
            for child in children { child.write(to: &output, indent: indent + "  ") }
            output += "\(indent)</\(name)>\n"
        }
    }

    private static func escaped(_ text: String) -> String {
        var result = ""
        for scalar in text.unicodeScalars {
            switch scalar {
            case "&": result += "&amp;"
            case "<": result += "&lt;"
            case ">": result += "&gt;"
            case "\"": result += "&quot;"
            case "\t", "\n", "\r": result += "&#\(scalar.value);"
            default: result.unicodeScalars.append(allows(scalar) ? scalar : "\u{FFFD}")
            }
        }
        return result
    }
}
