//! Snapshots of file contents, shared by the watcher, the build and the submission's validation.
//!
//! A file has changed only if its contents have. An equal [`FileStat`] avoids reading it. For a
//! file that is never read, the metadata is compared in place of the contents.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
    sync::Arc,
    time::SystemTime,
};

/// A larger file is assumed to be data, and is compared by its metadata.
const MAX_BYTES_TO_READ: u64 = 4 << 20;

/// A file's metadata. It changes whenever the file is saved or replaced.
#[derive(Clone, Debug, PartialEq)]
pub struct FileStat {
    modified: SystemTime,
    length: u64,
    /// The Unix ctime, which changes even if a file is moved away and back.
    #[cfg(unix)]
    changed: (i64, i64),
}

impl FileStat {
    /// `None` if there is no such file.
    pub fn read(path: &Path) -> Option<Self> {
        #[cfg(unix)]
        use std::os::unix::fs::MetadataExt;

        let file = path.metadata().ok()?;
        Some(Self {
            modified: file.modified().ok()?,
            length: file.len(),
            #[cfg(unix)]
            changed: (file.ctime(), file.ctime_nsec()),
        })
    }

    fn get_fallback_text(&self) -> Vec<u8> {
        format!("{self:?}").into_bytes()
    }
}

/// Returns the bytes to compare: the contents, or a large file's metadata. `None` if it is missing.
pub fn read_contents(path: &Path) -> Option<Vec<u8>> {
    let stat = FileStat::read(path)?;
    if stat.length > MAX_BYTES_TO_READ {
        Some(stat.get_fallback_text())
    } else {
        fs::read(path).ok()
    }
}

/// Both fields are `None` for a file that is missing.
#[derive(Clone, Debug, PartialEq)]
struct FileSnapshot {
    stat: Option<FileStat>,
    contents: Option<Arc<[u8]>>,
}

impl FileSnapshot {
    fn capture(path: &Path, should_read: bool) -> Self {
        // The metadata is read first, so that a save in between is detected by the next poll.
        let stat = FileStat::read(path);
        let contents = if should_read {
            read_contents(path)
        } else {
            stat.as_ref().map(FileStat::get_fallback_text)
        };
        Self { stat, contents: contents.map(Arc::from) }
    }
}

/// The snapshots of a set of files. A file that is not in the set counts as missing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Snapshot(BTreeMap<PathBuf, FileSnapshot>);

impl Snapshot {
    /// Captures the current state of `files`.
    pub fn capture(files: &BTreeSet<PathBuf>) -> Self {
        Self::default().refresh(files, &|_| true)
    }

    /// Like `capture`, but reads a file only if its metadata has changed and `should_read` accepts
    /// it.
    pub fn refresh(&self, files: &BTreeSet<PathBuf>, should_read: &dyn Fn(&Path) -> bool) -> Self {
        let mut versions = BTreeMap::new();
        for path in files {
            let version = match self.0.get(path) {
                Some(cached) if cached.stat == FileStat::read(path) => cached.clone(),
                _ => FileSnapshot::capture(path, should_read(path)),
            };
            versions.insert(path.clone(), version);
        }
        Self(versions)
    }

    /// Merges a `newer` snapshot into this one.
    pub fn update(&mut self, newer: Self) {
        self.0.extend(newer.0);
    }

    /// Returns the files whose contents differ in `newer`.
    pub fn find_differences(&self, newer: &Self) -> Vec<PathBuf> {
        let differs = |path: &&PathBuf| self.contents(path) != newer.contents(path);
        newer.files().filter(differs).cloned().collect()
    }

    /// The files, in order.
    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.0.keys()
    }

    /// Returns the captured contents of `path`.
    pub fn contents(&self, path: &Path) -> Option<&[u8]> {
        self.0.get(path)?.contents.as_deref()
    }

    /// Returns the first file whose contents have changed. A small file is read regardless of its
    /// metadata.
    pub fn find_changed_file(&self) -> Option<&Path> {
        let mut files = self.files().map(PathBuf::as_path);
        files.find(|path| read_contents(path).as_deref() != self.contents(path))
    }
}
