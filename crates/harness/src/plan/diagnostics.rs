//! The notes and warnings that planning produces.

use std::path::{Path, PathBuf};

use advent_protocol::format_xtask_command;
use aoc_core::{Part, Puzzle};

/// Notes and warnings, aggregated so that one message can cover many days.
#[derive(Default)]
pub struct PlanDiagnostics {
    pub warnings: Vec<String>,
    parts_without_example: Vec<String>,
    missing_inputs: Vec<(Puzzle, PathBuf)>,
}

impl PlanDiagnostics {
    /// All notes, with the one about missing inputs first.
    pub fn format_notes(&self) -> Vec<String> {
        let mut notes = Vec::from_iter(self.format_missing_inputs());
        if !self.parts_without_example.is_empty() {
            notes.push(format!("no example checks {}", self.parts_without_example.join(", ")));
        }
        notes
    }

    /// Adds a day to the note about missing inputs.
    pub fn add_missing_input(&mut self, puzzle: Puzzle, input: PathBuf) {
        self.missing_inputs.push((puzzle, input));
    }

    /// Warns that the answers in `record` were not checked, for this `reason`.
    pub fn add_unused_record_warning(&mut self, record: &Path, reason: &str) {
        self.warnings.push(format!(
            "the accepted answers in {} were not checked, because {reason}",
            record.display()
        ));
    }

    /// Adds the day's `parts` to the note about those that run on no example.
    pub fn add_parts_without_example(&mut self, puzzle: Puzzle, parts: Vec<Part>) {
        match parts[..] {
            [] => {}
            [part] => self.parts_without_example.push(format!("{puzzle} part {part}")),
            _ => self.parts_without_example.push(puzzle.to_string()),
        }
    }

    fn format_missing_inputs(&self) -> Option<String> {
        let (first, path) = self.missing_inputs.first()?;
        let fetch = format_xtask_command("fetch", *first);
        if self.missing_inputs.len() == 1 {
            let path = path.display();
            return Some(format!(
                "no input at {path}, so only examples can run; get yours with `{fetch}`"
            ));
        }
        let mut years = Vec::new();
        for year in self.missing_inputs.chunk_by(|(a, _), (b, _)| a.year() == b.year()) {
            let days: Vec<_> = year.iter().map(|(puzzle, _)| puzzle.day().to_string()).collect();
            let noun = if days.len() == 1 { "day" } else { "days" };
            years.push(format!("{} {noun} {}", year[0].0.year(), days.join(", ")));
        }
        Some(format!(
            "no input for {}, so only their examples can run; get yours as in `{fetch}`",
            years.join(" and ")
        ))
    }
}
