//! One module for each subcommand. None imports another, except that `start` ends in `watch`.

pub mod accept;
pub mod bench;
pub mod example;
pub mod fetch;
pub mod import;
pub mod init;
pub mod leaderboard;
pub mod new;
pub mod read;
pub mod readme;
pub mod remove;
pub mod start;
pub mod status;
pub mod submit;
pub mod sync;
pub mod watch;
