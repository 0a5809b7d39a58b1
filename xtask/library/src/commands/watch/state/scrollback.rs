//! A bounded scrollback buffer for a day's output on one input.

use std::collections::VecDeque;

use crate::commands::watch::ansi_text::find_active_colors;

const MAX_LINES: usize = 10_000;

/// In bytes. The rest of a longer line is dropped.
const MAX_LINE: usize = 4_096;

/// The most recent lines. They are stored raw, and escaped only when they are displayed.
#[derive(Default)]
pub struct Scrollback {
    lines: VecDeque<Vec<u8>>,
    /// The number of lines that were evicted.
    pub dropped: usize,
    /// The last line, which has no line ending yet.
    partial_line: Vec<u8>,
    /// Whether a `\r` was received, so that the next text replaces that line.
    is_at_start: bool,
    /// The color codes that are still active after the completed lines.
    colors: String,
}

impl Scrollback {
    /// Creates a buffer that contains `text`.
    pub fn from_text(text: &str) -> Self {
        let mut scrollback = Self::default();
        scrollback.add(text.as_bytes());
        scrollback
    }

    /// Appends `bytes`, which may end in the middle of a line or a character.
    pub fn add(&mut self, bytes: &[u8]) {
        for piece in bytes.split_inclusive(|byte| matches!(byte, b'\n' | b'\r')) {
            match piece {
                [text @ .., b'\n'] => {
                    self.write(text);
                    self.end_line();
                }
                [text @ .., b'\r'] => {
                    self.write(text);
                    self.is_at_start = true;
                }
                text => self.write(text),
            }
        }
    }

    /// How many lines there are.
    pub fn len(&self) -> usize {
        self.lines.len() + usize::from(!self.partial_line.is_empty())
    }

    /// The line at `index`, which is below [`Scrollback::len`].
    pub fn get_line(&self, index: usize) -> String {
        String::from_utf8_lossy(self.lines.get(index).unwrap_or(&self.partial_line)).into_owned()
    }

    fn write(&mut self, text: &[u8]) {
        if text.is_empty() {
            return;
        }
        if std::mem::take(&mut self.is_at_start) || self.partial_line.is_empty() {
            self.partial_line = self.colors.clone().into_bytes();
        }
        let room = MAX_LINE.saturating_sub(self.partial_line.len());
        self.partial_line.extend(&text[..text.len().min(room)]);
        if text.len() > room && self.partial_line.len() == MAX_LINE {
            self.partial_line.extend("…".bytes());
        }
    }

    fn end_line(&mut self) {
        if self.partial_line.contains(&0x1b) {
            self.colors = find_active_colors(&String::from_utf8_lossy(&self.partial_line));
        }
        if self.lines.len() == MAX_LINES {
            self.lines.pop_front();
            self.dropped += 1;
        }
        self.lines.push_back(std::mem::take(&mut self.partial_line));
        self.is_at_start = false;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_keep_colors_and_carriage_return_overwrites() {
        let mut scrollback = Scrollback::default();
        for byte in "\x1b[31ma\r\né\x1b[0m\n10%\r20%\r".bytes() {
            scrollback.add(&[byte]);
        }
        let lines: Vec<_> = (0..scrollback.len()).map(|index| scrollback.get_line(index)).collect();
        assert_eq!(lines, ["\x1b[31ma", "\x1b[31mé\x1b[0m", "20%"]);
    }

    #[test]
    fn scrollback_limits_line_count_and_length() {
        let mut scrollback = Scrollback::from_text(
            &(0..25_000).map(|number| format!("{number}\n")).collect::<String>(),
        );
        assert_eq!(
            (scrollback.dropped, &*scrollback.get_line(0), scrollback.len()),
            (15_000, "15000", 10_000)
        );
        (0..99).for_each(|_| scrollback.add(&[b'x'; 1_000]));
        assert_eq!(scrollback.get_line(10_000), "x".repeat(MAX_LINE) + "…");
    }
}
