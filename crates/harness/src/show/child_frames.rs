//! A frame source for a part's calls of `show`. The part runs in a child process, which blocks while
//! its frames are not read.

use std::time::Duration;

use advent_protocol::{
    Child, ChildEvent, ChildRequest, ChildSpawner, FrameSelection, PartRun, Task,
    validate_param_keys,
};
use advent_viewer::{FramePoll, FrameSource, LazyFrame};
use anyhow::{Context, Result, bail};
use aoc_core::{Frame, Grid, NoFrames};

use crate::{entry::Entry, request::View};

/// One run of the part.
pub struct ChildFrameSource<'a> {
    /// `None` once the part has ended.
    child: Option<Child>,
    view: &'a View,
    entry: &'a Entry,
    task: &'a Task,
    count: usize,
}

impl<'a> ChildFrameSource<'a> {
    /// Starts the part.
    pub fn start(
        spawner: &ChildSpawner,
        entry: &'a Entry,
        task: &'a Task,
        view: &'a View,
        selection: FrameSelection,
    ) -> Result<Self> {
        let request = match view {
            View::Trace => ChildRequest::Trace(task.clone()),
            View::Animate | View::Draw(_) => ChildRequest::Show(task.clone(), selection),
        };
        Ok(Self { child: Some(spawner.start(request)?), view, entry, task, count: 0 })
    }

    /// Only a trace shows prints. The other views run the part twice, and an animation needs the
    /// screen to itself.
    fn forward_stderr(&self, bytes: &[u8]) {
        if matches!(self.view, View::Trace) {
            advent_terminal::forward_stderr(bytes);
        }
    }

    /// Returns how the child ended.
    fn finish_child(&mut self) -> Result<String> {
        let child = self.child.take().context("the part has ended already")?;
        let (cause, remaining_stderr) = child.finish()?;
        self.forward_stderr(&remaining_stderr);
        Ok(cause)
    }

    /// A part that showed nothing may still have drawn its answer.
    fn handle_part_end(&mut self, part_run: &PartRun) -> Result<FramePoll> {
        if let Some(error) = part_run.result.error() {
            let trace = part_run.error_trace.clone().unwrap_or_default();
            bail!("{}", format!("{error}\n{trace}").trim_end());
        }
        if self.entry.uses_solution_macro() {
            validate_param_keys(&self.task.params, std::slice::from_ref(part_run))?;
        }
        let answer = part_run.answer();
        match (self.count, self.view, answer.text()) {
            (1.., ..) => Ok(FramePoll::End),
            (0, View::Draw(_), Some(text)) if answer.is_picture() => {
                let grid = Grid::parse_padded(&text.replace('█', "#").replace('░', "."), '.')?;
                let frame = Frame::new(answer.letters().unwrap_or_default()).show_grid(&grid);
                self.count = 1;
                Ok(FramePoll::Frame(LazyFrame::Decoded(frame)))
            }
            _ => Err(NoFrames::default().into()),
        }
    }
}

impl FrameSource for ChildFrameSource<'_> {
    fn poll_frame(&mut self, timeout: Duration) -> Result<FramePoll> {
        let Some(child) = &mut self.child else { return Ok(FramePoll::End) };
        match child.poll_event(timeout)? {
            ChildEvent::FrameCount(count) => self.count = count,
            ChildEvent::Frame(bytes) => return Ok(FramePoll::Frame(LazyFrame::Encoded(bytes))),
            ChildEvent::PartFinished(part_run) => {
                self.finish_child()?;
                return self.handle_part_end(&part_run);
            }
            ChildEvent::Stderr(bytes) => self.forward_stderr(&bytes),
            _ if child.has_closed() => bail!("the part {}", self.finish_child()?),
            _ => {}
        }
        Ok(FramePoll::Pending)
    }

    fn frame_count(&self) -> usize {
        self.count
    }

    fn can_skip_frames(&self) -> bool {
        true
    }
}
