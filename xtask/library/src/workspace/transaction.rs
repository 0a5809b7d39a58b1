//! A transaction on the workspace's files: an exclusive lock, and edits that can be rolled back.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail};
use aoc_core::store::{self, STAGED_PREFIX};
use walkdir::WalkDir;

use super::root::Workspace;

/// Holds the workspace's edit lock until it is dropped.
pub struct WorkspaceTransaction<'a> {
    workspace: &'a Workspace,
    _lock: File,
    /// The undo log, in order.
    edits: Vec<Edit>,
}

/// The data that is needed to roll back one edit.
enum Edit {
    Created(PathBuf),
    /// The file's previous contents.
    Replaced(PathBuf, Vec<u8>),
}

impl<'a> WorkspaceTransaction<'a> {
    /// Acquires the lock, and removes temporary files that a killed command left.
    pub fn begin(workspace: &'a Workspace) -> Result<Self> {
        let lock = store::lock(&workspace.path("target/edit.lock"))?;
        let transaction = Self { workspace, _lock: lock, edits: Vec::new() };
        transaction.clear_staging()?;
        for file in WalkDir::new(workspace.root.join("crates")).max_depth(3).into_iter().flatten() {
            if file.file_name().to_string_lossy().starts_with(STAGED_PREFIX) {
                fs::remove_file(file.path())?;
            }
        }
        Ok(transaction)
    }

    /// The directory in which a crate is staged. An incomplete crate under `crates/` would prevent
    /// the workspace from loading, including the xtask.
    pub fn staging_path(&self) -> PathBuf {
        self.workspace.root.join(format!("{STAGED_PREFIX}crate"))
    }

    /// Deletes [`WorkspaceTransaction::staging_path`], if it exists.
    pub fn clear_staging(&self) -> Result<()> {
        let staging = self.staging_path();
        if staging.symlink_metadata().is_ok() {
            fs::remove_dir_all(&staging)
                .with_context(|| format!("cannot remove {}", staging.display()))?;
        }
        Ok(())
    }

    /// Atomically renames [`WorkspaceTransaction::staging_path`] to `directory`.
    pub fn move_staging_to(&mut self, directory: &Path) -> Result<()> {
        let path = self.workspace.path(directory);
        store::rename(&self.staging_path(), &path)
            .with_context(|| format!("cannot create {}", directory.display()))?;
        self.edits.push(Edit::Created(path));
        Ok(())
    }

    /// Writes `text` to `file`, preserving its line endings. Returns whether the contents changed.
    pub fn write(&mut self, file: &Path, text: &str) -> Result<bool> {
        if self.workspace.read(file).is_ok_and(|old| old.lines().eq(text.lines())) {
            return Ok(false);
        }
        let path = self.workspace.path(file);
        let edit = match fs::read(&path) {
            Ok(old) => Edit::Replaced(path.clone(), old),
            Err(_) => Edit::Created(path.clone()),
        };
        store::write_text(&path, text)?;
        self.edits.push(edit);
        Ok(true)
    }

    /// Writes a file, unless there is one already.
    pub fn add(&mut self, file: &Path, contents: &[u8]) -> Result<()> {
        let path = self.workspace.path(file);
        if !path.try_exists()? {
            store::write_atomically(&path, contents)?;
            self.edits.push(Edit::Created(path));
        }
        Ok(())
    }

    /// Whether anything has been written.
    pub fn has_edited(&self) -> bool {
        !self.edits.is_empty()
    }

    /// Reverts all edits in reverse order, so that the workspace loads after each step.
    pub fn roll_back(&mut self) -> Result<()> {
        while let Some(edit) = self.edits.pop() {
            match edit {
                Edit::Replaced(path, old) => store::write_atomically(&path, &old)?,
                Edit::Created(path) if path.is_dir() => store::rename(&path, &self.staging_path())?,
                Edit::Created(path) => fs::remove_file(path)?,
            }
        }
        self.clear_staging()
    }

    /// Brings `Cargo.lock` up to date, which fails if the workspace no longer loads. The network is
    /// only used if cargo doesn't know some dependency yet.
    pub fn update_lock_file(&self) -> Result<()> {
        let update = |flags: &[&str]| {
            let mut cargo = self.workspace.create_cargo_command("update");
            cargo.args(["--quiet", "--workspace"]).args(flags).output().context("cannot run cargo")
        };
        if update(&["--offline"])?.status.success() {
            return Ok(());
        }
        // With cargo's three retries, a dead network would take 11 s to show.
        let online = update(&["--config", "net.retry=1"])?;
        if !online.status.success() {
            bail!("cargo says:\n{}", String::from_utf8_lossy(&online.stderr).trim());
        }
        Ok(())
    }
}
