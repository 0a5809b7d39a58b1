//! Detects saved files by polling.
//!
//! File system events would be no faster, and they fail where polling works: on network drives, on
//! WSL's Windows drives, and after git has recreated a directory.

use std::{
    collections::BTreeSet,
    path::PathBuf,
    thread,
    time::{Duration, Instant},
};

use aoc_core::{record, store::Store};

use crate::{
    execution::{BuildReport, LOCK_FILE, Snapshot},
    paths::list_files,
    workspace::{DayCrate, Workspace},
};

const POLL_INTERVAL: Duration = Duration::from_millis(25);

/// A save is complete when its files have not changed for this long.
const DEBOUNCE: Duration = Duration::from_millis(20);

/// A process that writes a source continuously must not delay a run indefinitely.
const MAX_DEBOUNCE: Duration = Duration::from_millis(500);

/// The kind of change that a poll detected.
pub enum FileChange {
    /// The day must run again. It may be only for its examples or its input.
    Sources { is_solution: bool },
    /// Only the record, the pending attempts or the saved description changed.
    PuzzleData,
}

/// Which files are polled.
#[derive(PartialEq)]
enum Scope {
    /// Those that the last build read, and any Rust beside them.
    Building,
    /// Only those that the build read, so that a day may write whatever it likes into its
    /// directory.
    Built,
    /// Anything in the crates' directories, since the error may be a missing file.
    BuildFailed,
}

/// Polls a day's sources, its input, its record and its description.
pub struct FileWatcher {
    workspace: Workspace,
    input: PathBuf,
    puzzle_file: PathBuf,
    data_files: BTreeSet<PathBuf>,
    read_by_build: BTreeSet<PathBuf>,
    directories: BTreeSet<PathBuf>,
    scope: Scope,
    /// Every file's state at the last poll.
    snapshot: Snapshot,
    next_poll: Instant,
}

impl FileWatcher {
    /// Until the first build reports its sources, only the day's directory is watched.
    pub fn new(workspace: &Workspace, day: &DayCrate, store: &Store) -> Self {
        let input = store.input_path(day.puzzle);
        let record = store.record_path(day.puzzle);
        let data_files = BTreeSet::from([
            record::get_pending_path(&record),
            record::get_site_input_path(&record),
            record,
            store.description_path(day.puzzle),
        ]);
        Self {
            workspace: workspace.clone(),
            snapshot: Snapshot::capture(&(&data_files | &BTreeSet::from([input.clone()]))),
            input,
            puzzle_file: workspace.path(day.puzzle_file()),
            data_files,
            read_by_build: BTreeSet::new(),
            directories: BTreeSet::from([workspace.path(&day.directory)]),
            scope: Scope::Building,
            next_poll: Instant::now(),
        }
    }

    /// Captures the current sources as the run's baseline. The input is excluded, because the run
    /// uses the text from the last poll.
    pub fn start_run(&mut self) {
        self.scope = Scope::Building;
        self.snapshot.update(self.refresh(&self.snapshot, &self.list_sources(&Scope::BuildFailed)));
    }

    /// Records which files the build read, and their contents.
    pub fn record_build(&mut self, build: &BuildReport) {
        self.scope = if build.has_failed { Scope::BuildFailed } else { Scope::Built };
        if self.scope == Scope::Built {
            self.read_by_build.clear();
        }
        self.read_by_build.extend(build.sources.files().cloned());
        for directory in &build.directories {
            if self.directories.insert(directory.clone()) {
                let files = list_files(directory, usize::MAX).collect();
                self.snapshot.update(self.refresh(&Snapshot::default(), &files));
            }
        }
        self.snapshot.update(Snapshot::clone(&build.sources));
    }

    /// The time until [`FileWatcher::poll`] should be called again.
    pub fn time_until_poll(&self) -> Duration {
        self.next_poll.saturating_duration_since(Instant::now())
    }

