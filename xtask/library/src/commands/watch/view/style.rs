//! The styles of the screen's text.

use anstyle::{AnsiColor, Style};
use aoc_core::text::{escape_control_chars, redact_cookies};

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const SUCCESS_STYLE: Style = AnsiColor::Green.on_default();
pub const ERROR_STYLE: Style = AnsiColor::Red.on_default().bold();
pub const WARNING_STYLE: Style = AnsiColor::Yellow.on_default();

/// Returns `text` in `style`, with control characters escaped and cookies redacted.
pub fn apply_style(style: Style, text: &str) -> String {
    format!("{style}{}{style:#}", escape_control_chars(&redact_cookies(text)))
}
