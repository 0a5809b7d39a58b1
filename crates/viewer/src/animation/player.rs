//! The playback position, with the marks that are visible there.

use std::{
    collections::{HashMap, VecDeque},
    time::Duration,
};

use advent_protocol::FrameSelection;
use anyhow::{Context, Error, Result};
use aoc_core::{Coord, Frame, Mark};

use crate::frame_source::{FramePoll, FrameSource, FrameSourceFactory};

/// The size of the frame history, in marks: about 50 MB. Seeking further back restarts the source.
const MAX_HISTORY_MARKS: usize = 2_000_000;

/// How long to wait for a frame before polling the keyboard.
const POLL_TIMEOUT: Duration = Duration::from_millis(5);

/// The number of frames before a seek's target that are fetched too, so that stepping back is fast.
const SEEK_WINDOW: usize = 24;

/// The current frame, with the persistent marks up to it.
pub struct Player<'a> {
    open_source: FrameSourceFactory<'a>,
    source: Box<dyn FrameSource + 'a>,
    /// The distance between the indexes of the frames that `source` yields.
    step: usize,
    /// The most recent frames, including the current one.
    history: VecDeque<HistoryEntry>,
    history_size: usize,
    /// The position of the current frame in `history`.
    cursor: usize,
    target: usize,
    /// Whether `history` is from the previous source. It is displayed until a new frame arrives.
    is_restarting: bool,
    is_exhausted: bool,
    /// The length of the run, once a source has ended.
    frame_count: Option<usize>,
    pub kept: HashMap<Coord, Mark>,
    /// The error that ended the frames early. The earlier frames remain viewable.
    pub failure: Option<Error>,
}

struct HistoryEntry {
    index: usize,
    frame: Frame,
    /// What each of the frame's kept marks covered, so that it can be undone.
    covered: Vec<Option<Mark>>,
}

impl HistoryEntry {
    fn new(index: usize, mut frame: Frame) -> Self {
        frame.trace = None;
        Self { index, frame, covered: Vec::new() }
    }

    /// Estimates the memory use, in marks. An empty frame takes about ten.
    fn estimate_size(&self) -> usize {
        10 + self.frame.shown.len() + 2 * self.frame.kept.len()
    }

    fn apply(&mut self, kept: &mut HashMap<Coord, Mark>) {
        self.covered = self.frame.kept.iter().map(|&mark| kept.insert(mark.at, mark)).collect();
    }

    fn undo(&self, kept: &mut HashMap<Coord, Mark>) {
        for (mark, covered) in self.frame.kept.iter().zip(&self.covered).rev() {
            match covered {
                Some(covered) => kept.insert(mark.at, *covered),
                None => kept.remove(&mark.at),
            };
        }
    }
}

impl<'a> Player<'a> {
    /// Waits for the first frame, and creates a player at it.
    pub fn start(open_source: FrameSourceFactory<'a>) -> Result<Self> {
        let mut source = open_source(FrameSelection::every(0, 1))?;
        let first =
            source.wait_for_frame(&mut |_| Ok(()))?.context("the day produced no frames")?;
        let mut player = Self {
            open_source,
            source,
            step: 1,
            history: VecDeque::new(),
            history_size: 0,
            cursor: 0,
            target: 0,
            is_restarting: true,
            is_exhausted: false,
            frame_count: None,
            kept: HashMap::new(),
            failure: None,
        };
        player.push_frame(first.decode()?);
        Ok(player)
    }

    /// The frame at the current position.
    pub fn frame(&self) -> &Frame {
        &self.history[self.cursor].frame
    }

    /// The 0-based index of the current frame.
    pub fn position(&self) -> usize {
        self.history[self.cursor].index
    }

    /// The index that the player is at, or is seeking to.
    pub fn target(&self) -> usize {
        self.target
    }

    /// The number of frames that one call of [`Player::play`] advances by.
    pub fn step(&self) -> usize {
        self.step
    }

    /// Whether it has yet to reach its target.
    pub fn is_seeking(&self) -> bool {
        self.is_restarting || self.position() != self.target
    }

    /// Whether it is at the last frame of a run that has ended.
    pub fn is_finished(&self) -> bool {
        !self.is_seeking() && self.frame_count.is_some_and(|count| self.position() + 1 >= count)
    }

    /// Starts seeking to `target`. [`Player::step_toward_target`] continues, one frame at a time.
    pub fn seek(&mut self, target: usize) -> Result<()> {
        self.target = target.min(self.frame_count.map_or(usize::MAX, |count| count - 1));
        let last_index = self.history[self.history.len() - 1].index;
        let is_reachable = if !self.source.can_skip_frames() {
            self.is_restarting || self.target >= self.history[0].index
        } else if self.target > last_index {
            !self.is_restarting && self.step == 1 && self.target - last_index <= SEEK_WINDOW
        } else {
            !self.is_restarting && self.history.iter().any(|entry| entry.index == self.target)
        };
        if is_reachable { Ok(()) } else { self.restart(self.target.saturating_sub(SEEK_WINDOW), 1) }
    }

