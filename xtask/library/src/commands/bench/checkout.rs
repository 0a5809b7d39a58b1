//! Asks git for the files of a commit and of the working tree, with those of their submodules.

use std::{
    ffi::OsString,
    fs,
    path::{Path, PathBuf},
};

use advent_terminal::warning;
use anyhow::Result;

use crate::git;

/// Each file under `directory` that git doesn't ignore, by its path from there.
pub fn list_working_files(directory: &Path) -> Result<Vec<PathBuf>> {
    let listed =
        git::run(directory, &["ls-files", "-z", "--cached", "--others", "--exclude-standard"])?;
    let mut files = Vec::new();
    for name in listed.split_terminator('\0').map(Path::new) {
        if is_repository(&directory.join(name)) {
            files.extend(
                list_working_files(&directory.join(name))?.iter().map(|file| name.join(file)),
            );
        } else {
            files.push(name.to_owned());
        }
    }
    Ok(files)
}

/// Writes the files that `directory` had at `commit` into `scratch`, which is emptied first.
/// Returns the directory that contains them.
pub fn export(directory: &Path, commit: &str, scratch: &Path) -> Result<PathBuf> {
    if scratch.exists() {
        fs::remove_dir_all(scratch)?;
    }
    fs::create_dir_all(scratch)?;
    checkout_into(directory, commit, &scratch.join("files"), &scratch.join("index"))
}

/// Uses a separate `index` file, so that the user's index is not modified.
fn checkout_into(
    directory: &Path,
    commit: &str,
    destination: &Path,
    index: &Path,
) -> Result<PathBuf> {
    let with_own_index = |arguments: &[OsString]| {
        git::capture_output(git::create_command(directory, arguments).env("GIT_INDEX_FILE", index))
    };
    let mut prefix = OsString::from("--prefix=");
    prefix.push(destination);
    prefix.push("/");
    with_own_index(&["read-tree".into(), commit.into()])?;
    with_own_index(&["checkout-index".into(), "--all".into(), prefix])?;

    let copy = destination.join(git::run(directory, &["rev-parse", "--show-prefix"])?);
    for entry in git::run(directory, &["ls-tree", "-r", "-z", commit])?.split_terminator('\0') {
        if let Some(submodule) = entry.strip_prefix("160000 commit ")
            && let Some((its_commit, name)) = submodule.split_once('\t')
            && is_repository(&directory.join(name))
            && let Err(error) =
                checkout_into(&directory.join(name), its_commit, &copy.join(name), index)
        {
            // The day may not need this submodule at all.
            warning(format_args!("the submodule {name} is skipped: {error:#}"));
        }
    }
    Ok(copy)
}

fn is_repository(directory: &Path) -> bool {
    directory.join(".git").exists()
}
