//! A cell or an offset in the plane.

use std::{
    fmt,
    ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign},
    str::FromStr,
};

use anyhow::{Error, Result, bail};

use crate::{Direction, text::quote_excerpt};

/// A cell, or the offset between two. `x` grows to the right and `y` downward.
///
/// Its `Ord` sorts by `x` first, unlike [`Grid::iter`](crate::Grid::iter). For that order, sort by
/// [`Coord::reading_order`].
///
/// ```
/// use aoc_core::{Coord, Direction};
///
/// let mut at = Coord::new(1, 2) + Coord::from((3, 0)) * 2;
/// at += Direction::Up;
/// assert_eq!(at, Coord::new(7, 1));
/// assert_eq!((-at - at).to_string(), "-14,-2");
/// assert_eq!(at / 2 + Direction::Down * 3, Coord::new(3, 3));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Coord {
    /// The column.
    pub x: i64,
    /// The row.
    pub y: i64,
}

impl Coord {
    /// The cell at 0,0: a grid's top left corner.
    pub const ORIGIN: Self = Self::new(0, 0);

    /// The cell in column `x` of row `y`.
    #[inline]
    pub const fn new(x: i64, y: i64) -> Self {
        Self { x, y }
    }

    /// Creates a coordinate from `usize` indices, as `enumerate` yields them.
    ///
    /// ```
    /// # use aoc_core::Coord;
    /// assert_eq!(Coord::from_usize("abc".len(), 1), Coord::new(3, 1));
    /// ```
    ///
    /// # Panics
    /// If either is beyond `i64`.
    #[inline]
    #[track_caller]
    pub fn from_usize(x: usize, y: usize) -> Self {
        match (x.try_into(), y.try_into()) {
            (Ok(x), Ok(y)) => Self::new(x, y),
            _ => panic!("{x},{y} overflows the `i64` fields of a `Coord`"),
        }
    }

    /// The sign of each axis: -1, 0 or 1.
    ///
    /// ```
    /// # use aoc_core::Coord;
    /// assert_eq!(Coord::new(-5, 2).signum(), Coord::new(-1, 1));
    /// ```
    #[inline]
    pub const fn signum(self) -> Self {
        Self::new(self.x.signum(), self.y.signum())
    }

    /// The distance in steps along the axes.
    ///
    /// ```
    /// # use aoc_core::Coord;
    /// assert_eq!(Coord::new(-3, 4).manhattan(Coord::ORIGIN), 7);
    /// ```
    #[inline]
    pub const fn manhattan(self, other: Self) -> i64 {
        (self.x - other.x).abs() + (self.y - other.y).abs()
    }

    /// The distance when diagonal steps are allowed too.
    ///
    /// ```
    /// # use aoc_core::Coord;
    /// assert_eq!(Coord::new(-3, 4).chebyshev(Coord::ORIGIN), 4);
    /// ```
    #[inline]
    pub const fn chebyshev(self, other: Self) -> i64 {
        let across = (self.x - other.x).abs();
        let down = (self.y - other.y).abs();
        if across > down { across } else { down }
    }

    /// A key that sorts by row, and then by column.
    ///
    /// ```
    /// # use aoc_core::Coord;
    /// let (right, below) = (Coord::new(1, 0), Coord::new(0, 1));
    /// assert!(right.reading_order() < below.reading_order() && right > below);
    /// ```
    pub const fn reading_order(self) -> (i64, i64) {
        (self.y, self.x)
    }

    /// Rotates 90° clockwise about the origin, as [`Direction::turn_right`] does.
    ///
    /// ```
    /// # use aoc_core::Coord;
    /// assert_eq!(Coord::new(10, -4).turn_right(), Coord::new(4, 10));
    /// assert_eq!(Coord::new(4, 10).turn_left(), Coord::new(10, -4));
    /// ```
    pub const fn turn_right(self) -> Self {
        Self::new(-self.y, self.x)
    }

    /// Rotates 90° counterclockwise about the origin.
    pub const fn turn_left(self) -> Self {
        Self::new(self.y, -self.x)
    }

