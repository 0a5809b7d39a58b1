//! The entry point of a child process, which executes its parent's request.

use std::{panic, process};

use advent_protocol::{ChildEvent, ChildRequest, DayInfo, Task, child::send_event};
use advent_viewer::recorder;
use anyhow::{Context, Result};

use crate::{entry::Entry, solve::solve, stack};

/// Executes `request`, and sends events to the parent.
pub fn handle_request(days: &[Entry], request: &ChildRequest) -> Result<()> {
    match request {
        ChildRequest::Describe => {
            send_event(&ChildEvent::Days(days.iter().map(describe_day).collect()));
            // A hook also runs with `panic = "abort"`, and it skips the backtrace.
            panic::set_hook(Box::new(|_| process::exit(0)));
            if let Some(entry) = days.first() {
                (entry.overflow)();
                send_event(&ChildEvent::OverflowChecksDisabled);
            }
            Ok(())
        }
        ChildRequest::Solve(task) => solve_for_parent(days, task),
        ChildRequest::Show(task, selection) => {
            recorder::record_frames(selection.clone());
            solve_for_parent(days, task)
        }
        ChildRequest::Trace(task) => {
            recorder::record_trace();
            solve_for_parent(days, task)
        }
    }
}

fn solve_for_parent(days: &[Entry], task: &Task) -> Result<()> {
    let entry = days.iter().find(|entry| task.date == entry.puzzle.into());
    let entry = entry.with_context(|| format!("this binary does not contain {}", task.date))?;
    stack::run_on_large_stack(|| {
        solve(entry, task, &|event| {
            recorder::send_frame_count();
            send_event(&event);
        });
        Ok(())
    })
}

fn describe_day(entry: &Entry) -> DayInfo {
    DayInfo {
        date: entry.puzzle.into(),
        title: entry.title.to_owned(),
        uses_solution_macro: entry.uses_solution_macro(),
        lacks_overflow_checks: false,
        examples: entry.describe_examples(),
    }
}
