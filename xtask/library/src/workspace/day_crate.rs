//! A day's crate: its names, and where its files are.

use std::path::{Path, PathBuf};

use aoc_core::Puzzle;

use crate::paths::to_slash_path;

/// Where a day's crate is, or would be.
#[derive(Clone)]
pub struct DayCrate {
    pub puzzle: Puzzle,
    /// The package, such as `day09`.
    pub name: String,
    /// From the workspace's root.
    pub directory: PathBuf,
    /// The type that implements `Solution`, such as `day09::Day09`.
    pub solution: String,
}

impl DayCrate {
    /// The crate with this name, in its usual directory.
    pub fn new(puzzle: Puzzle, name: String) -> Self {
        let solution = format!("{}::Day{:02}", name.replace('-', "_"), puzzle.day());
        Self { puzzle, directory: format!("crates/{name}").into(), name, solution }
    }

    /// One of its files, from the workspace's root. Its separators are all `/`, on Windows too.
    pub fn resolve_path(&self, name: impl AsRef<Path>) -> PathBuf {
        to_slash_path(&self.directory.join(name)).into()
    }

    /// Its `lib.rs`, from the workspace's root.
    pub fn source_path(&self) -> PathBuf {
        self.resolve_path("src/lib.rs")
    }

    /// Its `main.rs`, from the workspace's root.
    pub fn main_file(&self) -> PathBuf {
        self.resolve_path("src/main.rs")
    }

    /// Its `puzzle.rs`, from the workspace's root.
    pub fn puzzle_file(&self) -> PathBuf {
        self.resolve_path("src/puzzle.rs")
    }
}
