//! Formats `watch`'s messages about submissions and runs.

use advent_protocol::TRIM_HINT;
use aoc_core::Part;

use super::style::{ERROR_STYLE, SUCCESS_STYLE, WARNING_STYLE, apply_style};
use crate::{
    commands::watch::state::{
        State, StatusMessage,
        examples::list_failing_examples,
        submit_candidate::{NotSubmittable, get_submittable},
    },
    duration::format_duration,
    execution::{ExampleRun, PartResults, RunInput},
    notice::Notice,
    submission::{BlockReason, Submission, messages},
};

/// Formats the outcome of the last submission, and the status of the next.
pub fn format_submission_status(state: &State) -> Vec<String> {
    let mut lines = format_last_report(state);
    lines.extend(state.dequeue_reason.iter().map(|reason| apply_style(WARNING_STYLE, reason)));
    let progress = match (
        state.in_flight_submission(),
        &state.queued,
        state.get_remaining_cooldown().map(format_duration),
    ) {
        (Some(Submission { answer, .. }), ..) if state.exit_reason.is_some() => {
            format!("Waiting for the verdict on {answer}. Ctrl-C aborts.")
        }
        (Some(Submission { part, .. }), ..) if !state.day.puzzle.parts().contains(part) => {
            "Claiming the last star.".to_owned()
        }
        (Some(Submission { part, answer, .. }), ..) => format!("Sending {answer} for part {part}."),
        (_, Some(queued), Some(left)) => format!("{} will be sent in {left}.", queued.answer),
        (_, Some(queued), None) if state.is_recomputing(queued) => {
            format!("{} will be sent if the new run gives it too.", queued.answer)
        }
        (_, Some(queued), None) => format!("{} is about to be sent.", queued.answer),
        (_, None, Some(left)) if state.puzzle_data.first_unsolved_part().is_some() => {
            format!("The cooldown has {left} left.")
        }
        _ => return lines,
    };
    lines.push(apply_style(WARNING_STYLE, &progress));
    lines
}

/// Formats the lines to print after leaving the alternate screen, so that every verdict is seen.
pub fn format_exit_summary(state: &State) -> Vec<String> {
    let mut lines = format_last_report(state);
    lines.extend(state.dequeue_reason.iter().map(|reason| apply_style(WARNING_STYLE, reason)));
    if let Some(queued) = &state.queued {
        lines.push(apply_style(
            WARNING_STYLE,
            &format!("{} was not sent, because you quit.", queued.answer),
        ));
    }
    if let Some(Submission { answer, .. }) = state.in_flight_submission() {
        let read = state.formatter.format_command("read", " --force");
        let warning = format!("{answer} has no verdict yet. {read} shows whether it was accepted.");
        lines.push(apply_style(WARNING_STYLE, &warning));
    }
    lines
}

fn format_last_report(state: &State) -> Vec<String> {
    let Some(submission_report) = &state.submission_report else { return Vec::new() };
    let style =
        if submission_report.outcome.is_right() { SUCCESS_STYLE.bold() } else { ERROR_STYLE };
    let mut lines = vec![apply_style(
        style,
        &messages::format_report(submission_report, &state.formatter, state.now),
    )];
    lines
        .extend(submission_report.notices.iter().filter_map(|notice| format_notice(notice, state)));
    lines
}

fn format_notice(notice: &Notice, state: &State) -> Option<String> {
    match notice {
        // These have dedicated messages, which are displayed while they apply.
        Notice::ExampleInserted(_) | Notice::PartTwoToAdd(_) | Notice::PendingAttempt(_) => None,
        Notice::NoExampleFound | Notice::NoCodeBlock(_) if state.puzzle_data.has_examples => None,
        _ => Some(apply_style(WARNING_STYLE, &notice.format_message(&state.formatter))),
    }
}

