//! The rule that every number of two or more digits in a path must be the file's year or day.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

use aoc_core::{Day, Year};

use super::{
    classify::{FileKind, PathClassification},
    tokenizer::NameTokens,
};

/// The directories, such as `21` or `aoc21`, whose number is not the day of every file in them.
/// It can then only be a year, even in the path `21/21.txt`.
#[derive(Default)]
pub struct YearDirectories(BTreeSet<PathBuf>);

impl YearDirectories {
    /// Registers the file at the relative `path`, which is classified as `name`.
    pub fn add_file(&mut self, path: &Path, name: &PathClassification) {
        if !matches!(name.kind, FileKind::Ambiguous(_)) {
            for directory in path.ancestors().skip(1) {
                self.add_day(directory, name.day);
            }
        }
        // `21/05.txt` is classified by its directory, but its own name is a day too.
        if let (Some(directory), Some(stem)) = (path.parent(), path.file_stem())
            && stem.len() == 2
            && let Ok(day) = stem.to_string_lossy().parse()
        {
            self.add_day(directory, day);
        }
    }

    fn add_day(&mut self, directory: &Path, day: Day) {
        let tokens = tokenize_name(directory);
        let is_possible_year = |&number: &Day| number != day && u8::from(number) >= 15;
        if !tokens.has_word_day() && tokens.days.iter().any(is_possible_year) {
            self.0.insert(directory.to_owned());
        }
    }

    /// Whether every number of two or more digits in the relative `path` is `year` or `day`.
    pub fn accounts_for_numbers(&self, path: &Path, year: Year, day: Day) -> bool {
        let year = year.to_string();
        path.ancestors().all(|ancestor| {
            let may_be_day = !self.0.contains(ancestor);
            tokenize_name(ancestor).numbers.iter().all(|number| {
                number.len() < 2
                    || *number == year
                    || *number == year[2..]
                    || (may_be_day && number.parse().ok() == Some(day))
            })
        })
    }
}

fn tokenize_name(path: &Path) -> NameTokens {
    NameTokens::tokenize(&path.file_name().unwrap_or_default().to_string_lossy())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::commands::import::classify::classify;

    /// Whether an import of 2022 accepts the numbers in the first of `paths`.
    fn accepts_first(paths: &[&str]) -> bool {
        let mut directories = YearDirectories::default();
        for path in paths.iter().map(Path::new) {
            if let Some(name) = classify(path) {
                directories.add_file(path, &name);
            }
        }
        let name = classify(paths[0].as_ref()).unwrap();
        let year = name.year.unwrap_or("2022".parse().unwrap());
        directories.accounts_for_numbers(paths[0].as_ref(), year, name.day)
    }

    #[test]
    fn every_number_must_be_year_or_day() {
        for path in [
            "21/05/input.txt",
            "aoc21/inputs/05.txt",
            "21/22/day05.txt",
            "day05/21/input.txt",
            "14/05/input.txt",
            "021/05/input.txt",
            "15-25/17/input.txt",
            "day1-10/09/input.txt",
            "github.sam.21/day05.txt",
            "2021/aoc2022/day05.txt",
        ] {
            assert!(!accepts_first(&[path]), "{path}");
        }
        for path in [
            "22/21/input.txt",
            "21/input.txt",
            "21/21/input.txt",
            "19-beacons/day19.txt",
            "aoc21/2021/day0005.txt",
            "py3/day5/1/input.txt",
        ] {
            assert!(accepts_first(&[path]), "{path}");
        }
    }

    #[test]
    fn directory_with_another_day_is_not_day_directory() {
        for (sibling, is_accepted) in [
            ("21/05/input.txt", false),
            ("21/05.txt", false),
            ("21/day5.in", false),
            ("21/day05_example.txt", false),
            ("21/src/day05/input.txt", false),
            ("21/1.txt", true),
            ("21/input01.txt", true),
            ("21/day16.py", true),
            ("21/day21_2.txt", true),
            ("21/1/input.txt", true),
            ("21/tests/01.txt", true),
            ("20/day05.txt", true),
        ] {
            assert_eq!(accepts_first(&["21/day21.txt", sibling]), is_accepted, "{sibling}");
        }
        assert!(!accepts_first(&["aoc21/inputs/21.txt", "aoc21/inputs/05.txt"]));
    }
}
