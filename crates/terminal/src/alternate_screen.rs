//! Enters raw mode and the alternate screen, and restores the terminal on every exit path.

use std::{
    io::{self, Write},
    panic,
    sync::{Mutex, MutexGuard, Once, PoisonError},
};

use crossterm::{
    cursor::{Hide, Show},
    event::{DisableBracketedPaste, EnableBracketedPaste},
    execute,
    style::ResetColor,
    terminal::{self, DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen},
};

use crate::streams::stdout;

/// On Windows, crossterm can't read a bracketed paste, and asking for one would turn off the
/// terminal's own warning about pasting several lines.
const SUPPORTS_BRACKETED_PASTE: bool = cfg!(unix);

/// Whether the alternate screen is in use. Holding it keeps others from painting or restoring.
static ON_ALTERNATE_SCREEN: Mutex<bool> = Mutex::new(false);

/// Restores the terminal when dropped, and on a panic. A signal restores it too, once
/// [`on_fatal_signal`](crate::on_fatal_signal) has been called.
pub struct AlternateScreenGuard(());

impl AlternateScreenGuard {
    /// Enables raw mode, and switches to the alternate screen.
    pub fn enter() -> io::Result<Self> {
        static HOOK: Once = Once::new();
        HOOK.call_once(|| {
            // Restoring comes first, or the panic's message would vanish with the alternate screen.
            let report = panic::take_hook();
            panic::set_hook(Box::new(move |panic| {
                restore(&mut lock_screen());
                report(panic);
            }));
        });
        // If a step below fails, dropping this value restores the terminal. It is made before the
        // lock is taken, so that it is dropped after the lock is released.
        let guard = Self(());
        let mut on_alternate = lock_screen();
        terminal::enable_raw_mode()?;
        *on_alternate = true;
        execute!(stdout(), EnterAlternateScreen, DisableLineWrap, Hide)?;
        if SUPPORTS_BRACKETED_PASTE {
            // With this, pasted text is not taken for keys.
            execute!(stdout(), EnableBracketedPaste)?;
        }
        Ok(guard)
    }
}

impl Drop for AlternateScreenGuard {
    fn drop(&mut self) {
        restore(&mut lock_screen());
    }
}

/// Writes one `update` to the alternate screen.
pub fn write_screen_update(update: &[u8]) -> io::Result<()> {
    let _lock = lock_screen();
    let mut out = stdout();
    out.write_all(update)?;
    out.flush()
}

/// Whether the alternate screen is active, so that a printed line would corrupt it.
pub fn is_alternate_screen_active() -> bool {
    *lock_screen()
}

/// Restores the terminal before the program exits. No thread can draw afterwards.
pub(crate) fn restore_permanently() {
    let mut on_alternate = lock_screen();
    restore(&mut on_alternate);
    std::mem::forget(on_alternate);
}

fn lock_screen() -> MutexGuard<'static, bool> {
    ON_ALTERNATE_SCREEN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Errors are ignored, because they mean that the terminal is closed.
fn restore(on_alternate: &mut bool) {
    if std::mem::take(on_alternate) {
        let _ = execute!(stdout(), ResetColor, Show, EnableLineWrap, LeaveAlternateScreen);
        if SUPPORTS_BRACKETED_PASTE {
            let _ = execute!(stdout(), DisableBracketedPaste);
        }
    }
    let _ = terminal::disable_raw_mode();
}
