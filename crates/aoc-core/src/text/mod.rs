//! Escaping, redaction and formatting of text from users and the site.

mod escape;
mod line_endings;
mod plural;
mod redaction;

pub(crate) use escape::quote_excerpt;
pub use escape::{escape_control_chars, escape_markdown};
pub use line_endings::{detect_line_ending, normalize_line_endings};
pub use plural::format_count;
pub use redaction::{has_cookie, redact_cookies};
