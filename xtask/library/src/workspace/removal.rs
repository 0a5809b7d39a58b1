//! Removes a day. The steps are ordered so that the workspace loads after each one.

use std::{fs, path::Path};

use anyhow::{Context, Result, bail, ensure};
use aoc_core::{
    Puzzle,
    store::{self, Store},
};
use walkdir::WalkDir;

use super::{
    day_crate::DayCrate,
    puzzle_file::PuzzleFile,
    root::{REGISTRY, RUNNER, RUNNER_MANIFEST, Workspace},
    template::{self, PUZZLE},
    transaction::WorkspaceTransaction,
};
use crate::{git, output::print_line, paths::to_slash_path, store_queries};

/// Deletes the day's crate and unregisters it. Unless `force` is set, each of its files must be
/// in git as it is, or be what the xtask wrote.
pub fn remove(workspace: &Workspace, store: &Store, puzzle: Puzzle, force: bool) -> Result<()> {
    let mut transaction = WorkspaceTransaction::begin(workspace)?;
    let registry = workspace.load_editable_registry()?.remove_entry(puzzle);
    let day = workspace.resolve_crate(puzzle)?;
    let directory = workspace.root.join(&day.directory);
    let shown = day.directory.display();
    let mut runner = workspace.load_manifest(RUNNER_MANIFEST.as_ref())?;
    runner.remove(&day.name)?;

    let exists = directory.try_exists()?;
    if exists {
        ensure_no_dependents(workspace, store, &day)?;
        if !force {
            ensure_recoverable(workspace, store, &day)?;
        }
    }
    let unregistered = transaction.write(REGISTRY.as_ref(), &registry)?;
    transaction.write(RUNNER_MANIFEST.as_ref(), &runner.to_string())?;
    if exists {
        store::rename(&directory, &transaction.staging_path())
            .with_context(|| format!("cannot remove {shown}"))?;
        transaction.clear_staging()?;
    }
    transaction.update_lock_file().context("cannot update Cargo.lock")?;
    if exists || unregistered {
        print_line(format_args!("Removed {shown}. Its input and answers stay."));
    } else {
        print_line(format_args!("{puzzle} has no crate."));
    }
    Ok(())
}

fn ensure_no_dependents(workspace: &Workspace, store: &Store, day: &DayCrate) -> Result<()> {
    let name = &day.name;
    let has_same_crate = |other: &DayCrate| other.name == *name && other.puzzle != day.puzzle;
    if let Some(other) = workspace.list_days()?.into_iter().find(has_same_crate) {
        bail!("{name} solves {} too; edit {REGISTRY} manually", other.puzzle);
    }
    let mut dependents =
        workspace.query_metadata()?.packages.into_iter().filter(|package| package.uses(name));
    if let Some(dependent) =
        dependents.find(|dependent| dependent.name != RUNNER).map(|dependent| dependent.name)
    {
        bail!("{dependent} depends on {name}; run `cargo remove -p {dependent} {name}` first");
    }
    let inputs = store.directory().canonicalize();
    let directory = workspace.root.join(&day.directory).canonicalize()?;
    ensure!(
        !inputs.is_ok_and(|inputs| inputs.starts_with(directory)),
        "your inputs are inside {}; move them out first",
        day.directory.display()
    );
    Ok(())
}

fn ensure_recoverable(workspace: &Workspace, store: &Store, day: &DayCrate) -> Result<()> {
    let directory = workspace.root.join(&day.directory);
    let scaffold = template::render_files(workspace, day)?;
    let mut at_risk = Vec::new();
    for file in WalkDir::new(&directory).sort_by_file_name() {
        let file = file?;
        let name = file.path().strip_prefix(&directory)?;
        let is_scaffold = |blank: &Vec<u8>| {
            let Ok(contents) = fs::read(file.path()) else { return false };
            match (str::from_utf8(&contents), str::from_utf8(blank)) {
                (Ok(text), Ok(blank)) => is_untouched(store, day.puzzle, name, text, blank),
                _ => contents == *blank,
            }
        };
        let is_safe = file.file_type().is_dir()
            || scaffold.get(name).is_some_and(is_scaffold)
            || is_committed(&directory, name);
        if !is_safe {
            at_risk.push(day.resolve_path(name).display().to_string());
        }
    }
    if at_risk.is_empty() {
        return Ok(());
    }
    let at_risk = at_risk.join(", ");
    let has_git = git::run(&directory, &["rev-parse", "--git-dir"]).is_ok();
    if !has_git && directory.ancestors().any(|above| above.join(".jj").is_dir()) {
        bail!(
            "the day was not removed. Only git is queried for committed files, and this jujutsu \
             repository has no .git. Pass --force if it contains {at_risk}"
        );
    }
    bail!(
        "the day was not removed, because you would lose your work in {at_risk}; commit that \
         first, or pass --force"
    )
}

/// Whether `text` contains only generated code. `blank` is the same file of a new day.
fn is_untouched(store: &Store, puzzle: Puzzle, name: &Path, text: &str, blank: &str) -> bool {
    if name == Path::new(PUZZLE) {
        let page = store_queries::load_description(store, puzzle).ok().flatten();
        let blank = PuzzleFile::new(blank);
        let titled = blank.clone().with_title(puzzle, page.and_then(|page| page.parse_title()));
        [blank, titled].iter().any(|blank| PuzzleFile::new(text).is_untouched(blank))
    } else {
        text.lines().eq(blank.lines())
    }
}

/// Whether the file matches the last commit. This compares hashes, because `git diff` skips files
/// that are marked `--skip-worktree` or `--assume-unchanged`.
fn is_committed(directory: &Path, name: &Path) -> bool {
    let name = to_slash_path(name);
    let committed = git::run(directory, &["rev-parse", "--verify", &format!("HEAD:./{name}")]);
    let now = git::run(directory, &["hash-object", "--", &name]);
    matches!((committed, now), (Ok(committed), Ok(now)) if committed == now)
}
