//! Renders the files of a new day. Files in the workspace's `template/` override the built-in ones.

use std::{collections::BTreeMap, fs, path::PathBuf};

use anyhow::{Context, Result, ensure};
use aoc_core::{input, text::normalize_line_endings};
use walkdir::WalkDir;

use super::{day_crate::DayCrate, manifest::Manifest, puzzle_file::PuzzleFile, root::Workspace};
use crate::paths::is_ignored_file;

/// The solution, within a day's directory.
pub const LIB: &str = "src/lib.rs";
/// What runs the day alone.
pub const MAIN: &str = "src/main.rs";
/// The title and the examples.
pub const PUZZLE: &str = "src/puzzle.rs";
/// The day's manifest.
pub const MANIFEST: &str = "Cargo.toml";

const BUILT_IN_FILES: [(&str, &str); 4] = [
    (MANIFEST, include_str!("../../templates/day/manifest.toml.txt")),
    (LIB, include_str!("../../templates/day/lib.rs.txt")),
    (MAIN, include_str!("../../templates/day/main.rs.txt")),
    (PUZZLE, include_str!("../../templates/day/puzzle.rs.txt")),
];

const PART_TWO: &str = "fn part2(input: &str) -> Result<usize> {\n    unsolved(input)\n}\n\n";

/// Each file's contents, by its path within the day's directory.
pub fn render_files(workspace: &Workspace, day: &DayCrate) -> Result<BTreeMap<PathBuf, Vec<u8>>> {
    let mut files = BTreeMap::new();
    for (path, text) in BUILT_IN_FILES {
        // Git may have checked out the built-in templates with CRLF.
        files.insert(
            path.into(),
            substitute_variables(&normalize_line_endings(text), day).into_bytes(),
        );
    }
    let own = workspace.root.join("template");
    for file in WalkDir::new(&own).follow_links(true).into_iter().flatten() {
        if file.file_type().is_file() && !is_ignored_file(file.file_name()) {
            let contents = match input::load(file.path()) {
                Ok(text) if !text.contains('\0') => substitute_variables(&text, day).into_bytes(),
                // A binary or blank file is copied unchanged.
                _ => fs::read(file.path()).with_context(|| file.path().display().to_string())?,
            };
            files.insert(file.path().strip_prefix(&own)?.to_owned(), contents);
        }
    }

    let manifest = files.entry(MANIFEST.into()).or_default();
    let completed = complete_manifest(&String::from_utf8_lossy(manifest), day);
    *manifest = completed.context("cannot use template/Cargo.toml")?.into();

    let puzzle = files.entry(PUZZLE.into()).or_default();
    let with_placeholder = PuzzleFile::new(&String::from_utf8_lossy(puzzle)).with_placeholder();
    *puzzle = with_placeholder.context("cannot use template/src/puzzle.rs")?.into_source().into();
    Ok(files)
}

fn complete_manifest(manifest: &str, day: &DayCrate) -> Result<String> {
    let mut manifest: Manifest = manifest.parse()?;
    ensure!(
        manifest.package_name() == Some(&day.name),
        "it must have the line `name = \"%NAME%\"`"
    );
    manifest.add_required_keys(day.puzzle)?;
    Ok(manifest.to_string())
}

fn substitute_variables(text: &str, day: &DayCrate) -> String {
    let text = if day.puzzle.parts().len() == 1 { &text.replace(PART_TWO, "") } else { text };
    text.replace("%NAME%", &day.name)
        .replace("%YEAR%", &day.puzzle.year().to_string())
        .replace("%DAY%", &day.puzzle.day().to_string())
        .replace("%SOLUTION%", &day.solution)
        .replace("%TYPE%", day.solution.rsplit("::").next().unwrap_or_default())
}
