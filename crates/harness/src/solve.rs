//! Calls and times a day's code, both in a child and in the main process.

use std::{
    fs,
    hint::black_box,
    time::{Duration, Instant},
};

use advent_protocol::{ChildEvent, PartResult, PartRun, Stage, Task, Timing, is_much_slower};
use advent_terminal::suppress_output;
use anyhow::{Context, Result, bail, ensure};
use aoc_core::{Answer, Params, Part};

use crate::{
    entry::{Entry, Parsed},
    panics,
};

const MAX_SAMPLES: usize = 10_000;

/// Solves the task's parts in order. Each emits one result, unless the day exits the process.
pub fn solve(entry: &Entry, task: &Task, emit: &dyn Fn(ChildEvent)) {
    let (text, params) = match entry.load(task) {
        Ok(loaded) => loaded,
        Err(error) => {
            for &part in &task.parts {
                emit(ChildEvent::PartFinished(PartRun::new(part, PartResult::from_error(&error))));
            }
            return;
        }
    };
    let end = |mut part_run: PartRun| {
        part_run.failed_on_one_line =
            part_run.result.error().is_some() && text.lines().count() == 1;
        emit(ChildEvent::PartFinished(part_run));
    };
    let mut solver = Solver {
        entry,
        task,
        text: &text,
        params: &params,
        parsed: None,
        parse_time: Timing::default(),
        repeated: Vec::new(),
    };
    for (index, &part) in task.parts.iter().enumerate() {
        if solver.parsed.is_none() {
            emit(ChildEvent::StageStarted(Stage::Parse));
            match solver.parse() {
                Ok(time) => {
                    solver.parse_time = Timing::from_duration(time);
                    solver.repeated.clear();
                }
                Err(error) => {
                    for &part in &task.parts[index..] {
                        let mut part_run = PartRun::new(part, PartResult::Unsolved);
                        part_run.set_day_error(&error);
                        end(part_run);
                    }
                    return;
                }
            }
        }
        let mut part_run = solver.run_part(part, emit);
        // The day's `Drop` may panic, and the last part is the only one left to report that.
        let is_last = index + 1 == task.parts.len();
        if is_last
            && let Err(error) = solver.drop_parsed()
            && part_run.result.error().is_none()
        {
            part_run.result = PartResult::from_error(&error);
        }
        end(part_run);
    }
}

/// Owns one task's parsed input. Only one is alive at a time, so that peak memory is not doubled.
struct Solver<'a> {
    entry: &'a Entry,
    task: &'a Task,
    text: &'a str,
    params: &'a Params,
    parsed: Option<Box<dyn Parsed + 'a>>,
    /// The parts share one parse, so they report one time for it.
    parse_time: Timing,
    /// The parts that were benchmarked successfully. A later part's passes run them first, as a
    /// real run does, since parts may share cached work.
    repeated: Vec<Part>,
}

