//! The frames that a day gives to the viewer.

use std::{
    error::Error,
    fmt::{self, Display},
};

use serde::{Deserialize, Serialize};

use crate::{Coord, Grid};

/// A lazy iterator over a run's frames.
pub type Frames<'a> = Box<dyn Iterator<Item = Frame> + 'a>;

/// The error of a day that doesn't implement [`Solution::frames`](crate::Solution::frames).
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct NoFrames;

impl Display for NoFrames {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("this part has nothing to show: call `show(&grid)` in it")
    }
}

impl Error for NoFrames {}

/// One frame of an animation: a caption and the marks to draw.
///
/// ```
/// use aoc_core::{Color, Coord, Frame, Mark};
///
/// let at = Coord::new(3, 1);
/// let frame = Frame::new("minute 4")
///     .keep([Mark::new(at, '#', Color::Blue)])
///     .show([Mark::new(at, 'E', Color::Yellow)])
///     .focus(at);
/// assert_eq!((frame.kept.len(), frame.shown.len()), (1, 1));
/// ```
#[non_exhaustive]
pub struct Frame {
    /// One short line, displayed in the status line and below an image.
    pub caption: String,
    /// What `--trace` prints in place of the caption. It is only formatted when printed.
    pub trace: Option<Box<dyn Display>>,
    /// Marks that persist in all later frames, so that a growing trail is sent only once.
    pub kept: Vec<Mark>,
    /// Marks for this frame only, drawn over the persistent ones. Later marks cover earlier ones.
    pub shown: Vec<Mark>,
    /// The cell that the terminal's view follows.
    pub focus: Option<Coord>,
}

impl Frame {
    /// Creates a frame with no marks.
    pub fn new(caption: impl Into<String>) -> Self {
        Self { caption: caption.into(), trace: None, kept: vec![], shown: vec![], focus: None }
    }

    /// Adds marks that persist in all later frames.
    pub fn keep(mut self, marks: impl IntoIterator<Item = Mark>) -> Self {
        self.kept.extend(marks);
        self
    }

    /// Adds marks for this frame alone.
    pub fn show(mut self, marks: impl IntoIterator<Item = Mark>) -> Self {
        self.shown.extend(marks);
        self
    }

    /// Adds a mark for each cell of `grid`. `.` and space are background, and the color of any
    /// other cell depends on its character.
    pub fn show_grid(mut self, grid: &Grid<char>) -> Self {
        for (y, row) in (0..).zip(grid.rows()) {
            for (x, &glyph) in (0..).zip(row) {
                if let Some(mark) = Mark::from_glyph(Coord::new(x, y), glyph) {
                    self.shown.push(mark);
                }
            }
        }
        self
    }

    /// Sets the cell that the terminal's view follows.
    pub fn focus(self, at: Coord) -> Self {
        Self { focus: Some(at), ..self }
    }

    /// Sets the text that `--trace` prints in place of the caption.
    pub fn trace(self, line: impl Display + 'static) -> Self {
        Self { trace: Some(Box::new(line)), ..self }
    }
}

/// A character in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mark {
    /// The cell.
    pub at: Coord,
    /// The character in the terminal. Images label large cells with it, if it is a letter or digit.
    pub glyph: char,
    /// Its color.
    pub color: Color,
}

impl Mark {
    /// `glyph` in `color` on the cell `at`.
    pub fn new(at: Coord, glyph: char, color: Color) -> Self {
        Self { at, glyph, color }
    }

    /// Creates the mark that [`Frame::show_grid`] uses for `glyph`, or `None` for the background.
    #[doc(hidden)]
    #[inline]
    pub fn from_glyph(at: Coord, glyph: char) -> Option<Self> {
        use Color::{Blue, Gray, Green, Orange, Pink, Yellow};
        let color = match glyph {
            '.' | ' ' => return None,
            '#' => Gray,
            _ => [Blue, Orange, Green, Yellow, Pink][glyph as usize % 5],
        };
        Some(Self { at, glyph, color })
    }
}

/// A colorblind-safe palette: Okabe and Ito's colors, with two neutrals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Color {
    Blue,
    Orange,
    Green,
    Yellow,
    Pink,
    White,
    Gray,
}

impl Color {
    /// Red, green and blue.
    pub const fn rgb(self) -> [u8; 3] {
        match self {
            Self::Blue => [0, 114, 178],
            Self::Orange => [230, 159, 0],
            Self::Green => [0, 158, 115],
            Self::Yellow => [240, 228, 66],
            Self::Pink => [204, 121, 167],
            Self::White => [255, 255, 255],
            Self::Gray => [128, 128, 136],
        }
    }
}
