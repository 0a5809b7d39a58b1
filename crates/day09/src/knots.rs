use std::{fmt, str::FromStr};

use anyhow::{Error, Result, ensure};

/// How many knots a rope has, the head included: 1 to 10,000.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Knots(usize);

impl Knots {
    /// Checks that `count` is within the limits.
    pub fn new(count: usize) -> Result<Self> {
        ensure!((1..=10_000).contains(&count), "expected 1 to 10,000 knots");
        Ok(Self(count))
    }

    /// The count.
    pub fn get(self) -> usize {
        self.0
    }
}

impl FromStr for Knots {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::new(text.parse().unwrap_or(0))
    }
}

impl fmt::Display for Knots {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
