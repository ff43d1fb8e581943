import CFFmpeg
import CMedia

/// Owns an `AVCodecContext`, whose fields read and write as its own: set them, then ``open(options:)``.
@dynamicMemberLookup
final class CodecContext {
    let pointer: UnsafeMutablePointer<AVCodecContext>

    init(_ codec: UnsafePointer<AVCodec>) throws { pointer = try allocated(avcodec_alloc_context3(codec)) }

    deinit {
        var slot: UnsafeMutablePointer<AVCodecContext>? = pointer
        avcodec_free_context(&slot)
    }

    subscript<Value>(dynamicMember field: WritableKeyPath<AVCodecContext, Value>) -> Value {
        get { pointer.pointee[keyPath: field] }
        set { pointer.pointee[keyPath: field] = newValue }
    }

    /// Options that the codec does not know are ignored.
    func open(options: [String: String] = [:]) throws {
        try withDictionary(options) { _ = try checked(avcodec_open2(pointer, nil, $0)) }
    }

    /// Gives a decoder a packet, or `nil` at the end. Take all of its frames before sending another.
    func send(packet: OwnedPacket?) throws { try checked(avcodec_send_packet(pointer, packet?.pointer)) }

    /// Gives an encoder a frame, or `nil` at the end. Take all of its packets before sending another.
    func send(frame: OwnedFrame?) throws { try checked(avcodec_send_frame(pointer, frame?.pointer)) }

    /// A decoder's next frame, or `nil` when it needs a packet or has ended.
    func receiveFrame() throws -> OwnedFrame? {
        let frame = try OwnedFrame()
        return try isFilled(avcodec_receive_frame(pointer, frame.pointer)) ? frame : nil
    }

    /// An encoder's next packet, or `nil` when it needs a frame or has ended.
    func receivePacket() throws -> OwnedPacket? {
        let packet = try OwnedPacket()
        return try isFilled(avcodec_receive_packet(pointer, packet.pointer)) ? packet : nil
    }

    private func isFilled(_ result: Int32) throws -> Bool {
        if result == ff_again || result == ff_end_of_file { return false }
        try checked(result)
        return true
    }
}

/// Lends `entries` to `body` as an `AVDictionary`.
func withDictionary<Value>(
    _ entries: [String: String], _ body: (UnsafeMutablePointer<OpaquePointer?>) throws -> Value
) rethrows -> Value {
    var dictionary: OpaquePointer?
    defer { av_dict_free(&dictionary) }
    for (key, value) in entries { av_dict_set(&dictionary, key, value, 0) }
    return try body(&dictionary)
}
