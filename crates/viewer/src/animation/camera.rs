//! The viewport's position and zoom level.

use aoc_core::{Bounds, Coord};

use crate::bounds;

const MAX_CELLS_PER_DOT: u64 = 1 << 40;

/// How cells appear in the terminal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Scale {
    /// A character for each cell, two columns wide so that it looks square.
    #[default]
    Glyphs,
    /// Two pixels per character, one above the other. Each covers a square of this many cells per
    /// side.
    Pixels(u64),
}

impl Scale {
    /// Returns how many glyphs or pixels fit horizontally and vertically in `columns` by `lines`.
    pub fn count_positions(self, [columns, lines]: [u64; 2]) -> [u64; 2] {
        match self {
            Self::Glyphs => [columns / 2, lines],
            Self::Pixels(_) => [columns, 2 * lines],
        }
    }

    fn cells_per_position(self) -> u64 {
        match self {
            Self::Glyphs => 1,
            Self::Pixels(cells) => cells,
        }
    }
}

/// It fits the whole picture until the user zooms, and then follows the frame's focus.
#[derive(Default)]
pub struct Camera {
    pub scale: Scale,
    zoomed: bool,
    /// The cell at the top left.
    corner: Coord,
    center: Coord,
}

impl Camera {
    /// Goes back to showing the whole picture.
    pub fn fit(&mut self) {
        self.zoomed = false;
    }

    /// Doubles the size of cells, up to a glyph each.
    pub fn zoom_in(&mut self) {
        self.zoomed = true;
        self.scale = match self.scale {
            Scale::Glyphs | Scale::Pixels(1) => Scale::Glyphs,
            Scale::Pixels(cells) => Scale::Pixels(cells / 2),
        };
    }

    /// Halves the size of cells.
    pub fn zoom_out(&mut self) {
        self.zoomed = true;
        self.scale = match self.scale {
            Scale::Glyphs => Scale::Pixels(1),
            Scale::Pixels(cells) => Scale::Pixels(cells.saturating_mul(2).min(MAX_CELLS_PER_DOT)),
        };
    }

    /// Updates the position and scale for a `viewport` of columns and lines.
    pub fn update(&mut self, viewport: [u64; 2], run_bounds: Bounds, focus: Option<Coord>) {
        if !self.zoomed {
            self.scale = compute_fitting_scale(viewport, run_bounds);
            self.center = bounds::compute_center(run_bounds);
        }
        let [width, height] = self
            .scale
            .count_positions(viewport)
            .map(|positions| (positions * self.scale.cells_per_position()) as i64);
        if self.zoomed
            && let Some(focus) = focus
        {
            // The view only scrolls when the focus nears an edge.
            let near = |center: i64, focus: i64, reach: i64| {
                center.clamp(focus.saturating_sub(reach), focus.saturating_add(reach))
            };
            self.center.x = near(self.center.x, focus.x, width / 3);
            self.center.y = near(self.center.y, focus.y, height / 3);
        }
        let before = |center: i64, cells: i64| center.saturating_sub((cells - 1) / 2);
        self.corner = Coord::new(before(self.center.x, width), before(self.center.y, height));
    }

    /// Returns the column and row at which `at` is displayed, or `None` if it is above or left of
    /// the viewport.
    pub fn to_screen_position(&self, at: Coord) -> Option<[u64; 2]> {
        if at.x < self.corner.x || at.y < self.corner.y {
            return None;
        }
        Some(
            bounds::compute_distance(self.corner, at)
                .map(|cells| cells / self.scale.cells_per_position()),
        )
    }
}

fn compute_fitting_scale(viewport: [u64; 2], run_bounds: Bounds) -> Scale {
    let [width, height] = bounds::compute_distance(run_bounds.min, run_bounds.max);
    let [glyph_columns, glyph_rows] = Scale::Glyphs.count_positions(viewport);
    if width < glyph_columns && height < glyph_rows {
        return Scale::Glyphs;
    }
    let [columns, rows] =
        Scale::Pixels(1).count_positions(viewport).map(|positions| positions.max(1));
    Scale::Pixels((width / columns).max(height / rows).min(MAX_CELLS_PER_DOT) + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fitted_view_contains_both_corners() {
        for left in [-7, -6, 0, 3] {
            for side in 0..300 {
                let min = Coord::new(left, -left);
                let run_bounds = Bounds { min, max: min + (side, side / 3) };
                let mut camera = Camera::default();
                camera.update([21, 7], run_bounds, None);
                let [columns, rows] = camera.scale.count_positions([21, 7]);
                for corner in [run_bounds.min, run_bounds.max] {
                    let [column, row] = camera.to_screen_position(corner).unwrap();
                    assert!(column < columns && row < rows, "{left} {side}");
                }
            }
        }
    }
}
