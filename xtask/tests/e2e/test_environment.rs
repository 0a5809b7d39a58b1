//! An isolated environment: a home directory, an inputs directory, a fake clock and a mock site.

use std::{env, fs, io::Write, path::PathBuf, process::Command};

use aoc_core::{
    record::{InputId, SiteInput},
    store::{self, write_atomically},
};
use tempfile::TempDir;

use crate::{command_output::CommandOutput, server::Server};

pub const COOKIE: &str = "53616c7465645f5fc00c1e";
pub const INPUT: &str = "inputs/2022/day09.txt";
pub const RECORD: &str = "inputs/2022/day09.answers.toml";

/// The developer's own settings, which must not reach a test.
const REMOVED_VARIABLES: [&str; 9] = [
    "ADVENT_OF_CODE_SESSION",
    "AOC_CONTACT",
    "AOCD_CONFIG_DIR",
    "AOCD_DIR",
    "CARGO_TERM_QUIET",
    "CLICOLOR_FORCE",
    "RUST_BACKTRACE",
    "RUST_LIB_BACKTRACE",
    "XDG_CONFIG_HOME",
];

pub struct TestEnvironment {
    home: TempDir,
    pub site: Server,
}

impl TestEnvironment {
    pub fn new() -> Self {
        let home = TempDir::new().unwrap();
        let environment = Self { site: Server::start(home.path().join("clock")), home };
        environment.set_clock("2022-12-26T12:00:00Z");
        environment.create_directory("inputs");
        environment
    }

    pub fn with_input() -> Self {
        let environment = Self::new();
        environment.store_fetched_input(9, "R 4\n");
        environment
    }

    /// Stores the input of a day of 2022, as `fetch` would have.
    pub fn store_fetched_input(&self, day: u8, input: &str) {
        self.write(&format!("inputs/2022/day{day:02}.txt"), input);
        let record = self.path(&format!("inputs/2022/day{day:02}.answers.toml"));
        SiteInput::save(&record, input).unwrap();
        let proof = InputId::from_text(input).hash_with_cookie(COOKIE);
        self.write(&format!(".cache/advent-runner/checked/{proof}"), "");
    }

    /// It takes the clock's lock, since a running command may be reading it.
    pub fn set_clock(&self, time: &str) {
        let mut clock = store::lock(&self.path("clock")).unwrap();
        clock.set_len(0).unwrap();
        clock.write_all(time.as_bytes()).unwrap();
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.home.path().join(file)
    }

    pub fn write(&self, file: &str, contents: impl AsRef<[u8]>) {
        write_atomically(&self.path(file), contents.as_ref()).unwrap();
    }

    pub fn create_directory(&self, directory: &str) {
        fs::create_dir_all(self.path(directory)).unwrap();
    }

    pub fn read(&self, file: &str) -> String {
        fs::read_to_string(self.path(file)).unwrap()
    }

    pub fn build_command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        // The toolchain stays where it is when the home moves.
        for (name, directory) in [("CARGO_HOME", ".cargo"), ("RUSTUP_HOME", ".rustup")] {
            command.env(
                name,
                env::var_os(name).unwrap_or(env::home_dir().unwrap().join(directory).into()),
            );
        }
        for name in REMOVED_VARIABLES {
            command.env_remove(name);
        }
        command
            .current_dir(&self.home)
            .env("HOME", self.home.path())
            .env("USERPROFILE", self.home.path())
            .env("AOC_INPUTS", self.path("inputs"))
            .env("AOC_BASE_URL", &self.site.url)
            .env("AOC_TEST_CLOCK", self.path("clock"))
            .env("AOC_SESSION", COOKIE)
            .env("AOC_YEAR", "2022")
            .env("CARGO_TERM_COLOR", "never")
            .env("CARGO_PROFILE_DEV_OPT_LEVEL", "0")
            .env("CARGO_TARGET_DIR", concat!(env!("CARGO_TARGET_TMPDIR"), "/copy"));
        command
    }

    pub fn build_xtask_command(&self, arguments: &str) -> Command {
        let mut command = self.build_command(env!("CARGO_BIN_EXE_xtask"));
        command.args(arguments.split(' '));
        command
    }

    pub fn run_xtask(&self, arguments: &str) -> CommandOutput {
        CommandOutput::capture(&mut self.build_xtask_command(arguments))
    }
}
