//! A child process whose whole process tree is killed on drop.

use std::{
    collections::BTreeMap,
    io::{self, BufRead, BufReader, Read},
    mem,
    process::{Command, ExitStatus, Stdio},
    sync::{
        Mutex, MutexGuard, Once, PoisonError,
        mpsc::{self, Receiver, RecvTimeoutError, SyncSender},
    },
    thread,
    time::{Duration, Instant},
};

use process_wrap::std::{ChildWrapper, CommandWrap};
#[cfg(unix)]
use rustix::process::Signal;

/// A detached descendant may keep the pipe open indefinitely.
const STDERR_DRAIN_TIMEOUT: Duration = Duration::from_millis(500);

/// The channel is bounded, so that a fast writer blocks and can't exhaust memory.
const CHANNEL_CAPACITY: usize = 16;

type Running = BTreeMap<u32, Box<dyn ChildWrapper>>;

/// The running processes, by PID. Each is removed before it is reaped, because the system may then
/// reuse its PID, and a kill must not reach an unrelated process.
static RUNNING: Mutex<Running> = Mutex::new(BTreeMap::new());

/// One unit of a process's output.
pub enum Output {
    /// A line of its stdout.
    Line(Vec<u8>),
    /// A chunk of its stderr, as soon as it is written.
    Stderr(Vec<u8>),
    /// No output arrived before the timeout.
    Timeout,
    /// Its stdout has ended.
    Closed,
}

/// It is killed when this is dropped, on a signal and, on Linux, when the starting thread ends.
pub struct Process {
    id: u32,
    output: Receiver<Output>,
}

impl Process {
    /// Starts `command`, with pipes for its stdout and stderr. Nothing that it starts outlives it.
    pub fn start(command: Command) -> io::Result<Self> {
        #[cfg_attr(not(windows), expect(unused_mut))]
        let mut tree = wrap_process_tree(command);
        #[cfg(windows)]
        tree.wrap(process_wrap::std::KillOnDrop);
        Self::spawn(tree)
    }

    /// Like [`Process::start`], for cargo. If it exits normally, through [`Process::wait`], the
    /// daemons that it started keep running. MSVC's linker needs that.
    pub fn start_tool(command: Command) -> io::Result<Self> {
        Self::spawn(wrap_process_tree(command))
    }

    fn spawn(mut tree: CommandWrap) -> io::Result<Self> {
        static ON_SIGNAL: Once = Once::new();
        ON_SIGNAL.call_once(|| {
            // If these fail, a signal still ends or suspends this process.
            let _ = advent_terminal::on_fatal_signal(kill_all);
            #[cfg(unix)]
            let _ = advent_terminal::on_suspend(
                || signal_all(Signal::STOP),
                || signal_all(Signal::CONT),
            );
        });

        let mut running = lock_running();
        let mut child = tree.spawn()?;
        let (sender, output) = mpsc::sync_channel(CHANNEL_CAPACITY);
        if let (Some(stdout), Some(stderr)) = (child.stdout().take(), child.stderr().take()) {
            let other = sender.clone();
            thread::spawn(move || send_lines(stdout, &sender));
            thread::spawn(move || send_chunks(stderr, &other));
        }
        let id = child.id();
        running.insert(id, child);
        Ok(Self { id, output })
    }

    /// Returns the next output, or [`Output::Timeout`] after `timeout`.
    pub fn poll_output(&self, timeout: Duration) -> Output {
        match self.output.recv_timeout(timeout) {
            Ok(output) => output,
            Err(RecvTimeoutError::Timeout) => Output::Timeout,
            Err(RecvTimeoutError::Disconnected) => Output::Closed,
        }
    }

    /// Kills the process tree. Returns the exit status and the remaining stderr.
    pub fn finish(self) -> io::Result<(ExitStatus, Vec<u8>)> {
        Ok((self.kill()?, self.drain_stderr()))
    }

    /// Like [`Process::finish`], but it waits for the process to end, and kills nothing.
    pub fn wait(self) -> io::Result<(ExitStatus, Vec<u8>)> {
        // The wrapper's own `wait` would wait for everything that the process has started.
        let status = self.take()?.inner_mut().wait()?;
        Ok((status, self.drain_stderr()))
    }

    fn drain_stderr(&self) -> Vec<u8> {
        let mut rest = Vec::new();
        let end = Instant::now() + STDERR_DRAIN_TIMEOUT;
        while let Some(left) = end.checked_duration_since(Instant::now())
            && let Ok(output) = self.output.recv_timeout(left)
        {
            if let Output::Stderr(chunk) = output {
                rest.extend(chunk);
            }
        }
        rest
    }

    fn take(&self) -> io::Result<Box<dyn ChildWrapper>> {
        lock_running().remove(&self.id).ok_or(io::ErrorKind::NotFound.into())
    }

    fn kill(&self) -> io::Result<ExitStatus> {
        let mut child = self.take()?;
        // An error means that there is nothing left to kill.
        let _ = child.start_kill();
        child.wait()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.kill();
    }
}

/// Kills every child process, and prevents new ones. Call it only before exiting.
pub fn kill_all() {
    let mut running = lock_running();
    for child in running.values_mut() {
        let _ = child.start_kill();
    }
    // The lock is never released, which is what keeps other threads from starting a process.
    mem::forget(running);
}

/// The processes have sessions of their own, so the terminal's signals don't reach them.
#[cfg(unix)]
fn signal_all(signal: Signal) {
    for child in lock_running().values() {
        let _ = child.signal(signal.as_raw());
    }
}

fn lock_running() -> MutexGuard<'static, Running> {
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

fn wrap_process_tree(mut command: Command) -> CommandWrap {
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut tree = CommandWrap::from(command);
    // The process gets a session and not just a group, because a group in the background is not allowed
    // to read the terminal.
    #[cfg(unix)]
    tree.wrap(process_wrap::std::ProcessSession);
    #[cfg(target_os = "linux")]
    tree.wrap(process_wrap::std::PropagateThreadDeath::default());
    #[cfg(windows)]
    tree.wrap(process_wrap::std::JobObject);
    tree
}

fn send_lines(stdout: impl Read, output: &SyncSender<Output>) {
    for line in BufReader::new(stdout).split(b'\n').map_while(Result::ok) {
        if output.send(Output::Line(line)).is_err() {
            return;
        }
    }
    let _ = output.send(Output::Closed);
}

fn send_chunks(mut stderr: impl Read, output: &SyncSender<Output>) {
    let mut chunk = [0; 8_192];
    while let Ok(length @ 1..) = stderr.read(&mut chunk) {
        if output.send(Output::Stderr(chunk[..length].to_vec())).is_err() {
            return;
        }
    }
}
