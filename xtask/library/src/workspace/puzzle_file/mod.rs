//! Edits a day's `puzzle.rs`, which both the xtask and the user modify.
//!
//! The marker comment above each extracted example ends in a hash of that example. Once the user
//! edits or selects the example, it counts as theirs, and extraction only appends to it.

mod corrections;

use std::ops::Range;

use anyhow::{Context, Result};
use aoc_core::{Part, Puzzle, text::normalize_line_endings};
use litrs::StringLit;
use sha2::{Digest, Sha256};

use super::{
    literals,
    rust_list::{Call, Item, RustList},
};
use crate::puzzle::ExampleCandidate;
pub use corrections::{Correction, ExampleRef};

const EXTRACTED_MARKER: &str = "A guess from the page.";
const PLACEHOLDER: &str = "`start` puts the page's example here, or you can.";

/// The file's source, with `\n` line endings.
#[derive(Clone)]
pub struct PuzzleFile(String);

impl PuzzleFile {
    /// From the file's text.
    pub fn new(source: &str) -> Self {
        Self(normalize_line_endings(source))
    }

    /// The text to save.
    pub fn into_source(self) -> String {
        self.0
    }

    /// With an empty example to paste into, if it has none.
    pub fn with_placeholder(self) -> Result<Self> {
        if self.parse_list()?.items.is_empty() {
            self.append_example(&format_example(""), PLACEHOLDER)
        } else {
            Ok(self)
        }
    }

    /// Whether it still has the title of a new day.
    pub fn lacks_title(&self, puzzle: Puzzle) -> bool {
        self.0.contains(&format_placeholder_title(puzzle))
    }

    /// With the page's title in place of a new day's.
    pub fn with_title(self, puzzle: Puzzle, title: Option<String>) -> Self {
        match title.as_deref().and_then(literals::format_title) {
            Some(title) => {
                Self(self.0.replacen(&format_placeholder_title(puzzle), &format!("= {title};"), 1))
            }
            None => self,
        }
    }

    /// Whether it has any example but the placeholder.
    pub fn has_examples(&self) -> Result<bool> {
        Ok(self.parse_list()?.items.iter().any(|item| !has_text(item, "")))
    }

    /// Whether one of its examples is written out with the text of `candidate`.
    pub fn has_candidate(&self, candidate: &ExampleCandidate) -> Result<bool> {
        Ok(self.parse_list()?.items.iter().any(|item| has_text(item, &candidate.text)))
    }

    /// Whether it has any example but the placeholder and `candidate`.
    pub fn has_others_than(&self, candidate: &ExampleCandidate) -> Result<bool> {
        let is_other = |item: &Item| !has_text(item, "") && !has_text(item, &candidate.text);
        Ok(self.parse_list()?.items.iter().any(is_other))
    }

    /// Whether the text of `candidate` is among its examples, or in a comment as the xtask wrote
    /// it.
    pub fn contains_example_text(&self, candidate: &ExampleCandidate) -> bool {
        let strip_layout = |code: &str| code.replace("//", "").replace(char::is_whitespace, "");
        self.has_candidate(candidate).unwrap_or(false)
            || strip_layout(&self.0).contains(&strip_layout(&format_example(&candidate.text)))
    }

    /// Whether it has this code, in a comment or not.
    pub fn contains(&self, code: &str) -> bool {
        self.0.contains(code)
    }

    /// Whether the answer of `candidate` is commented out, which is how the user rejects it.
    pub fn has_commented_out_answer(&self, candidate: &ExampleCandidate, part: Part) -> bool {
        let Some(call) = literals::format_answer_call(candidate, part) else { return false };
        let Ok(list) = self.parse_list() else { return false };
        let code: String = list.items.iter().map(Item::format_code).collect();
        self.0.matches(&call).count() > code.matches(&call).count()
    }

    /// Adds a `candidate` that the user has selected, without a marker. Only the placeholder is
    /// removed.
    pub fn with_selected(self, candidate: &ExampleCandidate) -> Result<Self> {
        let mut file = self.with_candidate(candidate, &[Part::One, Part::Two])?;
        if let Some(item) =
            file.parse_list()?.items.iter().find(|item| has_text(item, &candidate.text))
        {
            file.remove_marker(item);
        }
        Ok(file)
    }

    /// Adds `candidate` with its answers to `parts`. An existing example with the same text only
    /// gains the answers that are neither present nor commented out.
    pub fn with_candidate(self, candidate: &ExampleCandidate, parts: &[Part]) -> Result<Self> {
        let mut file = self.remove_generated(|item| has_text(item, ""))?;
        let find =
            |list: &RustList| list.items.iter().position(|item| has_text(item, &candidate.text));
        if !file.has_candidate(candidate)? {
            file = file.append_example(&format_example(&candidate.text), EXTRACTED_MARKER)?;
        }
        for &part in parts {
            let list = file.parse_list()?;
            let index = find(&list).context("the inserted example was not found in `EXAMPLES`")?;
            if find_answer_call(&list.items[index], part).is_none()
                && !file.has_commented_out_answer(candidate, part)
                && let Some(answer) = literals::format_answer_call(candidate, part)
            {
                file = file.append_to_example(index, &format!("\n    {answer}"))?;
            }
        }
        Ok(file)
    }

    /// Whether the file equals `blank`, except for generated examples.
    pub fn is_untouched(&self, blank: &Self) -> bool {
        let rest = |file: &Self| Some(file.clone().remove_generated(|_| true).ok()?.0);
        rest(self).is_some() && rest(self) == rest(blank)
    }

