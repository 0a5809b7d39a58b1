//! Decides whether an input is modified, and which record its results are compared with.

use std::path::Path;

use anyhow::Result;

use super::{format::InputId, reader::Record, site_input::SiteInput};
use crate::Part;

/// The record that applies to one input text.
#[derive(Debug)]
pub struct SelectedRecord {
    /// The entries to compare results with.
    pub record: Record,
    /// Whether the text differs from the site's input.
    pub is_modified: bool,
    /// Whether `record` describes the site's input in place of the modified text. A different
    /// answer is then not necessarily wrong.
    pub is_fallback: bool,
}

impl SelectedRecord {
    /// Selects the entries for `input` from the record at `path`. A modified input uses the site
    /// input's accepted answers, until `accept` records its own.
    pub fn load(path: &Path, input: &str) -> Result<Self> {
        let site_record = Record::open_for_site_input(path, input)?;
        if site_record.matches_input(&InputId::from_text(input)) {
            // Without a download to compare with, only the accepted answers can show a change.
            let is_modified = site_record.is_accepted_only_for_other_input(Part::One)
                && SiteInput::load(path)?.is_none();
            return Ok(Self { record: site_record, is_modified, is_fallback: false });
        }
        let own_record = Record::open(path, input)?;
        let has_star =
            |record: &Record| record.accepted(Part::One).or(record.accepted(Part::Two)).is_some();
        let is_fallback = has_star(&site_record) && !has_star(&own_record);
        let record = if is_fallback { site_record } else { own_record };
        Ok(Self { record, is_modified: true, is_fallback })
    }
}
