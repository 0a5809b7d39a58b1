//! Decides when a queued submission is sent or dropped.

use super::UpdateContext;
use crate::{commands::watch::state::event::Effect, execution::Progress, submission::Submission};

impl UpdateContext<'_> {
    /// Applies a `progress` event. A result that differs from a waiting submission cancels it.
    /// Validation can't detect that change if it comes from a file that the day opens at run time.
    pub(super) fn on_event(&mut self, progress: Progress) {
        let is_result = matches!(progress, Progress::PartFinished(_) | Progress::Finished(_));
        self.state.run.on_event(progress, self.state.now, self.state.columns);
        if !is_result {
            return;
        }
        if self.state.queued.as_ref().is_some_and(|queued| self.is_contradicted(queued)) {
            self.dequeue("a new run gave another result");
        }
        if self.state.in_flight_submission().is_some_and(|waiting| self.is_contradicted(waiting)) {
            self.effects.push(Effect::Cancel);
        }
    }

    /// Drops the queued answer, and stores the `reason` for display.
    pub(super) fn dequeue(&mut self, reason: &str) {
        if let Some(Submission { answer, .. }) = self.state.queued.take() {
            self.state.dequeue_reason =
                Some(format!("{answer} is no longer queued, because {reason}."));
        }
    }

    /// Takes the queued answer, once no cooldown and no run blocks it.
    pub(super) fn take_due_submission(&mut self) -> Option<Submission> {
        let queued = self.state.queued.as_ref()?;
        if self.state.get_remaining_cooldown().is_some() || self.state.is_recomputing(queued) {
            return None;
        }
        self.state.queued.take()
    }

    fn is_contradicted(&self, submission: &Submission) -> bool {
        let state = &*self.state;
        if submission.provenance.is_none() || state.examples_only {
            return false;
        }
        let latest =
            state.run.get_results(submission.part).and_then(|results| results.get_answer().ok());
        state.run.has_finished_part(submission.part) && latest.as_ref() != Some(&submission.answer)
    }
}
