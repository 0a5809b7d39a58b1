//! An answer to submit, with its options and its format check.

use std::sync::{Arc, OnceLock};

use aoc_core::Part;

use crate::execution::{Fingerprint, NoAnswer, PartResults};

/// An answer that is about to be sent.
#[derive(Clone, Debug, PartialEq)]
pub struct Submission {
    pub part: Part,
    pub answer: String,
    /// `None` for an answer that the user typed.
    pub provenance: Option<Provenance>,
}

/// How an answer was computed.
#[derive(Clone, Debug, PartialEq)]
pub struct Provenance {
    pub fingerprint: Fingerprint,
    /// Whether the part gave an example's expected answer.
    pub is_checked: bool,
    /// Whether the part gave the same answer on an example.
    pub matches_example_answer: bool,
}

impl Submission {
    /// Creates a submission from an answer that the user typed.
    pub fn from_typed(part: Part, answer: &str) -> Self {
        Self { part, answer: answer.trim().to_owned(), provenance: None }
    }

    /// The answer that `results` gave on the real input.
    pub fn from_results(results: &PartResults) -> Result<Self, NoAnswer<'_>> {
        let answer = results.get_answer()?;
        let provenance = Provenance {
            fingerprint: results.fingerprint.clone().ok_or(NoAnswer::NotRun)?,
            is_checked: results.is_checked(),
            matches_example_answer: results.repeats_an_example(),
        };
        Ok(Self { part: results.part, answer, provenance: Some(provenance) })
    }
}

/// The flags of `submit`.
#[derive(Clone, Copy, Default, clap::Args)]
pub struct SubmitOptions {
    /// Wait for the submission cooldown, then submit
    #[arg(long)]
    pub wait: bool,
    /// Submit even if earlier verdicts exclude the answer, or a cooldown is active
    #[arg(long)]
    pub force: bool,
    /// Whether the part was selected implicitly, without being displayed.
    #[arg(skip)]
    pub is_part_implied: bool,
}

/// Resolves the race between posting an answer and cancelling it. Exactly one of the two succeeds.
#[derive(Clone, Default)]
pub struct CancellationToken(Arc<OnceLock<TokenState>>);

#[derive(PartialEq)]
enum TokenState {
    Used,
    Cancelled,
}

impl CancellationToken {
    /// Returns whether this call cancelled the submission.
    pub fn cancel(&self) -> bool {
        self.0.set(TokenState::Cancelled).is_ok()
    }

    /// Returns whether the submission may proceed. If so, it can no longer be cancelled.
    pub fn try_commit(&self) -> bool {
        *self.0.get_or_init(|| TokenState::Used) == TokenState::Used
    }
}

/// Why a text can't be the answer to any puzzle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AnswerFormatError {
    Empty,
    NotOneLine,
    /// Answers are ASCII, so this covers invisible characters and look-alikes together.
    NotAscii(char),
}

/// Returns the trimmed `answer`, if its format is valid. `force` allows non-ASCII characters.
pub fn validate_answer_format(answer: &str, force: bool) -> Result<&str, AnswerFormatError> {
    let answer = answer.trim();
    if answer.is_empty() {
        return Err(AnswerFormatError::Empty);
    }
    if answer.contains(char::is_control) {
        return Err(AnswerFormatError::NotOneLine);
    }
    match answer.chars().find(|c| !c.is_ascii()) {
        Some(invalid) if !force => Err(AnswerFormatError::NotAscii(invalid)),
        _ => Ok(answer),
    }
}

/// Parses the ANSWER argument. It may start with a minus sign, but a mistyped flag is an error.
pub fn parse_answer_argument(argument: &str) -> Result<String, &'static str> {
    match argument.strip_prefix('-') {
        Some(rest) if !rest.starts_with(|c: char| c.is_ascii_digit()) => {
            Err("expected a flag that `--help` lists, with a space before its value, or an answer \
             with a digit after its minus sign")
        }
        _ => Ok(argument.to_owned()),
    }
}
