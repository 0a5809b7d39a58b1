//! Lists the workspace's registered days, and resolves their crates.

use std::{collections::BTreeSet, time::SystemTime};

use advent_protocol::format_missing_crate;
use anyhow::{Context, Result, ensure};
use aoc_core::{Puzzle, Year};
use walkdir::WalkDir;

use super::{
    day_crate::DayCrate,
    registry::Registry,
    root::{REGISTRY, RUNNER_MANIFEST, Workspace},
};

const NO_DAYS: &str = "there are no days yet; add one with `cargo xtask start DAY`";

impl Workspace {
    /// The registered days.
    pub fn list_days(&self) -> Result<Vec<DayCrate>> {
        let registry = self.load_registry()?;
        let runner = self.load_manifest(RUNNER_MANIFEST.as_ref())?;
        let mut days = Vec::new();
        for entry in registry.entries() {
            let mut day = DayCrate::new(entry.puzzle, entry.crate_name().replace('_', "-"));
            day.solution = entry.solution.clone();
            if let Some(name) = runner.find_dependency(entry.crate_name()) {
                let sibling =
                    runner.get_dependency_path(&name).and_then(|path| path.strip_prefix("../"));
                day.directory = format!("crates/{}", sibling.unwrap_or(&name)).into();
                day.name = name;
            }
            days.push(day);
        }
        Ok(days)
    }

    /// The puzzle's registered crate.
    pub fn find_day(&self, puzzle: Puzzle) -> Result<DayCrate> {
        let days = self.list_days()?;
        let day = days.iter().find(|day| day.puzzle == puzzle).cloned();
        day.with_context(|| format_missing_crate(puzzle, days.iter().map(|day| day.puzzle)))
    }

    /// The years that have a registered day, in order.
    pub fn list_years(&self) -> Result<Vec<Year>> {
        let years: BTreeSet<_> = self.list_days()?.iter().map(|day| day.puzzle.year()).collect();
        ensure!(!years.is_empty(), NO_DAYS);
        Ok(years.into_iter().collect())
    }

    /// Returns the puzzle's existing crate, its partial crate after an interrupted edit, or the one
    /// to create.
    pub fn resolve_crate(&self, puzzle: Puzzle) -> Result<DayCrate> {
        if let Some(day) = self.list_days()?.into_iter().find(|day| day.puzzle == puzzle) {
            return Ok(day);
        }
        let short = DayCrate::new(puzzle, format!("day{:02}", puzzle.day()));
        let long = DayCrate::new(puzzle, format!("{}-{}", short.name, puzzle.year()));
        let manifest = self.load_manifest(&short.resolve_path("Cargo.toml"));
        let is_short = match manifest.ok().and_then(|manifest| manifest.get_puzzle()) {
            Some(owner) => owner == puzzle,
            None if self.root.join(&long.directory).exists() => false,
            None => self
                .load_registry()?
                .allows_short_name(puzzle, Year::from_env().unwrap_or(puzzle.year())),
        };
        Ok(if is_short { short } else { long })
    }

    /// The day with the newest file, within `year` if one is given.
    pub fn find_last_edited(&self, year: Option<Year>) -> Result<Puzzle> {
        let edited = |day: &DayCrate| -> Option<SystemTime> {
            let files = WalkDir::new(self.root.join(&day.directory)).into_iter().flatten();
            let sources =
                files.filter(|file| file.path().extension().is_some_and(|kind| kind == "rs"));
            sources.filter_map(|file| file.metadata().ok()?.modified().ok()).max()
        };
        let mut days = self.list_days()?;
        days.retain(|day| year.is_none_or(|year| year == day.puzzle.year()));
        let latest = days.into_iter().max_by_key(edited);
        let latest = latest.context(NO_DAYS)?;
        Ok(latest.puzzle)
    }

    /// Loads the registry, and fails unless it contains only entries.
    pub(super) fn load_editable_registry(&self) -> Result<Registry> {
        let registry =
            Registry::parse(self.read(REGISTRY.as_ref())?).and_then(Registry::ensure_editable);
        registry.with_context(|| format!("cannot edit {REGISTRY}"))
    }

    fn load_registry(&self) -> Result<Registry> {
        Registry::parse(self.read(REGISTRY.as_ref())?)
            .with_context(|| format!("cannot read {REGISTRY}"))
    }
}

/// The puzzles of the days here. It is only for a hint, so a workspace that can't be read has none.
pub fn list_registered_puzzles() -> Vec<Puzzle> {
    let days = Workspace::locate().and_then(|workspace| workspace.list_days()).unwrap_or_default();
    days.iter().map(|day| day.puzzle).collect()
}
