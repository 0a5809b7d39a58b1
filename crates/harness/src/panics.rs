//! Catches a day's panics, and records their source locations.

use std::{
    panic::{self, AssertUnwindSafe, catch_unwind},
    sync::Mutex,
};

use advent_protocol::Panic;
use anyhow::{Result, bail};

static LAST_PANIC_LOCATION: Mutex<Option<String>> = Mutex::new(None);

/// Installs a hook that records each panic's location for [`catch_panic`]. The default message is
/// still printed.
pub fn install_panic_location_hook() {
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if let (Some(at), Ok(mut last)) = (panic.location(), LAST_PANIC_LOCATION.lock()) {
            *last = Some(format!("{}:{}", at.file(), at.line()));
        }
        report(panic);
    }));
}

/// Turns a panic into an error.
pub fn catch_panic<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let literal = panic.downcast_ref::<&str>().copied();
        let formatted = panic.downcast_ref::<String>().map(String::as_str);
        bail!(Panic {
            location: LAST_PANIC_LOCATION.lock().ok().and_then(|mut last| last.take()),
            message: literal.or(formatted).unwrap_or("no message").to_owned(),
        })
    })
}
