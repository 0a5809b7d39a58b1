//! Labeled messages on stderr. They may quote users or the site, so control characters are escaped.

use std::{fmt::Display, process::ExitCode};

use anstyle::AnsiColor;
use aoc_core::text::escape_control_chars;

use crate::streams;

/// Prints a note on stderr.
pub fn note(message: impl Display) {
    print_labeled("note", AnsiColor::Cyan, &message);
}

/// Prints a warning on stderr.
pub fn warning(message: impl Display) {
    print_labeled("warning", AnsiColor::Yellow, &message);
}

/// Prints an error on stderr.
pub fn error(message: impl Display) {
    print_labeled("error", AnsiColor::Red, &message);
}

/// The code to exit with: `code`, or a failure if any output was lost, as on a full disk.
pub fn exit_code(code: u8) -> ExitCode {
    let Some(failure) = streams::get_failure() else {
        return code.into();
    };
    error(format_args!("cannot write the output: {failure}"));
    code.max(1).into()
}

fn print_labeled(label: &str, color: AnsiColor, message: &dyn Display) {
    let style = color.on_default().bold();
    let message = escape_control_chars(message.to_string().trim_end());
    streams::eprint(&format!("{style}{label}:{style:#} {message}\n"));
}
