//! `advent`: the runner for all registered days.

mod registry;

fn main() -> std::process::ExitCode {
    advent_harness::run(registry::DAYS)
}
