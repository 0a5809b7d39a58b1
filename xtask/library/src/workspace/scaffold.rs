//! Adds a day. The steps are ordered so that the workspace loads after each one.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use aoc_core::Puzzle;

use super::{
    day_crate::DayCrate,
    puzzle_file::PuzzleFile,
    root::{REGISTRY, RUNNER_MANIFEST, Workspace},
    template::{self, LIB, MAIN, MANIFEST, PUZZLE},
    transaction::WorkspaceTransaction,
};
use crate::output::print_line;

/// Creates the day's missing files, and modifies no existing source file. If the workspace
/// would not load afterwards, nothing is changed.
pub fn scaffold(workspace: &Workspace, puzzle: Puzzle) -> Result<DayCrate> {
    let mut transaction = WorkspaceTransaction::begin(workspace)?;
    let (day, is_new) = match add_day(workspace, &mut transaction, puzzle) {
        Ok(added) => added,
        Err(error) => {
            transaction
                .roll_back()
                .with_context(|| format!("cannot undo the edit that failed: {error:#}"))?;
            return Err(error.context(format!("{puzzle} was not added, and nothing has changed")));
        }
    };
    let shown = day.directory.display();
    if is_new {
        print_line(format_args!("Added {shown} for {puzzle}."));
    } else if transaction.has_edited() {
        print_line(format_args!(
            "Added the missing files of {shown}; `cargo run -p {}` runs it alone.",
            day.name
        ));
    } else {
        print_line(format_args!("{shown} is already set up."));
    }
    Ok(day)
}

/// Also returns whether the day was newly registered.
fn add_day(
    workspace: &Workspace,
    transaction: &mut WorkspaceTransaction,
    puzzle: Puzzle,
) -> Result<(DayCrate, bool)> {
    let registry = workspace.load_editable_registry()?;
    let day = workspace.resolve_crate(puzzle)?;
    let mut runner = workspace.load_manifest(RUNNER_MANIFEST.as_ref())?;
    let root = workspace.load_manifest(MANIFEST.as_ref())?;
    let version = root.get_workspace_setting(&["package", "version"]);
    runner
        .add_sibling(&day.name, version)
        .with_context(|| format!("cannot edit {RUNNER_MANIFEST}"))?;

    let has_directory = workspace.path(&day.directory).try_exists()?;
    if has_directory {
        add_missing_files(workspace, transaction, &day, &day.directory)?;
    } else {
        add_missing_files(workspace, transaction, &day, &transaction.staging_path())?;
        transaction.move_staging_to(&day.directory)?;
    }
    let depended_on = transaction.write(RUNNER_MANIFEST.as_ref(), &runner.to_string())?;
    let registered =
        transaction.write(REGISTRY.as_ref(), &registry.insert_entry(puzzle, &day.solution))?;
    if transaction.has_edited() {
        transaction.update_lock_file()?;
    }
    Ok((day, !has_directory || depended_on || registered))
}

/// Whether the day's `lib.rs` is still the unmodified template.
pub fn is_unwritten(workspace: &Workspace, day: &DayCrate) -> Result<bool> {
    let source = workspace.read(&day.source_path())?;
    let blank = template::render_files(workspace, day)?.remove(Path::new(LIB)).unwrap_or_default();
    Ok(source.lines().eq(String::from_utf8_lossy(&blank).lines()))
}

/// Changes the day's `puzzle.rs`, and returns whether that made a difference. It is an error if
/// there is none, or if it is no longer in a form that can be edited.
pub fn edit_puzzle_file(
    workspace: &Workspace,
    day: &DayCrate,
    edit: impl FnOnce(PuzzleFile) -> Result<PuzzleFile>,
) -> Result<bool> {
    let mut transaction = WorkspaceTransaction::begin(workspace)?;
    let path = day.puzzle_file();
    ensure!(
        workspace.path(&path).exists(),
        "there is no {}; move the day's TITLE and EXAMPLES there",
        path.display()
    );
    let edited = edit(PuzzleFile::new(&workspace.read(&path)?));
    let edited = edited.with_context(|| format!("cannot edit {}", path.display()))?;
    transaction.write(&path, &edited.into_source())
}

fn add_missing_files(
    workspace: &Workspace,
    transaction: &mut WorkspaceTransaction,
    day: &DayCrate,
    directory: &Path,
) -> Result<()> {
    let mut files = template::render_files(workspace, day)?;
    // An existing day gets only the files that it needs to build.
    if let Ok(source) = workspace.read(&directory.join(LIB)) {
        let mut needed = vec![Path::new(MANIFEST), Path::new(MAIN)];
        if source.contains("solution!") {
            needed.push(Path::new(PUZZLE));
        }
        files.retain(|file, _| needed.contains(&file.as_path()));
    }
    for (file, contents) in files {
        transaction.add(&directory.join(file), &contents)?;
    }

    let path = directory.join(MANIFEST);
    let mut manifest = workspace.load_manifest(&path)?;
    manifest.add_required_keys(day.puzzle)?;
    transaction.write(&path, &manifest.to_string())?;
    Ok(())
}
