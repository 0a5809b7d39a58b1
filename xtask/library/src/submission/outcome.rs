//! The result types of a submission.

use std::path::PathBuf;

use aoc_core::record::AnswerConflict;
use jiff::Timestamp;

use super::answer::{AnswerFormatError, Submission};
use crate::{notice::Notice, puzzle::SubmitResponse};

/// A submission with its outcome and notices.
pub struct SubmissionReport {
    pub submission: Submission,
    pub outcome: SubmissionOutcome,
    pub notices: Vec<Notice>,
}

impl SubmissionReport {
    /// Creates the report for a submission that was cancelled before its request.
    pub fn cancelled(submission: Submission) -> Self {
        Self { submission, outcome: BlockReason::Cancelled.into(), notices: Vec::new() }
    }
}

/// The outcome of a submission.
#[derive(Debug, PartialEq)]
pub enum SubmissionOutcome {
    /// It was not sent, because the record has it as the right answer.
    AlreadyAccepted,
    NotSent(BlockReason),
    /// The request failed with this error, and the site has certainly not judged the answer.
    Undelivered(String),
    /// The request failed with this error, but the site may have judged the answer.
    OutcomeUnknown(String),
    Responded(SubmitResponse),
}

impl SubmissionOutcome {
    /// Whether the answer is known to be right.
    pub fn is_right(&self) -> bool {
        matches!(self, Self::AlreadyAccepted | Self::Responded(SubmitResponse::Right))
    }
}

/// Why an answer was not sent.
#[derive(Debug, PartialEq)]
pub enum BlockReason {
    Cancelled,
    /// The file with this name no longer holds what the answer was computed from.
    Changed(String),
    InvalidFormat(AnswerFormatError),
    /// It was computed from this file, which differs from the site's input.
    ModifiedInput(PathBuf),
    /// A computed 0 nearly always comes from a stub.
    Zero,
    /// The part gave the same answer on an example.
    SameAsExampleAnswer,
    /// Part 2 was selected implicitly, and no example has checked it.
    UncheckedPartTwo,
    Conflict(AnswerConflict),
    /// The same answer was sent before, and no verdict came back.
    PendingAttempt,
    /// A cooldown lasts until then.
    Cooldown(Timestamp),
    /// The pending attempt could not be written, for this reason, so the verdict could not be
    /// either.
    RecordNotWritable(String),
    /// Something else went wrong before the request.
    Error(String),
}

impl From<BlockReason> for SubmissionOutcome {
    fn from(rejection: BlockReason) -> Self {
        Self::NotSent(rejection)
    }
}

impl From<anyhow::Error> for SubmissionOutcome {
    fn from(error: anyhow::Error) -> Self {
        BlockReason::Error(format!("{error:#}")).into()
    }
}
