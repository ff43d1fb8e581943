import CNetwork

extension RostrumAttention {
    /// What each query gathers, on a grid with one place for each.
    ///
    /// - Parameter firstAttention: Receives, for each key, how much each head of the first query attends to it.
    func gather(on grid: PixelSize, firstAttention: Activations? = nil, in workspace: Workspace) throws -> Activations {
        let output = workspace.activations(grid, channels: heads * ROSTRUM_HEAD_WIDTH)
        try workspace.temporarily {
            let scratch = workspace.buffer(of: Float.self, count: rostrum_attention_scratch(keyCount))
            try require(rostrum_attend(self, scratch, output.values, firstAttention?.values))
        }
        return output
    }
}
