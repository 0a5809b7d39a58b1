//! Finds the workspace, and what is in it.

use std::{
    env, fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
pub use aoc_core::store::REGISTRY;
use aoc_core::store::is_workspace_root;

use super::manifest::Manifest;

/// The package that contains every day.
pub const RUNNER: &str = "advent-runner";

/// Where the days are dependencies, from the workspace's root.
pub const RUNNER_MANIFEST: &str = "crates/runner/Cargo.toml";

/// A workspace, identified by the directory that contains `crates/`.
#[derive(Clone)]
pub struct Workspace {
    pub root: PathBuf,
}

impl Workspace {
    /// The workspace at or above the current directory.
    pub fn locate() -> Result<Self> {
        let here = env::current_dir()?;
        let root = here.ancestors().find(|directory| is_workspace_root(directory));
        let root =
            root.with_context(|| format!("run this inside the workspace: found no {REGISTRY}"))?;
        Ok(Self { root: root.to_owned() })
    }

    /// The manifest at `file`, from the workspace's root.
    pub fn load_manifest(&self, file: &Path) -> Result<Manifest> {
        self.read(file)?.parse().with_context(|| format!("cannot read {}", file.display()))
    }

    /// Resolves `file` against the root, with the platform's separators.
    pub fn path(&self, file: impl AsRef<Path>) -> PathBuf {
        self.root.join(file).components().collect()
    }

    /// A file, by its path from the root.
    pub fn read(&self, file: &Path) -> Result<String> {
        fs::read_to_string(self.root.join(file))
            .with_context(|| format!("cannot read {}", file.display()))
    }
}