    /// Advances by `step` frames if the source can skip frames, and otherwise by one.
    pub fn play(&mut self, step: usize) -> Result<()> {
        if step != self.step && self.source.can_skip_frames() {
            return self.restart(self.position(), step);
        }
        self.advance();
        self.target = self.position();
        if self.is_exhausted && self.cursor + 1 == self.history.len() {
            // The last frame may lie between two steps.
            self.seek(usize::MAX)?;
        }
        Ok(())
    }

    /// Moves one frame toward the target. A target past the end becomes the last frame.
    pub fn step_toward_target(&mut self) -> Result<()> {
        if !self.is_restarting && self.target < self.position() {
            self.history[self.cursor].undo(&mut self.kept);
            self.cursor -= 1;
            return Ok(());
        }
        self.advance();
        match self.frame_count {
            Some(count) if self.is_exhausted && self.target >= count => self.seek(self.target),
            _ => Ok(()),
        }
    }

    fn restart(&mut self, first_index: usize, step: usize) -> Result<()> {
        self.source = (self.open_source)(FrameSelection::every(first_index, step))?;
        self.step = step;
        self.is_restarting = true;
        self.is_exhausted = false;
        Ok(())
    }

    /// Moves to the next frame, if it is in the history or arrives within the timeout.
    fn advance(&mut self) {
        if self.is_restarting || self.cursor + 1 == self.history.len() {
            if !self.is_exhausted
                && let Err(error) = self.fetch_frame()
            {
                self.failure = Some(error);
                self.handle_source_end();
            }
        } else {
            self.apply_next_entry();
        }
    }

    fn fetch_frame(&mut self) -> Result<()> {
        match self.source.poll_frame(POLL_TIMEOUT)? {
            FramePoll::Frame(frame) => self.push_frame(frame.decode()?),
            FramePoll::Pending => {}
            FramePoll::End => self.handle_source_end(),
        }
        Ok(())
    }

    fn handle_source_end(&mut self) {
        self.is_exhausted = true;
        let count = self.source.frame_count();
        // If the source ended without a frame that it should have sent, the player stays here.
        let has_lost_frames = self.step == 1 && self.target < count && self.is_seeking();
        if count == 0 || has_lost_frames {
            self.is_restarting = false;
            self.target = self.position();
            self.frame_count = Some(self.target + 1);
        } else {
            self.frame_count = Some(count);
        }
    }

    /// Appends the frame that the source has just yielded, and moves to it.
    fn push_frame(&mut self, frame: Frame) {
        let mut entry = HistoryEntry::new(self.source.frame_count() - 1, frame);
        if std::mem::take(&mut self.is_restarting) {
            self.kept.clear();
            entry.apply(&mut self.kept);
            self.history_size = entry.estimate_size();
            self.history = [entry].into();
            self.cursor = 0;
        } else {
            self.history_size += entry.estimate_size();
            self.history.push_back(entry);
            self.apply_next_entry();
        }
    }

    fn apply_next_entry(&mut self) {
        self.cursor += 1;
        self.history[self.cursor].apply(&mut self.kept);
        while self.history_size > MAX_HISTORY_MARKS
            && self.cursor > 0
            && let Some(oldest) = self.history.pop_front()
        {
            self.history_size -= oldest.estimate_size();
            self.cursor -= 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use aoc_core::Color;

    use super::*;
    use crate::frame_source::source_from_iter;

    fn go_to(player: &mut Player, position: usize) {
        player.seek(position).unwrap();
        while player.is_seeking() {
            player.step_toward_target().unwrap();
        }
    }

    #[test]
    fn stepping_back_undoes_persistent_marks() {
        let open_source = |_| {
            source_from_iter((0..3).map(|x| {
                Frame::new(x.to_string()).keep([Mark::new(Coord::new(x, 0), '#', Color::Blue)])
            }))
        };
        let mut player = Player::start(&open_source).unwrap();
        (0..5).for_each(|_| player.play(1).unwrap());
        assert_eq!(
            (&*player.frame().caption, player.kept.len(), player.is_finished()),
            ("2", 3, true)
        );
        go_to(&mut player, 1);
        assert_eq!(
            (&*player.frame().caption, player.kept.len(), player.is_finished()),
            ("1", 2, false)
        );
    }

    #[test]
    fn only_seek_before_history_restarts_source() {
        let replays = Cell::new(0);
        let open_source = |_| {
            replays.set(replays.get() + 1);
            source_from_iter(('a'..='z').map(|glyph| {
                let mark = Mark::new(Coord::ORIGIN, glyph, Color::Blue);
                Frame::new(glyph).keep([mark]).show(vec![mark; MAX_HISTORY_MARKS / 10])
            }))
        };
        let mut player = Player::start(&open_source).unwrap();
        for (position, glyph, replayed) in [(99, 'z', 1), (20, 'u', 1), (22, 'w', 1), (2, 'c', 2)] {
            go_to(&mut player, position);
            assert_eq!((player.kept[&Coord::ORIGIN].glyph, replays.get()), (glyph, replayed));
        }
    }
}
