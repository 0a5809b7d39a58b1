//! Prebuilds a new workspace, so that its first command is fast.

use std::{
    fs::{self, File},
    path::Path,
};

use advent_terminal::warning;
use anyhow::Result;
use walkdir::WalkDir;

use crate::{output::print_line, workspace::Workspace};

const PROFILE: &str = "xtask";
const CACHE_TAG: &str = "CACHEDIR.TAG";

/// Copies the xtask's build artifacts from `clone`, since the `new` workspace needs the same
/// crates. Cargo reuses those that match, and builds the rest.
pub fn copy_xtask_artifacts(clone: &Workspace, new: &Workspace) -> Result<()> {
    let clone_target = clone.query_metadata()?.target_directory;
    let built = clone_target.join(PROFILE);
    let target = new.query_metadata()?.target_directory;
    if !built.is_dir() || target.join(PROFILE).exists() {
        return Ok(());
    }
    print_line("Copying the crates that this clone has built already.");
    fs::create_dir_all(&target)?;
    // This keeps the directory out of backups. Cargo only writes it into a directory that it has
    // made.
    let _ = fs::copy(clone_target.join(CACHE_TAG), target.join(CACHE_TAG));
    // The copy is renamed into place only when it is complete.
    let staged = tempfile::tempdir_in(&target)?;
    copy_with_times(&built, &staged.path().join(PROFILE))?;
    Ok(fs::rename(staged.path().join(PROFILE), target.join(PROFILE))?)
}

/// Builds the xtask, and what days need, with cargo's own progress.
pub fn build(workspace: &Workspace) {
    print_line("Building what the first puzzle needs. You may stop this with Ctrl-C.");
    for arguments in [&["--package", "xtask", "--profile", PROFILE][..], &[]] {
        let mut cargo = workspace.create_cargo_command("build");
        cargo.args(arguments).current_dir(&workspace.root).env("CARGO_TERM_QUIET", "false");
        if !cargo.status().is_ok_and(|status| status.success()) {
            warning("the build did not finish; the first command in that directory will try again");
            return;
        }
    }
}

/// Preserves modification times, which cargo uses to detect changes.
fn copy_with_times(from: &Path, to: &Path) -> Result<()> {
    for entry in WalkDir::new(from) {
        let entry = entry?;
        let copy = to.join(entry.path().strip_prefix(from)?);
        if entry.file_type().is_dir() {
            fs::create_dir(copy)?;
        } else if entry.file_type().is_file() {
            fs::copy(entry.path(), &copy)?;
            File::options().write(true).open(copy)?.set_modified(entry.metadata()?.modified()?)?;
        }
    }
    Ok(())
}
