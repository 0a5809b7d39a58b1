//! `remove`: deletes a day's crate, and keeps its input and its record.

use anyhow::Result;
use aoc_core::{Puzzle, store::Store};

use crate::workspace::{self, Workspace};

/// Removes the day. Without `force`, uncommitted changes are an error.
pub fn run(store: &Store, puzzle: Puzzle, force: bool) -> Result<()> {
    workspace::remove(&Workspace::locate()?, store, puzzle, force)
}
