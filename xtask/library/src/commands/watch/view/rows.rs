//! A part's results as lines of text, with styles.

use advent_protocol::{Evaluation, Expected, PartResult, PartRun, Status, Timing};
use aoc_core::text::escape_control_chars;

use super::style::{BOLD, DIM, ERROR_STYLE, SUCCESS_STYLE, WARNING_STYLE, apply_style};
use crate::{
    commands::watch::{ansi_text::first_line, state::State},
    execution::{ExampleRun, NoAnswer, PartResults},
};

const INDENT: &str = "        ";

/// A picture of letters has at most this many rows.
const MAX_PICTURE_ROWS: usize = 10;

/// Only this many of an error's innermost frames are displayed.
const MAX_TRACE_FRAMES: usize = 3;

/// More examples than this share one row.
const MAX_EXAMPLE_ROWS: usize = 2;

/// A line of results.
pub enum Row {
    /// A part's first row, or the location of its error.
    Summary(String),
    /// What it gave on examples that the first row doesn't show.
    Example(String),
    /// One line of a picture, which must not be wrapped.
    Picture(String),
}

/// Renders the part's summary row, followed by the rows for its other results.
pub fn render_part_rows(state: &State, results: &PartResults) -> Vec<Row> {
    let start = apply_style(BOLD, &format!("Part {}", results.part));
    let mut rows =
        vec![Row::Summary(format!("{start}  {}", render_summary(state, results).join("  ")))];
    if results.is_unsolved(get_expected(state)) {
        return rows;
    }
    let failing = results.failing_example();
    let in_first_row = failing.map(|example| &example.part_run).or(results.real.as_ref());
    rows.extend(in_first_row.and_then(render_error_trace));
    if let Some(part_run) = in_first_row
        && !is_previous_accepted_result(state, part_run)
    {
        rows.extend(render_picture(part_run));
    }

    let needs_own_row = |example: &&ExampleRun| {
        let is_in_first_row = failing.is_some_and(|failing| failing.number == example.number);
        !is_in_first_row && example.evaluate().status != Status::Correct
    };
    let others: Vec<_> = results.examples.iter().filter(needs_own_row).collect();
    if others.len() > MAX_EXAMPLE_ROWS {
        let outcomes: Vec<_> = others.into_iter().map(format_short_outcome).collect();
        rows.push(Row::Example(format!(
            "{INDENT}example {}",
            escape_control_chars(&outcomes.join(", "))
        )));
        return rows;
    }
    for example in others {
        let row = format!("{INDENT}{}", format_outcome(state, example));
        let picture = render_picture(&example.part_run);
        if in_first_row.is_some() && !picture.is_empty() {
            // There is no room for two pictures.
            rows.push(Row::Example(row + ", which x shows"));
        } else {
            rows.push(Row::Example(row));
            rows.extend(picture);
        }
    }
    rows
}

/// Whether this result is accepted, and the other part is still unsolved.
fn is_previous_accepted_result(state: &State, part_run: &PartRun) -> bool {
    let status = Evaluation::new(part_run, state.puzzle_data.expected()).status;
    status == Status::Correct && state.puzzle_data.first_unsolved_part().is_some()
}

/// The cells of the part's first row.
fn render_summary(state: &State, results: &PartResults) -> Vec<String> {
    if results.is_unsolved(get_expected(state)) {
        return render_unsolved(state, results);
    }
    if let Some(example) = results.failing_example() {
        return vec![format!(
            "{} {}",
            apply_style(ERROR_STYLE, "an example fails:"),
            format_outcome(state, example)
        )];
    }
    let Some(real) = &results.real else {
        if results.examples.is_empty() {
            return vec![apply_style(DIM, "no result yet")];
        }
        return render_pass_count(results).into_iter().collect();
    };
    let mut cells = render_input_result(state, real);
    if !results.is_checked() && !state.puzzle_data.has_star(results.part) {
        cells.push("unchecked".to_owned());
    }
    cells.extend(render_pass_count(results));
    cells.push(apply_style(
        DIM,
        &Timing::from_duration(real.parse.median + real.solve.median).to_string(),
    ));
    cells
}

