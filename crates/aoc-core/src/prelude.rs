//! All that a typical day needs, in one line: `use aoc_core::prelude::*;`.
//!
//! A name that a day imports or declares shadows the one here.

pub use std::collections::{BinaryHeap, HashMap, HashSet, VecDeque};

pub use anyhow::{Context, Result, anyhow, bail, ensure};
pub use indoc::indoc;

pub use crate::{
    Answer, Bounds, Color, Coord, Coord3, Direction, Example, Frame, Frames, Grid, Input, Mark,
    Params, Part, Solution, chinese_remainder, is_showing, parse, show, solution, state_after,
    unsolved,
};
