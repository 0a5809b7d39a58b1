//! The evaluated result of one part of a job.

use advent_protocol::{Evaluation, Expected, PartRun, Status, Timing};
use aoc_core::Answer;

use crate::job::Job;

/// One part's answer, times and status.
pub struct Outcome<'a> {
    pub job: &'a Job,
    pub part_run: PartRun,
    pub answer: Answer,
    pub evaluation: Evaluation,
    /// Whether a benchmark timed it in new processes.
    pub fresh_processes: bool,
}

impl<'a> Outcome<'a> {
    /// Compares `part_run` with the job's expected answer.
    pub fn evaluate(job: &'a Job, part_run: PartRun, fresh_processes: bool) -> Self {
        let evaluation = Evaluation::new(&part_run, job.expected.expected(part_run.part));
        Self { job, answer: part_run.answer(), part_run, evaluation, fresh_processes }
    }

    /// The parse time, or `None` if the day has no separate parse.
    pub fn parse_time(&self) -> Option<Timing> {
        if self.job.entry.uses_solution_macro() { None } else { Some(self.part_run.parse) }
    }

    /// Whether this is the first of its job's parts.
    pub fn is_first_in_job(&self) -> bool {
        self.job.parts.first() == Some(&self.part_run.part)
    }

    /// Whether this is the last of its job's parts.
    pub fn is_last_in_job(&self) -> bool {
        self.job.parts.last() == Some(&self.part_run.part)
    }

    /// Whether it was compared with an answer that the site accepted.
    pub fn is_checked(&self) -> bool {
        self.has_star() && matches!(self.evaluation.status, Status::Correct | Status::Wrong)
    }

    /// Whether the site has accepted an answer for it, though the day now gives none.
    pub fn is_accepted_but_unsolved(&self) -> bool {
        self.has_star() && self.evaluation.status == Status::Unsolved
    }

    /// Whether the site has accepted an answer for it.
    pub fn has_star(&self) -> bool {
        let part = self.part_run.part;
        match self.job.expected.expected(part) {
            Expected::Record(record) | Expected::SiteRecord(record) => {
                record.accepted(part).is_some()
            }
            Expected::Example(_) | Expected::Nothing => false,
        }
    }
}
