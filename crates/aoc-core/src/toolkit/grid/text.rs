//! Parses and formats grids.

use std::{fmt, iter};

use anyhow::{Context, Result, ensure};

use super::Grid;
use crate::{
    Bounds, Coord, input, parse,
    text::{format_count, quote_excerpt},
};

impl Grid<char> {
    /// Reads one cell from each character. Rows of different lengths are an error.
    ///
    /// ```
    /// let ragged = aoc_core::Grid::parse("abc\nde\n").unwrap_err();
    /// assert_eq!(ragged.to_string(), "line 2, `de`: 2 cells wide, but the first row has 3");
    /// ```
    pub fn parse(text: &str) -> Result<Self> {
        match Self::from_ascii(text, char::from) {
            Some(grid) => Ok(grid),
            None => Self::parse_with(text, Ok),
        }
    }

    /// Reads rows of any length, and fills the short ones on the right with `padding`.
    ///
    /// ```
    /// assert_eq!(aoc_core::Grid::parse_padded("  #\n#\n", '.')?.to_string(), "  #\n#..");
    /// # anyhow::Ok(())
    /// ```
    pub fn parse_padded(text: &str, padding: char) -> Result<Self> {
        let width = text.lines().map(|row| row.chars().count()).max().unwrap_or(0);
        let height = text.lines().count();
        ensure!(width > 0, "the grid is empty");
        // Padding must not turn a small file into more cells than the largest input could hold.
        ensure!(
            width.saturating_mul(height) as u64 <= input::MAX_BYTES,
            "padded, the grid is {width} by {height}, over the limit of {} cells",
            input::MAX_BYTES
        );
        let cells =
            text.lines().flat_map(|row| row.chars().chain(iter::repeat(padding)).take(width));
        Ok(Self { width, height, cells: cells.collect() })
    }

    /// A picture of `points`: `#` on `.`, with the top left of their box at 0,0.
    ///
    /// ```
    /// # use aoc_core::{Coord, Grid};
    /// let picture = Grid::from_points([(-1, 5), (1, 6)].map(Coord::from))?;
    /// assert_eq!(picture.to_string(), "#..\n..#");
    /// # anyhow::Ok(())
    /// ```
    pub fn from_points(points: impl IntoIterator<Item = Coord>) -> Result<Self> {
        let points: Vec<_> = points.into_iter().collect();
        let bounds = Bounds::of(points.iter().copied()).context("there are no points")?;
        let Bounds { min, max } = bounds;
        let [width, height] =
            [max.x.abs_diff(min.x), max.y.abs_diff(min.y)].map(|gap| gap.saturating_add(1));
        ensure!(
            width.saturating_mul(height) <= input::MAX_BYTES,
            "the points span from {min} to {max}, over the limit of {} cells",
            input::MAX_BYTES
        );
        let mut picture = Self::from_fn(bounds.size(), |_| '.');
        for at in points {
            picture[at - min] = '#';
        }
        Ok(picture)
    }
}

impl Grid<u32> {
    /// Like [`Grid::parse`], with a digit's value in each cell.
    ///
    /// ```
    /// # use aoc_core::{Coord, Grid};
    /// assert_eq!(Grid::parse_digits("30\n25\n")?[Coord::new(1, 1)], 5);
    /// # anyhow::Ok(())
    /// ```
    pub fn parse_digits(text: &str) -> Result<Self> {
        let unchecked = Self::from_ascii(text, |byte| u32::from(byte.wrapping_sub(b'0')));
        // Without an early exit, the compiler vectorizes this check.
        let has_only_digits =
            |grid: &Self| grid.cells.iter().fold(true, |all, &cell| all & (cell < 10));
        match unchecked {
            Some(grid) if has_only_digits(&grid) => Ok(grid),
            // The slow path locates the invalid character.
            _ => Self::parse_with(text, parse::parse_digit),
        }
    }
}

impl<T> Grid<T> {
    /// Like [`Grid::parse`], with `cell` to parse each character. Its errors get the line and
    /// column.
    ///
    /// ```
    /// use anyhow::Context;
    /// use aoc_core::{Coord, Grid};
    ///
    /// let digit = |c: char| c.to_digit(10).context("expected a digit");
    /// assert_eq!(Grid::parse_with("30\n25\n", digit)?[Coord::new(0, 1)], 2);
    ///
    /// let error = Grid::parse_with("30\n2x\n", digit).unwrap_err();
    /// assert_eq!(format!("{error:#}"), "line 2, column 2, `2x`: expected a digit");
    /// # anyhow::Ok(())
    /// ```
    pub fn parse_with(text: &str, mut cell: impl FnMut(char) -> Result<T>) -> Result<Self> {
        let width = text.lines().next().map_or(0, |row| row.chars().count());
        ensure!(width > 0, "line 1 is empty, where the grid should start");
        let mut cells = Vec::new();
        for (line, row) in (1_u64..).zip(text.lines()) {
            let length = row.chars().count();
            ensure!(
                length == width,
                "line {line}, {}: {} wide, but the first row has {width}",
                quote_excerpt(row),
                format_count(length, "cell")
            );
            for (column, symbol) in (1_u64..).zip(row.chars()) {
                let location = || format!("line {line}, column {column}, {}", quote_excerpt(row));
                cells.push(cell(symbol).with_context(location)?);
            }
        }
        Ok(Self { width, height: cells.len() / width, cells })
    }

    /// The fast path for rectangular ASCII text. Returns `None` for any other text, which
    /// [`Grid::parse_with`] then parses or rejects.
    #[inline]
    fn from_ascii(text: &str, cell: impl Fn(u8) -> T) -> Option<Self> {
        let width = text.lines().next()?.len();
        if width == 0 || !text.is_ascii() {
            return None;
        }
        let mut cells = Vec::with_capacity(text.len());
        for row in text.lines() {
            if row.len() != width {
                return None;
            }
            cells.extend(row.bytes().map(&cell));
        }
        Some(Self { width, height: cells.len() / width, cells })
    }
}

impl<T: fmt::Display> fmt::Display for Grid<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (y, row) in self.rows().enumerate() {
            if y > 0 {
                writeln!(f)?;
            }
            for cell in row {
                cell.fmt(f)?;
            }
        }
        Ok(())
    }
}
