//! Transposes, rotates and flips a grid.

use super::Grid;
use crate::Coord;

impl<T: Clone> Grid<T> {
    /// Returns a copy with rows and columns swapped.
    ///
    /// ```
    /// let grid = aoc_core::Grid::parse("abc\ndef")?;
    /// assert_eq!(grid.transposed().to_string(), "ad\nbe\ncf");
    /// assert_eq!(grid.turned_right().to_string(), "da\neb\nfc");
    /// assert_eq!(grid.turned_left().to_string(), "cf\nbe\nad");
    /// assert_eq!(grid.flipped_left_right().to_string(), "cba\nfed");
    /// assert_eq!(grid.flipped_up_down().to_string(), "def\nabc");
    /// # anyhow::Ok(())
    /// ```
    pub fn transposed(&self) -> Self {
        self.swap_axes(|at| Coord::new(at.y, at.x))
    }

    /// Returns a copy that is rotated 90° clockwise.
    pub fn turned_right(&self) -> Self {
        let last = self.bounds().max;
        self.swap_axes(|at| Coord::new(at.y, last.y - at.x))
    }

    /// Returns a copy that is rotated 90° counterclockwise.
    pub fn turned_left(&self) -> Self {
        let last = self.bounds().max;
        self.swap_axes(|at| Coord::new(last.x - at.y, at.x))
    }

    /// With each row reversed.
    pub fn flipped_left_right(&self) -> Self {
        let cells = self.rows().flat_map(|row| row.iter().rev()).cloned().collect();
        Self { cells, ..*self }
    }

    /// With its rows in reverse order.
    pub fn flipped_up_down(&self) -> Self {
        Self { cells: self.rows().rev().flatten().cloned().collect(), ..*self }
    }

    /// A grid with width and height swapped, each of whose cells comes from `source` in this one.
    fn swap_axes(&self, source: impl Fn(Coord) -> Coord) -> Self {
        let size = self.size();
        Self::from_fn((size.y, size.x), |at| self[source(at)].clone())
    }
}
