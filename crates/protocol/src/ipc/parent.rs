//! The parent's side of the protocol: spawns children, enforces timeouts, and diagnoses crashes.

use std::{
    env,
    fs::File,
    io::Write,
    path::PathBuf,
    process::{Command, ExitStatus},
    time::{Duration, Instant},
};

use anyhow::{Context, Result, bail};
use aoc_core::{Part, settings::remove_cookie_variables};
use tempfile::{NamedTempFile, TempPath};

use super::{
    child::{FRAME_PREFIX, REQUEST_FLAG},
    process::{Output, Process},
};
use crate::{
    ChildEvent, ChildRequest, DayInfo, PartResult, PartRun, Stage, Task, Timing,
    UNCHECKED_EXAMPLE_TIMEOUT, example_selection::format_example_timeout,
};

/// The maximum interval between two calls of the event callback.
const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// A longer interval between two events means that this process and its child were suspended. It
/// counts only this much toward a timeout.
const MAX_COUNTED_INTERVAL: Duration = Duration::from_millis(250);

/// How long a child may take to exit after its last part.
const EXIT_TIMEOUT: Duration = Duration::from_secs(1);

/// The messages that Rust prints before aborting, each with the cause to report.
const ABORT_MESSAGES: [(&str, &str); 3] = [
    ("has overflowed its stack", "overflowed its stack"),
    ("memory allocation of ", "ran out of memory"),
    ("panic in a destructor", "panicked in a `Drop`, during another panic"),
];

/// How much of a child's stderr is retained. A long backtrace may follow the abort message.
const STDERR_TAIL_BYTES: usize = 1 << 16;

/// The configuration for spawning a binary that contains days.
pub struct ChildSpawner {
    /// The runner, or a day's own binary.
    pub program: PathBuf,
    /// Variables to set for it.
    pub variables: Vec<(&'static str, PathBuf)>,
    /// The day's stdin, if it is not to be this process's.
    pub stdin: Option<File>,
    /// How long a parse or a part may take.
    pub timeout: Option<Duration>,
    /// Whether errors on an example capture a backtrace, unless the user's environment decides.
    pub traces_example_errors: bool,
}

impl ChildSpawner {
    /// Creates a spawner that inherits stdin and the environment, and has no timeout.
    pub fn new(program: PathBuf) -> Self {
        Self {
            program,
            variables: Vec::new(),
            stdin: None,
            timeout: None,
            traces_example_errors: false,
        }
    }

    /// Builds the command, with `variables` and without the cookie or arguments.
    pub fn build_command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.envs(self.variables.clone());
        remove_cookie_variables(&mut command);
        command
    }

    /// Queries the days in the binary.
    pub fn describe(&self) -> Result<Vec<DayInfo>> {
        let mut child = self.start(ChildRequest::Describe)?;
        let mut days = None;
        while !child.has_closed() {
            match child.poll_event(POLL_INTERVAL)? {
                ChildEvent::Days(described) => days = Some(described),
                ChildEvent::OverflowChecksDisabled => {
                    days.iter_mut().flatten().for_each(|day| day.lacks_overflow_checks = true)
                }
                _ => {}
            }
        }
        let stderr = String::from_utf8_lossy(&child.stderr_tail).into_owned();
        let (cause, _) = child.finish()?;
        days.with_context(|| format!("it {cause} before it listed its days\n{stderr}"))
    }

    /// Solves `task` in a new process. If that crashes, another process runs the remaining parts.
    ///
    /// An error from `listen` kills the child, and is returned.
    pub fn solve(
        &self,
        task: &Task,
        on_event: &mut dyn FnMut(ChildEvent) -> Result<()>,
    ) -> Result<()> {
        let mut left = &task.parts[..];
        while !left.is_empty() {
            left = self.solve_until_crash(task, left, on_event)?;
        }
        Ok(())
    }

    /// Spawns a child, for a caller that polls its events directly.
    pub fn start(&self, mut request: ChildRequest) -> Result<Child> {
        let mut file = NamedTempFile::new().context("cannot make a temporary file for the day")?;
        writeln!(file, "{}", serde_json::to_string(&request)?)?;
        let mut command = self.build_command();
        if let Some(text) = request.input_text() {
            file.write_all(text.as_bytes())?;
        } else if self.traces_example_errors && !has_backtrace_setting() {
            // A capture takes about 0.1 ms, which is too slow for a real input's discarded errors.
            command.env("RUST_LIB_BACKTRACE", "1");
        }
        let request_file = file.into_temp_path();
        command.arg(REQUEST_FLAG).arg(&request_file);
        if let Some(stdin) = &self.stdin {
            command.stdin(stdin.try_clone()?);
        }
        let process = Process::start(command).context("cannot start a process for the day")?;
        Ok(Child { process, _request_file: request_file, stderr_tail: Vec::new(), closed: false })
    }

