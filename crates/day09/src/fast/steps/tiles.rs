//! Counts a path's cells in tiles of 8 by 8 bits, which exist only where the path goes.
//!
//! Memory follows the path's length and not its box, and the map is only touched when the path
//! leaves a tile.

use aoc_core::Coord;
use rustc_hash::FxHashMap;

use crate::fast::link::Step;

/// A tile's column and row. A list of steps is too short to leave 32 bits.
type Tile = (i32, i32);

/// The distinct cells on a path from the origin, the origin included.
pub fn count(path: &[Step]) -> u64 {
    let offsets = Step::ALL.map(Step::offset);
    let mut tiles = FxHashMap::<Tile, u64>::default();
    let mut at = Coord::ORIGIN;
    let (mut current, mut cells) = locate(at);
    for &step in path {
        at += offsets[step as usize];
        let (tile, cell) = locate(at);
        if tile != current {
            *tiles.entry(current).or_default() |= cells;
            (current, cells) = (tile, 0);
        }
        cells |= cell;
    }
    *tiles.entry(current).or_default() |= cells;
    tiles.values().map(|cells| u64::from(cells.count_ones())).sum()
}

/// A cell's tile, and its bit there.
fn locate(at: Coord) -> (Tile, u64) {
    (((at.x >> 3) as i32, (at.y >> 3) as i32), 1 << ((at.y & 7) * 8 + (at.x & 7)))
}
