//! [`Grid`] and cell access. Its other methods are in the submodules.

mod text;
mod transform;
mod traversal;

use std::ops::{Index, IndexMut};

use crate::{Bounds, Coord};

/// A rectangle of cells, with 0,0 at the top left.
///
/// ```
/// use aoc_core::{Coord, Grid};
///
/// let mut grid = Grid::parse("S.#\n..E\n")?;
/// assert_eq!((grid.width(), grid.height()), (3, 2));
/// assert_eq!(grid.find(&'E'), Some(Coord::new(2, 1)));
///
/// grid[Coord::new(1, 0)] = '#';
/// assert_eq!(grid.to_string(), "S##\n..E");
/// # anyhow::Ok(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid<T> {
    width: usize,
    height: usize,
    cells: Vec<T>,
}

impl<T> Grid<T> {
    /// A grid with `fill` in every cell.
    ///
    /// ```
    /// assert_eq!(aoc_core::Grid::new(3, 2, 0).to_string(), "000\n000");
    /// ```
    pub fn new(width: usize, height: usize, fill: T) -> Self
    where
        T: Clone,
    {
        Self { width, height, cells: vec![fill; width.saturating_mul(height)] }
    }

    /// A grid of `size` columns and rows, with each cell made from its coordinates.
    ///
    /// ```
    /// let table = aoc_core::Grid::from_fn((3, 2), |at| at.x * at.y);
    /// assert_eq!(table.to_string(), "000\n012");
    /// ```
    ///
    /// # Panics
    /// If `size` is negative.
    #[track_caller]
    pub fn from_fn(size: impl Into<Coord>, cell: impl FnMut(Coord) -> T) -> Self {
        let size = size.into();
        let (Ok(width), Ok(height)) = (size.x.try_into(), size.y.try_into()) else {
            panic!("a grid can't be {} by {}", size.x, size.y);
        };
        let bounds = Bounds { min: Coord::ORIGIN, max: size - (1, 1) };
        Self { width, height, cells: bounds.coords().map(cell).collect() }
    }

    /// The number of columns as `x`, and of rows as `y`, for arithmetic with coordinates.
    ///
    /// ```
    /// # use aoc_core::{Coord, Grid};
    /// let grid = Grid::new(3, 2, 0);
    /// assert_eq!((grid.size(), grid.bounds().max), (Coord::new(3, 2), Coord::new(2, 1)));
    /// ```
    #[inline]
    pub fn size(&self) -> Coord {
        Coord::new(self.width as i64, self.height as i64)
    }

    /// The bounding box of all cells. `max` is the bottom right cell.
    #[inline]
    pub fn bounds(&self) -> Bounds {
        Bounds { min: Coord::ORIGIN, max: self.size() - (1, 1) }
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.height
    }

    /// Whether `at` is inside the grid.
    #[inline]
    pub fn contains(&self, at: Coord) -> bool {
        self.to_index(at).is_some()
    }

    /// The cell at `at`, or `None` outside the grid.
    ///
    /// ```
    /// # use aoc_core::{Coord, Grid};
    /// let grid = Grid::parse("ab\ncd")?;
    /// assert_eq!(grid.get(Coord::new(1, 0)), Some(&'b'));
    /// assert_eq!(grid.get(Coord::new(2, 0)), None);
    /// assert_eq!(grid.get(Coord::new(-1, 1)), None);
    /// # anyhow::Ok(())
    /// ```
    #[inline]
    pub fn get(&self, at: Coord) -> Option<&T> {
        self.to_index(at).map(|index| &self.cells[index])
    }

    /// Like [`Grid::get`], but mutable.
    #[inline]
    pub fn get_mut(&mut self, at: Coord) -> Option<&mut T> {
        self.to_index(at).map(|index| &mut self.cells[index])
    }

    /// Returns the first position of `value`, in reading order.
    // This takes a reference and `find_all` a value. Taking either would break calls such as
    // `find(&&c)` and `find_all(text.parse()?)`.
    pub fn find(&self, value: &T) -> Option<Coord>
    where
        T: PartialEq,
    {
        self.cells.iter().position(|cell| cell == value).map(|index| self.to_coord(index))
    }

    /// Iterates over all positions of `value`, in reading order.
    ///
    /// ```
    /// # use aoc_core::{Coord, Grid};
    /// let walls: Vec<_> = Grid::parse(".#\n#.")?.find_all('#').collect();
    /// assert_eq!(walls, [Coord::new(1, 0), Coord::new(0, 1)]);
    /// # anyhow::Ok(())
    /// ```
    pub fn find_all(&self, value: T) -> impl Iterator<Item = Coord>
    where
        T: PartialEq,
    {
        let matches = self.cells.iter().enumerate().filter(move |(_, cell)| **cell == value);
        matches.map(|(index, _)| self.to_coord(index))
    }

    /// Every cell's coordinates, in reading order. It doesn't borrow the grid, so a loop may write.
    ///
    /// ```
    /// let mut grid = aoc_core::Grid::new(2, 2, 0);
    /// for at in grid.coords() {
    ///     grid[at] = at.x + at.y;
    /// }
    /// assert_eq!(grid.to_string(), "01\n12");
    /// ```
    #[inline]
    pub fn coords(&self) -> impl Iterator<Item = Coord> + use<T> {
        self.bounds().coords()
    }

