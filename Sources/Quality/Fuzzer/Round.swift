import Foundation
import Rostrum

/// One parser's inputs from one seed. Each is on disk before it is read, so that it is there after a crash.
struct Round {
    let parser: Parser
    let folder: URL

    /// What ends the process when an input takes too long: by the processor's time, and by the clock.
    static let timeSignals: [Int32] = [SIGXCPU, SIGALRM]
    /// How many times its patience a parser may take by the clock, on a busy machine.
    private static let clockSlack: Int = 60
    /// The most inputs that others are made from.
    private static let largestPool: Int = 300

    init(parser: Parser, folder: URL) throws {
        (self.parser, self.folder) = (parser, folder)
        try FileManager.default.createDirectory(
            at: input.deletingLastPathComponent(), withIntermediateDirectories: true)
        for name in parser.neighbours {
            let file = input.deletingLastPathComponent().appending(path: name)
            try FileManager.default.createDirectory(
                at: file.deletingLastPathComponent(), withIntermediateDirectories: true)
            try Data().write(to: file)
        }
    }

    var input: URL { folder.appending(path: "files/input") }
    private var record: URL { folder.appending(path: "progress") }

    /// How many inputs have been begun, and how many of them were read without complaint.
    var progress: (inputs: Int, accepted: Int) {
        let numbers = (try? String(contentsOf: record, encoding: .utf8))?.split(separator: " ").compactMap { Int($0) }
        return (numbers?.first ?? 0, numbers?.last ?? 0)
    }

    /// Reads the samples, which must be sound, and then damaged copies. One that is accepted, or refused in a new way,
    /// has reached further than most, and may be damaged again.
    func play(seed: Int, seconds: Int, inputs: Int) throws {
        let (end, samples) = (Date.now.addingTimeInterval(Double(seconds)), try parser.samples())
        var (mutator, pool) = (Mutator(seed: seed, isText: parser.isText), samples)
        var (refusals, accepted): (Set<String>, Int) = ([], 0)
        try Data().write(to: record)
        let recorder = try FileHandle(forWritingTo: record)
        func note(begun: Int) throws {
            try recorder.seek(toOffset: 0)
            try recorder.write(contentsOf: Data("\(begun) \(accepted)".utf8))
        }
        for count in 0..<inputs {
            guard count < samples.count || Date.now < end else { break }
            let bytes = count < samples.count ? samples[count] : mutator.next(from: samples, and: pool)
            try note(begun: count + 1)
            limitTime()
            let refusal = try refusal(of: bytes)
            if let refusal, count < samples.count { throw Parser.Fault("A sample was refused. \(refusal)") }
            accepted += refusal == nil ? 1 : 0
            try note(begun: count + 1)
            guard refusal.map({ refusals.insert(Self.gist(of: $0)).inserted }) ?? true else { continue }
            if pool.count < Self.largestPool { pool.append(bytes) } else { pool[count % pool.count] = bytes }
        }
    }

    /// The sentence with which the parser refuses `bytes`, if it does. An error of any other kind is a failure.
    func refusal(of bytes: [UInt8]) throws -> String? {
        try Data(bytes).write(to: input)
        do {
            try Self.withFence(after: bytes) { try parser.read($0, input) }
            return nil
        } catch let error as RostrumError {
            return error.description
        }
    }

    private func limitTime() {
        // A process inherits the blocked signals of the thread that started it, and Dispatch's threads block these.
        var none = sigset_t()
        sigemptyset(&none)
        pthread_sigmask(SIG_SETMASK, &none, nil)
        var limit = rlimit()
        #if os(Linux)
            let resource = Int32(RLIMIT_CPU.rawValue)
        #else
            let resource = RLIMIT_CPU
        #endif
        getrlimit(resource, &limit)
        limit.rlim_cur = rlim_t(Int(clock()) / Int(CLOCKS_PER_SEC) + 1 + parser.patience)
        setrlimit(resource, &limit)
        alarm(UInt32(Self.clockSlack * parser.patience))
    }

    /// A message without the figures and quotations that differ from one input to the next.
    private static func gist(of message: String) -> String {
        let parts = message.split(omittingEmptySubsequences: false) { $0 == "'" || $0 == "\"" }
        return stride(from: 0, to: parts.count, by: 2).map { parts[$0].filter(\.isLetter) }.joined()
    }

    /// Lends `bytes` with a page after them that cannot be read, so that C which reads past their end crashes.
    private static func withFence(after bytes: [UInt8], _ body: (Data) throws -> Void) throws {
        let page = Int(getpagesize())
        let length = (bytes.count / page + 1) * page
        guard let memory = mmap(nil, length + page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0),
            memory != MAP_FAILED, mprotect(memory + length, page, PROT_NONE) == 0
        else { throw POSIXError(.ENOMEM) }
        defer { munmap(memory, length + page) }
        let start = memory + length - bytes.count
        start.copyMemory(from: bytes, byteCount: bytes.count)
        try body(Data(bytesNoCopy: start, count: bytes.count, deallocator: .none))
    }
}
