import Rostrum

extension Command {
    static let fetch = Command(
        name: "fetch",
        summary: "Fetch the model's weights ahead of time",
        operands: Operands(usage: "", count: 0...0, completion: .words([])),
        discussion: [
            """
            The default engine needs 88 MB of weights, which any command fetches from huggingface.co on first use. \
            This fetches and checks them now, and prints where they are.
            """
        ],
        groups: [FlagGroup("Fetching", [.model, .quiet])],
        examples: [
            Example("Fill the user's cache", ""),
            Example("Fill a folder for a machine with no network", "--model weights"),
        ]
    ) { run in
        try await run.showingProgress(of: "the model") { display in
            let file = try await run.studio.fetchModel(progress: display.update)
            try Console.shared.print(file.path)
        }
    }
}
