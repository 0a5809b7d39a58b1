//! Resolves the example that `e` and `o` apply to. Its number is required unless the current part
//! has only one.

use advent_protocol::{DayInfo, select_examples};
use aoc_core::Part;

use super::State;
use crate::{
    execution::PartResults,
    workspace::{Correction, ExampleRef},
};

/// Returns the correction for `e` with this `answer`, or an error message.
pub fn resolve_set_expected(
    state: &State,
    number: Option<usize>,
    answer: String,
) -> Result<Correction, String> {
    state.ensure_same_part()?;
    let example = CurrentExamples::from_state(state)?.resolve_example(number, "e NUMBER ANSWER")?;
    if example.expected.as_ref() == Some(&answer) {
        return Err(format!("example {} has that answer already", example.number));
    }
    Ok(Correction::Expect(example, answer))
}

/// Returns the correction for `o`, or an error message.
pub fn resolve_disable_example(state: &State, number: Option<usize>) -> Result<Correction, String> {
    state.ensure_same_part()?;
    let failing = list_failing_examples(state);
    if number.is_none() && !failing.is_empty() {
        return Ok(Correction::CommentOutAnswers(failing));
    }
    let open = CurrentExamples::from_state(state)?;
    if number.is_none() && open.all_pass {
        return Err(
            "nothing fails on the examples, so there is no answer to comment out".to_owned()
        );
    }
    let example = open.resolve_example(number, "o NUMBER")?;
    if open.day.examples[example.number - 1].answer(open.part.other()).is_some() {
        Ok(Correction::RestrictToOtherPart(example))
    } else {
        Ok(Correction::CommentOut(example))
    }
}

/// Each example whose answer a part has failed to give.
pub fn list_failing_examples(state: &State) -> Vec<ExampleRef> {
    let Some(day) = &state.run.day else { return Vec::new() };
    let mut examples = Vec::new();
    for results in &state.run.part_results {
        for example in results.failing_examples() {
            examples.extend(find_example(day, results.part, example.number));
        }
    }
    examples
}

/// The examples of the part that has no star yet.
pub struct CurrentExamples<'a> {
    day: &'a DayInfo,
    pub part: Part,
    /// The numbers of the examples that it runs on, including those that have not run yet.
    pub numbers: Vec<usize>,
    /// Whether it has given the expected answer on each of those.
    pub all_pass: bool,
}

impl<'a> CurrentExamples<'a> {
    /// The error says why no example can be named now.
    pub fn from_state(state: &'a State) -> Result<Self, &'static str> {
        let record = state.puzzle_data.record.as_ref().ok_or("the answer record can't be read")?;
        let part = record
            .first_unsolved_part()
            .ok_or("both parts are accepted; edit puzzle.rs yourself")?;
        let day = state.run.day.as_ref().ok_or("the day must build first")?;
        let numbers = select_examples(&day.examples, part);
        let all_pass = numbers.len()
            == state.run.get_results(part).map_or(0, PartResults::count_passing_examples);
        Ok(Self { day, part, numbers, all_pass })
    }

    /// `longer_form` is the command's syntax with the number, for the error message.
    fn resolve_example(
        &self,
        number: Option<usize>,
        longer_form: &str,
    ) -> Result<ExampleRef, String> {
        let part = self.part;
        let number = match (number, &self.numbers[..]) {
            (Some(number), _) | (None, &[number]) => number,
            (None, []) => return Err(format!("part {part} has no example")),
            (None, several) => {
                let numbers: Vec<_> = several.iter().map(usize::to_string).collect();
                return Err(format!(
                    "part {part} has examples {}; name one, as in `{longer_form}`",
                    numbers.join(", ")
                ));
            }
        };
        find_example(self.day, part, number).ok_or(format!("part {part} has no example {number}"))
    }
}

/// `None` unless the day has that example, and the part may run on it.
fn find_example(day: &DayInfo, part: Part, number: usize) -> Option<ExampleRef> {
    let example = day.examples.get(number.checked_sub(1)?).filter(|it| it.applies_to(part))?;
    let expected = example.answer(part).map(str::to_owned);
    Some(ExampleRef { part, number, text: example.text.clone(), expected })
}
