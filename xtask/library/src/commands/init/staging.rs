//! Stages a new workspace in a temporary directory, so that a failure leaves no partial workspace.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use aoc_core::store::{self, STAGED_PREFIX};
use tempfile::TempDir;

/// The staged files of a workspace. They are deleted when this is dropped.
pub struct StagingDirectory {
    files: TempDir,
    destination: PathBuf,
    /// The nearest directory at or above the destination that exists already.
    pub nearest_directory: PathBuf,
}

impl StagingDirectory {
    /// For a workspace that will be at `destination`.
    pub fn new(destination: &Path) -> Result<Self> {
        let destination = std::path::absolute(destination)?;
        let mut existing = destination.ancestors().filter(|directory| directory.is_dir());
        let nearest_directory =
            existing.clone().next().context("there is no such drive")?.to_owned();
        let outside =
            existing.find(|&directory| directory != destination).unwrap_or(&nearest_directory);
        let files = tempfile::Builder::new().prefix(STAGED_PREFIX).tempdir_in(outside);
        let files = files.with_context(|| format!("cannot write in {}", outside.display()))?;
        Ok(Self { files, destination, nearest_directory })
    }

    /// The path of the staged files.
    pub fn path(&self) -> &Path {
        self.files.path()
    }

    /// Moves all the files into the destination or, if one can't be moved, none.
    pub fn commit(self) -> Result<()> {
        let mut moved = Vec::new();
        let result = self.move_entries(&mut moved);
        if result.is_err() {
            // These errors are ignored, since the first one is the one to report.
            for path in moved {
                let _ =
                    if path.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) };
            }
            for created in
                self.destination.ancestors().take_while(|it| *it != self.nearest_directory)
            {
                let _ = fs::remove_dir(created);
            }
        }
        result.with_context(|| format!("cannot create {}", self.destination.display()))
    }

    fn move_entries(&self, moved: &mut Vec<PathBuf>) -> Result<()> {
        fs::create_dir_all(&self.destination)?;
        let entries: Result<Vec<_>, _> = fs::read_dir(self.path())?.collect();
        for entry in entries? {
            let target = self.destination.join(entry.file_name());
            store::rename(&entry.path(), &target)?;
            moved.push(target);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn failed_move_is_rolled_back() {
        let home = tempfile::tempdir().unwrap();
        let destination = home.path().join("mine");
        let staging = StagingDirectory::new(&destination).unwrap();
        for name in ('a'..='z').map(String::from) {
            fs::write(staging.path().join(name), "").unwrap();
        }
        fs::create_dir_all(destination.join("m").join("in-the-way")).unwrap();
        assert!(staging.commit().is_err());
        assert_eq!([home.path(), &destination].map(|it| fs::read_dir(it).unwrap().count()), [1, 1]);
    }
}
