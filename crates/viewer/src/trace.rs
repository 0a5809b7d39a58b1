//! Prints a run as text.

use std::io::{ErrorKind, Write};

use advent_protocol::FrameSelection;
use anyhow::Result;
use aoc_core::{Coord, ShowPayload, text::escape_control_chars};

use crate::{frame_source::FrameSourceFactory, point_grid::format_point_grid};

/// A map or a set with a larger bounding box is printed as a list of cells.
const MAX_GRID_CELLS: usize = 4_000_000;

/// Prints each frame's text, until the frames end or the pipe is closed.
pub fn trace(open_source: FrameSourceFactory) -> Result<()> {
    let mut source = open_source(FrameSelection::every(0, 1))?;
    let mut stdout = advent_terminal::stdout();
    while let Some(frame) = source.wait_for_frame(&mut |_| Ok(()))? {
        let frame = frame.decode()?;
        let line = frame.trace.map_or(frame.caption, |line| line.to_string());
        match stdout.write_all((escape_control_chars(&line) + "\n").as_bytes()) {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => break,
            result => result?,
        }
    }
    Ok(())
}

/// Formats the text that `--trace` prints for the call of `show` with this `index`.
pub fn format_trace(index: usize, payload: ShowPayload) -> String {
    match payload {
        ShowPayload::Grid(text) => format!("frame {index}\n{text}"),
        ShowPayload::Points(points) => format!("frame {index}{}", format_points(points)),
        ShowPayload::Frame(frame) => {
            frame.trace.as_ref().map_or_else(|| frame.caption.clone(), ToString::to_string)
        }
    }
}

fn format_points(mut points: Vec<(Coord, char)>) -> String {
    if let Some((top_left, text)) = format_point_grid(&points, MAX_GRID_CELLS) {
        return format!(", top left {top_left}\n{text}");
    }
    points.sort_unstable_by_key(|(at, _)| at.reading_order());
    points.iter().map(|(at, glyph)| format!("\n{at} {glyph}")).collect::<String>() + "\n"
}
