//! Rasterizes frames to indices into [`build_palette`], scaled so that the whole run fits.

use aoc_core::{Bounds, Color, Frame, Mark};

use super::bitmap::Bitmap;
use crate::bounds;

/// The maximum width and height of the cell area, in pixels.
const MAX_FIELD_PIXELS: [u64; 2] = [1_400, 1_100];

/// Cells grow until the cell area has this width or height, within these cell sizes.
const PREFERRED_FIELD_PIXELS: u64 = 480;
const PREFERRED_CELL_PIXELS: [u64; 2] = [26, 56];

const CELL_PER_LABEL_PIXEL: usize = 12;
const MARGIN: usize = 24;
const CAPTION_HEIGHT: usize = 32;
const MIN_WIDTH: usize = 640;

/// If cells are tiny and a frame has at most this many marks, they are enlarged to stay visible.
const MAX_ENLARGED_MARKS: usize = 32;
const MIN_MARK_PIXELS: usize = 8;

/// An index that no picture uses, for a GIF's transparent pixels.
pub const UNCHANGED: u8 = 0;
const BACKGROUND: u8 = 1;
const EMPTY_CELL: u8 = 2;
const TEXT: u8 = 3;
const BASE_COLORS: [[u8; 3]; 4] = [[0, 0, 0], [15, 15, 30], [28, 28, 46], [204, 204, 212]];
const COLORS: [Color; 7] = {
    use Color::*;
    [Gray, Blue, Orange, Green, Yellow, Pink, White]
};

/// Red, green and blue for each index.
pub fn build_palette() -> Vec<u8> {
    BASE_COLORS.into_iter().chain(COLORS.map(Color::rgb)).flatten().collect()
}

fn get_palette_index(color: Color) -> u8 {
    (BASE_COLORS.len() + COLORS.iter().position(|&each| each == color).unwrap_or(0)) as u8
}

/// The scale and the base layer that all of a run's images share.
pub struct Canvas {
    bounds: Bounds,
    /// One of these two is always 1.
    pixels_per_cell: usize,
    cells_per_pixel: u64,
    left: usize,
    /// The empty cells, with the kept marks on them.
    base_layer: Bitmap,
}

impl Canvas {
    /// An empty canvas on which `bounds` fit.
    pub fn new(bounds: Bounds) -> Self {
        let [across, down] = bounds::compute_distance(bounds.min, bounds.max);
        let cells_per_pixel = (across / MAX_FIELD_PIXELS[0]).max(down / MAX_FIELD_PIXELS[1]) + 1;
        let [columns, rows] = [across, down].map(|cells| cells / cells_per_pixel + 1);
        let preferred = (PREFERRED_FIELD_PIXELS / columns.max(rows))
            .clamp(PREFERRED_CELL_PIXELS[0], PREFERRED_CELL_PIXELS[1]);
        let fitting =
            (MAX_FIELD_PIXELS[0] / columns).min(MAX_FIELD_PIXELS[1] / rows).min(preferred);
        let [columns, rows, pixels_per_cell] = [columns, rows, fitting].map(|count| count as usize);

        let width = (columns * pixels_per_cell + 2 * MARGIN).max(MIN_WIDTH);
        let height = rows * pixels_per_cell + 2 * MARGIN + CAPTION_HEIGHT;
        let left = (width - columns * pixels_per_cell) / 2;
        let base_layer = Bitmap { width, pixels: vec![BACKGROUND; width * height] };
        let mut canvas = Self { bounds, pixels_per_cell, cells_per_pixel, left, base_layer };
        if canvas.cell_size() < pixels_per_cell {
            for row in 0..rows {
                for column in 0..columns {
                    let corner = canvas.locate_cell([column, row]);
                    let size = canvas.cell_size();
                    canvas.base_layer.draw_square(corner, size, EMPTY_CELL);
                }
            }
        }
        canvas
    }

    /// Width and height in pixels.
    pub fn size(&self) -> [u16; 2] {
        [self.base_layer.width as u16, self.base_layer.height() as u16]
    }

