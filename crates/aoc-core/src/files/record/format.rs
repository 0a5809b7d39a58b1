//! The TOML schema of a record.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use jiff::Timestamp;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use sha2::{Digest, Sha256};

use super::verdict::Verdict;
use crate::{Part, input, store};

/// The format version of a record and of its pending file.
pub const VERSION: i64 = 1;
const CORRUPT_FILE_MESSAGE: &str = "the file is corrupt; repair it or rename it";

/// Identifies an input by its content: the first 8 bytes of its SHA-256, in hex.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct InputId(String);

impl InputId {
    /// Hashes the normalized `input` text.
    pub fn from_text(input: &str) -> Self {
        Self(compute_short_hash(input))
    }

    /// Returns a one-way hash of this id and `cookie`, which is safe to store.
    pub fn hash_with_cookie(&self, cookie: &str) -> String {
        compute_short_hash(&format!("{} {cookie}", self.0))
    }
}

fn compute_short_hash(text: &str) -> String {
    Sha256::digest(text)[..8].iter().map(|byte| format!("{byte:02x}")).collect()
}

/// An `[[answer]]`: the site's verdict on one answer.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AnswerEntry {
    pub input: InputId,
    pub part: Part,
    pub value: String,
    pub verdict: Verdict,
}

/// A `[[cooldown]]`.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cooldown {
    pub input: InputId,
    pub until: Timestamp,
}

/// All entries of a record.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entries {
    #[serde(rename = "answer", default, skip_serializing_if = "Vec::is_empty")]
    pub answers: Vec<AnswerEntry>,
    #[serde(rename = "cooldown", default, skip_serializing_if = "Vec::is_empty")]
    pub cooldowns: Vec<Cooldown>,
}

/// An `[[attempt]]`: an answer that has no verdict yet.
#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PendingEntry {
    pub input: InputId,
    pub part: Part,
    pub value: String,
}

/// All entries of a pending file.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PendingFile {
    #[serde(rename = "attempt", default, skip_serializing_if = "Vec::is_empty")]
    pub attempts: Vec<PendingEntry>,
}

/// Formats a file with this `version` and no entries.
pub fn format_empty_file(version: i64) -> String {
    format!("version = {version}\n")
}

/// Reads the file's text. A missing file is treated as one with no entries.
pub fn load(path: &Path) -> Result<String> {
    if !store::exists(path)? {
        return Ok(format_empty_file(VERSION));
    }
    match input::read(&std::fs::read(path)?[..]) {
        Err(error) if !error.is::<input::DecodeError>() => Err(error.context(CORRUPT_FILE_MESSAGE)),
        text => text,
    }
}

/// Parses a file of any version up to `newest`. An unknown key is an error.
pub fn parse<T: DeserializeOwned>(text: &str, newest: i64) -> Result<T> {
    let mut file: toml::Table = text.parse().context(CORRUPT_FILE_MESSAGE)?;
    let version = file.remove("version").and_then(|version| version.as_integer());
    let version =
        version.context("expected `version`, as an integer").context(CORRUPT_FILE_MESSAGE)?;
    ensure!(version <= newest, "it has the newer format {version}; update this workspace");
    ensure!(version >= 1, CORRUPT_FILE_MESSAGE);
    file.try_into().context(CORRUPT_FILE_MESSAGE)
}

/// Returns `text` with `entries` appended.
pub fn append_entries(text: &str, entries: &impl Serialize) -> Result<String> {
    Ok(format!("{text}\n{}", toml::to_string(entries)?))
}
