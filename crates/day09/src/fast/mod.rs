//! The optimized solver, which gives the reference rope's answers at any distance.
//!
//! **The idea.** A knot's path depends only on the path of the knot ahead. So instead of moving the
//! whole rope one step at a time, propagate a whole path from knot to knot, and count the cells of
//! the last one.
//!
//! **One state machine.** Neighboring knots always touch, so the [`link`] between two has nine
//! states. The compiler derives every table from it, and it from [`crate::follow`].
//!
//! **Two methods**, which differ in what a path is:
//!
//! | Method | For | A path is | Its cells are |
//! |---|---|---|---|
//! | [`steps`] | Short moves, as in the puzzle | A byte a step | Marked, one by one |
//! | [`runs`] | Long moves | Straight stretches | Added up, less their crossings |
//!
//! Read [`link`] first, and then either method. [`parser`] parses the moves, [`limits`] rejects
//! oversized inputs, and the tests compare each method with [`crate::simulate`].

mod limits;
mod link;
mod parser;
mod runs;
mod steps;
#[cfg(test)]
mod tests;

use std::str::FromStr;

use anyhow::{Error, Result};

use crate::{Knots, Move};
pub use parser::parse_moves;
use steps::{Extent, Steps};

/// The average move length at which both methods cost about the same.
const MAX_STEPS_PER_MOVE: u64 = 40;

/// The head's moves, and the method that suits them.
#[derive(Clone, Debug)]
pub struct Route {
    moves: Vec<Move>,
    method: Method,
}

#[derive(Clone, Debug)]
enum Method {
    Steps(Steps),
    Runs,
}

impl Route {
    /// Chooses a method for these moves.
    pub fn new(moves: Vec<Move>) -> Self {
        let extent = Extent::from_moves(&moves);
        let most_steps = (MAX_STEPS_PER_MOVE * moves.len() as u64).min(limits::MAX_SINGLE_STEPS);
        let is_short = extent.steps <= most_steps;
        let method = if is_short { Method::Steps(Steps::new(extent)) } else { Method::Runs };
        Self { moves, method }
    }

    /// The moves.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// How many distinct cells the last knot occupies, the start included.
    ///
    /// Exact at any distance. The only errors are rejections of jobs that would take too long,
    /// which `docs/day09.md` lists.
    pub fn count_visited(&self, knots: Knots) -> Result<u64> {
        match &self.method {
            Method::Steps(steps) => steps.count_visited(&self.moves, knots),
            Method::Runs => runs::count_visited(&self.moves, knots),
        }
    }
}

impl FromStr for Route {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        parse_moves(text).map(Self::new)
    }
}
