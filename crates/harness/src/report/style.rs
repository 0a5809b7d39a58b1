//! The colors of the statuses.

use advent_protocol::{Evaluation, Status};
use anstyle::{AnsiColor, Style};

/// The status's name, in its color.
pub fn format_status(evaluation: &Evaluation) -> String {
    let style = match evaluation.status {
        Status::Correct => AnsiColor::Green.on_default(),
        Status::Wrong | Status::Failed => AnsiColor::Red.on_default().bold(),
        Status::Solved if evaluation.warning.is_some() => AnsiColor::Yellow.on_default(),
        Status::Solved => Style::new(),
        Status::Unsolved => Style::new().dimmed(),
    };
    format!("{style}{}{style:#}", evaluation.status)
}
