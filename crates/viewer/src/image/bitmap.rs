//! Draws squares and letters on an indexed-color bitmap.

use font8x8::legacy::BASIC_LEGACY;

/// A bitmap in row-major order.
#[derive(Clone)]
pub struct Bitmap {
    pub width: usize,
    pub pixels: Vec<u8>,
}

impl Bitmap {
    /// The height in pixels.
    pub fn height(&self) -> usize {
        self.pixels.len() / self.width
    }

    /// The pixel at `x` and `y`.
    pub fn get(&self, [x, y]: [usize; 2]) -> Option<u8> {
        self.pixels.get(y * self.width + x).copied()
    }

    /// Draws an 8 by 8 glyph, scaled by `zoom`. A non-ASCII `letter` becomes `?`.
    pub fn draw_letter(
        &mut self,
        [left, top]: [usize; 2],
        zoom: usize,
        letter: char,
        foreground: u8,
    ) {
        let rows = BASIC_LEGACY.get(letter as usize).unwrap_or(&BASIC_LEGACY['?' as usize]);
        for (y, bits) in rows.iter().enumerate() {
            for x in (0..8).filter(|x| bits >> x & 1 == 1) {
                self.draw_square([left + x * zoom, top + y * zoom], zoom, foreground);
            }
        }
    }

    /// Draws a filled square, clipped to the bitmap.
    #[inline]
    pub fn draw_square(&mut self, [left, top]: [usize; 2], size: usize, foreground: u8) {
        let right = (left + size).min(self.width);
        for y in top..top + size {
            let row_start = y * self.width;
            if let Some(pixels) = self.pixels.get_mut(row_start + left..row_start + right) {
                pixels.fill(foreground);
            }
        }
    }
}
