//! Distinguishes an example from a diagram, by comparing its character classes with the real
//! input's.

use std::collections::{BTreeMap, BTreeSet};

/// The minimum fraction of an example's characters whose class occurs in the input.
const MIN_EXAMPLE_OVERLAP: f64 = 0.97;

/// The minimum fraction of the input's characters whose class occurs in the example, which may lack
/// a rare class.
const MIN_INPUT_OVERLAP: f64 = 0.8;

/// Two similarity scores that differ by less than this count as equal.
const SIMILARITY_TOLERANCE: f64 = 0.01;

/// An input with no more letters than this uses them as symbols, as a map does, and not in words.
const MAX_SYMBOL_LETTERS: usize = 8;

/// A shorter input may lack a letter by chance.
const MIN_REPRESENTATIVE_LENGTH: usize = 500;

/// A histogram of a text's character classes.
pub struct CharacterProfile {
    /// The number of characters in each class, excluding line endings.
    class_counts: BTreeMap<char, usize>,
    characters: BTreeSet<char>,
    pub is_one_line: bool,
}

impl CharacterProfile {
    /// The classes are digits, lowercase letters, uppercase letters, blanks, and each other
    /// character.
    pub fn new(text: &str) -> Self {
        let mut class_counts = BTreeMap::new();
        for c in text.lines().flat_map(|line| line.trim_end().chars()) {
            let kind = match c {
                '0'..='9' => '0',
                'a'..='z' => 'a',
                'A'..='Z' => 'A',
                '\t' => ' ',
                other => other,
            };
            *class_counts.entry(kind).or_default() += 1;
        }
        Self {
            class_counts,
            characters: text.chars().collect(),
            is_one_line: !text.trim().contains('\n'),
        }
    }

    /// Whether `text` could be a small input of this kind.
    pub fn is_similar_to(&self, text: &str) -> bool {
        let candidate = Self::new(text);
        candidate.compute_overlap(self) >= MIN_EXAMPLE_OVERLAP
            && self.compute_overlap(&candidate) >= MIN_INPUT_OVERLAP
            && (candidate.is_one_line || !self.is_one_line)
    }

    /// Whether `text` has a symbol that both the input and `example` lack, as an annotated diagram
    /// does.
    pub fn has_diagram_symbols(&self, text: &str, example: &str) -> bool {
        let letters = self.characters.iter().filter(|c| c.is_alphabetic()).count();
        let is_informative = self.class_counts.values().sum::<usize>() >= MIN_REPRESENTATIVE_LENGTH;
        let is_symbol = |c: char| match c {
            '0'..='9' => !self.class_counts.contains_key(&'0'),
            _ if c.is_alphabetic() => is_informative && letters <= MAX_SYMBOL_LETTERS,
            _ => !c.is_whitespace(),
        };
        text.chars().any(|c| is_symbol(c) && !self.characters.contains(&c) && !example.contains(c))
    }

    /// Joins the lines of `block`, if the input is one line and the page only wrapped its example.
    /// A separator at the end of each line but the last indicates that.
    pub fn join_wrapped_lines(&self, block: &str) -> Option<String> {
        let lines: Vec<_> = block.lines().collect();
        let (last, others) = lines.split_last()?;
        let is_separator = |c: char| c.is_ascii_punctuation() && self.characters.contains(&c);
        let is_wrapped = !others.is_empty()
            && others.iter().all(|line| line.ends_with(is_separator))
            && !last.ends_with(is_separator);
        let joined = lines.concat() + "\n";
        (self.is_one_line && is_wrapped && self.is_similar_to(&joined)).then_some(joined)
    }

    /// Whether `text` is at least as similar to the input as `competitor`, within the tolerance.
    pub fn is_at_least_as_similar(&self, text: &str, competitor: &str) -> bool {
        let similarity = |text| {
            let candidate = Self::new(text);
            candidate.compute_overlap(self) + self.compute_overlap(&candidate)
        };
        similarity(text) >= similarity(competitor) - SIMILARITY_TOLERANCE
    }

    fn compute_overlap(&self, other: &Self) -> f64 {
        let found =
            self.class_counts.iter().filter(|(kind, _)| other.class_counts.contains_key(kind));
        let found: usize = found.map(|(_, count)| count).sum();
        found as f64 / self.class_counts.values().sum::<usize>().max(1) as f64
    }
}

/// Whether `text` shows several steps of a run: it has blank lines, and `example` has none.
pub fn shows_steps(text: &str, example: &str) -> bool {
    text.contains("\n\n") && !example.contains("\n\n")
}
