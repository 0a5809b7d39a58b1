//! Tests that the user's Markdown keeps its bytes and its order.

use proptest::{collection::vec, prelude::*, sample::select, test_runner::RngSeed};

use super::{GENERATED_SECTION, YearUpdate, add_markers, update_day_one, update_readme};

const TABLE_2023: &str = "**2023: 1 of 50 stars**\n\n\
    | Day | Stars | Title | Part 1 | Part 2 |\n|--:|:--|:--|--:|--:|\n\
    | [4](https://adventofcode.com/2023/day/4) | ★ |  |  |  |\n\n";

/// Blocks that may be anywhere, even between a heading and its table.
const BLOCKS: &[&str] = &[
    "## 2022",
    "Setext\n======",
    "A note, with **bold** text and a trailing space. ",
    "<details>\n<summary>More</summary>",
    "</details>",
    "<div align=\"center\">",
    "<!-- prettier-ignore -->",
    "<!--\na comment\n\nwith a blank line\n-->",
    "- a\n  - b | c\n- d",
    "1. é\n2. 雪",
    "> quoted\n>\n> | a | b |\n> |-|-|",
    "a | b\n-|-\n1 | 2",
    "---",
    "[label]: https://example.com",
    "```\n<!-- advent:start -->\n**2022: 9 of 50 stars**\n<!-- advent:end -->\n```",
    "~~~\n| [1](https://adventofcode.com/2022/day/1) | ★ |\n~~~",
    "Text.\n\n    <!-- advent:end -->",
    "![stars](stars.png)\n\n\n",
];

fn add_2023(readme: &str) -> String {
    let mut update = YearUpdate::empty("2023");
    update.add_stars("4", 1);
    String::from_utf8(update_readme(readme.as_bytes(), &update).unwrap()).unwrap()
}

/// Applies the changes that `update_day_one` is expected to make to [`GENERATED_SECTION`].
fn replace_figures(text: &str) -> String {
    text.replace("500.0 ms", "7.0 s").replace("in 2.0 s", "in 8.5 s")
}

#[test]
fn new_year_is_first_unless_section_has_user_text() {
    let expected = add_markers(&format!("\n{TABLE_2023}{}", &GENERATED_SECTION[1..]));
    assert_eq!(add_2023(&add_markers(GENERATED_SECTION)), expected);
    for section in [
        format!("## 2022\n{GENERATED_SECTION}"),
        format!("<details>{GENERATED_SECTION}</details>\n"),
    ] {
        let expected = add_markers(&format!("{section}\n{TABLE_2023}"));
        assert_eq!(add_2023(&add_markers(&section)), expected);
    }
}

#[test]
fn adjacent_lines_stay_in_place() {
    for section in [
        GENERATED_SECTION.replace("| Day", "<div align=\"center\">\n| Day") + "</div>\n",
        GENERATED_SECTION.replace("| Day", "<!-- prettier-ignore -->\n| Day"),
        GENERATED_SECTION.replace("\n\n", "\n") + "A note directly below.\n",
        format!("<details>\n<summary>2022</summary> (old){GENERATED_SECTION}"),
        format!("Above.{GENERATED_SECTION}**2021: 0 of 50 stars**\n"),
    ] {
        assert_eq!(update_day_one(&section, "Sums").unwrap(), replace_figures(&section));
    }
}

#[test]
fn markers_in_code_block_are_text() {
    let quoted = format!("```\n{}```\n", add_markers(""));
    let expected = format!("{quoted}\n{}", add_markers(&format!("\n{TABLE_2023}")));
    assert_eq!(add_2023(&quoted), expected);
    assert_eq!(add_2023(&format!("{quoted}\n{}", add_markers(""))), expected);
    let error = update_readme(b"```\n", &YearUpdate::empty("2023")).unwrap_err();
    assert!(error.to_string().contains("ends inside a code block"), "{error}");
}

#[test]
fn heading_without_table_gets_one() {
    let readme = add_markers("**2023: 0 of 50 stars**\nA note.\n");
    assert_eq!(add_2023(&readme), add_markers(&format!("{TABLE_2023}A note.\n")));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 128,
        rng_seed: RngSeed::Fixed(2022),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn arbitrary_blocks_keep_their_bytes_and_order(
        gaps in vec(vec(select(BLOCKS), 0..4), 7),
        line_ending in select(&["\n", "\r\n"][..]),
    ) {
        let (heading, table) = GENERATED_SECTION.trim().split_once("\n\n").unwrap();
        let (heading_2023, table_2023) = TABLE_2023.trim().split_once("\n\n").unwrap();
        let (start, end) = ("<!-- advent:start -->", "<!-- advent:end -->");
        let mut blocks = gaps[0].clone();
        let generated = [start, heading_2023, table_2023, heading, table, end];
        for (block, gap) in generated.into_iter().zip(&gaps[1..]) {
            blocks.push(block);
            blocks.extend(gap);
        }
        let readme = blocks.join("\n\n") + "\n";

        let mut update = YearUpdate::empty("2022");
        update.add_stars("2", 2);
        update.add_stars("3", 1);
        let new_row = "| [3](https://adventofcode.com/2022/day/3) | ★ |  |  |  |";
        let expected = readme
            .replace("3 of 50", "5 of 50")
            .replace("day/2) | ★ |  |  |  |", &format!("day/2) | ★★ |  |  |  |\n{new_row}"));
        let updated = update_readme(readme.replace('\n', line_ending).as_bytes(), &update).unwrap();
        prop_assert_eq!(String::from_utf8(updated).unwrap(), expected.replace('\n', line_ending));
    }
}
