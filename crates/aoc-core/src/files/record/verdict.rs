//! The site's verdicts on an answer.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The site's verdict on an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    /// Accepted.
    Right,
    /// Rejected with no hint.
    Wrong,
    /// Rejected as too high.
    TooHigh,
    /// Rejected as too low.
    TooLow,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Right => "right",
            Self::Wrong => "wrong",
            Self::TooHigh => "too high",
            Self::TooLow => "too low",
        })
    }
}
