//! Day 9's binary, as a user runs it.

mod answers;
#[path = "../../../harness/tests/cli/command_output.rs"]
mod command_output;
mod records;
#[path = "../../../harness/tests/cli/test_directory.rs"]
mod test_directory;
mod views;

use command_output::CommandOutput;
use test_directory::TestDirectory;

const PROGRAM: &str = env!("CARGO_BIN_EXE_day09");
const YEAR: &str = "2022";

/// 34 cells with 2 knots, and 12 with 10.
const MOVES: &str = "U 12\nR 11\nD 13\n";

impl TestDirectory {
    fn with_input(bytes: impl AsRef<[u8]>) -> Self {
        let directory = Self::new();
        directory.write("inputs/2022/day09.txt", bytes);
        directory
    }
}
