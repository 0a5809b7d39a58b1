//! Runs cargo to completion, and reports its progress to a listener.

use std::{process::Command, time::Duration};

use advent_protocol::process::{Output, Process};
use anyhow::{Context, Result};
use aoc_core::text::{escape_control_chars, redact_cookies};

use super::progress::{Listener, Progress};

const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// Calls `read` with each line of cargo's stdout. Returns cargo's stderr if it fails.
pub fn run_cargo(
    mut cargo: Command,
    listener: &mut dyn Listener,
    read: &mut dyn FnMut(&[u8]) -> Result<()>,
) -> Result<Option<String>> {
    // A quiet cargo would not say that it is waiting for its lock.
    cargo.args(["--color", "never"]).env("CARGO_TERM_QUIET", "false");
    cargo.env("CARGO_TERM_PROGRESS_WHEN", "always").env("CARGO_TERM_PROGRESS_WIDTH", "80");
    let cargo = Process::start_tool(cargo).context("cannot run cargo")?;
    let mut stderr = CargoStderr::default();
    loop {
        listener.check_cancelled()?;
        match cargo.poll_output(POLL_INTERVAL) {
            Output::Line(line) => read(&line)?,
            Output::Stderr(bytes) => {
                for progress in stderr.add(&bytes) {
                    listener.on_event(progress);
                }
            }
            Output::Timeout => {}
            Output::Closed => break,
        }
    }
    let (status, rest) = cargo.wait()?;
    if status.success() {
        return Ok(None);
    }
    stderr.add(&rest);
    Ok(Some(escape_control_chars(&redact_cookies(&String::from_utf8_lossy(&stderr.text)))))
}

/// Cargo's stderr, without its progress bar.
#[derive(Default)]
struct CargoStderr {
    text: Vec<u8>,
    line_start: usize,
}

impl CargoStderr {
    /// Appends `bytes`, and returns the events of the lines that they complete.
    fn add(&mut self, bytes: &[u8]) -> Vec<Progress> {
        let mut events = Vec::new();
        for &byte in bytes {
            self.text.push(byte);
            if byte != b'\n' && byte != b'\r' {
                continue;
            }
            let line = String::from_utf8_lossy(&self.text[self.line_start..]);
            if byte == b'\r' && is_progress_bar(&line) {
                events.extend(parse_progress_bar(&line));
                self.text.truncate(self.line_start);
            } else {
                events.extend(parse_status_line(&line));
                self.line_start = self.text.len();
            }
        }
        events
    }
}

/// Cargo erases the bar with a blank line on some platforms.
fn is_progress_bar(line: &str) -> bool {
    matches!(line.split_whitespace().next(), None | Some("Building" | "Downloading" | "Fetch"))
}

/// Parses a line such as `Building [==>  ] 45/87: serde, clap`. Only the display depends on this.
fn parse_progress_bar(line: &str) -> Option<Progress> {
    let (_, status) = line.trim().strip_prefix("Building [")?.split_once("] ")?;
    Some(Progress::BuildStatus(format!("compiling {}", escape_control_chars(status.trim()))))
}

/// Parses a line such as `Compiling serde v1.0.0`. Only the display depends on this.
fn parse_status_line(line: &str) -> Option<Progress> {
    let words: Vec<_> = line.split_whitespace().collect();
    match words[..] {
        ["Blocking", ..] => Some(Progress::Blocked),
        ["Compiling", name, ..] => {
            Some(Progress::Step(format!("compiling {}", escape_control_chars(name))))
        }
        ["Updating" | "Downloading", ..] => Some(Progress::Step("downloading crates".to_owned())),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn progress_bar_becomes_event_and_is_removed_from_text() {
        let output = "   Compiling a v1\n    Building [=> ] 4/9: a, b   \r   \rerror: x\r\n";
        let mut stderr = CargoStderr::default();
        let events: Vec<_> = output.bytes().flat_map(|byte| stderr.add(&[byte])).collect();
        let [Progress::Step(step), Progress::BuildStatus(status)] = &events[..] else {
            panic!("expected a step and a build status");
        };
        assert_eq!([step, status], ["compiling a", "compiling 4/9: a, b"]);
        assert_eq!(stderr.text, b"   Compiling a v1\nerror: x\r\n");
    }
}
