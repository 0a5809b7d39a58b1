//! Tokenizes path components into words and numbers, and finds the component that gives the day.

use std::path::Path;

use aoc_core::{Day, Year};

/// The tokens of each component of a file's path.
pub struct PathTokens {
    pub file: NameTokens,
    /// The file's own directory is the first.
    pub directories: Vec<NameTokens>,
}

impl PathTokens {
    /// `None` if the path names no file.
    pub fn from_path(path: &Path) -> Option<Self> {
        let file = NameTokens::tokenize(&path.file_stem()?.to_string_lossy());
        let names = path.parent()?.iter().rev();
        let directories = names.map(|name| NameTokens::tokenize(&name.to_string_lossy())).collect();
        Some(Self { file, directories })
    }

    /// Whether a number in the file's name is the day, as in `21/day9.txt` but not `day9/input1.txt`.
    pub fn file_name_has_priority(&self) -> bool {
        self.file.has_word_day() || self.day_directory().is_none()
    }

    /// The day, if it is the file's name that gives it.
    pub fn day_from_file(&self) -> Option<Day> {
        if self.file_name_has_priority() { self.file.days.first().copied() } else { None }
    }

    /// The directory that gives the day, unless the file's name does.
    pub fn day_directory(&self) -> Option<&NameTokens> {
        // A directory with the word `day` has priority over a bare number, but `day1-10` only
        // groups days.
        let is_explicit =
            |directory: &&NameTokens| directory.has_word_day() && directory.days.len() == 1;
        let explicit = self.directories.iter().find(is_explicit);
        explicit.or(self.directories.iter().find(|directory| directory.is_day_directory()))
    }
}

/// The words and numbers of one name. `myInput` has two words.
#[derive(Default)]
pub struct NameTokens {
    pub words: Vec<String>,
    pub year: Option<Year>,
    pub days: Vec<Day>,
    pub has_other_number: bool,
    starts_with_number: bool,
    /// Every number, as it is written.
    pub numbers: Vec<String>,
}

impl NameTokens {
    /// The words are in lower case.
    pub fn tokenize(name: &str) -> Self {
        let letters: Vec<_> = name.replace("AoC", "aoc").chars().collect();
        let starts_with_number = name.starts_with(|c: char| c.is_ascii_digit());
        let mut found = Self { starts_with_number, ..Self::default() };
        let kind = |c: &char| (c.is_ascii_digit(), c.is_alphabetic());
        let is_same_token =
            |a: &char, b: &char| kind(a) == kind(b) && !(a.is_lowercase() && b.is_uppercase());
        let mut follows_day_word = false;
        for run in letters.chunk_by(is_same_token).filter(|run| run[0].is_alphanumeric()) {
            let text = String::from_iter(run).to_lowercase();
            if run[0].is_ascii_digit() {
                found.numbers.push(text.clone());
            }
            match (run.len(), text.parse::<Year>(), text.parse::<Day>()) {
                (4, Ok(year), _) if text.starts_with("20") => found.year = Some(year),
                // The number after `day` has priority, as in `aoc22-day5`.
                (_, _, Ok(day)) if follows_day_word => found.days.insert(0, day),
                (_, _, Ok(day)) => found.days.push(day),
                _ if run[0].is_ascii_digit() => found.has_other_number = true,
                _ => found.words.push(text.clone()),
            }
            follows_day_word = matches!(&*text, "day" | "d");
        }
        found
    }

    /// Whether a directory is named after a day, as in `day09`, `09` or `09-rope-bridge`, but not
    /// `aoc22` or `part1`.
    pub fn is_day_directory(&self) -> bool {
        !self.days.is_empty()
            && (self.starts_with_number || self.has_word_day() || self.has_any(&["dec"]))
    }

    /// Whether it contains the word `day` or `d`.
    pub fn has_word_day(&self) -> bool {
        self.has_any(&["day", "d"])
    }

    /// Whether one of its numbers is written with that many digits.
    pub fn has_number_of_length(&self, digits: usize) -> bool {
        self.numbers.iter().any(|number| number.len() == digits)
    }

    /// Whether it has only numbers, of which several could be the day, as in `2022-12-1`.
    pub fn is_ambiguous_date(&self) -> bool {
        self.words.is_empty() && self.days.iter().any(|&day| day != self.days[0])
    }

    /// Whether it is a bare 1 or 2.
    pub fn may_be_a_part(&self) -> bool {
        self.words.is_empty() && matches!(self.days[..], [number] if u8::from(number) <= 2)
    }

    /// Whether it has one of these as a whole word.
    pub fn has_any(&self, expected: &[&str]) -> bool {
        self.words.iter().any(|word| expected.contains(&&**word))
    }

    /// Whether it has one of these words, even as the start of a longer one, as in `examples` or `testdata`.
    pub fn has_word_prefix(&self, expected: &[&str]) -> bool {
        self.words.iter().any(|word| expected.iter().any(|start| word.starts_with(start)))
    }
}
