//! A temporary copy of an executable, which no other build can replace, even in another workspace.

use std::{
    env::consts::EXE_SUFFIX,
    fs::{self, File},
    io,
    path::Path,
};

use anyhow::{Context, Result};
use tempfile::TempPath;

const PREFIX: &str = "running-";

/// The copy is deleted when this is dropped.
pub struct TempExecutable {
    path: TempPath,
    /// Every process that has a copy holds this shared lock.
    _shared_lock: File,
}

impl TempExecutable {
    /// Copies `program` within its directory, since the temporary directory may be mounted
    /// `noexec`.
    pub fn new(program: &Path) -> Result<Self> {
        let directory =
            program.parent().context("the executable's path has no parent directory")?;
        let shared_lock = lock_directory_shared(directory)
            .with_context(|| format!("cannot lock {}", directory.display()))?;

        let mut name = tempfile::Builder::new();
        name.prefix(PREFIX).suffix(EXE_SUFFIX);
        let copy = name.make_in(directory, |copy| {
            // A hard link is faster. But macOS may kill a newly linked program, and on Windows a
            // running link could prevent cargo from replacing the program.
            if cfg!(target_os = "linux") && fs::hard_link(program, copy).is_ok() {
                return Ok(());
            }
            fs::copy(program, copy).map(|_| ())
        });
        let copy = copy.with_context(|| format!("cannot copy {}", program.display()))?;
        Ok(Self { path: copy.into_temp_path(), _shared_lock: shared_lock })
    }

    /// The path of the copy.
    pub fn path(&self) -> &Path {
        &self.path
    }
}

/// Acquires the directory's shared lock. If no other process holds it, old copies are deleted
/// first.
fn lock_directory_shared(directory: &Path) -> io::Result<File> {
    // Some file systems give a shared lock only to a reader.
    let mut options = File::options();
    options.read(true).write(true).create(true).truncate(false);
    let path = directory.join("running.lock");
    let alone = options.open(&path)?;
    if alone.try_lock().is_ok() {
        delete_abandoned_copies(directory);
    }
    drop(alone);
    let shared = options.open(&path)?;
    shared.lock_shared()?;
    Ok(shared)
}

/// A killed command leaves its copy behind. One that can't be deleted now is deleted next time.
fn delete_abandoned_copies(directory: &Path) {
    for file in fs::read_dir(directory).into_iter().flatten().flatten() {
        if file.file_name().to_string_lossy().starts_with(PREFIX) {
            let _ = fs::remove_file(file.path());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn abandoned_copy_is_deleted_and_one_in_use_is_not() {
        let directory = tempfile::tempdir().unwrap();
        let [program, abandoned] = ["day01", "running-x"].map(|name| directory.path().join(name));
        fs::write(&program, "").unwrap();
        fs::write(&abandoned, "").unwrap();
        let first = TempExecutable::new(&program).unwrap();
        let _second = TempExecutable::new(&program).unwrap();
        assert!(first.path().exists() && !abandoned.exists());
    }
}
