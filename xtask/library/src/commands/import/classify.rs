//! Classifies a file by its path alone, so that no cookie file is ever opened.

use std::path::Path;

use aoc_core::{Day, Year};

use super::tokenizer::{NameTokens, PathTokens};

const EXTENSIONS: &[&str] = &["", "txt", "in", "input", "dat", "data"];
const SECRET_WORDS: &[&str] = &["token", "session", "cookie", "credential", "secret"];
const EXAMPLE_WORDS: &[&str] = &["example", "sample", "test", "demo", "small", "mock", "fixture"];
const ANSWER_WORDS: &[&str] = &["answer", "output", "expected", "result"];

/// The only words that an input's name may contain, besides its date.
const INPUT_WORDS: &[&str] = &[
    "actual", "aoc", "d", "data", "day", "full", "in", "input", "inputs", "my", "puzzle", "real",
    "y", "year",
];

/// The year, day and kind that a data file's path implies.
#[derive(Debug, PartialEq)]
pub struct PathClassification {
    pub year: Option<Year>,
    pub day: Day,
    pub kind: FileKind,
}

/// The likely contents of a day's data file.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FileKind {
    Input,
    /// The input, unless the day has an unnumbered one. Its number is 1 or the day, as in
    /// `day09/input1.txt`.
    Numbered,
    /// It has another number, as in `day09/input2.txt`. It is never imported, but it makes a
    /// numbered file with different contents ambiguous.
    OtherNumber,
    Example,
    Ambiguous(Ambiguity),
}

/// Why a file may not be the input.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ambiguity {
    /// `day09/notes.txt`
    PathClassification,
    /// `011input.txt`
    ThreeDigits,
    /// `aoc17/input2.txt`, or `5/2/input.txt`
    TwoNumbers,
    /// `output/day09.txt`
    AnswerDirectory,
}

impl Ambiguity {
    /// The reason to print.
    pub fn description(self) -> &'static str {
        match self {
            Self::PathClassification => "its name doesn't say that it is the input",
            Self::ThreeDigits => "its name has three digits, which may be a day and a part",
            Self::TwoNumbers => "its path has two numbers, and either could be the day",
            Self::AnswerDirectory => "a directory on its path suggests answers, as `output` does",
        }
    }
}

/// `None` for a file that is no day's data, such as source code. `path` is relative.
pub fn classify(path: &Path) -> Option<PathClassification> {
    if !is_data_file(path) {
        return None;
    }
    let path = PathTokens::from_path(path)?;
    let PathTokens { file, directories } = &path;
    let day = match path.day_from_file() {
        Some(day) => day,
        None => path.day_directory()?.days[0],
    };

    let has_two_numbers = match path.day_directory() {
        Some(directory) => {
            let may_be_a_part = directory.may_be_a_part()
                && directories.iter().filter(|directory| directory.is_day_directory()).count() > 1;
            path.day_from_file().is_none() && (may_be_a_part || directory.is_ambiguous_date())
        }
        None => {
            directories.iter().any(|directory| !directory.days.is_empty())
                && !(file.has_word_day() || file.year.is_some() || file.words.is_empty())
        }
    };
    let is_example =
        |words: &NameTokens| words.has_word_prefix(EXAMPLE_WORDS) || words.has_any(&["ex", "eg"]);
    // In a day's directory, the 1 of `input1.txt` counts the files, even on day 1.
    let is_numbered =
        !path.file_name_has_priority() && file.year.is_none() && file.has_number_of_length(1);
    let has_input_name = file.words.iter().all(|word| INPUT_WORDS.contains(&&**word))
        && !file.has_other_number
        && (is_numbered || file.days.is_empty() || file.days == [day]);
    let kind = if is_example(file) || directories.iter().any(is_example) {
        FileKind::Example
    } else if !has_input_name {
        FileKind::Ambiguous(Ambiguity::PathClassification)
    } else if file.has_number_of_length(3) {
        FileKind::Ambiguous(Ambiguity::ThreeDigits)
    } else if has_two_numbers {
        FileKind::Ambiguous(Ambiguity::TwoNumbers)
    } else if suggests_answer_directory(directories) {
        FileKind::Ambiguous(Ambiguity::AnswerDirectory)
    } else if !is_numbered {
        FileKind::Input
    } else if file.days.iter().all(|&number| number == day || u8::from(number) == 1) {
        FileKind::Numbered
    } else {
        FileKind::OtherNumber
    };
    Some(PathClassification {
        year: file.year.or(directories.iter().find_map(|directory| directory.year)),
        day,
        kind,
    })
}

/// Whether the file may contain data, as source code and a cookie's file don't.
pub fn is_data_file(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    EXTENSIONS.contains(&&*extension) && !may_be_secret(path)
}

