//! The known glyphs of the two fonts that the puzzles use.

/// A set of letters of one height.
pub struct Font {
    pub letters: &'static str,
    /// The horizontal distance from one glyph to the next, in columns.
    pub pitch: usize,
    /// The glyphs side by side, separated by a space.
    rows: &'static [&'static str],
}

/// The small font, and the large one of 2018.
pub static FONTS: [Font; 2] = [
    Font {
        letters: "ABCEFGHIJKLOPRSUYZ",
        pitch: 5,
        rows: &[
            ".##. ###. .##. #### #### .##. #..# ### ..## #..# #... .##. ###. ###. .### #..# #...# ####",
            "#..# #..# #..# #... #... #..# #..# .#. ...# #.#. #... #..# #..# #..# #... #..# #...# ...#",
            "#..# ###. #... ###. ###. #... #### .#. ...# ##.. #... #..# #..# #..# #... #..# .#.#. ..#.",
            "#### #..# #... #... #... #.## #..# .#. ...# #.#. #... #..# ###. ###. .##. #..# ..#.. .#..",
            "#..# #..# #..# #... #... #..# #..# .#. #..# #.#. #... #..# #... #.#. ...# #..# ..#.. #...",
            "#..# ###. .##. #### #... .### #..# ### .##. #..# #### .##. #... #..# ###. .##. ..#.. ####",
        ],
    },
    Font {
        letters: "ABCEFGHJKLNPRXZ",
        pitch: 8,
        rows: &[
            "..##.. #####. .####. ###### ###### .####. #....# ...### #....# #..... #....# #####. #####. #....# ######",
            ".#..#. #....# #....# #..... #..... #....# #....# ....#. #...#. #..... ##...# #....# #....# #....# .....#",
            "#....# #....# #..... #..... #..... #..... #....# ....#. #..#.. #..... ##...# #....# #....# .#..#. .....#",
            "#....# #....# #..... #..... #..... #..... #....# ....#. #.#... #..... #.#..# #....# #....# .#..#. ....#.",
            "#....# #####. #..... #####. #####. #..... ###### ....#. ##.... #..... #.#..# #####. #####. ..##.. ...#..",
            "###### #....# #..... #..... #..... #..### #....# ....#. ##.... #..... #..#.# #..... #..#.. ..##.. ..#...",
            "#....# #....# #..... #..... #..... #....# #....# ....#. #.#... #..... #..#.# #..... #...#. .#..#. .#....",
            "#....# #....# #..... #..... #..... #....# #....# #...#. #..#.. #..... #...## #..... #...#. .#..#. #.....",
            "#....# #....# #....# #..... #..... #...## #....# #...#. #...#. #..... #...## #..... #....# #....# #.....",
            "#....# #####. .####. ###### #..... .###.# #....# .###.. #....# ###### #....# #..... #....# #....# ######",
        ],
    },
];

impl Font {
    /// The glyph height, in rows.
    pub fn height(&self) -> usize {
        self.rows.len()
    }

    /// Whether the font has a glyph for `letter`.
    pub fn has_letter(&self, letter: char) -> bool {
        self.letters.contains(letter)
    }

    /// Returns the letter whose glyph equals `shape`.
    pub fn match_glyph(&self, shape: &[Vec<bool>]) -> Option<char> {
        self.letters.chars().find(|&letter| {
            shape.iter().enumerate().all(|(y, row)| {
                self.get_glyph_row(letter, y)
                    .chars()
                    .map(|cell| cell == '#')
                    .eq(row.iter().copied())
            })
        })
    }

    /// Returns row `y` of the glyph for `letter`, or an empty string if the font lacks it.
    pub fn get_glyph_row(&self, letter: char, y: usize) -> &'static str {
        let index = self.letters.find(letter);
        index.and_then(|index| self.rows[y].split(' ').nth(index)).unwrap_or_default()
    }
}
