import Foundation
import RostrumRuntime
import Synchronization
import Testing

@Suite struct WorkTests {
    @Test(arguments: [1, 4])
    func workersGiveResultsInOrder(threads: Int) throws {
        let squares = try Job(threads: threads).map(0..<50) { number in
            usleep(UInt32(number % 3) * 500)
            return number * number
        }
        #expect(squares == (0..<50).map { $0 * $0 })
    }

    @Test func aWorkersErrorReachesTheCaller() {
        #expect(throws: RostrumError.self) {
            try Job(threads: 3).map(0..<50) { if $0 == 20 { throw RostrumError(.invalidOption, "No.") } }
        }
    }

    @Test func workersAndTheirCallerKeepWithinAJobsThreads() throws {
        let busy = Mutex((now: 0, most: 0))
        @Sendable func work() {
            busy.withLock { $0 = ($0.now + 1, max($0.most, $0.now + 1)) }
            usleep(2000)
            busy.withLock { $0.now -= 1 }
        }
        var workers = OrderedWorkers<Void>(job: Job(threads: 3))
        for _ in 0..<40 {
            work()
            try workers.submit(work, receive: {})
        }
        try workers.finish {}
        #expect((2...3).contains(busy.withLock { $0.most }))
    }

    @Test func codecsAndWorkersShareOutExactlyTheThreadsGiven() {
        for threads in 1..<64 {
            for shares in [ThreadShares.reading(threads: threads, cores: 64), .writing(threads: threads, cores: 64)] {
                let parts = [shares.decoding, shares.working, shares.encoding, shares.loading]
                #expect(parts.allSatisfy { $0 >= 1 })
                #expect(parts.reduce(1) { $0 + $1 - 1 } == threads)
            }
        }
    }

    @Test func jobsKeepWithinTheirBudget() async throws {
        let budget = ThreadBudget(threads: 2)
        let busy = Mutex((now: 0, most: 0))
        @Sendable func work() {
            busy.withLock { $0 = ($0.now + 1, max($0.most, $0.now + 1)) }
            usleep(5000)
            busy.withLock { $0.now -= 1 }
        }
        let tasks = (0..<8).map { _ in Task { @Sendable in try await Job(budget: budget).run { _ in work() } } }
        for task in tasks { try await task.value }
        #expect((1...2).contains(busy.withLock { $0.most }))
    }

    @Test func aShortJobIsNotStuckBehindAnEndlessOne() async throws {
        let budget = ThreadBudget(threads: 1)
        let (started, signal) = AsyncStream<Void>.makeStream()
        let endless = Task {
            try await Job(budget: budget).run { job in
                signal.finish()
                while true {
                    try job.checkpoint()
                    usleep(1000)
                }
            }
        }
        for await _ in started {}
        #expect(try await Job(budget: budget).run { _ in 7 } == 7)
        endless.cancel()
        await #expect(throws: CancellationError.self) { try await endless.value }
    }

    @Test func anOutputAppearsOnlyWhenCommitted() throws {
        let scratch = try Scratch()
        try OutputFile(scratch["dropped"], overwrite: false, inputs: []).append("half")
        #expect(scratch.contents.isEmpty)
        do {
            let file = try OutputFile(scratch["kept"], overwrite: false, inputs: [])
            try file.append("who")
            try file.append("le")
            try file.commit()
        }
        #expect(scratch.contents == ["kept"])
        #expect(try String(contentsOf: scratch["kept"], encoding: .utf8) == "whole")
    }

    @Test func nothingOfTheUsersIsReplacedUnasked() throws {
        let scratch = try Scratch()
        let late = try OutputFile(scratch["mine"], overwrite: false, inputs: [])
        try Data("precious".utf8).write(to: scratch["mine"])
        #expect(refusal { try late.commit() }?.kind == .outputExists)
        try FileManager.default.createSymbolicLink(at: scratch["alias"], withDestinationURL: scratch["mine"])
        #expect(throws: RostrumError.self) {
            try OutputFile(scratch["alias"], overwrite: true, inputs: [scratch["mine"]])
        }
        #expect(try String(contentsOf: scratch["mine"], encoding: .utf8) == "precious")
    }
}
