//! Detects and normalizes line endings.

/// Returns the line ending to write into a file: CRLF if `contents` has a `\r`, and LF otherwise.
pub fn detect_line_ending(contents: &[u8]) -> &'static str {
    if contents.contains(&b'\r') { "\r\n" } else { "\n" }
}

/// Converts each CRLF and each lone CR in `text` to LF.
pub fn normalize_line_endings(text: &str) -> String {
    let text = text.replace("\r\n", "\n");
    if text.contains('\r') { text.replace('\r', "\n") } else { text }
}
