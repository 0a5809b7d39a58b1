//! Formats text from the site as Rust. It enters a source file only as an escaped string literal.

use aoc_core::Part;

use crate::puzzle::ExampleCandidate;

/// Longer literals would make rustfmt break their lines, and are unlikely to be right.
const MAX_TITLE: usize = 70;
const MAX_ANSWER: usize = 60;

/// Such as `.part1("13")`.
pub fn format_answer_call(candidate: &ExampleCandidate, part: Part) -> Option<String> {
    Some(format!(".part{part}({})", format_literal(candidate.answer(part)?, MAX_ANSWER)?))
}

/// The title in quotes, unless it is too long to be one.
pub fn format_title(text: &str) -> Option<String> {
    format_literal(text, MAX_TITLE)
}

fn format_literal(text: &str, longest: usize) -> Option<String> {
    Some(format!("{text:?}")).filter(|literal| literal.len() <= longest)
}

/// Formats the lines of an `indoc!` literal that evaluates to exactly `text`.
///
/// `indoc!` strips shared indentation and editors strip trailing spaces, so those are escaped.
/// So is a line's last backslash, after which rustfmt would indent the rest of the text.
pub fn format_indoc_body(text: &str, indent: &str) -> String {
    let all_indented = text.lines().all(|line| line.is_empty() || line.starts_with(' '));
    let escape = |c: char| if c == '\'' { c.to_string() } else { c.escape_debug().to_string() };
    let line = |line: &str| {
        let mut line: String = line.chars().map(escape).collect();
        if all_indented && line.starts_with(' ') {
            line.replace_range(..1, r"\x20");
        }
        if line.ends_with(' ') {
            line.replace_range(line.len() - 1.., r"\x20");
        }
        if let Some(start) = line.strip_suffix(r"\\") {
            line = format!(r"{start}\x5c");
        }
        if line.is_empty() { "\n".to_owned() } else { format!("{indent}{line}\n") }
    };
    text.lines().map(line).collect()
}
