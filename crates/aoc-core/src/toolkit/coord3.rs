//! A cell or an offset in space.

use std::{
    fmt,
    ops::{Add, AddAssign, Mul, Neg, Sub},
    str::FromStr,
};

use anyhow::{Error, Result, bail};

use crate::text::quote_excerpt;

/// A cube in space, or the offset between two.
///
/// ```
/// use aoc_core::{Coord3, parse};
///
/// let mut at = Coord3::from(parse::integer_array("<x=1, y=-2, z=3>")?);
/// at += (Coord3::ORIGIN - at).signum();
/// assert_eq!(at, Coord3::new(0, -1, 2));
/// assert_eq!(at.manhattan(Coord3::ORIGIN), 3);
/// assert_eq!(at.to_string(), "0,-1,2");
/// assert_eq!(aoc_core::Answer::from(-at * 2).text(), Some("0,2,-4"));
/// # anyhow::Ok(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(missing_docs, reason = "the fields are the three axes")]
pub struct Coord3 {
    pub x: i64,
    pub y: i64,
    pub z: i64,
}

impl Coord3 {
    /// The cube at 0,0,0.
    pub const ORIGIN: Self = Self::new(0, 0, 0);

    /// The cube at `x`, `y` and `z`.
    pub const fn new(x: i64, y: i64, z: i64) -> Self {
        Self { x, y, z }
    }

    /// `[x, y, z]`, for a loop over the axes.
    pub const fn axes(self) -> [i64; 3] {
        [self.x, self.y, self.z]
    }

    /// Each axis reduced to -1, 0 or 1.
    pub const fn signum(self) -> Self {
        Self::new(self.x.signum(), self.y.signum(), self.z.signum())
    }

    /// The distance in steps along the axes.
    #[inline]
    pub const fn manhattan(self, other: Self) -> i64 {
        (self.x - other.x).abs() + (self.y - other.y).abs() + (self.z - other.z).abs()
    }

    /// The square of the straight-line distance. It sorts as the distance does, and is exact.
    ///
    /// ```
    /// # use aoc_core::Coord3;
    /// assert_eq!(Coord3::new(1, -2, 2).distance_squared(Coord3::ORIGIN), 9);
    /// ```
    #[inline]
    pub const fn distance_squared(self, other: Self) -> i64 {
        (self.x - other.x).pow(2) + (self.y - other.y).pow(2) + (self.z - other.z).pow(2)
    }

    /// The six cubes that share a face with this one.
    ///
    /// ```
    /// # use aoc_core::Coord3;
    /// let expected = [[4, 5, 5], [6, 5, 5], [5, 4, 5], [5, 6, 5], [5, 5, 4], [5, 5, 6]];
    /// assert_eq!(Coord3::new(5, 5, 5).neighbors6().map(Coord3::axes), expected);
    /// ```
    #[inline]
    pub fn neighbors6(self) -> [Self; 6] {
        let [x, y, z] = [Self::new(1, 0, 0), Self::new(0, 1, 0), Self::new(0, 0, 1)];
        [self - x, self + x, self - y, self + y, self - z, self + z]
    }
}

impl From<[i64; 3]> for Coord3 {
    #[inline]
    fn from([x, y, z]: [i64; 3]) -> Self {
        Self::new(x, y, z)
    }
}

impl Add for Coord3 {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y, self.z + other.z)
    }
}

impl Sub for Coord3 {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y, self.z - other.z)
    }
}

impl Mul<i64> for Coord3 {
    type Output = Self;

    #[inline]
    fn mul(self, factor: i64) -> Self {
        Self::new(self.x * factor, self.y * factor, self.z * factor)
    }
}

impl Neg for Coord3 {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        self * -1
    }
}

impl AddAssign for Coord3 {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl FromStr for Coord3 {
    type Err = Error;

    /// Reads a text such as `6,10,-2`. Spaces around the numbers don't matter.
    fn from_str(text: &str) -> Result<Self> {
        let numbers: Vec<_> = text.split(',').map(|number| number.trim().parse()).collect();
        match numbers[..] {
            [Ok(x), Ok(y), Ok(z)] => Ok(Self::new(x, y, z)),
            _ => bail!("expected a point such as `6,10,-2`, not {}", quote_excerpt(text)),
        }
    }
}

impl fmt::Display for Coord3 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{},{}", self.x, self.y, self.z)
    }
}
