//! The child's side of the protocol. It reads its request from a file and writes events to stdout,
//! so stdin remains available to the day.

use std::{env, fs, io::Write, process, sync::Mutex};

use anyhow::{Context, Result};

use crate::{ChildEvent, ChildRequest};

/// The first of a child's two arguments. The second is the file.
pub(crate) const REQUEST_FLAG: &str = "--request-from-parent";

/// Starts a line that contains an encoded frame, which this crate forwards without parsing.
pub(crate) const FRAME_PREFIX: &[u8] = b"frame ";

/// Reads this process's request. Returns `None` if it is not a child.
pub fn read_request() -> Result<Option<ChildRequest>> {
    let arguments: Vec<_> = env::args_os().collect();
    let path = match &arguments[..] {
        [_, flag, path] if flag == REQUEST_FLAG => path,
        _ => return Ok(None),
    };
    let contents = fs::read_to_string(path)?;
    let (json, input_text) = contents.split_once('\n').unwrap_or((&contents, ""));
    let mut request: ChildRequest =
        serde_json::from_str(json).context("cannot parse the parent's request")?;
    if let Some(text) = request.input_text() {
        *text = input_text.into();
    }
    // The file contains an input, and a killed parent would not remove it.
    let _ = fs::remove_file(path);
    // On Linux, this process gets SIGTERM when its parent dies. Whatever the day started must end too.
    advent_terminal::on_fatal_signal(kill_own_process_group)?;
    Ok(Some(request))
}

/// Sends `event` to the parent, from any thread. If the parent has exited, this process exits.
pub fn send_event(event: &ChildEvent) {
    static STDOUT_LOCK: Mutex<()> = Mutex::new(());
    let mut line = match event {
        ChildEvent::Frame(encoded) => [FRAME_PREFIX, encoded].concat(),
        _ => serde_json::to_vec(event).expect("a child event has only strings as keys"),
    };
    line.push(b'\n');
    let _lock = STDOUT_LOCK.lock();
    if advent_terminal::stdout().write_all(&line).is_err() {
        kill_own_process_group();
        process::exit(1);
    }
}

/// Kills this process and everything that it started, as the parent would have done. On Windows,
/// the job object kills them when the parent exits.
fn kill_own_process_group() {
    #[cfg(unix)]
    let _ = rustix::process::kill_current_process_group(rustix::process::Signal::KILL);
}