    fn parse_list(&self) -> Result<RustList> {
        RustList::parse(&self.0, "EXAMPLES")
    }

    fn append_example(self, code: &str, comment: &str) -> Result<Self> {
        let list = RustList::parse(&format!("const ONE = [{code}]"), "ONE")?;
        let lines = format!("    // {comment} {}\n    {code},", compute_hash(&list.items[0]));
        Ok(Self(self.parse_list()?.insert_lines(None, &lines)))
    }

    /// Appends `code` to the example at `index`, and updates the hash in its marker.
    fn append_to_example(mut self, index: usize, code: &str) -> Result<Self> {
        let item = &self.parse_list()?.items[index];
        let marker = self.find_marker_above(item);
        self.0.insert_str(item.range.end, code);
        if let Some(marker) = marker {
            let updated = format!(
                "    // {EXTRACTED_MARKER} {}\n",
                compute_hash(&self.parse_list()?.items[index])
            );
            self.0.replace_range(marker, &updated);
        }
        Ok(self)
    }

    fn remove_generated(mut self, should_remove: impl Fn(&Item) -> bool) -> Result<Self> {
        loop {
            let list = self.parse_list()?;
            let mut excluded = list.items.iter().filter(|item| should_remove(item));
            let Some((item, marker)) =
                excluded.find_map(|item| Some((item, self.find_marker_above(item)?)))
            else {
                return Ok(self);
            };
            self.0 = list.remove_items(&[item]);
            self.0.replace_range(marker, "");
        }
    }

    fn remove_marker(&mut self, item: &Item) {
        if let Some(marker) = self.find_marker_above(item) {
            self.0.replace_range(marker, "");
        }
    }

    /// Returns the range of the marker line above `item`, if its hash matches and the user added no
    /// comment.
    fn find_marker_above(&self, item: &Item) -> Option<Range<usize>> {
        let above = self.0[..item.range.start].trim_end_matches([' ', '\t']).strip_suffix('\n')?;
        let start = above.rfind('\n')? + 1;
        let is_marker =
            |comment| above[start..].trim() == format!("// {comment} {}", compute_hash(item));
        // The item's tokens have no comments, so any additional delimiter in its source is a user's
        // comment.
        let has_comment = [r"//", "/*"].iter().any(|sign| {
            self.0[item.range.clone()].matches(sign).count()
                > item.format_code().matches(sign).count()
        });
        if has_comment || !(is_marker(EXTRACTED_MARKER) || is_marker(PLACEHOLDER)) {
            return None;
        }
        Some(start..above.len() + 1)
    }
}

fn format_placeholder_title(puzzle: Puzzle) -> String {
    format!("= \"Day {}\";", puzzle.day())
}

fn format_example(text: &str) -> String {
    format!("Example::new(indoc! {{\"\n{}    \"}})", literals::format_indoc_body(text, "        "))
}

fn compute_hash(item: &Item) -> String {
    let digest = Sha256::digest(item.format_code());
    format!("[{:02x}{:02x}{:02x}]", digest[0], digest[1], digest[2])
}

/// Whether the item's text is a string with the words of `text`.
fn has_text(item: &Item, text: &str) -> bool {
    parse_example_text(item).is_some_and(|it| it.split_whitespace().eq(text.split_whitespace()))
}

/// The item's text, if that is a string, with or without `indoc!`.
fn parse_example_text(item: &Item) -> Option<String> {
    let arguments = item.find_last_call("new")?.arguments;
    let code = arguments.trim_end_matches(',');
    let in_indoc = code.strip_prefix("indoc!(").and_then(|rest| rest.strip_suffix(')'));
    Some(StringLit::parse(in_indoc.unwrap_or(code)).ok()?.value().to_owned())
}

/// The item's `.part1(…)` or `.part2(…)`.
fn find_answer_call(item: &Item, part: Part) -> Option<Call> {
    item.find_last_call(&format!("part{part}"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::{Description, ExampleCandidates};

    const BLANK: &str = "// é\npub const EXAMPLES: &[Example] = &[\n];\n";

    pub(super) fn create_extracted_file() -> (PuzzleFile, ExampleCandidates) {
        let page = "## --- Day 1: X ---\n\nFor example:\n\n```\n1 // 2\n```\n\nIt makes *`3`*.\n";
        let candidates = ExampleCandidates::extract(&Description::new(page), None);
        let blank = PuzzleFile::new(BLANK).with_placeholder().unwrap();
        (blank.with_candidate(&candidates.all[0], &[Part::One]).unwrap(), candidates)
    }

    #[test]
    fn edited_example_is_no_longer_generated() {
        let (file, _) = create_extracted_file();
        let blank = PuzzleFile::new(BLANK);
        assert!(file.is_untouched(&blank));
        let with_tabs =
            file.0.replace("\n    //", "\n\t//").replace("\n    Example", "\n\tExample");
        assert!(PuzzleFile::new(&with_tabs).is_untouched(&blank));
        for (old, new) in [
            ("\"3\"", "\"4\""),
            ("1 // 2", "1  // 2"),
            ("\"})", "\"}) // why"),
            ("),", "), // why"),
        ] {
            let edited = PuzzleFile::new(&file.0.replace(old, new));
            assert!(!edited.is_untouched(&blank), "{}", edited.0);
        }
    }
}
