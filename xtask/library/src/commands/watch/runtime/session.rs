//! The event loop: it collects events, updates the state, and performs the effects.

use std::{
    io::{self, IsTerminal},
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
        mpsc::{self, Receiver, SyncSender},
    },
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use advent_protocol::{ParamOverride, process};
use anyhow::{Result, ensure};
use aoc_core::{Puzzle, site::Clock, store::Store};

use super::{
    background_job,
    file_watcher::{FileChange, FileWatcher},
    keyboard, non_interactive,
    screen::Screen,
    worker::RunJob,
};
use crate::{
    commands::watch::{
        state::{
            ExitReason, State,
            event::{BackgroundJob, Effect, Event},
            puzzle_data::PuzzleData,
            update::update,
        },
        view::{layout, messages},
    },
    execution::{Progress, Target},
    notice::Notice,
    output::CommandFormatter,
    submission::{CancellationToken, SubmissionReport},
    workspace::{DayCrate, Workspace},
};

/// The channel is bounded, so that a day that prints continuously can't exhaust memory.
const CHANNEL_CAPACITY: usize = 32;

const POLL_INTERVAL: Duration = Duration::from_millis(100);

/// How the day is built and run.
#[derive(Default, clap::Args)]
pub struct WatchOptions {
    /// Build in release mode, with overflow checks
    #[arg(long)]
    release: bool,
    /// Set one of the day's parameters; the answers then can't be submitted
    #[arg(short, long = "param", value_name = "KEY=VALUE")]
    params: Vec<ParamOverride>,
}

/// Whether there is a screen to draw on, and a keyboard.
pub fn has_terminal() -> bool {
    advent_terminal::stdout_is_terminal() && io::stdin().is_terminal()
}

/// Runs until the user ends it.
pub fn run(store: &Store, puzzle: Puzzle, options: WatchOptions) -> Result<()> {
    watch(store, puzzle, options, Vec::new())
}

/// The same, with `start`'s notices on the screen until the first save.
pub fn run_after_start(store: &Store, puzzle: Puzzle, notices: Vec<Notice>) -> Result<()> {
    watch(store, puzzle, WatchOptions::default(), notices)
}

fn watch(store: &Store, puzzle: Puzzle, options: WatchOptions, notices: Vec<Notice>) -> Result<()> {
    let workspace = Workspace::locate()?;
    let clock = Clock::from_env()?;
    let day = workspace.find_day(puzzle)?;
    let target = Target { is_release: options.release, ..Target::for_day(&workspace, &day)? };
    let (sender, events) = mpsc::sync_channel(CHANNEL_CAPACITY);
    let formatter = if has_terminal() {
        CommandFormatter::for_watch(puzzle)
    } else {
        CommandFormatter::new(puzzle)
    };
    let mut session = Session {
        state: State::new(day.clone(), formatter, options.params, clock.now()?, notices),
        screen: None,
        files: FileWatcher::new(&workspace, &day, store),
        target: target.with_overflow_checks(),
        worker: None,
        cancellation: CancellationToken::default(),
        store: store.clone(),
        day,
        clock,
        sender,
    };
    if has_terminal() {
        advent_terminal::exit_on_terminal_close();
        session.screen = Some(Screen::enter()?);
        keyboard::forward(session.sender.clone());
    }
    let ended = session.run(events);
    // After a crash, a submission may still be waiting for validation.
    session.cancel_submission();

    session.screen = None;
    non_interactive::print_lines(&messages::format_exit_summary(&session.state));
    // The run's thread deletes its temporary executable when it exits.
    if let Some(thread) = session.stop_run() {
        let _ = thread.join();
    }
    process::kill_all();
    ensure!(
        session.state.exit_reason != Some(ExitReason::Crashed),
        "`watch` has crashed, as shown above"
    );
    ended
}

/// The state, and everything around it that does I/O.
struct Session {
    state: State,
    /// `None` without a terminal, where each run is printed in turn.
    screen: Option<Screen>,
    files: FileWatcher,
    target: Target,
    /// The run's thread, and its cancellation flag.
    worker: Option<(JoinHandle<()>, Arc<AtomicBool>)>,
    /// The latest background job's cancellation token.
    cancellation: CancellationToken,
    store: Store,
    day: DayCrate,
    clock: Clock,
    sender: SyncSender<Event>,
}

impl Session {
    fn run(&mut self, events: Receiver<Event>) -> Result<()> {
        self.tick()?;
        self.reload_puzzle_data();
        self.handle(Event::Saved { is_solution: false });
        let mut next_tick = Instant::now();
        while !self.state.is_over() {
            if let Some(screen) = &mut self.screen
                && screen.redraw(&self.state).is_err()
            {
                self.handle(Event::ShutdownRequested);
            }
            if let Ok(event) = events.recv_timeout(self.compute_poll_timeout()) {
                self.receive(event);
            }
            if self.files.time_until_poll().is_zero() {
                self.poll_files();
            }
            if Instant::now() >= next_tick {
                next_tick = Instant::now() + POLL_INTERVAL;
                self.tick()?;
            }
        }
        Ok(())
    }

