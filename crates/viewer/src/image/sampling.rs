//! Selects the frames that an image displays, and finds their bounding box.
//!
//! The first pass counts the frames. The second pass fetches the selected ones.

use std::{
    fs::File,
    io::{BufRead, BufReader, BufWriter, Seek, Write},
    iter,
};

use advent_protocol::FrameSelection;
use advent_terminal::StatusLine;
use anyhow::{Context, Result, ensure};
use aoc_core::{Bounds, Frame};

use super::{ImageFormat, gif_encoder::select_gif_indexes};
use crate::{
    bounds::extend_bounds,
    encoding::decode_frame,
    frame_source::{FrameSourceFactory, LazyFrame},
};

/// Both limits stop an infinite run. The longest real simulations have about 40 million steps.
const MAX_FRAMES: usize = 200_000_000;
/// This applies to a `frames` iterator, which builds every frame.
const MAX_MARKS: usize = 10_000_000_000;
/// How many frames pass between two updates of the progress line.
const PROGRESS_STEP: usize = 256;

/// The frames to draw.
pub struct SampledFrames<'a> {
    pub frames: Box<dyn Iterator<Item = Result<Frame>> + 'a>,
    pub count: usize,
    pub bounds: Option<Bounds>,
}

/// Runs the first pass, and prepares the frames for an image in `format`.
pub fn sample_frames<'a>(
    open_source: FrameSourceFactory<'a>,
    format: ImageFormat,
) -> Result<SampledFrames<'a>> {
    let (count, bounds, has_skipped_frames) = count_frames(open_source)?;
    ensure!(count > 0, "the day produced no frames");
    if !has_skipped_frames {
        let mut source = open_source(FrameSelection::every(0, 1))?;
        let frames = iter::from_fn(move || source.wait_for_frame(&mut |_| Ok(())).transpose());
        let frames = Box::new(frames.take(count).map(|frame| frame?.decode()));
        return Ok(SampledFrames { frames, count, bounds });
    }
    if format == ImageFormat::Gif {
        let selection = FrameSelection::Listed(select_gif_indexes(count));
        return spool_frames(open_source, selection, count, format);
    }
    // A run that iterates over a hash map may be shorter the next time, and miss the last index.
    let mut margin = 1;
    loop {
        let first_index = count.saturating_sub(margin);
        let frames =
            spool_frames(open_source, FrameSelection::every(first_index, 1), count, format)?;
        if frames.count > 0 || first_index == 0 {
            return Ok(frames);
        }
        margin = margin.saturating_mul(16);
    }
}

/// Returns the run's length, the bounding box of the frames that were not skipped, and whether any
/// frame was skipped.
fn count_frames(open_source: FrameSourceFactory) -> Result<(usize, Option<Bounds>, bool)> {
    let mut source = open_source(FrameSelection::Listed(Vec::new()))?;
    let mut status = StatusLine::default();
    let mut report_count = |count| {
        status.show(&format!("counting frames: {count}"));
        check_frame_limit(count)
    };
    let mut decoded_count = 0_usize;
    let mut mark_count = 0;
    let mut bounds = None;
    while let Some(frame) = source.wait_for_frame(&mut report_count)? {
        let frame = frame.decode()?;
        decoded_count += 1;
        mark_count += frame.kept.len() + frame.shown.len();
        bounds = extend_bounds(bounds, &frame);
        // An iterator with a size hint is rejected at its first frame.
        let remaining = source.min_remaining_frames();
        check_frame_limit(decoded_count.saturating_add(remaining))?;
        ensure!(
            mark_count + remaining * frame.shown.len() <= MAX_MARKS,
            "too large to draw: the limit is {MAX_MARKS} marks over all frames"
        );
        if decoded_count.is_multiple_of(PROGRESS_STEP) {
            report_count(decoded_count)?;
        }
    }
    Ok((source.frame_count(), bounds, decoded_count < source.frame_count()))
}

fn check_frame_limit(count: usize) -> Result<()> {
    ensure!(
        count <= MAX_FRAMES,
        "too large to draw: the limit is {MAX_FRAMES} frames; a trace or an animation has none"
    );
    Ok(())
}

/// Fetches the frames in `selection` from a run of about `total` frames. They are buffered in a
/// temporary file, because their bounding box is needed before the first one can be drawn.
fn spool_frames(
    open_source: FrameSourceFactory,
    selection: FrameSelection,
    total: usize,
    format: ImageFormat,
) -> Result<SampledFrames<'static>> {
    const SPOOL_ERROR: &str = "cannot buffer the frames in a temporary file";
    let mut source = open_source(selection)?;
    let mut spool = BufWriter::new(tempfile::tempfile().context(SPOOL_ERROR)?);
    let mut status = StatusLine::default();
    let mut report_count = |count: usize| {
        status.show(&format!("collecting frames: {}%", (100 * count / total).min(100)));
        check_frame_limit(count)
    };
    let mut count = 0;
    let mut bounds = None;
    while let Some(LazyFrame::Encoded(line)) = source.wait_for_frame(&mut report_count)? {
        bounds = extend_bounds(bounds, &decode_frame(&line)?);
        spool.write_all(&line).and_then(|()| spool.write_all(b"\n")).context(SPOOL_ERROR)?;
        count += 1;
        if format == ImageFormat::Gif && source.frame_count() >= total {
            break;
        }
    }
    let mut file: File = spool.into_inner().context(SPOOL_ERROR)?;
    file.rewind()?;
    let frames = Box::new(BufReader::new(file).split(b'\n').map(|line| decode_frame(&line?)));
    Ok(SampledFrames { frames, count, bounds })
}
