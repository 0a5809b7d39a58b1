//! The default result table. The answer is the last column, so a row can be printed before the
//! widest answer is known.

use advent_protocol::Timing;
use anstyle::Style;
use aoc_core::text::escape_control_chars;

use super::style;
use crate::{entry::Entry, outcome::Outcome};

const BOLD: Style = Style::new().bold();
const DIM: Style = Style::new().dimmed();

/// The table's columns and their widths.
pub struct Table {
    title_width: usize,
    with_year: bool,
    bench: bool,
}

/// A row's cells before the status.
#[derive(Default)]
struct LeadingCells {
    year: String,
    day: String,
    title: String,
    part: String,
    parse: String,
    solve: String,
    memory: String,
}

impl Table {
    /// Wide enough for the longest of these days' titles.
    pub fn new(entries: &[Entry], with_year: bool, bench: bool) -> Self {
        let longest_title = entries.iter().map(|entry| entry.title.chars().count()).max();
        Self { title_width: longest_title.unwrap_or(0).max("Title".len()), with_year, bench }
    }

    /// The line of column names.
    pub fn format_header(&self) -> String {
        let [year, day, title, part, parse, solve, memory] =
            ["Year", "Day", "Title", "Part", "Parse", "Solve", "Memory"].map(String::from);
        let start =
            self.format_cells(LeadingCells { year, day, title, part, parse, solve, memory });
        format!("{BOLD}{start}  Status    Answer{BOLD:#}\n")
    }

    /// The part's row, above its picture if it has one.
    pub fn format_row(&self, outcome: &Outcome) -> String {
        let Outcome { job, part_run, answer, evaluation, .. } = outcome;
        let mut start = LeadingCells {
            part: part_run.part.to_string(),
            solve: part_run.solve.to_string(),
            memory: part_run.peak_bytes.map(format_mebibytes).unwrap_or_default(),
            ..LeadingCells::default()
        };
        if outcome.is_first_in_job() {
            start.year = job.entry.puzzle.year().to_string();
            start.day = job.entry.puzzle.day().to_string();
            start.title = escape_control_chars(job.entry.title);
            start.parse = outcome.parse_time().map(|time| time.to_string()).unwrap_or_default();
        }
        let text = escape_control_chars(answer.text().unwrap_or_default());
        let (word, picture) = if answer.is_picture() {
            (answer.letters().unwrap_or_default(), text)
        } else {
            (text, String::new())
        };
        let label = job
            .source
            .label()
            .map(|label| format!("{DIM}({}){DIM:#}", escape_control_chars(&label)));
        let end = format!("{word} {}", label.unwrap_or_default());
        let padding = " ".repeat("unsolved".len() - evaluation.status.to_string().len());
        let row = format!(
            "{}  {}{padding}  {}",
            self.format_cells(start),
            style::format_status(evaluation),
            end.trim()
        );
        let picture: String = picture.lines().map(|line| format!("     {line}\n")).collect();
        format!("{}\n{picture}", row.trim_end())
    }

    /// The row below the last day.
    pub fn format_total(&self, total: Timing) -> String {
        let start = LeadingCells {
            title: "Total".to_owned(),
            solve: total.to_string(),
            ..LeadingCells::default()
        };
        format!("{BOLD}{}{BOLD:#}\n", self.format_cells(start).trim_end())
    }

    fn format_cells(
        &self,
        LeadingCells { year, day, title, part, parse, solve, memory }: LeadingCells,
    ) -> String {
        // A benchmark's times have a spread.
        let time_width = if self.bench { 15 } else { 8 };
        let title_width = self.title_width;
        let year = if self.with_year { format!("{year:>4}  ") } else { String::new() };
        let memory = if self.bench { format!("  {memory:>10}") } else { String::new() };
        format!(
            "{year}{day:>3}  {title:title_width$}  {part:>4}  {parse:>time_width$}  \
             {solve:>time_width$}{memory}"
        )
    }
}

fn format_mebibytes(bytes: u64) -> String {
    format!("{:.1} MiB", bytes as f64 / f64::from(1 << 20))
}
