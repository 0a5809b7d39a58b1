//! The messages between a parent and a child process.

use std::{collections::BTreeSet, fmt, str::FromStr, sync::Arc, time::Duration};

use anyhow::{Context, Error, Result};
use aoc_core::{Answer, Defaults, ErrorTrace, Example, Part, Puzzle, text::redact_cookies};
use serde::{Deserialize, Serialize};

use crate::{FrameSelection, Timing};

/// A parent's request to a new child.
#[derive(Serialize, Deserialize)]
pub enum ChildRequest {
    /// List the days in the binary.
    Describe,
    /// Solve the task.
    Solve(Task),
    /// Solve the task, count its calls of `show`, and send the selected frames.
    Show(Task, FrameSelection),
    /// Solve the task, and send the `--trace` text of every frame.
    Trace(Task),
}

impl ChildRequest {
    /// The input text. It follows the request's JSON unescaped, because it may be very large.
    pub(crate) fn input_text(&mut self) -> Option<&mut Arc<str>> {
        let (Self::Solve(task) | Self::Show(task, _) | Self::Trace(task)) = self else {
            return None;
        };
        match &mut task.text {
            TaskInput::Loaded(text) => Some(text),
            TaskInput::Example(_) => None,
        }
    }
}

/// One input of one day, and the parts to solve on it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Task {
    /// The day.
    pub date: PuzzleId,
    /// The input.
    pub text: TaskInput,
    /// The input's name in error messages.
    pub name: String,
    /// In the order in which they run, after one parse.
    pub parts: Vec<Part>,
    /// The user's parameters, which override an example's.
    pub params: Vec<ParamOverride>,
    /// Whether the [timeout for unchecked examples](crate::UNCHECKED_EXAMPLE_TIMEOUT) applies.
    pub is_unchecked_example: bool,
    /// For a benchmark: how long to repeat each part.
    pub budget: Option<Duration>,
}

/// A task's input. It is never a path, since the file may change while the run goes on.
#[derive(Clone, Serialize, Deserialize)]
pub enum TaskInput {
    /// The day's example with this number, from 1.
    Example(usize),
    /// A file's text.
    Loaded(#[serde(skip)] Arc<str>),
}

/// A parameter's value, written as `KEY=VALUE`.
#[derive(Clone, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the names say it all")]
pub struct ParamOverride {
    pub key: String,
    pub value: String,
}

impl FromStr for ParamOverride {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (key, value) = text.split_once('=').context("expected KEY=VALUE")?;
        Ok(Self { key: key.trim().to_owned(), value: value.trim().to_owned() })
    }
}

/// The serializable form of a [`Puzzle`].
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct PuzzleId {
    year: u16,
    day: u8,
}

impl From<Puzzle> for PuzzleId {
    fn from(puzzle: Puzzle) -> Self {
        Self { year: puzzle.year().into(), day: puzzle.day().into() }
    }
}

impl fmt::Display for PuzzleId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} day {}", self.year, self.day)
    }
}

/// An event from a child. The child sends most of these as JSON lines.
#[derive(Serialize, Deserialize)]
pub enum ChildEvent {
    /// The response to [`ChildRequest::Describe`].
    Days(Vec<DayInfo>),
    /// Follows `Days` if the binary was compiled without overflow checks.
    OverflowChecksDisabled,
    /// The day is starting this stage.
    StageStarted(Stage),
    /// A part has finished. This is sent once for each of a task's parts, in order, even after a
    /// crash.
    PartFinished(PartRun),
    /// The day has called `show` this many times. This precedes each `Frame`.
    FrameCount(usize),
    /// The latest frame, in the viewer's encoding.
    #[serde(skip)]
    Frame(Vec<u8>),
    /// The day printed these bytes.
    #[serde(skip)]
    Stderr(Vec<u8>),
    /// The day is still running.
    #[serde(skip)]
    Waiting,
}

/// A stage of a task.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Stage {
    /// The parse that the parts share.
    Parse,
    /// A part's first pass.
    Solve(Part),
    /// Its further passes, in a benchmark.
    Repeat(Part),
}

/// How a part ended.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum PartResult {
    /// With this answer.
    Solved(String),
    /// It is unimplemented.
    Unsolved,
    /// With `None`.
    ReturnedNone,
    /// The day has no function for it.
    Missing,
    /// With this error, or with a crash or a timeout that this describes.
    Failed(String),
    /// With the panic that this describes.
    Panicked(String),
}

/// The error for a panic in a day.
#[derive(Debug)]
pub struct Panic {
    /// Its file and line.
    pub location: Option<String>,
    /// The panic message.
    pub message: String,
}

