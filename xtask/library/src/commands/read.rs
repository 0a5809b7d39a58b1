//! `read`: prints the puzzle, and downloads it only if the saved copy is incomplete.

use advent_terminal::stdout_is_terminal;
use anyhow::Result;
use aoc_core::{Puzzle, store::Store};

use crate::{
    fetching,
    notice::{self},
    output::{format_xtask_command, print_next_step},
};

/// Shows the puzzle, and names the next command.
pub fn run(store: &Store, puzzle: Puzzle, force: bool) -> Result<()> {
    let loaded = fetching::description::load_or_fetch_description(store, puzzle, force)?;
    loaded.description.print();
    notice::print_all(&loaded.notices, puzzle);
    // A pipe gets the Markdown alone.
    if stdout_is_terminal() {
        print_next_step(format_xtask_command("watch", puzzle));
    }
    Ok(())
}
