//! Reads ahead of the animation, to find the run's length and its bounding box.

use std::{
    iter,
    time::{Duration, Instant},
};

use advent_protocol::FrameSelection;
use anyhow::Result;
use aoc_core::Bounds;

use crate::{
    bounds,
    frame_source::{FramePoll, FrameSource, FrameSourceFactory},
};

/// A run may be infinite, so the prescan stops after decoding this many frames, or after this time.
const MAX_DECODED_FRAMES: usize = 2_000_000;
const MAX_TIME: Duration = Duration::from_secs(15);

/// What is known about the whole run so far.
pub struct Prescan<'a> {
    /// Dropped when the prescan ends, which frees the day's memory.
    source: Option<Box<dyn FrameSource + 'a>>,
    decoded_count: usize,
    elapsed: Duration,
    /// A lower bound on the run's length.
    pub min_frame_count: usize,
    /// Whether `min_frame_count` is the exact length.
    pub is_complete: bool,
    pub bounds: Option<Bounds>,
}

impl<'a> Prescan<'a> {
    /// Starts a run of its own. The bounding box is sampled at geometrically spaced indexes,
    /// because the length is not known yet.
    pub fn start(open_source: FrameSourceFactory<'a>) -> Result<Self> {
        let indexes = iter::successors(Some(0_usize), |index| index.checked_add(1 + index / 4));
        let source = open_source(FrameSelection::Listed(indexes.collect()))?;
        Ok(Self {
            min_frame_count: source.min_remaining_frames(),
            source: Some(source),
            decoded_count: 0,
            elapsed: Duration::ZERO,
            is_complete: false,
            bounds: None,
        })
    }

    /// Whether it has reached the end of the run, or a limit.
    pub fn is_over(&self) -> bool {
        self.source.is_none()
    }

    /// Reads ahead for about `slice`.
    pub fn advance(&mut self, slice: Duration) {
        let start = Instant::now();
        while let Some(source) = &mut self.source
            && start.elapsed() < slice
        {
            let poll = source.poll_frame(slice.saturating_sub(start.elapsed()));
            self.min_frame_count = self.min_frame_count.max(source.frame_count());
            match poll {
                Ok(FramePoll::Pending) => {}
                Ok(FramePoll::Frame(frame)) => {
                    self.decoded_count += 1;
                    if let Ok(frame) = frame.decode() {
                        self.bounds = bounds::extend_bounds(self.bounds, &frame);
                    }
                }
                // The player reports an error when it reaches it.
                Ok(FramePoll::End) | Err(_) => self.is_complete = true,
            }
            if self.is_complete
                || self.decoded_count >= MAX_DECODED_FRAMES
                || self.elapsed >= MAX_TIME
            {
                self.source = None;
            }
        }
        self.elapsed += start.elapsed();
    }
}
