//! The panes below the results, and how far they are scrolled.

use std::fmt;

use aoc_core::Part;
use crossterm::event::KeyCode;

use crate::execution::RunInput;

const HORIZONTAL_SCROLL_STEP: usize = 8;

/// A scrollable pane.
#[derive(Clone, Copy, PartialEq)]
pub enum Pane {
    Puzzle,
    Compiler,
    CapturedOutput(Part, RunInput),
    Help,
}

impl Pane {
    /// Whether a run produces this pane's text.
    pub fn is_run_output(self) -> bool {
        matches!(self, Self::Compiler | Self::CapturedOutput(..))
    }
}

impl fmt::Display for Pane {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Puzzle => f.write_str("puzzle"),
            Self::Compiler => f.write_str("compiler"),
            Self::Help => f.write_str("help"),
            Self::CapturedOutput(part, run_input) => write!(f, "part {part} on {run_input}"),
        }
    }
}

/// The part of a pane that is on the screen.
#[derive(Clone, Copy)]
pub struct Viewport {
    pub pane: Pane,
    pub top: usize,
    /// The greatest `top` that still fills the pane.
    pub max_top: usize,
    pub height: usize,
    /// Whether a line extends beyond the right edge.
    pub is_wider: bool,
}

/// The selected pane and its scroll position.
#[derive(Default)]
pub struct Scroll {
    /// If this is `None`, the most relevant pane is displayed.
    pub pane: Option<Pane>,
    /// The chosen pane's first line, if the user has scrolled it.
    top: Option<usize>,
    pub left: usize,
    /// The description keeps its scroll position when other panes are selected.
    pub puzzle_top: usize,
}

impl Scroll {
    /// Chooses a pane, or none.
    pub fn select_pane(&mut self, pane: Option<Pane>) {
        self.pane = pane;
        self.top = None;
        self.left = 0;
    }

    /// Returns the first visible line of `pane`. Captured output shows its end, unless the user has
    /// scrolled.
    pub fn get_top_line(&self, pane: Pane, max_top: usize) -> usize {
        let top = match (pane, self.top) {
            (Pane::Puzzle, _) => self.puzzle_top,
            (_, Some(top)) if self.pane == Some(pane) => top,
            (Pane::Compiler | Pane::Help, _) => 0,
            (Pane::CapturedOutput(..), _) => max_top,
        };
        top.min(max_top)
    }

    /// Moves through the pane in `viewport`, if `key` is one for scrolling.
    pub fn handle_key(&mut self, key: KeyCode, viewport: Viewport) {
        let page = viewport.height.saturating_sub(1).max(1);
        match key {
            KeyCode::Left => self.left = self.left.saturating_sub(HORIZONTAL_SCROLL_STEP),
            KeyCode::Right if viewport.is_wider => self.left += HORIZONTAL_SCROLL_STEP,
            KeyCode::Up => self.go_to(viewport.top.saturating_sub(1), viewport),
            KeyCode::Down => self.go_to(viewport.top + 1, viewport),
            KeyCode::PageUp => self.go_to(viewport.top.saturating_sub(page), viewport),
            KeyCode::PageDown => self.go_to(viewport.top + page, viewport),
            KeyCode::Home => self.go_to(0, viewport),
            KeyCode::End => self.go_to(viewport.max_top, viewport),
            _ => {}
        }
    }

    fn go_to(&mut self, line: usize, viewport: Viewport) {
        let top = line.min(viewport.max_top);
        self.pane = Some(viewport.pane);
        match viewport.pane {
            Pane::Puzzle => self.puzzle_top = top,
            // Captured output that is scrolled to its end keeps following new lines.
            Pane::CapturedOutput(..) if top == viewport.max_top => self.top = None,
            _ => self.top = Some(top),
        }
    }
}
