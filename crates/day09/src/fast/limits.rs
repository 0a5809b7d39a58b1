//! Rejects the few inputs that would take minutes or many gigabytes, before they do.

use anyhow::{Result, ensure};
use aoc_core::text::format_count;

/// The maximum number of steps to store individually, at one byte each.
pub const MAX_SINGLE_STEPS: u64 = 1 << 28;

/// The maximum number of cells in a dense grid, at one bit each.
pub const MAX_DENSE_CELLS: u64 = 1 << 26;

/// The maximum number of crossings with diagonals to visit.
pub const MAX_CROSSINGS: u64 = 50_000_000;

const MAX_TURNS: usize = 10_000_000;

/// Bounds the memory that runs and spans take.
pub fn check_turns(turns: usize) -> Result<()> {
    ensure!(
        turns <= MAX_TURNS,
        "too large: a path of over {MAX_SINGLE_STEPS} steps may turn at most {MAX_TURNS} times"
    );
    Ok(())
}

/// Bounds the time that the sweep takes.
pub fn check_crossings(crossings: u64) -> Result<()> {
    ensure!(
        crossings <= MAX_CROSSINGS,
        "too large: the trail's diagonals have {crossings} crossings, and the limit is {MAX_CROSSINGS}"
    );
    Ok(())
}

/// Limits the cost of propagating a path along the rope: its length times the remaining links.
///
/// A random path shrinks quickly from knot to knot, so that product overestimates at first. It is
/// enforced only after a twentieth of the limit has been spent.
pub struct WorkBudget {
    unit: &'static str,
    limit: u64,
    done: u64,
}

impl WorkBudget {
    /// About ten seconds of the pipeline.
    pub fn for_steps() -> Self {
        Self { unit: "steps", limit: 40_000_000_000, done: 0 }
    }

    /// About ten seconds of following runs that never settle.
    pub fn for_runs() -> Self {
        Self { unit: "straight runs", limit: 3_000_000_000, done: 0 }
    }

    /// Call this before taking a path of `length` through `links` of the `links_left`.
    pub fn before_pass(&mut self, length: usize, links_left: usize, links: usize) -> Result<()> {
        self.add(length * links);
        self.check(length, links_left)
    }

    /// Counts steps or runs that were each taken through one link.
    pub fn add(&mut self, amount: usize) {
        self.done += amount as u64;
    }

    /// Whether a path of `length` is within the limit, even if it never shrinks.
    pub fn fits(&self, length: usize, links_left: usize) -> bool {
        length as u64 * links_left as u64 <= self.limit
    }

    /// Fails if a twentieth of the limit is spent, and a path of `length` is too long for
    /// `links_left`.
    pub fn check(&self, length: usize, links_left: usize) -> Result<()> {
        let Self { unit, limit, done } = self;
        ensure!(
            *done <= *limit / 20 || self.fits(length, links_left),
            "too large: {length} {unit} times {} is over the limit of {limit}; use fewer knots or moves",
            format_count(links_left, "more knot")
        );
        Ok(())
    }
}
