//! Bounding boxes of marks. Marks may have any coordinates, so this avoids overflow.

use aoc_core::{Bounds, Coord, Frame};

/// The bounding box for a run with no marks.
pub const ORIGIN: Bounds = Bounds { min: Coord::ORIGIN, max: Coord::ORIGIN };

/// Returns `bounds`, extended to contain the marks of `frame`.
pub fn extend_bounds(bounds: Option<Bounds>, frame: &Frame) -> Option<Bounds> {
    let kept = Bounds::of(frame.kept.iter().map(|mark| mark.at));
    let shown = Bounds::of(frame.shown.iter().map(|mark| mark.at));
    Bounds::of([bounds, kept, shown].into_iter().flatten().flat_map(|each| [each.min, each.max]))
}

/// Returns the horizontal and vertical distance between `a` and `b`.
pub fn compute_distance(a: Coord, b: Coord) -> [u64; 2] {
    [a.x.abs_diff(b.x), a.y.abs_diff(b.y)]
}

/// The middle cell, or the upper left one of those in the middle.
pub fn compute_center(bounds: Bounds) -> Coord {
    let [across, down] = compute_distance(bounds.min, bounds.max);
    bounds.min + ((across / 2).cast_signed(), (down / 2).cast_signed())
}
