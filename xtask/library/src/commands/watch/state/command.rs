//! Parses a command line. Only an exact command is executed, so text meant for another window has
//! no effect.

use aoc_core::text::has_cookie;

const SET_EXPECTED_USAGE: &str = "`e` takes an example and its answer, as in `e 2 27`";
const DISABLE_EXAMPLE_USAGE: &str = "`o` takes an example's number, as in `o 2`";

/// The text of the help pane. It fits 80 columns.
pub const HELP_TEXT: &str = "\
Commands: type one, and press Enter
  (empty)      Run the day again
  s            Submit the answer that is displayed
  a 1234       Submit 1234 for the current part
  x            Run only the examples, or all inputs again
  r            Download the puzzle again, and show it
  e 2 27       Set example 2's expected answer for the current part to 27
  e 27         The same, if the part has only one example
  o 2          Disable example 2 for the current part
  o            Disable every failing expected answer
  ?            Show this help, as `h` and `help` do
  q            Quit
Keys
  Tab          Show the next pane; Shift-Tab shows the previous one
  ← ↑ ↓ →      Scroll the pane; PgUp, PgDn, Home and End scroll further
  Esc          Clear the line, cancel a submission, or leave the selected pane
  Ctrl-C       Quit
";

/// A command that the user has entered.
#[derive(Debug, PartialEq)]
pub enum Command {
    Run,
    Submit,
    /// Submit this answer.
    Answer(String),
    ExamplesOnly,
    Read,
    /// Set the expected answer of the example with this number.
    Expect(Option<usize>, String),
    /// Disable the example with this number for the current part, or else comment out the failing
    /// answers.
    CommentOutAnswers(Option<usize>),
    Help,
    Quit,
}

impl Command {
    /// The error never quotes the line, which may be a password.
    pub fn parse(line: &str) -> Result<Self, &'static str> {
        if has_cookie(line) {
            return Err("that line looks like your cookie, which belongs in .env");
        }
        let mut words = line.split_whitespace();
        let name = words.next().unwrap_or_default().to_ascii_lowercase();
        let arguments: Vec<_> = words.collect();
        Ok(match (&*name, &arguments[..]) {
            ("", _) => Self::Run,
            ("s", []) => Self::Submit,
            ("a", &[answer]) => Self::Answer(answer.to_owned()),
            ("a", _) => return Err("`a` takes the answer as one word, as in `a 1234`"),
            ("x", []) => Self::ExamplesOnly,
            ("r", []) => Self::Read,
            ("e", &[answer]) => Self::Expect(None, answer.to_owned()),
            ("e", &[number, answer]) => {
                Self::Expect(Some(number.parse().or(Err(SET_EXPECTED_USAGE))?), answer.to_owned())
            }
            ("e", _) => return Err(SET_EXPECTED_USAGE),
            ("o", []) => Self::CommentOutAnswers(None),
            ("o", &[number]) => {
                Self::CommentOutAnswers(Some(number.parse().or(Err(DISABLE_EXAMPLE_USAGE))?))
            }
            ("q", []) => Self::Quit,
            ("?" | "h" | "help", []) => Self::Help,
            _ => return Err("unknown command; type `?` for help"),
        })
    }
}