impl fmt::Display for Panic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.location {
            Some(location) => write!(f, "panicked at {location}: {}", self.message),
            None => write!(f, "panicked: {}", self.message),
        }
    }
}

impl PartResult {
    /// A failure, with the error's causes.
    pub fn from_error(error: &Error) -> Self {
        let text = redact_cookies(&format!("{error:#}"));
        if error.is::<Panic>() { Self::Panicked(text) } else { Self::Failed(text) }
    }

    /// Whether the part is unimplemented.
    pub fn is_unwritten(&self) -> bool {
        matches!(self, Self::Unsolved | Self::Missing)
    }

    /// The error, if the part has failed.
    pub fn error(&self) -> Option<&str> {
        match self {
            Self::Failed(error) | Self::Panicked(error) => Some(error),
            _ => None,
        }
    }
}

/// The result and the measurements of running one part.
#[derive(Clone, Serialize, Deserialize)]
pub struct PartRun {
    /// The part.
    pub part: Part,
    /// How it ended.
    pub result: PartResult,
    /// The time of the parse that the parts share.
    pub parse: Timing,
    /// The part's own time.
    pub solve: Timing,
    /// In a benchmark: whether the first pass was much slower than the measured ones.
    pub first_pass_was_slow: bool,
    /// In a benchmark, on Linux: the process's peak resident set size.
    pub peak_bytes: Option<u64>,
    /// The parameter keys that the part requested, if the day declares none.
    pub requested_keys: BTreeSet<String>,
    /// On an example: the defaults that the part used.
    pub defaults: Defaults,
    /// Whether the day gave an error or panicked on a text of one line.
    pub failed_on_one_line: bool,
    /// Where the error came from, if the day returned one.
    pub error_trace: Option<ErrorTrace>,
}

impl PartRun {
    /// Creates a run with this `result` and no measurements.
    pub fn new(part: Part, result: PartResult) -> Self {
        Self {
            part,
            result,
            parse: Timing::default(),
            solve: Timing::default(),
            first_pass_was_slow: false,
            peak_bytes: None,
            requested_keys: BTreeSet::new(),
            defaults: Defaults::default(),
            failed_on_one_line: false,
            error_trace: None,
        }
    }

    /// Records the `error` or the panic of the day's code as the result.
    pub fn set_day_error(&mut self, error: &Error) {
        self.result = PartResult::from_error(error);
        self.error_trace = (!error.is::<Panic>()).then(|| ErrorTrace::from_error(error));
    }

    /// The answer. A part that failed has none, like an unsolved one.
    pub fn answer(&self) -> Answer {
        match &self.result {
            PartResult::Solved(text) => Answer::Solved(text.clone()),
            _ => Answer::Unsolved,
        }
    }
}

/// The metadata of a day in a binary.
#[derive(Clone, Serialize, Deserialize)]
pub struct DayInfo {
    /// The puzzle that it is registered for.
    pub date: PuzzleId,
    /// The puzzle's name.
    pub title: String,
    /// Its examples, in order.
    pub examples: Vec<ExampleInfo>,
    /// Whether the day uses `solution!`. It then has no separate parse and declares no parameters,
    /// so only a run can detect a mistyped key.
    pub uses_solution_macro: bool,
    /// Whether the binary was compiled without overflow checks.
    pub lacks_overflow_checks: bool,
}

impl DayInfo {
    /// Whether any example has an expected answer for `part`.
    pub fn has_answer_for(&self, part: Part) -> bool {
        self.examples.iter().any(|example| example.answer(part).is_some())
    }
}

/// One of a day's examples.
#[derive(Clone, Serialize, Deserialize)]
pub struct ExampleInfo {
    /// The text, with normalized line endings.
    pub text: String,
    /// Each part that may run on it, with the answer that is expected, if one is.
    pub parts: Vec<(Part, Option<String>)>,
}

impl ExampleInfo {
    /// Describes `example` for a day that has these `parts`.
    pub fn new(example: &Example, parts: &[Part]) -> Self {
        let parts = parts.iter().filter(|&&part| example.applies_to(part));
        let parts = parts.map(|&part| (part, example.answer(part).map(str::to_owned)));
        Self { text: example.text(), parts: parts.collect() }
    }

    /// Whether `part` may run on it.
    pub fn applies_to(&self, part: Part) -> bool {
        self.parts.iter().any(|(each, _)| *each == part)
    }

    /// The answer that is expected of `part`, if one is.
    pub fn answer(&self, part: Part) -> Option<&str> {
        let (_, answer) = self.parts.iter().find(|(each, _)| *each == part)?;
        answer.as_deref()
    }
}
