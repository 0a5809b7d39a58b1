//! Writes the output of `draw` to the terminal.

use std::{
    io,
    time::{Duration, Instant},
};

use advent_terminal::AlternateScreenGuard;
use crossterm::{
    cursor::MoveTo,
    terminal::{self, Clear, ClearType},
};

use crate::commands::watch::{
    state::{State, event::Event, run_state::Phase},
    view::layout::draw,
};

/// This limits the redraw rate when a day prints continuously.
const MIN_REDRAW_INTERVAL: Duration = Duration::from_millis(15);

/// The terminal, and the lines that it currently displays.
pub struct Screen {
    _screen_guard: AlternateScreenGuard,
    painted: Vec<String>,
    painted_at: Instant,
    is_stale: bool,
}

impl Screen {
    /// Enters the alternate screen until this is dropped.
    pub fn enter() -> io::Result<Self> {
        Ok(Self {
            _screen_guard: AlternateScreenGuard::enter()?,
            painted: Vec::new(),
            painted_at: Instant::now(),
            is_stale: true,
        })
    }

    /// Returns a resize event if `state` has an outdated size. Not every terminal reports a resize.
    pub fn detect_resize(state: &State) -> Option<Event> {
        let (columns, rows) = terminal::size().ok()?;
        let columns = usize::from(columns);
        let rows = usize::from(rows);
        if columns == state.columns && rows == state.rows {
            return None;
        }
        Some(Event::Resized { columns, rows })
    }

    /// Marks the screen as stale if `event` may change it.
    pub fn invalidate_for(&mut self, event: &Event, state: &State) {
        let is_idle = matches!(state.run.phase, Phase::Done | Phase::BuildFailed)
            && state.get_remaining_cooldown().is_none();
        match event {
            Event::Tick(_) if is_idle => return,
            Event::Resized { .. } => self.painted.clear(),
            _ => {}
        }
        self.is_stale = true;
    }

    /// The time until [`Screen::redraw`] will draw, or `None` if the screen is up to date.
    pub fn time_until_redraw(&self) -> Option<Duration> {
        self.is_stale.then(|| MIN_REDRAW_INTERVAL.saturating_sub(self.painted_at.elapsed()))
    }

    /// Sends the rows that have changed.
    pub fn redraw(&mut self, state: &State) -> io::Result<()> {
        if self.time_until_redraw() != Some(Duration::ZERO) {
            return Ok(());
        }
        let lines = draw(state);
        let mut update = String::new();
        for (row, line) in (0..=u16::MAX).zip(&lines) {
            if self.painted.get(usize::from(row)) != Some(line) {
                update += &format!("{}{}{line}", MoveTo(0, row), Clear(ClearType::CurrentLine));
            }
        }
        self.painted = lines;
        self.painted_at = Instant::now();
        self.is_stale = false;
        advent_terminal::write_screen_update(update.as_bytes())
    }
}
