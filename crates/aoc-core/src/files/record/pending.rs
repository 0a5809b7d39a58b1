//! Loads and saves pending attempts: answers that were submitted and have no verdict yet.
//!
//! They are in a separate file, because the record is append-only.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};

use super::format::{self, PendingEntry, PendingFile, VERSION};
use crate::store;

/// Returns the path of the pending file for the record at `record`.
pub fn get_pending_path(record: &Path) -> PathBuf {
    record.with_extension("pending.toml")
}

/// Loads the pending attempts of the record at `record`, for all inputs.
pub fn load(record: &Path) -> Result<Vec<PendingEntry>> {
    let path = get_pending_path(record);
    let pending = format::load(&path).and_then(|text| format::parse::<PendingFile>(&text, VERSION));
    let pending = pending.with_context(|| format!("cannot use {}", path.display()))?;
    Ok(pending.attempts)
}

/// Replaces the pending attempts. The file is removed if there are none.
pub fn save(record: &Path, attempts: Vec<PendingEntry>) -> Result<()> {
    let path = get_pending_path(record);
    if attempts.is_empty() && path.is_file() && !path.is_symlink() {
        return fs::remove_file(&path).with_context(|| format!("cannot remove {}", path.display()));
    }
    store::write_text(
        &path,
        &format::append_entries(&format::format_empty_file(VERSION), &PendingFile { attempts })?,
    )
}
