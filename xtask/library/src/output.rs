//! The xtask's messages on stdout. They may quote the site, so control characters are escaped.

use std::fmt::Display;

pub use advent_protocol::{format_xtask_command, format_year_flag};
use advent_terminal::print;
use anstyle::Style;
use aoc_core::{
    Puzzle,
    text::{escape_control_chars, redact_cookies},
};

/// Prints `message` on stdout.
pub fn print_line(message: impl Display) {
    print(&(escape_control_chars(&redact_cookies(&message.to_string())) + "\n"));
}

/// Prints the `command` that the user should run next.
pub fn print_next_step(command: impl Display) {
    let bold = Style::new().bold();
    print(&format!(
        "Next: {bold}{}{bold:#}\n",
        escape_control_chars(&redact_cookies(&command.to_string()))
    ));
}

/// Formats suggested commands for one puzzle. It reads the default year once, so that formatting
/// does no I/O.
pub struct CommandFormatter {
    pub puzzle: Puzzle,
    /// Whether the message appears in `watch`, which has its own commands and no flags.
    pub is_in_watch: bool,
    year_flag: String,
}

impl CommandFormatter {
    /// For the command line.
    pub fn new(puzzle: Puzzle) -> Self {
        Self { puzzle, is_in_watch: false, year_flag: format_year_flag(puzzle.year()) }
    }

    /// For `watch` on a terminal.
    pub fn for_watch(puzzle: Puzzle) -> Self {
        Self { is_in_watch: true, ..Self::new(puzzle) }
    }

    /// A command on the puzzle, in backticks. `rest` follows the day, as ` --force` does.
    pub fn format_command(&self, task: &str, rest: &str) -> String {
        self.format_year_command(&format!("{task} {}{rest}", self.puzzle.day()))
    }

    /// A command on the puzzle's year, in backticks.
    pub fn format_year_command(&self, arguments: &str) -> String {
        format!("`cargo xtask {arguments}{}`", self.year_flag)
    }

    /// Formats the command that downloads the puzzle's page again.
    pub fn format_reload_command(&self) -> String {
        if self.is_in_watch { "`r`".to_owned() } else { self.format_command("read", " --force") }
    }

    /// The instruction for entering an answer manually.
    pub fn manual_answer_hint(&self) -> &'static str {
        if self.is_in_watch { "type `a` and the answer" } else { "pass the ANSWER as an argument" }
    }
}
