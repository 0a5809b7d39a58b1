//! Identifies the files that an answer was computed from, so that validation can detect a change.

use std::{path::Path, sync::Arc};

use aoc_core::input;

use super::snapshot::Snapshot;
use crate::store_queries::InputFile;

/// The input and the sources that produced one answer.
///
/// The executable needs no entry. It runs from a temporary copy, which no other build can replace.
#[derive(Clone, Debug, PartialEq)]
pub struct Fingerprint {
    pub input: InputFile,
    pub sources: Arc<Snapshot>,
}

impl Fingerprint {
    /// Returns the first file that has changed since the answer was computed.
    pub fn find_changed_file(&self) -> Option<&Path> {
        if let Some(source) = self.sources.find_changed_file() {
            return Some(source);
        }
        let is_same = input::load(&self.input.path).is_ok_and(|text| *text == *self.input.text);
        if is_same { None } else { Some(&self.input.path) }
    }
}
