//! The clock for throttling and waiting.

use std::{
    fs::File,
    io::{self, Seek, Write},
    path::{Path, PathBuf},
    thread,
    time::Duration,
};

use anyhow::{Context, Result};
use jiff::Timestamp;

use super::base_url::BaseUrl;
use crate::store;

/// The system clock, or a fake clock in tests.
///
/// If `AOC_TEST_CLOCK` names a file, that file contains the time, and sleeping advances it
/// immediately. This applies only if `AOC_BASE_URL` is a loopback address, so it can't bypass the
/// throttle for the real site.
#[derive(Clone, Debug)]
pub struct Clock {
    fake_time: Option<PathBuf>,
}

impl Clock {
    /// Returns the system clock, or the fake one that `AOC_TEST_CLOCK` selects.
    pub fn from_env() -> Result<Self> {
        let file = BaseUrl::from_env()?.read_test_variable("AOC_TEST_CLOCK")?;
        Ok(Self { fake_time: file.map(PathBuf::from) })
    }

    /// The current time.
    pub fn now(&self) -> Result<Timestamp> {
        match &self.fake_time {
            Some(path) => advance(path, Duration::ZERO),
            None => Ok(Timestamp::now()),
        }
    }

    /// Sleeps for `time`.
    pub fn sleep(&self, time: Duration) -> Result<()> {
        match &self.fake_time {
            Some(path) => _ = advance(path, time)?,
            None => thread::sleep(time),
        }
        Ok(())
    }
}

fn advance(path: &Path, time: Duration) -> Result<Timestamp> {
    let mut file = TimestampFile::lock(path)?;
    let now = file
        .read()
        .context("expected a timestamp in the file that AOC_TEST_CLOCK names")?
        .checked_add(time)?;
    file.write(now)?;
    Ok(now)
}

/// A timestamp that processes share through a locked file.
pub(super) struct TimestampFile(File);

impl TimestampFile {
    /// Opens the file, and blocks until its lock is available.
    pub fn lock(path: &Path) -> Result<Self> {
        store::lock(path).map(Self)
    }

    /// Returns `None` if the file is empty or invalid.
    pub fn read(&mut self) -> Option<Timestamp> {
        io::read_to_string(&self.0).ok()?.trim().parse().ok()
    }

    /// Overwrites the timestamp in place, because a rename would lose the lock.
    pub fn write(&mut self, time: Timestamp) -> io::Result<()> {
        self.0.rewind()?;
        let line = format!("{time:.9}\n");
        self.0.write_all(line.as_bytes())?;
        self.0.set_len(line.len() as u64)
    }
}
