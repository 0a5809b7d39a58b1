//! The `--json` output: one object per line. Scripts depend on these keys and values.

use aoc_core::Part;
use serde::{Deserialize, Serialize};

use crate::{PuzzleId, Status};

/// One part's result. `docs/commands.md` describes the keys.
#[derive(Serialize, Deserialize)]
#[expect(missing_docs, reason = "the manual describes them")]
pub struct JsonRecord {
    #[serde(flatten)]
    pub date: PuzzleId,
    pub part: Part,
    pub status: Status,
    pub answer: Option<String>,
    pub source: InputKind,
    pub parse_ns: u64,
    pub solve_ns: u64,
    pub error: Option<String>,
    pub letters: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub peak_bytes: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub input: Option<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub fresh_processes: bool,
}

/// The kind of input that a part ran on.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum InputKind {
    /// The day's own input.
    Stored,
    /// Any other file, or stdin.
    File,
    /// An example.
    Example,
}
