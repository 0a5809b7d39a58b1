//! End-to-end tests of the real binaries, with a loopback server, a temporary home and a fake
//! clock.

mod answer_regressions;
mod bench;
#[path = "../../../crates/harness/tests/cli/command_output.rs"]
mod command_output;
mod connection;
mod editing;
mod error_locations;
#[cfg(unix)]
mod example_corrections;
mod examples;
mod fetch;
mod import;
mod init;
mod leaderboard;
#[cfg(unix)]
#[path = "../../../crates/harness/tests/cli/liveness_probe.rs"]
mod liveness_probe;
mod pages;
#[cfg(unix)]
#[path = "../../../crates/harness/tests/cli/pty.rs"]
mod pty;
mod read;
mod sandbox;
mod server;
mod settings;
mod site_input;
mod solution_macro;
mod stale_builds;
mod start;
mod submit;
mod sync;
mod test_environment;
#[cfg(unix)]
mod watch;
mod workspace;
mod year_inference;
