//! `new`: creates a day's missing files, and overwrites nothing.

use anyhow::Result;
use aoc_core::Puzzle;

use crate::{
    output::{format_xtask_command, print_next_step},
    workspace::{Workspace, scaffold},
};

/// Scaffolds a blank day.
pub fn run(puzzle: Puzzle) -> Result<()> {
    scaffold(&Workspace::locate()?, puzzle)?;
    print_next_step(format_xtask_command("start", puzzle));
    Ok(())
}
