//! `watch`: builds and runs one day on every save, and executes short commands.
//!
//! The `runtime` turns keys, saves and results into events. The `state` applies each event, and
//! returns effects for the runtime to perform. The `view` renders the state. Only the runtime does
//! I/O, so tests drive the other two without a terminal.

mod ansi_text;
mod runtime;
mod state;
#[cfg(test)]
mod tests;
mod view;

pub use runtime::session::{WatchOptions, has_terminal, run, run_after_start};
