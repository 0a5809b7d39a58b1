//! When a title is written, and when a day has a row.

use super::{GENERATED_SECTION, update_day_one, update_section};

const TITLE: &str = "[Sums](crates/day01/src/lib.rs)";

#[test]
fn existing_title_is_unchanged() {
    for cell in [
        "[Sums](crates/day01/src/lib.rs) ([blog](https://example.com))",
        "[Sums](crates/day01/src/lib.rs) or [faster](crates/fast/src/lib.rs)",
        "Hard: [Sums](crates/day01/src/lib.rs)",
        "**[Sums](crates/day01/src/lib.rs)**",
        "[Sums](crates/day01/src/lib.rs \"a tooltip\")",
        "[Sums](crates/day01/src/mylib.rs)",
        "[Sums](https://example.com)",
        "[Sums, my favourite](crates/day01/src/lib.rs)",
        "[Sums](https://example.com/src/lib.rs)",
        "[Sums](crates/moved/src/lib.rs)",
        "[Day 1](crates/moved/src/lib.rs)",
        "[Day 2](crates/day01/src/lib.rs)",
        "Day 1",
        "5 ms",
        r"Sums \| my way",
        r"\| Sums \|",
        TITLE,
    ] {
        let new = update_day_one(&GENERATED_SECTION.replace(TITLE, cell), "Other").unwrap();
        assert!(new.contains(&format!("| ★★ | {cell} | 7.0 s | 1.5 s |")), "{new}");
    }
}

#[test]
fn empty_or_placeholder_title_is_replaced() {
    let expected = update_day_one(GENERATED_SECTION, "Sums").unwrap();
    for cell in ["", "[Day 1](crates/day01/src/lib.rs)"] {
        assert_eq!(
            update_day_one(&GENERATED_SECTION.replace(TITLE, cell), "Sums").unwrap(),
            expected
        );
    }
}

#[test]
fn any_title_stays_within_its_cell() {
    for title in ["[a] | b", "a](b) [c", "]", "", r"a\|b\", "`<a> *b*!", "a\nb"] {
        let first = update_day_one(&GENERATED_SECTION.replace(TITLE, ""), title).unwrap();
        assert!(first.contains("](crates/day01/src/lib.rs) | 7.0 s | 1.5 s |"), "{first}");
        assert_eq!(update_day_one(&first, "Other").unwrap(), first);
    }
}

#[test]
fn row_with_no_star_and_no_time_stays() {
    for title in ["todo: use a heap", TITLE, ""] {
        let row = format!("| [3](https://adventofcode.com/2022/day/3) |  | {title} |  |  |\n");
        let old = format!("{GENERATED_SECTION}{row}");
        assert_eq!(update_section(&old, |_| {}).unwrap(), old);
    }
}

#[test]
fn day_with_no_star_and_no_time_gets_title_but_no_new_row() {
    let new = update_section(GENERATED_SECTION, |update| {
        update.add_stars("3", 0);
        update.add_times(2, "Socks", Vec::new());
        update.add_times(3, "Lamps", Vec::new());
    });
    let titled = GENERATED_SECTION.replace("| ★ |  |", "| ★ | [Socks](crates/day02/src/lib.rs) |");
    assert_eq!(new.unwrap(), titled);
}
