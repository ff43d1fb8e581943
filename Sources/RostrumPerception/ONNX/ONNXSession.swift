import CONNXRuntime
import Foundation

/// A loaded ONNX model. Any number of threads may run it at once, and each run stays on its caller's.
package final class ONNXSession: @unchecked Sendable {
    /// An input or an output, as the file declares it.
    package struct Port: Sendable {
        package let name: String
        /// It is `nil` for what is no tensor of numbers.
        package let element: ONNXElement?
        /// A length that the model leaves open is -1.
        package let shape: [Int]
    }

    package private(set) var inputs: [Port] = []
    package private(set) var outputs: [Port] = []

    private let url: URL
    private let runtime: ONNXRuntime
    private var session: OpaquePointer?

    private var calls: ONNXCalls { runtime.calls }

    /// - Parameter place: Where ONNX Runtime is, if it is not to be looked for.
    package init(contentsOf url: URL, runtime place: URL?) throws {
        guard access(url.systemPath, R_OK) == 0 else {
            throw RostrumError(.modelUnavailable, file: url, RostrumError.opening(url, code: errno).description)
        }
        guard FileStamp(url) != nil else {
            throw RostrumError.reading(
                url, .modelUnavailable, cause: "it is not an ordinary file", remedy: "give the name of an ONNX file")
        }
        (self.url, runtime) = (url, try ONNXRuntime.shared(at: place))
        try explaining(remedy: "give a whole ONNX file that this ONNX Runtime supports") {
            let options = try runtime.object { calls.make_options($0) }
            defer { calls.release_options(options) }
            try runtime.check(calls.set_threads(options, 1))
            try runtime.check(calls.set_log_level(options, ONNXRuntime.logLevel))
            session = try runtime.object { calls.make_session(runtime.environment, url.systemPath, options, $0) }
            inputs = try ports(calls.count_inputs, calls.name_of_input, calls.type_of_input)
            outputs = try ports(calls.count_outputs, calls.name_of_output, calls.type_of_output)
        }
    }

    deinit { calls.release_session(session) }

    /// "Cannot run 'FILE': CAUSE; REMEDY." The file's own names may stand in either, and are kept to one line.
    package func fault(_ cause: String, remedy: String) -> RostrumError {
        let words = "\(cause); \(remedy)".components(separatedBy: CharacterSet.controlCharacters.union(.whitespaces))
        let sentence = words.filter { !$0.isEmpty }.joined(separator: " ")
        return RostrumError(.modelUnavailable, file: url, "Cannot run '\(url.displayPath)': \(sentence).")
    }

    /// Gives the `wanted` outputs, in their order.
    package func run(_ given: [(port: Port, tensor: ModelTensor)], for wanted: [Port]) throws -> [ModelTensor] {
        var (tensors, results): ([OpaquePointer?], [OpaquePointer?]) = ([], wanted.map { _ in nil })
        let names: [UnsafePointer<CChar>?] = (given.map(\.port) + wanted).map { UnsafePointer(strdup($0.name)) }
        defer {
            for tensor in tensors + results { calls.release_tensor(tensor) }
            for name in names { free(UnsafeMutablePointer(mutating: name)) }
        }
        return try explaining(remedy: "check the size and the inputs that the model expects") {
            for (port, tensor) in given {
                let (element, shape) = (try element(of: port), tensor.shape.map { Int64($0) })
                let made = try runtime.object {
                    calls.make_tensor(runtime.allocator, shape, shape.count, element.rawValue, $0)
                }
                tensors.append(made)
                if let bytes = try bytes(of: made), let unfit = element.stored.write(tensor.values, to: bytes) {
                    throw fault(
                        "its input '\(port.name)' is of \(element), which cannot hold \(unfit)",
                        remedy: "give it values that fit")
                }
            }
            let outputNames = Array(names.dropFirst(given.count))
            try runtime.check(calls.run(session, nil, names, tensors, given.count, outputNames, wanted.count, &results))
            return try zip(wanted, results).map { port, result in
                let stored = try element(of: port).stored
                let form = try runtime.object { calls.form_of_tensor(result, $0) }
                defer { calls.release_form(form) }
                let shape = try shape(of: form)
                let values = try bytes(of: result).map { stored.read(shape.reduce(1, *), from: $0) }
                return try ModelTensor(shape: shape, values: values ?? [])
            }
        }
    }

    private func element(of port: Port) throws -> ONNXElement {
        guard let element = port.element else {
            throw fault("its '\(port.name)' is no tensor of numbers", remedy: "export the model without it")
        }
        return element
    }

    private func bytes(of tensor: OpaquePointer?) throws -> UnsafeMutableRawPointer? {
        var bytes: UnsafeMutableRawPointer?
        try runtime.check(calls.bytes_of_tensor(tensor, &bytes))
        return bytes
    }

    private func shape(of form: OpaquePointer?) throws -> [Int] {
        var rank = 0
        try runtime.check(calls.rank_of_form(form, &rank))
        var lengths = [Int64](repeating: 0, count: rank)
        try runtime.check(calls.shape_of_form(form, &lengths, rank))
        return lengths.map { Int($0) }
    }

    private func ports(_ countAll: ONNXGetCount, _ getName: ONNXGetName, _ getType: ONNXGetType) throws -> [Port] {
        var count = 0
        try runtime.check(countAll(session, &count))
        return try (0..<count).map { index in
            var letters: UnsafeMutablePointer<CChar>?
            try runtime.check(getName(session, index, runtime.allocator, &letters))
            let name = letters.map { String(cString: $0) } ?? ""
            try runtime.check(calls.free_memory(runtime.allocator, letters))
            let type = try runtime.object { getType(session, index, $0) }
            defer { calls.release_type(type) }
            guard let form = try runtime.object({ calls.form_of_type(type, $0) }) else {
                return Port(name: name, element: nil, shape: [])
            }
            var code: Int32 = 0
            try runtime.check(calls.element_of_form(form, &code))
            return Port(name: name, element: ONNXElement(rawValue: code), shape: try shape(of: form))
        }
    }

    private func explaining<Value>(remedy: String, _ work: () throws -> Value) throws -> Value {
        do {
            return try work()
        } catch let failure as ONNXRuntime.Failure {
            let message = failure.message.replacing("Load model from \(url.path) failed:", with: "")
            throw fault("ONNX Runtime says \"\(message.prefix(400))\"", remedy: remedy)
        }
    }
}
