//! Converts cells to one character each, through their `Display` implementation.

use std::{
    cell::Cell,
    fmt::{self, Display, Write},
};

/// Appends the first character of each cell's text to `glyphs`. A `bool` becomes `#` or `.`, and a
/// cell that is empty, starts with a control character or fails to format becomes a space.
pub fn append_glyphs<T: Display>(cells: &[T], glyphs: &mut String) {
    let first_char = Cell::new(FirstChar::Empty);
    let row = RowFormatter { cells, first_char: &first_char, glyphs: Cell::new(Some(glyphs)) };
    // One `write!` for all cells is about three times as fast as one for each.
    let _ = write!(FirstCharSink(&first_char), "{row}");
}

/// What one cell has written so far.
#[derive(Clone, Copy)]
enum FirstChar {
    Empty,
    /// The text so far is exactly `true` or `false`.
    Bool(bool),
    Char(char),
}

/// A writer that discards everything after the first character.
struct FirstCharSink<'a>(&'a Cell<FirstChar>);

impl Write for FirstCharSink<'_> {
    fn write_char(&mut self, c: char) -> fmt::Result {
        match self.0.get() {
            FirstChar::Empty => self.0.set(FirstChar::Char(c)),
            FirstChar::Bool(value) => self.0.set(FirstChar::Char(if value { 't' } else { 'f' })),
            FirstChar::Char(_) => {}
        }
        Ok(())
    }

    fn write_str(&mut self, text: &str) -> fmt::Result {
        match (self.0.get(), text) {
            (FirstChar::Empty, "true" | "false") => self.0.set(FirstChar::Bool(text == "true")),
            _ => return text.chars().next().map_or(Ok(()), |c| self.write_char(c)),
        }
        Ok(())
    }
}

/// Formats each cell into a [`FirstCharSink`], and moves the result to `glyphs`.
struct RowFormatter<'a, T> {
    cells: &'a [T],
    first_char: &'a Cell<FirstChar>,
    glyphs: Cell<Option<&'a mut String>>,
}

impl<T: Display> Display for RowFormatter<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(glyphs) = self.glyphs.take() else { return Ok(()) };
        for cell in self.cells {
            let _ = cell.fmt(f);
            glyphs.push(match self.first_char.replace(FirstChar::Empty) {
                FirstChar::Char(c) if !c.is_control() => c,
                FirstChar::Bool(true) => '#',
                FirstChar::Bool(false) => '.',
                _ => ' ',
            });
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_cell_gives_its_first_character() {
        let mut glyphs = String::new();
        let cells: [&dyn Display; 9] = [
            &true,
            &false,
            &-12,
            &70_u8,
            &'é',
            &"",
            &"\x1b",
            &"truest",
            &format_args!("{}!", true),
        ];
        append_glyphs(&cells, &mut glyphs);
        assert_eq!(glyphs, "#.-7é  tt");
    }
}
