//! The HTTP client for adventofcode.com. `docs/authentication.md` lists its rate limits.
//!
//! It is built from public descriptions of the site, and has not been tested against the live one.

mod base_url;
mod client;
mod clock;
mod connection;
mod contact;
mod cookie;
mod errors;
mod throttle;

pub use client::{Client, fetch_shared_leaderboard};
pub use clock::Clock;
pub use contact::{CONTACT_HINT, check_contact, read_contact};
pub use cookie::is_token;
pub use errors::{Locked, LoggedOut, OutcomeUnknown};
pub use throttle::{RequestPermit, get_cache_directory};
