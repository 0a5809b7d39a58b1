//! Selects the examples that a part runs on, for both the runner and the xtask.

use std::time::Duration;

use aoc_core::Part;

use crate::ExampleInfo;

/// The timeout on an example that has no expected answer for the part, while other work is waiting.
/// Such an example may be meant for the other part, and cause an infinite loop.
pub const UNCHECKED_EXAMPLE_TIMEOUT: Duration = Duration::from_secs(1);

/// The numbers, from 1, of the examples that `part` runs on.
///
/// It runs on each example with an expected answer for it. It also runs on the others, to display
/// their results. Once it has its own example, it skips those of the other part.
pub fn select_examples(examples: &[ExampleInfo], part: Part) -> Vec<usize> {
    let has_own_example = examples.iter().any(|example| example.answer(part).is_some());
    let mut numbers = Vec::new();
    for (number, example) in (1..).zip(examples) {
        let is_for_other_part =
            example.answer(part).is_none() && example.answer(part.other()).is_some();
        if example.applies_to(part) && !(is_for_other_part && has_own_example) {
            numbers.push(number);
        }
    }
    numbers
}

/// Formats the error for a timeout on an unchecked example, with its two fixes.
pub(crate) fn format_example_timeout(part: Part) -> String {
    let seconds = UNCHECKED_EXAMPLE_TIMEOUT.as_secs_f64();
    let other = part.other();
    format!(
        "timed out after {seconds} s; an example with an expected answer has no timeout. If it \
         is not meant for part {part}, add `.only(Part::{other:?})` to it"
    )
}