fn render_unsolved(state: &State, results: &PartResults) -> Vec<String> {
    let mut cells = vec![apply_style(DIM, "unsolved")];
    if matches!(results.get_answer(), Err(NoAnswer::Missing)) {
        cells.push(apply_style(WARNING_STYLE, "the day has no function `part2`"));
    }
    if state.puzzle_data.has_star(results.part) {
        cells.push(apply_style(WARNING_STYLE, "although it has an accepted answer"));
    }
    cells
}

/// Where the part's error came from, if that is known.
fn render_error_trace(part_run: &PartRun) -> Option<Row> {
    let frames = part_run.error_trace.as_ref()?.frames.iter().take(MAX_TRACE_FRAMES);
    let text = frames.map(ToString::to_string).collect::<Vec<_>>().join(", called ");
    (!text.is_empty()).then(|| Row::Summary(format!("{INDENT}{}", escape_control_chars(&text))))
}

/// The answer's rows, if it is a picture.
fn render_picture(part_run: &PartRun) -> Vec<Row> {
    let answer = part_run.answer();
    if !answer.is_picture() {
        return Vec::new();
    }
    let lines = answer.text().unwrap_or_default().lines().take(MAX_PICTURE_ROWS);
    lines.map(|line| Row::Picture(format!("{INDENT}{}", escape_control_chars(line)))).collect()
}

fn render_pass_count(results: &PartResults) -> Option<String> {
    Some(apply_style(SUCCESS_STYLE, &results.format_pass_count()?))
}

fn format_outcome(state: &State, example: &ExampleRun) -> String {
    let number = example.number;
    let got = format_short_answer(&example.part_run);
    let mut text = match (example.part_run.result.error(), example.expected.as_deref()) {
        (Some(error), _) => format!("{} (example {number})", first_line(error)),
        (None, None) => format!("example {number} gives {got}"),
        (None, Some(expected)) if expected.trim().contains('\n') => {
            format!("expected another picture (example {number})")
        }
        (None, Some(expected)) => format!("expected {expected} but got {got} (example {number})"),
    };
    if !example.part_run.defaults.is_empty() {
        text += &format!("; {}", example.part_run.defaults);
    }
    if example.part_run.result.error().is_none()
        && let Some(expected) = &example.expected
        && state.puzzle_data.extracted_answers.contains(&(example.part_run.part, expected.clone()))
    {
        text += "; the expected value was extracted from the page, and may be wrong";
    }
    escape_control_chars(&text)
}

/// Such as `2 gives 17 (not 4)`.
fn format_short_outcome(example: &ExampleRun) -> String {
    let number = example.number;
    let got = format_short_answer(&example.part_run);
    match (example.part_run.result.error(), &example.expected) {
        (Some(_), _) => format!("{number} fails"),
        (None, Some(expected)) => format!("{number} gives {got} (not {})", first_line(expected)),
        (None, None) => format!("{number} gives {got}"),
    }
}

/// Returns the expected answers. The site's verdicts don't apply if parameters are set.
fn get_expected(state: &State) -> Expected<'_> {
    if state.params.is_empty() { state.puzzle_data.expected() } else { Expected::Nothing }
}

fn render_input_result(state: &State, real: &PartRun) -> Vec<String> {
    let has_params = !state.params.is_empty();
    let evaluation = Evaluation::new(real, get_expected(state));
    let error = escape_control_chars(first_line(evaluation.error.as_deref().unwrap_or_default()));
    let answer = format_short_answer(real);
    let mut cells = vec![apply_style(BOLD, &answer)];
    match evaluation.status {
        Status::Failed => return vec![format!("{} {error}", apply_style(ERROR_STYLE, "failed:"))],
        Status::Wrong => return vec![format!("{} {error}", apply_style(ERROR_STYLE, "wrong:"))],
        Status::Unsolved => return vec![apply_style(DIM, &answer)],
        Status::Correct => cells.push(apply_style(SUCCESS_STYLE, "accepted")),
        Status::Solved if has_params => cells.push(apply_style(WARNING_STYLE, "with --param")),
        Status::Solved => {}
    }
    cells
}

fn format_short_answer(part_run: &PartRun) -> String {
    if part_run.result == PartResult::ReturnedNone {
        return "`None`".to_owned();
    }
    let answer = part_run.answer();
    if let Some(letters) = answer.letters() {
        return letters;
    }
    if answer.is_picture() {
        return "a picture".to_owned();
    }
    answer.text().unwrap_or("no answer").trim().to_owned()
}
