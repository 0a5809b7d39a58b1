//! Formats the messages about a submission. `submit` and `watch` share them, with different
//! [`CommandFormatter`]s.

use std::time::Duration;

use advent_protocol::PartRun;
use aoc_core::Part;
use jiff::Timestamp;

use super::{
    answer::{AnswerFormatError, Submission},
    outcome::{BlockReason, SubmissionOutcome, SubmissionReport},
};
use crate::{
    duration::format_duration,
    execution::{ExampleRun, NoAnswer, RunInput},
    notice::{Notice, format_verdict_check_hint},
    output::CommandFormatter,
    puzzle::SubmitResponse,
    workspace::DayCrate,
};

/// Formats the outcome of a submission.
pub fn format_report(
    submission_report: &SubmissionReport,
    formatter: &CommandFormatter,
    now: Timestamp,
) -> String {
    let Submission { part, answer, .. } = &submission_report.submission;
    match &submission_report.outcome {
        SubmissionOutcome::AlreadyAccepted if !formatter.puzzle.parts().contains(part) => {
            "The last star is already accepted.".to_owned()
        }
        SubmissionOutcome::AlreadyAccepted => {
            format!("{answer} is right: it was already accepted.")
        }
        SubmissionOutcome::NotSent(reason) => {
            format!(
                "{answer} was not sent: {}",
                format_block_reason(reason, &submission_report.submission, formatter, now)
            )
        }
        SubmissionOutcome::Undelivered(error) => format!("{answer}: {error}"),
        SubmissionOutcome::OutcomeUnknown(error) => {
            format!("{answer}: {error}; {}", format_verdict_check_hint(formatter))
        }
        SubmissionOutcome::Responded(response) => {
            format_response(response, *part, answer, formatter)
        }
    }
}

/// Formats the reason why an answer is blocked.
pub fn format_block_reason(
    rejection: &BlockReason,
    submission: &Submission,
    formatter: &CommandFormatter,
    now: Timestamp,
) -> String {
    let Submission { part, answer, provenance } = submission;
    let manual_answer_hint = formatter.manual_answer_hint();
    match rejection {
        BlockReason::Cancelled => "it was cancelled".to_owned(),
        BlockReason::Changed(file) => format_file_changed(file),
        BlockReason::InvalidFormat(invalid) => format_answer_error(*invalid),
        BlockReason::ModifiedInput(file) => format!(
            "{}. If you edited it on purpose, {manual_answer_hint}",
            Notice::ModifiedInput(file.clone()).format_message(formatter)
        ),
        BlockReason::Zero => {
            format!(
                "a computed 0 nearly always comes from a stub; if it is right, \
                 {manual_answer_hint}"
            )
        }
        BlockReason::SameAsExampleAnswer => {
            format!("it is an example's answer too; if it really is yours, {manual_answer_hint}")
        }
        BlockReason::UncheckedPartTwo => format!(
            "part 1 is accepted, and no example has checked part 2; {} sends it",
            formatter.format_command("submit", " 2")
        ),
        BlockReason::Conflict(conflict) => {
            // Without an ANSWER, `submit` would send what the day computes.
            let typed = if provenance.is_none() { " ANSWER" } else { "" };
            let force = formatter.format_command("submit", &format!(" {part}{typed} --force"));
            format!("{} ({force} sends it anyway)", conflict.describe(answer))
        }
        BlockReason::PendingAttempt => {
            Notice::PendingAttempt(answer.clone()).format_message(formatter)
        }
        BlockReason::Cooldown(_) if formatter.is_in_watch => "a cooldown had begun".to_owned(),
        BlockReason::Cooldown(end) => {
            let left = format_duration(end.duration_since(now).unsigned_abs());
            format!("the cooldown has {left} left (--wait waits for it)")
        }
        BlockReason::RecordNotWritable(error) => format!("its verdict would be lost: {error}"),
        BlockReason::Error(error) => error.clone(),
    }
}

fn format_response(
    response: &SubmitResponse,
    part: Part,
    answer: &str,
    formatter: &CommandFormatter,
) -> String {
    let is_last_star = !formatter.puzzle.parts().contains(&part);
    match response {
        SubmitResponse::Right if is_last_star => {
            format!("That is right, and it is the last star of {}!", formatter.puzzle.year())
        }
        SubmitResponse::Right => format!("{answer} is right!"),
        SubmitResponse::Wrong { verdict, is_other_account_answer: true, wait } => format!(
            "{answer} is {verdict}, but right for someone else: is the input from this account?{}",
            format_retry_delay(*wait, formatter)
        ),
        SubmitResponse::Wrong { verdict, wait, .. } => {
            format!("{answer} is {verdict}{}", format_retry_delay(*wait, formatter))
        }
        SubmitResponse::TooRecent { wait } => format!(
            "{answer} was not judged: your last answer was too recent{}",
            format_retry_delay(*wait, formatter)
        ),
        SubmitResponse::WrongLevel if is_last_star => format!(
            "the last star needs all the year's others, and some are missing; {} and then {} show \
             which",
            formatter.format_year_command("sync"),
            formatter.format_year_command("status")
        ),
        SubmitResponse::WrongLevel => format!(
            "{answer} was not judged: part {part} is already solved, or not open yet; {} records \
             what the site has accepted",
            formatter.format_reload_command()
        ),
        SubmitResponse::Unknown(text) => format!(
            "the response to {answer} is unknown, so nothing was recorded; {}. The site \
             said:\n{text}",
            format_verdict_check_hint(formatter)
        ),
    }
}

