//! Gives a day's threads a large stack, for deep recursion.

use std::{env, panic::resume_unwind, thread};

use anyhow::{Context, Result};
use aoc_core::STACK_BYTES;

/// The error message for a failure to spawn a [`build_large_stack_thread`].
pub const SPAWN_ERROR: &str = "cannot start a thread for the day";

/// Returns a thread builder with a day's stack size. The main thread's stack can't be resized.
pub fn build_large_stack_thread() -> thread::Builder {
    thread::Builder::new().name("advent".into()).stack_size(STACK_BYTES)
}

/// Runs `work` on a thread with a day's stack size, and joins it.
pub fn run_on_large_stack<T: Send>(work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    thread::scope(|scope| {
        let thread = build_large_stack_thread().spawn_scoped(scope, work).context(SPAWN_ERROR)?;
        thread.join().unwrap_or_else(|panic| resume_unwind(panic))
    })
}

/// Gives the threads that a day spawns, including rayon's, the day's stack size. It does nothing if
/// this process already has other threads.
pub fn set_default_stack_size() {
    let can_set_variables = cfg!(windows) || num_threads::is_single_threaded() == Some(true);
    if can_set_variables && env::var_os("RUST_MIN_STACK").is_none() {
        // SAFETY: `set_var` is always safe on Windows, and elsewhere when there is no other thread.
        unsafe { env::set_var("RUST_MIN_STACK", STACK_BYTES.to_string()) };
    }
}
