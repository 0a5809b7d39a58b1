//! Runs a built day: each part on each input, in a process of its own.

use std::env;

use advent_protocol::{
    ChildEvent, ChildSpawner, DayInfo, ParamOverride, PartRun, Task, TaskInput, select_examples,
};
use anyhow::{Context, Result, bail, ensure};
use aoc_core::Part;

use super::{
    build::{Binary, build_with_stderr},
    fingerprint::Fingerprint,
    part_results::{ExampleRun, PartResults, RunInput},
    progress::{Listener, Progress, StderrListener},
    target::Target,
};
use crate::{
    store_queries::InputFile,
    workspace::{DayCrate, Workspace},
};

/// The environment variable for the shared library search path. `cargo run` extends it too.
const LIBRARY_PATH: &str = if cfg!(windows) {
    "PATH"
} else if cfg!(target_os = "macos") {
    "DYLD_FALLBACK_LIBRARY_PATH"
} else {
    "LD_LIBRARY_PATH"
};

/// A binary that is verified to contain the day.
pub struct Program {
    pub spawner: ChildSpawner,
    pub day: DayInfo,
    binary: Binary,
}

/// The input and the parameters to run a part with.
#[derive(Clone, Default)]
pub struct RunConfig {
    /// The real input. Without it, only the examples run.
    pub input: Option<InputFile>,
    /// The parameters for the real input or, without one, for the examples.
    pub params: Vec<ParamOverride>,
    /// The accepted parts. With an input, they run only on examples that have an expected answer.
    pub starred: Vec<Part>,
}

impl Program {
    /// Builds the day, with the compiler's messages on stderr.
    pub fn build(workspace: &Workspace, day: &DayCrate) -> Result<Self> {
        const BUILD_ERROR: &str =
            "the day doesn't build; fix the error above, or pass the ANSWER as an argument";
        let binary = build_with_stderr(&Target::for_day(workspace, day)?.with_overflow_checks())?
            .context(BUILD_ERROR)?;
        Self::open(workspace, day, binary)?.ensure_overflow_checks()
    }

    /// Fails if overflow checks are disabled. Cargo omits a flag that matches rustc's default, so a
    /// user's `-O` or `-C debug-assertions=off` can override the profile.
    pub fn ensure_overflow_checks(self) -> Result<Self> {
        ensure!(
            !self.day.lacks_overflow_checks,
            "the compiler's flags disable overflow checks, so a wrong answer would look like any \
             other; add `-C overflow-checks=on` to the end of RUSTFLAGS, or of `rustflags` in \
             cargo's settings"
        );
        Ok(self)
    }

    /// Queries the days in `binary`. It is an error if `day` is not among them.
    pub fn open(workspace: &Workspace, day: &DayCrate, binary: Binary) -> Result<Self> {
        let mut spawner = ChildSpawner::new(binary.copy.path().to_owned());
        spawner.traces_example_errors = true;
        if !binary.library_directories.is_empty() {
            let mut directories = binary.library_directories.clone();
            directories.extend(env::var_os(LIBRARY_PATH).iter().flat_map(env::split_paths));
            spawner.variables.push((LIBRARY_PATH, env::join_paths(directories)?.into()));
        }
        spawner.variables.push(("CARGO_MANIFEST_DIR", workspace.path(&day.directory)));
        let main = day.main_file();
        let main = main.display();
        let days = spawner.describe().with_context(|| format!("cannot run {main}"))?;
        if let Some(info) = days.iter().find(|info| info.date == day.puzzle.into()) {
            return Ok(Self { spawner, day: info.clone(), binary });
        }
        let expected = day.puzzle;
        match &days[..] {
            [other] => {
                bail!("{main} says {}, but this is {expected}; correct it there", other.date)
            }
            _ => bail!("{main} does not list {expected}"),
        }
    }

    /// Like [`Program::run`], with the day's output on stderr.
    pub fn run_with_stderr(&self, part: Part, input: &InputFile) -> Result<PartResults> {
        let run_config = RunConfig { input: Some(input.clone()), ..RunConfig::default() };
        self.run(part, &run_config, &mut StderrListener::default())
    }

    /// Runs `part` on its examples and, unless one fails, on the real input.
    pub fn run(
        &self,
        part: Part,
        run_config: &RunConfig,
        listener: &mut dyn Listener,
    ) -> Result<PartResults> {
        let mut results = PartResults::new(part);
        let params = if run_config.input.is_some() { &[] } else { &run_config.params[..] };
        for number in select_examples(&self.day.examples, part) {
            let example = &self.day.examples[number - 1];
            let expected = example.answer(part).map(str::to_owned);
            let is_unchecked_example = expected.is_none() && run_config.input.is_some();
            if is_unchecked_example && run_config.starred.contains(&part) {
                continue;
            }
            listener.on_event(Progress::InputStarted(
                RunInput::Example(number),
                Box::new(results.clone()),
            ));
            let task = Task {
                is_unchecked_example,
                ..self.create_task(part, TaskInput::Example(number), params)
            };
            results.examples.push(ExampleRun {
                number,
                // With other parameters, the example's expected answer doesn't apply.
                expected: if params.is_empty() { expected } else { None },
                part_run: self.solve(&task, listener)?,
            });
        }

        // An unimplemented part fails no example.
        let fails =
            |example: &ExampleRun| example.has_failed() && !example.part_run.result.is_unwritten();
        if let Some(input) = &run_config.input
            && !results.examples.iter().any(fails)
        {
            listener.on_event(Progress::InputStarted(RunInput::Real, Box::new(results.clone())));
            let task =
                self.create_task(part, TaskInput::Loaded(input.text.clone()), &run_config.params);
            results.real = Some(self.solve(&task, listener)?);
            let sources = self.binary.sources.clone();
            results.fingerprint = Some(Fingerprint { input: input.clone(), sources });
        }
        Ok(results)
    }

    fn create_task(&self, part: Part, text: TaskInput, params: &[ParamOverride]) -> Task {
        let run_input = match text {
            TaskInput::Example(number) => RunInput::Example(number),
            TaskInput::Loaded(_) => RunInput::Real,
        };
        Task {
            date: self.day.date,
            text,
            name: run_input.to_string(),
            parts: vec![part],
            params: params.to_vec(),
            is_unchecked_example: false,
            budget: None,
        }
    }

    fn solve(&self, task: &Task, listener: &mut dyn Listener) -> Result<PartRun> {
        let mut ended = None;
        self.spawner.solve(task, &mut |event| {
            match event {
                ChildEvent::Stderr(bytes) => listener.on_event(Progress::Stderr(bytes)),
                ChildEvent::PartFinished(part_run) => ended = Some(part_run),
                _ => {}
            }
            listener.check_cancelled()
        })?;
        ended.context("the day's process sent no result for the part")
    }
}