    /// Detects files that changed since the last poll. It returns after the debounce interval.
    pub fn poll(&mut self) -> Option<FileChange> {
        let began = Instant::now();
        let mut now = self.refresh(&self.snapshot, &self.list_watched_files());
        // On a slow drive, polling is limited to a tenth of the time.
        self.next_poll = Instant::now() + POLL_INTERVAL.max(9 * began.elapsed());
        if self.snapshot.find_differences(&now).is_empty() {
            self.snapshot.update(now);
            return None;
        }
        // An editor may empty a file before it writes the same text again.
        let mut is_stable = false;
        while !is_stable && began.elapsed() < MAX_DEBOUNCE {
            thread::sleep(DEBOUNCE);
            let later = self.refresh(&now, &self.list_watched_files());
            is_stable = later == now;
            now = later;
        }

        let mut changed = self.snapshot.find_differences(&now);
        self.snapshot.update(now);
        if changed.is_empty() {
            return None;
        }
        changed.retain(|path| !self.data_files.contains(path));
        if changed.is_empty() {
            return Some(FileChange::PuzzleData);
        }
        let is_solution = changed.iter().any(|it| *it != self.input && *it != self.puzzle_file);
        Some(FileChange::Sources { is_solution })
    }

    /// Refreshes `earlier`. Files that the build doesn't use, such as dumps or images, are never
    /// read.
    fn refresh(&self, earlier: &Snapshot, files: &BTreeSet<PathBuf>) -> Snapshot {
        earlier.refresh(files, &|path| {
            path.extension().is_some_and(|kind| kind == "rs" || kind == "toml")
                || path == self.input
                || self.read_by_build.contains(path)
                || self.data_files.contains(path)
        })
    }

    fn list_watched_files(&self) -> BTreeSet<PathBuf> {
        let mut paths = &self.list_sources(&self.scope) | &self.data_files;
        paths.insert(self.input.clone());
        paths
    }

    fn list_sources(&self, scope: &Scope) -> BTreeSet<PathBuf> {
        let mut paths = self.read_by_build.clone();
        paths.insert(self.workspace.path("Cargo.toml"));
        if *scope == Scope::Built {
            return paths;
        }
        for directory in &self.directories {
            paths.extend(list_files(directory, usize::MAX));
            // Those that were there are kept, so that deleting one counts too.
            paths.extend(self.snapshot.files().filter(|path| path.starts_with(directory)).cloned());
        }
        if *scope == Scope::Building {
            // The build may write the lock file, and it tries again by itself if that has changed.
            paths.remove(&self.workspace.path(LOCK_FILE));
            let is_rust = |path: &PathBuf| path.extension() == Some("rs".as_ref());
            paths.retain(|path| is_rust(path) || self.read_by_build.contains(path));
        } else {
            // Any member's manifest can stop the workspace from loading.
            let files = list_files(&self.workspace.path("crates"), 2);
            paths.extend(files.filter(|path| path.ends_with("Cargo.toml")));
        }
        paths
    }
}

#[cfg(test)]
mod tests {
    use std::{fs, sync::Arc};

    use aoc_core::Puzzle;

    use super::*;

    #[test]
    fn only_changed_contents_of_watched_file_trigger_run() {
        let directory = tempfile::tempdir().unwrap();
        let workspace = Workspace { root: directory.path().to_owned() };
        let day = DayCrate::new(Puzzle::of(2022, 9), "day09".to_owned());
        let mut files = FileWatcher::new(&workspace, &day, &Store::new(workspace.path("inputs")));
        let (source, lock) = ("crates/day09/src/lib.rs", LOCK_FILE);
        fs::create_dir_all(workspace.path("crates/day09/src")).unwrap();
        let saves = |files: &mut FileWatcher, file: &str, text: &str| {
            fs::write(workspace.path(file), text).unwrap();
            files.poll().is_some()
        };
        let end_build = |files: &mut FileWatcher, has_failed| {
            let read = BTreeSet::from([source, lock].map(|file| workspace.path(file)));
            let sources = Arc::new(Snapshot::capture(&read));
            files.record_build(&BuildReport { has_failed, sources, ..BuildReport::default() });
        };

        assert!(saves(&mut files, source, "one"));
        end_build(&mut files, false);
        assert!(!saves(&mut files, source, "one"));
        assert!(!saves(&mut files, "crates/day09/picture.txt", "the day's own"));
        assert!(saves(&mut files, lock, "updated"));

        files.start_run();
        assert!(!saves(&mut files, lock, "written by the build"));
        end_build(&mut files, true);
        assert!(!saves(&mut files, "crates/day09/src/.lib.rs.swp", "an editor's"));
        assert!(!saves(&mut files, source, "one"));
        let beside = "crates/day09/src/missing.txt";
        assert!(saves(&mut files, beside, "now there") && saves(&mut files, beside, "and longer"));
        assert_ne!(files.snapshot.contents(&workspace.path(beside)), Some(&b"and longer"[..]));
    }
}
