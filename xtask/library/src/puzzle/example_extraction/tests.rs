//! Tests the extraction of part 2's examples, on a fictional puzzle.

use aoc_core::Part;

use super::ExampleCandidates;
use crate::puzzle::Description;

const PART_ONE: &str =
    "## --- Day 1: X ---\n\nFor example:\n\n```\n1,2\n3,4\n```\n\nThat makes *`10`*.\n\n";

#[test]
fn part_two_extraction_skips_constants_and_other_inputs() {
    for (text, expected) in [
        ("Now it makes *`24`*.\n\nWhat is the product?", Some("24")),
        ("It makes *`24`*.\n\nAim at *`9000`*.\n\nWhich row gives `9000`?", Some("24")),
        ("Aim at *9000*.\n\n*Which row gives 9000?*", None),
        ("Repeat the list (your puzzle input) *`9000`* times.\n\nWhat is left?", None),
        ("What is the code? (For example, `8,2` is *`802`*.)", None),
        ("What is the code? (In the above example, it is *`802`*.)", Some("802")),
        ("For example:\n\n```\n5,6  --> |\n```\n\nThat makes *`30`*.\n\nWhat is it?", None),
        ("For example:\n\n```\n5,6\n7,8\n\n6,7\n8,9\n```\n\nThat makes *`30`*.\n\nAnd?", None),
        ("For example, row 1 is marked:\n\n```\n[1,2]\n```\n\nSo it is *`2`*.\n\nAnd?", Some("2")),
    ] {
        let page = Description::new(&format!("{PART_ONE}## --- Part Two ---\n\n{text}\n"));
        let candidates = ExampleCandidates::extract(&page, Some("12,7\n30,41\n"));
        let chosen = candidates.select_examples(Part::Two);
        let answer = chosen.first().and_then(|&index| candidates.all[index].answer(Part::Two));
        assert_eq!(answer, expected, "{text}");
    }
}

#[test]
fn code_span_inside_longer_emphasis_is_not_result() {
    for prose in ["*no more than `100` times*", "*`100` times at most*", "*at most `100`.*"] {
        let page = Description::new(&format!("{PART_ONE}Press it {prose}\n\nWhat is the cost?\n"));
        let candidates = ExampleCandidates::extract(&page, Some("12,7\n30,41\n"));
        assert_eq!(candidates.all[0].answer(Part::One), Some("10"), "{prose}");
    }
}

#[test]
fn known_input_may_come_late_in_list_item() {
    let page = Description::new(indoc::indoc! {"
        ## --- Day 1: X ---

        * A sack of `900` needs `30` elves.

        How many elves?

        ## --- Part Two ---

        * The number of reindeer that are needed for a sack of `900` is `4 + 5 = 9`.
        * The number of reindeer that are needed on day `100` is `7`.

        How many reindeer?
    "});
    let candidates = ExampleCandidates::extract(&page, Some("1234\n5678\n"));
    let answers: Vec<_> = candidates.all.iter().map(|it| it.answer(Part::Two)).collect();
    assert_eq!(answers, [Some("9")]);
}
