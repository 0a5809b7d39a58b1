//! `--json`: one object a line.

use advent_protocol::{InputKind, JsonRecord};

use crate::{job::Source, outcome::Outcome};

/// The part's line.
pub fn format_line(outcome: &Outcome) -> String {
    let Outcome { job, part_run, answer, evaluation, fresh_processes } = outcome;
    let row = JsonRecord {
        date: job.entry.puzzle.into(),
        part: part_run.part,
        status: evaluation.status,
        answer: answer.text().map(str::to_owned),
        source: match job.source {
            Source::Stored(_) => InputKind::Stored,
            Source::Additional(_) | Source::File(_) | Source::Stdin => InputKind::File,
            Source::Example(_) => InputKind::Example,
        },
        parse_ns: part_run.parse.median.as_nanos() as u64,
        solve_ns: part_run.solve.median.as_nanos() as u64,
        error: evaluation.error.clone(),
        letters: answer.letters(),
        peak_bytes: part_run.peak_bytes,
        input: match job.source {
            Source::Additional(_) => job.source.label(),
            _ => None,
        },
        fresh_processes: *fresh_processes,
    };
    serde_json::to_string(&row).expect("a row has only strings as keys") + "\n"
}
