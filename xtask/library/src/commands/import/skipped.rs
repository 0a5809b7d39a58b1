//! The files that an import skipped, grouped by reason.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use crate::output::print_line;

/// Each reason, with its files.
#[derive(Default)]
pub struct SkippedFiles {
    by_reason: BTreeMap<String, Vec<PathBuf>>,
    has_heuristic_skip: bool,
}

impl SkippedFiles {
    /// Records a file that can't be imported.
    pub fn add(&mut self, path: &Path, reason: impl ToString) {
        self.by_reason.entry(reason.to_string()).or_default().push(path.to_owned());
    }

    /// Records a file that a heuristic rejected, and that may still be an input.
    pub fn add_heuristic_skip(&mut self, path: &Path, reason: &str) {
        self.has_heuristic_skip = true;
        self.add(path, reason);
    }

    /// How many files there are.
    pub fn count(&self) -> usize {
        self.by_reason.values().map(Vec::len).sum()
    }

    /// Prints a line for each reason and, if `verbose`, each file's path within `directory`.
    pub fn report(&self, directory: &Path, verbose: bool) {
        let shown =
            |path: &Path| path.strip_prefix(directory).unwrap_or(path).display().to_string();
        for (reason, files) in &self.by_reason {
            match &files[..] {
                [first, _, ..] if !verbose => {
                    print_line(format_args!(
                        "Skipped {} files such as {}: {reason}",
                        files.len(),
                        shown(first)
                    ));
                }
                _ => {
                    for file in files {
                        print_line(format_args!("Skipped {}: {reason}", shown(file)));
                    }
                }
            }
        }
        if self.count() > self.by_reason.len() && !verbose {
            print_line("--verbose lists every skipped file.");
        }
        if self.has_heuristic_skip {
            print_line(
                "Some files were skipped because of their paths. If they are inputs, select them \
                 with a pattern, as in --pattern 'testdata/day{day}.txt'.",
            );
        }
    }
}
