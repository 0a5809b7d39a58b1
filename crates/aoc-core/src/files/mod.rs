//! The user's files.

pub mod input;
pub mod record;
pub mod settings;
pub mod store;
