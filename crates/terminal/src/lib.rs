//! Terminal output and signal handling for the runner and the xtask.

#![warn(missing_docs)]

mod alternate_screen;
mod messages;
mod redirect;
mod signals;
mod status;
mod streams;

pub use alternate_screen::{AlternateScreenGuard, is_alternate_screen_active, write_screen_update};
pub use messages::{error, exit_code, note, warning};
pub use redirect::suppress_output;
pub use signals::{
    SignalDeferralGuard, exit_on_terminal_close, is_shutdown_requested, on_fatal_signal, on_suspend,
};
pub use status::StatusLine;
pub use streams::{
    eprint, forward_stderr, print, redirect_stdout_to_stderr, stdout, stdout_is_terminal,
};
