//! The errors that a caller can distinguish with `anyhow::Error::downcast_ref`.

use std::{error::Error, fmt};

use super::cookie::COOKIE_HINT;
use crate::Puzzle;

/// The site did not accept the session cookie.
#[derive(Debug)]
pub struct LoggedOut {
    /// What may be wrong with the cookie.
    pub(super) reason: String,
}

impl fmt::Display for LoggedOut {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "you are logged out: {}. {COOKIE_HINT}", self.reason)
    }
}

impl Error for LoggedOut {}

/// Nothing was sent, because the puzzle has not unlocked yet.
#[derive(Debug)]
pub struct Locked {
    /// The requested puzzle.
    pub puzzle: Puzzle,
}

impl fmt::Display for Locked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} is locked until {}", self.puzzle, self.puzzle.unlocks_at())
    }
}

impl Error for Locked {}

/// The site may have judged an answer, but no verdict came back.
#[derive(Debug)]
pub struct OutcomeUnknown;

impl fmt::Display for OutcomeUnknown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the outcome is unknown, and the answer was not sent again")
    }
}
