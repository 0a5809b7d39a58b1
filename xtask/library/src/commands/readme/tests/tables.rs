//! Which tables `readme` manages, and its errors for the others.

use std::time::Duration;

use aoc_core::Part;
use indoc::indoc;

use super::{
    GENERATED_SECTION, YearUpdate, add_markers, update_day_one, update_readme, update_section,
};
use crate::commands::readme::timings::PartTime;

#[test]
fn table_without_titles_keeps_its_stars_its_times_and_notes_around_it() {
    let old = indoc! {"
        Above.
        **2022: 3 of 50 stars**, in 2.0 s (medians of a release build) Hooray!

        | Day | Stars | Parse | Part 1 | Part 2 |
        |--:|:--|--:|--:|--:|
        | [1](https://adventofcode.com/2022/day/1) | ★★ | 1.0 µs | 500.0 ms | 1.5 s |
        | [2](https://adventofcode.com/2022/day/2) | ★ |  |  |  |

        | My | table |
        |---|---|
    "};
    let new = indoc! {"
        Above.
        **2022: 4 of 50 stars**, in 2.0 s (medians of a release build) Hooray!

        | Day | Stars | Title | Parse | Part 1 | Part 2 |
        |--:|:--|:--|--:|--:|--:|
        | [1](https://adventofcode.com/2022/day/1) | ★★ |  | 1.0 µs | 500.0 ms | 1.5 s |
        | [2](https://adventofcode.com/2022/day/2) | ★★ |  |  |  |  |

        | My | table |
        |---|---|
    "};
    let change = |update: &mut YearUpdate| {
        update.add_stars("1", 1);
        update.add_stars("2", 2);
    };
    assert_eq!(update_section(old, change).unwrap(), new);
    assert_eq!(update_section(new, |_| {}).unwrap(), new);
    assert!(update_section(&old.replace("1.5 s |", "1.5 s | slow! |"), |_| {}).is_err());
}

#[test]
fn first_table_format_keeps_precision() {
    let old = indoc! {"
        **2022: 3 of 50 stars**, in 7.0s (medians of a release build)

        | Day | Stars | Parse | Part 1 | Part 2 |
        |--:|:--|--:|--:|--:|
        | [1](https://adventofcode.com/2022/day/1) | ★★ | 900.0ns | 10.0µs | 7.0s |
        | [2](https://adventofcode.com/2022/day/2) | ★ | 41.0ns | 200.0ms |  |
    "};
    let new = indoc! {"
        **2022: 3 of 50 stars**, in 7.2 s (medians of a release build)

        | Day | Stars | Title | Parse | Part 1 | Part 2 |
        |--:|:--|:--|--:|--:|--:|
        | [1](https://adventofcode.com/2022/day/1) | ★★ |  | 900.0ns | 10.0µs | 7.0s |
        | [2](https://adventofcode.com/2022/day/2) | ★ |  | 41.0ns | 200.0ms |  |
    "};
    assert_eq!(update_section(old, |_| {}).unwrap(), new);
    assert_eq!(update_section(new, |_| {}).unwrap(), new);
    let quick = update_section(&old.replace("7.0s", "").replace("200.0ms", ""), |_| {}).unwrap();
    assert!(quick.contains("stars**, in 10.9 µs (medians"), "{quick}");
}

#[test]
fn table_that_is_read_and_written_again_is_same() {
    // The first times round up in their cells, and the others round up to the next unit.
    for (nanos, total) in [(260, "0.9 µs"), (999_960, "3.0 ms"), (999_960_000, "3.0 s")] {
        let solve = Duration::from_nanos(nanos);
        let times = [Part::One, Part::Two].map(|part| PartTime { part, parse: Some(solve), solve });
        let written =
            update_section("", |update| update.add_times(1, "Sums", times.into())).unwrap();
        assert!(written.contains(&format!(", in {total} ")), "{written}");
        assert_eq!(update_section(&written, |_| {}).unwrap(), written);
    }
}

#[test]
fn day_without_parse_loses_its_parse_time() {
    let old = GENERATED_SECTION
        .replace("Title |", "Title | Parse |")
        .replace("|:--|--:|", "|:--|--:|--:|");
    let new = update_day_one(&old.replace("lib.rs) |", "lib.rs) | 1.0 ms |"), "Sums").unwrap();
    assert!(new.contains("lib.rs) |  | 7.0 s | 1.5 s |"), "{new}");
}

#[test]
fn total_time_saturates() {
    let old = GENERATED_SECTION.replace("500.0 ms | 1.5 s", "1e19 s | 1e19 s");
    assert!(update_section(&old, |_| {}).unwrap().contains("| 1e19 s | 1e19 s |"));
}

#[test]
fn reformatted_table_is_recognized() {
    for old in [
        GENERATED_SECTION.replace("|--:|:--|:--|--:|--:|", "| -: | :-: | - | :- | ------: |"),
        GENERATED_SECTION.replace("|\n", "\n"),
        GENERATED_SECTION.replace("|  |\n", "|\n"),
        GENERATED_SECTION.replace("| ", "|").replace(" |", "|"),
        GENERATED_SECTION.replace('|', "  |\t"),
        GENERATED_SECTION
            .replace(" |\n", "\n")
            .replace("\n| ", "\n")
            .replace("|--:|:--|:--|--:|--:|", "-|-|-|-|-"),
    ] {
        let expected = old.replace("500.0 ms", "7.0 s").replace("in 2.0 s", "in 8.5 s");
        assert_eq!(update_day_one(&old, "Sums").unwrap(), expected);

        let solve = Duration::from_secs(4);
        let times = [Part::One, Part::Two].map(|part| PartTime { part, parse: Some(solve), solve });
        let new =
            update_section(&old, |update| update.add_times(2, "Socks", times.into())).unwrap();
        let row = "★|[Socks](crates/day02/src/lib.rs)|4.0s|4.0s|4.0s";
        assert!(new.replace([' ', '\t'], "").contains(row) && new.contains("in 14.0 s"), "{new}");
    }
}

#[test]
fn user_columns_stay_last_when_row_and_parse_column_are_added() {
    let old = indoc! {r"
        **2022: 3 of 50 stars**, in 30.0 µs (medians of a release build)

        | Day | Stars | Title | Part 1 | Part 2 | Python | Notes |
        |--:|:--|:--|--:|--:|--:| :-: |
        | [2](https://adventofcode.com/2022/day/2) | ★★ |  | 10.0 µs | 20.0 µs | 4.2 s | [a](b) \|
        | [3](https://adventofcode.com/2022/day/3) | ★ |  |  |  |
    "};
    let new = indoc! {r"
        **2022: 3 of 50 stars**, in 40.0 µs (medians of a release build)

        | Day | Stars | Title | Parse | Part 1 | Part 2 | Python | Notes |
        |--:|:--|:--|--:|--:|--:|--:| :-: |
        | [1](https://adventofcode.com/2022/day/1) |  | [Sums](crates/day01/src/lib.rs) | 5.0 µs | 5.0 µs |  |  |  |
        | [2](https://adventofcode.com/2022/day/2) | ★★ |  |  | 10.0 µs | 20.0 µs | 4.2 s | [a](b) \|
        | [3](https://adventofcode.com/2022/day/3) | ★ |  |  |  |  |
    "};
    let solve = Duration::from_micros(5);
    let times = vec![PartTime { part: Part::One, parse: Some(solve), solve }];
    assert_eq!(update_section(old, |update| update.add_times(1, "Sums", times)).unwrap(), new);
    assert_eq!(update_section(new, |_| {}).unwrap(), new);
}

#[test]
fn other_tables_are_user_text() {
    for table in [
        "| Day | Stars | Title | Part 1 | Part 2 |\n|--:|:--|:--|--:|--:|\n| 3 | ★ | On paper | | |\n",
        "| Best |  [1](https://adventofcode.com/2022/day/1)\n|-|-\n",
    ] {
        let old = format!("\n{table}{GENERATED_SECTION}\n{table}");
        assert_eq!(update_section(&old, |_| {}).unwrap(), old);
    }
}

#[test]
fn shape_error_has_line_number_and_hint() {
    const AFTER: &str = "your own columns go after Part 2";
    const LINK: &str = "a day's row needs its link to the puzzle";
    const OUTSIDE: &str = "a table of your own goes outside the markers";
    const WORDS: &str = "your own words go in the Title, or in a column after Part 2";
    let by_hand = "| Puzzle | Code |\n|-|-|\n| [5](https://adventofcode.com/2022/day/5) | Go |\n";
    for (old, line, hint) in [
        (GENERATED_SECTION.replace("| Title |", "| Puzzle |"), 4, AFTER),
        (GENERATED_SECTION.replace("Part 1 | Part 2", "Part 2 | Part 1"), 4, AFTER),
        (GENERATED_SECTION.replace("Title | Part 1 | Part 2", "Part 1 | Part 2 | Title"), 4, AFTER),
        (GENERATED_SECTION.replace("Part 2 |", "Part 2 | Notes |"), 6, "below each header cell"),
        (GENERATED_SECTION.replace("|--:|:--|:--|--:|--:|\n", ""), 5, "below each header cell"),
        (GENERATED_SECTION.replace("1.5 s |", "1.5 s | 4.2 s |"), 6, AFTER),
        (GENERATED_SECTION.replace("1.5 s |", "slow |"), 6, WORDS),
        (GENERATED_SECTION.replace("| ★ |", "| ★ so far |"), 7, WORDS),
        (GENERATED_SECTION.replace("/day/2)", "/day/2) hard"), 7, LINK),
        (format!("{GENERATED_SECTION}| 3 | ★ | On paper | | |\n"), 8, LINK),
        (GENERATED_SECTION.replace("2022/day/2", "2021/day/2"), 7, "is in the table of 2022"),
        (
            GENERATED_SECTION.replace("[2]", "[1]").replace("day/2", "day/1"),
            7,
            "two rows for 2022 day 1",
        ),
        (GENERATED_SECTION.replace("| [2]", "\n| [2]"), 8, "no other line between its rows"),
        (
            GENERATED_SECTION.replace("**2022", "## 2022"),
            6,
            "a heading such as `**2022: 0 of 50 stars**`",
        ),
        (GENERATED_SECTION.repeat(2), 9, "two headings for 2022"),
        (by_hand.to_owned(), 3, OUTSIDE),
        (format!("{GENERATED_SECTION}\n{by_hand}"), 11, OUTSIDE),
        (GENERATED_SECTION.replace("| Day |", "| My | table |\n|-|-|\n\n| Day |"), 4, OUTSIDE),
    ] {
        let output_text = update_section(&old, |_| {}).unwrap_err().to_string();
        // The start marker is line 1.
        assert!(
            output_text.starts_with(&format!("line {} of README.md: ", line + 1)),
            "{old}{output_text}"
        );
        assert!(output_text.contains(hint), "{old}{output_text}");
    }
}

#[test]
fn words_in_heading_stay_there() {
    for (before, after) in [(" so far", ""), (", in Rust", ""), (" so far", " on a laptop")] {
        let old = GENERATED_SECTION.replace("stars**", &format!("stars**{before}"));
        let old = old.replace("build)", &format!("build){after}"));
        let expected = old.replace("500.0 ms", "7.0 s").replace("in 2.0 s", "in 8.5 s");
        assert_eq!(update_day_one(&old, "Sums").unwrap(), expected);
    }
}

#[test]
fn invalid_utf8_is_kept_outside_rows_and_rejected_in_them() {
    for (preceding_text, is_kept) in [("build)", true), ("Sums", false)] {
        let readme = add_markers(GENERATED_SECTION);
        let mut bytes = readme.clone().into_bytes();
        bytes.insert(readme.find(preceding_text).unwrap() + preceding_text.len(), 0xe9);
        match update_readme(&bytes, &YearUpdate::empty("2022")) {
            Ok(updated) => assert!(is_kept && updated == bytes),
            Err(error) => assert!(!is_kept && error.to_string().contains("not UTF-8"), "{error}"),
        }
    }
}
