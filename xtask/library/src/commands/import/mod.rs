//! `import`: copies inputs and answers from another tool's directory, and overwrites nothing.

mod classify;
mod history;
mod numbers;
mod pattern;
mod scan;
mod skipped;
mod tokenizer;
mod year;

use std::{collections::HashSet, fs, path::Path};

use anyhow::{Result, ensure};
use aoc_core::{
    Part, Year, input,
    record::{Record, RecordWriter, Verdict},
    site::get_cache_directory,
    store::{self, Store},
};

use crate::{output::print_line, store_queries};
use history::ImportedVerdict;
use pattern::Pattern;
use scan::{InputCandidate, ScanResult};
use skipped::SkippedFiles;

/// The flags of `import`.
#[derive(clap::Args)]
pub struct ImportOptions {
    /// Import exactly the files with this path within DIR, such as 'testdata/{year}/day{day}.txt'
    #[arg(long)]
    pattern: Option<Pattern>,
    /// List what would be imported, and change nothing
    #[arg(long)]
    dry_run: bool,
    /// List every skipped file
    #[arg(short, long)]
    verbose: bool,
}

/// Prints each imported file, and then a summary of the skipped files with their reasons.
pub fn run(
    store: &Store,
    directory: &Path,
    year: Option<Year>,
    options: &ImportOptions,
) -> Result<()> {
    let store = if options.dry_run { store } else { store.ensure_writable()? };
    let ScanResult { inputs, skipped } =
        ScanResult::scan_directory(directory, year, options.pattern.as_ref())?;
    let found_any = !inputs.is_empty() || skipped.count() > 0;
    let shown = directory.display();
    ensure!(found_any || options.pattern.is_none(), "no file in {shown} matches the pattern");
    ensure!(
        found_any,
        "no file in {shown} is named like a day's input; name yours, as in --pattern 'in/{{day}}.txt'"
    );
    // Serializes concurrent imports, so that each file is imported once.
    let _lock = store::lock(&get_cache_directory()?.join("import.lock"))?;
    let mut import =
        Import { directory, dry_run: options.dry_run, inputs: 0, verdicts: 0, skipped };
    for ((puzzle, owner), copies) in &inputs {
        let stored = store.input_path(*puzzle);
        let target = match owner {
            Some(owner) => stored.with_extension(format!("{owner}.txt")),
            None => stored,
        };
        if import.import_input(&copies[0], &target)? {
            for candidate in copies {
                import.import_history(candidate, &history::get_record_path(&target))?;
            }
        }
    }
    import.skipped.report(directory, options.verbose);
    let Import { inputs, verdicts, skipped, .. } = &import;
    print_line(format_args!(
        "{}: inputs {inputs}, verdicts {verdicts}. Skipped: {}.",
        import.action_label(),
        skipped.count()
    ));
    Ok(())
}

struct Import<'a> {
    directory: &'a Path,
    dry_run: bool,
    inputs: usize,
    verdicts: usize,
    skipped: SkippedFiles,
}

impl Import<'_> {
    /// Returns whether `target` has that text now, or would have.
    fn import_input(&mut self, candidate: &InputCandidate, target: &Path) -> Result<bool> {
        if store_queries::has_content(target)? {
            let is_same = input::load(target).is_ok_and(|text| text == candidate.text);
            let state = if is_same { "is the same" } else { "is different, and stays" };
            self.skipped.add(&candidate.path, format!("the stored input {state}"));
            return Ok(is_same);
        }
        if !self.dry_run {
            store::write_atomically(target, &fs::read(&candidate.path)?)?;
        }
        print_line(format_args!(
            "{} {} as {}",
            self.action_label(),
            self.display_path(&candidate.path),
            target.display()
        ));
        self.inputs += 1;
        Ok(true)
    }

    fn import_history(&mut self, candidate: &InputCandidate, record: &Path) -> Result<()> {
        let new_verdicts = self.find_new_verdicts(candidate, record).unwrap_or_else(|error| {
            self.skipped.add(&candidate.path, format!("its answers are skipped: {error:#}"));
            Vec::new()
        });
        if new_verdicts.is_empty() {
            return Ok(());
        }
        if !self.dry_run {
            let verdicts: Vec<_> =
                new_verdicts.iter().map(|past| (past.part, &*past.answer, past.verdict)).collect();
            RecordWriter::open(record, &candidate.text)?.add_verdicts(&verdicts)?;
        }
        let right = new_verdicts.iter().filter(|entry| entry.verdict == Verdict::Right).count();
        let wrong = new_verdicts.len() - right;
        let record = record.display();
        print_line(format_args!(
            "{} {right} accepted and {wrong} wrong into {record}",
            self.action_label()
        ));
        self.verdicts += new_verdicts.len();
        Ok(())
    }

    /// The verdicts beside `found` that the record lacks, and doesn't contradict.
    fn find_new_verdicts(
        &mut self,
        candidate: &InputCandidate,
        record: &Path,
    ) -> Result<Vec<ImportedVerdict>> {
        let existing = Record::open(record, &candidate.text)?;
        let mut seen = HashSet::new();
        for part in [Part::One, Part::Two] {
            seen.extend(
                existing.verdicts(part).map(|(text, verdict)| (part, text.to_owned(), verdict)),
            );
        }
        let mut new_verdicts = Vec::new();
        for entry in history::load_history(&candidate.path, &candidate.text)? {
            let ImportedVerdict { part, ref answer, verdict } = entry;
            if !seen.insert((part, answer.clone(), verdict)) {
                continue;
            }
            if verdict == Verdict::Right
                && let Some(accepted) = existing.accepted(part)
            {
                let reason = format!(
                    "its answer to part {part} is {answer}, but {accepted} is accepted here"
                );
                self.skipped.add(&candidate.path, reason);
            } else {
                new_verdicts.push(entry);
            }
        }
        Ok(new_verdicts)
    }

    fn display_path(&self, path: &Path) -> String {
        path.strip_prefix(self.directory).unwrap_or(path).display().to_string()
    }

    fn action_label(&self) -> &'static str {
        if self.dry_run { "Would import" } else { "Imported" }
    }
}
