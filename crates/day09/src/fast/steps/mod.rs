//! The first method: a path is a list of single steps.
//!
//! [`second_knot`] follows the head with one look-up for each whole move. The [`pipeline`] takes
//! that path down the rest of the rope, eight links at a time. Steps in which a knot stays are
//! dropped, so a long rope's later passes have little left to do. The tail's cells are marked in
//! a [`dense`] grid of the head's box or, if that is too large, in [`tiles`].

mod dense;
mod extent;
mod pipeline;
mod second_knot;
mod tiles;

use std::{borrow::Cow, sync::OnceLock};

use anyhow::Result;

use super::{
    limits::{self, WorkBudget},
    link::{Link, Step},
};
use crate::{Knots, Move};
pub use extent::Extent;

/// The area per step at which clearing and scanning the grid costs as much as hashing tiles.
const MAX_CELLS_PER_STEP: u64 = 32;

/// The state that ropes of every length share.
#[derive(Clone, Debug)]
pub struct Steps {
    extent: Extent,
    pub is_dense: bool,
    /// Part 1's trail, and where every longer rope starts. The first count to need it finds it.
    second_knot: OnceLock<Vec<Step>>,
}

impl Steps {
    /// Chooses where to mark cells, and follows no knot yet.
    pub fn new(extent: Extent) -> Self {
        let is_dense =
            extent.area() <= (MAX_CELLS_PER_STEP * extent.steps).min(limits::MAX_DENSE_CELLS);
        Self { extent, is_dense, second_knot: OnceLock::new() }
    }

    /// The distinct cells of the last knot. `moves` are those that the extent is of.
    pub fn count_visited(&self, moves: &[Move], knots: Knots) -> Result<u64> {
        let path = self.tail_path(moves, knots)?;
        Ok(if self.is_dense {
            dense::count(&path, self.extent.bounds)
        } else {
            tiles::count(&path)
        })
    }

    fn tail_path(&self, moves: &[Move], knots: Knots) -> Result<Cow<'_, [Step]>> {
        let follow_head = |link| second_knot::compute_path(moves, link, self.extent.steps as usize);
        let Some(links) = knots.get().checked_sub(2) else {
            return Ok(follow_head(Link::ABSENT).into());
        };
        let mut path = Cow::from(self.second_knot.get_or_init(|| follow_head(Link::START)));
        let mut budget = WorkBudget::for_steps();
        for links_left in (1..=links).rev().step_by(pipeline::LINKS) {
            budget.before_pass(path.len(), links_left, pipeline::LINKS)?;
            path = pipeline::follow(&path, links_left).into();
        }
        Ok(path)
    }
}
