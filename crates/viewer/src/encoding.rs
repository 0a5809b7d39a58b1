//! Encodes a shown frame as one line of JSON, for the pipe from a child process.
//!
//! This is in the viewer because the `dev` profile optimizes this crate, but not the protocol crate.

use anyhow::{Context, Result};
use aoc_core::{Color, Coord, Frame, Mark, ShowPayload};
use serde::{Deserialize, Serialize};

use crate::point_grid::format_point_grid;

/// An encoded mark is about as large as this many cells of a grid's text.
const CELLS_PER_MARK: usize = 16;

#[derive(Default, Serialize, Deserialize)]
struct EncodedFrame {
    caption: String,
    /// A grid's text, which is far smaller than its marks.
    grid: String,
    grid_origin: (i64, i64),
    kept: Vec<EncodedMark>,
    shown: Vec<EncodedMark>,
    focus: Option<(i64, i64)>,
}

#[derive(Serialize, Deserialize)]
struct EncodedMark(i64, i64, char, Color);

impl From<&Mark> for EncodedMark {
    fn from(mark: &Mark) -> Self {
        Self(mark.at.x, mark.at.y, mark.glyph, mark.color)
    }
}

impl EncodedFrame {
    fn set_points(&mut self, mut points: Vec<(Coord, char)>) {
        if let Some((origin, text)) = format_point_grid(&points, CELLS_PER_MARK * points.len()) {
            self.grid_origin = (origin.x, origin.y);
            self.grid = text;
            return;
        }
        // A hash map's order must not decide which of two cells a shared pixel displays.
        points.sort_unstable();
        let marks = points.into_iter().filter_map(|(at, glyph)| Mark::from_glyph(at, glyph));
        self.shown = marks.map(|mark| EncodedMark::from(&mark)).collect();
    }
}

/// Encodes the frame at `index`, with the persistent marks `kept` since the last encoded frame.
pub fn encode_frame(index: usize, payload: ShowPayload, kept: &[Mark]) -> Vec<u8> {
    let mut encoded = EncodedFrame {
        caption: format!("frame {index}"),
        kept: kept.iter().map(EncodedMark::from).collect(),
        ..EncodedFrame::default()
    };
    match payload {
        ShowPayload::Grid(text) => encoded.grid = text,
        ShowPayload::Points(points) => encoded.set_points(points),
        ShowPayload::Frame(frame) => {
            encoded.caption = frame.caption.clone();
            encoded.shown = frame.shown.iter().map(EncodedMark::from).collect();
            encoded.focus = frame.focus.map(|at| (at.x, at.y));
        }
    }
    to_json(&encoded)
}

/// Encodes a frame that has only a `caption`.
pub fn encode_caption(caption: String) -> Vec<u8> {
    to_json(&EncodedFrame { caption, ..EncodedFrame::default() })
}

/// The inverse of [`encode_frame`]. A grid's text becomes marks.
pub fn decode_frame(bytes: &[u8]) -> Result<Frame> {
    let encoded: EncodedFrame = serde_json::from_slice(bytes).context("cannot decode a frame")?;
    let to_mark = |EncodedMark(x, y, glyph, color)| Mark::new(Coord::new(x, y), glyph, color);
    let mut frame = Frame::new(encoded.caption)
        .keep(encoded.kept.into_iter().map(to_mark))
        .show(encoded.shown.into_iter().map(to_mark));
    frame.focus = encoded.focus.map(Coord::from);
    let (left, top) = encoded.grid_origin;
    for (y, row) in (0..).zip(encoded.grid.lines()) {
        for (x, glyph) in (0..).zip(row.chars()) {
            if let Some(mark) = Mark::from_glyph(Coord::new(left + x, top + y), glyph) {
                frame.shown.push(mark);
            }
        }
    }
    Ok(frame)
}

fn to_json(frame: &EncodedFrame) -> Vec<u8> {
    serde_json::to_vec(frame).expect("a frame has only strings as keys")
}
