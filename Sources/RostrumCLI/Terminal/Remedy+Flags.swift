import Foundation
import Rostrum

extension Remedy {
    /// The same advice for someone who types flags.
    package var inFlags: String {
        switch self {
        case .overwrite: "choose another name or pass --overwrite"
        case .toneMap: "pass --sdr for a file that plays anywhere"
        case .keepLocation: "pass --keep-location to keep them"
        case .gatherMedia: "pass --gather to convert copies"
        case .makeTrack: "make one with reframe or slideshow and -o NAME.json"
        case .locateSource: "say where it is now with --source"
        case .replaceSource: "point to the right file with --source, or make the track again"
        case .addCaptions: "give it some with --captions"
        case .giveCaptionFile: "give --captions an SRT, WebVTT or ASS file"
        case .followWithinPart: "give --follow a time within the part that is reframed"
        case .takePart: "take a part with --start and --end"
        case .choosePartWithin: "choose a --start and --end within its length"
        case .usePhotoCall: "use 'rostrum slideshow' or 'rostrum crop' for it"
        case .readRegion: "give their place with --region, and check --language"
        case .giveModelInput: "give --engine a model that takes a picture alone"
        case .chooseModelOutput: "give a saliency model, or name the map with --onnx-output"
        case .useLearnedEngine: "leave out --engine"
        case .useClassicEngine: "or pass --engine classic"
        case .allowDownloads: "allow downloads or run 'rostrum fetch'"
        case .fetchModel: "run 'rostrum fetch'"
        case .fetchModelIntoFolder: "run 'rostrum fetch --model' with that folder"
        case .nameModelFolder: "name one that holds them with --model"
        }
    }
}

extension String {
    /// A message of the library, with the advice after its last semicolon in the command's words.
    package var withFlags: String {
        guard let advice = range(of: "; ", options: .backwards)?.upperBound else { return self }
        // One remedy's words may begin another's.
        let remedies = Remedy.allCases.sorted { $0.rawValue.count > $1.rawValue.count }
        return self[..<advice]
            + remedies.reduce(String(self[advice...])) { $0.replacing($1.rawValue, with: $1.inFlags) }
    }
}
