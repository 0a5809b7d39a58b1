//! Scans a directory, and selects one input file for each puzzle.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs, mem,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use aoc_core::{Puzzle, Year, input};
use walkdir::WalkDir;

use super::{
    classify::{self, FileKind, PathClassification},
    history,
    numbers::YearDirectories,
    pattern::Pattern,
    skipped::SkippedFiles,
    year,
};

const IGNORED_DIRECTORIES: &[&str] = &["target", "node_modules", "venv", "__pycache__"];

/// The error pages and pointers that other tools save in place of an input.
const NON_INPUT_PREFIXES: &[&str] = &[
    "version https://git-lfs",
    "puzzle inputs differ by user",
    "please don't repeatedly request",
    "404 not found",
    "<!doctype html",
    "<html",
];

/// Nearly every puzzle description contains one of these phrases, and no input does.
const DESCRIPTION_PHRASES: &[&str] = &["--- day ", "puzzle input", "for example"];

/// A file that is some puzzle's input.
pub struct InputCandidate {
    pub path: PathBuf,
    pub text: String,
    /// `sam`, for a workspace's additional input `day09.sam.txt`.
    pub owner: Option<String>,
    kind: FileKind,
}

impl InputCandidate {
    fn is_numbered(&self) -> bool {
        matches!(self.kind, FileKind::Numbered | FileKind::OtherNumber)
    }
}

/// A file whose path names a day.
struct ClassifiedFile {
    path: PathBuf,
    /// The end of `path` that gives the date.
    dated_path: PathBuf,
    name: PathClassification,
}

/// The inputs in a directory, and the skipped files with their reasons.
#[derive(Default)]
pub struct ScanResult {
    /// Several files for one puzzle and owner all have the same text.
    pub inputs: BTreeMap<(Puzzle, Option<String>), Vec<InputCandidate>>,
    pub skipped: SkippedFiles,
}

impl ScanResult {
    /// `year` is for files whose path within `directory` has none. With a `pattern`, nothing is
    /// inferred.
    pub fn scan_directory(
        directory: &Path,
        year: Option<Year>,
        pattern: Option<&Pattern>,
    ) -> Result<Self> {
        let canonical_path =
            directory.canonicalize().with_context(|| directory.display().to_string())?;
        ensure!(canonical_path.is_dir(), "{} is not a directory", directory.display());
        // The directory's own name may be what gives a file its day, as in `day09/input.txt`.
        let start = match canonical_path.file_name() {
            Some(name) if classify::is_informative(&canonical_path) => Path::new(name),
            _ => Path::new(""),
        };

        let mut scan = Self::default();
        let mut examples = BTreeSet::new();
        let files = scan.classify_files(directory, start, pattern)?;
        let mut year_directories = YearDirectories::default();
        for file in &files {
            year_directories.add_file(&file.dated_path, &file.name);
        }
        let mut default_year = year;
        let mut has_inferred_year = false;
        for ClassifiedFile { path, dated_path, name } in files {
            let owner = history::parse_additional_input_owner(&path);
            if name.kind == FileKind::Example {
                examples.extend(load(&path).ok());
                let reason = "its path has a word that suggests an example, such as `test`";
                scan.skipped.add_heuristic_skip(&path, reason);
                continue;
            }
            if let (FileKind::Ambiguous(ambiguity), None) = (name.kind, &owner) {
                scan.skipped.add_heuristic_skip(&path, ambiguity.description());
                continue;
            }
            if name.year.or(default_year).is_none() && !has_inferred_year {
                default_year = year::infer_year(&canonical_path)?;
                has_inferred_year = true;
            }
            let year = name.year.or(default_year);
            // The owner's name in `day09.sam42.txt` is not a date.
            let dated_path = match owner {
                Some(_) => dated_path.with_extension("").with_extension(""),
                None => dated_path,
            };
            if let (None, Some(year)) = (pattern, year)
                && !year_directories.accounts_for_numbers(&dated_path, year, name.day)
            {
                let reason = format!("its path has a number that is neither {year} nor its day");
                scan.skipped.add_heuristic_skip(&path, &reason);
                continue;
            }
            match load_candidate(&path, &name, year, owner) {
                Ok((puzzle, candidate)) => {
                    scan.inputs
                        .entry((puzzle, candidate.owner.clone()))
                        .or_default()
                        .push(candidate);
                }
                Err(reason) => scan.skipped.add(&path, format!("{reason:#}")),
            }
        }
        scan.remove_ambiguous(&examples);
        if pattern.is_none() {
            scan.remove_duplicates();
        }
        Ok(scan)
    }

    /// Returns the files in `directory` that belong to a day. `prefix` precedes each relative path.
    fn classify_files(
        &mut self,
        directory: &Path,
        prefix: &Path,
        pattern: Option<&Pattern>,
    ) -> Result<Vec<ClassifiedFile>> {
        let paths = self.list_files(directory, pattern);
        let has_aocd_files = pattern.is_none() && paths.iter().any(|path| history::is_aocd(path));
        let mut files = Vec::new();
        for path in paths.into_iter().filter(|path| !history::is_aocd_answer_file(path)) {
            let relative_path = path.strip_prefix(directory)?;
            if has_aocd_files && relative_path.iter().any(|name| name == "titles") {
                self.skipped.add(&path, "aocd stores puzzle titles in this directory");
                continue;
            }
            let dated_path = match path.file_name() {
                Some(file_name) if history::is_aocd(&path) => PathBuf::from(file_name),
                _ => prefix.join(relative_path),
            };
            let name = match pattern {
                Some(pattern) => pattern.match_path(relative_path),
                None => classify::classify(&dated_path),
            };
            if let Some(name) = name {
                files.push(ClassifiedFile { path, dated_path, name });
            } else if pattern.is_none() && (path.ends_with("input.txt") || path.ends_with("input"))
            {
                self.skipped.add_heuristic_skip(&path, "its path names no day");
            }
        }
        Ok(files)
    }

