//! Compares a part's result with the expected answer.

use std::fmt;

use aoc_core::{
    Answer, Part, ocr,
    record::{Record, SelectedRecord},
};
use serde::{Deserialize, Serialize};

use crate::{PartResult, PartRun};

/// The source of a part's expected answer.
#[derive(Clone, Copy)]
pub enum Expected<'a> {
    /// There is no expected answer.
    Nothing,
    /// An example's expected answer.
    Example(&'a str),
    /// The record of this input.
    Record(&'a Record),
    /// The record of the site's input, when the part ran on a modified input.
    SiteRecord(&'a Record),
}

impl<'a> From<&'a SelectedRecord> for Expected<'a> {
    fn from(selected: &'a SelectedRecord) -> Self {
        let record = &selected.record;
        if selected.is_fallback { Self::SiteRecord(record) } else { Self::Record(record) }
    }
}

/// The status of a part's result.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// It has an answer, which nothing checked.
    Solved,
    /// It has the expected answer.
    Correct,
    /// It has another answer, or `None` in place of the expected one.
    Wrong,
    /// It is unimplemented, or it returned `None` and no answer was expected.
    Unsolved,
    /// It gave an error, panicked, crashed or timed out.
    Failed,
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Solved => "solved",
            Self::Correct => "correct",
            Self::Wrong => "wrong",
            Self::Unsolved => "unsolved",
            Self::Failed => "failed",
        })
    }
}

/// A status, with its reasons.
pub struct Evaluation {
    /// The status.
    pub status: Status,
    /// Why the part is wrong, or failed.
    pub error: Option<String>,
    /// A warning about an answer that could not be checked, or that conflicts with a verdict.
    pub warning: Option<String>,
}

impl Evaluation {
    /// Compares what a part returned with what is `expected`.
    pub fn new(part_run: &PartRun, expected: Expected) -> Self {
        let mut evaluation = Self::from_result(part_run, expected);
        if let Some(error) = &mut evaluation.error
            && !part_run.defaults.is_empty()
        {
            *error += &format!("; {}", part_run.defaults);
        }
        evaluation
    }

    fn from_result(part_run: &PartRun, expected: Expected) -> Self {
        let answer = part_run.answer();
        match (&part_run.result, expected) {
            (PartResult::Failed(error) | PartResult::Panicked(error), _) => {
                Self { error: Some(error.clone()), ..Status::Failed.into() }
            }
            (PartResult::Unsolved | PartResult::Missing, _) => Status::Unsolved.into(),
            (PartResult::ReturnedNone, _) => Self::from_none(part_run.part, expected),
            (_, Expected::Nothing) => Status::Solved.into(),
            (_, Expected::Example(expected_answer)) if answer.matches(expected_answer) => {
                Status::Correct.into()
            }
            (_, Expected::Example(expected_answer)) => {
                Self::mismatch(&answer, expected_answer.trim_end())
            }
            (_, Expected::Record(record)) => {
                Self::compare_with_record(part_run.part, &answer, record)
            }
            (_, Expected::SiteRecord(record)) => {
                Self::compare_on_modified_input(part_run.part, &answer, record)
            }
        }
    }

    fn from_none(part: Part, expected: Expected) -> Self {
        let expected_answer = match expected {
            Expected::Example(expected_answer) => Some(expected_answer),
            Expected::Record(record) => record.accepted(part),
            Expected::Nothing | Expected::SiteRecord(_) => None,
        };
        let Some(expected_answer) = expected_answer else { return Status::Unsolved.into() };
        let error = format!("expected {} but the part returned `None`", expected_answer.trim_end());
        Self { error: Some(error), ..Status::Wrong.into() }
    }

    /// The record holds what the xtask sends: a picture's letters, or else the trimmed answer.
    fn compare_with_record(part: Part, answer: &Answer, record: &Record) -> Self {
        let text = answer.text().unwrap_or_default();
        let letters = answer.letters();
        let sent = letters.as_deref().unwrap_or(text.trim());
        let warning = match record.accepted(part).map(str::trim_end) {
            Some(accepted) if sent == accepted => return Status::Correct.into(),
            Some(accepted) if ocr::matches_with_unknown_glyph(text, accepted) => Some(format!(
                "not checked against {accepted}, because the picture has an unrecognized glyph"
            )),
            Some(accepted) => return Self::mismatch(answer, accepted),
            None if sent.contains('\n') => None,
            None => record.find_verdict_conflict(part, sent).map(|reason| {
                format!("this answer is known to be wrong: {}", reason.describe(sent))
            }),
        };
        Self { warning, ..Status::Solved.into() }
    }

    /// On a modified input, the accepted answer is correct, and any other answer is only unchecked.
    fn compare_on_modified_input(part: Part, answer: &Answer, record: &Record) -> Self {
        let Some(accepted) = record.accepted(part) else { return Status::Solved.into() };
        if Self::compare_with_record(part, answer, record).status == Status::Correct {
            return Status::Correct.into();
        }
        let warning = format!("not checked against {accepted}, because the input has changed");
        Self { warning: Some(warning), ..Status::Solved.into() }
    }

    fn mismatch(answer: &Answer, expected: &str) -> Self {
        let expects_a_picture = expected.contains('\n');
        let letters = if expects_a_picture { None } else { answer.letters() };
        let got = letters.as_deref().or(answer.text()).unwrap_or_default();
        let gap = if got.contains('\n') { "\n" } else { " " };
        let error = format!("expected{gap}{expected}{gap}but got{gap}{got}");
        Self { error: Some(error), ..Status::Wrong.into() }
    }
}

impl From<Status> for Evaluation {
    fn from(status: Status) -> Self {
        Self { status, error: None, warning: None }
    }
}

#[cfg(test)]
mod tests {
    use aoc_core::record::{RecordWriter, Verdict};

    use super::*;

    #[test]
    fn padded_answer_is_compared_trimmed() {
        let directory = tempfile::tempdir().unwrap();
        let mut record_writer =
            RecordWriter::open(&directory.path().join("record.toml"), "input\n").unwrap();
        let judge = |record_writer: &RecordWriter, part| {
            let part_run = PartRun::new(part, PartResult::Solved(" 42 ".to_owned()));
            let evaluation = Evaluation::new(&part_run, Expected::Record(record_writer.record()));
            (evaluation.status, evaluation.warning.is_some())
        };
        record_writer.add_verdict(Part::One, "42", Verdict::Right).unwrap();
        assert_eq!(judge(&record_writer, Part::One), (Status::Correct, false));
        assert_eq!(
            judge(&record_writer, Part::Two),
            (Status::Solved, false),
            "it only equals part 1"
        );
        record_writer.add_verdict(Part::Two, "42", Verdict::Wrong).unwrap();
        assert_eq!(judge(&record_writer, Part::Two), (Status::Solved, true));
    }
}
