//! `fetch`: downloads an input once, and keeps it.

use anyhow::Result;
use aoc_core::{Puzzle, store::Store};

use crate::{
    fetching,
    notice::{self, Notice},
    output::{format_year_flag, print_next_step},
    store_queries, wait,
};

/// The flags of `fetch`.
#[derive(Clone, Copy, clap::Args)]
pub struct FetchOptions {
    /// Download it again, and back up a stored file that differs
    #[arg(long)]
    force: bool,
    /// Wait for the day to unlock
    #[arg(long)]
    wait: bool,
}

/// Fetches, and names the next command.
pub fn run(
    store: &Store,
    puzzle: Puzzle,
    FetchOptions { force, wait }: FetchOptions,
) -> Result<()> {
    let mut saved = None;
    let mut notices = Vec::new();
    if !store_queries::has_input(store, puzzle)? || force {
        // A missing cookie should be reported before the wait.
        let client = fetching::connect()?;
        if wait {
            wait::wait_for_unlock(puzzle)?;
        }
        saved = fetching::input::download(&client, store, puzzle, force, &mut notices)?;
    }
    fetching::input::print_download_result(store, puzzle, saved);
    if store_queries::has_modified_input(store, puzzle) {
        notices.push(Notice::ModifiedInput(store.input_path(puzzle)));
    }
    notice::print_all(&notices, puzzle);
    print_next_step(format_args!(
        "cargo run -- {}{}",
        puzzle.day(),
        format_year_flag(puzzle.year())
    ));
    Ok(())
}
