//! The sources of frames: a day's iterator, or a child process that calls `show`.

use std::time::Duration;

use advent_protocol::FrameSelection;
use anyhow::Result;
use aoc_core::{Frame, Frames};

use crate::encoding::decode_frame;

/// Starts a run from its beginning. A source only moves forward, so this is also how to seek back.
pub type FrameSourceFactory<'a> = &'a dyn Fn(FrameSelection) -> Result<Box<dyn FrameSource + 'a>>;

/// A frame that may still be in the compact form in which a child process sent it.
pub enum LazyFrame {
    /// A frame that was built in this process.
    Decoded(Frame),
    /// One line of JSON, without its line ending.
    Encoded(Vec<u8>),
}

impl LazyFrame {
    pub(crate) fn decode(self) -> Result<Frame> {
        match self {
            Self::Decoded(frame) => Ok(frame),
            Self::Encoded(bytes) => decode_frame(&bytes),
        }
    }
}

/// The result of polling a [`FrameSource`].
pub enum FramePoll {
    /// The frame at index `frame_count() - 1`, with the persistent marks of any skipped frames.
    Frame(LazyFrame),
    /// The next frame is not ready yet.
    Pending,
    /// The run has ended.
    End,
}

/// A run's frames, in order.
pub trait FrameSource {
    /// Returns the next frame, if it is ready within about `timeout`.
    fn poll_frame(&mut self, timeout: Duration) -> Result<FramePoll>;

    /// The number of frames so far, including the skipped ones.
    fn frame_count(&self) -> usize;

    /// Whether it yields only the selected frames. Otherwise it yields all of them.
    fn can_skip_frames(&self) -> bool;

    /// A lower bound on the number of frames that are still to come.
    fn min_remaining_frames(&self) -> usize {
        0
    }

    /// Blocks until the next frame, and returns `None` at the end. While it waits, it calls
    /// `on_progress` with the frame count.
    fn wait_for_frame(
        &mut self,
        on_progress: &mut dyn FnMut(usize) -> Result<()>,
    ) -> Result<Option<LazyFrame>> {
        loop {
            match self.poll_frame(Duration::from_secs(1))? {
                FramePoll::Frame(frame) => return Ok(Some(frame)),
                FramePoll::Pending => on_progress(self.frame_count())?,
                FramePoll::End => return Ok(None),
            }
        }
    }
}

/// The source for a day's `frames` method. An iterator builds every frame, so none is skipped.
pub struct IteratorSource<'a> {
    frames: Frames<'a>,
    frame_count: usize,
}

impl<'a> IteratorSource<'a> {
    /// Wraps an iterator that is at its first frame.
    pub fn new(frames: Frames<'a>) -> Self {
        Self { frames, frame_count: 0 }
    }
}

impl FrameSource for IteratorSource<'_> {
    fn poll_frame(&mut self, _: Duration) -> Result<FramePoll> {
        let Some(frame) = self.frames.next() else { return Ok(FramePoll::End) };
        self.frame_count += 1;
        Ok(FramePoll::Frame(LazyFrame::Decoded(frame)))
    }

    fn frame_count(&self) -> usize {
        self.frame_count
    }

    fn can_skip_frames(&self) -> bool {
        false
    }

    fn min_remaining_frames(&self) -> usize {
        self.frames.size_hint().0
    }
}

/// Creates a source for a test.
#[cfg(test)]
pub fn source_from_iter(
    frames: impl Iterator<Item = Frame> + 'static,
) -> Result<Box<dyn FrameSource>> {
    Ok(Box::new(IteratorSource::new(Box::new(frames))))
}
