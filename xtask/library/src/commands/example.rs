//! `example`: lists the blocks of the saved puzzle, or puts one into the day.

use advent_protocol::format_year_hint;
use anyhow::{Context, Result, ensure};
use aoc_core::{Part, Puzzle, store::Store};

use crate::{
    output::{format_xtask_command, format_year_flag, print_line, print_next_step},
    puzzle::{Description, ExampleCandidate, ExampleCandidates},
    store_queries,
    workspace::{Workspace, edit_puzzle_file, list_registered_puzzles},
};

const MAX_PREVIEW_WIDTH: usize = 36;

/// Lists the example candidates, or adds the one with this `number`.
pub fn run(store: &Store, puzzle: Puzzle, number: Option<usize>) -> Result<()> {
    let description = store_queries::load_description(store, puzzle)?
        .with_context(|| format_missing_description(puzzle))?;
    let candidates = store_queries::extract_examples(store, puzzle, &description);
    let Some(number) = number else {
        print_candidates(puzzle, &candidates);
        return Ok(());
    };
    ensure!(!candidates.all.is_empty(), format_no_code_block(puzzle));
    let candidate = candidates.all.get(number.wrapping_sub(1));
    let candidate = candidate.with_context(|| {
        format!(
            "there is no block {number}; `{}` lists them",
            format_xtask_command("example", puzzle)
        )
    })?;

    add_example(puzzle, &description, number, candidate)
}

fn format_missing_description(puzzle: Puzzle) -> String {
    let others = list_registered_puzzles().into_iter().filter(|&other| other != puzzle);
    let other_years = format_year_hint(Some(puzzle.day()), others);
    format!(
        "{puzzle} is not saved yet; run `{}`{other_years}",
        format_xtask_command("read", puzzle)
    )
}

fn format_no_code_block(puzzle: Puzzle) -> String {
    format!(
        "{puzzle}'s page has no block, and no list of examples; paste the example into the day's \
         puzzle.rs"
    )
}

/// Adds `candidate` to the day, beside the examples that are there.
fn add_example(
    puzzle: Puzzle,
    page: &Description,
    number: usize,
    candidate: &ExampleCandidate,
) -> Result<()> {
    let workspace = Workspace::locate()?;
    let day = workspace.find_day(puzzle)?;
    let mut was_present = false;
    let mut has_others = false;
    edit_puzzle_file(&workspace, &day, |file| {
        was_present = file.has_candidate(candidate)?;
        has_others = file.has_others_than(candidate)?;
        file.with_title(puzzle, page.parse_title()).with_selected(candidate)
    })?;
    print_line(format_args!("Added block {number} to {}.", day.puzzle_file().display()));
    if was_present {
        print_line(
            "An example there already has the same text, apart from whitespace, so it is \
             unchanged. If its whitespace is wrong, delete it and add the block again.",
        );
    }
    if has_others {
        print_line(
            "The other examples stay. To disable a wrong one, type `o` and its number in \
             `watch`, or delete it from that file.",
        );
    }
    Ok(())
}

fn print_candidates(puzzle: Puzzle, candidates: &ExampleCandidates) {
    if candidates.all.is_empty() {
        print_line(format_args!("{}.", format_no_code_block(puzzle)));
        return;
    }
    print_line(format_args!("  N  Lines  {:MAX_PREVIEW_WIDTH$}  Likely answers", "Text"));
    let chosen = candidates.select_examples(Part::One);
    for (index, candidate) in candidates.all.iter().enumerate() {
        let text = format_preview(candidate, &candidates.all[..index]);
        let answer = |part| Some(format!("part {part}: {}", candidate.answer(part)?));
        let answers: Vec<_> = [Part::One, Part::Two].into_iter().filter_map(answer).collect();
        let mark = if chosen.contains(&index) { '>' } else { ' ' };
        let number = index + 1;
        let lines = candidate.text.lines().count();
        let answers = answers.join(", ");
        print_line(
            format!("{mark}{number:>2}  {lines:>5}  {text:MAX_PREVIEW_WIDTH$}  {answers}")
                .trim_end(),
        );
    }
    if !chosen.is_empty() {
        print_line("A > marks the block that was extracted as part 1's example.");
    }
    print_next_step(format_args!(
        "cargo xtask example {} N{}",
        puzzle.day(),
        format_year_flag(puzzle.year())
    ));
}

/// Returns the start of `candidate` or, if an `earlier` one has the same start, the line where it
/// differs.
fn format_preview(candidate: &ExampleCandidate, earlier: &[ExampleCandidate]) -> String {
    let text = candidate.text.trim_start_matches('\n');
    let shared_with = |other: &ExampleCandidate| -> usize {
        let pairs = text.chars().zip(other.text.trim_start_matches('\n').chars());
        pairs.take_while(|(a, b)| a == b).map(|(a, _)| a.len_utf8()).sum()
    };
    let (shared, rest) = text.split_at(earlier.iter().map(shared_with).max().unwrap_or(0));
    if rest.is_empty() {
        return "(a prefix of an earlier block)".to_owned();
    }
    let number = 1 + shared.matches('\n').count();
    let line_start = shared.rfind('\n').map_or(0, |end| end + 1);
    let line = text[line_start..].lines().next().unwrap_or_default();
    let label = if number > 1 { format!("line {number}: ") } else { String::new() };
    let room = MAX_PREVIEW_WIDTH - label.len() - 1;
    let skipped = (shared[line_start..].chars().count() + 4).saturating_sub(room);
    let shown: String = line.chars().skip(skipped).take(room).collect();
    format!("{label}{}{shown}", if skipped > 0 { "…" } else { "" })
}
