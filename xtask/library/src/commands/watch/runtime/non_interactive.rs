//! `watch` without a terminal: each run is printed incrementally.

use advent_terminal::print;
use aoc_core::text::escape_control_chars;

use crate::{
    commands::watch::{
        state::{State, event::Event, panes::Pane, run_state::Phase},
        view::{
            messages,
            rows::{self, Row},
        },
    },
    execution::{BLOCKED, Progress},
    output::print_line,
};

/// Prints the header of a new run.
pub fn print_run_header(state: &State) {
    let gap = if state.run.number > 1 { "\n" } else { "" };
    print_line(format_args!("{gap}Running {}.", state.day.puzzle));
}

/// Prints what `event` is about to add to the state.
pub fn print_event(state: &State, event: &Event) {
    let Event::RunState(number, progress) = event else { return };
    if *number != state.run.number {
        return;
    }
    match (progress, &state.run.phase) {
        (Progress::Blocked, Phase::Building(_)) => print_line(BLOCKED),
        (Progress::Step(step), _) => print_line(step),
        (Progress::Built(report), _) => {
            for message in report.warnings.iter().chain(&report.errors) {
                print(message);
            }
        }
        (Progress::Stderr(bytes), &Phase::Running(part, run_input)) => {
            if !state.run.has_output_for(part, run_input) {
                print_line(format_args!("From {}:", Pane::CapturedOutput(part, run_input)));
            }
            print(&escape_control_chars(&String::from_utf8_lossy(bytes)));
        }
        (Progress::PartFinished(results), _) => {
            for Row::Summary(line) | Row::Example(line) | Row::Picture(line) in
                rows::render_part_rows(state, results)
            {
                print_lines(&[line]);
            }
        }
        (Progress::Finished(failure), _) => {
            print_lines(&messages::format_run_notices(state));
            if let Some(failure) = failure {
                print_line(failure);
            }
            print_line("Waiting for a save.");
        }
        _ => {}
    }
}

/// Prints lines that have styles, and are safe to show already.
pub fn print_lines(lines: &[String]) {
    for line in lines {
        print(&format!("{line}\n"));
    }
}
