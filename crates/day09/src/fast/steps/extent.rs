//! How far the head goes. No knot leaves the head's box, or takes more steps than the head.

use aoc_core::{Bounds, Coord};

use crate::Move;

/// The box around the head's path, the start included, and the path's length.
#[derive(Clone, Debug)]
pub struct Extent {
    pub bounds: Bounds,
    pub steps: u64,
}

impl Extent {
    /// Only the end of a move can widen the box, so this never takes single steps.
    pub fn from_moves(moves: &[Move]) -> Self {
        // For each direction: the steps taken that way, and the farthest that the head has been.
        let (mut taken, mut reach) = ([0_i64; 4], [0_i64; 4]);
        for &Move { direction, distance } in moves {
            let (way, back) = (direction as usize, direction.reverse() as usize);
            taken[way] += i64::from(distance);
            reach[way] = reach[way].max(taken[way] - taken[back]);
        }
        let [up, right, down, left] = reach;
        let steps = taken.iter().sum::<i64>().cast_unsigned();
        let bounds = Bounds { min: Coord::new(-left, -up), max: Coord::new(right, down) };
        Self { bounds, steps }
    }

    /// The box's cells, or `u64::MAX` if there are more.
    pub fn area(&self) -> u64 {
        let size = self.bounds.size();
        size.x.unsigned_abs().saturating_mul(size.y.unsigned_abs())
    }
}
