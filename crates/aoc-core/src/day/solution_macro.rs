//! The `solution!` macro, which implements [`Solution`](crate::Solution) from two functions.

use std::{
    any::{type_name, type_name_of_val},
    error::Error,
    fmt,
    ops::Deref,
    str::FromStr,
};

use anyhow::{Result, bail};

use super::into_answer::{ErrorConverter, IntoAnswer};
use crate::{Answer, Params};

/// Defines a day from the functions `part1` and `part2` in the same module, and from `TITLE` and
/// `EXAMPLES` in `puzzle.rs`. It declares the type, implements [`Solution`](crate::Solution) for
/// it, and adds the example tests.
///
/// A part takes `&str` or [`&Input`](Input). It returns anything that converts to an [`Answer`], or
/// a `Result` or an `Option` of that. A part that returns [`unsolved`], or is omitted, counts as
/// unimplemented. `docs/adding-a-day.md` has a complete day.
#[macro_export]
macro_rules! solution {
    (@call $part:expr, $input:expr) => {{
        // A part needs only one of these traits, and only the last needs `mut`.
        #[allow(unused_imports)]
        use $crate::macro_support::{DebugError as _, DisplayError as _, IntoAnyhowError as _};
        $crate::macro_support::call($part, $input, |#[allow(unused_mut)] mut it| it.into_error())
    }};
    ($day:ident) => {
        mod puzzle;

        // A `part2` that the day defines shadows this glob import.
        #[allow(unused_imports)]
        use $crate::macro_support::missing::*;

        /// The type that implements `Solution` for this day.
        pub struct $day;

        impl $crate::Solution for $day {
            const TITLE: &'static str = puzzle::TITLE;
            const EXAMPLES: &'static [$crate::Example] = puzzle::EXAMPLES;
            const PARAMS: &'static [&'static str] = $crate::Params::UNLISTED;

            type Parsed<'a> = &'a str;

            fn parse(input: &str) -> $crate::prelude::Result<&str> {
                $crate::prelude::Result::Ok(input)
            }

            fn part1(
                text: &&str,
                params: &$crate::Params,
            ) -> $crate::prelude::Result<$crate::Answer> {
                $crate::solution!(@call part1, &$crate::Input::new(text, params))
            }

            fn part2(
                text: &&str,
                params: &$crate::Params,
            ) -> $crate::prelude::Result<$crate::Answer> {
                $crate::solution!(@call part2, &$crate::Input::new(text, params))
            }

            fn lacks_part2() -> bool {
                $crate::macro_support::is_placeholder(part2)
            }
        }

        $crate::example_tests!($day);
    };
}

/// The input text with its parameters, for a part whose constants differ in the example. It derefs
/// to `str`.
///
/// ```
/// use aoc_core::prelude::*;
///
/// fn part1(input: &Input) -> Result<usize> {
///     Ok(input.lines().count() * input.param("width", 101)?)
/// }
///
/// let params = Params::new(&["width"]);
/// assert_eq!(part1(&Input::new("a\nb\n", &params))?, 202);
/// # anyhow::Ok(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Input<'a> {
    text: &'a str,
    params: &'a Params,
}

impl<'a> Input<'a> {
    /// `text`, with these parameters.
    pub fn new(text: &'a str, params: &'a Params) -> Self {
        Self { text, params }
    }

    /// Whether this is one of the day's examples.
    ///
    /// ```
    /// use aoc_core::prelude::*;
    ///
    /// fn part1(input: &Input) -> usize {
    ///     let size = if input.is_example() { 7 } else { 71 };
    ///     size * input.lines().count()
    /// }
    ///
    /// assert_eq!(part1(&Example::new("a").input()), 7);
    /// assert_eq!(part1(&Input::new("a\n", &Params::new(&[]))), 71);
    /// ```
    pub fn is_example(&self) -> bool {
        self.params.is_for_example()
    }

