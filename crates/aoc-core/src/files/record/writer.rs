//! Appends to a record, and tracks pending attempts.

use std::{collections::HashSet, fs::File, path::Path};

use anyhow::{Context, Result};
use jiff::Timestamp;

use super::{
    format::{self, AnswerEntry, Cooldown, Entries, PendingEntry, VERSION},
    pending,
    reader::Record,
    verdict::Verdict,
};
use crate::{Part, store};

/// A record that is locked for writing. Dropping it releases the lock.
#[derive(Debug)]
pub struct RecordWriter {
    record: Record,
    _lock: File,
}

impl RecordWriter {
    /// Acquires the lock, and then loads the record as [`Record::open`] does.
    pub fn open(path: &Path, input: &str) -> Result<Self> {
        let lock = acquire_lock(path)?;
        Ok(Self { record: Record::open(path, input)?, _lock: lock })
    }

    /// Acquires the lock, and then loads the record as [`Record::open_for_site_input`] does.
    pub fn open_for_site_input(path: &Path, stored: &str) -> Result<Self> {
        let lock = acquire_lock(path)?;
        Ok(Self { record: Record::open_for_site_input(path, stored)?, _lock: lock })
    }

    /// Copies the entries of `other` that this record lacks. `other` is not modified.
    pub fn merge_from(&mut self, other: &Record) -> Result<()> {
        for part in [Part::One, Part::Two] {
            let mut recorded: HashSet<_> = self.record.verdicts(part).collect();
            let missing = other.verdicts(part).filter(|&entry| recorded.insert(entry));
            let missing: Vec<_> =
                missing.map(|(answer, verdict)| (part, answer, verdict)).collect();
            self.add_verdicts(&missing)?;
            for answer in other.load_pending_answers(part)? {
                self.begin_attempt(part, &answer)?;
            }
        }
        match other.cooldown() {
            Some(until) if Some(until) > self.record.cooldown() => self.add_cooldown(until),
            _ => Ok(()),
        }
    }

    /// The current entries.
    pub fn record(&self) -> &Record {
        &self.record
    }

    /// Stores a verdict.
    pub fn add_verdict(&mut self, part: Part, answer: &str, verdict: Verdict) -> Result<()> {
        self.add_verdicts(&[(part, answer, verdict)])
    }

    /// Appends several verdicts with one write.
    pub fn add_verdicts(&mut self, verdicts: &[(Part, &str, Verdict)]) -> Result<()> {
        if verdicts.is_empty() {
            return Ok(());
        }
        let mut entries = Entries::default();
        for &(part, answer, verdict) in verdicts {
            entries.answers.push(self.create_answer_entry(part, answer, verdict));
        }
        self.append(&entries)
    }

    /// Stores the end time of a cooldown.
    pub fn add_cooldown(&mut self, until: Timestamp) -> Result<()> {
        self.append(&Entries {
            cooldowns: vec![self.create_cooldown_entry(until)],
            ..Entries::default()
        })
    }

    /// Persists `answer` as a pending attempt. Fails if the verdict could not be written
    /// afterwards.
    pub fn begin_attempt(&mut self, part: Part, answer: &str) -> Result<()> {
        let longest_response = Entries {
            answers: vec![self.create_answer_entry(part, answer, Verdict::TooHigh)],
            cooldowns: vec![self.create_cooldown_entry(Timestamp::MAX)],
        };
        let (longest_text, _) = self.preview_append(&longest_response)?;
        store::check_writable(&self.record.path, longest_text.as_bytes())?;

        let mut pending = pending::load(&self.record.path)?;
        let attempt = self.create_pending_entry(part, answer);
        if !pending.contains(&attempt) {
            pending.push(attempt);
        }
        pending::save(&self.record.path, pending)
    }

    /// Removes a pending attempt, once its outcome is known.
    pub fn end_attempt(&mut self, part: Part, answer: &str) -> Result<()> {
        let mut pending = pending::load(&self.record.path)?;
        let ended = self.create_pending_entry(part, answer);
        pending.retain(|attempt| *attempt != ended);
        pending::save(&self.record.path, pending)
    }

    fn create_pending_entry(&self, part: Part, answer: &str) -> PendingEntry {
        PendingEntry { input: self.record.input.clone(), part, value: answer.to_owned() }
    }

    fn create_answer_entry(&self, part: Part, answer: &str, verdict: Verdict) -> AnswerEntry {
        AnswerEntry { input: self.record.input.clone(), part, value: answer.to_owned(), verdict }
    }

    fn create_cooldown_entry(&self, until: Timestamp) -> Cooldown {
        Cooldown { input: self.record.input.clone(), until }
    }

    fn append(&mut self, new: &Entries) -> Result<()> {
        let (text, entries) = self.preview_append(new)?;
        store::write_text(&self.record.path, &text)?;
        self.record.text = text;
        self.record.entries = entries;
        Ok(())
    }

    /// Returns the text and the entries that appending `new` would give.
    fn preview_append(&self, new: &Entries) -> Result<(String, Entries)> {
        let text = format::append_entries(&self.record.text, new)?;
        let entries = format::parse(&text, VERSION).with_context(|| {
            format!(
                "cannot add to the answer record {}: write its entries under `[[answer]]` and \
                 `[[cooldown]]`, with no line such as `answer = []`",
                self.record.path.display()
            )
        })?;
        Ok((text, entries))
    }
}

/// Locks a separate file, because each write replaces the record by a rename.
fn acquire_lock(record: &Path) -> Result<File> {
    store::lock(&record.with_file_name(".answers.lock"))
}
