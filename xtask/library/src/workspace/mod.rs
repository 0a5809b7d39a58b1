//! The user's Cargo workspace: what is in it, and adding, filling in and removing days.

mod cargo;
mod cargo_config;
mod day_crate;
mod days;
pub mod example_insertion;
mod literals;
mod manifest;
mod metadata;
mod puzzle_file;
mod registry;
mod removal;
mod root;
mod rust_list;
mod scaffold;
mod template;
mod transaction;

pub use cargo_config::{CARGO_CONFIG_FILES, reject_cookie};
pub use day_crate::DayCrate;
pub use days::list_registered_puzzles;
pub use manifest::{HARNESS, Manifest};
pub use metadata::Metadata;
pub use puzzle_file::{Correction, ExampleRef};
pub use removal::remove;
pub use root::Workspace;
pub use scaffold::{edit_puzzle_file, scaffold};
pub use transaction::WorkspaceTransaction;