impl Solver<'_> {
    fn run_part(&mut self, part: Part, emit: &dyn Fn(ChildEvent)) -> PartRun {
        emit(ChildEvent::StageStarted(Stage::Solve(part)));
        let (mut answer, time) = self.solve(part);
        let mut part_run = PartRun {
            parse: self.parse_time,
            solve: Timing::from_duration(time),
            requested_keys: self.params.take_requested_keys(),
            defaults: self.params.take_defaults(),
            ..PartRun::new(part, PartResult::Unsolved)
        };
        if let (Some(budget), Ok(first @ Answer::Solved(_))) = (self.task.budget, &answer) {
            emit(ChildEvent::StageStarted(Stage::Repeat(part)));
            let repeated = suppress_output(|| self.benchmark(&mut part_run, first, budget));
            if let Err(error) = repeated.context("cannot suppress the day's output").flatten() {
                answer = Err(error.context("in a later pass"));
            }
        }
        if self.task.budget.is_some() {
            part_run.peak_bytes = read_peak_bytes();
        }
        match answer {
            Ok(answer) => part_run.result = self.convert_answer(part, answer),
            Err(error) => part_run.set_day_error(&error),
        }
        part_run
    }

    fn convert_answer(&self, part: Part, answer: Answer) -> PartResult {
        match answer {
            Answer::Solved(text) => PartResult::Solved(text),
            Answer::ReturnedNone => PartResult::ReturnedNone,
            _ if part == Part::Two && (self.entry.lacks_part2)() => PartResult::Missing,
            _ => PartResult::Unsolved,
        }
    }

    fn parse(&mut self) -> Result<Duration> {
        let entry = self.entry;
        let text = self.text;
        let (parsed, time) = measure_time(|| (entry.parse)(black_box(text)));
        self.parsed = Some(parsed.with_context(|| self.task.name.clone())?);
        Ok(time)
    }

    fn solve(&self, part: Part) -> (Result<Answer>, Duration) {
        measure_time(|| match &self.parsed {
            Some(parsed) => parsed.solve(part, self.params),
            None => bail!("the input is not parsed"),
        })
    }

    fn drop_parsed(&mut self) -> Result<()> {
        let parsed = self.parsed.take();
        let dropped = panics::catch_panic(|| {
            drop(parsed);
            Ok(())
        });
        dropped.context("while dropping the parsed input")
    }

    /// Repeats the parse and the part, and stores their medians in `part_run`. The first fifth of
    /// `budget` is warm-up. A part that exceeds the budget keeps its single time.
    fn benchmark(
        &mut self,
        part_run: &mut PartRun,
        first: &Answer,
        budget: Duration,
    ) -> Result<()> {
        let began = Instant::now();
        let first_pass = part_run.parse.median + part_run.solve.median;
        let mut parses = Vec::new();
        let mut solves = Vec::new();
        while first_pass + began.elapsed() < budget && solves.len() < MAX_SAMPLES {
            let is_warm = first_pass + began.elapsed() >= budget / 5;
            let (parse, solve) = self.time_iteration(part_run.part, first)?;
            if is_warm {
                parses.push(parse);
                solves.push(solve);
            }
        }
        if !solves.is_empty() {
            let parse = Timing::from_samples(parses);
            let solve = Timing::from_samples(solves);
            part_run.first_pass_was_slow = is_much_slower(part_run.parse.median, parse.median)
                || is_much_slower(part_run.solve.median, solve.median);
            if self.repeated.is_empty() {
                self.parse_time = parse;
            }
            part_run.parse = self.parse_time;
            part_run.solve = solve;
        }
        self.repeated.push(part_run.part);
        Ok(())
    }

    /// Clears the parameter usage, so that it is not attributed to the next part.
    fn reset_param_usage(&self) {
        self.params.take_requested_keys();
        self.params.take_defaults();
    }

    /// Times one parse and one solve.
    fn time_iteration(&mut self, part: Part, first: &Answer) -> Result<(Duration, Duration)> {
        self.drop_parsed()?;
        let parse = self.parse()?;
        for &earlier in &self.repeated {
            self.solve(earlier).0?;
            self.reset_param_usage();
        }
        let (later, solve) = self.solve(part);
        self.reset_param_usage();
        let later = later?;
        let [first, later] = [first, &later].map(|answer| answer.text().unwrap_or("none"));
        ensure!(later == first, "the answer changed from {first} to {later}");
        Ok((parse, solve))
    }
}

fn measure_time<T>(work: impl FnOnce() -> Result<T>) -> (Result<T>, Duration) {
    let start = Instant::now();
    let result = panics::catch_panic(work);
    (result, start.elapsed())
}

/// Reads this process's peak resident set size. Returns `None` except on Linux.
fn read_peak_bytes() -> Option<u64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(peak.trim().strip_suffix(" kB")?.parse::<u64>().ok()? * 1024)
}
