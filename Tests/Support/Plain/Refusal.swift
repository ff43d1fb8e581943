import RostrumCore
import Testing

/// Expects `body` to throw a `RostrumError`, and returns it, as `#expect(throws:)` does only from Swift 6.1 on.
package func refusal<Value>(sourceLocation: SourceLocation = #_sourceLocation, of body: () throws -> Value)
    -> RostrumError?
{
    refusal(in: Result(catching: body), at: sourceLocation)
}

package func refusal<Value>(sourceLocation: SourceLocation = #_sourceLocation, of body: () async throws -> Value) async
    -> RostrumError?
{
    do {
        return refusal(in: .success(try await body()), at: sourceLocation)
    } catch {
        return refusal(in: Result<Value, any Error>.failure(error), at: sourceLocation)
    }
}

private func refusal<Value>(in result: Result<Value, any Error>, at location: SourceLocation) -> RostrumError? {
    if case .failure(let error as RostrumError) = result { return error }
    Issue.record("Expected a RostrumError, and got \(result).", sourceLocation: location)
    return nil
}
