//! Stores the hash of the downloaded input, so that a modified or replaced input file is detected.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize, de::IgnoredAny};

use super::format::{self, InputId};
use crate::store;

const VERSION: i64 = 1;

/// Version 2 also has a hash of the cookie, which differs between one account's computers.
const MAX_READABLE_VERSION: i64 = 2;

/// Returns the path of the site input file for the record at `record`.
pub fn get_site_input_path(record: &Path) -> PathBuf {
    record.with_extension("site.toml")
}

/// The contents of `dayNN.answers.site.toml`.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SiteInput {
    /// The hash of the last downloaded input.
    pub input: InputId,
    #[serde(rename = "cookie", default, skip_serializing)]
    _cookie: IgnoredAny,
}

impl SiteInput {
    /// Loads the file for the record at `record`. Returns `None` if the input was never downloaded.
    pub fn load(record: &Path) -> Result<Option<Self>> {
        let path = get_site_input_path(record);
        if !store::exists(&path)? {
            return Ok(None);
        }
        let recorded =
            format::load(&path).and_then(|text| format::parse(&text, MAX_READABLE_VERSION));
        recorded.map(Some).with_context(|| format!("cannot use {}", path.display()))
    }

    /// Saves the hash of `input` as the site's input, for the record at `record`.
    pub fn save(record: &Path, input: &str) -> Result<()> {
        let recorded = Self { input: InputId::from_text(input), _cookie: IgnoredAny };
        let text = format::append_entries(&format::format_empty_file(VERSION), &recorded)?;
        store::write_text(&get_site_input_path(record), &text)
    }
}
