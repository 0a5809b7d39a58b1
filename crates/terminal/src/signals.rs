//! Handles Ctrl-C, Ctrl-Z and the other signals.

use std::{
    io,
    sync::{
        Mutex, MutexGuard, OnceLock, PoisonError,
        atomic::{AtomicBool, Ordering},
    },
    thread,
    time::Duration,
};

use crate::{alternate_screen, messages::note, streams::stdout_is_terminal};

static CLEANUP_HOOKS: Mutex<Vec<fn()>> = Mutex::new(Vec::new());
static SUSPEND_HOOKS: OnceLock<[fn(); 2]> = OnceLock::new();

/// What the current [`SignalDeferralGuard`] is waiting for.
static DEFERRAL_REASON: Mutex<Option<&str>> = Mutex::new(None);
static IS_SHUTDOWN_REQUESTED: AtomicBool = AtomicBool::new(false);

/// Registers `cleanup` to run before a fatal signal ends the program. The terminal is then
/// restored. Several hooks may be registered.
pub fn on_fatal_signal(cleanup: fn()) -> io::Result<()> {
    lock_mutex(&CLEANUP_HOOKS).push(cleanup);
    listen_once()
}

/// Runs `pause` before Ctrl-Z suspends the program, and `resume` when it continues.
pub fn on_suspend(pause: fn(), resume: fn()) -> io::Result<()> {
    SUSPEND_HOOKS.get_or_init(|| [pause, resume]);
    listen_once()
}

/// Exits the program when its terminal closes. Under `nohup` there is no SIGHUP, and crossterm
/// would then busy-wait for a key.
pub fn exit_on_terminal_close() {
    const POLL_INTERVAL: Duration = Duration::from_millis(200);
    thread::spawn(|| {
        loop {
            thread::sleep(POLL_INTERVAL);
            if !stdout_is_terminal() {
                handle_fatal_signal(RepeatedSignalPolicy::Defer, || std::process::exit(1));
            }
        }
    });
}

/// While this guard exists, the first fatal signal only sets [`is_shutdown_requested`]. A second
/// one ends the program.
pub struct SignalDeferralGuard(());

impl SignalDeferralGuard {
    /// `reason` tells the user what the program is waiting for.
    pub fn new(reason: &'static str) -> io::Result<Self> {
        listen_once()?;
        *lock_mutex(&DEFERRAL_REASON) = Some(reason);
        Ok(Self(()))
    }
}

impl Drop for SignalDeferralGuard {
    fn drop(&mut self) {
        *lock_mutex(&DEFERRAL_REASON) = None;
    }
}

/// Whether a [`SignalDeferralGuard`] has deferred a signal. The program should then exit promptly.
pub fn is_shutdown_requested() -> bool {
    IS_SHUTDOWN_REQUESTED.load(Ordering::SeqCst)
}

/// What a second fatal signal does while a [`SignalDeferralGuard`] exists.
#[derive(PartialEq)]
enum RepeatedSignalPolicy {
    Exit,
    /// A closing terminal sends several signals, which must not force an exit.
    Defer,
}

/// Runs the cleanup hooks and calls `end`, unless a [`SignalDeferralGuard`] defers this signal.
fn handle_fatal_signal(policy: RepeatedSignalPolicy, end: impl FnOnce()) {
    // The lock is held until the exit, so that no new guard can be created meanwhile.
    let reason = lock_mutex(&DEFERRAL_REASON);
    let should_exit = is_shutdown_requested() && policy == RepeatedSignalPolicy::Exit;
    if let Some(reason) = *reason
        && !should_exit
    {
        IS_SHUTDOWN_REQUESTED.store(true, Ordering::SeqCst);
        if !alternate_screen::is_alternate_screen_active() {
            note(format_args!("waiting for {reason}; press Ctrl-C again to abort"));
        }
        return;
    }
    for cleanup in lock_mutex(&CLEANUP_HOOKS).iter() {
        cleanup();
    }
    alternate_screen::restore_permanently();
    end();
}

fn listen_once() -> io::Result<()> {
    static IS_LISTENING: AtomicBool = AtomicBool::new(false);
    if IS_LISTENING.swap(true, Ordering::SeqCst) { Ok(()) } else { listen() }
}

#[cfg(unix)]
fn listen() -> io::Result<()> {
    use signal_hook::{
        consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP},
        iterator::Signals,
        low_level::emulate_default_handler,
    };

    let mut handled_signals = vec![SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP];
    // A handler would undo `nohup`, which starts the program with a signal ignored.
    handled_signals.retain(|&signal| !is_ignored(signal));
    let mut signals = Signals::new(handled_signals)?;
    thread::spawn(move || {
        for signal in signals.forever() {
            let run_default_handler = || _ = emulate_default_handler(signal);
            match (signal, SUSPEND_HOOKS.get()) {
                (SIGTSTP, Some([pause, resume])) => {
                    pause();
                    run_default_handler();
                    resume();
                }
                (SIGTSTP, None) => run_default_handler(),
                (SIGHUP, _) => {
                    handle_fatal_signal(RepeatedSignalPolicy::Defer, run_default_handler)
                }
                _ => handle_fatal_signal(RepeatedSignalPolicy::Exit, run_default_handler),
            }
        }
    });
    Ok(())
}

#[cfg(unix)]
fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: all zeroes are a valid `sigaction`. With no new action, the call only fills it in.
    unsafe {
        let mut current: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut current);
        current.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(windows)]
fn listen() -> io::Result<()> {
    /// The exit code that Windows itself gives a program that Ctrl-C ends.
    const INTERRUPTED: i32 = 0xC000_013A_u32.cast_signed();
    let handler =
        || handle_fatal_signal(RepeatedSignalPolicy::Exit, || std::process::exit(INTERRUPTED));
    ctrlc::set_handler(handler).map_err(io::Error::other)
}

fn lock_mutex<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
