//! `bench`: whether a day has become faster since a commit. `docs/performance.md` outlines the method.

mod builds;
mod checkout;
mod comparison;
mod sampling;

use advent_terminal::note;
use anyhow::{Context, Result, ensure};
use aoc_core::{Part, Puzzle, store::Store};

use crate::{output::print_line, store_queries, workspace::Workspace};
use builds::BenchBuildDirectory;
use comparison::Comparison;
use sampling::{Pairs, Sampler};

/// Compares each part, or only the one that is given. Different answers are an error, and so is
/// an answer that has become `None`.
pub fn run(store: &Store, puzzle: Puzzle, only: Option<Part>, revision: &str) -> Result<()> {
    let workspace = Workspace::locate()?;
    workspace.find_day(puzzle)?;
    let parts = only.map_or(puzzle.parts().to_vec(), |part| vec![part]);
    ensure!(parts.iter().all(|part| puzzle.parts().contains(part)), "{puzzle} has no part 2");
    let input = store_queries::load_input(store, puzzle)?;

    let build_directory = BenchBuildDirectory::open(&workspace)?;
    let before = build_directory.build_commit(revision, puzzle)?;
    let now = build_directory.build_working_tree(puzzle)?;
    let sampler =
        Sampler::new(build_directory.directory(), &input, [(revision, &before), ("now", &now)])?;

    print_line(format_args!(
        "{puzzle} against {revision}. Each time is of the parse and the part."
    ));
    for &part in &parts {
        match sampler.measure_pairs(part, parts.len()).with_context(|| format!("part {part}"))? {
            Some(Pairs { times, uses_first_passes }) => {
                print_line(format_args!("Part {part}: {}", Comparison::from_pairs(&times)));
                if uses_first_passes {
                    note(
                        "the first pass is much slower than the later ones, so only first passes \
                         count",
                    );
                }
            }
            None => print_line(format_args!(
                "Part {part}: not compared, because one of the two builds has not solved it"
            )),
        }
    }
    Ok(())
}