/// `watch` counts the wait down on a line of its own.
fn format_retry_delay(wait: Option<Duration>, formatter: &CommandFormatter) -> String {
    match wait {
        Some(wait) if !formatter.is_in_watch => {
            format!("\nThe cooldown ends in {}; --wait waits for it.", format_duration(wait))
        }
        _ => String::new(),
    }
}

/// Formats the error for an answer that is stale because `file` changed.
pub fn format_file_changed(file: &str) -> String {
    format!("{file} has changed, so the answer must be computed again")
}

/// Formats an [`AnswerFormatError`].
pub fn format_answer_error(format_error: AnswerFormatError) -> String {
    match format_error {
        AnswerFormatError::Empty => "the answer is empty".to_owned(),
        AnswerFormatError::NotOneLine => {
            "expected the answer as one line, without control characters".to_owned()
        }
        AnswerFormatError::NotAscii(invalid) => format!(
            "the answer contains U+{:04X}, an invisible or unusual character; type it again",
            u32::from(invalid)
        ),
    }
}

/// Formats the `reason` why `part` has no answer.
pub fn format_no_answer(part: Part, reason: &NoAnswer, formatter: &CommandFormatter) -> String {
    let manual_answer_hint = formatter.manual_answer_hint();
    match reason {
        NoAnswer::ExampleFails(example) => format_example_failure(part, example),
        NoAnswer::NotRun => format!("part {part} has no result on your input yet"),
        NoAnswer::Unsolved => format!("part {part} is unsolved; write it, or {manual_answer_hint}"),
        NoAnswer::ReturnedNone => {
            format!("part {part} returned `None` on your input; fix that, or {manual_answer_hint}")
        }
        NoAnswer::Missing => {
            format!("the day has no function `part2`; write it, or {manual_answer_hint}")
        }
        NoAnswer::Failed(error) => {
            format!(
                "part {part} failed on the real input: {error}\nFix that, or {manual_answer_hint}"
            )
        }
        NoAnswer::Picture(picture) => format!(
            "the answer is a picture that has no recognizable letters; read them, and \
             {manual_answer_hint}\n\n{picture}"
        ),
    }
}

/// Returns a hint if a failing example used the real puzzle's default parameters, which looks like
/// a bug in the solution.
pub fn format_missing_params_hint(example: &ExampleRun, day: &DayCrate) -> Option<String> {
    let defaults = &example.part_run.defaults;
    if defaults.is_empty() {
        return None;
    }
    Some(format!(
        "If the page uses other values for example {}, add `{}` to it in {}.",
        example.number,
        defaults.format_params_call(),
        day.puzzle_file().display()
    ))
}

/// Returns a hint if the part returned an error or panicked on `example`. The cause is then more
/// likely in the code than in the example.
pub fn format_crash_hint(example: &ExampleRun, day: &DayCrate) -> Option<String> {
    let part_run = &example.part_run;
    part_run.result.error()?;
    let number = example.number;
    format_error_location_hint(part_run, RunInput::Example(number), day).or_else(|| {
        let file = day.puzzle_file();
        let file = file.display();
        Some(format!("Fix the error first. The text of example {number} is in {file}."))
    })
}

/// Returns the command that locates the error of `part_run`, if its exact line is unknown.
pub fn format_error_location_hint(
    part_run: &PartRun,
    run_input: RunInput,
    day: &DayCrate,
) -> Option<String> {
    if part_run.error_trace.as_ref()?.has_exact_location() {
        return None;
    }
    let example_flag = match run_input {
        RunInput::Example(number) => format!(" --example={number}"),
        RunInput::Real => String::new(),
    };
    Some(format!(
        "For the error's exact line, set RUST_BACKTRACE=1 and run `cargo run -p {} --profile \
         debugging -- {}{example_flag}`.",
        day.name, part_run.part
    ))
}

/// Formats the hint for fixing a wrong example outside `watch`.
pub fn format_wrong_example_hint(part: Part, day: &DayCrate) -> String {
    format!(
        "`cargo run -p {} -- {part}` shows what your input gives. If the example is wrong, delete \
         its `.part{part}(…)` in {}.",
        day.name,
        day.puzzle_file().display()
    )
}

fn format_example_failure(part: Part, example: &ExampleRun) -> String {
    let fails = format!("part {part} fails example {}", example.number);
    match (example.evaluate().error, example.part_run.result.error()) {
        (Some(mismatch), None) => format!("{fails}: {mismatch}"),
        (Some(error), Some(_)) => {
            let trace = example.part_run.error_trace.clone().unwrap_or_default();
            format!("{fails}, with no result: {error}\n{trace}").trim_end().to_owned()
        }
        (None, _) => format!("{fails}, with no answer"),
    }
}
