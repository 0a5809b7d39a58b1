//! Decides which inputs each day runs on, and loads them. It prints nothing.

mod diagnostics;
mod examples;

use std::{
    collections::BTreeMap,
    io,
    path::{Path, PathBuf},
    time::Duration,
};

use advent_protocol::{Task, TaskInput, format_xtask_command};
use anyhow::{Context, Result, anyhow};
use aoc_core::{
    Part, input,
    record::{Record, SelectedRecord},
    store::{self, Store},
};

use crate::{
    entry::Entry,
    job::{ExpectedSource, Job, Source},
    request::{Inputs, Mode, Request, RunOptions, UsageError},
};
pub use diagnostics::PlanDiagnostics;
use examples::ExampleFilter;

/// The benchmark time for one day, divided evenly among its parts and inputs.
const BUDGET_PER_DAY: Duration = Duration::from_secs(1);

/// The jobs for all requested days, and the diagnostics to print first.
pub struct Plan {
    pub jobs: Vec<Job>,
    pub notices: PlanDiagnostics,
}

/// A day has no jobs if it has no input, unless the user requested that day explicitly.
pub fn create_plan(request: &Request) -> Result<Plan> {
    let store = Store::locate()?;
    let mut notices = PlanDiagnostics::default();
    let mut jobs = Vec::new();
    for &entry in &request.entries {
        let parts = match request.part {
            Some(part) => vec![part],
            None => entry.puzzle.parts().to_vec(),
        };
        let mut planner = Planner { entry, parts, request, store: &store, notices: &mut notices };
        let mut day_jobs = planner.plan_jobs()?;
        if let Mode::Solve(RunOptions { bench: true, .. }, _) = request.mode {
            distribute_budget(&mut day_jobs);
        }
        jobs.extend(day_jobs);
    }
    Ok(Plan { jobs, notices })
}

fn distribute_budget(jobs: &mut [Job]) {
    let shares: usize = jobs.iter().map(|job| job.parts.len()).sum();
    for job in jobs {
        if let Ok(task) = &mut job.task {
            task.budget = Some(BUDGET_PER_DAY / shares as u32);
        }
    }
}

struct Planner<'a> {
    entry: Entry,
    parts: Vec<Part>,
    request: &'a Request,
    store: &'a Store,
    notices: &'a mut PlanDiagnostics,
}

