//! The state transitions when the user's files change.

use aoc_core::Part;

use super::UpdateContext;
use crate::{
    commands::watch::state::{
        event::Effect,
        panes::Pane,
        puzzle_data::PuzzleData,
        run_state::{Phase, RunState},
        scrollback::Scrollback,
    },
    puzzle::render_markdown,
};

const MAX_DESCRIPTION_WIDTH: usize = 100;

impl UpdateContext<'_> {
    /// Starts a new run.
    pub(super) fn start_run(&mut self) {
        self.state.run = RunState::new(self.state.run.number + 1, self.state.now);
        self.effects.push(Effect::Run);
    }

    /// Starts a new run, and clears the queued answer and the last command error.
    pub(super) fn handle_save(&mut self, is_solution: bool) {
        self.state.command_error = None;
        if is_solution {
            self.state.notices.clear();
            // The new run's errors or output are displayed, unless the user has selected an output
            // pane.
            let chosen = self.state.scroll.pane;
            if !matches!(chosen, Some(Pane::CapturedOutput(..))) {
                self.state.scroll.select_pane(None);
            } else if self.state.run.phase == Phase::BuildFailed {
                self.state.scroll.select_pane(chosen);
            }
        }
        self.dequeue("a file has changed");
        self.start_run();
    }

    /// Replaces the puzzle data with a reloaded copy.
    pub(super) fn set_puzzle_data(&mut self, puzzle_data: PuzzleData) {
        let before = std::mem::replace(&mut self.state.puzzle_data, puzzle_data);
        self.render_description();
        let has_started = self.state.run.number > 0;
        if !has_started && self.state.puzzle_data.page.is_none() {
            // A user who has never fetched the description here may have no cookie.
            self.state.has_requested_part_two =
                self.state.puzzle_data.first_unsolved_part() != Some(Part::One);
        }
        if self.state.puzzle_data.parts_on_page() > before.parts_on_page() {
            self.state.scroll.puzzle_top = self.state.last_part_starts;
            if has_started {
                self.state.scroll.select_pane(Some(Pane::Puzzle));
            }
        }
        if self.state.puzzle_data.first_unsolved_part() == before.first_unsolved_part() {
            return;
        }
        if let Some(part) = before.first_unsolved_part()
            && self.state.puzzle_data.has_star(part)
        {
            self.state.run.discard_unchecked_examples(part);
        }
        self.dequeue("the record shows another part as open");
        // Part 2 must not wait for a part 1 that is still running.
        let is_waiting = matches!(
            self.state.run.phase,
            Phase::Blocked | Phase::Building(_) | Phase::Running(Part::One, _)
        );
        if has_started && is_waiting {
            self.start_run();
        }
    }

    /// Lays the puzzle out again, after it or the width has changed.
    pub(super) fn render_description(&mut self) {
        let Some(page) = &self.state.puzzle_data.page else { return };
        let text =
            render_markdown(page.markdown(), self.state.columns.clamp(20, MAX_DESCRIPTION_WIDTH));
        self.state.last_part_starts =
            text.lines().position(|line| line.contains("--- Part Two")).unwrap_or(0);
        self.state.puzzle_text = Scrollback::from_text(&text);
    }
}