    /// Finishes at least one of `parts`, and returns the rest.
    fn solve_until_crash<'a>(
        &self,
        task: &Task,
        mut parts: &'a [Part],
        on_event: &mut dyn FnMut(ChildEvent) -> Result<()>,
    ) -> Result<&'a [Part]> {
        let mut child =
            self.start(ChildRequest::Solve(Task { parts: parts.into(), ..task.clone() }))?;
        let mut stage = Stage::Parse;
        let mut spent = Duration::ZERO;
        let mut limit = Duration::MAX;
        while !child.has_closed() && spent < limit {
            let began = Instant::now();
            let event = child.poll_event((limit - spent).min(POLL_INTERVAL))?;
            spent += began.elapsed().min(MAX_COUNTED_INTERVAL);
            match &event {
                ChildEvent::StageStarted(next) => {
                    stage = *next;
                    spent = Duration::ZERO;
                    limit = self.get_timeout(stage, task);
                }
                ChildEvent::PartFinished(part_run) if parts.first() == Some(&part_run.part) => {
                    parts = &parts[1..];
                    spent = Duration::ZERO;
                    limit = if parts.is_empty() { EXIT_TIMEOUT } else { Duration::MAX };
                }
                ChildEvent::Stderr(_) | ChildEvent::Waiting => {}
                _ => bail!("the day's process sent an unexpected event"),
            }
            let began = Instant::now();
            on_event(event)?;
            spent += began.elapsed().min(MAX_COUNTED_INTERVAL);
        }

        let has_timed_out = !child.has_closed();
        let (mut cause, remaining_stderr) = child.finish()?;
        if !remaining_stderr.is_empty() {
            on_event(ChildEvent::Stderr(remaining_stderr))?;
        }
        if has_timed_out && let Some(&part) = parts.first() {
            cause = match self.timeout {
                Some(timeout) => format!("timed out after {} s", timeout.as_secs_f64()),
                None => format_example_timeout(part),
            };
        }
        if stage == Stage::Parse {
            // The other parts would fail in the same parse.
            for &part in parts {
                let error = format!("{}: the parse {cause}", task.name);
                on_event(ChildEvent::PartFinished(PartRun::new(part, PartResult::Failed(error))))?;
            }
            return Ok(&[]);
        }
        let Some((&part, rest)) = parts.split_first() else { return Ok(&[]) };
        on_event(ChildEvent::PartFinished(PartRun {
            solve: Timing::from_duration(spent),
            ..PartRun::new(part, PartResult::Failed(cause))
        }))?;
        Ok(rest)
    }

    fn get_timeout(&self, stage: Stage, task: &Task) -> Duration {
        let usual =
            if task.is_unchecked_example { UNCHECKED_EXAMPLE_TIMEOUT } else { Duration::MAX };
        let timeout = self.timeout.unwrap_or(usual);
        match (stage, task.budget) {
            // The last pass may start at the end of the budget.
            (Stage::Repeat(_), Some(budget)) => timeout.saturating_add(2 * budget),
            _ => timeout,
        }
    }
}

/// A running child. It is killed when this is dropped.
pub struct Child {
    process: Process,
    _request_file: TempPath,
    stderr_tail: Vec<u8>,
    closed: bool,
}

impl Child {
    /// Returns the next event, or [`ChildEvent::Waiting`] after `timeout`.
    pub fn poll_event(&mut self, timeout: Duration) -> Result<ChildEvent> {
        match self.process.poll_output(timeout) {
            Output::Line(line) => parse_event(&line),
            Output::Stderr(bytes) => {
                if self.stderr_tail.len() > 2 * STDERR_TAIL_BYTES {
                    self.stderr_tail.drain(..STDERR_TAIL_BYTES);
                }
                self.stderr_tail.extend(&bytes);
                Ok(ChildEvent::Stderr(bytes))
            }
            Output::Timeout => Ok(ChildEvent::Waiting),
            Output::Closed => {
                self.closed = true;
                Ok(ChildEvent::Waiting)
            }
        }
    }

    /// Whether the child has closed its stdout.
    pub fn has_closed(&self) -> bool {
        self.closed
    }

    /// Kills the process tree. Returns the cause of the exit, such as `overflowed its stack`, and
    /// the stderr output after the last event.
    pub fn finish(mut self) -> Result<(String, Vec<u8>)> {
        let (status, remaining_stderr) = self.process.finish()?;
        self.stderr_tail.extend(&remaining_stderr);
        let cause = describe_exit(status, &String::from_utf8_lossy(&self.stderr_tail));
        Ok((cause, remaining_stderr))
    }
}

fn has_backtrace_setting() -> bool {
    ["RUST_LIB_BACKTRACE", "RUST_BACKTRACE"].iter().any(|name| env::var_os(name).is_some())
}

fn parse_event(line: &[u8]) -> Result<ChildEvent> {
    if let Some(encoded) = line.strip_prefix(FRAME_PREFIX) {
        return Ok(ChildEvent::Frame(encoded.to_vec()));
    }
    serde_json::from_slice(line).with_context(|| {
        let start = String::from_utf8_lossy(&line[..line.len().min(80)]);
        format!(
            "the day's process sent `{start}`, which is not a protocol event; does its `main` \
             print?"
        )
    })
}

fn describe_exit(status: ExitStatus, stderr: &str) -> String {
    const SIGABRT: i32 = 6;
    const SIGKILL: i32 = 9;
    #[cfg(unix)]
    let signal = std::os::unix::process::ExitStatusExt::signal(&status);
    #[cfg(not(unix))]
    let signal = None;
    let abort_message = ABORT_MESSAGES.iter().find(|(message, _)| stderr.contains(message));
    match (abort_message, signal, status.code()) {
        (Some((_, cause)), ..) => (*cause).to_owned(),
        (_, Some(SIGABRT), _) => "aborted".to_owned(),
        (_, Some(SIGKILL), _) => "was killed, most likely for running out of memory".to_owned(),
        (_, _, Some(code)) => format!("exited with code {code}"),
        _ => format!("crashed with {status}"),
    }
}