    /// The cells from this one to `end`, both included. Along a row, a column or a diagonal they
    /// touch; at any other slope they are those exactly on the line.
    ///
    /// ```
    /// # use aoc_core::Coord;
    /// let cells: Vec<_> = Coord::new(3, 1).segment_to(Coord::new(1, 3)).collect();
    /// assert_eq!(cells, [(3, 1), (2, 2), (1, 3)].map(Coord::from));
    /// ```
    pub fn segment_to(self, end: Self) -> impl Iterator<Item = Self> {
        let whole = end - self;
        // Euclid's algorithm: the number of steps divides both axes.
        let mut steps = whole.x.abs();
        let mut rest = whole.y.abs();
        while rest != 0 {
            (steps, rest) = (rest, steps % rest);
        }
        let step = Self::new(whole.x / steps.max(1), whole.y / steps.max(1));
        (0..=steps).map(move |taken| self + step * taken)
    }

    /// The four cells that share a side with this one, clockwise from the one above.
    ///
    /// ```
    /// # use aoc_core::Coord;
    /// let expected = [(5, 4), (6, 5), (5, 6), (4, 5)].map(Coord::from);
    /// assert_eq!(Coord::new(5, 5).neighbors4(), expected);
    /// ```
    #[inline]
    pub fn neighbors4(self) -> [Self; 4] {
        [self + (0, -1), self + (1, 0), self + (0, 1), self + (-1, 0)]
    }

    /// The eight cells around this one, clockwise from the one above.
    ///
    /// ```
    /// # use aoc_core::Coord;
    /// let expected = [(5, 4), (6, 4), (6, 5), (6, 6), (5, 6), (4, 6), (4, 5), (4, 4)];
    /// assert_eq!(Coord::new(5, 5).neighbors8(), expected.map(Coord::from));
    /// ```
    #[inline]
    pub fn neighbors8(self) -> [Self; 8] {
        let [up, right, down, left] = self.neighbors4();
        [up, up + (1, 0), right, down + (1, 0), down, down - (1, 0), left, up - (1, 0)]
    }
}

impl Direction {
    /// The unit vector of this direction.
    pub const fn offset(self) -> Coord {
        const OFFSETS: &[Coord; 4] =
            &[Coord::new(0, -1), Coord::new(1, 0), Coord::new(0, 1), Coord::new(-1, 0)];
        OFFSETS[self as usize]
    }
}

impl From<Direction> for Coord {
    #[inline]
    fn from(direction: Direction) -> Self {
        direction.offset()
    }
}

impl From<(i64, i64)> for Coord {
    #[inline]
    fn from((x, y): (i64, i64)) -> Self {
        Self::new(x, y)
    }
}

impl<T: Into<Self>> Add<T> for Coord {
    type Output = Self;

    #[inline]
    fn add(self, offset: T) -> Self {
        let offset = offset.into();
        Self::new(self.x + offset.x, self.y + offset.y)
    }
}

impl<T: Into<Self>> Sub<T> for Coord {
    type Output = Self;

    #[inline]
    fn sub(self, offset: T) -> Self {
        let offset = offset.into();
        Self::new(self.x - offset.x, self.y - offset.y)
    }
}

impl<T: Into<Self>> AddAssign<T> for Coord {
    #[inline]
    fn add_assign(&mut self, offset: T) {
        *self = *self + offset;
    }
}

impl<T: Into<Self>> SubAssign<T> for Coord {
    #[inline]
    fn sub_assign(&mut self, offset: T) {
        *self = *self - offset;
    }
}

impl Mul<i64> for Coord {
    type Output = Self;

    #[inline]
    fn mul(self, factor: i64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

/// Each axis is rounded toward zero, as integers are.
impl Div<i64> for Coord {
    type Output = Self;

    #[inline]
    fn div(self, divisor: i64) -> Self {
        Self::new(self.x / divisor, self.y / divisor)
    }
}

impl Mul<i64> for Direction {
    type Output = Coord;

    #[inline]
    fn mul(self, steps: i64) -> Coord {
        self.offset() * steps
    }
}

impl Neg for Coord {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

impl FromStr for Coord {
    type Err = Error;

    /// Reads a text such as `6,10`. Spaces around the numbers don't matter.
    fn from_str(text: &str) -> Result<Self> {
        let numbers: Vec<_> = text.split(',').map(|number| number.trim().parse()).collect();
        match numbers[..] {
            [Ok(x), Ok(y)] => Ok(Self::new(x, y)),
            _ => bail!("expected a point such as `6,10`, not {}", quote_excerpt(text)),
        }
    }
}

impl fmt::Display for Coord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}
