//! The footer: the prompt, and hints for the commands that currently apply.

use anstyle::Style;
use aoc_core::text::has_cookie;
use textwrap::core::display_width;

use super::style::{BOLD, DIM, ERROR_STYLE, SUCCESS_STYLE, WARNING_STYLE, apply_style};
use crate::{
    commands::watch::{
        ansi_text::{first_line, wrap_text},
        state::{
            State,
            command::Command,
            examples::{CurrentExamples, list_failing_examples},
            submit_candidate::{
                find_answerable_part, get_submittable, resolve_submit, resolve_typed_answer,
            },
        },
    },
    submission::Submission,
};

const MAX_REASON_LINES: usize = 3;

/// Renders the footer's lines. `scrolls` says whether the pane has hidden content.
pub fn render_footer(state: &State, scrolls: bool) -> Vec<String> {
    if state.exit_reason.is_some() {
        return Vec::new();
    }
    let mut lines = Vec::new();
    if let Some(reason) = &state.command_error {
        let message =
            apply_style(ERROR_STYLE, &format!("Nothing was done: {}", first_line(reason)));
        lines.extend(wrap_text(&message, state.columns).into_iter().take(MAX_REASON_LINES));
    }
    lines.push(format!("{}  {}", render_prompt(state), render_submit_preview(state)));
    lines.extend(pack_items(list_key_hints(state, scrolls), state.columns));
    lines
}

/// The line with its cursor. Of a long one, only the text around the cursor is shown.
fn render_prompt(state: &State) -> String {
    if has_cookie(state.line.text()) {
        return apply_style(
            WARNING_STYLE,
            "> (hidden, because it looks like your cookie; Esc clears it)",
        );
    }
    let (before, rest) = state.line.around_cursor();
    let room = state.columns / 2;
    let hidden = before.chars().count().saturating_sub(room);
    let before: String = before.chars().skip(hidden).collect();
    let mut rest = rest.chars();
    let under_cursor = rest.next().unwrap_or(' ').to_string();
    let after: String = rest.take(room).collect();
    format!(
        "{}{}{}{}",
        apply_style(DIM, if hidden > 0 { "> …" } else { "> " }),
        apply_style(BOLD, &before),
        apply_style(BOLD.invert(), &under_cursor),
        apply_style(BOLD, &after)
    )
}

fn render_submit_preview(state: &State) -> String {
    let resolved = match Command::parse(state.line.text()) {
        Ok(Command::Submit) => resolve_submit(state),
        Ok(Command::Answer(answer)) => resolve_typed_answer(state, &answer),
        _ => return String::new(),
    };
    match resolved {
        Ok(submission) => apply_style(
            SUCCESS_STYLE,
            &format!("Enter will {}", describe_submission(state, &submission)),
        ),
        Err(reason) => {
            apply_style(WARNING_STYLE, &format!("Enter will send nothing: {}", first_line(&reason)))
        }
    }
}

/// Such as `submit 60 for part 1`.
fn describe_submission(state: &State, submission: &Submission) -> String {
    let Submission { part, answer, provenance } = submission;
    if !state.day.puzzle.parts().contains(part) {
        return "claim the last star".to_owned();
    }
    let verb = if state.get_remaining_cooldown().is_some() { "queue" } else { "submit" };
    let is_unchecked = provenance.as_ref().is_some_and(|provenance| !provenance.is_checked);
    let suffix = if is_unchecked { ", unchecked" } else { "" };
    format!("{verb} {answer} for part {part}{suffix}")
}

fn list_key_hints(state: &State, scrolls: bool) -> Vec<String> {
    let item = |keys: &str, what: &str| {
        format!("{} {}", apply_style(BOLD, keys), apply_style(Style::new(), what))
    };
    let mut items = Vec::new();
    if let Ok(submission) = get_submittable(state) {
        items.push(item("s⏎", &describe_submission(state, &submission)));
    }
    for (keys, label) in list_correction_hints(state) {
        items.push(item(keys, label));
    }
    let inputs = if state.examples_only { "all inputs" } else { "examples only" };
    for (applies, keys, what) in [
        (state.queued.is_some() || state.in_flight_submission().is_some(), "Esc", "cancel"),
        (find_answerable_part(state).is_ok(), "a 123⏎", "answer"),
        (true, "⏎", "run"),
        (true, "x⏎", inputs),
        (true, "r⏎", "read"),
        (state.list_panes().len() > 1, "Tab", "next pane"),
        (scrolls, "←↑↓→", "scroll"),
        (true, "?⏎", "help"),
        (true, "q⏎", "quit"),
    ] {
        if applies {
            items.push(item(keys, what));
        }
    }
    items
}

/// Lists one form each of `e` and `o` with its label, unless every example passes. The help pane
/// has the other forms.
fn list_correction_hints(state: &State) -> Vec<(&'static str, &'static str)> {
    let mut hints = Vec::new();
    let example_count = match CurrentExamples::from_state(state) {
        Ok(examples) if !examples.all_pass => examples.numbers.len(),
        _ => 0,
    };
    match example_count {
        0 => {}
        1 => hints.push(("e 123⏎", "set expected answer")),
        _ => hints.push(("e N 123⏎", "set expected answer")),
    }
    match (list_failing_examples(state).len(), example_count) {
        (0, 0) => {}
        (0, 1) => hints.push(("o⏎", "disable example")),
        (0, _) => hints.push(("o N⏎", "disable example")),
        (1, _) => hints.push(("o⏎", "disable failing example")),
        _ => hints.push(("o⏎", "disable failing examples")),
    }
    hints
}

/// Joins `items` into as few lines of `width` as possible, without splitting an item.
fn pack_items(items: Vec<String>, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for item in items {
        match lines.last_mut() {
            Some(line) if display_width(&format!("{line}   {item}")) <= width => {
                *line += &format!("   {item}");
            }
            _ => lines.push(item),
        }
    }
    lines
}
