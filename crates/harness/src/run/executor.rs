//! Runs a task in this process, or prepares to run it in a child of the same executable.

use std::{
    env,
    path::Path,
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::Duration,
};

use advent_protocol::{ChildEvent, ChildSpawner, Task};
use anyhow::{Context, Result};

use crate::{entry::Entry, solve::solve, stack};

const POLL_INTERVAL: Duration = Duration::from_millis(100);

/// Returns a spawner for the current executable.
pub fn create_self_spawner(timeout: Option<Duration>) -> Result<ChildSpawner> {
    // On Linux this stays the running program, even after a rebuild has replaced its file.
    let running = Path::new("/proc/self/exe");
    let program = if cfg!(target_os = "linux") && running.exists() {
        running.to_owned()
    } else {
        env::current_exe().context("cannot find the path of the current executable")?
    };
    Ok(ChildSpawner { timeout, ..ChildSpawner::new(program) })
}

/// Solves `task` in this process. `on_event` receives the same events as from a child.
pub fn solve_in_process(
    entry: &Entry,
    task: &Task,
    on_event: &mut dyn FnMut(ChildEvent) -> Result<()>,
) -> Result<()> {
    thread::scope(|scope| {
        // A rendezvous channel blocks the day until each result is printed. Otherwise a crash in
        // part 2 could lose part 1's answer.
        let (sender, receiver) = mpsc::sync_channel(0);
        let work = move || solve(entry, task, &|event| _ = sender.send(event));
        stack::build_large_stack_thread().spawn_scoped(scope, work).context(stack::SPAWN_ERROR)?;
        loop {
            match receiver.recv_timeout(POLL_INTERVAL) {
                Ok(event) => on_event(event)?,
                Err(RecvTimeoutError::Timeout) => on_event(ChildEvent::Waiting)?,
                Err(RecvTimeoutError::Disconnected) => return Ok(()),
            }
        }
    })
}