    /// Draws the persistent marks of `frame` on the base layer.
    pub fn keep(&mut self, frame: &Frame) {
        let bounds = self.bounds;
        for mark in frame.kept.iter().filter(|mark| bounds.contains(mark.at)) {
            let corner = self.locate_mark(mark);
            let size = self.cell_size();
            draw_mark(&mut self.base_layer, corner, size, size / CELL_PER_LABEL_PIXEL, mark);
        }
    }

    /// Renders the base layer with the marks and the caption of `frame`.
    pub fn render_frame(&self, frame: &Frame) -> Vec<u8> {
        let mut bitmap = self.base_layer.clone();
        let size = self.cell_size();
        let growth = if frame.shown.len() <= MAX_ENLARGED_MARKS {
            MIN_MARK_PIXELS.saturating_sub(size)
        } else {
            0
        };
        let zoom = size / CELL_PER_LABEL_PIXEL;
        // The bounds come from an earlier run, which may differ, for example in a hash map's order.
        // So a mark may lie outside them.
        for mark in frame.shown.iter().filter(|mark| self.bounds.contains(mark.at)) {
            let corner = self.locate_mark(mark);
            let inset = compute_inset(&bitmap, corner, size, mark);
            let corner = corner.map(|at| at + inset - growth / 2);
            draw_mark(&mut bitmap, corner, size + growth - 2 * inset, zoom, mark);
        }

        draw_caption(&mut bitmap, &frame.caption);
        bitmap.pixels
    }

    /// Large cells leave a gap, so that they can be counted.
    fn cell_size(&self) -> usize {
        self.pixels_per_cell - (self.pixels_per_cell / 10).min(2)
    }

    fn locate_mark(&self, mark: &Mark) -> [usize; 2] {
        let [across, down] = bounds::compute_distance(self.bounds.min, mark.at);
        // A division is slow enough to matter here, and only huge pictures need it.
        match self.cells_per_pixel {
            1 => self.locate_cell([across as usize, down as usize]),
            scale => self.locate_cell([(across / scale) as usize, (down / scale) as usize]),
        }
    }

    fn locate_cell(&self, [column, row]: [usize; 2]) -> [usize; 2] {
        [self.left + column * self.pixels_per_cell, MARGIN + row * self.pixels_per_cell]
    }
}

/// Returns how far to shrink `mark` on each side, so that up to two covered marks appear as
/// borders.
fn compute_inset(bitmap: &Bitmap, corner: [usize; 2], size: usize, mark: &Mark) -> usize {
    let border = size / 14;
    let other_mark_at = |depth: usize| {
        let under = bitmap.get(corner.map(|at| at + depth))?;
        (under > TEXT && under != get_palette_index(mark.color)).then_some(under)
    };
    let Some(outer) = other_mark_at(0) else {
        return 0;
    };
    let has_second_border = other_mark_at(border).is_some_and(|inner| inner != outer);
    if has_second_border { 2 * border } else { border }
}

/// A square of the mark's color, with its glyph at `zoom`, unless that is 0.
fn draw_mark(bitmap: &mut Bitmap, corner: [usize; 2], size: usize, zoom: usize, mark: &Mark) {
    bitmap.draw_square(corner, size, get_palette_index(mark.color));
    if zoom > 0 && mark.glyph.is_ascii_alphanumeric() {
        bitmap.draw_letter(
            corner.map(|at| at + (size - 7 * zoom) / 2),
            zoom,
            mark.glyph,
            BACKGROUND,
        );
    }
}

fn draw_caption(bitmap: &mut Bitmap, text: &str) {
    let letters = text.chars().count();
    let zoom = if letters * 16 + MARGIN <= bitmap.width { 2 } else { 1 };
    let left = bitmap.width.saturating_sub(letters * 8 * zoom) / 2;
    for (index, letter) in text.chars().enumerate() {
        bitmap.draw_letter(
            [left + index * 8 * zoom, bitmap.height() - CAPTION_HEIGHT],
            zoom,
            letter,
            TEXT,
        );
    }
}
