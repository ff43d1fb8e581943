import Foundation
import Synchronization

/// A web server on the loopback address that answers each request with the next of its replies.
final class MockHub: Sendable {
    enum Reply: Sendable {
        case file(Data)
        /// Promises the whole file, sends half and hangs up.
        case half(Data)
        /// Promises the whole file, sends half and waits for the client to hang up.
        case stall(Data)
        case redirect(to: String)
        /// Sends what follows the place that the request's range starts at.
        case rest(Data)
        /// Answers with no body, and with any further lines of header.
        case status(Int, String = "")
        /// Says nothing until the client hangs up.
        case silence
        case hangUp
    }

    private final class Log: Sendable {
        let lines = Mutex<[String]>([])
    }

    let endpoint: String
    private let listener: Int32
    private let log = Log()

    /// The first line of each request so far.
    var requests: [String] { heads.map { $0.components(separatedBy: "\r\n")[0] } }
    /// The whole of each request so far.
    var heads: [String] { log.lines.withLock { $0 } }

    init(_ replies: Reply...) throws {
        #if canImport(Darwin)
            let listener = socket(AF_INET, SOCK_STREAM, 0)
        #else
            let listener = socket(AF_INET, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0)
        #endif
        var address = sockaddr_in()
        address.sin_family = sa_family_t(AF_INET)
        address.sin_addr.s_addr = inet_addr("127.0.0.1")
        var length = socklen_t(MemoryLayout<sockaddr_in>.size)
        let isListening = withUnsafeMutableBytes(of: &address) { bytes in
            let generic = bytes.bindMemory(to: sockaddr.self).baseAddress
            return bind(listener, generic, length) == 0 && getsockname(listener, generic, &length) == 0
                && listen(listener, 8) == 0
        }
        guard isListening else { throw POSIXError(.EADDRNOTAVAIL) }
        self.listener = listener
        endpoint = "http://127.0.0.1:\(address.sin_port.bigEndian)"
        Thread.detachNewThread { [log] in
            var remaining = replies[...]
            while case let client = accept(listener, nil, nil), client >= 0 {
                let head = Self.receive(from: client)
                log.lines.withLock { $0.append(head) }
                Self.answer(client, with: remaining.popFirst() ?? .status(404), head: head)
                close(client)
            }
            close(listener)
        }
    }

    deinit { shutdown(listener, Int32(SHUT_RDWR)) }

    private static func receive(from client: Int32) -> String {
        var buffer = [UInt8](repeating: 0, count: 8192)
        let count = recv(client, &buffer, buffer.count, 0)
        return String(decoding: buffer.prefix(max(0, count)), as: UTF8.self)
    }

    private static func answer(_ client: Int32, with reply: Reply, head request: String = "") {
        func respond(_ status: String, length: Int = 0, body: Data = Data()) {
            let head = "HTTP/1.1 \(status)\r\nConnection: close\r\nContent-Length: \(length)\r\n\r\n"
            let message = Array(head.utf8) + body
            send(client, message, message.count, Int32(MSG_NOSIGNAL))
        }
        switch reply {
        case .file(let data): respond("200 OK", length: data.count, body: data)
        case .half(let data): respond("200 OK", length: data.count, body: data.prefix(data.count / 2))
        case .stall(let data):
            answer(client, with: .half(data))
            _ = receive(from: client)
        case .redirect(let place): respond("302 Found\r\nLocation: \(place)", length: 5, body: Data("Moved".utf8))
        case .rest(let data):
            let start = request.firstMatch(of: /Range: bytes=(\d+)-/).flatMap { Int($0.1) } ?? 0
            respond(
                "206 Partial\r\nContent-Range: bytes \(start)-\(data.count - 1)/\(data.count)",
                length: data.count - start, body: data.dropFirst(start))
        case .status(let code, let lines): respond("\(code) Sorry" + (lines.isEmpty ? "" : "\r\n" + lines))
        case .silence: _ = receive(from: client)
        case .hangUp: break
        }
    }
}
