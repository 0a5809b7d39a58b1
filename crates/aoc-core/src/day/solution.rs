//! The trait that every day implements.

use anyhow::Result;

use crate::{Answer, Example, Frames, NoFrames, Params, Part};

/// The stack size for a day, in the runner and in example tests: 256 MiB. Only the pages that are
/// used take physical memory.
pub const STACK_BYTES: usize = 256 << 20;

/// One day's puzzle: a parse, two parts and its examples.
///
/// [`solution!`](crate::solution) implements it from two functions. Implement it manually to share
/// one parse between both parts, and to time that parse separately.
///
/// ```
/// use anyhow::Result;
/// use aoc_core::{Answer, Example, Params, Solution};
///
/// struct Words;
///
/// impl Solution for Words {
///     const TITLE: &str = "Words";
///     const EXAMPLES: &[Example] = &[Example::new("fir holly ivy").part1("3")];
///
///     type Parsed<'a> = Vec<&'a str>;
///
///     fn parse(input: &str) -> Result<Vec<&str>> {
///         Ok(input.split_whitespace().collect())
///     }
///
///     fn part1(words: &Vec<&str>, _: &Params) -> Result<Answer> {
///         Ok(words.len().into())
///     }
/// }
///
/// let words = Words::parse("fir holly ivy")?;
/// assert_eq!(Words::part1(&words, &Params::new(&[]))?.text(), Some("3"));
/// # anyhow::Ok(())
/// ```
pub trait Solution {
    /// The puzzle's name.
    const TITLE: &'static str;

    /// The worked examples. [`example_tests!`](crate::example_tests) makes them the day's tests.
    const EXAMPLES: &'static [Example] = &[];

    /// The keys that `--param` and the examples may set. See [`Params`].
    const PARAMS: &'static [&'static str] = &[];

    /// The parsed input that both parts receive. It may borrow from the input text.
    type Parsed<'a>;

    /// Parses the input, whose line endings are normalized to `\n`.
    fn parse(input: &str) -> Result<Self::Parsed<'_>>;

    /// Solves part 1.
    fn part1(parsed: &Self::Parsed<'_>, params: &Params) -> Result<Answer>;

    /// Solves part 2. A year's last day has none, and leaves this out.
    fn part2(_parsed: &Self::Parsed<'_>, _params: &Params) -> Result<Answer> {
        Ok(Answer::Unsolved)
    }

    /// Whether [`solution!`](crate::solution) found no function `part2`.
    #[doc(hidden)]
    fn lacks_part2() -> bool {
        false
    }

    /// Yields the frames that `--trace`, `--animate` and `--draw` show.
    ///
    /// The runner may call this more than once, and expects the same frames each time.
    fn frames<'a>(
        _parsed: &'a Self::Parsed<'_>,
        _part: Part,
        _params: &Params,
    ) -> Result<Frames<'a>> {
        Err(NoFrames.into())
    }
}
