import Foundation
import Testing

/// A program chooses its arithmetic once, so these run the command.
@Suite struct ArithmeticTests {
    private func saliency(_ photo: String, type: String, arithmetic: String) throws -> Tool.Result {
        try Tool.run(
            [Tool.rostrum, "saliency", Samples.url("photos/" + photo).path, "--type", type, "--json"],
            environment: ["ROSTRUM_ARITHMETIC": arithmetic])
    }

    #if os(Linux) && arch(x86_64)
        private struct Line: Decodable {
            struct Map: Decodable { let values: [Double] }
            let heatMap: Map
        }

        private func correlation(_ one: [Double], _ other: [Double]) -> Double {
            func covariance(_ left: [Double], _ right: [Double]) -> Double {
                zip(left, right).map(*).reduce(0, +) - left.reduce(0, +) * right.reduce(0, +) / Double(left.count)
            }
            return covariance(one, other) / (covariance(one, one) * covariance(other, other)).squareRoot()
        }

        @Test(arguments: ["attention", "objectness"])
        func cblasGivesTheSameHeatMapsAsOneDNN(type: String) throws {
            let maps = try ["cblas", "floats", "integers"].map {
                try JSONDecoder().decode(Line.self, from: saliency("astronaut.png", type: type, arithmetic: $0).data)
                    .heatMap.values
            }
            #expect(correlation(maps[0], maps[1]) > 0.99999)
            #expect(correlation(maps[0], maps[2]) > 0.999)
            #expect(maps[0] != maps[2], "The variable must really choose.")
        }

        @Test func onlyTheChosenLibraryDoesAnyWork() throws {
            // oneDNN prints a line for each thing that it runs.
            let photo = try Samples.url("photos/astronaut.png").path
            for (arithmetic, usesOneDNN) in [("cblas", false), ("floats", true)] {
                let result = try Tool.run(
                    [Tool.rostrum, "detect", photo],
                    environment: ["ROSTRUM_ARITHMETIC": arithmetic, "DNNL_VERBOSE": "1"])
                #expect(result.status == 0 && result.text.contains("exec,cpu") == usesOneDNN)
            }
        }
    #endif

    @Test func aMistypedArithmeticIsRefused() throws {
        let result = try saliency("astronaut.png", type: "attention", arithmetic: "blas")
        #expect(result.status != 0 && result.errors.contains("ROSTRUM_ARITHMETIC"))
    }
}