    /// Returns the value that the example or `--param` sets for `key`, or else `default`, which is
    /// the value for the real input.
    pub fn param<T: FromStr<Err: fmt::Display> + fmt::Display>(
        &self,
        key: &str,
        default: T,
    ) -> Result<T> {
        self.params.get(key, default)
    }
}

impl Deref for Input<'_> {
    type Target = str;

    fn deref(&self) -> &str {
        self.text
    }
}

/// The body of an unimplemented part. It takes the input to avoid an unused-variable warning.
pub fn unsolved<T>(_input: &str) -> Result<T> {
    Err(Unsolved.into())
}

#[derive(Debug)]
struct Unsolved;

impl fmt::Display for Unsolved {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the part is not implemented yet")
    }
}

impl Error for Unsolved {}

/// Calls `part` on `input`, and converts its result.
pub fn call<'a, Takes, Form, F, E>(
    part: F,
    input: &'a Input<'a>,
    convert: ErrorConverter<E>,
) -> Result<Answer>
where
    F: PartFunction<'a, Takes, Returns: IntoAnswer<Form, Error = E>>,
{
    finalize_answer(part.call(input).into_answer(convert), input.params)
}

fn finalize_answer(answer: Result<Answer>, params: &Params) -> Result<Answer> {
    let answer = match answer {
        Err(error) if error.is::<Unsolved>() => Ok(Answer::Unsolved),
        answer => answer,
    };
    match (answer, params.check_for_typos()) {
        (answer, Ok(())) => answer,
        (Ok(_), Err(typo)) => Err(typo),
        // The typo may have caused the error, or the error may have prevented the `param` call.
        (Err(error), Err(typo)) => bail!("{error:#}; in addition, {typo}"),
    }
}

/// Whether `part` is the placeholder [`missing::part2`].
pub fn is_placeholder<F>(_part: F) -> bool {
    type_name::<F>() == type_name_of_val(&missing::part2)
}

/// A function that can be a part. `Takes` keeps the two implementations from overlapping.
#[diagnostic::on_unimplemented(
    message = "a part must take one argument: `input: &str`, or `input: &Input`",
    label = "`part1` or `part2` takes something else",
    note = "write it as `fn part1(input: &str) -> Result<usize>`, and parse the text inside it"
)]
pub trait PartFunction<'a, Takes> {
    /// What the function returns.
    type Returns;

    /// Calls the function with `input` as `&str` or `&Input`.
    fn call(self, input: &'a Input<'a>) -> Self::Returns;
}

impl<'a, R, F: FnOnce(&'a str) -> R> PartFunction<'a, &'a str> for F {
    type Returns = R;

    fn call(self, input: &'a Input<'a>) -> R {
        self(input)
    }
}

impl<'a, R, F: FnOnce(&'a Input<'a>) -> R> PartFunction<'a, Input<'a>> for F {
    type Returns = R;

    fn call(self, input: &'a Input<'a>) -> R {
        self(input)
    }
}

