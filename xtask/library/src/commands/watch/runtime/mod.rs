//! The event loop and all I/O: threads, keys, files and the terminal.

pub mod background_job;
mod file_watcher;
mod keyboard;
mod loader;
mod non_interactive;
mod screen;
pub mod session;
mod worker;
