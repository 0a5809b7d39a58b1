//! Fits text to the screen. Colors pass through, and every other control code is spelled out.

use anstyle_parse::{AsciiParser, Params, Parser, Perform};
use aoc_core::text::escape_control_chars;
use unicode_width::UnicodeWidthChar;

const RESET: &str = "\x1b[0m";

/// A day that never resets its colors must not make every line longer.
const MAX_COLOR_CODES: usize = 8;

enum AnsiToken<'a> {
    Color(&'a str),
    Text(&'a str),
}

/// Records whether the parser has just completed an SGR (color) sequence.
#[derive(Default)]
struct ColorDetector {
    is_complete: bool,
}

impl Perform for ColorDetector {
    fn csi_dispatch(&mut self, _: &Params, intermediates: &[u8], is_ignored: bool, action: u8) {
        self.is_complete = action == b'm' && intermediates.is_empty() && !is_ignored;
    }
}

fn tokenize(line: &str) -> Vec<AnsiToken<'_>> {
    let mut segments = line.split('\x1b');
    let mut start = segments.next().map_or(0, str::len);
    let mut tokens = vec![AnsiToken::Text(&line[..start])];
    for segment in segments {
        let end = start + 1 + segment.len();
        let mut parser = Parser::<AsciiParser>::default();
        let mut detector = ColorDetector::default();
        parser.advance(&mut detector, 0x1b);
        let last_index = segment.bytes().take_while(u8::is_ascii_graphic).position(|byte| {
            parser.advance(&mut detector, byte);
            detector.is_complete
        });
        let color_end = last_index.map_or(start, |index| start + index + 2);
        if color_end > start {
            tokens.push(AnsiToken::Color(&line[start..color_end]));
        }
        tokens.push(AnsiToken::Text(&line[color_end..end]));
        start = end;
    }
    tokens
}

/// The codes that are still in force at the end of `line`.
pub fn find_active_colors(line: &str) -> String {
    let mut codes = Vec::new();
    for token in tokenize(line) {
        match token {
            AnsiToken::Color(RESET | "\x1b[m") => codes.clear(),
            AnsiToken::Color(code) => codes.push(code),
            AnsiToken::Text(_) => {}
        }
    }
    codes[codes.len().saturating_sub(MAX_COLOR_CODES)..].concat()
}

/// Returns `width` columns of `line`, starting at column `left`, with `…` at each truncated end.
pub fn clip_line(line: &str, left: usize, width: usize) -> String {
    // Each character with its width. A color code has none.
    let mut cells = Vec::new();
    let mut total = 0;
    for token in tokenize(line) {
        match token {
            AnsiToken::Color(code) => cells.push((code.to_owned(), 0)),
            AnsiToken::Text(text) => {
                for c in escape_control_chars(text).chars() {
                    let (shown, columns) = match c {
                        '\t' => (" ".repeat(4 - total % 4), 4 - total % 4),
                        _ => (c.to_string(), c.width().unwrap_or(0)),
                    };
                    cells.push((shown, columns));
                    total += columns;
                }
            }
        }
    }
    let has_more_left = left > 0 && total > 0;
    let has_more_right = total > left + width;
    let start = left + usize::from(has_more_left);
    let end = (left + width).saturating_sub(usize::from(has_more_right));
    let mut shown = String::from(if has_more_left { "…" } else { "" });
    let mut column = 0;
    for (text, columns) in cells {
        if text.starts_with('\x1b') || (column >= start && column + columns <= end) {
            shown += &text;
        }
        column += columns;
    }
    shown + RESET + if has_more_right { "…" } else { "" }
}

/// Wraps `text` at word boundaries. Each line repeats the color codes that are still active.
pub fn wrap_text(text: &str, width: usize) -> Vec<String> {
    let options =
        textwrap::Options::new(width.max(1)).word_splitter(textwrap::WordSplitter::NoHyphenation);
    let mut lines = Vec::new();
    let mut colors = String::new();
    for line in textwrap::wrap(text.trim_end(), options) {
        let line = format!("{colors}{line}");
        colors = find_active_colors(&line);
        lines.push(line);
    }
    lines
}

/// `text` up to its first line ending.
pub fn first_line(text: &str) -> &str {
    text.lines().next().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clipped_line_has_ellipsis() {
        for (line, left, width, expected) in [
            ("7.9µs", 0, 5, "7.9µs"),
            ("7.9µs", 0, 4, "7.9…"),
            ("abcdefgh", 2, 4, "…de…"),
            ("雪雪雪", 0, 4, "雪…"),
            ("\x1b[31mred\x1b[2J\x07", 0, 30, "\x1b[31mred\\u{1b}[2J\\u{7}"),
            ("a", 5, 0, "…"),
        ] {
            assert_eq!(clip_line(line, left, width).replace(RESET, ""), expected);
        }
    }
}
