//! Helpers for solving puzzles. Each is here because real days needed it.
//!
//! `cargo run` compiles a day in many codegen units, to make incremental builds fast, and inlines
//! across them only functions marked `#[inline]`. So hot functions are marked even if generic, and
//! avoid `array::map`, which is not.

pub mod bounds;
pub mod coord;
pub mod coord3;
pub mod cycles;
pub mod direction;
pub mod grid;
mod integer_tokens;
pub mod parse;
