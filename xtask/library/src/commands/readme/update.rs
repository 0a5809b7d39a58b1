//! Computes the edits that write new stars and times into one year's heading and table.

use std::{collections::BTreeMap, ops::Range, time::Duration};

use advent_protocol::Timing;
use anyhow::{Context, Result};
use aoc_core::{
    Day, Part, Year,
    text::{escape_control_chars, escape_markdown},
};

use super::{
    document::{Document, Edit, find_line},
    duration_cell::parse_duration,
    section::{YearBlock, find_user_lines, parse_section},
    table::{Column, Row, STAR, Table, format_puzzle_link},
    timings::TimedDay,
};
use crate::{paths::to_slash_path, workspace::DayCrate};

const EMPTY_TABLE: &str = "| Day | Stars | Title | Part 1 | Part 2 |\n|--:|:--|:--|--:|--:|\n";
const TOTAL_PREFIX: &str = ", in ";
const TOTAL_SUFFIX: &str = " (medians of a release build)";

/// The new results of one year.
pub struct YearUpdate {
    pub year: Year,
    pub star_counts: BTreeMap<Day, usize>,
    pub timed_days: BTreeMap<Day, TimedDay>,
}

impl YearUpdate {
    /// Edits `document` in place. Each step parses it again, because the previous one moves offsets.
    pub fn apply_to(&self, document: &mut Document) -> Result<()> {
        document.apply(self.insert_table(document)?)?;
        document.apply(self.insert_column(document, Column::Title, ":--")?)?;
        let mut times = self.timed_days.values().flat_map(|timed| &timed.times);
        if times.any(|time| time.parse.is_some()) {
            document.apply(self.insert_column(document, Column::Parse, "--:")?)?;
        }
        document.apply(self.insert_rows(document)?)?;
        document.apply(self.replace_cells(document)?)?;
        document.apply(self.replace_heading(document)?)
    }

    /// Returns the range of the year's heading, and its table.
    fn find_table(&self, document: &Document) -> Result<(Range<usize>, Table)> {
        let block = parse_section(document)?.into_iter().find(|block| block.year == self.year);
        block.and_then(|block| Some((block.heading, block.table?))).with_context(|| {
            format!("cannot add the table of {}: README.md has an unclosed HTML block", self.year)
        })
    }

    /// Inserts the year's heading and an empty table, or whichever of them is missing.
    fn insert_table(&self, document: &Document) -> Result<Vec<Edit>> {
        let text = &document.text;
        let blocks = parse_section(document)?;
        let (offset, heading) = match blocks.iter().find(|block| block.year == self.year) {
            Some(YearBlock { table: Some(_), .. }) => return Ok(Vec::new()),
            Some(block) => (find_line(text, block.heading.start).end, String::new()),
            None => {
                let offset = match blocks.iter().find(|block| block.year < self.year) {
                    Some(older) if find_user_lines(document, &blocks).is_empty() => {
                        find_line(text, older.heading.start).start
                    }
                    _ => document.section.end,
                };
                (offset, self.format_heading(0) + "\n\n")
            }
        };
        let separator = |offset| if text[find_line(text, offset)].trim() == "" { "" } else { "\n" };
        let block = format!("{}{heading}{EMPTY_TABLE}{}", separator(offset - 1), separator(offset));
        Ok(vec![(offset..offset, block)])
    }

    /// Inserts `column` with this `delimiter` cell, unless the table has it.
    fn insert_column(
        &self,
        document: &Document,
        column: Column,
        delimiter: &str,
    ) -> Result<Vec<Edit>> {
        let (_, table) = self.find_table(document)?;
        let Err(index) = table.columns.binary_search(&column) else { return Ok(Vec::new()) };
        let line = &document.text[table.delimiter_line.clone()];
        let cell_count = index + usize::from(line.trim_start().starts_with('|'));
        let width: usize = line.split_inclusive('|').take(cell_count).map(str::len).sum();

        let mut insertions = vec![
            (table.header.cells[index].start, format!(" {} |", column.name())),
            (table.delimiter_line.start + width, format!("{delimiter}|")),
        ];
        for cell in table.rows.values().filter_map(|row| row.cells.get(index)) {
            insertions.push((cell.start, "  |".to_owned()));
        }
        insertions.sort();
        Ok(insertions.into_iter().map(|(offset, text)| (offset..offset, text)).collect())
    }

    /// Inserts an empty row for each day that has a star or a time, and no row.
    fn insert_rows(&self, document: &Document) -> Result<Vec<Edit>> {
        let (_, table) = self.find_table(document)?;
        let header = &document.text[table.header.line.clone()];
        let indent = &header[..header.len() - header.trim_start().len()];
        let empty_cells = "  |".repeat(table.header.cells.len() - 1);
        let mut edits = Vec::new();
        for day in self.year.puzzles().map(|puzzle| puzzle.day()) {
            let has_result = self.star_counts.get(&day).is_some_and(|&count| count > 0)
                || self.timed_days.get(&day).is_some_and(|timed| !timed.times.is_empty());
            if has_result && !table.rows.contains_key(&day) {
                let previous_row = table.rows.range(..day).next_back();
                let offset = previous_row.map_or(table.delimiter_line.end, |(_, row)| row.line.end);
                let link = format_puzzle_link(self.year, day);
                edits.push((offset..offset, format!("{indent}| {link} |{empty_cells}\n")));
            }
        }
        edits.sort_by_key(|(range, _)| range.start);
        Ok(edits)
    }

