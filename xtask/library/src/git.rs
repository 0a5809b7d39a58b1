//! Runs git commands.

use std::{ffi::OsStr, path::Path, process::Command};

use anyhow::{Context, Result, ensure};

/// A git command in `directory`.
pub fn create_command(directory: &Path, arguments: &[impl AsRef<OsStr>]) -> Command {
    let mut git = Command::new("git");
    git.current_dir(directory).args(arguments);
    git
}

/// Runs git, and returns its stdout without the last line ending. On failure, its stderr is the
/// error.
pub fn run(directory: &Path, arguments: &[impl AsRef<OsStr>]) -> Result<String> {
    capture_output(&mut create_command(directory, arguments))
}

/// Like [`run`], for a command from [`create_command`] with further configuration.
pub fn capture_output(git: &mut Command) -> Result<String> {
    let output = git.output().context("cannot run git")?;
    ensure!(output.status.success(), String::from_utf8_lossy(&output.stderr).trim().to_owned());
    Ok(String::from_utf8_lossy(&output.stdout).trim_end_matches(['\r', '\n']).to_owned())
}
