//! One line of the input.

use std::{fmt, str::FromStr};

use anyhow::{Context, Error, Result, ensure};
use aoc_core::Direction;

/// A direction and a distance, such as `R 4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    /// Which way the head goes.
    pub direction: Direction,
    /// How many single steps it takes.
    pub distance: u32,
}

impl FromStr for Move {
    type Err = Error;

    /// Reads a letter and a number, with whitespace, a comma, a semicolon or nothing between.
    fn from_str(line: &str) -> Result<Self> {
        const EXPECTED: &str =
            "expected R, L, U or D and an integer number of steps, such as `R 4`";

        let mut symbols = line.trim().chars();
        let direction = symbols.next().and_then(Direction::from_letter).context(EXPECTED)?;
        let rest = symbols.as_str().trim_start();
        let digits = rest.strip_prefix([',', ';']).unwrap_or(rest).trim_start();
        ensure!(!digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()), EXPECTED);
        let distance = digits.parse().ok().context("expected at most 4,294,967,295 steps")?;
        Ok(Self { direction, distance })
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.direction.letter(), self.distance)
    }
}
