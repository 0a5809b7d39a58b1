//! Submits an answer at most once, and records the verdict.
//!
//! `submit` and `watch` both use the `submitter`. It does all waiting, then runs the `validation`,
//! and then posts. It prints nothing, and returns an `outcome`, which `messages` formats.

mod answer;
pub mod messages;
mod outcome;
pub mod submitter;
pub mod validation;

#[cfg(test)]
pub use answer::Provenance;
pub use answer::{
    CancellationToken, Submission, SubmitOptions, parse_answer_argument, validate_answer_format,
};
pub use outcome::{BlockReason, SubmissionOutcome, SubmissionReport};
