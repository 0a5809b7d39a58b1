//! Executes a background job on its own thread, with the same code as `submit` and `read`.

use anyhow::Result;
use aoc_core::store::Store;

use crate::{
    commands::watch::state::event::{BackgroundJob, Event},
    fetching,
    notice::Notice,
    submission::{CancellationToken, SubmitOptions, submitter::Submitter},
    workspace::{Correction, DayCrate, Workspace, edit_puzzle_file},
};

/// Returns the job's completion event. A cancelled submission has none, because the cancelling
/// thread has already reported it.
pub fn execute(
    job: BackgroundJob,
    store: &Store,
    workspace: &Workspace,
    day: &DayCrate,
    cancellation: CancellationToken,
) -> Option<Event> {
    match job {
        BackgroundJob::Submit(submission) => {
            let options = SubmitOptions::default();
            let submitter =
                Submitter { store, puzzle: day.puzzle, options, cancellation, announce: &|| {} };
            let submission_report = submitter.send(submission);
            if !submitter.cancellation.try_commit() {
                return None;
            }
            Some(Event::Submitted(Box::new(submission_report)))
        }
        BackgroundJob::Read { force } => {
            let loaded = store.ensure_writable().and_then(|it| {
                fetching::description::load_or_fetch_description(it, day.puzzle, force)
            });
            Some(to_finished_event(loaded.map(|loaded| loaded.notices)))
        }
        BackgroundJob::Correct(correction) => {
            let edited =
                edit_puzzle_file(workspace, day, |file| file.apply_correction(&correction));
            let file = day.puzzle_file();
            Some(to_finished_event(edited.map(|_| match correction {
                Correction::Expect(..) => Vec::new(),
                Correction::CommentOutAnswers(_) => vec![Notice::CommentOutAnswers(file)],
                Correction::RestrictToOtherPart(_) => vec![Notice::RestrictedToOtherPart(file)],
                Correction::CommentOut(_) => vec![Notice::CommentedOut(file)],
            })))
        }
    }
}

fn to_finished_event(result: Result<Vec<Notice>>) -> Event {
    Event::JobFinished(result.map_err(|error| format!("{error:#}")))
}