/// Placeholders for the functions that a day may omit.
pub mod missing {
    /// A year's last day has no second part.
    pub fn part2(_input: &str) -> crate::Answer {
        crate::Answer::Unsolved
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Example;

    macro_rules! call {
        ($part:expr, $input:expr) => {
            solution!(@call $part, $input)
        };
    }

    fn format_result(answer: Result<Answer>) -> String {
        match answer {
            Ok(answer) => answer.text().unwrap_or("unsolved").to_owned(),
            Err(error) => error.to_string(),
        }
    }

    #[test]
    fn part_returns_answer_or_result_or_option_of_one() {
        let params = Params::new(Params::UNLISTED);
        let input = &Input::new("7\n", &params);
        assert_eq!(format_result(call!(str::len, input)), "2");
        assert_eq!(format_result(call!(str::trim, input)), "7");
        assert_eq!(format_result(call!(|_: &str| [3, 9].iter().max(), input)), "9");
        assert_eq!(call!(|text: &str| text.find('x'), input).unwrap(), Answer::ReturnedNone);
        assert_eq!(call!(unsolved::<Option<u8>>, input).unwrap(), Answer::Unsolved);
        assert_eq!(format_result(call!(str::parse::<u8>, input)), "invalid digit found in string");
    }

    #[test]
    fn part_error_may_be_string_or_box() {
        fn boxed(text: &str) -> Result<u8, Box<dyn Error>> {
            Ok(text.parse()?)
        }
        fn sendable(_: &str) -> Result<Option<u8>, Box<dyn Error + Send + Sync>> {
            Err("boxed".into())
        }
        let input = &Example::new("7").input();
        assert_eq!(format_result(call!(boxed, input)), "invalid digit found in string");
        assert_eq!(format_result(call!(sendable, input)), "boxed");
        assert_eq!(
            format_result(call!(|_: &str| Err::<u8, _>("owned".to_owned()), input)),
            "owned"
        );
        assert_eq!(
            format_result(call!(
                |text: &'static str| Err::<u8, _>(text.trim()),
                Box::leak(Box::new(*input))
            )),
            "7"
        );
    }

    #[test]
    fn part_error_uses_display_or_falls_back_to_debug() {
        #[derive(Debug)]
        struct DebugOnlyError;

        /// Like eyre's report, it doesn't implement `Error`.
        #[derive(Debug)]
        struct Report;

        impl fmt::Display for Report {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(if f.alternate() { "no lamp: it is dark" } else { "no lamp" })
            }
        }

        let input = &Example::new("7").input();
        assert_eq!(format_result(call!(|_: &str| Ok::<u8, ()>(1), input)), "1");
        assert_eq!(format_result(call!(|_: &str| Err::<u8, _>(()), input)), "Err(())");
        assert_eq!(
            format_result(call!(|_: &str| Some(Err::<u8, _>(DebugOnlyError)), input)),
            "Err(DebugOnlyError)"
        );
        assert_eq!(
            format_result(call!(|_: &str| Err::<Option<u8>, _>(Report), input)),
            "no lamp: it is dark"
        );
        let inner_string = |_: &str| anyhow::Ok(Err::<u8, _>("inner".to_owned()));
        assert_eq!(format_result(call!(inner_string, input)), "inner");
        assert_eq!(
            format_result(call!(|_: &str| anyhow::Ok(Some(Err::<u8, _>("inner"))), input)),
            "inner"
        );
        let nested = |text: &str| Ok::<_, ()>(text.parse::<u8>());
        assert_eq!(format_result(call!(nested, input)), "invalid digit found in string");
    }

    #[test]
    fn part_error_is_reported_with_key_typo() {
        let part = |input: &Input| anyhow::Ok(input.param("w", 1)? + input.parse::<u8>()?);
        let got = format_result(call!(part, &Example::new("x").params(&[("h", "2")]).input()));
        assert!(got.starts_with("invalid digit") && got.contains("parameter `h`"), "{got}");
    }

    #[test]
    fn mistyped_key_fails_but_key_of_other_part_does_not() {
        let area = |input: &Input| anyhow::Ok(input.param("w", 101)? * input.param("h", 103)?);
        for (set, expected) in [
            (&[][..], "10403"),
            (&[("w", "2")], "206"),
            (&[("w", "2"), ("h", "3"), ("steps", "9")], "6"),
            (
                &[("w", "2"), ("hh", "3")],
                "the example sets the parameter `hh`, but the part requests",
            ),
        ] {
            let (example, params) = Example::new("").params(set).load(Params::UNLISTED).unwrap();
            let got = format_result(call!(area, &Input::new(&example, &params)));
            assert!(got.starts_with(expected), "{got}");
        }
    }

    #[test]
    fn trait_day_error_suggests_params_constant() {
        let asked = Params::new(&["w"]).get("h", 1).unwrap_err();
        let set = Params::new(&[]).set("h", "1").unwrap_err();
        assert!([asked, set].iter().all(|error| error.to_string().contains("`PARAMS`")));
    }
}
