//! Applies one event to the state. It does no I/O, and reads no clock.

mod background_jobs;
mod commands;
mod file_changes;
mod keys;
mod queue;

use super::{
    ExitReason, State,
    event::{Effect, Event},
};

/// Applies `event` to `state`, and returns the effects to perform.
pub fn update(state: &mut State, event: Event) -> Vec<Effect> {
    let mut change = UpdateContext { state, effects: Vec::new() };
    change.apply(event);
    change.start_due_job();
    change.effects
}

/// The state while an event is applied to it, and the effects so far.
struct UpdateContext<'a> {
    state: &'a mut State,
    effects: Vec<Effect>,
}

impl UpdateContext<'_> {
    fn apply(&mut self, event: Event) {
        let state = &mut *self.state;
        match event {
            Event::Key(key) => self.handle_key(key),
            Event::Paste(text) => self.paste(&text),
            Event::Resized { columns, rows } => {
                state.columns = columns;
                state.rows = rows;
                state.run.wrap_compiler_output(columns);
                self.render_description();
            }
            Event::ViewportChanged(viewport) => state.viewport = viewport,
            Event::ShutdownRequested => self.quit(),
            Event::Tick(now) => state.now = now,
            Event::Saved { is_solution } => self.handle_save(is_solution),
            Event::PuzzleData(puzzle_data) => self.set_puzzle_data(*puzzle_data),
            Event::RunState(number, progress) if number == state.run.number => {
                self.on_event(progress)
            }
            Event::RunState(..) => {}
            Event::Submitted(submission_report) => self.end_submission(*submission_report),
            Event::JobFinished(result) => self.end_job(result),
            Event::Crashed => state.exit_reason = Some(ExitReason::Crashed),
        }
    }
}
