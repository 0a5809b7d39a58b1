//! End-to-end tests of the harness, using the days in `fake_days`.

mod command_output;
mod crash_handling;
mod isolation;
#[cfg(unix)]
mod liveness_probe;
#[cfg(unix)]
mod pty;
mod regression;
mod selection;
#[cfg(unix)]
mod terminal;
mod test_directory;
mod views;

use test_directory::TestDirectory;

const PROGRAM: &str = env!("CARGO_BIN_EXE_fake-days");
const YEAR: &str = "2021";

/// Creates a directory in which 2021's two days have these scripts.
fn create_with_commands(day1: &str, day2: &str) -> TestDirectory {
    let directory = TestDirectory::new();
    directory.write("inputs/2021/day01.txt", day1);
    directory.write("inputs/2021/day02.txt", day2);
    directory
}
