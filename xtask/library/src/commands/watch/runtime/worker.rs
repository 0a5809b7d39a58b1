//! Builds the day and runs each part, on a worker thread.

use std::{
    fs::File,
    io::{Seek, Write},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
        mpsc::SyncSender,
    },
};

use advent_protocol::ParamOverride;
use anyhow::{Result, ensure};
use aoc_core::Part;

use crate::{
    commands::watch::state::event::Event,
    execution::{Listener, PartResults, Program, Progress, RunConfig, Target, build},
    workspace::DayCrate,
};

/// The configuration of one run.
pub struct RunJob {
    pub number: usize,
    pub target: Target,
    pub day: DayCrate,
    pub parts: Vec<Part>,
    pub run_config: RunConfig,
    /// Setting this stops the run, and kills whatever it is running.
    pub is_stopped: Arc<AtomicBool>,
}

impl RunJob {
    /// Sends each step as an event.
    pub fn execute(self, sender: SyncSender<Event>) {
        let mut listener = ChannelListener { work: &self, sender, unread_stdin: None };
        let failure = self.build_and_run(&mut listener).err().map(|error| format!("{error:#}"));
        listener.on_event(Progress::Finished(failure));
    }

    fn build_and_run(&self, listener: &mut ChannelListener) -> Result<()> {
        let Some(binary) = build(&self.target, listener)? else { return Ok(()) };
        let mut program =
            Program::open(&self.target.workspace, &self.day, binary)?.ensure_overflow_checks()?;
        listener.on_event(Progress::DayLoaded(program.day.clone()));
        let stdin = create_blank_stdin()?;
        program.spawner.stdin = Some(stdin.try_clone()?);
        listener.unread_stdin = Some(stdin);
        // Terminal color crates disable colors on a pipe, unless this is set.
        program.spawner.variables.push(("CLICOLOR_FORCE", "1".into()));

        let mut part_results = Vec::new();
        for &part in &self.parts {
            let results = program.run(part, &self.run_config, listener)?;
            part_results.push(results.clone());
            listener.on_event(Progress::PartFinished(Box::new(results)));
        }
        if program.day.uses_solution_macro {
            check_keys(&self.run_config.params, &part_results)?;
        }
        Ok(())
    }
}

struct ChannelListener<'a> {
    work: &'a RunJob,
    sender: SyncSender<Event>,
    /// We share this file's position with the day, so we see when the day has read from it.
    unread_stdin: Option<File>,
}

impl Listener for ChannelListener<'_> {
    fn on_event(&mut self, progress: Progress) {
        // This only fails when `watch` is ending, and it stops the run then.
        let _ = self.sender.send(Event::RunState(self.work.number, progress));
    }

    fn check_cancelled(&mut self) -> Result<()> {
        ensure!(!self.work.is_stopped.load(Ordering::Relaxed), "the run was cancelled");
        if let Some(stdin) = &mut self.unread_stdin
            && stdin.stream_position()? > 0
        {
            self.unread_stdin = None;
            self.on_event(Progress::ReadStdin);
        }
        Ok(())
    }
}

/// Creates a stdin with one empty line, because `watch` owns the keyboard.
fn create_blank_stdin() -> Result<File> {
    let mut file = tempfile::tempfile()?;
    file.write_all(b"\n")?;
    file.rewind()?;
    Ok(file)
}

fn check_keys(params: &[ParamOverride], part_results: &[PartResults]) -> Result<()> {
    let part_runs: Vec<_> = part_results.iter().flat_map(PartResults::iter_runs).cloned().collect();
    advent_protocol::validate_param_keys(params, &part_runs)
}
