//! Renders the state: results and messages at the top, a scrollable pane, and the footer.

use aoc_core::{Part, text::format_count};
use textwrap::core::display_width;

use super::{
    footer::render_footer,
    messages,
    rows::{self, Row},
    style::{BOLD, DIM, apply_style},
};
use crate::{
    commands::watch::{
        ansi_text::{clip_line, wrap_text},
        state::{
            State,
            panes::{Pane, Viewport},
            run_state::Phase,
        },
    },
    execution::BLOCKED,
};

/// A long error or note must leave room for the rest.
const MAX_LINES_PER_MESSAGE: usize = 4;

/// An example's row wraps only while the pane keeps this many lines.
const MIN_PANE_LINES: usize = 6;

/// The visible lines of a pane.
struct VisibleLines {
    viewport: Viewport,
    lines: Vec<String>,
    /// Which lines these are, unless they are all or none.
    position: String,
}

/// Returns exactly one line per terminal row, each clipped to the terminal's width.
pub fn draw(state: &State) -> Vec<String> {
    let mut lines = render_header(state);
    let visible = compute_visible_lines(state, lines.len());
    let scrolls = visible.as_ref().is_some_and(|VisibleLines { viewport, .. }| {
        viewport.max_top > 0 || viewport.is_wider || state.scroll.left > 0
    });
    let footer = render_footer(state, scrolls);
    if !state.list_panes().is_empty() {
        lines.push(render_tabs(state, visible.as_ref()));
    }
    lines = lines.iter().map(|line| clip_line(line, 0, state.columns)).collect();
    if let Some(visible) = visible {
        lines.extend(visible.lines);
    }
    lines.resize(state.rows.saturating_sub(footer.len()), String::new());
    lines.extend(footer.iter().map(|line| clip_line(line, 0, state.columns)));
    lines.truncate(state.rows);
    lines
}

/// Returns the viewport that [`draw`] displays, or `None` if no pane is visible.
pub fn compute_viewport(state: &State) -> Option<Viewport> {
    Some(compute_visible_lines(state, render_header(state).len())?.viewport)
}

fn compute_visible_lines(state: &State, head_height: usize) -> Option<VisibleLines> {
    let (pane, scrollback) = state.find_visible_pane()?;
    let height = compute_pane_height(state, head_height);
    let max_top = scrollback.len().saturating_sub(height);
    let top = state.scroll.get_top_line(pane, max_top);
    let shown = top..(top + height).min(scrollback.len());
    let position = if shown.is_empty() || max_top + scrollback.dropped == 0 {
        String::new()
    } else {
        format!(
            "lines {}-{} of {}",
            scrollback.dropped + top + 1,
            scrollback.dropped + shown.end,
            scrollback.dropped + scrollback.len()
        )
    };
    let lines: Vec<_> = shown
        .map(|index| clip_line(&scrollback.get_line(index), state.scroll.left, state.columns))
        .collect();
    let is_wider = lines.iter().any(|line| line.ends_with('…'));
    Some(VisibleLines {
        viewport: Viewport { pane, top, max_top, height, is_wider },
        lines,
        position,
    })
}

fn compute_pane_height(state: &State, head_height: usize) -> usize {
    // The key for scrolling may take a line of its own, and the tabs take one.
    state.rows.saturating_sub(head_height + 1 + render_footer(state, true).len())
}

fn render_header(state: &State) -> Vec<String> {
    let tallest_pane = compute_pane_height(state, render_header_lines(state, 0).len());
    let kept = if state.list_panes().is_empty() { 0 } else { MIN_PANE_LINES };
    render_header_lines(state, tallest_pane.saturating_sub(kept))
}

/// Wrapping the examples' rows may add up to `extra_lines`.
fn render_header_lines(state: &State, mut extra_lines: usize) -> Vec<String> {
    let short =
        |message: &str| wrap_text(message, state.columns).into_iter().take(MAX_LINES_PER_MESSAGE);
    let title = apply_style(BOLD, &state.day.puzzle.to_string());
    let source = state.day.source_path().display().to_string();
    let mut lines = wrap_text(
        &format!("{title}  {source}  {}", apply_style(DIM, &format_phase(state))),
        state.columns,
    );
    // The verdict comes first, so that nothing can push it off the screen.
    for message in messages::format_submission_status(state) {
        lines.extend(wrap_text(&message, state.columns));
    }
    lines.push(String::new());

    let length_without_results = lines.len();
    for part in [Part::One, Part::Two] {
        let Some(results) = state.run.get_results(part) else { continue };
        for row in rows::render_part_rows(state, results) {
            match row {
                Row::Summary(text) => lines.extend(short(&text)),
                Row::Example(text) => {
                    let whole: Vec<_> = short(&text).collect();
                    let added = whole.len() - 1;
                    if added <= extra_lines {
                        extra_lines -= added;
                        lines.extend(whole);
                    } else {
                        lines.push(text.replace('\n', " "));
                    }
                }
                Row::Picture(line) => lines.push(line),
            }
        }
    }
    for note in messages::format_run_notices(state)
        .into_iter()
        .chain(messages::format_interactive_notices(state))
    {
        lines.extend(short(&note));
    }
    if lines.len() > length_without_results {
        lines.push(String::new());
    }
    lines
}

fn format_phase(state: &State) -> String {
    let seconds = state.now.duration_since(state.run.since).as_secs_f64().max(0.0);
    let phase = match &state.run.phase {
        Phase::Blocked => BLOCKED.to_owned(),
        Phase::Building(Some(step)) => format!("{step} for {seconds:.1} s"),
        Phase::Building(None) => format!("building for {seconds:.1} s"),
        Phase::Running(part, run_input) => {
            format!("running part {part} on {run_input} for {seconds:.1} s")
        }
        Phase::BuildFailed => "doesn't build".to_owned(),
        Phase::Done => "waiting for a save".to_owned(),
    };
    if state.examples_only { format!("examples only, {phase}") } else { phase }
}

/// Renders the panes' names. If they don't fit, the list starts at the visible pane.
fn render_tabs(state: &State, visible: Option<&VisibleLines>) -> String {
    let has_only_warnings = state.run.phase != Phase::BuildFailed;
    let mut tabs = Vec::new();
    let mut shown = 0;
    for (pane, _) in state.list_panes() {
        let name = match pane {
            Pane::Compiler if has_only_warnings => format_count(state.run.warnings, "warning"),
            _ => pane.to_string(),
        };
        match visible {
            Some(visible) if visible.viewport.pane == pane => {
                shown = tabs.len();
                let label = format!("{name}  {}", visible.position);
                tabs.push(apply_style(BOLD.invert(), &format!("[{}]", label.trim_end())));
            }
            _ => tabs.push(apply_style(DIM, &name)),
        }
    }
    if display_width(&tabs.join("  ")) > state.columns {
        tabs.rotate_left(shown);
    }
    tabs.join("  ")
}
