//! The library that all days of an Advent of Code workspace share. It depends on no day.
//!
//! | For | See |
//! |---|---|
//! | What a day implements | [`solution!`] or [`Solution`], [`Example`], [`Answer`], [`Input`], [`show`] |
//! | The toolkit | [`parse`], [`Grid`], [`Coord`], [`Direction`], [`Bounds`], [`Coord3`], [`state_after`], [`chinese_remainder`] |
//! | Both of those in one `use` line | [`prelude`] |
//! | The user's files, for the runner and the xtask | [`input`], [`store`], [`record`], [`settings`] |
//!
//! One axis convention holds throughout: `x` grows to the right and `y` grows **downward**, as
//! in the text of a grid.

#![warn(missing_docs)]

mod calendar;
mod day;
mod files;
pub mod prelude;
#[cfg(feature = "site")]
pub mod site;
pub mod text;
mod toolkit;

pub use calendar::{Day, Part, Puzzle, Year};
pub use day::{
    answer::Answer,
    error_trace::{ErrorTrace, TraceFrame},
    example::Example,
    frame::{Color, Frame, Frames, Mark, NoFrames},
    ocr,
    params::{Defaults, Params},
    show::{Show, ShowPayload, is_showing, set_viewer, show},
    solution::{STACK_BYTES, Solution},
    solution_macro::{Input, unsolved},
};
pub use files::{input, record, settings, store};
pub use toolkit::{
    bounds::Bounds,
    coord::Coord,
    coord3::Coord3,
    cycles::{chinese_remainder, state_after},
    direction::Direction,
    grid::Grid,
    parse,
};

/// What this crate's macros expand to. Days don't name it themselves.
#[doc(hidden)]
pub mod macro_support {
    pub use crate::day::{
        error_conversion::{DebugError, DisplayError, IntoAnyhowError},
        example_tests::test_examples,
        into_answer::IntoAnswer,
        solution_macro::{PartFunction, call, is_placeholder, missing},
    };
}
