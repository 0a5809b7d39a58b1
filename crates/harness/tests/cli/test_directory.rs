//! A temporary directory in which tests run a binary. Day 9's tests use this too.

use std::{fs, path::PathBuf, process::Command};

use tempfile::TempDir;

use crate::command_output::CommandOutput;

/// An empty directory to run [`crate::PROGRAM`] in, with its own `inputs/`.
pub struct TestDirectory(TempDir);

impl TestDirectory {
    pub fn new() -> Self {
        let directory = Self(TempDir::new().unwrap());
        fs::create_dir_all(directory.path("inputs/2022")).unwrap();
        directory
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    pub fn write(&self, file: &str, bytes: impl AsRef<[u8]>) {
        aoc_core::store::write_atomically(&self.path(file), bytes.as_ref()).unwrap();
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(crate::PROGRAM);
        command.current_dir(&self.0).args(arguments.split_whitespace());
        command.env("AOC_YEAR", crate::YEAR).env_remove("AOC_INPUTS").env_remove("CLICOLOR_FORCE");
        command.env_remove("RUST_BACKTRACE").env_remove("RUST_LIB_BACKTRACE");
        command
    }

    pub fn run(&self, arguments: &str) -> CommandOutput {
        CommandOutput::capture(&mut self.command(arguments))
    }
}
