//! The second method: a path is a list of straight runs, at a cost that doesn't depend on their
//! length.
//!
//! [`path`] propagates the runs along the rope. [`spans`] groups the tail's runs by line, and
//! [`sweep`] sums their lengths and subtracts their crossings.

mod fenwick;
pub mod path;
mod spans;
pub mod sweep;

use anyhow::Result;

use crate::{Knots, Move};

/// The distinct cells of the last knot, at any distance.
pub fn count_visited(moves: &[Move], knots: Knots) -> Result<u64> {
    sweep::count(&path::compute_tail_path(moves, knots)?)
}
