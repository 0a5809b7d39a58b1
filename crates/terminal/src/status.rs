//! A progress line that is updated in place, and only if stderr is a terminal.

use std::io::{self, IsTerminal, Write};

use crossterm::{
    cursor::{MoveLeft, MoveRight, RestorePosition, SavePosition},
    terminal::{Clear, ClearType},
};

/// Text on the cursor's line that leaves the cursor where it is. It is erased when dropped.
#[derive(Default)]
pub struct StatusLine {
    current_text: String,
    /// The number of columns that it has used at the right edge.
    right_width: u16,
}

impl StatusLine {
    /// Displays one short line of trusted `text` at the cursor.
    pub fn show(&mut self, text: &str) {
        self.replace(text);
    }

    /// Displays `text` at the right edge, where it doesn't overwrite a day's output.
    pub fn show_right_aligned(&mut self, text: &str) {
        self.right_width = self.right_width.max(text.chars().count() as u16);
        self.replace(text);
    }

    /// Erases the text, before other output is printed.
    pub fn clear(&mut self) {
        self.replace("");
    }

    fn replace(&mut self, text: &str) {
        if text != self.current_text && io::stderr().is_terminal() {
            let erase = Clear(ClearType::UntilNewLine);
            let cursor_move = match self.right_width {
                0 => String::new(),
                columns => format!("{}{}", MoveRight(999), MoveLeft(columns)),
            };
            let update = format!("{SavePosition}{cursor_move}{erase}{text}{RestorePosition}");
            // A failure to display progress is harmless.
            let _ = io::stderr().write_all(update.as_bytes());
        }
        text.clone_into(&mut self.current_text);
    }
}

impl Drop for StatusLine {
    fn drop(&mut self) {
        self.clear();
    }
}