/// Formats the warnings and hints about the current run.
pub fn format_run_notices(state: &State) -> Vec<String> {
    let mut notes = Vec::new();
    for problem in state.puzzle_data.problem.iter().chain(&state.run.failure) {
        notes.push(apply_style(ERROR_STYLE, problem));
    }
    notes.extend(state.run.fix_hint.iter().map(|fix_hint| apply_style(WARNING_STYLE, fix_hint)));
    if state.run.has_read_stdin {
        let name = &state.day.name;
        let hint = format!("To type into it, use `cargo run -p {name}`.");
        notes.push(apply_style(
            WARNING_STYLE,
            &format!("The day reads stdin, which is empty here. {hint}"),
        ));
    }
    match get_submittable(state) {
        // Each pending attempt has a note of its own.
        Err(
            NotSubmittable::Blocked(_, BlockReason::PendingAttempt) | NotSubmittable::NoAnswer(_),
        )
        | Ok(_) => {}
        Err(blocked) => notes.push(apply_style(WARNING_STYLE, &blocked.format_message(state))),
    }
    if state.run.part_results.iter().any(PartResults::has_failed_on_one_line) {
        notes.push(apply_style(WARNING_STYLE, TRIM_HINT));
    }
    if let Some(example) = state.failing_example() {
        let mut hint = Vec::from_iter(messages::format_missing_params_hint(example, &state.day));
        hint.extend(messages::format_crash_hint(example, &state.day));
        hint.push(format_correction_hint(state, example));
        notes.extend(hint.iter().map(|line| apply_style(WARNING_STYLE, line)));
    } else if let Some(hint) = format_real_input_error_hint(state) {
        notes.push(apply_style(WARNING_STYLE, &hint));
    }
    notes
}

fn format_real_input_error_hint(state: &State) -> Option<String> {
    let mut part_runs = state.run.part_results.iter().filter_map(|results| results.real.as_ref());
    part_runs.find_map(|part_run| {
        messages::format_error_location_hint(part_run, RunInput::Real, &state.day)
    })
}

fn format_correction_hint(state: &State, example: &ExampleRun) -> String {
    let (number, part) = (example.number, example.part_run.part);
    if !state.formatter.is_in_watch {
        return messages::format_wrong_example_hint(part, &state.day);
    }
    let correction = format!("If the example is wrong, `e {number} ANSWER` corrects it");
    let is_open = state.puzzle_data.first_unsolved_part() == Some(part);
    match (is_open, list_failing_examples(state).len()) {
        (true, 1) => format!("{correction}, and `o` disables it."),
        (true, _) => format!("{correction}. `o` disables all that fail."),
        (false, 1) => "If the example is wrong, `o` disables it.".to_owned(),
        (false, _) => "If the examples are wrong, `o` disables all that fail.".to_owned(),
    }
}

/// Formats the notices that refer to interactive commands.
pub fn format_interactive_notices(state: &State) -> Vec<String> {
    let mut warnings = Vec::new();
    if state.in_flight_submission().is_none() {
        for answer in &state.puzzle_data.pending_answers {
            warnings.push(Notice::PendingAttempt(answer.clone()).format_message(&state.formatter));
        }
    }
    warnings.extend(format_part_two_hint(state));

    let mut notes: Vec<_> =
        warnings.iter().map(|warning| apply_style(WARNING_STYLE, warning)).collect();
    notes.extend(state.notices.iter().filter_map(|notice| format_status_message(notice, state)));
    notes
}

fn format_status_message(notice: &StatusMessage, state: &State) -> Option<String> {
    match notice {
        StatusMessage::Notice(notice) => format_notice(notice, state),
        StatusMessage::Failure(error) => Some(apply_style(ERROR_STYLE, error)),
    }
}

/// This stays until an example has an answer for part 2.
fn format_part_two_hint(state: &State) -> Option<String> {
    let puzzle = state.day.puzzle;
    let is_open = state.puzzle_data.first_unsolved_part() == Some(Part::Two)
        && puzzle.parts().contains(&Part::Two);
    // A background job may be adding the example right now.
    if !is_open || state.job.is_some() || state.run.day.as_ref()?.has_answer_for(Part::Two) {
        return None;
    }
    Some(
        Notice::PartTwoToAdd(state.puzzle_data.part_two_hint.clone()?)
            .format_message(&state.formatter),
    )
}
