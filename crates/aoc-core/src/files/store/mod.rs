//! The paths of a user's inputs, descriptions and records.

mod file_system;

use std::{
    collections::BTreeSet,
    env, fs,
    io::ErrorKind,
    iter,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};

use crate::{Puzzle, settings};
pub(crate) use file_system::check_writable;
pub use file_system::{
    STAGED_PREFIX, exists, lock, rename, set_lock_wait_callback, write_atomically, write_text,
};

/// The runner's list of days, relative to the workspace root. It identifies a workspace.
pub const REGISTRY: &str = "crates/runner/src/registry.rs";

/// The directory of inputs, saved descriptions and answer records.
#[derive(Clone, Debug)]
pub struct Store {
    root: PathBuf,
    /// Whether `root` came from `AOC_INPUTS`.
    is_from_setting: bool,
}

/// Another person's input, such as `inputs/2022/day09.sam.txt`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AdditionalInput {
    /// The input's path. The file may be missing if only its record exists.
    pub input: PathBuf,
    /// Its own answer record, such as `inputs/2022/day09.sam.answers.toml`.
    pub record: PathBuf,
}

impl Store {
    /// Creates a store in the directory `root`.
    pub fn new(root: PathBuf) -> Self {
        Self { root, is_from_setting: false }
    }

    /// Finds the directory that `AOC_INPUTS` names, or else `inputs/` at the workspace root, where
    /// git ignores it. Outside a workspace, it is the nearest `inputs/`, or a new one here.
    pub fn locate() -> Result<Self> {
        let read = |text: &str, base: &Path| Ok(base.join(settings::expand_home(text)?));
        if let Some(root) = settings::read_setting("AOC_INPUTS", read)? {
            return Ok(Self { root, is_from_setting: true });
        }
        let here = env::current_dir().context("cannot find the current directory")?;
        let workspace_levels = here.ancestors().position(is_workspace_root);
        let levels = workspace_levels.or_else(|| here.ancestors().position(has_inputs));
        // A relative path keeps messages short.
        let up: PathBuf = iter::repeat_n("..", levels.unwrap_or(0)).collect();
        Ok(Self::new(up.join("inputs")))
    }

    /// Fails if `AOC_INPUTS` names a missing directory. A mistyped path must not be created,
    /// because git might publish it.
    pub fn ensure_writable(&self) -> Result<&Self> {
        ensure!(
            !self.is_from_setting || (exists(&self.root)? && self.root.is_dir()),
            "AOC_INPUTS resolves to {}, but there is no such directory. If that path is correct, \
             create the directory. {}",
            self.root.display(),
            settings::DOTENV_SYNTAX_HINT
        );
        Ok(self)
    }

    /// The root directory, which may not exist yet.
    pub fn directory(&self) -> &Path {
        &self.root
    }

    /// Returns the input's path, such as `inputs/2022/day09.txt`.
    pub fn input_path(&self, puzzle: Puzzle) -> PathBuf {
        self.build_path(puzzle, "txt")
    }

    /// Returns the path of the puzzle's description, in Markdown.
    pub fn description_path(&self, puzzle: Puzzle) -> PathBuf {
        self.build_path(puzzle, "md")
    }

    /// Returns the path of the puzzle's [answer record](crate::record).
    pub fn record_path(&self, puzzle: Puzzle) -> PathBuf {
        self.build_path(puzzle, "answers.toml")
    }

    /// The puzzle's further inputs, in the order of their names.
    pub fn list_additional_inputs(&self, puzzle: Puzzle) -> Result<Vec<AdditionalInput>> {
        let directory = self.year_directory(puzzle);
        let context = || format!("cannot list {}", directory.display());
        let files = match fs::read_dir(&directory) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
            files => files.with_context(context)?,
        };
        let start = format!("day{:02}.", puzzle.day());
        let mut owners = BTreeSet::new();
        for file in files {
            let name = file.with_context(context)?.file_name();
            if let Some(rest) = name.to_string_lossy().strip_prefix(&start)
                && let Some(owner) =
                    rest.strip_suffix(".txt").or(rest.strip_suffix(".answers.toml"))
            {
                owners.insert(owner.to_owned());
            }
        }
        let additional = |owner: String| AdditionalInput {
            input: self.build_path(puzzle, &format!("{owner}.txt")),
            record: self.build_path(puzzle, &format!("{owner}.answers.toml")),
        };
        Ok(owners.into_iter().map(additional).collect())
    }

    fn year_directory(&self, puzzle: Puzzle) -> PathBuf {
        self.root.join(puzzle.year().to_string())
    }

    fn build_path(&self, puzzle: Puzzle, extension: &str) -> PathBuf {
        self.year_directory(puzzle).join(format!("day{:02}.{extension}", puzzle.day()))
    }
}

/// A dangling symlink counts, so that it is reported and not skipped.
fn has_inputs(directory: &Path) -> bool {
    let inputs = directory.join("inputs");
    inputs.is_dir() || inputs.is_symlink()
}

/// Whether `directory` is the root of a workspace.
pub fn is_workspace_root(directory: &Path) -> bool {
    directory.join(REGISTRY).is_file()
}
