//! Locates each year's heading and table between the README's markers.

use std::ops::Range;

use anyhow::{Result, bail, ensure};
use aoc_core::Year;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::{
    document::{Document, find_line},
    table::{Row, Table, parse_puzzle_link},
};

/// A heading such as `**2022: 4 of 50 stars**`, and the first table after it.
pub struct YearBlock {
    pub year: Year,
    /// The range of the heading's bold text, including its asterisks.
    pub heading: Range<usize>,
    pub table: Option<Table>,
}

/// Returns the year blocks in document order. A table with an unsupported shape is an error.
pub fn parse_section(document: &Document) -> Result<Vec<YearBlock>> {
    let text = mask_surroundings(document);
    let mut blocks: Vec<YearBlock> = Vec::new();
    let mut rows: Vec<Row> = Vec::new();
    let mut table_owner = None;
    for (event, range) in Parser::new_ext(&text, Options::ENABLE_TABLES).into_offset_iter() {
        match event {
            Event::Start(Tag::Strong) => {
                let is_at_line_start =
                    text[..range.start].trim_end_matches([' ', '\t']).ends_with('\n');
                if is_at_line_start && let Some(year) = parse_heading(&text[range.clone()]) {
                    let message = format!("there are two headings for {year}; keep only one");
                    ensure!(
                        blocks.iter().all(|block| block.year != year),
                        document.format_error(range.start, &message)
                    );
                    blocks.push(YearBlock { year, heading: range, table: None });
                }
            }
            Event::Start(Tag::Table(_)) => {
                rows.clear();
                let header = text[find_line(&text, range.start)].trim_start();
                let is_candidate = header.starts_with('|') || header.starts_with("Day");
                table_owner = blocks.len().checked_sub(1).filter(|_| is_candidate);
            }
            Event::Start(Tag::TableHead | Tag::TableRow) => {
                rows.push(Row { line: find_line(&text, range.start), cells: Vec::new() });
            }
            // The parser pads a short row with empty cells, which are not in the text.
            Event::Start(Tag::TableCell) => {
                if let Some(row) = rows.last_mut()
                    && range.start < row.find_end(&text)
                {
                    row.cells.push(range);
                }
            }
            Event::End(TagEnd::Table) => {
                if let Some(block) = table_owner.map(|index| &mut blocks[index])
                    && block.table.is_none()
                {
                    block.table =
                        Some(Table::new(document, block.year, std::mem::take(&mut rows))?);
                }
            }
            _ => {}
        }
    }
    reject_stray_rows(document, &blocks)?;
    Ok(blocks)
}

/// Returns each non-blank line of the section that is outside the headings and tables of `blocks`.
pub fn find_user_lines(document: &Document, blocks: &[YearBlock]) -> Vec<Range<usize>> {
    let mut lines = Vec::new();
    let mut start = document.section.start;
    for line in document.text[document.section.clone()].split_inclusive('\n') {
        let range = start..start + line.len();
        start = range.end;
        let is_generated = blocks.iter().any(|block| {
            range.contains(&block.heading.start)
                || block.table.as_ref().is_some_and(|table| table.contains_line(&range))
        });
        if !is_generated && !line.trim().is_empty() {
            lines.push(range);
        }
    }
    lines
}

/// Returns the text up to the end marker, with the same offsets. Everything above the section is
/// blank. So is each line of HTML, which would otherwise hide a table directly below it.
fn mask_surroundings(document: &Document) -> String {
    let mut text = " ".repeat(document.section.start - 1) + "\n";
    for line in document.text[document.section.clone()].split_inclusive('\n') {
        // pulldown-cmark rejects tabs in a delimiter row, which GitHub accepts.
        let is_delimiter_row = line.trim().chars().all(|c| "|-: \t".contains(c));
        text += &if is_delimiter_row { line.replace('\t', " ") } else { line.to_owned() };
    }
    for (event, range) in Parser::new(&text.clone()).into_offset_iter() {
        if let Event::Html(html) = event
            && !html.contains('|')
            && !html.trim_start().starts_with("**")
        {
            let length = text[range.clone()].trim_end().len();
            text.replace_range(range.start..range.start + length, &" ".repeat(length));
        }
    }
    text
}

/// Returns the year of a heading such as `**2022: 4 of 50 stars**`.
fn parse_heading(heading: &str) -> Option<Year> {
    let (year, counts) = heading.strip_prefix("**")?.strip_suffix(" stars**")?.split_once(": ")?;
    let (star_count, max_star_count) = counts.split_once(" of ")?;
    star_count.parse::<u8>().and(max_star_count.parse::<u8>()).ok()?;
    year.parse().ok()
}

/// A day's row outside its table would be duplicated, and its stars would not be counted.
fn reject_stray_rows(document: &Document, blocks: &[YearBlock]) -> Result<()> {
    for line in find_user_lines(document, blocks) {
        let cells = document.text[line.clone()].trim().trim_start_matches('|');
        if let Some((first_cell, _)) = cells.split_once('|')
            && let Some(puzzle) = parse_puzzle_link(first_cell.trim())
            && !document.code_blocks.iter().any(|block| block.contains(&(line.end - 2)))
        {
            let message = format!(
                "the row of {puzzle} is not in the first table after a heading such as \
                 `**{}: 0 of 50 stars**`. That table needs a `|---|` cell below each header cell, \
                 and no other line between its rows; a table of your own goes outside the markers",
                puzzle.year()
            );
            bail!(document.format_error(line.start, &message));
        }
    }
    Ok(())
}
