//! Compares answers numerically, for "too high" and "too low". Equality compares text, as the site
//! does, because `0123` can be an answer.

use std::cmp::Reverse;

/// An integer of any length, ordered by value. Each variant contains the digit count and then the
/// digits, so that the derived `Ord` compares lengths first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum DecimalInteger<'a> {
    Negative(Reverse<(usize, &'a str)>),
    NonNegative((usize, &'a str)),
}

impl<'a> DecimalInteger<'a> {
    /// Parses decimal digits with an optional sign.
    pub fn parse(text: &'a str) -> Option<Self> {
        let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
        if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return None;
        }
        let digits = digits.trim_start_matches('0');
        let size = (digits.len(), digits);
        let negative = text.starts_with('-') && !digits.is_empty();
        Some(if negative { Self::Negative(Reverse(size)) } else { Self::NonNegative(size) })
    }
}
