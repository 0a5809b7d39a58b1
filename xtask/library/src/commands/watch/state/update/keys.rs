//! Handles key presses. Most keys only edit the line, which Enter executes.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::UpdateContext;
use crate::commands::watch::state::{
    ExitReason, command::Command, event::Effect, submit_candidate::get_submittable,
};

impl UpdateContext<'_> {
    /// Acts on a key.
    pub(super) fn handle_key(&mut self, key: KeyEvent) {
        if matches!(key.code, KeyCode::Char('c' | 'C'))
            && key.modifiers.contains(KeyModifiers::CONTROL)
        {
            match self.state.exit_reason {
                None => self.quit(),
                Some(_) => self.state.exit_reason = Some(ExitReason::ForcedQuit),
            }
            return;
        }
        if self.state.exit_reason.is_some() {
            return;
        }
        self.record_current_part();
        let was_submit = self.is_line_submit();
        if self.state.line.handle_key(key) {
            self.record_candidate(was_submit);
            return;
        }
        match key.code {
            // A terminal sends Esc and a key that follows it closely as that key with Alt.
            _ if key.modifiers.contains(KeyModifiers::ALT) => self.handle_escape(),
            KeyCode::Enter if !key.modifiers.contains(KeyModifiers::CONTROL) => self.execute_line(),
            KeyCode::Esc => self.handle_escape(),
            KeyCode::Tab | KeyCode::BackTab => self.cycle_pane(key.code == KeyCode::Tab),
            other => {
                if let Some(viewport) = self.state.viewport {
                    self.state.scroll.handle_key(other, viewport);
                }
            }
        }
    }

    /// Puts pasted text into the line.
    pub(super) fn paste(&mut self, text: &str) {
        self.record_current_part();
        let was_submit = self.is_line_submit();
        self.state.line.paste(text);
        self.record_candidate(was_submit);
    }

    /// `a`, `e` and `o` apply to the part that was current when their line was started.
    fn record_current_part(&mut self) {
        if self.state.line.text().is_empty() {
            self.state.part_at_line_start = self.state.puzzle_data.first_unsolved_part();
        }
    }

    fn is_line_submit(&self) -> bool {
        Command::parse(self.state.line.text()) == Ok(Command::Submit)
    }

    /// `s` submits the answer that was displayed when the line became `s`, and never a later one.
    fn record_candidate(&mut self, was_submit: bool) {
        if !was_submit && self.is_line_submit() {
            self.state.candidate_at_keypress = get_submittable(self.state).ok();
        }
    }

    fn handle_escape(&mut self) {
        let had_text = !self.state.line.take().is_empty();
        if self.state.queued.is_some() {
            self.dequeue("you pressed Esc");
        } else if self.state.in_flight_submission().is_some() {
            self.effects.push(Effect::Cancel);
        } else if !had_text {
            self.state.scroll.select_pane(None);
        }
    }

    fn cycle_pane(&mut self, is_forward: bool) {
        let mut panes: Vec<_> = self.state.list_panes().into_iter().map(|(pane, _)| pane).collect();
        if !is_forward {
            panes.reverse();
        }
        let shown = self.state.find_visible_pane().map(|(pane, _)| pane);
        let next = panes.iter().position(|&pane| Some(pane) == shown).map_or(0, |index| index + 1);
        self.state.scroll.select_pane(panes.get(next).or(panes.first()).copied());
    }
}