    /// Every cell with its coordinates, in reading order.
    ///
    /// ```
    /// # use aoc_core::{Coord, Grid};
    /// assert_eq!(Grid::parse("ab\ncd")?.iter().nth(2), Some((Coord::new(0, 1), &'c')));
    /// # anyhow::Ok(())
    /// ```
    pub fn iter(&self) -> impl Iterator<Item = (Coord, &T)> {
        (0..)
            .zip(self.rows())
            .flat_map(|(y, row)| (0..).zip(row).map(move |(x, cell)| (Coord::new(x, y), cell)))
    }

    /// Like [`Grid::iter`], but mutable.
    ///
    /// ```
    /// let mut grid = aoc_core::Grid::new(2, 2, 1);
    /// for (at, cell) in grid.iter_mut() {
    ///     *cell += at.y;
    /// }
    /// assert_eq!(grid.to_string(), "11\n22");
    /// ```
    pub fn iter_mut(&mut self) -> impl Iterator<Item = (Coord, &mut T)> {
        self.coords().zip(&mut self.cells)
    }

    /// The rows, from the top.
    ///
    /// ```
    /// let grid = aoc_core::Grid::parse("ab\ncd")?;
    /// assert_eq!(grid.rows().map(String::from_iter).collect::<Vec<_>>(), ["ab", "cd"]);
    /// assert_eq!(grid.columns().map(String::from_iter).collect::<Vec<_>>(), ["ac", "bd"]);
    /// # anyhow::Ok(())
    /// ```
    pub fn rows(&self) -> impl DoubleEndedIterator<Item = &[T]> {
        self.cells.chunks(self.width.max(1))
    }

    /// The columns, from the left, each from its top.
    pub fn columns(&self) -> impl DoubleEndedIterator<Item = impl DoubleEndedIterator<Item = &T>> {
        (0..self.width).map(move |x| self.rows().map(move |row| &row[x]))
    }

    /// A grid of the same shape, with `convert` applied to each cell.
    ///
    /// ```
    /// let walls = aoc_core::Grid::parse("#.\n.#")?.map(|&c| u8::from(c == '#'));
    /// assert_eq!(walls.to_string(), "10\n01");
    /// # anyhow::Ok(())
    /// ```
    pub fn map<U>(&self, convert: impl FnMut(&T) -> U) -> Grid<U> {
        let cells = self.cells.iter().map(convert).collect();
        Grid { width: self.width, height: self.height, cells }
    }

    #[inline]
    fn to_index(&self, at: Coord) -> Option<usize> {
        // A negative coordinate wraps to a large `u64`, so one comparison checks both bounds.
        let is_inside = (at.x as u64) < self.width as u64 && (at.y as u64) < self.height as u64;
        if is_inside { Some(at.y as usize * self.width + at.x as usize) } else { None }
    }

    #[inline]
    fn to_coord(&self, index: usize) -> Coord {
        Coord::from_usize(index % self.width, index / self.width)
    }

    #[track_caller]
    #[inline]
    fn expect_index(&self, at: Coord) -> usize {
        let Some(index) = self.to_index(at) else {
            panic_out_of_bounds(at, self.width, self.height);
        };
        index
    }
}

/// A separate cold function, so that a hot loop needn't spill the message's arguments.
#[cold]
#[track_caller]
fn panic_out_of_bounds(at: Coord, width: usize, height: usize) -> ! {
    panic!("{at} is outside a grid of {width} by {height}");
}

/// Panics outside the grid, as a slice does. [`Grid::get`] is the checked form.
impl<T> Index<Coord> for Grid<T> {
    type Output = T;

    #[inline]
    fn index(&self, at: Coord) -> &T {
        &self.cells[self.expect_index(at)]
    }
}

impl<T> IndexMut<Coord> for Grid<T> {
    #[inline]
    fn index_mut(&mut self, at: Coord) -> &mut T {
        let index = self.expect_index(at);
        &mut self.cells[index]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[should_panic(expected = "2,0 is outside a grid of 2 by 2")]
    fn out_of_bounds_x_panics() {
        let _ = Grid::new(2, 2, 0)[Coord::new(2, 0)];
    }

    #[test]
    fn grid_is_mutable_while_iterating_neighbors() {
        let mut grid = Grid::new(3, 2, 0);
        for at in grid.neighbors4(Coord::new(2, 0)) {
            grid[at] = 1;
        }
        assert_eq!(grid.to_string(), "010\n001");
    }

    #[test]
    fn empty_and_oversized_grids_are_rejected() {
        assert!(Grid::parse("").is_err());
        assert!(Grid::parse_padded("\n\n", ' ').is_err());
        let corner = "#".repeat(20_000) + &"\n#".repeat(20_000);
        assert!(Grid::parse_padded(&corner, ' ').unwrap_err().to_string().contains("limit"));
    }
}
