//! Resolves what `s` and `a` would submit. An answer is submittable if validation has no block
//! reason.

use aoc_core::Part;

use super::State;
use crate::{
    execution::NoAnswer,
    puzzle::FREE_STAR_ANSWER,
    submission::{BlockReason, Submission, SubmitOptions, messages, validation},
};

/// Why `s` would send nothing.
pub enum NotSubmittable {
    /// There is no answer, for this reason.
    NoAnswer(String),
    Blocked(Box<Submission>, BlockReason),
}

impl NotSubmittable {
    /// The reason as a message.
    pub fn format_message(&self, state: &State) -> String {
        match self {
            Self::NoAnswer(reason) => reason.clone(),
            Self::Blocked(submission, rejection) => {
                let reason = messages::format_block_reason(
                    rejection,
                    submission,
                    &state.formatter,
                    state.now,
                );
                format!("{} is blocked: {reason}", submission.answer)
            }
        }
    }
}

/// Returns the computed answer, if it is submittable.
pub fn get_submittable(state: &State) -> Result<Submission, NotSubmittable> {
    ensure_not_blocked(state, find_candidate(state).map_err(NotSubmittable::NoAnswer)?)
}

/// Returns what Enter submits while the line is `s`, or an error message.
pub fn resolve_submit(state: &State) -> Result<Submission, String> {
    let now = get_submittable(state).map_err(|reason| reason.format_message(state))?;
    match &state.candidate_at_keypress {
        Some(then) if then.part == now.part && then.answer == now.answer => Ok(now),
        _ => Err(format!(
            "{} became the current answer after you typed `s`; type it again",
            now.answer
        )),
    }
}

/// Returns what `a` submits for this `answer`, or an error message.
pub fn resolve_typed_answer(state: &State, answer: &str) -> Result<Submission, String> {
    state.ensure_same_part()?;
    let submission = Submission::from_typed(find_answerable_part(state)?, answer);
    ensure_not_blocked(state, submission).map_err(|reason| reason.format_message(state))
}

fn ensure_not_blocked(state: &State, submission: Submission) -> Result<Submission, NotSubmittable> {
    let Some(record) = &state.puzzle_data.record else {
        return Err(NotSubmittable::NoAnswer("the answer record can't be read".to_owned()));
    };
    // The screen names the part, so it is not implied.
    let options = SubmitOptions::default();
    match validation::find_block_reason(
        &submission,
        record,
        &state.puzzle_data.pending_answers,
        options,
    ) {
        Some(rejection) => Err(NotSubmittable::Blocked(Box::new(submission), rejection)),
        None => Ok(submission),
    }
}

/// The part that an answer can be given for now, or why there is none.
pub fn find_answerable_part(state: &State) -> Result<Part, String> {
    if let Some(queued) = &state.queued {
        return Err(format!("{} is queued already; Esc cancels it", queued.answer));
    }
    if let Some(sent) = state.in_flight_submission() {
        return Err(format!("{} is being sent", sent.answer));
    }
    state.puzzle_data.first_unsolved_part().ok_or_else(|| "both parts are accepted".to_owned())
}

fn find_candidate(state: &State) -> Result<Submission, String> {
    let part = find_answerable_part(state)?;
    if !state.day.puzzle.parts().contains(&part) {
        return Ok(Submission::from_typed(part, FREE_STAR_ANSWER));
    }
    if !state.params.is_empty() {
        return Err("an answer that was computed with --param can't be submitted".to_owned());
    }
    if state.examples_only {
        return Err("only the examples are run; `x` enables your input again".to_owned());
    }
    let computed =
        state.run.get_results(part).ok_or(NoAnswer::NotRun).and_then(Submission::from_results);
    computed.map_err(|reason| messages::format_no_answer(part, &reason, &state.formatter))
}
