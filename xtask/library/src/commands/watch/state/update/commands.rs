//! Executes each command, or stores its error.

use super::UpdateContext;
use crate::{
    commands::watch::state::{
        command::Command,
        event::BackgroundJob,
        examples::{resolve_disable_example, resolve_set_expected},
        panes::Pane,
        submit_candidate::{resolve_submit, resolve_typed_answer},
    },
    submission::Submission,
};

impl UpdateContext<'_> {
    /// Clears the line, and executes it if it is a command.
    pub(super) fn execute_line(&mut self) {
        let result = match Command::parse(&self.state.line.take()) {
            Ok(command) => self.execute_command(command),
            Err(reason) => Err(reason.to_owned()),
        };
        self.state.command_error = result.err();
    }

    fn execute_command(&mut self, command: Command) -> Result<(), String> {
        match command {
            Command::Run => {
                let chosen = self.state.scroll.pane;
                self.state.scroll.select_pane(chosen.filter(|pane| pane.is_run_output()));
                self.start_run();
            }
            Command::Submit => self.queue(resolve_submit(self.state)?),
            Command::Answer(answer) => self.queue(resolve_typed_answer(self.state, &answer)?),
            Command::ExamplesOnly => {
                self.state.examples_only = !self.state.examples_only;
                self.start_run();
            }
            Command::Read => {
                // An unsolved part may have been solved in the browser.
                self.start_user_job(BackgroundJob::Read {
                    force: self.state.puzzle_data.first_unsolved_part().is_some(),
                })?;
                self.state.scroll.select_pane(Some(Pane::Puzzle));
                self.state.scroll.puzzle_top = self.state.last_part_starts;
            }
            Command::Expect(number, answer) => {
                self.start_user_job(BackgroundJob::Correct(resolve_set_expected(
                    self.state, number, answer,
                )?))?;
            }
            Command::CommentOutAnswers(number) => {
                self.start_user_job(BackgroundJob::Correct(resolve_disable_example(
                    self.state, number,
                )?))?;
            }
            Command::Help => self.state.scroll.select_pane(Some(Pane::Help)),
            Command::Quit => self.quit(),
        }
        Ok(())
    }

    fn queue(&mut self, submission: Submission) {
        self.state.queued = Some(submission);
        self.state.dequeue_reason = None;
        self.state.notices.clear();
    }

    fn start_user_job(&mut self, job: BackgroundJob) -> Result<(), &'static str> {
        if self.state.job.is_some() {
            return Err("an earlier request or edit is still running; try again in a moment");
        }
        self.state.notices.clear();
        self.start(job);
        Ok(())
    }
}
