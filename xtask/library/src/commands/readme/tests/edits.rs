//! A column, a row or a word is put at each place. A Markdown parser then says what each cell means.

use std::collections::BTreeSet;

use indoc::indoc;
use pulldown_cmark::{Event, Options, Parser, Tag};

use super::{GENERATED_SECTION, update_day_one};

const WITH_PARSE: &str = indoc! {"

    **2022: 3 of 50 stars**, in 1.0 ms (medians of a release build)

    | Day | Stars | Title | Parse | Part 1 | Part 2 |
    |--:|:--|:--|--:|--:|--:|
    | [1](https://adventofcode.com/2022/day/1) | ★ | Sums |  | 1.0 ms |  |
    | [2](https://adventofcode.com/2022/day/2) | ★★ |  | 5.0 µs | 10.0 µs | 20.0 µs |
"};

const VALUES: [&str; 3] = ["", "4.2 s", "mine"];

/// A cell that is not empty, as a reader of the README sees it.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Cell {
    table: usize,
    /// The first cell of its row.
    row: String,
    header: String,
    text: String,
}

fn parse_cells(section: &str) -> BTreeSet<Cell> {
    // The parser would take a note directly below a table for a row.
    let lines = section.lines().map(|line| if line.contains('|') { line } else { "" });
    let markdown = &lines.collect::<Vec<_>>().join("\n");
    let mut tables: Vec<Vec<Vec<&str>>> = Vec::new();
    for (event, range) in Parser::new_ext(markdown, Options::ENABLE_TABLES).into_offset_iter() {
        match event {
            Event::Start(Tag::Table(_)) => tables.push(Vec::new()),
            Event::Start(Tag::TableHead | Tag::TableRow) => {
                tables.last_mut().unwrap().push(Vec::new());
            }
            Event::Start(Tag::TableCell) => {
                tables.last_mut().unwrap().last_mut().unwrap().push(markdown[range].trim());
            }
            _ => {}
        }
    }
    let mut cells = BTreeSet::new();
    for (table, rows) in tables.iter().enumerate() {
        for row in rows {
            for (&header, &text) in rows[0].iter().zip(row).filter(|(_, text)| !text.is_empty()) {
                let [row, header, text] = [row[0], header, text].map(str::to_owned);
                cells.insert(Cell { table, row, header, text });
            }
        }
    }
    cells
}

/// Renews day 1's first time in the `edited` text. No other cell may move, come or go.
#[track_caller]
fn check(edited: &str, is_kept: bool) {
    let edited = &format!("{}\n", edited.trim_end());
    let outcome = update_day_one(edited, "Sums");
    assert_eq!(outcome.is_ok(), is_kept, "{edited}\n{outcome:?}");
    let Ok(new) = outcome else { return };
    let [mut before, mut after] = [parse_cells(edited), parse_cells(&new)];
    let is_updated = |cell: &Cell| cell.row.starts_with("[1]") && cell.header == "Part 1";
    assert!(after.iter().any(|cell| is_updated(cell) && cell.text == "7.0 s"), "{new}");
    before.retain(|cell| !is_updated(cell));
    after.retain(|cell| !is_updated(cell));
    assert_eq!(before, after, "{edited}\n{new}");
    assert_eq!(new.matches("mine").count(), edited.matches("mine").count(), "{edited}\n{new}");
    assert_eq!(update_day_one(&new, "Sums").unwrap(), new);
}

fn with_column(section: &str, index: usize, name: &str, value: &str) -> String {
    let mut edited = String::new();
    let mut cells = [name, "---"].into_iter();
    for line in section.split_inclusive('\n') {
        match line.match_indices('|').nth(index) {
            Some((at, _)) => {
                let cell = cells.next().unwrap_or(value);
                edited += &format!("{}| {cell} {}", &line[..at], &line[at..]);
            }
            None => edited += line,
        }
    }
    edited
}

#[test]
fn column_is_kept_after_part_two_and_rejected_elsewhere() {
    let with_notes = with_column(GENERATED_SECTION, 5, "Notes", "[a](b)");
    for (section, generated_count, all) in
        [(GENERATED_SECTION, 5, 5), (WITH_PARSE, 6, 6), (&with_notes, 5, 6)]
    {
        for index in 0..=all {
            for value in VALUES {
                for name in ["Python", ""] {
                    check(&with_column(section, index, name, value), index >= generated_count);
                }
            }
        }
    }
}

#[test]
fn day_rows_are_accepted_only_below_delimiter_row() {
    const LINK: &str = "[3](https://adventofcode.com/2022/day/3)";
    let section = with_column(GENERATED_SECTION, 5, "Notes", "");
    let lines: Vec<_> = section.lines().collect();
    let dashes = lines.iter().position(|line| line.starts_with("|--")).unwrap();
    let heading = lines.iter().position(|line| line.starts_with("**")).unwrap();
    for index in heading + 1..=lines.len() {
        for value in VALUES {
            for (row, is_day_row) in [
                (format!("| {LINK} | ★ | {value} | | | {value} |"), true),
                (format!("| {LINK} | {value} | | | | |"), value.is_empty()),
                (format!("| {LINK} | ★ | | {value} | | |"), value != "mine"),
                (format!("| {LINK} | ★ | | | {value} | |"), value != "mine"),
                (format!("| {LINK} | ★ | | | | | {value} |"), false),
                (format!("| {LINK} {value} | ★ | | | | |"), value.is_empty()),
                (format!("| 3 | ★ | {value} | | | |"), false),
                (format!("| {value} | | | | | |"), false),
            ] {
                let mut edited = lines.clone();
                edited.insert(index, &row);
                // Above the header, a line is the user's text, unless it is a day's row.
                let is_user_text = index < dashes && !row.starts_with(&format!("| {LINK} |"));
                let is_user_text = is_user_text && !row.starts_with(&format!("| {LINK}  |"));
                check(&edited.join("\n"), is_user_text || (is_day_row && index > dashes));
            }
        }
    }
}

#[test]
fn inserted_word_is_kept_only_in_user_owned_positions() {
    // A word is kept at each `_`, which is otherwise a space, and it is rejected at every other
    // space. The first and the last of each line stand for its start and its end.
    let marked = [
        "_",
        " **2022: 3 of 50 stars**,_in_2.0_s_(medians_of_a_release_build)_",
        "_",
        " | Day | Stars | Title | Part 1 | Part 2 |_Notes_| ",
        " | --: | :-- | :-- | --: | --: | :-: | ",
        " | [1](https://adventofcode.com/2022/day/1) | ★★ |_[Two_words](a/lib.rs)_| 5.0 ms | 1.5 s |_4.2_s_| ",
        " | [2](https://adventofcode.com/2022/day/2) | ★ |__|  |  |__| ",
        "_",
        "_A_note._",
        "_",
        " **2021: 1 of 50 stars**,_in_3.0_µs_(medians_of_a_release_build)_",
        "_",
        " | Day | Stars | Title | Parse | Part 1 | Part 2 | ",
        " |--:|:--|:--|--:|--:|--:| ",
        " | [4](https://adventofcode.com/2021/day/4) | ★ |__| 1.0 µs | 2.0 µs |  | ",
    ]
    .join("\n");
    for (at, mark) in marked.match_indices([' ', '_']) {
        let edited = format!("{} mine {}", &marked[..at], &marked[at + 1..]).replace('_', " ");
        let lines: Vec<_> = edited.lines().map(str::trim).collect();
        check(&lines.join("\n"), mark == "_");
    }
}
