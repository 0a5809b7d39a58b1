//! Which parts run on which examples.

use std::collections::BTreeMap;

use advent_protocol::{ExampleInfo, select_examples};
use aoc_core::Part;

use crate::entry::Entry;

/// Selects the examples that a part runs on.
#[derive(Clone, Copy, PartialEq)]
pub enum ExampleFilter {
    /// Every applicable example.
    All,
    /// The one that [`find_best_example`] returns.
    Best,
    /// The one with this number, if the part may run on it.
    Only(usize),
}

/// Each chosen example's number, with the parts that run on it.
pub fn assign_parts(
    entry: &Entry,
    parts: &[Part],
    filter: ExampleFilter,
    needs_answer: bool,
) -> BTreeMap<usize, Vec<Part>> {
    let examples = entry.describe_examples();
    let mut chosen = BTreeMap::<usize, Vec<Part>>::new();
    for &part in parts {
        for number in filter_examples(&examples, part, filter) {
            if !needs_answer || examples[number - 1].answer(part).is_some() {
                chosen.entry(number).or_default().push(part);
            }
        }
    }
    chosen
}

fn filter_examples(examples: &[ExampleInfo], part: Part, filter: ExampleFilter) -> Vec<usize> {
    match filter {
        ExampleFilter::All => select_examples(examples, part),
        ExampleFilter::Best => find_best_example(examples, part).into_iter().collect(),
        ExampleFilter::Only(number) => match examples.get(number - 1) {
            Some(example) if example.applies_to(part) => vec![number],
            _ => Vec::new(),
        },
    }
}

/// Prefers an example with an expected answer. Part 2 often introduces new examples, so it takes
/// the last, and part 1 takes the first.
fn find_best_example(examples: &[ExampleInfo], part: Part) -> Option<usize> {
    let mut numbers = select_examples(examples, part);
    if part == Part::Two {
        numbers.reverse();
    }
    let answered = numbers.iter().find(|&&number| examples[number - 1].answer(part).is_some());
    answered.or(numbers.first()).copied()
}
