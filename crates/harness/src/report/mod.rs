//! Prints outcomes as they arrive: results on stdout, and everything else on stderr.

mod answer;
mod json;
mod markdown;
mod style;
mod summary;
mod table;

use std::time::Duration;

use advent_protocol::{PartResult, TRIM_HINT, Timing};
use advent_terminal::{eprint, error, note, print, warning};
use aoc_core::{ErrorTrace, text::escape_control_chars};

use crate::{entry::Entry, job::ExpectedSource, outcome::Outcome, request::Format};
use summary::CheckCounts;
use table::Table;

/// The state of a run's output.
pub struct Report {
    format: Format,
    table: Table,
    has_several_days: bool,
    has_several_years: bool,
    counts: CheckCounts,
    total: Duration,
    /// An input that can't be read fails both parts with one error, which is printed only once.
    last_error_of_job: Option<String>,
    succeeded: bool,
}

impl Report {
    /// Takes the days to come, to size the table before its first row.
    pub fn new(format: Format, entries: &[Entry], bench: bool) -> Self {
        let has_several_years =
            entries.iter().any(|entry| entry.puzzle.year() != entries[0].puzzle.year());
        Self {
            format,
            table: Table::new(entries, has_several_years, bench),
            has_several_days: entries.len() > 1,
            has_several_years,
            counts: CheckCounts::default(),
            total: Duration::ZERO,
            last_error_of_job: None,
            succeeded: true,
        }
    }

    /// Prints a part's result, and then its problems.
    pub fn add(&mut self, outcome: &Outcome) {
        if self.counts.parts == 0 {
            match self.format {
                Format::Table => print(&self.table.format_header()),
                Format::Markdown => print(&markdown::format_header(self.has_several_years)),
                Format::Answer | Format::Json => {}
            }
        }
        match self.format {
            Format::Answer => answer::print(outcome),
            Format::Table => print(&self.table.format_row(outcome)),
            Format::Markdown => print(&markdown::format_cells(outcome, self.has_several_years)),
            Format::Json => print(&json::format_line(outcome)),
        }
        self.counts.add(outcome);
        self.total += outcome.part_run.solve.median;
        if outcome.is_first_in_job() {
            self.total += outcome.part_run.parse.median;
            self.last_error_of_job = None;
        }
        self.print_problems(outcome);
    }

    /// Whether no part has failed so far.
    pub fn has_succeeded(&self) -> bool {
        self.succeeded
    }

    /// Prints the total.
    pub fn finish(&self) {
        let total = Timing::from_duration(self.total);
        match self.format {
            Format::Table if self.counts.parts > 0 => {
                print(&self.table.format_total(total));
                if self.has_several_days {
                    print(&self.counts.format_line());
                }
            }
            Format::Markdown if self.counts.parts > 0 => print(&markdown::format_total(total)),
            _ => {}
        }
    }

    fn print_problems(&mut self, outcome: &Outcome) {
        let job = outcome.job;
        let mut prefix = format!("{} part {}", job.entry.puzzle, outcome.part_run.part);
        if let Some(label) = job.source.label() {
            // A parse error already includes the input's name.
            let is_named =
                outcome.part_run.result.error().is_some_and(|error| error.contains(&label));
            if !is_named {
                prefix = format!("{prefix}, {label}");
            }
        }
        if outcome.part_run.result == PartResult::Missing {
            note(format_args!("{prefix} is unsolved, because the day has no function `part2`"));
        }
        // The table of several days counts these in its last line.
        if outcome.is_accepted_but_unsolved() && !self.has_several_days {
            warning(format_args!("{prefix} has an accepted answer, but it now gives none"));
        }
        if let Some(message) = &outcome.evaluation.warning {
            warning(format_args!("{prefix}: {message}"));
        }
        if let Some(message) = outcome.evaluation.error.clone() {
            if self.last_error_of_job.as_ref() != Some(&message) {
                error(format_args!("{prefix}: {message}"));
                if let Some(trace) = &outcome.part_run.error_trace {
                    print_error_trace(trace);
                }
                if outcome.part_run.failed_on_one_line {
                    note(TRIM_HINT);
                }
            }
            self.last_error_of_job = Some(message);
            self.succeeded = false;
        }
        if outcome.is_last_in_job()
            && let ExpectedSource::Record(Err(cause)) = &job.expected
        {
            error(format_args!("{cause:#}"));
            self.succeeded = false;
        }
    }
}

fn print_error_trace(trace: &ErrorTrace) {
    if trace.frames.is_empty() {
        return;
    }
    eprint(&escape_control_chars(&trace.to_string()));
    if !trace.has_exact_location() {
        note("for the exact line, repeat this run with `cargo run --profile debugging`");
    }
}
