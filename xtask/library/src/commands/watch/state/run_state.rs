//! The state of one build-and-run cycle, which each save starts.

use advent_protocol::DayInfo;
use aoc_core::Part;
use jiff::Timestamp;

use super::scrollback::Scrollback;
use crate::{
    commands::watch::ansi_text::wrap_text,
    execution::{PartResults, Progress, RunInput},
};

/// One run's results so far.
pub struct RunState {
    pub number: usize,
    pub phase: Phase,
    /// When the build, or the run on the current input, began.
    pub since: Timestamp,
    /// The compiler's errors, and then its warnings.
    compiler_text: String,
    /// The same, wrapped to the screen's width.
    pub compiler: Scrollback,
    pub warnings: usize,
    pub fix_hint: Option<String>,
    pub day: Option<DayInfo>,
    pub part_results: Vec<PartResults>,
    /// The parts that have run on all of their inputs.
    ended_parts: Vec<Part>,
    pub outputs: Vec<(Part, RunInput, Scrollback)>,
    pub has_read_stdin: bool,
    /// The error that aborted the run.
    pub failure: Option<String>,
}

/// The progress of a run.
#[derive(Clone, PartialEq)]
pub enum Phase {
    /// It is waiting for another build.
    Blocked,
    /// With cargo's latest step, once it has taken one.
    Building(Option<String>),
    Running(Part, RunInput),
    /// The day did not build.
    BuildFailed,
    Done,
}

impl RunState {
    /// Creates a run that is starting its build.
    pub fn new(number: usize, now: Timestamp) -> Self {
        Self {
            number,
            phase: Phase::Building(None),
            since: now,
            compiler_text: String::new(),
            compiler: Scrollback::default(),
            warnings: 0,
            fix_hint: None,
            day: None,
            part_results: Vec::new(),
            ended_parts: Vec::new(),
            outputs: Vec::new(),
            has_read_stdin: false,
            failure: None,
        }
    }

    /// The part's results so far.
    pub fn get_results(&self, part: Part) -> Option<&PartResults> {
        self.part_results.iter().find(|results| results.part == part)
    }

    /// Whether no further result will come for the part.
    pub fn has_finished_part(&self, part: Part) -> bool {
        self.ended_parts.contains(&part) || matches!(self.phase, Phase::Done | Phase::BuildFailed)
    }

    /// Applies one `progress` event.
    pub fn on_event(&mut self, progress: Progress, now: Timestamp, columns: usize) {
        match progress {
            Progress::Blocked => self.phase = Phase::Blocked,
            Progress::Step(step) | Progress::BuildStatus(step) => {
                self.phase = Phase::Building(Some(step));
            }
            Progress::Built(report) => {
                self.warnings = report.warnings.len();
                self.compiler_text = report.errors.concat() + &report.warnings.concat();
                self.fix_hint = report.fix_hint;
                self.wrap_compiler_output(columns);
                if report.has_failed {
                    self.phase = Phase::BuildFailed;
                }
            }
            Progress::DayLoaded(day) => self.day = Some(day),
            Progress::InputStarted(run_input, results) => {
                self.phase = Phase::Running(results.part, run_input);
                self.since = now;
                self.store_results(*results);
            }
            Progress::Stderr(bytes) => self.append_output(&bytes),
            Progress::ReadStdin => self.has_read_stdin = true,
            Progress::PartFinished(results) => {
                self.ended_parts.push(results.part);
                self.store_results(*results);
            }
            Progress::Finished(failure) => {
                self.failure = failure;
                if self.phase != Phase::BuildFailed {
                    self.phase = Phase::Done;
                }
            }
        }
    }

    /// Discards the part's results and output on examples that have no expected answer for it.
    pub fn discard_unchecked_examples(&mut self, part: Part) {
        let Some(results) = self.part_results.iter_mut().find(|results| results.part == part)
        else {
            return;
        };
        for tried in results.examples.extract_if(.., |example| example.expected.is_none()) {
            let pane = (part, RunInput::Example(tried.number));
            self.outputs.retain(|&(printer, input, _)| (printer, input) != pane);
        }
    }

    /// Wraps the compiler's messages, after they or the width have changed.
    pub fn wrap_compiler_output(&mut self, columns: usize) {
        self.compiler = Scrollback::from_text(&wrap_text(&self.compiler_text, columns).join("\n"));
    }

    fn store_results(&mut self, results: PartResults) {
        self.part_results.retain(|older| older.part != results.part);
        self.part_results.push(results);
    }

    fn append_output(&mut self, bytes: &[u8]) {
        let Phase::Running(part, run_input) = self.phase else { return };
        if !self.has_output_for(part, run_input) {
            self.outputs.push((part, run_input, Scrollback::default()));
        }
        if let Some((.., scrollback)) = self.outputs.last_mut() {
            scrollback.add(bytes);
        }
    }

    /// Whether the part has printed anything on that input.
    pub fn has_output_for(&self, part: Part, run_input: RunInput) -> bool {
        self.outputs.iter().any(|(printer, input, _)| *printer == part && *input == run_input)
    }
}
