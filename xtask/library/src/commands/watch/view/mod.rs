//! Renders the state as lines of text. It does no I/O.

mod footer;
pub mod layout;
pub mod messages;
pub mod rows;
mod style;
