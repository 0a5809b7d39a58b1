//! Runs each job, and reports each part as it finishes.

mod cold_start;
mod executor;
mod progress;

use advent_protocol::{ChildEvent, ChildSpawner, PartResult, PartRun, validate_param_keys};
use advent_terminal::note;
use anyhow::{Context, Result};

use crate::{
    job::Job,
    outcome::Outcome,
    report::Report,
    request::{Format, Request, RunOptions, UsageError},
};
pub use executor::create_self_spawner;
use progress::ProgressLine;

/// Returns whether every part succeeded.
pub fn solve_all(
    request: &Request,
    jobs: &[Job],
    options: RunOptions,
    format: Format,
) -> Result<bool> {
    if options.bench && cfg!(debug_assertions) {
        note("this is not a release build; for real times, use `cargo run --release`");
    }
    let spawner = create_self_spawner(options.timeout)?;
    // A single input runs in this process, so that debuggers and profilers work. A timeout needs a
    // child process.
    let is_one_input = request.entries.len() == 1 && jobs.len() == 1;
    let is_in_process = is_one_input && options.timeout.is_none();

    let mut report = Report::new(format, &request.entries, options.bench);
    let count: usize = jobs.iter().map(|job| job.parts.len()).sum();
    let mut part_runs = Vec::new();
    for job in jobs {
        let mut end = |part_run: PartRun, fresh_processes| {
            part_runs.push(part_run.clone());
            // A mistyped `--param` leaves the day with its default. The error comes before the last
            // result is printed, so that a script never reads that answer.
            if part_runs.len() == count && job.entry.uses_solution_macro() {
                validate_param_keys(&request.params, &part_runs).context(UsageError)?;
            }
            report.add(&Outcome::evaluate(job, part_run, fresh_processes));
            Ok(())
        };
        solve_job(job, is_in_process, &spawner, &mut end)?;
    }
    report.finish();
    Ok(report.has_succeeded())
}

/// Calls `end` with each part's run, and with whether it was timed in new processes.
fn solve_job(
    job: &Job,
    is_in_process: bool,
    spawner: &ChildSpawner,
    end: &mut dyn FnMut(PartRun, bool) -> Result<()>,
) -> Result<()> {
    let task = match &job.task {
        Ok(task) => task,
        Err(error) => {
            for &part in &job.parts {
                end(PartRun::new(part, PartResult::from_error(error)), false)?;
            }
            return Ok(());
        }
    };
    // A part with a slow first pass is timed again after the job. Later parts are buffered too, to
    // keep the results in order.
    let mut progress = ProgressLine::new(job.entry.puzzle);
    let mut waiting = Vec::new();
    let mut on_event = |event| {
        progress.update(&event);
        match event {
            ChildEvent::PartFinished(part_run)
                if part_run.first_pass_was_slow || !waiting.is_empty() =>
            {
                waiting.push(part_run);
                Ok(())
            }
            ChildEvent::PartFinished(part_run) => end(part_run, false),
            _ => Ok(()),
        }
    };
    if is_in_process {
        executor::solve_in_process(&job.entry, task, &mut on_event)?;
    } else {
        spawner.solve(task, &mut on_event)?;
    }
    let mut shared_parse = None;
    for mut part_run in waiting {
        let mut is_retimed = false;
        if part_run.first_pass_was_slow {
            let samples = cold_start::sample_cold_runs(spawner, task, part_run.part)?;
            is_retimed = cold_start::replace_cold_timings(&mut part_run, &samples);
        }
        // The parts share one parse, so they report one time for it.
        part_run.parse = *shared_parse.get_or_insert(part_run.parse);
        if is_retimed {
            note(format_args!(
                "the first pass of {} part {} was much slower than the later ones, so it was \
                 timed in new processes",
                task.date, part_run.part
            ));
        }
        end(part_run, is_retimed)?;
    }
    Ok(())
}
