//! Validates a submission before it is posted. `submit` and `watch` share this one list of block
//! reasons.

use aoc_core::{
    Part,
    record::{Record, RecordWriter},
};
use jiff::Timestamp;

use super::{
    answer::{CancellationToken, Provenance, Submission, SubmitOptions, validate_answer_format},
    outcome::{BlockReason, SubmissionOutcome},
};
use crate::paths::display_path;

/// A validated answer, whose pending attempt is recorded. Posting requires this type, and only
/// [`validate`] creates it.
pub struct ValidatedSubmission {
    part: Part,
    answer: String,
    /// The lock is held until the verdict is stored, so that two commands can't submit the same
    /// answer.
    record_writer: RecordWriter,
}

impl ValidatedSubmission {
    /// The part that the answer is for.
    pub fn part(&self) -> Part {
        self.part
    }

    /// The answer.
    pub fn answer(&self) -> &str {
        &self.answer
    }

    /// The record that the verdict belongs in.
    pub fn record_writer(&mut self) -> &mut RecordWriter {
        &mut self.record_writer
    }
}

/// Succeeds if the record allows the answer, its sources are unchanged, and it is not cancelled.
/// The caller must not block between this and the request.
pub fn validate(
    submission: &Submission,
    mut record_writer: RecordWriter,
    options: SubmitOptions,
    now: Timestamp,
    cancellation: &CancellationToken,
) -> Result<ValidatedSubmission, SubmissionOutcome> {
    let Submission { part, answer, provenance } = submission;
    check_record(submission, record_writer.record(), options, now)?;
    if let Some(file) = provenance.as_ref().and_then(|it| it.fingerprint.find_changed_file()) {
        return Err(BlockReason::Changed(display_path(file)).into());
    }
    if !cancellation.try_commit() {
        return Err(BlockReason::Cancelled.into());
    }
    if let Err(error) = record_writer.begin_attempt(*part, answer) {
        return Err(BlockReason::RecordNotWritable(format!("{error:#}")).into());
    }
    Ok(ValidatedSubmission { part: *part, answer: answer.clone(), record_writer })
}

/// Validates `submission` against `record`. Callers may also call it early, to avoid a needless
/// wait.
pub fn check_record(
    submission: &Submission,
    record: &Record,
    options: SubmitOptions,
    now: Timestamp,
) -> Result<(), SubmissionOutcome> {
    if !options.force && record.accepts(submission.part, &submission.answer) {
        return Err(SubmissionOutcome::AlreadyAccepted);
    }
    let pending_answers =
        if options.force { Vec::new() } else { record.load_pending_answers(submission.part)? };
    if let Some(reason) = find_block_reason(submission, record, &pending_answers, options) {
        return Err(reason.into());
    }
    let respects_cooldown = options.wait || !options.force;
    match record.cooldown() {
        Some(end) if respects_cooldown && now < end => Err(BlockReason::Cooldown(end).into()),
        _ => Ok(()),
    }
}

/// Returns the first block reason other than a cooldown. `record` is that of the site's input, and
/// `pending_answers` are its pending attempts. This does no I/O.
pub fn find_block_reason(
    submission: &Submission,
    record: &Record,
    pending_answers: &[String],
    options: SubmitOptions,
) -> Option<BlockReason> {
    let Submission { part, answer, provenance } = submission;
    if let Err(format_error) = validate_answer_format(answer, options.force) {
        return Some(BlockReason::InvalidFormat(format_error));
    }
    if let Some(Provenance { fingerprint, is_checked, matches_example_answer }) = provenance {
        if !record.matches_input(&fingerprint.input.id) {
            return Some(BlockReason::ModifiedInput(fingerprint.input.path.clone()));
        }
        if answer == "0" {
            return Some(BlockReason::Zero);
        }
        if *matches_example_answer {
            return Some(BlockReason::SameAsExampleAnswer);
        }
        if *part == Part::Two && options.is_part_implied && !is_checked {
            return Some(BlockReason::UncheckedPartTwo);
        }
    }
    if options.force {
        return None;
    }
    if let Some(conflict) = record.find_conflict(*part, answer) {
        return Some(BlockReason::Conflict(conflict));
    }
    pending_answers.contains(answer).then_some(BlockReason::PendingAttempt)
}
