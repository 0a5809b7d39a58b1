//! # Rope Bridge (2022, day 9)
//!
//! Each move, such as `R 4`, walks a rope's head that many single steps. After every step, each
//! knot in turn [`follow`]s the one ahead. How many distinct cells does the last knot occupy,
//! with 2 knots and with 10?
//!
//! This crate solves it twice. [`Rope`] and [`simulate`], in this file, are the reference solution:
//! read those to understand the puzzle. [`Day09`] runs the optimized one, a [`Route`] from the
//! `fast` module, which gives the same answers at any distance. **Your own day needs no such
//! optimization**: `docs/adding-a-day.md` has a typical one.
//!
//! ```
//! use aoc_core::{Coord, Direction};
//! use day09::{Knots, Rope, Route};
//!
//! let mut rope = Rope::new(Knots::new(2)?);
//! for direction in [Direction::Right, Direction::Down, Direction::Down] {
//!     rope.step(direction);
//! }
//! assert_eq!(rope.knots(), [Coord::new(1, 2), Coord::new(1, 1)]);
//!
//! let route: Route = "R 1000000000\nU 1000000000\n".parse()?;
//! assert_eq!(route.count_visited(Knots::new(10)?)?, 1_999_999_983);
//! # anyhow::Ok(())
//! ```

#![warn(missing_docs)]
#![forbid(unsafe_code)]

mod fast;
mod frames;
mod knots;
mod moves;
mod puzzle;

use std::collections::HashSet;

use anyhow::Result;
use aoc_core::{Answer, Coord, Direction, Example, Frames, Params, Part, Solution};

pub use fast::{Route, parse_moves};
pub use knots::Knots;
pub use moves::Move;

/// The rule: the step that a knot takes when the knot ahead is `gap` away from it.
pub const fn follow(gap: Coord) -> Coord {
    let touching = gap.chebyshev(Coord::ORIGIN) <= 1;
    if touching { Coord::ORIGIN } else { gap.signum() }
}

/// A rope of any length.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rope {
    knots: Vec<Coord>,
}

impl Rope {
    /// A rope with all its knots on the origin.
    pub fn new(knots: Knots) -> Self {
        Self { knots: vec![Coord::ORIGIN; knots.get()] }
    }

    /// Moves the head by one cell, and lets the other knots follow.
    pub fn step(&mut self, direction: Direction) {
        self.knots[0] += direction;
        for knot in 1..self.knots.len() {
            let step = follow(self.knots[knot - 1] - self.knots[knot]);
            if step == Coord::ORIGIN {
                break; // A knot that stays pulls nothing behind it.
            }
            self.knots[knot] += step;
        }
    }

    /// Where the knots are, head first.
    pub fn knots(&self) -> &[Coord] {
        &self.knots
    }

    /// Where the last knot is.
    pub fn tail(&self) -> Coord {
        self.knots[self.knots.len() - 1]
    }
}

/// Counts the tail's cells one step at a time. Time and memory grow with the distance.
pub fn simulate(moves: &[Move], knots: Knots) -> u64 {
    let mut rope = Rope::new(knots);
    let mut visited = HashSet::from([rope.tail()]);
    for &Move { direction, distance } in moves {
        for _ in 0..distance {
            rope.step(direction);
            visited.insert(rope.tail());
        }
    }
    visited.len() as u64
}

/// The puzzle as a [`Solution`]. The parameter `knots` replaces either part's own count.
pub struct Day09;

impl Solution for Day09 {
    const TITLE: &str = puzzle::TITLE;
    const PARAMS: &[&str] = &["knots"];
    const EXAMPLES: &[Example] = puzzle::EXAMPLES;

    type Parsed<'a> = Route;

    fn parse(input: &str) -> Result<Route> {
        input.parse()
    }

    fn part1(route: &Route, params: &Params) -> Result<Answer> {
        Ok(route.count_visited(knots(Part::One, params)?)?.into())
    }

    fn part2(route: &Route, params: &Params) -> Result<Answer> {
        Ok(route.count_visited(knots(Part::Two, params)?)?.into())
    }

    fn frames<'a>(route: &'a Route, part: Part, params: &Params) -> Result<Frames<'a>> {
        Ok(frames::generate(route.moves(), knots(part, params)?))
    }
}

fn knots(part: Part, params: &Params) -> Result<Knots> {
    let own = match part {
        Part::One => 2,
        Part::Two => 10,
    };
    params.get("knots", Knots::new(own)?)
}

aoc_core::example_tests!(Day09);
