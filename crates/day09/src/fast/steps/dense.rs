//! Counts a path's cells in a grid with a bit for each cell of the head's box.
//!
//! The grid is kept small because in a new process, each fresh page of memory costs as much as
//! thousands of steps. A row takes one bit from each of `width` bytes, and the next row takes the
//! next bit, starting an eighth of a row further on. So every step lands in another byte, and
//! needn't wait for the last one's store.

use aoc_core::{Bounds, Coord};

use crate::fast::link::Step;

/// The distinct cells on a path from the origin that stays within `bounds`.
pub fn count(path: &[Step], bounds: Bounds) -> u64 {
    let (size, origin) = (bounds.size(), -bounds.min);
    let row_start = (size.x + 7) / 8;
    let byte_of = |at: Coord| (at.x + at.y * row_start) as isize;
    let rotation_of = |at: Coord| at.y.rem_euclid(8) as u32;
    let jumps = Step::ALL.map(|step| byte_of(step.offset()));
    let rotations = Step::ALL.map(|step| rotation_of(step.offset()));

    let mut visited = vec![0_u8; (byte_of(size) as usize).next_multiple_of(8)];
    let (mut byte, mut bit) = (byte_of(origin) as usize, 1_u8.rotate_left(rotation_of(origin)));
    visited[byte] = bit;
    let mut advance = |step: Step| {
        byte = byte.wrapping_add_signed(jumps[step as usize]);
        bit = bit.rotate_left(rotations[step as usize]);
        visited[byte] |= bit;
    };
    // In batches, for the compiler to unroll.
    let (batches, rest) = path.as_chunks::<8>();
    for batch in batches {
        for &step in batch {
            advance(step);
        }
    }
    for &step in rest {
        advance(step);
    }

    let words = visited.as_chunks().0.iter().map(|&bytes| u64::from_ne_bytes(bytes));
    words.map(|word| u64::from(word.count_ones())).sum()
}
