//! Writes a run as a PNG or a GIF.

mod bitmap;
mod canvas;
mod gif_encoder;
mod sampling;

use std::{path::PathBuf, str::FromStr};

use advent_terminal::{StatusLine, note};
use anyhow::{Error, Result, bail, ensure};
use aoc_core::{Frame, store::write_atomically};

use crate::{bounds, frame_source::FrameSourceFactory};
use canvas::Canvas;
use sampling::{SampledFrames, sample_frames};

const NO_FRAMES_IN_SECOND_PASS: &str = "the day produced no frames in its second run";

/// A path that ends in `.png`, for the last frame, or in `.gif`, for the whole run.
#[derive(Clone)]
pub struct ImageFile {
    path: PathBuf,
    kind: ImageFormat,
}

#[derive(Clone, Copy, PartialEq)]
enum ImageFormat {
    Png,
    Gif,
}

impl FromStr for ImageFile {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let path = PathBuf::from(text);
        let kind = match path.extension() {
            Some(extension) if extension.eq_ignore_ascii_case("png") => ImageFormat::Png,
            Some(extension) if extension.eq_ignore_ascii_case("gif") => ImageFormat::Gif,
            _ => bail!("expected a name that ends in .png or .gif"),
        };
        Ok(Self { path, kind })
    }
}

/// Draws the run, and replaces the file only when the image is whole.
pub fn draw(file: &ImageFile, open_source: FrameSourceFactory) -> Result<()> {
    let SampledFrames { frames, count, bounds } = sample_frames(open_source, file.kind)?;
    ensure!(count > 0, NO_FRAMES_IN_SECOND_PASS);
    let mut canvas = Canvas::new(bounds.unwrap_or(bounds::ORIGIN));
    let mut status = StatusLine::default();
    let mut percent = None;
    let frames = frames.enumerate().map(move |(index, frame)| {
        let new_percent = 100 * index / count;
        if percent.replace(new_percent) != Some(new_percent) {
            status.show(&format!("drawing: {new_percent}%"));
        }
        frame
    });
    let bytes = match file.kind {
        ImageFormat::Png => encode_png(&mut canvas, frames)?,
        ImageFormat::Gif => gif_encoder::encode_gif(&mut canvas, frames, count)?,
    };
    write_atomically(&file.path, &bytes)?;
    let path = file.path.display();
    let [width, height] = canvas.size();
    let size = bytes.len().div_ceil(1024);
    note(format_args!("wrote {path} ({width} by {height}, {size} KiB)"));
    Ok(())
}

fn encode_png(canvas: &mut Canvas, frames: impl Iterator<Item = Result<Frame>>) -> Result<Vec<u8>> {
    let mut last = None;
    for frame in frames {
        let frame = frame?;
        canvas.keep(&frame);
        last = Some(frame);
    }
    let Some(last) = last else {
        bail!(NO_FRAMES_IN_SECOND_PASS);
    };
    let [width, height] = canvas.size();
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width.into(), height.into());
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(canvas::build_palette());
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&canvas.render_frame(&last))?;
    writer.finish()?;
    Ok(bytes)
}
