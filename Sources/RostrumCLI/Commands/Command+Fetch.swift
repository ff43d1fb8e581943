import Rostrum

extension Command {
    static let fetch = Command(
        name: "fetch",
        summary: "Fetch models' weights ahead of time",
        operands: Operands(usage: "[MODEL...]", count: 0...Int.max, completion: models.syntax.completion),
        discussion: [
            """
            The default engine needs the model `saliency` (\(Studio.Model.saliency.bytes.inMegabytes)). `classify` \
            needs `classification` (\(Studio.Model.classification.bytes.inMegabytes)), and finding something by a \
            phrase needs `phrases` (\(Studio.Model.phrases.bytes.inMegabytes)). A command fetches what it needs from \
            huggingface.co on first use. This fetches and checks the models that are named, or else `saliency`, and \
            prints where they are.
            """
        ],
        groups: [FlagGroup("Fetching", [.model, .quiet])],
        examples: [
            Example("Fill the user's cache", ""),
            Example("Fill a folder for a machine with no network", "all --model weights"),
        ]
    ) { run in
        let named = try run.settings.operands.flatMap { word in
            guard let named = models.read(word) else {
                throw RostrumError.usage("'\(word.printable)' is not a model; name \(models.syntax.expectation).")
            }
            return named
        }
        for model in named.isEmpty ? [.saliency] : named {
            try await run.showingProgress(of: "the model") { display in
                try Console.shared.print(await run.studio.fetchModel(model, progress: display.update).path)
            }
        }
    }

    private static let models = ValueKind<[Studio.Model]>.choice(
        named: Studio.Model.allCases.map { ("\($0)", [$0]) } + [("all", Studio.Model.allCases)])
}
