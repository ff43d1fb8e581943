/// The value of a constant that is still being tuned.
@inline(__always) func P(_ name: StaticString, _ value: Double) -> Double { value }