    fn replace_cells(&self, document: &Document) -> Result<Vec<Edit>> {
        let (_, table) = self.find_table(document)?;
        let mut edits = Vec::new();
        for (&day, row) in &table.rows {
            let mut cells = Vec::new();
            for &column in &table.columns {
                let old = table.get_cell(&document.text, row, column);
                cells.push(self.format_cell(day, column, old).unwrap_or(old.to_owned()));
            }
            edits.extend(diff_row(&document.text, row, &cells));
        }
        edits.sort_by_key(|(range, _)| range.start);
        Ok(edits)
    }

    /// Returns the cell's new text, or `None` if its `old` text stays.
    fn format_cell(&self, day: Day, column: Column, old: &str) -> Option<String> {
        let timed = self.timed_days.get(&day);
        let format_time = |time| Timing::from_duration(time).to_string();
        match column {
            Column::Day => None,
            // The count never decreases, because this machine may lack some answer records.
            Column::Stars => {
                let count = *self.star_counts.get(&day)?;
                Some(STAR.repeat(count.max(old.matches(STAR).count())))
            }
            Column::Title => {
                let TimedDay { day: day_crate, title, .. } = timed?;
                let placeholder = format_source_link(&format!("Day {day}"), day_crate);
                (old.is_empty() || old == placeholder).then(|| format_source_link(title, day_crate))
            }
            // A day without a separate parse loses this time, because its parts' times include it.
            Column::Parse => Some(timed?.times.last()?.parse.map(format_time).unwrap_or_default()),
            Column::PartOne | Column::PartTwo => {
                let part = if column == Column::PartOne { Part::One } else { Part::Two };
                Some(format_time(timed?.times.iter().find(|time| time.part == part)?.solve))
            }
        }
    }

    /// Replaces the star count and the total time, and keeps the rest of the heading's line.
    fn replace_heading(&self, document: &Document) -> Result<Vec<Edit>> {
        let text = &document.text;
        let (heading, table) = self.find_table(document)?;
        // The total comes from the rounded cells, so that a later run computes the same one.
        let mut times = Vec::new();
        for row in table.rows.values() {
            let cells = Column::DURATIONS.map(|column| table.get_cell(text, row, column));
            times.extend(cells.into_iter().filter_map(parse_duration));
        }
        let total = times.into_iter().reduce(Duration::saturating_add);
        let total = total
            .map(|total| format!("{TOTAL_PREFIX}{}{TOTAL_SUFFIX}", Timing::from_duration(total)));

        let line_rest = &text[heading.end..find_line(text, heading.end).end];
        let old_total = find_total(line_rest).unwrap_or(0..0);
        Ok(vec![
            (heading.clone(), self.format_heading(table.count_stars(text))),
            (heading.end + old_total.start..heading.end + old_total.end, total.unwrap_or_default()),
        ])
    }

    fn format_heading(&self, star_count: usize) -> String {
        format!("**{}: {star_count} of {} stars**", self.year, 2 * self.year.puzzles().count())
    }
}

/// Returns the edits that give the first cells of `row` the texts in `cells`. Padding stays.
fn diff_row(text: &str, row: &Row, cells: &[String]) -> Vec<Edit> {
    let mut edits = Vec::new();
    for (range, new) in row.cells.iter().zip(cells) {
        let padded = &text[range.clone()];
        let old = padded.trim();
        let padding = padded.len() - padded.trim_start().len();
        // In an empty cell, the new text goes after the first space.
        let first_space = usize::from(padded.starts_with(' '));
        let start = range.start + if old.is_empty() { first_space } else { padding };
        if old != new {
            edits.push((start..start + old.len(), new.clone()));
        }
    }
    let missing_cells = cells.get(row.cells.len()..).unwrap_or_default();
    if missing_cells.iter().any(|cell| !cell.is_empty()) {
        let end = row.find_end(text);
        let is_closed = row.cells.last().is_some_and(|cell| cell.end < end);
        let closing_bar = if is_closed { "" } else { " |" };
        edits.push((end..end, format!("{closing_bar} {} |", missing_cells.join(" | "))));
    }
    edits
}

/// Returns the range of `, in 2.0 s (medians of a release build)` in `text`.
fn find_total(text: &str) -> Option<Range<usize>> {
    let (before_suffix, _) = text.split_once(TOTAL_SUFFIX)?;
    let (before_total, time) = before_suffix.rsplit_once(TOTAL_PREFIX)?;
    parse_duration(time.trim())?;
    Some(before_total.len()..before_suffix.len() + TOTAL_SUFFIX.len())
}

fn format_source_link(title: &str, day: &DayCrate) -> String {
    let title = escape_markdown(&escape_control_chars(title)).replace('\n', " ");
    format!("[{title}]({})", to_slash_path(&day.source_path()).replace(' ', "%20"))
}
