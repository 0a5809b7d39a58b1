//! One part: the answer alone on stdout, for pipes, and the rest on stderr.

use advent_protocol::{PartRun, Status};
use aoc_core::text::escape_control_chars;

use super::style;
use crate::outcome::Outcome;

/// Prints nothing for a failure, which is reported as an error.
pub fn print(outcome: &Outcome) {
    let Outcome { job, answer, evaluation, part_run: PartRun { part, solve, .. }, .. } = outcome;
    if evaluation.status == Status::Failed {
        return;
    }
    let letters = answer.letters().map(|letters| format!(", reads {letters}")).unwrap_or_default();
    let parse = outcome.parse_time().map(|time| format!("parse {time}, ")).unwrap_or_default();
    advent_terminal::eprint(&format!(
        "{} part {part}, {}: {}{letters} ({parse}solve {solve})\n",
        job.entry.puzzle,
        escape_control_chars(job.entry.title),
        style::format_status(evaluation),
    ));
    if let Some(text) = answer.text() {
        advent_terminal::print(&(escape_control_chars(text) + "\n"));
    }
}
