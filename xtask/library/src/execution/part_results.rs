//! One part's results on its examples and its real input, and the answer to submit.

use std::fmt;

use advent_protocol::{Evaluation, Expected, PartResult, PartRun, Status};
use aoc_core::Part;

use super::fingerprint::Fingerprint;

/// The input that a part runs on.
#[derive(Clone, Copy, PartialEq)]
pub enum RunInput {
    /// The example with this number, counted from 1.
    Example(usize),
    Real,
}

impl fmt::Display for RunInput {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Example(number) => write!(f, "example {number}"),
            Self::Real => f.write_str("your input"),
        }
    }
}

/// Why a part has no answer to submit.
pub enum NoAnswer<'a> {
    ExampleFails(&'a ExampleRun),
    /// It has not run on the real input.
    NotRun,
    Unsolved,
    ReturnedNone,
    /// The day has no function for it.
    Missing,
    /// It gave this error on the real input.
    Failed(&'a str),
    /// It gave this picture, which spells no known letters.
    Picture(&'a str),
}

/// One part's results so far.
#[derive(Clone)]
pub struct PartResults {
    pub part: Part,
    pub examples: Vec<ExampleRun>,
    /// The result on the real input, if the run has got that far.
    pub real: Option<PartRun>,
    /// The files that `real` was computed from.
    pub fingerprint: Option<Fingerprint>,
}

/// A part's result on one example.
#[derive(Clone)]
pub struct ExampleRun {
    /// The 1-based example number.
    pub number: usize,
    pub expected: Option<String>,
    pub part_run: PartRun,
}

impl ExampleRun {
    /// Compares the result with the expected answer.
    pub fn evaluate(&self) -> Evaluation {
        let expected = self.expected.as_deref().map_or(Expected::Nothing, Expected::Example);
        Evaluation::new(&self.part_run, expected)
    }

    /// Whether the example has an expected answer, and the part did not return it.
    pub fn has_failed(&self) -> bool {
        self.expected.is_some() && self.evaluate().status != Status::Correct
    }
}

impl PartResults {
    /// A part that has not run on anything yet.
    pub fn new(part: Part) -> Self {
        Self { part, examples: Vec::new(), real: None, fingerprint: None }
    }

    /// Its results on the examples, and then on the real input.
    pub fn iter_runs(&self) -> impl Iterator<Item = &PartRun> {
        self.examples.iter().map(|example| &example.part_run).chain(&self.real)
    }

    /// Whether the part has run, and is unsolved on everything. `expected` is for the real input.
    pub fn is_unsolved(&self, expected: Expected) -> bool {
        let real = self.real.iter().map(|real| Evaluation::new(real, expected));
        let mut evaluations = self.examples.iter().map(ExampleRun::evaluate).chain(real);
        self.iter_runs().next().is_some() && evaluations.all(|it| it.status == Status::Unsolved)
    }

    /// Whether the part has given an error or panicked on a text of one line.
    pub fn has_failed_on_one_line(&self) -> bool {
        self.iter_runs().any(|part_run| part_run.failed_on_one_line)
    }

    /// The examples that it fails. An unimplemented part fails none.
    pub fn failing_examples(&self) -> impl Iterator<Item = &ExampleRun> {
        let is_written = !self.is_unsolved(Expected::Nothing);
        self.examples.iter().filter(move |example| is_written && example.has_failed())
    }

    /// The first failing example.
    pub fn failing_example(&self) -> Option<&ExampleRun> {
        self.failing_examples().next()
    }

    /// Whether the part has given an example's expected answer.
    pub fn is_checked(&self) -> bool {
        self.count_passing_examples() > 0
    }

    /// Counts the examples on which it returned the expected answer.
    pub fn count_passing_examples(&self) -> usize {
        let statuses = self.examples.iter().map(|example| example.evaluate().status);
        statuses.filter(|&status| status == Status::Correct).count()
    }

    /// Formats a text such as `4 examples pass`. Returns `None` if none passes.
    pub fn format_pass_count(&self) -> Option<String> {
        match self.count_passing_examples() {
            0 => None,
            1 => Some("1 example passes".to_owned()),
            count => Some(format!("{count} examples pass")),
        }
    }

    /// Returns the real input's answer in the form to submit. A picture becomes its letters.
    pub fn get_answer(&self) -> Result<String, NoAnswer<'_>> {
        if let Some(example) = self.failing_example() {
            return Err(NoAnswer::ExampleFails(example));
        }
        let real = self.real.as_ref().ok_or(NoAnswer::NotRun)?;
        if let Some(letters) = real.answer().letters() {
            return Ok(letters);
        }
        match &real.result {
            PartResult::Solved(picture) if picture.contains('\n') => {
                Err(NoAnswer::Picture(picture))
            }
            PartResult::Solved(answer) => Ok(answer.trim().to_owned()),
            PartResult::Missing => Err(NoAnswer::Missing),
            PartResult::Unsolved => Err(NoAnswer::Unsolved),
            PartResult::ReturnedNone => Err(NoAnswer::ReturnedNone),
            PartResult::Failed(error) | PartResult::Panicked(error) => Err(NoAnswer::Failed(error)),
        }
    }

    /// Whether the real input's result is also an example's, which suggests that the part ignores
    /// its input.
    pub fn repeats_an_example(&self) -> bool {
        let Some(real) = &self.real else { return false };
        self.examples.iter().any(|example| example.part_run.result == real.result)
    }

    /// The picture that the answer's letters were read from.
    pub fn get_picture(&self) -> Option<String> {
        let answer = self.real.as_ref()?.answer();
        answer.letters().and(answer.text().map(str::to_owned))
    }
}