impl Planner<'_> {
    fn plan_jobs(&mut self) -> Result<Vec<Job>> {
        Ok(match &self.request.inputs {
            Inputs::File(path) => vec![self.plan_file(path)],
            // A view shows one run, so it gets the part's own example.
            Inputs::Examples if matches!(self.request.mode, Mode::Show(..)) => {
                self.plan_examples(ExampleFilter::Best)
            }
            Inputs::Examples => self.plan_examples(ExampleFilter::All),
            &Inputs::Example(number) => self.plan_one_example(number)?,
            Inputs::Stored => self.plan_stored_or_examples(),
            Inputs::All => {
                let mut jobs = self.plan_stored_or_examples();
                for additional in self.store.list_additional_inputs(self.entry.puzzle)? {
                    if is_missing(&additional.input) {
                        self.warn_if_record_unused(&additional.input, &additional.record);
                    } else {
                        let text = input::load(&additional.input);
                        jobs.push(self.plan_with_record(
                            Source::Additional(additional.input),
                            text,
                            &additional.record,
                        ));
                    }
                }
                jobs
            }
        })
    }

    fn plan_file(&self, path: &Path) -> Job {
        let (source, text) = if path == Path::new("-") {
            (Source::Stdin, input::read(io::stdin().lock()).context(Source::Stdin))
        } else {
            (Source::File(path.to_owned()), input::load(path))
        };
        self.create_job(
            self.parts.clone(),
            source,
            text.map(|text| TaskInput::Loaded(text.into())),
            ExpectedSource::Nothing,
        )
    }

    fn plan_stored_or_examples(&mut self) -> Vec<Job> {
        let puzzle = self.entry.puzzle;
        let path = self.get_stored_input_path();
        if is_missing(&path) {
            self.warn_if_record_unused(&path, &self.store.record_path(puzzle));
            if self.request.is_for_all_days || !self.select_examples(ExampleFilter::Best).is_empty()
            {
                self.notices.add_missing_input(puzzle, path);
                return self.plan_examples(ExampleFilter::Best);
            }
        }
        vec![self.plan_stored()]
    }

    fn plan_stored(&mut self) -> Job {
        let puzzle = self.entry.puzzle;
        let path = self.get_stored_input_path();
        let fetch = format_xtask_command("fetch", puzzle);
        let text = if is_missing(&path) {
            Err(anyhow!("there is no input at {}; get it with `{fetch}`", path.display()))
        } else {
            input::load(&path).map_err(|error| {
                // An encrypted file, or one behind a dangling link, may be whole.
                let replaceable = path.is_file() && !error.is::<input::DecodeError>();
                if replaceable {
                    anyhow!("{error:#}; `{fetch} --force` replaces it")
                } else {
                    error
                }
            })
        };
        self.plan_with_record(Source::Stored(path), text, &self.store.record_path(puzzle))
    }

    fn plan_with_record(&mut self, source: Source, text: Result<String>, record: &Path) -> Job {
        let expected = match &text {
            Ok(text) => ExpectedSource::Record(SelectedRecord::load(record, text)),
            Err(_) => ExpectedSource::Nothing,
        };
        if let ExpectedSource::Record(Ok(selected)) = &expected
            && !selected.is_fallback
            && self.has_unused_answers(&selected.record)
        {
            self.notices.add_unused_record_warning(record, &format!("{source} has changed"));
        }
        self.create_job(
            self.parts.clone(),
            source,
            text.map(|text| TaskInput::Loaded(text.into())),
            expected,
        )
    }

    /// Warns if `record` has accepted answers for the `missing` input.
    fn warn_if_record_unused(&mut self, missing: &Path, record: &Path) {
        match Record::open(record, "") {
            Ok(expected) if self.has_unused_answers(&expected) => {
                self.notices.add_unused_record_warning(
                    record,
                    &format!("{} is missing", missing.display()),
                );
            }
            Ok(_) => {}
            Err(error) => self.notices.warnings.push(format!("{error:#}")),
        }
    }

    fn has_unused_answers(&self, record: &Record) -> bool {
        self.request.params.is_empty()
            && self.parts.iter().any(|&part| record.is_accepted_only_for_other_input(part))
    }

    fn plan_one_example(&mut self, number: usize) -> Result<Vec<Job>> {
        let puzzle = self.entry.puzzle;
        let count = self.entry.examples.len();
        let jobs = self.plan_examples(ExampleFilter::Only(number));
        let rejection = match jobs.len() {
            0 if number > count => anyhow!("{puzzle} has no example {number}; it has {count}"),
            0 => anyhow!("example {number} of {puzzle} is empty, or only for the other part"),
            _ => return Ok(jobs),
        };
        Err(rejection.context(UsageError))
    }

    fn plan_examples(&mut self, filter: ExampleFilter) -> Vec<Job> {
        let mut jobs = Vec::new();
        for (number, parts) in self.select_examples(filter) {
            let expected = ExpectedSource::Example(&self.entry.examples[number - 1]);
            jobs.push(self.create_job(
                parts,
                Source::Example(number),
                Ok(TaskInput::Example(number)),
                expected,
            ));
        }
        let all = self.select_examples(ExampleFilter::All);
        let mut idle_parts = self.parts.clone();
        idle_parts.retain(|part| !all.values().any(|parts| parts.contains(part)));
        self.notices.add_parts_without_example(self.entry.puzzle, idle_parts);
        jobs
    }

    /// A run of all days is a check, so it takes only the examples that can check a part.
    fn select_examples(&self, filter: ExampleFilter) -> BTreeMap<usize, Vec<Part>> {
        examples::assign_parts(&self.entry, &self.parts, filter, self.request.is_for_all_days)
    }

    fn get_stored_input_path(&self) -> PathBuf {
        self.store.input_path(self.entry.puzzle)
    }

    fn create_job(
        &self,
        parts: Vec<Part>,
        source: Source,
        text: Result<TaskInput>,
        expected: ExpectedSource,
    ) -> Job {
        let task = text.map(|text| Task {
            date: self.entry.puzzle.into(),
            text,
            name: source.to_string(),
            parts: parts.clone(),
            params: self.request.params.clone(),
            is_unchecked_example: false,
            budget: None,
        });
        let expected =
            if self.request.params.is_empty() { expected } else { ExpectedSource::Nothing };
        Job { entry: self.entry, parts, source, task, expected }
    }
}

/// A file with unreadable metadata doesn't count as missing, so that loading it reports the cause.
fn is_missing(path: &Path) -> bool {
    store::exists(path).is_ok_and(|exists| !exists)
}
