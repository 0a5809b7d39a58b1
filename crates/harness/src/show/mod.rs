//! Hands one part's frames to the viewer.

mod child_frames;

use advent_protocol::Task;
use advent_viewer::{FrameSource, FrameSourceFactory, IteratorSource};
use anyhow::{Context, Result, anyhow};
use aoc_core::{NoFrames, Part};

use crate::{entry::Entry, job::Job, panics, request::View, run::create_self_spawner, stack};
use child_frames::ChildFrameSource;

/// Shows `part` of the job: the frames that the day's `frames` yields or, if it has no such method,
/// the part's calls of `show`.
pub fn show(view: &View, job: &Job, part: Part) -> Result<()> {
    let task = job.task.as_ref().map_err(|error| anyhow!("{error:#}"))?;
    let shown = stack::run_on_large_stack(|| {
        panics::catch_panic(|| show_own_frames(view, &job.entry, task, part))
    });
    match shown {
        Err(error) if error.is::<NoFrames>() => {
            show_calls(view, &job.entry, task).context(job.entry.puzzle)
        }
        shown => shown,
    }
}

fn show_own_frames(view: &View, entry: &Entry, task: &Task, part: Part) -> Result<()> {
    let (text, params) = entry.load(task)?;
    let parsed = (entry.parse)(&text).with_context(|| task.name.clone())?;
    run_viewer(view, &|_| {
        let frames = parsed.frames(part, &params).context(entry.puzzle)?;
        Ok(Box::new(IteratorSource::new(frames)) as Box<dyn FrameSource>)
    })
}

/// Each replay is a new process, so that a memo from one can't change the next.
fn show_calls(view: &View, entry: &Entry, task: &Task) -> Result<()> {
    let spawner = create_self_spawner(None)?;
    run_viewer(view, &|selection| {
        let source = ChildFrameSource::start(&spawner, entry, task, view, selection)?;
        Ok(Box::new(source) as Box<dyn FrameSource>)
    })
}

fn run_viewer(view: &View, open_source: FrameSourceFactory) -> Result<()> {
    match view {
        View::Trace => advent_viewer::trace(open_source),
        View::Animate => advent_viewer::animate(open_source),
        View::Draw(file) => advent_viewer::draw(file, open_source),
    }
}
