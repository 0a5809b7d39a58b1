//! A puzzle's worked example.

use anyhow::Result;

use crate::{Input, Params, Part, input};

/// The maximum number of `params` calls. A `const fn` can't concatenate slices.
const MAX_PARAM_LISTS: usize = 8;

type ParamList = &'static [(&'static str, &'static str)];

/// An example input with its expected answers.
///
/// ```
/// use aoc_core::{Example, Part};
///
/// const SENSORS: Example = Example::new("2 18\n9 16\n").part1("26").params(&[("row", "10")]);
/// assert_eq!(SENSORS.answer(Part::One), Some("26"));
/// assert_eq!(SENSORS.answer(Part::Two), None);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Example {
    input: &'static str,
    part1: Option<&'static str>,
    part2: Option<&'static str>,
    params: [ParamList; MAX_PARAM_LISTS],
    only: Option<Part>,
}

impl Example {
    /// An example with no answers yet.
    pub const fn new(input: &'static str) -> Self {
        Self { input, part1: None, part2: None, params: [&[]; MAX_PARAM_LISTS], only: None }
    }

    /// Adds the answer to part 1.
    pub const fn part1(self, answer: &'static str) -> Self {
        Self { part1: Some(answer), ..self }
    }

    /// Adds the answer to part 2.
    pub const fn part2(self, answer: &'static str) -> Self {
        Self { part2: Some(answer), ..self }
    }

    /// Adds the parameters, as keys and values, that this example needs. If a key is given twice,
    /// its last value counts.
    ///
    /// # Panics
    /// If it is called more than eight times. In a constant, that is a compile error.
    pub const fn params(mut self, params: &'static [(&'static str, &'static str)]) -> Self {
        let mut empty_index = 0;
        while !self.params[empty_index].is_empty() {
            empty_index += 1;
            assert!(
                empty_index < MAX_PARAM_LISTS,
                "more than 8 calls of `params`; merge their lists into one"
            );
        }
        self.params[empty_index] = params;
        self
    }

    /// Restricts this example to `part`, because the other part might panic or loop on it.
    ///
    /// ```
    /// use aoc_core::{Example, Part};
    ///
    /// let program = Example::new("1,0,0,0,99").part1("2").only(Part::One);
    /// assert!(program.applies_to(Part::One) && !program.applies_to(Part::Two));
    /// ```
    pub const fn only(self, part: Part) -> Self {
        Self { only: Some(part), ..self }
    }

    /// Whether `part` may run on this example. No part runs on a new day's placeholder, which has
    /// no text and no answer.
    pub fn applies_to(&self, part: Part) -> bool {
        let is_placeholder = self.input.trim().is_empty() && self.part1.or(self.part2).is_none();
        !is_placeholder && self.only.is_none_or(|only| only == part)
    }

    /// The expected answer to `part`, if there is one.
    pub fn answer(&self, part: Part) -> Option<&'static str> {
        match part {
            _ if !self.applies_to(part) => None,
            Part::One => self.part1,
            Part::Two => self.part2,
        }
    }

    /// Returns the normalized text and the parameters, for a day that declares these `keys`.
    pub fn load(&self, keys: &'static [&'static str]) -> Result<(String, Params)> {
        let mut params = Params::for_example(keys);
        for (key, value) in self.params.into_iter().flatten() {
            params.set_for_example(key, value)?;
        }
        Ok((self.text(), params))
    }

    /// Converts the example into a part's argument, for use in a unit test. It derefs to `&str`.
    /// This leaks the text, so don't call it in a loop.
    ///
    /// ```
    /// use aoc_core::prelude::*;
    ///
    /// fn part1(input: &str) -> usize {
    ///     input.lines().count()
    /// }
    ///
    /// fn part2(input: &Input) -> Result<usize> {
    ///     Ok(part1(input) * input.param("width", 101)? + input.param("margin", 9)?)
    /// }
    ///
    /// let example = Example::new("a\nb").params(&[("width", "3")]).params(&[("margin", "1")]);
    /// assert_eq!(part1(&example.input()), 2);
    /// assert_eq!(part2(&example.input())?, 7);
    /// # anyhow::Ok(())
    /// ```
    pub fn input(&self) -> Input<'static> {
        let (text, params) = self.load(Params::UNLISTED).expect("an unlisted key is never unknown");
        // `Input` only borrows. Leaking saves the test from declaring variables to own these.
        Input::new(text.leak(), Box::leak(Box::new(params)))
    }

    /// Returns the text with normalized line endings.
    ///
    /// ```
    /// // The spaces in front of a closing quote are no line of the example.
    /// assert_eq!(aoc_core::Example::new("a\n \n    ").text(), "a\n \n");
    /// ```
    pub fn text(&self) -> String {
        let text = self.input.trim_start_matches('\u{feff}');
        let without_indentation = text.trim_end_matches([' ', '\t']);
        input::normalize(if without_indentation.ends_with('\n') {
            without_indentation
        } else {
            text
        })
    }
}
