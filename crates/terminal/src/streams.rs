//! Writes to stdout and stderr without panicking. A closed pipe is ignored, and any other error is
//! recorded for the exit code.

use std::{
    fs::File,
    io::{self, ErrorKind, IsTerminal, Write},
    sync::OnceLock,
};

use anstream::AutoStream;
use aoc_core::text::redact_cookies;

use crate::redirect::{Stream, redirect};

/// The original stdout, after [`redirect_stdout_to_stderr`].
static ORIGINAL_STDOUT: OnceLock<File> = OnceLock::new();

static FIRST_FAILURE: OnceLock<io::Error> = OnceLock::new();

/// Redirects `println!` on all threads to stderr. Only this crate can then write to stdout.
pub fn redirect_stdout_to_stderr() -> io::Result<()> {
    // A Windows console shows UTF-8 only through std's own handle, and shows both streams anyway.
    if cfg!(windows) && io::stdout().is_terminal() {
        return Ok(());
    }
    let _ = ORIGINAL_STDOUT.set(redirect(Stream::Stdout, &io::stderr())?);
    Ok(())
}

/// The real stdout, for a caller that handles its own write errors.
pub fn stdout() -> Box<dyn Write> {
    match ORIGINAL_STDOUT.get() {
        Some(file) => Box::new(file),
        None => Box::new(io::stdout()),
    }
}

/// Whether the real stdout is a terminal.
pub fn stdout_is_terminal() -> bool {
    match ORIGINAL_STDOUT.get() {
        Some(file) => file.is_terminal(),
        None => io::stdout().is_terminal(),
    }
}

/// Writes to the original stdout and flushes it. Styles are stripped if it doesn't support colors.
pub fn print(render_markdown: &str) {
    record_failure(match ORIGINAL_STDOUT.get() {
        Some(file) => file
            .try_clone()
            .and_then(|file| write_and_flush(AutoStream::auto(file), render_markdown)),
        None => write_and_flush(anstream::stdout(), render_markdown),
    });
}

/// Like [`print()`], for stderr. Anything like a cookie is redacted, since a path may contain one.
pub fn eprint(render_markdown: &str) {
    record_failure(write_and_flush(anstream::stderr(), &redact_cookies(render_markdown)));
}

/// Writes a child's stderr output to this process's stderr, unchanged.
pub fn forward_stderr(bytes: &[u8]) {
    // A failed write must not stop the day.
    let _ = io::stderr().write_all(bytes);
}

/// Returns the first write error, if there was one.
pub fn get_failure() -> Option<&'static io::Error> {
    FIRST_FAILURE.get()
}

fn write_and_flush(mut stream: impl Write, text: &str) -> io::Result<()> {
    stream.write_all(text.as_bytes())?;
    stream.flush()
}

fn record_failure(written: io::Result<()>) {
    if let Err(error) = written
        && error.kind() != ErrorKind::BrokenPipe
    {
        let _ = FIRST_FAILURE.set(error);
    }
}
