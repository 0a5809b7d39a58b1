//! Encodes a run of any length as a GIF of 14 seconds.

use anyhow::Result;
use aoc_core::Frame;

use super::canvas::{self, Canvas};

/// A GIF has at most this many frames, and pauses on the last. Times are in 1/100 s.
const MAX_GIF_FRAMES: usize = 300;
const PLAYBACK_DURATION: usize = 1_200;
const LAST_FRAME_DELAY: usize = 200;

/// Returns evenly spaced indexes among `count` frames, including the first and the last.
pub fn select_gif_indexes(count: usize) -> Vec<usize> {
    let gap_count = count.min(MAX_GIF_FRAMES) - 1;
    (0..=gap_count).map(|gaps| (gaps * (count - 1)).div_ceil(gap_count.max(1))).collect()
}

/// Encodes the selected ones of the `count` `frames`.
pub fn encode_gif(
    canvas: &mut Canvas,
    frames: impl Iterator<Item = Result<Frame>>,
    count: usize,
) -> Result<Vec<u8>> {
    let [width, height] = canvas.size();
    let mut encoder = gif::Encoder::new(Vec::new(), width, height, &canvas::build_palette())?;
    encoder.set_repeat(gif::Repeat::Infinite)?;

    let selected_indexes = select_gif_indexes(count);
    let delay = PLAYBACK_DURATION / selected_indexes.len();
    let mut gif_frame_index = 0;
    let mut before = vec![canvas::UNCHANGED; usize::from(width) * usize::from(height)];
    for (index, frame) in frames.enumerate() {
        let frame = frame?;
        canvas.keep(&frame);
        if selected_indexes.get(gif_frame_index) != Some(&index) {
            continue;
        }
        let pixels = canvas.render_frame(&frame);
        let mut image = diff_frames(&before, &pixels, width.into());
        let remaining_time = PLAYBACK_DURATION + LAST_FRAME_DELAY - gif_frame_index * delay;
        image.delay = if index + 1 == count { remaining_time } else { delay } as u16;
        encoder.write_frame(&image)?;
        gif_frame_index += 1;
        before = pixels;
    }
    Ok(encoder.into_inner()?)
}

/// Returns the smallest GIF frame that turns `before` into `after`. Equal pixels are transparent.
fn diff_frames(before: &[u8], after: &[u8], width: usize) -> gif::Frame<'static> {
    let rows = before.chunks(width).zip(after.chunks(width));
    let [left, top, right, bottom] = find_changed_area(before, after, width);

    let mut pixels = Vec::new();
    for (old, new) in rows.take(bottom + 1).skip(top) {
        let old = &old[left..=right];
        let new = &new[left..=right];
        let pairs = old.iter().zip(new);
        pixels.extend(pairs.map(|(&old, &new)| if old == new { canvas::UNCHANGED } else { new }));
    }
    gif::Frame {
        left: left as u16,
        top: top as u16,
        width: (right + 1 - left) as u16,
        height: (bottom + 1 - top) as u16,
        transparent: Some(canvas::UNCHANGED),
        dispose: gif::DisposalMethod::Keep,
        buffer: pixels.into(),
        ..gif::Frame::default()
    }
}

/// The left, top, right and bottom of the pixels that differ. If none does, it is the first pixel.
fn find_changed_area(before: &[u8], after: &[u8], width: usize) -> [usize; 4] {
    let mut area = None;
    for (y, (old, new)) in before.chunks(width).zip(after.chunks(width)).enumerate() {
        // Comparing slices is much faster than comparing their pixels one by one.
        if old == new {
            continue;
        }
        let [mut left, top, mut right, _] = area.unwrap_or([width, y, 0, y]);
        let differs = |&x: &usize| old[x] != new[x];
        if old[..left] != new[..left] {
            left = (0..left).find(differs).unwrap_or(left);
        }
        if old[right..] != new[right..] {
            right = (right..width).rfind(differs).unwrap_or(right);
        }
        area = Some([left, top, right, y]);
    }
    area.unwrap_or_default()
}
