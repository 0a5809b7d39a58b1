//! The puzzle's input, record, pending attempts and description, as loaded from disk.

use advent_protocol::Expected;
use aoc_core::{
    Part,
    record::{Record, SelectedRecord},
};

use crate::{notice::PartTwoHint, puzzle::Description, store_queries::InputFile};

/// The puzzle's stored data. It is reloaded whenever one of its files changes.
#[derive(Default)]
pub struct PuzzleData {
    pub input: Option<InputFile>,
    /// The record of the site's input, even if the input file is modified.
    pub record: Option<Record>,
    /// The record that results on `input` are compared with.
    pub selected_record: Option<SelectedRecord>,
    /// The current part's submitted answers that have no verdict yet.
    pub pending_answers: Vec<String>,
    /// Why the input, the record or the attempts could not be read.
    pub problem: Option<String>,
    pub page: Option<Description>,
    /// What the page suggests for checking part 2, unless `puzzle.rs` has that already.
    pub part_two_hint: Option<PartTwoHint>,
    /// The expected answers that example extraction finds on the page.
    pub extracted_answers: Vec<(Part, String)>,
    /// Whether `puzzle.rs` has any example.
    pub has_examples: bool,
}

impl PuzzleData {
    /// What a result on the stored input is compared with.
    pub fn expected(&self) -> Expected<'_> {
        self.selected_record.as_ref().map_or(Expected::Nothing, Expected::from)
    }

    /// The first part that has no accepted answer.
    pub fn first_unsolved_part(&self) -> Option<Part> {
        self.record.as_ref().map_or(Some(Part::One), Record::first_unsolved_part)
    }

    /// Whether the part has an accepted answer.
    pub fn has_star(&self, part: Part) -> bool {
        self.record.as_ref().is_some_and(|record| record.accepted(part).is_some())
    }

    /// How many parts the saved puzzle describes.
    pub fn parts_on_page(&self) -> usize {
        self.page.as_ref().map_or(0, |page| page.list_parts().len())
    }
}
