//! Directory traversal and path formatting.

use std::{
    env,
    ffi::OsStr,
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use aoc_core::store::write_atomically;
use walkdir::{DirEntry, WalkDir};

/// Lists `path` if it is a file, or else the files up to `depth` levels below it, except ignored
/// ones.
pub fn list_files(place: &Path, depth: usize) -> impl Iterator<Item = PathBuf> + use<> {
    let walk = WalkDir::new(place).max_depth(depth).follow_links(true).into_iter();
    let entries =
        walk.filter_entry(|entry| entry.depth() == 0 || !is_ignored_file(entry.file_name()));
    entries.flatten().filter(|entry| entry.file_type().is_file()).map(DirEntry::into_path)
}

/// Whether `name` is a hidden file, an editor's backup or a build directory.
pub fn is_ignored_file(name: &OsStr) -> bool {
    let name = name.to_string_lossy();
    name.starts_with(['.', '#']) || name.ends_with('~') || name == "target"
}

/// Formats a relative path with `/` as the separator, on Windows too.
pub fn to_slash_path(path: &Path) -> String {
    let pieces: Vec<_> = path.iter().map(OsStr::to_string_lossy).collect();
    pieces.join("/")
}

/// Formats an absolute path for a message, relative to the current directory if it is inside that.
pub fn display_path(path: &Path) -> String {
    match path.strip_prefix(env::current_dir().unwrap_or_default()) {
        Ok(within) => to_slash_path(within),
        Err(_) => path.components().collect::<PathBuf>().display().to_string(),
    }
}

/// Copies `file` to the first unused path that `name` returns for 1, 2 and so on.
pub fn create_backup(file: &Path, name: impl Fn(usize) -> PathBuf) -> Result<PathBuf> {
    let unused = (1..).map(name).find(|name| name.symlink_metadata().is_err());
    let kept = unused.context("there is no unused name for a backup file")?;
    let contents = fs::read(file).with_context(|| format!("cannot read {}", file.display()))?;
    write_atomically(&kept, &contents)?;
    Ok(kept)
}
