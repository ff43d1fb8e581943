/// Advice that names a setting or a call of the library, and with which an error or a note ends.
///
/// These words are for programmers. The command puts its own in their place, which name its flags.
package enum Remedy: String, CaseIterable, Sendable, CustomStringConvertible {
    case overwrite = "choose another name or set OutputOptions.overwrite"
    case toneMap = "set VideoOptions.sdr for a file that plays anywhere"
    case keepLocation = "set VideoOptions.keepsLocation to keep them"
    case gatherMedia = "set EditorOptions.gathersMedia to convert copies"

    case makeTrack = "make one with Studio.plan, or write a film to a .json file"
    case locateSource = "say where it is now with Track.relink(source:to:)"
    case replaceSource = "point to the right file with Track.relink(source:to:), or make the track again"

    case addCaptions = "give it some in the options' captions"
    case giveCaptionFile = "give the captions an SRT, WebVTT or ASS file"
    case followWithinPart = "give ReframeOptions.follow a time within the part that is reframed"
    case takePart = "take a part with the options' span"
    case choosePartWithin = "choose a span within its length"
    case usePhotoCall = "use Studio.slideshow or Studio.crop for it"

    case readRegion = "give their place in ReadOptions.region, and check ReadOptions.languages"
    case giveModelInput = "give its value in PictureModel.inputs"
    case chooseModelOutput = "give a saliency model, or name the map in PictureModel.outputs"

    case useLearnedEngine = "leave Studio.Configuration.engine at .learned"
    case useClassicEngine = "or set Studio.Configuration.engine to .classic"
    case allowDownloads = "set Studio.Configuration.allowsDownloads"
    case fetchModel = "call Studio.fetchModel"
    case fetchModelIntoFolder = "call Studio.fetchModel with that modelFolder"
    case nameModelFolder = "name one that holds them in Studio.Configuration.modelFolder"

    package var description: String { rawValue }
}
