//! Enforces a minimum interval between one user's requests, across processes and workspaces.

use std::{env, path::PathBuf, time::Duration};

use anyhow::{Context, Result};

use super::clock::{Clock, TimestampFile};

/// The default interval between requests.
pub const MIN_REQUEST_INTERVAL: Duration = Duration::from_secs(2);

/// A lock that permits one request. Other processes block until it is released.
pub struct RequestPermit(TimestampFile);

/// Returns the cache directory that all of a user's workspaces share.
pub fn get_cache_directory() -> Result<PathBuf> {
    let home = env::home_dir().context("cannot find the home directory")?;
    Ok(home.join(".cache").join("advent-runner"))
}

/// Blocks until `min_interval` has passed since the last request ended.
pub fn acquire_permit(clock: &Clock, min_interval: Duration) -> Result<RequestPermit> {
    let mut last = TimestampFile::lock(&get_cache_directory()?.join("last-request"))?;
    if let Some(last) = last.read() {
        // A timestamp in the future means that the clock was set back, and costs at most one
        // interval.
        let since = clock.now()?.duration_since(last).try_into().unwrap_or(Duration::ZERO);
        clock.sleep(min_interval.saturating_sub(since))?;
    }
    // The time is also written before the request, in case this process is killed during it.
    last.write(clock.now()?)?;
    Ok(RequestPermit(last))
}

impl RequestPermit {
    /// Records the end of the request. Errors are ignored, because they must not discard a verdict.
    pub fn release(mut self, clock: &Clock) {
        if let Ok(now) = clock.now() {
            let _ = self.0.write(now);
        }
    }
}
