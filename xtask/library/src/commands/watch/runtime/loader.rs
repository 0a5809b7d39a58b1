//! Loads the puzzle's data from the user's files.

use anyhow::Result;
use aoc_core::{Puzzle, store::Store};

use crate::{
    commands::watch::state::puzzle_data::PuzzleData,
    puzzle::ExampleCandidates,
    store_queries,
    workspace::{DayCrate, Workspace, example_insertion},
};

impl PuzzleData {
    /// Loads the data. An unreadable file leaves its field empty.
    pub fn load(store: &Store, workspace: &Workspace, day: &DayCrate) -> Self {
        let puzzle = day.puzzle;
        let mut data = Self::default();
        if let Err(error) = data.load_answers(store, puzzle) {
            data.problem = Some(format!("{error:#}"));
        }
        data.page = store_queries::load_description(store, puzzle).ok().flatten();
        let file = example_insertion::read_puzzle_file(workspace, day);
        data.has_examples = file.has_examples().unwrap_or(false);
        if let Some(page) = &data.page {
            let candidates =
                ExampleCandidates::extract(page, data.input.as_ref().map(|input| &*input.text));
            data.part_two_hint = example_insertion::find_part_two_hint(&file, &candidates);
            for &part in puzzle.parts() {
                let answers = candidates.all.iter().filter_map(|it| it.answer(part));
                data.extracted_answers.extend(answers.map(|answer| (part, answer.to_owned())));
            }
        }
        data
    }

    fn load_answers(&mut self, store: &Store, puzzle: Puzzle) -> Result<()> {
        // Either is kept if only the other can't be read.
        let record = store_queries::load_record(store, puzzle);
        match store_queries::load_input_file(store, puzzle) {
            Ok(input) => self.input = Some(input),
            Err(error) => {
                self.record = record.ok();
                return Err(error);
            }
        }
        let record = self.record.insert(record?);
        self.selected_record = Some(store_queries::select_record(store, puzzle)?);
        if let Some(part) = record.first_unsolved_part() {
            self.pending_answers = record.load_pending_answers(part)?;
        }
        Ok(())
    }
}
