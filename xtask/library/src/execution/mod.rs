//! Builds one day from its files as they are now, and runs it.
//!
//! It uses only cargo's documented interfaces: JSON messages, `cargo metadata`, and the `.d` file
//! beside an executable.

mod build;
mod build_stamps;
mod cargo_messages;
mod cargo_process;
mod dep_info;
mod fingerprint;
mod part_results;
mod program;
mod progress;
mod snapshot;
mod sources;
mod target;
mod temp_executable;
#[cfg(test)]
mod tests;
mod windows;

pub use build::{build, build_with_stderr};
pub use fingerprint::Fingerprint;
pub use part_results::{ExampleRun, NoAnswer, PartResults, RunInput};
pub use program::{Program, RunConfig};
pub use progress::{BLOCKED, BuildReport, Listener, Progress};
pub use snapshot::Snapshot;
pub use target::{LOCK_FILE, Target};
