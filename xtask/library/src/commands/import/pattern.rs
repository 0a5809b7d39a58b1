//! `--pattern`: a path with `{day}` in it, and perhaps `{year}`.

use std::{path::Path, str::FromStr};

use anyhow::{Error, Result, ensure};
use aoc_core::{Day, Year};

use super::classify::{FileKind, PathClassification};
use crate::paths::to_slash_path;

const DAY: &str = "{day}";
const YEAR: &str = "{year}";

/// Names files by their whole path within the directory that is imported.
#[derive(Clone)]
pub struct Pattern(String);

impl FromStr for Pattern {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        ensure!(
            text.contains(DAY),
            "expected a path with {DAY} in it, such as 'testdata/day{DAY}.txt'"
        );
        let pattern = text.replace('\\', "/");
        let has_drive = pattern.get(1..3) == Some(":/");
        let leaves_directory =
            pattern.starts_with(['/', '~']) || pattern.split('/').any(|it| it == "..");
        ensure!(
            !has_drive && !leaves_directory,
            "a pattern is a path within DIR; pass the directory as DIR, and only the rest here"
        );
        ensure!(
            !pattern.contains(['*', '?']),
            "a pattern has no wildcards; write {DAY} and {YEAR} for what varies, and the rest in full"
        );
        Ok(Self(pattern.trim_start_matches("./").to_owned()))
    }
}

impl Pattern {
    /// The input that `path` is, if the pattern names it. A day may have leading zeros.
    pub fn match_path(&self, path: &Path) -> Option<PathClassification> {
        let path = to_slash_path(path);
        let mut pattern = self.0.as_str();
        let mut rest = path.as_str();
        let mut year = None::<Year>;
        let mut day = None::<Day>;
        while let Some(next) = pattern.chars().next() {
            let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
            if let Some(after) = pattern.strip_prefix(YEAR) {
                pattern = after;
                rest = parse_number(rest, 4, &mut year)?;
            } else if let Some(after) = pattern.strip_prefix(DAY) {
                pattern = after;
                let is_number_next =
                    after.starts_with(YEAR) || after.starts_with(|c: char| c.is_ascii_digit());
                rest = parse_number(rest, if is_number_next { 2 } else { digits }, &mut day)?;
            } else {
                pattern = &pattern[next.len_utf8()..];
                rest = rest.strip_prefix(next)?;
            }
        }
        // A year may be written out in the pattern, as in `2021/day{day}.txt`.
        let year = year.or_else(|| super::classify::parse_year_in_name(&self.0));
        rest.is_empty().then_some(PathClassification { year, day: day?, kind: FileKind::Input })
    }

    /// Whether the pattern has a path component `directory`, which may be one that is usually
    /// skipped.
    pub fn has_component(&self, directory: &str) -> bool {
        self.0.split('/').any(|piece| piece == directory)
    }
}

/// Reads a number of `length` digits into `slot`, where it must agree with an earlier one.
fn parse_number<'a, T: FromStr + PartialEq + Copy>(
    text: &'a str,
    length: usize,
    slot: &mut Option<T>,
) -> Option<&'a str> {
    let (digits, rest) = text.split_at_checked(length)?;
    let value = digits.parse().ok()?;
    (*slot.get_or_insert(value) == value).then_some(rest)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn day_may_have_leading_zeros_or_be_adjacent_to_year() {
        for (pattern, path) in [
            ("{day}_lamps/input", "012_lamps/input"),
            ("{year}{day}.txt", "20220012.txt"),
            ("{day}{year}.txt", "122022.txt"),
            ("{day}2022.txt", "122022.txt"),
        ] {
            let name = pattern.parse::<Pattern>().unwrap().match_path(path.as_ref());
            assert_eq!(name.map(|name| name.day), "12".parse().ok(), "{path}");
        }
    }
}
