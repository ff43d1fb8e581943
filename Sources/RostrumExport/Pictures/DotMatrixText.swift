/// Just enough of a dot-matrix face to label a contact sheet, so that no font need be installed.
enum DotMatrixText {
    private static let characters: [Character] = Array("0123456789:.-EHNORSTU")

    private static let rows: [[Substring]] = """
        .###. ..#.. .###. ####. ...#. ##### .###. ##### .###. .###. ..... ..... .....
        #...# .##.. #...# ....# ..##. #.... #.... ....# #...# #...# ..... ..... .....
        #...# ..#.. ....# ....# .#.#. ####. #.... ...#. #...# #...# ..#.. ..... .....
        #...# ..#.. ..##. .###. #..#. ....# ####. ...#. .###. .#### ..... ..... .###.
        #...# ..#.. .#... ....# ##### ....# #...# ..#.. #...# ....# ..... ..... .....
        #...# ..#.. #.... ....# ...#. #...# #...# ..#.. #...# ....# ..#.. ..... .....
        .###. .###. ##### ####. ...#. .###. .###. ..#.. .###. .###. ..... ..#.. .....
        ##### #...# #...# .###. ####. .#### ##### #...#
        #.... #...# ##..# #...# #...# #.... ..#.. #...#
        #.... #...# ##..# #...# #...# #.... ..#.. #...#
        ####. ##### #.#.# #...# ####. .###. ..#.. #...#
        #.... #...# #..## #...# #.#.. ....# ..#.. #...#
        #.... #...# #..## #...# #..#. ....# ..#.. #...#
        ##### #...# #...# .###. #...# ####. ..#.. .###.
        """.split(separator: "\n").map { $0.split(separator: " ") }

    /// The side of one dot, in pixels.
    static let dot: Double = 2
    /// The pixels from one character to the next.
    static let advance: Double = 6 * dot

    /// Writes `text` from its top left corner. A character that the face lacks is a space.
    static func write(
        _ text: String, x: Double, y: Double, dot: Double = dot, in colour: Colour, on picture: inout Picture
    ) {
        for (place, character) in text.enumerated() {
            guard let index = characters.firstIndex(of: character) else { continue }
            let (band, column) = index.quotientAndRemainder(dividingBy: rows[0].count)
            for line in 0..<7 {
                for (offset, mark) in rows[7 * band + line][column].enumerated() where mark == "#" {
                    let left: Double = x + Double(6 * place + offset) * dot
                    picture.fill(PixelRect(x: left, y: y + Double(line) * dot, width: dot, height: dot), with: colour)
                }
            }
        }
    }
}