    fn list_files(&mut self, directory: &Path, pattern: Option<&Pattern>) -> Vec<PathBuf> {
        let predicate = |entry: &walkdir::DirEntry| {
            let name = entry.file_name().to_string_lossy();
            let is_ignored = name.starts_with('.') || IGNORED_DIRECTORIES.contains(&&*name);
            entry.depth() == 0
                || !is_ignored
                || pattern.is_some_and(|pattern| pattern.has_component(&name))
        };
        let walk = WalkDir::new(directory)
            .follow_links(true)
            .sort_by_file_name()
            .into_iter()
            .filter_entry(predicate);
        let mut files = Vec::new();
        for entry in walk {
            match entry {
                Ok(entry) if entry.file_type().is_file() => files.push(entry.into_path()),
                Ok(_) => {}
                Err(error) => {
                    let reason =
                        error.io_error().map_or("a symlink loop".to_owned(), ToString::to_string);
                    self.skipped.add(error.path().unwrap_or(directory), reason);
                }
            }
        }
        files
    }

    fn remove_ambiguous(&mut self, examples: &BTreeSet<String>) {
        let aocd =
            self.inputs.values().flatten().filter(|candidate| history::is_aocd(&candidate.path));
        let accounts: BTreeSet<_> =
            aocd.filter_map(|candidate| Some(candidate.path.parent()?.to_owned())).collect();
        for files in self.inputs.values_mut() {
            let unnumbered = files
                .iter()
                .find(|candidate| !candidate.is_numbered() && !examples.contains(&candidate.text));
            let unnumbered_text = unnumbered.map(|candidate| candidate.text.clone());
            for candidate in mem::take(files) {
                if examples.contains(&candidate.text) {
                    self.skipped.add_heuristic_skip(&candidate.path, "the same as an example");
                } else if candidate.is_numbered()
                    && unnumbered_text.as_ref().is_some_and(|text| *text != candidate.text)
                {
                    self.skipped.add_heuristic_skip(
                        &candidate.path,
                        "a numbered file beside the day's input",
                    );
                } else if accounts.len() > 1 && history::is_aocd(&candidate.path) {
                    self.skipped.add(
                        &candidate.path,
                        "there are several accounts; import only your account's directory",
                    );
                } else {
                    files.push(candidate);
                }
            }
            if files.iter().any(|candidate| candidate.text != files[0].text) {
                for candidate in files.drain(..) {
                    self.skipped.add_heuristic_skip(
                        &candidate.path,
                        "one of several different files for one day",
                    );
                }
            }
            for competitor in
                files.extract_if(.., |candidate| candidate.kind == FileKind::OtherNumber)
            {
                self.skipped
                    .add_heuristic_skip(&competitor.path, "its number is neither 1 nor the day's");
            }
        }
        self.inputs.retain(|_, files| !files.is_empty());
    }

    /// Skips files whose text also occurs for another puzzle, since at most one can be right.
    fn remove_duplicates(&mut self) {
        let mut puzzles_by_text = BTreeMap::<String, BTreeSet<Puzzle>>::new();
        for ((puzzle, _), files) in &self.inputs {
            puzzles_by_text.entry(files[0].text.clone()).or_default().insert(*puzzle);
        }
        for files in self.inputs.values_mut() {
            for duplicate in
                files.extract_if(.., |candidate| puzzles_by_text[&candidate.text].len() > 1)
            {
                self.skipped.add_heuristic_skip(
                    &duplicate.path,
                    "a file for another puzzle has the same text",
                );
            }
        }
        self.inputs.retain(|_, files| !files.is_empty());
    }
}

fn load_candidate(
    path: &Path,
    name: &PathClassification,
    year: Option<Year>,
    owner: Option<String>,
) -> Result<(Puzzle, InputCandidate)> {
    let year = year.context("its path has no year; pass --year")?;
    let puzzle = Puzzle::new(year, name.day)?;
    let text = load(path)?;
    let start = text.trim_start().to_lowercase().replace(char::is_whitespace, " ");
    ensure!(
        !NON_INPUT_PREFIXES.iter().any(|sign| start.starts_with(sign)),
        "it contains an error page or a Git LFS pointer, saved in place of the input"
    );
    ensure!(
        !DESCRIPTION_PHRASES.iter().any(|words| start.contains(words)),
        "it contains the puzzle's description, not an input"
    );
    ensure!(!is_script(&text), "it is a script, not an input");
    Ok((puzzle, InputCandidate { path: path.to_owned(), text, owner, kind: name.kind }))
}

/// A map may start with `#!` too, but it names no program.
fn is_script(text: &str) -> bool {
    text.lines().next().is_some_and(|line| line.starts_with("#!") && line.contains("/bin/"))
}

fn load(path: &Path) -> Result<String> {
    ensure!(!classify::may_be_secret(&path.canonicalize()?), "a link to what may be a cookie");
    input::read(fs::File::open(path)?)
}
