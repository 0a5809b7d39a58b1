//! Neighbors, rays, wrapping and breadth-first search. No result borrows the grid, so a loop over
//! one may mutate it.

use std::{iter, mem};

use super::Grid;
use crate::Coord;

impl<T> Grid<T> {
    /// Those of [`Coord::neighbors4`] that are inside the grid.
    ///
    /// ```
    /// # use aoc_core::{Coord, Grid};
    /// let grid = Grid::new(3, 3, '.');
    /// assert_eq!(grid.neighbors4(Coord::ORIGIN).count(), 2);
    /// assert_eq!(grid.neighbors8(Coord::ORIGIN).count(), 3);
    /// ```
    #[inline]
    pub fn neighbors4(&self, at: Coord) -> impl Iterator<Item = Coord> + use<T> {
        self.filter_in_bounds(at.neighbors4())
    }

    /// Those of [`Coord::neighbors8`] that are inside the grid.
    #[inline]
    pub fn neighbors8(&self, at: Coord) -> impl Iterator<Item = Coord> + use<T> {
        self.filter_in_bounds(at.neighbors8())
    }

    /// The cells from `from` to the edge, one `step` apart, without `from` itself.
    ///
    /// ```
    /// # use aoc_core::{Coord, Direction, Grid};
    /// let grid = Grid::parse("abc\ndef")?;
    /// let seen = |step: Coord| grid.ray(Coord::ORIGIN, step).map(|at| grid[at]).collect::<String>();
    /// assert_eq!(seen(Direction::Right.into()), "bc");
    /// assert_eq!(seen(Coord::new(1, 1)), "e");
    /// # anyhow::Ok(())
    /// ```
    #[inline]
    pub fn ray<S: Into<Coord>>(
        &self,
        from: Coord,
        step: S,
    ) -> impl Iterator<Item = Coord> + use<T, S> {
        let bounds = self.bounds();
        let step = step.into();
        let next = move |&at: &Coord| {
            let next = at + step;
            // A zero step would give an infinite iterator.
            if next != at && bounds.contains(next) { Some(next) } else { None }
        };
        iter::successors(next(&from), next)
    }

    /// Maps `at` into the grid, as if the grid were tiled infinitely.
    ///
    /// ```
    /// # use aoc_core::{Coord, Grid};
    /// let grid = Grid::parse("abc\ndef")?;
    /// assert_eq!(grid[grid.wrap(Coord::new(-1, 3))], 'f');
    /// # anyhow::Ok(())
    /// ```
    ///
    /// # Panics
    /// If the grid has no cells.
    #[inline]
    pub fn wrap(&self, at: Coord) -> Coord {
        let size = self.size();
        Coord::new(at.x.rem_euclid(size.x), at.y.rem_euclid(size.y))
    }

    /// The fewest steps to each cell from the nearest of `starts`, by breadth-first search. A step
    /// goes to one of the four neighbors, where `can_step(from, to)` allows it.
    ///
    /// ```
    /// # use aoc_core::{Coord, Grid};
    /// let maze = Grid::parse("S#.#.\n...#.")?;
    /// let steps = maze.distances(maze.find_all('S'), |_, to| maze[to] != '#');
    /// assert_eq!((steps[Coord::new(2, 0)], steps[Coord::new(4, 0)]), (Some(4), None));
    /// # anyhow::Ok(())
    /// ```
    ///
    /// # Panics
    /// If a start is outside the grid.
    pub fn distances(
        &self,
        starts: impl IntoIterator<Item = Coord>,
        mut can_step: impl FnMut(Coord, Coord) -> bool,
    ) -> Grid<Option<usize>> {
        let mut distances = self.map(|_| None);
        let mut frontier: Vec<_> = starts.into_iter().collect();
        for &start in &frontier {
            distances[start] = Some(0);
        }
        let mut steps = 0;
        let mut next_frontier = Vec::new();
        while !frontier.is_empty() {
            steps += 1;
            for &at in &frontier {
                for next in at.neighbors4() {
                    if let Some(distance @ None) = distances.get_mut(next)
                        && can_step(at, next)
                    {
                        *distance = Some(steps);
                        next_frontier.push(next);
                    }
                }
            }
            mem::swap(&mut frontier, &mut next_frontier);
            next_frontier.clear();
        }
        distances
    }

    #[inline]
    fn filter_in_bounds<const N: usize>(
        &self,
        cells: [Coord; N],
    ) -> impl Iterator<Item = Coord> + use<T, N> {
        let bounds = self.bounds();
        cells.into_iter().filter(move |&at| bounds.contains(at))
    }
}
