//! `--markdown`: times for a README. It leaves the answers out, since it is for publishing.

use advent_protocol::{Status, Timing};
use aoc_core::{
    Part,
    text::{escape_control_chars, escape_markdown},
};

use crate::outcome::Outcome;

const EMPTY_CELL: &str = "  |";

/// Formats the header and the delimiter row.
pub fn format_header(with_year: bool) -> String {
    let (year, year_delimiter) = if with_year { ("| Year ", "|--:") } else { ("", "") };
    format!(
        "{year}| Day | Title | Parse | Part 1 | Part 2 |\n{year_delimiter}|--:|:--|--:|--:|--:|\n"
    )
}

/// Formats the part's cells. A row is printed incrementally, so that part 1 doesn't wait for part
/// 2.
pub fn format_cells(outcome: &Outcome, with_year: bool) -> String {
    let Outcome { job, part_run, evaluation, .. } = outcome;
    let mut cells = String::new();
    if outcome.is_first_in_job() {
        let puzzle = job.entry.puzzle;
        let mut title = job.entry.title.to_owned();
        if let Some(label) = job.source.label() {
            title += &format!(" ({label})");
        }
        if with_year {
            cells += &format!("| {} ", puzzle.year());
        }
        let title = escape_markdown(&escape_control_chars(&title));
        let parse = outcome.parse_time().map(|time| time.to_string()).unwrap_or_default();
        cells += &format!("| {} | {title} | {parse} |", puzzle.day());
        if !job.parts.contains(&Part::One) {
            cells += EMPTY_CELL;
        }
    }
    cells += &match evaluation.status {
        Status::Solved | Status::Correct => format!(" {} |", part_run.solve),
        status => format!(" {status} |"),
    };
    if outcome.is_last_in_job() {
        if !job.parts.contains(&Part::Two) {
            cells += EMPTY_CELL;
        }
        cells.push('\n');
    }
    cells
}

/// The line below the table.
pub fn format_total(total: Timing) -> String {
    format!("\nTotal: {total}\n")
}
