//! Decides when an extracted example is inserted into a day's `puzzle.rs` automatically.
//!
//! An example that the user has removed must not return, so each is inserted once. Part 1's is
//! inserted only into a blank file, and part 2's only when its page is first fetched.

use anyhow::Result;
use aoc_core::{Part, Puzzle, store::Store};

use super::{
    day_crate::DayCrate,
    literals::format_answer_call,
    puzzle_file::PuzzleFile,
    root::Workspace,
    scaffold::{edit_puzzle_file, is_unwritten},
};
use crate::{
    notice::{Notice, PartTwoHint},
    puzzle::{Description, ExampleCandidates},
    store_queries,
};

/// Writes the page's title and extracted examples into a new day. Later calls change nothing.
pub fn insert_page_examples(
    workspace: &Workspace,
    store: &Store,
    day: &DayCrate,
    description: &Description,
) -> Result<Option<Notice>> {
    let puzzle = day.puzzle;
    let is_finished = store_queries::find_unsolved_part(store, puzzle)?.is_none();
    if is_finished && !is_unwritten(workspace, day)? {
        return Ok(None);
    }

    let candidates = store_queries::extract_examples(store, puzzle, description);
    let mut notice = None;
    edit_puzzle_file(workspace, day, |mut file| {
        if file.lacks_title(puzzle) && !file.has_examples()? {
            for &part in puzzle.parts() {
                for index in candidates.select_examples(part) {
                    file = file.with_candidate(&candidates.all[index], &[part])?;
                }
            }
            let is_blank = candidates.select_examples(Part::One).is_empty();
            notice = Some(if candidates.all.is_empty() {
                Notice::NoCodeBlock(day.puzzle_file())
            } else if is_blank {
                Notice::NoExampleFound
            } else {
                Notice::ExampleInserted(day.puzzle_file())
            });
        }
        Ok(file.with_title(puzzle, description.parse_title()))
    })?;
    Ok(notice)
}

/// Handles a page on which part 2 is new. If it `follows_part_one` on this machine, part 2's
/// example is inserted. Otherwise, or if that fails, a notice says what to add.
pub fn insert_or_suggest_part_two(
    store: &Store,
    puzzle: Puzzle,
    description: &Description,
    follows_part_one: bool,
) -> Vec<Notice> {
    if store_queries::find_unsolved_part(store, puzzle).is_ok_and(|open| open.is_none()) {
        return Vec::new();
    }
    let candidates = store_queries::extract_examples(store, puzzle, description);
    let mut notices = Vec::new();
    let mut file = PuzzleFile::new("");
    if let Ok(workspace) = Workspace::locate()
        && let Ok(day) = workspace.find_day(puzzle)
    {
        file = read_puzzle_file(&workspace, &day);
        if follows_part_one && !has_rejected_part_two(&file, &candidates) {
            match add_part_two(&workspace, &day, &candidates) {
                Ok(true) => return vec![Notice::AddedPartTwo(day.puzzle_file())],
                Ok(false) => {}
                Err(error) => notices.push(Notice::EditFailed(format!("{error:#}"))),
            }
        }
    }
    notices.extend(find_part_two_hint(&file, &candidates).map(Notice::PartTwoToAdd));
    notices
}

/// Returns whether the day's file has changed.
fn add_part_two(
    workspace: &Workspace,
    day: &DayCrate,
    candidates: &ExampleCandidates,
) -> Result<bool> {
    let chosen = candidates.select_examples(Part::Two);
    if chosen.is_empty() {
        return Ok(false);
    }
    let previously_inserted = candidates.select_examples(Part::One);
    edit_puzzle_file(workspace, day, |mut file| {
        for index in chosen {
            let candidate = &candidates.all[index];
            let is_new =
                !previously_inserted.contains(&index) && !file.contains_example_text(candidate);
            if is_new || file.has_candidate(candidate)? {
                file = file.with_candidate(candidate, &[Part::Two])?;
            }
        }
        Ok(file)
    })
}

/// What the user could add to the `file`, so that part 2 is checked. It is nothing that the file
/// has already, even in a comment.
pub fn find_part_two_hint(
    file: &PuzzleFile,
    candidates: &ExampleCandidates,
) -> Option<PartTwoHint> {
    if has_rejected_part_two(file, candidates) {
        return None;
    }
    let index = *candidates.select_examples(Part::Two).last()?;
    let candidate = &candidates.all[index];
    if candidates.select_examples(Part::One) == [index] || file.contains_example_text(candidate) {
        let call = format_answer_call(candidate, Part::Two).filter(|call| !file.contains(call))?;
        return Some(PartTwoHint::Answer(call));
    }
    Some(PartTwoHint::Example(index + 1))
}

/// The day's `puzzle.rs`. One that can't be read counts as empty.
pub fn read_puzzle_file(workspace: &Workspace, day: &DayCrate) -> PuzzleFile {
    PuzzleFile::new(&workspace.read(&day.puzzle_file()).unwrap_or_default())
}

fn has_rejected_part_two(file: &PuzzleFile, candidates: &ExampleCandidates) -> bool {
    candidates.all.iter().any(|candidate| file.has_commented_out_answer(candidate, Part::Two))
}
