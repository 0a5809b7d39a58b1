//! Redirects this process's stdout or stderr, for all threads.

use std::{
    fs::File,
    io::{self, Write},
};

const NULL_DEVICE: &str = if cfg!(windows) { "NUL" } else { "/dev/null" };

/// A standard output stream.
pub enum Stream {
    Stdout,
    Stderr,
}

/// Runs `work`, and discards all output from any thread until it returns.
pub fn suppress_output<T>(work: impl FnOnce() -> T) -> io::Result<T> {
    let null_device = File::options().write(true).open(NULL_DEVICE)?;
    // Flushes a partial line before the redirection. A failure is harmless.
    let _ = io::stdout().flush();
    let stdout = redirect(Stream::Stdout, &null_device)?;
    let stderr = redirect(Stream::Stderr, &null_device)?;
    let result = work();
    let _ = io::stdout().flush();
    redirect(Stream::Stdout, &stdout)?;
    redirect(Stream::Stderr, &stderr)?;
    Ok(result)
}

/// Redirects `stream` to `target`, and returns its previous destination.
#[cfg(unix)]
pub fn redirect(stream: Stream, target: &impl std::os::fd::AsFd) -> io::Result<File> {
    use std::os::fd::AsFd;

    let before;
    match stream {
        Stream::Stdout => {
            before = io::stdout().as_fd().try_clone_to_owned()?;
            rustix::stdio::dup2_stdout(target)?;
        }
        Stream::Stderr => {
            before = io::stderr().as_fd().try_clone_to_owned()?;
            rustix::stdio::dup2_stderr(target)?;
        }
    }
    Ok(before.into())
}

/// Redirects `stream` to `target`, and returns its previous destination.
#[cfg(windows)]
pub fn redirect(
    stream: Stream,
    target: &impl std::os::windows::io::AsRawHandle,
) -> io::Result<File> {
    use filedescriptor::{FileDescriptor, StdioDescriptor};

    let stream = match stream {
        Stream::Stdout => StdioDescriptor::Stdout,
        Stream::Stderr => StdioDescriptor::Stderr,
    };
    let before = FileDescriptor::redirect_stdio(target, stream);
    before.and_then(|before| before.as_file()).map_err(io::Error::other)
}
