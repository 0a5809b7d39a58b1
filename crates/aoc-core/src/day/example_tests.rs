//! Runs a day's examples as its tests.

use std::{
    env,
    io::{self, BufRead, BufReader, Write},
    process::Command,
    thread,
};

use anyhow::{Result, bail, ensure};

use crate::{Answer, ErrorTrace, Example, Params, Part, STACK_BYTES, Solution};

/// The environment variable that makes a test process run only the example with this number.
const EXAMPLE_NUMBER_VARIABLE: &str = "ADVENT_TEST_EXAMPLE";

/// The prefix of the note that a test prints if it passes without checking anything.
const NOTHING_CHECKED: &str = "note: nothing is checked";

/// Implements the test named `path`: checks `part` on every example that has an expected answer for
/// it. An unsolved part passes, so that examples can be written first.
///
/// Each example runs in a new process, so that a day's global cache can't carry results from one
/// example to the next.
pub fn test_examples<S: Solution>(part: Part, path: &str) -> Result<()> {
    match env::var(EXAMPLE_NUMBER_VARIABLE) {
        Ok(number) => check_on_large_stack::<S>(number.parse()?, part),
        Err(_) if S::EXAMPLES.iter().all(|example| example.answer(part).is_none()) => {
            print_uncaptured(
                &format!("{NOTHING_CHECKED}, because no example has an expected answer"),
                path,
            )
        }
        Err(_) => check_examples(S::EXAMPLES, part, &|number, _| test_in_own_process(path, number)),
    }
}

/// Writes to stderr directly, because libtest captures `eprintln!` in a passing test.
fn print_uncaptured(note: &str, path: &str) -> Result<()> {
    Ok(io::stderr().write_all(format!("{note} ({path})\n").as_bytes())?)
}

fn check_examples(
    examples: &[Example],
    part: Part,
    check: &dyn Fn(usize, Part) -> Result<()>,
) -> Result<()> {
    let mut failures = Vec::new();
    for (number, example) in (1..).zip(examples) {
        if example.answer(part).is_some()
            && let Err(error) = check(number, part)
        {
            failures.push(format!("example {number}, part {part}: {error:#}"));
        }
    }
    ensure!(failures.is_empty(), failures.join("\n"));
    Ok(())
}

fn test_in_own_process(path: &str, number: usize) -> Result<()> {
    let name = path.split_once("::").map_or(path, |(_crate, name)| name);
    let (prints, print_writer) = io::pipe()?;
    let mut test = Command::new(env::current_exe()?)
        .args([name, "--exact", "--nocapture", "--quiet"])
        .env(EXAMPLE_NUMBER_VARIABLE, number.to_string())
        .env("RUST_MIN_STACK", STACK_BYTES.to_string())
        .stdout(print_writer.try_clone()?)
        .stderr(print_writer)
        .spawn()?;
    for line in BufReader::new(prints).split(b'\n') {
        let line = String::from_utf8_lossy(&line?).into_owned();
        if line.starts_with(NOTHING_CHECKED) {
            print_uncaptured(&line, path)?;
        } else if !line.starts_with("test result:") && line != "running 1 test" {
            // The child's summary is omitted, because it would look like a second test.
            println!("{line}");
        }
    }
    let status = test.wait()?;
    ensure!(status.success(), "failed, as shown above ({status})");
    Ok(())
}

fn check_on_large_stack<S: Solution>(number: usize, part: Part) -> Result<()> {
    let example = &S::EXAMPLES[number - 1];
    let expected = example.answer(part).unwrap_or_default();
    let (text, params) = example.load(S::PARAMS)?;
    let shared_params = params.clone();
    let thread = thread::Builder::new().stack_size(STACK_BYTES).name(format!("example {number}"));
    let checked = thread.spawn(move || check::<S>(&text, &shared_params, part, expected))?.join();
    if let Ok(Err(error)) = &checked {
        eprint!("{}", ErrorTrace::from_error(error));
    }
    let Err(error) = checked.unwrap_or_else(|_| bail!("panicked")) else { return Ok(()) };
    match params.take_defaults() {
        defaults if defaults.is_empty() => Err(error),
        defaults => bail!("{error:#}; {defaults}"),
    }
}

