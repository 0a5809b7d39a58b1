//! Read-only queries on the stored inputs, records and descriptions. No request is made.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context, Result};
use aoc_core::{
    Part, Puzzle, input,
    record::{InputId, Record, RecordWriter, SelectedRecord, SiteInput},
    store::{self, Store},
};

use crate::{
    output::format_xtask_command,
    puzzle::{Description, ExampleCandidates},
};

/// An input's text, and where it was loaded from.
#[derive(Clone, Debug, PartialEq)]
pub struct InputFile {
    pub path: PathBuf,
    pub text: Arc<str>,
    pub id: InputId,
}

impl InputFile {
    /// The file at `path`, which the loader has read as `text`.
    pub fn new(path: PathBuf, text: &str) -> Self {
        Self { path, text: text.into(), id: InputId::from_text(text) }
    }
}

/// Whether there is an input, even one that can't be read. A blank file doesn't count.
pub fn has_input(store: &Store, puzzle: Puzzle) -> Result<bool> {
    has_content(&store.input_path(puzzle))
}

/// Whether `path` is a non-blank file, which must not be overwritten.
pub fn has_content(path: &Path) -> Result<bool> {
    let is_file = store::exists(path)? && path.is_file();
    Ok(is_file && !matches!(input::load_optional(path), Ok(None)))
}

/// The input's text, or an error that says how to get it.
pub fn load_input(store: &Store, puzzle: Puzzle) -> Result<String> {
    let path = store.input_path(puzzle);
    input::load_optional(&path)?.with_context(|| {
        format!(
            "there is no input at {}; get it with `{}`",
            path.display(),
            format_xtask_command("fetch", puzzle)
        )
    })
}

/// Like [`load_input`], with the file's path.
pub fn load_input_file(store: &Store, puzzle: Puzzle) -> Result<InputFile> {
    Ok(InputFile::new(store.input_path(puzzle), &load_input(store, puzzle)?))
}

/// Loads the record of the site's input.
pub fn load_record(store: &Store, puzzle: Puzzle) -> Result<Record> {
    Record::open_for_site_input(&store.record_path(puzzle), &get_fallback_text(store, puzzle)?)
}

/// Like [`load_record`], and locks it for writing.
pub fn open_record_writer(store: &Store, puzzle: Puzzle) -> Result<RecordWriter> {
    RecordWriter::open_for_site_input(
        &store.record_path(puzzle),
        &get_fallback_text(store, puzzle)?,
    )
}

/// Whether the site's input has ever been downloaded.
pub fn has_site_input_hash(store: &Store, puzzle: Puzzle) -> Result<bool> {
    Ok(SiteInput::load(&store.record_path(puzzle))?.is_some())
}

/// Returns the stored input, to use until the site's input has been downloaded. It is empty if it
/// is missing or not needed.
fn get_fallback_text(store: &Store, puzzle: Puzzle) -> Result<String> {
    if has_site_input_hash(store, puzzle)? || !has_input(store, puzzle)? {
        return Ok(String::new());
    }
    load_input(store, puzzle)
}

/// Returns the record that results on the stored input are compared with.
pub fn select_record(store: &Store, puzzle: Puzzle) -> Result<SelectedRecord> {
    SelectedRecord::load(&store.record_path(puzzle), &load_input(store, puzzle)?)
}

/// Whether the stored input is known to differ from the site's input.
pub fn has_modified_input(store: &Store, puzzle: Puzzle) -> bool {
    select_record(store, puzzle).is_ok_and(|selected| selected.is_modified)
}

/// The parts with an accepted answer.
pub fn list_starred_parts(store: &Store, puzzle: Puzzle) -> Result<Vec<Part>> {
    let record = load_record(store, puzzle)?;
    Ok([Part::One, Part::Two].into_iter().filter(|&part| record.accepted(part).is_some()).collect())
}

/// The first part that has no accepted answer.
pub fn find_unsolved_part(store: &Store, puzzle: Puzzle) -> Result<Option<Part>> {
    Ok(load_record(store, puzzle)?.first_unsolved_part())
}

/// The saved puzzle, if there is one.
pub fn load_description(store: &Store, puzzle: Puzzle) -> Result<Option<Description>> {
    let markdown = input::load_optional(&store.description_path(puzzle))?;
    Ok(markdown.as_deref().map(Description::new))
}

/// Extracts the examples from `description`, using the input if it is readable.
pub fn extract_examples(
    store: &Store,
    puzzle: Puzzle,
    description: &Description,
) -> ExampleCandidates {
    ExampleCandidates::extract(description, load_input(store, puzzle).ok().as_deref())
}
