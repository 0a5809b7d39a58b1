//! A rectangle of cells.

use crate::Coord;

/// An axis-aligned bounding box, with both corners included.
///
/// ```
/// use aoc_core::{Bounds, Coord};
///
/// let bounds = Bounds::of([(3, -1), (1, 0), (2, 0)].map(Coord::from)).unwrap();
/// assert_eq!((bounds.min, bounds.max), (Coord::new(1, -1), Coord::new(3, 0)));
/// assert_eq!(bounds.size(), Coord::new(3, 2));
/// assert!(bounds.contains(Coord::new(1, -1)) && !bounds.contains(Coord::ORIGIN));
/// assert_eq!(bounds.coords().nth(3), Some(Coord::new(1, 0)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bounds {
    /// The top left cell.
    pub min: Coord,
    /// The bottom right cell.
    pub max: Coord,
}

impl Bounds {
    /// Returns the bounding box of `points`, or `None` if there are none.
    pub fn of(points: impl IntoIterator<Item = Coord>) -> Option<Self> {
        let mut points = points.into_iter();
        let first = points.next()?;
        let mut min = first;
        let mut max = first;
        for at in points {
            min = Coord::new(min.x.min(at.x), min.y.min(at.y));
            max = Coord::new(max.x.max(at.x), max.y.max(at.y));
        }
        Some(Self { min, max })
    }

    /// The number of columns as `x`, and of rows as `y`.
    pub const fn size(self) -> Coord {
        Coord::new(self.max.x - self.min.x + 1, self.max.y - self.min.y + 1)
    }

    /// Whether `at` is inside.
    #[inline]
    pub const fn contains(self, at: Coord) -> bool {
        self.min.x <= at.x && at.x <= self.max.x && self.min.y <= at.y && at.y <= self.max.y
    }

    /// Every cell, in reading order.
    #[inline]
    pub fn coords(self) -> impl Iterator<Item = Coord> {
        let Self { min, max } = self;
        (min.y..=max.y).flat_map(move |y| (min.x..=max.x).map(move |x| Coord::new(x, y)))
    }
}
