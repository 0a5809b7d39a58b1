//! Detects and redacts session cookies in text.

/// Whether `text` contains something like a session cookie, and so must not be printed, stored or
/// sent. Real cookies have 96 or more hex digits, and share a prefix.
///
/// ```
/// use aoc_core::text::has_cookie;
///
/// assert!(has_cookie("53616C7465645F5F00") && has_cookie(&"c0".repeat(48)));
/// assert!(has_cookie("2022AOC_SESSION=abc"));
/// assert!(!has_cookie(&"c0".repeat(32)) && !has_cookie("as AOC_SESSION=..."));
/// ```
pub fn has_cookie(text: &str) -> bool {
    redact_cookies(text) != text
}

/// Replaces everything in `text` that [`has_cookie`] detects with `[cookie]`.
///
/// ```
/// use aoc_core::text::redact_cookies;
///
/// assert_eq!(redact_cookies("aocd/53616c7465645f5f00/01.txt"), "aocd/[cookie]/01.txt");
/// assert_eq!(redact_cookies("a/session=xyz/b"), "a/session=[cookie]/b");
/// ```
pub fn redact_cookies(text: &str) -> String {
    let mut redacted = String::with_capacity(text.len());
    let mut rest = text;
    while let Some(start) = rest.find(char::is_alphanumeric) {
        redacted += &rest[..start];
        let length = rest[start..].find(|c: char| !c.is_alphanumeric());
        let (word, after) = rest[start..].split_at(length.unwrap_or(rest.len() - start));
        let is_session_value = (redacted.as_bytes().last_chunk::<8>())
            .is_some_and(|key| key.eq_ignore_ascii_case(b"session="));
        let is_cookie = |hex_digits: &str| {
            hex_digits.len() >= 96 || hex_digits.to_ascii_lowercase().contains("53616c7465645f5f")
        };
        if is_session_value {
            redacted += "[cookie]";
        } else if word.len() < 16 {
            redacted += word;
        } else {
            for token in word.split_inclusive(|c: char| !c.is_ascii_hexdigit()) {
                let hex_digits = token.trim_end_matches(|c: char| !c.is_ascii_hexdigit());
                redacted += if is_cookie(hex_digits) { "[cookie]" } else { hex_digits };
                redacted += &token[hex_digits.len()..];
            }
        }
        rest = after;
    }
    redacted + rest
}