    /// How long the loop may wait for an event before it has work of its own.
    fn compute_poll_timeout(&self) -> Duration {
        let to_next_frame = self.screen.as_ref().and_then(Screen::time_until_redraw);
        to_next_frame.unwrap_or(POLL_INTERVAL).min(self.files.time_until_poll())
    }

    fn tick(&mut self) -> Result<()> {
        if advent_terminal::is_shutdown_requested() {
            self.handle(Event::ShutdownRequested);
        }
        if self.screen.is_some()
            && let Some(resized) = Screen::detect_resize(&self.state)
        {
            self.handle(resized);
        }
        self.handle(Event::Tick(self.clock.now()?));
        Ok(())
    }

    /// Handles an event from another thread, after refreshing the state that it depends on.
    fn receive(&mut self, event: Event) {
        match &event {
            Event::Key(_) => {
                self.handle(Event::ViewportChanged(layout::compute_viewport(&self.state)))
            }
            Event::Submitted(_) | Event::JobFinished(_) => {
                // The background job may have written to `puzzle.rs`, the record or the saved
                // puzzle.
                self.poll_files();
                self.reload_puzzle_data();
            }
            Event::RunState(number, Progress::Built(report))
                if *number == self.state.run.number =>
            {
                self.files.record_build(report);
                self.target.known_files.extend(report.sources.files().cloned());
            }
            _ => {}
        }
        self.handle(event);
    }

    fn poll_files(&mut self) {
        let Some(file_change) = self.files.poll() else { return };
        self.reload_puzzle_data();
        if let FileChange::Sources { is_solution } = file_change {
            self.handle(Event::Saved { is_solution });
        }
    }

    fn reload_puzzle_data(&mut self) {
        let puzzle_data = PuzzleData::load(&self.store, &self.target.workspace, &self.day);
        self.handle(Event::PuzzleData(Box::new(puzzle_data)));
    }

    fn handle(&mut self, event: Event) {
        match &mut self.screen {
            Some(screen) => screen.invalidate_for(&event, &self.state),
            None => non_interactive::print_event(&self.state, &event),
        }
        for effect in update(&mut self.state, event) {
            match effect {
                Effect::Run => self.start_run(),
                Effect::BackgroundJob(job) if self.screen.is_some() => self.start_job(job),
                // Without a terminal, no request is made.
                Effect::BackgroundJob(_) => {}
                Effect::Cancel => self.cancel_submission(),
            }
        }
    }

    fn start_run(&mut self) {
        self.stop_run();
        self.files.start_run();
        if self.screen.is_none() {
            non_interactive::print_run_header(&self.state);
        }
        let is_stopped = Arc::<AtomicBool>::default();
        let work = RunJob {
            number: self.state.run.number,
            target: self.target.clone(),
            day: self.day.clone(),
            parts: self.state.parts_in_order(),
            run_config: self.state.run_config(),
            is_stopped: is_stopped.clone(),
        };
        self.worker = Some((self.spawn(|sender| work.execute(sender)), is_stopped));
    }

    /// Cancels the current run, and returns its thread.
    fn stop_run(&mut self) -> Option<JoinHandle<()>> {
        let (thread, is_stopped) = self.worker.take()?;
        is_stopped.store(true, Ordering::Relaxed);
        Some(thread)
    }

    fn start_job(&mut self, job: BackgroundJob) {
        self.cancellation = CancellationToken::default();
        let cancellation = self.cancellation.clone();
        let store = self.store.clone();
        let workspace = self.target.workspace.clone();
        let day = self.day.clone();
        self.spawn(move |sender| {
            if let Some(end) = background_job::execute(job, &store, &workspace, &day, cancellation)
            {
                let _ = sender.send(end);
            }
        });
    }

    /// The background job's thread may be waiting for a lock, so the cancellation is reported from
    /// here.
    fn cancel_submission(&mut self) {
        if let Some(submission) = self.state.in_flight_submission()
            && self.cancellation.cancel()
        {
            self.handle(Event::Submitted(Box::new(SubmissionReport::cancelled(
                submission.clone(),
            ))));
        }
    }

    /// Runs `work` on a new thread. If it panics, `watch` exits and does not hang.
    fn spawn(&self, work: impl FnOnce(SyncSender<Event>) + Send + 'static) -> JoinHandle<()> {
        let sender = self.sender.clone();
        thread::spawn(move || {
            if catch_unwind(AssertUnwindSafe(|| work(sender.clone()))).is_err() {
                let _ = sender.send(Event::Crashed);
            }
        })
    }
}
