//! Read-only queries on an answer record.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use jiff::Timestamp;

use super::{
    conflict::AnswerConflict,
    format::{self, Entries, InputId, VERSION},
    number::DecimalInteger,
    pending,
    site_input::SiteInput,
    verdict::Verdict,
};
use crate::Part;

/// The entries of an answer record that apply to one input.
#[derive(Debug)]
pub struct Record {
    pub(super) path: PathBuf,
    pub(super) input: InputId,
    pub(super) text: String,
    pub(super) entries: Entries,
}

impl Record {
    /// Loads the entries for `input` from the file at `path`. A missing file has none.
    pub fn open(path: &Path, input: &str) -> Result<Self> {
        Self::open_for_id(path, InputId::from_text(input))
    }

    /// Loads the entries for the site's input, even if the input file was modified. If the site's
    /// input was never downloaded, `stored` is used in its place.
    pub fn open_for_site_input(path: &Path, stored: &str) -> Result<Self> {
        let recorded = SiteInput::load(path)?.map(|recorded| recorded.input);
        Self::open_for_id(path, recorded.unwrap_or_else(|| InputId::from_text(stored)))
    }

    /// Whether these entries are for `input`.
    pub fn matches_input(&self, input: &InputId) -> bool {
        self.input == *input
    }

    /// Iterates over the answers to `part` with their verdicts, oldest first.
    pub fn verdicts(&self, part: Part) -> impl DoubleEndedIterator<Item = (&str, Verdict)> {
        (self.entries.answers.iter())
            .filter(move |entry| entry.input == self.input && entry.part == part)
            .map(|entry| (&*entry.value, entry.verdict))
    }

    /// The answer that the site accepted.
    pub fn accepted(&self, part: Part) -> Option<&str> {
        self.filter_answers(part, Verdict::Right).last()
    }

    /// The first part that has no accepted answer.
    pub fn first_unsolved_part(&self) -> Option<Part> {
        [Part::One, Part::Two].into_iter().find(|&part| self.accepted(part).is_none())
    }

    /// Whether `answer` is the one that the site accepted.
    pub fn accepts(&self, part: Part, answer: &str) -> bool {
        self.accepted(part) == Some(answer)
    }

    /// Whether `part` has an accepted answer, but only for some other input.
    pub fn is_accepted_only_for_other_input(&self, part: Part) -> bool {
        let mut answers = self.entries.answers.iter();
        self.accepted(part).is_none()
            && answers.any(|entry| entry.part == part && entry.verdict == Verdict::Right)
    }

    /// Returns why `answer` should not be submitted: it [conflicts with a
    /// verdict](Record::find_verdict_conflict), or it repeats part 1's answer for part 2.
    pub fn find_conflict(&self, part: Part, answer: &str) -> Option<AnswerConflict> {
        if let Some(conflict) = self.find_verdict_conflict(part, answer) {
            return Some(conflict);
        }
        let repeats_part_one = part == Part::Two
            && self.accepted(Part::Two).is_none()
            && self.accepts(Part::One, answer);
        repeats_part_one.then_some(AnswerConflict::RepeatsPartOne)
    }

    /// Loads the pending answers to `part`. This reads their file without taking the lock.
    pub fn load_pending_answers(&self, part: Part) -> Result<Vec<String>> {
        let mut pending = pending::load(&self.path)?;
        pending.retain(|attempt| attempt.input == self.input && attempt.part == part);
        Ok(pending.into_iter().map(|attempt| attempt.value).collect())
    }

    /// The end time of the last cooldown. It may be in the past.
    pub fn cooldown(&self) -> Option<Timestamp> {
        let last = self.entries.cooldowns.iter().rfind(|cooldown| cooldown.input == self.input)?;
        Some(last.until)
    }

    /// Returns the earlier verdict that excludes `answer`, if there is one.
    pub fn find_verdict_conflict(&self, part: Part, answer: &str) -> Option<AnswerConflict> {
        match self.accepted(part) {
            Some(accepted) if accepted == answer => return None,
            Some(accepted) => return Some(AnswerConflict::OtherIsAccepted(accepted.to_owned())),
            None => {}
        }
        if let Some((_, verdict)) = self.verdicts(part).rfind(|&(submitted, _)| submitted == answer)
        {
            return Some(AnswerConflict::AlreadyTried(verdict));
        }
        self.find_bounds_conflict(part, answer)
    }

    fn open_for_id(path: &Path, input: InputId) -> Result<Self> {
        let pending = || -> Result<Self> {
            let text = format::load(path)?;
            Ok(Self { path: path.to_owned(), input, entries: format::parse(&text, VERSION)?, text })
        };
        pending().with_context(|| format!("cannot use the answer record {}", path.display()))
    }

    fn find_bounds_conflict(&self, part: Part, answer: &str) -> Option<AnswerConflict> {
        let Some(number) = DecimalInteger::parse(answer) else {
            let is_hint = |verdict| matches!(verdict, Verdict::TooHigh | Verdict::TooLow);
            let (submitted, hint) = self.verdicts(part).find(|&(_, verdict)| is_hint(verdict))?;
            return Some(AnswerConflict::NotAnInteger(submitted.to_owned(), hint));
        };
        let bounds = |hint| {
            self.filter_answers(part, hint)
                .filter_map(|submitted| Some((DecimalInteger::parse(submitted)?, submitted)))
        };
        if let Some((high, submitted)) = bounds(Verdict::TooHigh).min()
            && number >= high
        {
            return Some(AnswerConflict::OutOfBounds(submitted.to_owned(), Verdict::TooHigh));
        }
        if let Some((low, submitted)) = bounds(Verdict::TooLow).max()
            && number <= low
        {
            return Some(AnswerConflict::OutOfBounds(submitted.to_owned(), Verdict::TooLow));
        }
        None
    }

    fn filter_answers(&self, part: Part, expected: Verdict) -> impl Iterator<Item = &str> {
        self.verdicts(part)
            .filter(move |&(_, verdict)| verdict == expected)
            .map(|(submitted, _)| submitted)
    }
}
