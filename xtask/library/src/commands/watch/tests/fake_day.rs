//! A fake day, whose answers are computed from a few numbers without a compiler.

use std::collections::BTreeMap;

use advent_protocol::{DayInfo, ExampleInfo, PartResult, PartRun, select_examples};
use aoc_core::Part;

use super::create_day_crate;
use crate::execution::{ExampleRun, Fingerprint, PartResults};

/// The code that gives 0.
pub const STUB: u32 = 6;
/// The code that gives [`CONSTANT_ANSWER`] on the input, as all code does on the first example.
pub const CONSTANT: u32 = 7;
pub const CONSTANT_ANSWER: &str = "7777";

/// An example, as the compiler would read it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FakeExample {
    /// Its whole text. It is also its number, until an earlier example is commented out.
    pub text: u8,
    /// By part.
    pub answers: BTreeMap<u8, String>,
    pub only: Option<u8>,
}

impl FakeExample {
    pub fn is_for(&self, part: u8) -> bool {
        self.only.is_none_or(|only| only == part)
    }

    /// The expected answer for `part`.
    pub fn answer(&self, part: u8) -> Option<&String> {
        self.answers.get(&part).filter(|_| self.is_for(part))
    }

    /// What the code gives on it. Code 4 fails one of [`puzzle_file`]'s examples, and code 5 fails two.
    pub fn compute_result(&self, code: u32) -> &'static str {
        match (self.text, code) {
            (2, 4 | 5) => "21",
            (2, _) => "20",
            (3, 5) => "31",
            (3, _) => "30",
            _ => CONSTANT_ANSWER,
        }
    }
}

/// A `puzzle.rs` with three examples, of which the first has no answer.
pub fn format_puzzle_file(is_part_two_checked: bool) -> String {
    let part_two = if is_part_two_checked { "\n.part2(\"20\")" } else { "" };
    format!(
        "const EXAMPLES: &[Example] = &[\nExample::new(\"1\"),\n\
         Example::new(\"2\")\n.part1(\"20\"){part_two},\nExample::new(\"3\")\n.part1(\"30\"),\n];"
    )
}

/// Reads such a file as the compiler would.
pub fn parse_examples(puzzle_file: &str) -> Vec<FakeExample> {
    let outside_comments = puzzle_file.parse::<proc_macro2::TokenStream>().unwrap().to_string();
    let mut examples = Vec::new();
    for item in outside_comments.replace(' ', "").split("Example::new").skip(1) {
        let mut example =
            FakeExample { text: item[2..3].parse().unwrap(), ..FakeExample::default() };
        for call in item.split('.').skip(1) {
            if let Some(rest) = call.strip_prefix("part") {
                let answer = rest.split('"').nth(1).unwrap();
                example.answers.insert(rest[..1].parse().unwrap(), answer.to_owned());
            } else {
                example.only = Some(if call.starts_with("only(Part::One)") { 1 } else { 2 });
            }
        }
        examples.push(example);
    }
    examples
}

/// The metadata that a binary with these examples reports.
pub fn day_with(examples: &[FakeExample]) -> DayInfo {
    let describe = |example: &FakeExample| {
        let parts = [Part::One, Part::Two].into_iter().filter(|&part| example.is_for(part.into()));
        let parts = parts.map(|part| (part, example.answer(part.into()).cloned())).collect();
        ExampleInfo { text: format!("{}\n", example.text), parts }
    };
    DayInfo {
        date: create_day_crate().puzzle.into(),
        title: "Socks".to_owned(),
        examples: examples.iter().map(describe).collect(),
        uses_solution_macro: true,
        lacks_overflow_checks: false,
    }
}

/// Everything that an answer depends on.
#[derive(Clone, Copy)]
pub struct AnswerInputs {
    pub code: u32,
    pub input: u32,
    /// What a file holds that the day opens at run time. No fingerprint has it.
    pub data: u32,
}

impl AnswerInputs {
    pub fn answer(self, part: Part) -> String {
        match self.code {
            STUB => "0".to_owned(),
            CONSTANT => CONSTANT_ANSWER.to_owned(),
            code => format!("{part}{}{code}{}", self.input, self.data),
        }
    }

    /// The part on each example, and on the input.
    pub fn compute_results(
        self,
        part: Part,
        examples_in_file: &[FakeExample],
        fingerprint: Fingerprint,
    ) -> PartResults {
        let part_run = |answer: &str| PartRun::new(part, PartResult::Solved(answer.to_owned()));
        let example = |number: usize| ExampleRun {
            number,
            expected: examples_in_file[number - 1].answer(part.into()).cloned(),
            part_run: part_run(examples_in_file[number - 1].compute_result(self.code)),
        };
        let numbers = select_examples(&day_with(examples_in_file).examples, part);
        let examples = numbers.into_iter().map(example).collect();
        let real = Some(part_run(&self.answer(part)));
        PartResults { part, examples, real, fingerprint: Some(fingerprint) }
    }
}
