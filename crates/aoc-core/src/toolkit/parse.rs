//! Parsers for common input formats: integers in text, blocks and lines. Errors quote the text.

use std::{any::type_name, array, iter, mem, str::FromStr};

use anyhow::{Context, Error, Result, anyhow, bail};

use super::integer_tokens::IntegerTokens;
use crate::text::{format_count, quote_excerpt};

/// Every integer in `text`. A `-` is a sign unless it follows a letter or a digit, and a number
/// that `T` can't hold is an error.
///
/// ```
/// use aoc_core::parse::integers;
///
/// assert_eq!(integers::<i32>("2-4, x=-15, y=3--1")?, [2, 4, -15, 3, -1]);
/// assert_eq!(integers::<u8>("1 256").unwrap_err().to_string(), "`256` does not fit in u8");
/// assert!(integers::<u32>("-1").is_err());
/// # anyhow::Ok(())
/// ```
pub fn integers<T: FromStr>(text: &str) -> Result<Vec<T>> {
    let mut numbers = Vec::new();
    for token in IntegerTokens::new(text) {
        match token.parse() {
            Some(number) => numbers.push(number),
            None => bail!("{} does not fit in {}", quote_excerpt(token.text()), type_name::<T>()),
        }
    }
    Ok(numbers)
}

/// Like [`integers`], where there must be exactly `N`.
///
/// ```
/// use aoc_core::parse::integer_array;
///
/// let [count, from, to]: [usize; 3] = integer_array("move 3 from 1 to 2")?;
/// assert_eq!((count, from, to), (3, 1, 2));
/// let short = integer_array::<u8, 3>("1-2").unwrap_err();
/// assert_eq!(short.to_string(), "expected 3 integers in `1-2`, but found 2");
/// # anyhow::Ok(())
/// ```
#[inline]
pub fn integer_array<T: FromStr, const N: usize>(text: &str) -> Result<[T; N]> {
    // This is called for every line, so it fills an array instead of allocating a `Vec`.
    let mut tokens = IntegerTokens::new(text);
    let mut numbers = [const { None }; N];
    for number in &mut numbers {
        let Some(token) = tokens.next() else { break };
        *number = token.parse();
    }
    if numbers.iter().all(Option::is_some) && tokens.next().is_none() {
        return Ok(array::from_fn(|index| numbers[index].take().expect("every element is `Some`")));
    }
    diagnose_integer_array(text)
}

/// The slow path of [`integer_array`], which reports why `text` is invalid.
#[cold]
fn diagnose_integer_array<T: FromStr, const N: usize>(text: &str) -> Result<[T; N]> {
    integers(text)?.try_into().map_err(|found: Vec<T>| {
        anyhow!(
            "expected {} in {}, but found {}",
            format_count(N, "integer"),
            quote_excerpt(text),
            found.len()
        )
    })
}

/// The value of each character, all of which must be digits, but for whitespace at the ends.
///
/// ```
/// use aoc_core::parse::digits;
///
/// assert_eq!(digits("2019\n")?, [2, 0, 1, 9]);
/// assert_eq!(format!("{:#}", digits("20x9").unwrap_err()), "`20x9`: expected a digit, not `x`");
/// # anyhow::Ok(())
/// ```
pub fn digits(text: &str) -> Result<Vec<u32>> {
    let text = text.trim();
    text.chars().map(parse_digit).collect::<Result<_>>().with_context(|| quote_excerpt(text))
}

/// One character's value, for grids of digits too.
pub(crate) fn parse_digit(symbol: char) -> Result<u32> {
    symbol
        .to_digit(10)
        .with_context(|| format!("expected a digit, not {}", quote_excerpt(&symbol.to_string())))
}

/// What comes before and after the first `separator`.
///
/// ```
/// use aoc_core::parse::split;
///
/// assert_eq!(split("a => b", " => ")?, ("a", "b"));
/// assert_eq!(split("a -> b", " => ").unwrap_err().to_string(), "expected ` => ` in `a -> b`");
/// # anyhow::Ok(())
/// ```
pub fn split<'a>(text: &'a str, separator: &str) -> Result<(&'a str, &'a str)> {
    let missing = || format!("expected {} in {}", quote_excerpt(separator), quote_excerpt(text));
    text.split_once(separator).with_context(missing)
}

/// Like [`blocks`], where there must be exactly two.
///
/// ```
/// use aoc_core::parse::two_blocks;
///
/// assert_eq!(two_blocks("a\nb\n\nc\n")?, ("a\nb", "c"));
/// let error = two_blocks("a\nb\n").unwrap_err().to_string();
/// assert_eq!(error, "expected 2 blocks with a blank line between, but found 1, starting with `a`");
/// # anyhow::Ok(())
/// ```
pub fn two_blocks(text: &str) -> Result<(&str, &str)> {
    match blocks(text).collect::<Vec<_>>()[..] {
        [first, second] => Ok((first, second)),
        ref found => bail!(
            "expected 2 blocks with a blank line between, but found {}, starting with {}",
            found.len(),
            quote_excerpt(text.trim_start().lines().next().unwrap_or_default())
        ),
    }
}

/// The blocks between blank lines, with their indentation and without their last line ending.
///
/// ```
/// let blocks: Vec<_> = aoc_core::parse::blocks("\n  a\nb\n\n \nc\n").collect();
/// assert_eq!(blocks, ["  a\nb", "c"]);
/// ```
pub fn blocks(mut text: &str) -> impl Iterator<Item = &str> {
    fn split_leading_lines(text: &str, blank: bool) -> (&str, &str) {
        let lines = text.split_inclusive('\n').take_while(|line| is_blank(line) == blank);
        text.split_at(lines.map(str::len).sum())
    }
    iter::from_fn(move || {
        let (_, rest) = split_leading_lines(text, true);
        let (block, rest) = split_leading_lines(rest, false);
        text = rest;
        if block.is_empty() { None } else { Some(block.trim_end_matches(['\r', '\n'])) }
    })
}

/// Parses each line that isn't blank. An error gets the line and its number within `text`.
///
/// ```
/// use aoc_core::parse::lines;
///
/// let number = |line: &str| Ok(line.parse::<u8>()?);
/// assert_eq!(lines("1\n\n2\n", number)?, [1, 2]);
/// assert_eq!(
///     format!("{:#}", lines("1\n\ntwo\n", number).unwrap_err()),
///     "line 3, `two`: invalid digit found in string"
/// );
/// # anyhow::Ok(())
/// ```
pub fn lines<'a, T>(text: &'a str, mut parse: impl FnMut(&'a str) -> Result<T>) -> Result<Vec<T>> {
    let mut parsed = Vec::new();
    for (index, line) in split_lines(text).enumerate() {
        if !is_blank(line) {
            match parse(line) {
                Ok(value) => parsed.push(value),
                Err(error) => return Err(add_line_context(error, index, line)),
            }
        }
    }
    Ok(parsed)
}

fn add_line_context(error: Error, index: usize, line: &str) -> Error {
    error.context(format!("line {}, {}", index + 1, quote_excerpt(line)))
}

/// Like `str::lines`, but about twice as fast on short lines.
#[inline]
fn split_lines(mut text: &str) -> impl Iterator<Item = &str> {
    iter::from_fn(move || {
        let Some(end) = memchr::memchr(b'\n', text.as_bytes()) else {
            return (!text.is_empty()).then(|| mem::take(&mut text));
        };
        let line = &text[..end];
        text = &text[end + 1..];
        Some(line.strip_suffix('\r').unwrap_or(line))
    })
}

#[inline]
fn is_blank(line: &str) -> bool {
    line.chars().all(char::is_whitespace)
}
