import Foundation
import RostrumExport

extension EditorOptions {
    /// The program that an output of this name is written for, such as `Premiere Pro`, or `nil` if it is no export.
    package func program(for output: URL) -> String? { EditorExport.program(for: output, options: self) }
}