/// The file's own directory is the first of the `directories`.
fn suggests_answer_directory(directories: &[NameTokens]) -> bool {
    let has_answer_word =
        |it: &NameTokens| it.has_word_prefix(ANSWER_WORDS) || it.has_any(&["ans", "out"]);
    // `solutions` often holds the days, so it counts only as the file's own directory.
    directories.first().is_some_and(|own| own.days.is_empty() && own.has_word_prefix(&["solution"]))
        || directories
            .iter()
            .any(|directory| !directory.is_day_directory() && has_answer_word(directory))
}

/// Whether the name of `directory` itself gives a day, or marks examples.
pub fn is_informative(directory: &Path) -> bool {
    let name = NameTokens::tokenize(&directory.file_name().unwrap_or_default().to_string_lossy());
    let is_day = name.words == ["day"] && name.days.len() == 1;
    is_day || (name.words.len() == 1 && name.has_word_prefix(EXAMPLE_WORDS))
}

/// The year in a directory's name, such as `aoc-2022`.
pub fn parse_year_in_name(name: &str) -> Option<Year> {
    NameTokens::tokenize(name).year
}

/// Whether the file's name suggests a cookie.
pub fn may_be_secret(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    SECRET_WORDS.iter().any(|word| name.contains(word))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn directory_layouts_are_classified() {
        use Ambiguity::{AnswerDirectory, ThreeDigits, TwoNumbers};
        use FileKind::{Ambiguous, Example, Input, Numbered, OtherNumber};
        for (path, year, kind) in [
            ("2022_09_input.txt", Some("2022"), Input),
            ("data/inputs/09.txt", None, Input),
            ("input/2022/day9.txt", Some("2022"), Input),
            ("2022/day09/input.txt", Some("2022"), Input),
            ("solutions/y2022/09-rope-bridge/src/input", Some("2022"), Input),
            ("009_lamps/input", None, Input),
            ("2022/day0009.txt", Some("2022"), Input),
            ("aoc22/inputs/Day9.in", None, Input),
            ("data/examples/09.txt", None, Example),
            ("day09/test_input.txt", None, Example),
            ("src/test/resources/Day09.txt", None, Example),
            ("Day09InputSample.txt", None, Example),
            ("Day09InputS.txt", None, Ambiguous(Ambiguity::PathClassification)),
            ("inputs/09-2.txt", None, Ambiguous(Ambiguity::PathClassification)),
            ("day09/notes.txt", None, Ambiguous(Ambiguity::PathClassification)),
            ("data/009input.txt", None, Ambiguous(ThreeDigits)),
            ("aoc17/input9.txt", None, Ambiguous(TwoNumbers)),
            ("day9/1/input.txt", None, Input),
            ("d9/2-faster/input.txt", None, Input),
            ("22/9/input.txt", None, Input),
            ("dec22/09/input.txt", None, Input),
            ("day1-10/09/input.txt", None, Input),
            ("22/1/day9.txt", None, Input),
            ("aoc22-day9/input.txt", None, Input),
            ("com.me.aoc2021/day09.txt", Some("2021"), Input),
            ("2022-9-12/input.txt", Some("2022"), Ambiguous(TwoNumbers)),
            ("day09/input1.txt", None, Numbered),
            ("day09/input9.txt", None, Numbered),
            ("day09/09_1.txt", None, Numbered),
            ("day09/input2.txt", None, OtherNumber),
            ("day09/09_2.txt", None, OtherNumber),
            ("answers/09.txt", None, Ambiguous(AnswerDirectory)),
            ("output/2018/day09.txt", Some("2018"), Ambiguous(AnswerDirectory)),
            ("answers/aoc-2018/09.txt", Some("2018"), Ambiguous(AnswerDirectory)),
            ("2018/output/day09.txt", Some("2018"), Ambiguous(AnswerDirectory)),
            ("2018/out/day09.txt", Some("2018"), Ambiguous(AnswerDirectory)),
            ("output/y22/day09.txt", None, Ambiguous(AnswerDirectory)),
            ("ans22/day09.txt", None, Ambiguous(AnswerDirectory)),
            ("answers/2022/day09/day09.txt", Some("2022"), Ambiguous(AnswerDirectory)),
            ("expected/day09/1.txt", None, Ambiguous(AnswerDirectory)),
            ("2022/solutions/day09.txt", Some("2022"), Ambiguous(AnswerDirectory)),
            ("09-way-out/input.txt", None, Input),
            ("anselm/outer/day09.txt", None, Input),
            ("solutions/2022/day09.txt", Some("2022"), Input),
            ("solutions/2018/inputs/day09.txt", Some("2018"), Input),
            ("solutions/inputs-2018/day09.txt", Some("2018"), Input),
            ("solutions/2018-09/input.txt", Some("2018"), Input),
        ] {
            let year = year.map(|year| year.parse().unwrap());
            let expected = PathClassification { year, day: "9".parse().unwrap(), kind };
            assert_eq!(classify(path.as_ref()), Some(expected), "{path}");
        }
        for path in
            ["day09/main.rs", "day09/session.txt", "token", "2022/notes.txt", "part1/input.txt"]
        {
            assert_eq!(classify(path.as_ref()), None, "{path}");
        }
    }
}
