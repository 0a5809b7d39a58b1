//! Extracts the user's own frames from an error's backtrace.

use std::{
    backtrace::BacktraceStatus,
    env,
    fmt::{self, Display},
    path::{Path, PathBuf},
};

use anyhow::Error;
use serde::{Deserialize, Serialize};

use crate::store::is_workspace_root;

/// A frame with one of these in its name is outside the day's code, as are all of its callers.
const ENTRY_POINTS: [&str; 2] = ["advent_harness::", "__rust_begin_short_backtrace"];

/// The frames of an error's backtrace that are in the workspace, innermost first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ErrorTrace {
    /// This is empty unless `RUST_BACKTRACE` or `RUST_LIB_BACKTRACE` enables backtraces.
    pub frames: Vec<TraceFrame>,
}

/// One function in an [`ErrorTrace`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TraceFrame {
    function: String,
    /// The file and line, unless the optimizer merged several lines or there is no debug info.
    location: Option<String>,
}

impl ErrorTrace {
    /// Resolves the backtrace that `error` captured, if it captured one.
    pub fn from_error(error: &Error) -> Self {
        let backtrace = error.backtrace();
        if backtrace.status() != BacktraceStatus::Captured {
            return Self::default();
        }
        let current_directory = env::current_dir().unwrap_or_default();
        let root = current_directory.ancestors().find(|path| is_workspace_root(path));
        // Stable Rust exposes a backtrace's frames only as text.
        Self::parse(&backtrace.to_string(), &current_directory, root.unwrap_or(&current_directory))
    }

    /// Whether the innermost frame has a line.
    pub fn has_exact_location(&self) -> bool {
        self.frames.first().is_some_and(|frame| frame.location.is_some())
    }

    fn parse(backtrace: &str, current_directory: &Path, root: &Path) -> Self {
        let mut frames = Vec::new();
        let mut lines = backtrace.lines().map(str::trim).peekable();
        while let Some(line) = lines.next() {
            let function = line.split_once(": ").map_or(line, |(_index, function)| function);
            if ENTRY_POINTS.iter().any(|name| function.contains(name)) {
                break;
            }
            let source = lines.next_if(|line| line.starts_with("at "));
            let location = source.and_then(|line| parse_location(line, current_directory, root));
            let is_innermost_without_line =
                source.is_none() && frames.is_empty() && !is_library_function(function);
            if location.is_some() || is_innermost_without_line {
                frames.push(TraceFrame { function: function.to_owned(), location });
            }
        }
        Self { frames }
    }
}

/// Converts `at FILE:LINE[:COLUMN]` to `FILE:LINE` relative to `root`, if it is the user's file.
fn parse_location(source: &str, current_directory: &Path, root: &Path) -> Option<String> {
    let (rest, last_number) = source.strip_prefix("at ")?.rsplit_once(':')?;
    let (file, line) = match rest.rsplit_once(':') {
        Some((file, line)) if line.parse::<u32>().is_ok() => (file, line),
        _ => (rest, last_number),
    };
    let path: PathBuf = current_directory.join(file).components().collect();
    let path = path.strip_prefix(root).ok()?;
    // A clone of the repository has the toolkit in the workspace.
    let is_toolkit = path.iter().any(|name| name == env!("CARGO_PKG_NAME"));
    let has_line = line.parse::<u32>().is_ok_and(|line| line > 0);
    (has_line && !is_toolkit).then(|| format!("{}:{line}", path.display()))
}

fn is_library_function(name: &str) -> bool {
    let path = name.trim_start_matches('<');
    ["std::", "core::", "alloc::", "unknown>"].iter().any(|prefix| path.starts_with(prefix))
        || ["anyhow::", "aoc_core::"].iter().any(|library| name.contains(library))
}

impl Display for TraceFrame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.location {
            Some(location) => write!(f, "at {location}"),
            None => write!(f, "in `{}`, at an unknown line", self.function),
        }
    }
}

impl Display for ErrorTrace {
    /// Writes one indented line for each frame.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.frames.iter().try_for_each(|frame| writeln!(f, "    {frame}"))
    }
}

#[cfg(test)]
mod tests {
    use indoc::indoc;

    use super::*;

    fn parse_trace(backtrace: &str) -> String {
        let trace = ErrorTrace::parse(backtrace, Path::new("/aoc/crates"), Path::new("/aoc"));
        trace.to_string().replace('\\', "/")
    }

    #[test]
    fn trace_has_only_workspace_frames() {
        let backtrace = indoc! {"
            0: anyhow::kind::Adhoc::new
            1: integers<u8>
                   at ./aoc-core/src/toolkit/parse.rs:26:21
            2: parse_line
                   at ./day04/src/lib.rs:3:13
            3: try_fold
                   at /rustc/library/core/src/iter.rs:70:9
            4: nom::combinator::map
            5: day04::part1
                   at /aoc/crates/day04/src/lib.rs:9
            6: advent_harness::solve::solve
            7: main
                   at ./day04/src/main.rs:2:5
        "};
        let expected = "    at crates/day04/src/lib.rs:3\n    at crates/day04/src/lib.rs:9\n";
        assert_eq!(parse_trace(backtrace), expected);
    }

    #[test]
    fn innermost_frame_without_line_is_named() {
        let backtrace = indoc! {"
            0: core::convert::From::from
            1: <day04::Move as core::str::FromStr>::from_str
            2: part1
                   at ./day04/src/lib.rs:9:5
        "};
        let expected = "    in `<day04::Move as core::str::FromStr>::from_str`, at an unknown \
                        line\n    at crates/day04/src/lib.rs:9\n";
        assert_eq!(parse_trace(backtrace), expected);
    }
}
