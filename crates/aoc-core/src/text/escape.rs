//! Escapes text for a terminal, for Markdown, and for an error message.

/// Escapes the control characters in `text`, to prevent terminal injection. Newlines and tabs are
/// kept.
///
/// ```
/// use aoc_core::text::escape_control_chars;
///
/// assert_eq!(escape_control_chars("a\x1b[2J\nb\u{202e}"), "a\\u{1b}[2J\nb\\u{202e}");
/// assert_eq!(escape_control_chars("👩\u{200d}💻 علی\u{200c}رضا"), "👩\u{200d}💻 علی\u{200c}رضا");
/// assert_eq!(escape_control_chars("1\u{200d}2"), "1\\u{200d}2");
/// ```
pub fn escape_control_chars(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        let is_harmful = match c {
            '\n' | '\t' => false,
            // Emoji and many scripts need these joiners. After ASCII, one has no effect and is
            // invisible.
            '\u{200c}' | '\u{200d}' => !safe.ends_with(|before: char| !before.is_ascii()),
            '\u{200b}' | '\u{feff}' => true,
            // These are bidirectional text controls.
            '\u{61c}'
            | '\u{200e}'
            | '\u{200f}'
            | '\u{202a}'..='\u{202e}'
            | '\u{2066}'..='\u{2069}' => true,
            _ => c.is_control(),
        };
        if is_harmful {
            safe.extend(c.escape_default());
        } else {
            safe.push(c);
        }
    }
    safe
}

/// Escapes Markdown syntax in `text`, including a table's `|`.
///
/// ```
/// assert_eq!(aoc_core::text::escape_markdown("a*b | c"), r"a\*b \| c");
/// ```
pub fn escape_markdown(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        if r"\|*_`[]<>&".contains(c) {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}

/// Returns the first 80 characters of `text`, escaped and in backticks, for a message.
pub(crate) fn quote_excerpt(text: &str) -> String {
    const MAX_CHARS: usize = 80;
    match text.char_indices().nth(MAX_CHARS) {
        Some((cut, _)) => format!("`{}…`", escape_control_chars(&text[..cut])),
        None => format!("`{}`", escape_control_chars(text)),
    }
}
