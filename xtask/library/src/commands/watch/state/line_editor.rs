//! A line editor with shell-style key bindings.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use tui_input::{Input, InputRequest};

/// The text, and the cursor within it.
#[derive(Default)]
pub struct LineEditor(Input);

impl LineEditor {
    /// The text that has been typed.
    pub fn text(&self) -> &str {
        self.0.value()
    }

    /// The text before the cursor, and the rest.
    pub fn around_cursor(&self) -> (&str, &str) {
        let text = self.text();
        let cursor = text.char_indices().nth(self.0.cursor());
        text.split_at(cursor.map_or(text.len(), |(at, _)| at))
    }

    /// Empties the line, and returns its text.
    pub fn take(&mut self) -> String {
        self.0.value_and_reset()
    }

    /// Inserts `text` at the cursor, with spaces for its line endings.
    pub fn paste(&mut self, text: &str) {
        let (before, after) = self.around_cursor();
        self.set(before.to_owned() + &text.replace(char::is_control, " "), after.to_owned());
    }

    /// Returns whether the editor consumed `key`. If the text is empty, arrow keys are left for
    /// scrolling.
    pub fn handle_key(&mut self, key: KeyEvent) -> bool {
        if key.code == KeyCode::Char('w') && key.modifiers == KeyModifiers::CONTROL {
            self.delete_back_to_space();
            return true;
        }
        let Some(request) = map_key(key) else { return false };
        if self.text().is_empty() && !matches!(request, InputRequest::InsertChar(_)) {
            return false;
        }
        self.0.handle(request);
        true
    }

    /// tui-input's word boundaries stop at a sign, such as the `-` of `-5`.
    fn delete_back_to_space(&mut self) {
        let (before, after) = self.around_cursor();
        let kept = before.trim_end().trim_end_matches(|c: char| !c.is_whitespace());
        self.set(kept.to_owned(), after.to_owned());
    }

    fn set(&mut self, before_cursor: String, after: String) {
        let cursor = before_cursor.chars().count();
        self.0 = Input::new(before_cursor + &after).with_cursor(cursor);
    }
}

fn map_key(key: KeyEvent) -> Option<InputRequest> {
    const PLAIN: KeyModifiers = KeyModifiers::NONE;
    const CTRL: KeyModifiers = KeyModifiers::CONTROL;
    const ALT: KeyModifiers = KeyModifiers::ALT;
    /// Windows reports AltGr as Ctrl+Alt.
    const ALT_GR: KeyModifiers = CTRL.union(ALT);

    use KeyCode::{Backspace, Char, Delete, End, Home, Left, Right};
    Some(match (key.modifiers.difference(KeyModifiers::SHIFT), key.code) {
        (PLAIN, Char(c)) => InputRequest::InsertChar(c),
        (ALT_GR, Char(c)) if !c.is_ascii_alphabetic() => InputRequest::InsertChar(c),
        (PLAIN, Backspace) | (CTRL, Char('h')) => InputRequest::DeletePrevChar,
        (PLAIN, Delete) | (CTRL, Char('d')) => InputRequest::DeleteNextChar,
        (CTRL | ALT, Backspace) => InputRequest::DeletePrevWord,
        (CTRL, Char('u')) => InputRequest::DeleteFromStart,
        (CTRL, Char('k')) => InputRequest::DeleteTillEnd,
        (PLAIN, Left) | (CTRL, Char('b')) => InputRequest::GoToPrevChar,
        (PLAIN, Right) | (CTRL, Char('f')) => InputRequest::GoToNextChar,
        (CTRL | ALT, Left) | (ALT, Char('b')) => InputRequest::GoToPrevWord,
        (CTRL | ALT, Right) | (ALT, Char('f')) => InputRequest::GoToNextWord,
        (PLAIN, Home) | (CTRL, Char('a')) => InputRequest::GoToStart,
        (PLAIN, End) | (CTRL, Char('e')) => InputRequest::GoToEnd,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn line_is_edited_as_in_shell() {
        let ctrl = |c| KeyEvent::new(KeyCode::Char(c), KeyModifiers::CONTROL);
        let alt_gr = |c| KeyEvent::new(KeyCode::Char(c), KeyModifiers::CONTROL | KeyModifiers::ALT);
        for (key, expected) in [
            (ctrl('u'), "6"),
            (ctrl('h'), "é 56"),
            (ctrl('w'), "é 6"),
            (KeyCode::Backspace.into(), "é 56"),
            (KeyCode::Left.into(), "é 569"),
            (KeyCode::Home.into(), "6é 59"),
            (alt_gr('@'), "é 59@6"),
            (alt_gr('s'), "é 596"),
            (ctrl('s'), "é 596"),
        ] {
            let mut line = LineEditor::default();
            line.paste("é\n59");
            line.handle_key(key);
            line.paste("6");
            assert_eq!(line.text(), expected, "{key:?}");
        }
    }
}
