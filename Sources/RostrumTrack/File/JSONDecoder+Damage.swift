import Foundation

extension JSONDecoder {
    /// Decodes a user's file. Swift 6.0's decoder crashes on a key that is not sound text, so that is looked for first.
    package func decode<Value: Decodable>(_ type: Value.Type, fromUnchecked json: Data) throws -> Value {
        #if compiler(<6.3)
            guard (try? JSONSerialization.jsonObject(with: json, options: .fragmentsAllowed)) != nil else {
                throw DecodingError.dataCorrupted(.init(codingPath: [], debugDescription: "It is not JSON."))
            }
        #endif
        return try decode(type, from: json)
    }
}
