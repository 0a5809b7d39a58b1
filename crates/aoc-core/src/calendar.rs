//! The years, days and parts that exist, and their unlock times.

use std::{fmt, path::Path, str::FromStr};

use anyhow::{Context, Error, Result, bail, ensure};
use jiff::{Timestamp, civil, tz};
use serde::{Deserialize, Serialize};

use crate::{settings, text::quote_excerpt};

/// A year with an event: 2015 or later.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Year(i16);

impl Year {
    /// The default year where `AOC_YEAR` is not set.
    pub const DEFAULT: Self = Self(2022);

    const FIRST: i16 = 2015;
    const LAST: i16 = 9998;

    /// The year that commands use unless `--year` names another: `AOC_YEAR`, or else
    /// [`Year::DEFAULT`].
    pub fn from_env() -> Result<Self> {
        let read = |year: &str, _: &Path| {
            year.parse().with_context(|| format!("AOC_YEAR is {}", quote_excerpt(year)))
        };
        Ok(settings::read_setting("AOC_YEAR", read)?.unwrap_or(Self::DEFAULT))
    }

    const fn count_days(self) -> i8 {
        match self.0 {
            ..=2024 => 25,
            // The site has announced 12 days for every year from 2025 on.
            2025.. => 12,
        }
    }

    /// The year's puzzles, in order.
    pub fn puzzles(self) -> impl Iterator<Item = Puzzle> {
        (1..=self.count_days()).map(move |day| Puzzle { year: self, day: Day(day) })
    }
}

impl FromStr for Year {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.parse() {
            Ok(year @ Self::FIRST..=Self::LAST) => Ok(Self(year)),
            _ => bail!("expected a four-digit year, {} or later", Self::FIRST),
        }
    }
}

/// A day of December, 1 to 25.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Day(i8);

impl FromStr for Day {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.parse() {
            Ok(day @ 1..=25) => Ok(Self(day)),
            _ => bail!("expected a day from 1 to 25"),
        }
    }
}

/// One of a puzzle's two parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "u8", try_from = "u8")]
pub enum Part {
    /// Part 1.
    One = 1,
    /// Part 2.
    Two = 2,
}

impl Part {
    /// Returns the other part.
    pub fn other(self) -> Self {
        match self {
            Self::One => Self::Two,
            Self::Two => Self::One,
        }
    }
}

impl From<Part> for u8 {
    fn from(part: Part) -> Self {
        part as Self
    }
}

impl TryFrom<u8> for Part {
    type Error = Error;

    fn try_from(number: u8) -> Result<Self> {
        match number {
            1 => Ok(Self::One),
            2 => Ok(Self::Two),
            _ => bail!("expected part 1 or 2"),
        }
    }
}

impl FromStr for Part {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        text.parse::<u8>().unwrap_or(0).try_into()
    }
}

/// A year and a day that exists in that year.
///
/// ```
/// use aoc_core::{Part, Puzzle};
///
/// assert_eq!(Puzzle::of(2022, 9).unlocks_at().to_string(), "2022-12-09T05:00:00Z");
/// assert_eq!(Puzzle::of(2024, 12).parts(), [Part::One, Part::Two]);
/// assert_eq!(Puzzle::of(2025, 12).parts(), [Part::One]);
/// assert!(Puzzle::new("2025".parse()?, "13".parse()?).is_err());
/// # anyhow::Ok(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Puzzle {
    year: Year,
    day: Day,
}

impl Puzzle {
    /// Returns an error if `year` has fewer days than `day`.
    pub fn new(year: Year, day: Day) -> Result<Self> {
        let length = year.count_days();
        ensure!(day.0 <= length, "{year} has no day {day}: its last day is {length}");
        Ok(Self { year, day })
    }

    /// Creates a puzzle from integer literals, in a `const` context too.
    ///
    /// # Panics
    /// If there is no such puzzle. In a constant, that is a compile error.
    pub const fn of(year: i16, day: i8) -> Self {
        assert!(Year::FIRST <= year && year <= Year::LAST, "no such year");
        assert!(1 <= day && day <= Year(year).count_days(), "no such day in that year");
        Self { year: Year(year), day: Day(day) }
    }

    /// The puzzle's year.
    pub fn year(self) -> Year {
        self.year
    }

    /// The puzzle's day.
    pub fn day(self) -> Day {
        self.day
    }

    /// The parts to solve. The last day has one: its second star is for finishing the rest.
    pub fn parts(self) -> &'static [Part] {
        if self.day.0 == self.year.count_days() { &[Part::One] } else { &[Part::One, Part::Two] }
    }

    /// Midnight at UTC-5 on the puzzle's day.
    pub fn unlocks_at(self) -> Timestamp {
        let midnight = civil::date(self.year.0, 12, self.day.0).at(0, 0, 0, 0);
        tz::offset(-5).to_timestamp(midnight).expect("every `Year` is in jiff's range")
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} day {}", self.year, self.day)
    }
}

impl fmt::Display for Year {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Display for Day {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        u8::from(*self).fmt(f)
    }
}

impl From<Year> for u16 {
    fn from(year: Year) -> Self {
        year.0.unsigned_abs()
    }
}

impl From<Day> for u8 {
    fn from(day: Day) -> Self {
        day.0.unsigned_abs()
    }
}
