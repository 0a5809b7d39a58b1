//! A response cache that limits each page to one request in 15 minutes, across processes.

use std::{fs, path::Path, time::Duration};

use anyhow::{Error, Result, bail};
use aoc_core::{
    site::{Clock, get_cache_directory},
    store::{lock, write_atomically},
};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::duration::format_duration;

const INTERVAL: Duration = Duration::from_secs(15 * 60);

/// The latest copy of a page.
pub struct CachedResponse {
    pub text: String,
    pub age: Duration,
    /// The error of this command's request, if it made one and failed.
    pub failure: Option<Error>,
}

/// Returns the page cached as `name`, and calls `fetch` first if the rate limit allows. A failed
/// request counts toward the limit.
pub fn fetch_rate_limited(
    name: &str,
    fetch: impl FnOnce() -> Result<String>,
) -> Result<CachedResponse> {
    let path = get_cache_directory()?.join(format!("{name}.json"));
    let clock = Clock::from_env()?;
    let _lock = lock(&path.with_extension("lock"))?;
    let mut state = CacheEntry::load(&path).unwrap_or_default();

    let now = clock.now()?;
    let since = |time: Timestamp| now.duration_since(time).unsigned_abs();
    let wait = state.asked.map_or(Duration::ZERO, |asked| INTERVAL.saturating_sub(since(asked)));
    let mut failure = None;
    if wait.is_zero() {
        // The request is recorded first, in case this process is killed during it.
        state.asked = Some(now);
        state.error = Some("it was interrupted".to_owned());
        state.save(&path)?;
        match fetch() {
            Ok(text) => {
                state.text = Some(text);
                state.fetched = Some(now);
                state.error = None;
            }
            Err(error) => {
                state.error = Some(format!("{error:#}"));
                failure = Some(error);
            }
        }
        // The request may have had to wait for the throttle.
        state.asked = Some(clock.now()?);
        state.save(&path)?;
    }

    if let (Some(text), Some(fetched)) = (state.text, state.fetched) {
        return Ok(CachedResponse { text, age: since(fetched), failure });
    }
    if let Some(failure) = failure {
        return Err(failure);
    }
    let error = state.error.unwrap_or_default();
    bail!(
        "the rate limit allows the next request in {}; the last request failed: {error}",
        format_duration(wait)
    )
}

/// The contents of a page's cache file. The field names are its JSON keys.
#[derive(Default, Serialize, Deserialize)]
struct CacheEntry {
    /// When the latest request was made, and why it failed, if it did.
    asked: Option<Timestamp>,
    error: Option<String>,
    /// The time and the body of the latest successful response.
    fetched: Option<Timestamp>,
    text: Option<String>,
}

impl CacheEntry {
    /// Returns `None` for a missing or corrupt file.
    fn load(path: &Path) -> Option<Self> {
        serde_json::from_slice(&fs::read(path).ok()?).ok()
    }

    fn save(&self, path: &Path) -> Result<()> {
        write_atomically(path, &serde_json::to_vec(self)?)
    }
}