fn check<S: Solution>(text: &str, params: &Params, part: Part, expected: &str) -> Result<()> {
    let parsed = S::parse(text)?;
    let answer = match part {
        Part::One => S::part1(&parsed, params)?,
        Part::Two => S::part2(&parsed, params)?,
    };
    match &answer {
        Answer::Solved(got) => {
            let gap = if answer.is_picture() { "\n" } else { " " };
            ensure!(answer.matches(expected), "expected{gap}{expected}{gap}but got{gap}{got}");
        }
        Answer::ReturnedNone => bail!("expected {expected} but the part returned `None`"),
        Answer::Unsolved => println!("{NOTHING_CHECKED}, because the part is unsolved"),
    }
    Ok(())
}

/// Turns a day's examples into its tests, one for each part: `example_tests!(Day09);`.
#[macro_export]
macro_rules! example_tests {
    ($solution:ty) => {
        $crate::example_tests!(@test $solution, part1_examples, One);
        $crate::example_tests!(@test $solution, part2_examples, Two);
    };
    (@test $solution:ty, $name:ident, $part:ident) => {
        #[test]
        fn $name() {
            let part = $crate::Part::$part;
            let path = concat!(module_path!(), "::", stringify!($name));
            if let Err(failures) = $crate::macro_support::test_examples::<$solution>(part, path) {
                panic!("{failures:#}");
            }
        }
    };
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check_in_process<S: Solution>(part: Part) -> Result<()> {
        check_examples(S::EXAMPLES, part, &check_on_large_stack::<S>)
    }

    struct Scaled;

    impl Solution for Scaled {
        const TITLE: &str = "Scaled";
        const PARAMS: &[&str] = &["by"];
        const EXAMPLES: &[Example] = &[
            Example::new("3\r\n").part1("6").part2("never checked"),
            Example::new("3").part1("30").params(&[("by", "10")]),
            Example::new("3").part1("7"),
            Example::new("0").part1("0"),
            Example::new("3").part1("6").params(&[("times", "2")]),
            Example::new("no answer, so never parsed"),
        ];

        type Parsed<'a> = u32;

        fn parse(input: &str) -> Result<u32> {
            Ok(input.trim_end_matches('\n').parse()?)
        }

        fn part1(&number: &u32, params: &Params) -> Result<Answer> {
            assert_ne!(number, 0);
            Ok((number * params.get("by", 2)?).into())
        }
    }

    #[test]
    fn every_failure_names_its_example_and_part() {
        assert_eq!(
            check_in_process::<Scaled>(Part::One).unwrap_err().to_string(),
            indoc::indoc! {"
                example 3, part 1: expected 7 but got 6; by was 2, the default
                example 4, part 1: panicked
                example 5, part 1: unknown parameter `times`; expected one of: by"
            }
        );
    }

    #[test]
    fn example_may_be_empty_and_recurse_deeply() {
        struct Deep;

        fn depth(left: u32) -> u32 {
            if left == 0 { 0 } else { std::hint::black_box(depth(left - 1)) + 1 }
        }

        impl Solution for Deep {
            const TITLE: &str = "Deep";
            const EXAMPLES: &[Example] = &[Example::new("").part1("1000000")];

            type Parsed<'a> = ();

            fn parse(input: &str) -> Result<()> {
                ensure!(input == "\n");
                Ok(())
            }

            fn part1((): &(), _: &Params) -> Result<Answer> {
                Ok(depth(1_000_000).into())
            }
        }

        check_in_process::<Deep>(Part::One).unwrap();
    }

    #[test]
    fn unimplemented_part_passes() {
        assert!(check_in_process::<Scaled>(Part::Two).is_ok());
    }
}
