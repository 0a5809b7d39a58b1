//! Spawns a day in a child process, and exchanges messages with it.

pub mod child;
pub mod frame_selection;
pub mod messages;
pub mod parent;
pub mod process;
