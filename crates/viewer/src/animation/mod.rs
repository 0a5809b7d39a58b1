//! The terminal animation: keyboard input and playback timing.
//!
//! Work is done in short time slices between keyboard polls, so that keys are handled promptly in a
//! run of any length.

mod camera;
mod player;
mod prescan;
mod screen;

use std::time::{Duration, Instant};

use advent_terminal::{AlternateScreenGuard, exit_on_terminal_close, on_fatal_signal};
use anyhow::Result;
use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers};

use crate::{bounds::extend_bounds, frame_source::FrameSourceFactory};
use player::Player;
use prescan::Prescan;
use screen::Renderer;

const TIME_SLICE: Duration = Duration::from_millis(20);

/// With a poll of zero, crossterm on macOS never reads a key.
const MIN_POLL: Duration = Duration::from_millis(1);

/// Until the user selects a speed, a run takes at most about this many seconds.
const PLAYBACK_DURATION: usize = 30;

/// In frames a second. A short run starts slowly enough to follow each step.
const MIN_INITIAL_SPEED: usize = 4;
const MAX_SPEED: usize = 1 << 24;
/// At a higher speed than this many frames per second, frames are skipped.
const MAX_FRAME_RATE: usize = 32;

/// How far the End key goes at a time, since a run may be endless.
const MAX_JUMP: usize = 1_000_000;

/// Plays until the user quits.
pub fn animate(open_source: FrameSourceFactory) -> Result<()> {
    let mut playback = Playback {
        player: Player::start(open_source)?,
        prescan: Prescan::start(open_source)?,
        renderer: Renderer::default(),
        chosen_speed: None,
        paused: false,
        typed_number: None,
        due: Instant::now(),
    };
    on_fatal_signal(|| {})?;
    exit_on_terminal_close();
    let _terminal = AlternateScreenGuard::enter()?;
    playback.prescan.advance(TIME_SLICE);
    playback.due += playback.get_frame_interval();
    loop {
        // The prescan only samples the frames, so the current one may extend its bounding box.
        playback.prescan.bounds = extend_bounds(playback.prescan.bounds, playback.player.frame());
        playback.renderer.draw(
            &playback.player,
            playback.prescan.bounds,
            &playback.format_status(),
        )?;

        let busy = playback.player.is_seeking() || !playback.prescan.is_over();
        let mut timeout = if busy { MIN_POLL } else { TIME_SLICE };
        while event::poll(timeout)? {
            match event::read()? {
                Event::Key(key) if key.is_release() => {}
                Event::Key(key) if key.code == KeyCode::Esc && playback.typed_number.is_some() => {
                    playback.typed_number = None;
                }
                Event::Key(key) if is_quit_key(key) => {
                    return match playback.player.failure {
                        Some(failure) => Err(failure),
                        None => Ok(()),
                    };
                }
                Event::Key(key) => playback.handle_key(key.code)?,
                Event::Resize(..) => playback.renderer.invalidate(),
                _ => {}
            }
            timeout = MIN_POLL;
        }
        playback.run_time_slice()?;
    }
}

fn is_quit_key(key: KeyEvent) -> bool {
    matches!(key.code, KeyCode::Char('q' | 'Q') | KeyCode::Esc)
        || (key.code == KeyCode::Char('c') && key.modifiers == KeyModifiers::CONTROL)
}

struct Playback<'a> {
    player: Player<'a>,
    prescan: Prescan<'a>,
    renderer: Renderer,
    chosen_speed: Option<usize>,
    paused: bool,
    /// The digits so far, while the user types the number of a frame to go to.
    typed_number: Option<String>,
    /// When the next frame should appear.
    due: Instant,
}

impl Playback<'_> {
    fn handle_key(&mut self, key: KeyCode) -> Result<()> {
        let target = self.player.target();
        match key {
            KeyCode::Char(':') => self.typed_number = Some(String::new()),
            KeyCode::Char(digit @ '0'..='9') => {
                self.typed_number.get_or_insert_default().push(digit)
            }
            KeyCode::Backspace => {
                if let Some(digits) = &mut self.typed_number {
                    digits.pop();
                }
            }
            KeyCode::Enter => {
                if let Some(number) = self.typed_number.take().and_then(|text| text.parse().ok()) {
                    self.pause_at(number)?;
                }
            }
            KeyCode::Char(' ') => self.paused = !self.paused,
            KeyCode::Up => self.chosen_speed = Some((self.get_speed() * 2).min(MAX_SPEED)),
            KeyCode::Down => self.chosen_speed = Some((self.get_speed() / 2).max(1)),
            KeyCode::Right => self.pause_at(target.saturating_add(1))?,
            KeyCode::Left => self.pause_at(target.saturating_sub(1))?,
            KeyCode::Home | KeyCode::Char('g') => self.pause_at(0)?,
            KeyCode::End | KeyCode::Char('G') if self.prescan.is_complete => {
                self.pause_at(self.prescan.min_frame_count)?;
            }
            KeyCode::End | KeyCode::Char('G') => {
                self.pause_at(self.player.position() + MAX_JUMP)?;
            }
            KeyCode::Char('+' | '=') => self.renderer.camera.zoom_in(),
            KeyCode::Char('-') => self.renderer.camera.zoom_out(),
            KeyCode::Char('f') => self.renderer.camera.fit(),
            _ => {}
        }
        Ok(())
    }

    fn pause_at(&mut self, position: usize) -> Result<()> {
        self.paused = true;
        self.player.seek(position)
    }

    /// Seeks or plays for one time slice.
    fn run_time_slice(&mut self) -> Result<()> {
        let now = Instant::now();
        let interval = self.get_frame_interval();
        let playing = !self.paused && !self.player.is_seeking();
        while self.player.is_seeking() && now.elapsed() < TIME_SLICE {
            self.player.step_toward_target()?;
        }
        let step = (self.get_speed() / MAX_FRAME_RATE).max(1);
        while playing && self.due <= now && now.elapsed() < TIME_SLICE {
            if self.player.is_finished() || self.player.is_seeking() {
                break;
            }
            let position = self.player.position();
            self.player.play(step)?;
            if self.player.position() != position {
                self.due += interval;
            }
        }
        // After a pause or some slow frames, playback resumes at its speed without a burst.
        if !playing || self.due <= now {
            self.due = now + interval;
        }
        self.due = self.due.min(now + interval);
        if !self.player.is_seeking() {
            self.prescan.advance(TIME_SLICE);
        }
        Ok(())
    }

    fn get_speed(&self) -> usize {
        let fitting = (self.prescan.min_frame_count.div_ceil(PLAYBACK_DURATION))
            .clamp(MIN_INITIAL_SPEED, MAX_SPEED);
        self.chosen_speed.unwrap_or(fitting.next_power_of_two())
    }

    fn get_frame_interval(&self) -> Duration {
        Duration::from_secs(self.player.step() as u64) / self.get_speed() as u32
    }

    fn format_status(&self) -> String {
        match (&self.typed_number, &self.player.failure) {
            (Some(digits), _) => format!("go to frame {digits}_  (Enter)"),
            (_, Some(failure)) if self.player.is_finished() => format!("failed: {failure:#}"),
            _ => format!(
                "{}  {}/s  #{}",
                self.state_label(),
                self.get_speed(),
                self.player.position()
            ),
        }
    }

    fn state_label(&self) -> &'static str {
        if self.player.is_seeking() {
            "seeking"
        } else if self.player.is_finished() {
            "done"
        } else if self.paused {
            "paused"
        } else {
            "playing"
        }
    }
}
