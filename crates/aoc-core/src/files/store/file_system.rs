//! Atomic writes and file locks. Symlinks are followed and preserved, because users link their
//! files into a private repository or a synced directory.

use std::{
    fs::{self, File, TryLockError},
    io::{self, Write},
    path::{Path, PathBuf},
    sync::OnceLock,
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

use crate::text::{detect_line_ending, normalize_line_endings};

/// The name prefix of a temporary file. Only a killed process leaves such a file behind.
pub const STAGED_PREFIX: &str = ".advent-staged-";

static LOCK_WAIT_CALLBACK: OnceLock<fn(&Path)> = OnceLock::new();

/// Whether `path` exists. A dangling symlink at or above it is an error, since its target may only
/// be unmounted.
pub fn exists(path: &Path) -> Result<bool> {
    let found = |path: &Path| {
        path.try_exists().with_context(|| format!("cannot read the metadata of {}", path.display()))
    };
    if found(path)? {
        return Ok(true);
    }
    for link in path.ancestors().filter(|above| above.is_symlink()) {
        ensure!(
            found(link)?,
            "{} is a dangling link to {}; restore its target, or remove the link",
            link.display(),
            fs::read_link(link)?.display()
        );
    }
    Ok(false)
}

/// Like [`fs::rename`]. On Windows it retries for two seconds, because a virus scanner may have a
/// new file open.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    let max_attempts = if cfg!(windows) { 40 } else { 1 };
    retry_while_in_use(max_attempts, Duration::from_millis(50), || fs::rename(from, to))
}

fn retry_while_in_use(
    max_attempts: usize,
    delay: Duration,
    mut operation: impl FnMut() -> io::Result<()>,
) -> io::Result<()> {
    const SHARING_VIOLATION: i32 = 32;
    for _ in 1..max_attempts {
        match operation() {
            Err(error)
                if error.kind() == io::ErrorKind::PermissionDenied
                    || error.raw_os_error() == Some(SHARING_VIOLATION) =>
            {
                thread::sleep(delay);
            }
            done => return done,
        }
    }
    operation()
}

/// Replaces `path` atomically. Creates missing directories, follows symlinks, and preserves the
/// file's permissions.
///
/// A file with hard links is overwritten in place, and so not atomically, because a rename would
/// break those links.
pub fn write_atomically(path: &Path, contents: &[u8]) -> Result<()> {
    let write = || -> Result<()> {
        let target = resolve(path)?;
        if has_hard_links(&target) {
            return Ok(write_in_place(&target, contents)?);
        }
        // On Windows, tempfile's `persist` can't replace a file that another process is reading.
        let staged = write_temp_file(&target, contents)?.into_temp_path();
        rename(&staged, &target)?;
        // Syncing the directory makes the new name durable. Not every system can do that.
        let _ =
            File::open(get_parent_directory(&target)).and_then(|directory| directory.sync_all());
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// Like [`write_atomically`], and preserves the file's line endings.
pub fn write_text(path: &Path, text: &str) -> Result<()> {
    let line_ending = detect_line_ending(&fs::read(path).unwrap_or_default());
    write_atomically(path, normalize_line_endings(text).replace('\n', line_ending).as_bytes())
}

/// Fails unless `contents` could be written to `path`. The file is not modified.
pub fn check_writable(path: &Path, contents: &[u8]) -> Result<()> {
    let try_write = || -> Result<()> {
        let target = resolve(path)?;
        if has_hard_links(&target) {
            File::options().write(true).open(&target)?;
        }
        write_temp_file(&target, contents)?;
        Ok(())
    };
    try_write().with_context(|| format!("cannot write {}", path.display()))
}

/// Opens or creates `path`, and locks it exclusively until the returned file is dropped.
pub fn lock(path: &Path) -> Result<File> {
    let lock = || -> Result<File> {
        let mut options = File::options();
        let file =
            options.read(true).write(true).create(true).truncate(false).open(resolve(path)?)?;
        if !try_lock_with_timeout(&file)? {
            if let Some(callback) = LOCK_WAIT_CALLBACK.get() {
                callback(path);
            }
            file.lock()?;
        }
        Ok(file)
    };
    lock().with_context(|| format!("cannot lock {}", path.display()))
}

/// Makes [`lock`] call `callback` with the lock's path after waiting for one second.
pub fn set_lock_wait_callback(callback: fn(&Path)) {
    LOCK_WAIT_CALLBACK.get_or_init(|| callback);
}

/// Returns whether the lock was acquired within one second.
fn try_lock_with_timeout(file: &File) -> io::Result<bool> {
    let began = Instant::now();
    while began.elapsed() < Duration::from_secs(1) {
        match file.try_lock() {
            Ok(()) => return Ok(true),
            Err(TryLockError::WouldBlock) => thread::sleep(Duration::from_millis(5)),
            Err(TryLockError::Error(error)) => return Err(error),
        }
    }
    Ok(false)
}

/// Canonicalizes `path`. If it doesn't exist, its parent directory is created.
fn resolve(path: &Path) -> Result<PathBuf> {
    if exists(path)? {
        return Ok(fs::canonicalize(path)?);
    }
    fs::create_dir_all(get_parent_directory(path))?;
    Ok(path.to_owned())
}

/// Writes `contents` to a temporary file beside `target`. Dropping the result removes it.
fn write_temp_file(target: &Path, contents: &[u8]) -> io::Result<NamedTempFile> {
    // By default, tempfile creates a file with mode 0600.
    let with_usual_permissions = |path: &Path| File::create_new(path);
    let mut staged = tempfile::Builder::new()
        .prefix(STAGED_PREFIX)
        .make_in(get_parent_directory(target), with_usual_permissions)?;
    if let Ok(old) = target.metadata() {
        staged.as_file().set_permissions(old.permissions())?;
    }
    staged.write_all(contents)?;
    staged.as_file().sync_all()?;
    Ok(staged)
}

/// Overwrites `target` without a rename, which would break its hard links.
fn write_in_place(target: &Path, contents: &[u8]) -> io::Result<()> {
    let mut file = File::options().write(true).open(target)?;
    file.write_all(contents)?;
    file.set_len(contents.len() as u64)?;
    file.sync_all()
}

#[cfg(unix)]
fn has_hard_links(path: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    path.metadata().is_ok_and(|file| file.is_file() && file.nlink() > 1)
}

#[cfg(not(unix))]
fn has_hard_links(_: &Path) -> bool {
    false
}

fn get_parent_directory(path: &Path) -> &Path {
    path.parent().filter(|directory| !directory.as_os_str().is_empty()).unwrap_or(".".as_ref())
}

#[cfg(test)]
mod tests {
    use io::ErrorKind::{NotFound, PermissionDenied};

    use super::*;

    #[test]
    fn only_sharing_violations_are_retried_up_to_limit() {
        for (errors, expected, left) in [
            (vec![PermissionDenied; 2], None, 0),
            (vec![PermissionDenied; 4], Some(PermissionDenied), 1),
            (vec![NotFound; 2], Some(NotFound), 1),
        ] {
            let mut errors = errors.into_iter();
            let operation = || errors.next().map_or(Ok(()), |kind| Err(kind.into()));
            let ended = retry_while_in_use(3, Duration::ZERO, operation);
            assert_eq!((ended.err().map(|error| error.kind()), errors.len()), (expected, left));
        }
    }
}
