//! Determines which files a build read, and whether they changed during it.
//!
//! The files are known only after the build. So the metadata of every likely file is captured
//! first. If it is unchanged afterwards, the file contains what the compiler read.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
};

use anyhow::{Result, ensure};

use super::{cargo_messages::CargoRun, dep_info, snapshot::FileStat};
use crate::paths::list_files;

/// The local sources of a build. After a failed build, the list is incomplete.
#[derive(Default)]
pub struct Sources {
    /// The files of the user's own packages.
    pub own: BTreeSet<PathBuf>,
    pub engine: BTreeSet<PathBuf>,
}

impl Sources {
    /// Collects the sources of `run`, in the workspace at `root`.
    pub fn from_run(run: &CargoRun, root: &Path) -> Result<Self> {
        let mut paths: Vec<_> = run.files_with_errors.iter().map(|file| root.join(file)).collect();
        if let Some(program) = &run.executable {
            paths = dep_info::read_dep_info(&program.path, root)?;
            ensure!(
                paths.iter().any(|path| canonicalize_or_keep(path) == canonicalize_or_keep(&program.source)),
                "cargo's list of the day's sources lacks {}; if another workspace shares the \
                 target directory, or `build.dep-info-basedir` is set, change that",
                program.source.display()
            );
        }
        paths
            .extend(run.directories.union(&run.engine_directories).map(|it| it.join("Cargo.toml")));
        // Cargo doesn't report whether a build script declares its inputs, so it may read any of
        // these.
        paths.extend(run.script_directories.clone());

        let mut sources = Self::default();
        for file in paths.iter().flat_map(|path| list_files(path, usize::MAX)) {
            if run.engine_directories.iter().any(|directory| file.starts_with(directory)) {
                sources.engine.insert(file);
            } else if !run.out_dirs.iter().any(|directory| file.starts_with(directory)) {
                sources.own.insert(file);
            }
        }
        Ok(sources)
    }
}

/// File metadata from before a build, by canonical path. `None` is a missing file.
pub struct PreBuildMetadata(BTreeMap<PathBuf, Option<FileStat>>);

impl PreBuildMetadata {
    /// Reads the metadata of `files`, and of every file in `directory`.
    pub fn capture(files: &BTreeSet<PathBuf>, directory: &Path) -> Self {
        let mut stats = BTreeMap::new();
        for file in list_files(directory, usize::MAX).chain(files.iter().cloned()) {
            stats.insert(canonicalize_or_keep(&file), FileStat::read(&file));
        }
        Self(stats)
    }

    /// Whether the metadata of `file` was captured.
    pub fn contains(&self, file: &Path) -> bool {
        self.0.contains_key(&canonicalize_or_keep(file))
    }

    /// Whether the metadata of `file` was captured, and has changed since.
    pub fn was_modified(&self, file: &Path) -> bool {
        self.0
            .get(&canonicalize_or_keep(file))
            .is_some_and(|before| *before != FileStat::read(file))
    }
}

fn canonicalize_or_keep(file: &Path) -> PathBuf {
    file.canonicalize().unwrap_or_else(|_| file.to_owned())
}
