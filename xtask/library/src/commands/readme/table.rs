//! The byte ranges of one year's table, validated against the documented shape.

use std::{collections::BTreeMap, fmt::Display, ops::Range};

use anyhow::{Result, bail, ensure};
use aoc_core::{Day, Puzzle, Year};

use super::{
    document::{Document, find_line},
    duration_cell::parse_duration,
};

/// The symbol in the Stars column.
pub const STAR: &str = "★";
const SITE_URL: &str = "https://adventofcode.com/";

/// A column that `readme` generates.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Column {
    Day,
    Stars,
    Title,
    Parse,
    PartOne,
    PartTwo,
}

impl Column {
    /// The columns that contain durations.
    pub const DURATIONS: [Self; 3] = [Self::Parse, Self::PartOne, Self::PartTwo];
    const ALL: [Self; 6] =
        [Self::Day, Self::Stars, Self::Title, Self::Parse, Self::PartOne, Self::PartTwo];

    /// The text of the column's header cell.
    pub fn name(self) -> &'static str {
        ["Day", "Stars", "Title", "Parse", "Part 1", "Part 2"][self as usize]
    }
}

/// The byte ranges of one table row.
pub struct Row {
    pub line: Range<usize>,
    /// Each range includes the cell's padding. A short row has fewer cells than the header.
    pub cells: Vec<Range<usize>>,
}

impl Row {
    /// Returns the offset after the row's last character that is not whitespace.
    pub fn find_end(&self, text: &str) -> usize {
        self.line.start + text[self.line.clone()].trim_end().len()
    }

    /// Returns the trimmed text of the cell at `index`. A missing cell is empty.
    pub fn get_cell<'a>(&self, text: &'a str, index: usize) -> &'a str {
        self.cells.get(index).map_or("", |cell| text[cell.clone()].trim())
    }
}

/// One year's table.
pub struct Table {
    pub header: Row,
    /// The line of dashes below the header.
    pub delimiter_line: Range<usize>,
    /// The generated columns. The user's columns follow them.
    pub columns: Vec<Column>,
    pub rows: BTreeMap<Day, Row>,
}

impl Table {
    /// Validates the `rows` of a Markdown table, of which the first is the header.
    pub fn new(document: &Document, year: Year, mut rows: Vec<Row>) -> Result<Self> {
        let text = &document.text;
        let header = rows.remove(0);
        let names: Vec<_> = header.cells.iter().map(|cell| text[cell.clone()].trim()).collect();
        let mut columns = Column::ALL.to_vec();
        // A year may have no parse times, and the first table format had no titles.
        columns.retain(|column| {
            !matches!(column, Column::Title | Column::Parse) || names.contains(&column.name())
        });
        ensure!(
            names.starts_with(&columns.iter().map(|column| column.name()).collect::<Vec<_>>()),
            document.format_error(
                header.line.start,
                "the table must begin with the columns Day, Stars, Title, Parse (if it has one), \
                 Part 1 and Part 2; your own columns go after Part 2, and a table of your own goes \
                 outside the markers"
            )
        );

        let delimiter_line = find_line(text, header.line.end);
        let mut table = Self { header, delimiter_line, columns, rows: BTreeMap::new() };
        // Markdown continues a table with any line of text, but one without a `|` is a user's note.
        for row in rows.into_iter().take_while(|row| text[row.line.clone()].contains('|')) {
            match table.validate_row(document, year, &row) {
                Ok(day) => table.rows.insert(day, row),
                Err(error) => bail!(document.format_error(row.line.start, &error.to_string())),
            };
        }
        Ok(table)
    }

    /// Whether `line` is the header, the delimiter row or a day's row.
    pub fn contains_line(&self, line: &Range<usize>) -> bool {
        [&self.header.line, &self.delimiter_line].contains(&line)
            || self.rows.values().any(|row| row.line == *line)
    }

    /// Returns the trimmed text of `row` in `column`, which is empty if there is no such cell.
    pub fn get_cell<'a>(&self, text: &'a str, row: &Row, column: Column) -> &'a str {
        self.columns.binary_search(&column).map_or("", |index| row.get_cell(text, index))
    }

    /// Counts the stars in all rows.
    pub fn count_stars(&self, text: &str) -> usize {
        let cells = self.rows.values().map(|row| self.get_cell(text, row, Column::Stars));
        cells.map(|cell| cell.matches(STAR).count()).sum()
    }

    /// Returns the day that `row` is for.
    fn validate_row(&self, document: &Document, year: Year, row: &Row) -> Result<Day> {
        const HINT: &str = "your own words go in the Title, or in a column after Part 2";
        let text = &document.text;
        let is_utf8 = str::from_utf8(&document.bytes[row.line.clone()]).is_ok();
        ensure!(is_utf8, "the file is not UTF-8; save it as UTF-8");
        let Some(puzzle) = parse_puzzle_link(row.get_cell(text, 0)) else {
            bail!(
                "a day's row needs its link to the puzzle, and nothing else, in its first cell; \
                 for day N, write {}",
                format_puzzle_link(year, "N")
            );
        };
        ensure!(
            puzzle.year() == year,
            "the row of {puzzle} is in the table of {year}; move it to the table of its year"
        );
        ensure!(
            !self.rows.contains_key(&puzzle.day()),
            "there are two rows for {puzzle}; keep only one"
        );
        let last_cell_end = row.cells.last().map_or(row.line.end, |cell| cell.end);
        ensure!(
            matches!(text[last_cell_end..row.line.end].trim(), "" | "|"),
            "the row has more cells than the header; your own columns go after Part 2 and need a \
             name there, and a `|` within a cell is written `\\|`"
        );
        let has_only_stars = self.get_cell(text, row, Column::Stars).replace(STAR, "").is_empty();
        ensure!(has_only_stars, "the Stars cell may contain only {STAR}; {HINT}");
        for column in Column::DURATIONS {
            let cell = self.get_cell(text, row, column);
            ensure!(
                cell.is_empty() || parse_duration(cell).is_some(),
                "the {} cell is not a time; {HINT}",
                column.name()
            );
        }
        Ok(puzzle.day())
    }
}

/// Formats a row's first cell. `day` is a number, or a placeholder for one.
pub fn format_puzzle_link(year: Year, day: impl Display) -> String {
    format!("[{day}]({SITE_URL}{year}/day/{day})")
}

/// The inverse of [`format_puzzle_link`].
pub fn parse_puzzle_link(cell: &str) -> Option<Puzzle> {
    let (label, url) = cell.strip_prefix('[')?.split_once("](")?;
    let (year, day) = url.strip_prefix(SITE_URL)?.strip_suffix(')')?.split_once("/day/")?;
    Puzzle::new(year.parse().ok()?, day.parse().ok()?).ok().filter(|_| label == day)
}
