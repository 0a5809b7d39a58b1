//! Type erasure for days, so that one slice can contain them all.

use std::{borrow::Cow, hint::black_box, iter};

use advent_protocol::{ExampleInfo, ParamOverride, Task, TaskInput};
use anyhow::{Context, Result};
use aoc_core::{Answer, Example, Frames, Params, Part, Puzzle, Solution};

/// A registered day.
#[derive(Clone, Copy)]
pub struct Entry {
    pub(crate) puzzle: Puzzle,
    pub(crate) title: &'static str,
    pub(crate) examples: &'static [Example],
    pub(crate) params: &'static [&'static str],
    pub(crate) lacks_part2: fn() -> bool,
    /// Overflows an addition. `Entry::new` is generic, so this is compiled with its caller's flags.
    pub(crate) overflow: fn() -> u8,
    pub(crate) parse: fn(&str) -> Result<Box<dyn Parsed + '_>>,
}

impl Entry {
    /// `S` as the solution of that day. A date with no puzzle is a compile error in the registry.
    pub const fn new<S: Solution + 'static>(year: i16, day: i8) -> Self {
        Self {
            puzzle: Puzzle::of(year, day),
            title: S::TITLE,
            examples: S::EXAMPLES,
            params: S::PARAMS,
            lacks_part2: S::lacks_part2,
            overflow: || iter::repeat_with(|| black_box(u8::MAX)).take(2).sum(),
            parse: |text| Ok(Box::new(ParsedBy::<S>(S::parse(text)?))),
        }
    }

    /// Whether the day uses `solution!`, and so has no separate parse and no declared parameters.
    pub(crate) fn uses_solution_macro(&self) -> bool {
        self.params == Params::UNLISTED
    }

    /// Returns the day's examples in the form that `select_examples` takes.
    pub(crate) fn describe_examples(&self) -> Vec<ExampleInfo> {
        self.examples.iter().map(|example| ExampleInfo::new(example, self.puzzle.parts())).collect()
    }

    /// Returns the input text and the parameters of `task`.
    pub(crate) fn load<'a>(&self, task: &'a Task) -> Result<(Cow<'a, str>, Params)> {
        let (text, mut params) = match &task.text {
            TaskInput::Loaded(text) => (Cow::Borrowed(&**text), Params::new(self.params)),
            TaskInput::Example(number) => {
                let example = self.examples.get(number - 1).context("there is no such example");
                let loaded = example.and_then(|example| example.load(self.params));
                let (text, params) = loaded.with_context(|| task.name.clone())?;
                (text.into(), params)
            }
        };
        for ParamOverride { key, value } in &task.params {
            params.set(key, value)?;
        }
        Ok((text, params))
    }
}

/// A day's parsed input, with its type erased.
pub trait Parsed {
    fn solve(&self, part: Part, params: &Params) -> Result<Answer>;
    fn frames(&self, part: Part, params: &Params) -> Result<Frames<'_>>;
}

struct ParsedBy<'a, S: Solution>(S::Parsed<'a>);

impl<S: Solution> Parsed for ParsedBy<'_, S> {
    fn solve(&self, part: Part, params: &Params) -> Result<Answer> {
        match part {
            Part::One => S::part1(&self.0, params),
            Part::Two => S::part2(&self.0, params),
        }
    }

    fn frames(&self, part: Part, params: &Params) -> Result<Frames<'_>> {
        S::frames(&self.0, part, params)
    }
}
