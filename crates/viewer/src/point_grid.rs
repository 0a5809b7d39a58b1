//! Converts the cells of a map or a set to a grid's text.

use aoc_core::{Bounds, Coord, Grid};

use crate::bounds::compute_distance;

/// Returns the top left cell and the text of the bounding box of `points`, unless that is empty or
/// has over `max_cells` cells.
pub fn format_point_grid(points: &[(Coord, char)], max_cells: usize) -> Option<(Coord, String)> {
    let bounds = Bounds::of(points.iter().map(|&(at, _)| at))?;
    let [width, height] = compute_distance(bounds.min, bounds.max).map(|n| n.saturating_add(1));
    if width.saturating_mul(height) > max_cells as u64 {
        return None;
    }
    let mut grid = Grid::from_fn(bounds.size(), |_| '.');
    for &(at, glyph) in points {
        grid[at - bounds.min] = glyph;
    }
    let mut text = String::new();
    for row in grid.rows() {
        text.extend(row);
        text.push('\n');
    }
    Some((bounds.min, text))
}
