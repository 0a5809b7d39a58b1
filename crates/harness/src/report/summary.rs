//! Counts how many parts were checked against accepted answers.

use aoc_core::text::format_count;

use crate::{job::Source, outcome::Outcome};

/// The counts of parts so far.
#[derive(Default)]
pub struct CheckCounts {
    pub parts: usize,
    plan_examples: usize,
    starred: usize,
    checked: usize,
    now_unsolved: usize,
}

impl CheckCounts {
    /// Counts one more part.
    pub fn add(&mut self, outcome: &Outcome) {
        self.parts += 1;
        self.plan_examples += usize::from(matches!(outcome.job.source, Source::Example(_)));
        self.starred += usize::from(outcome.has_star());
        self.checked += usize::from(outcome.is_checked());
        self.now_unsolved += usize::from(outcome.is_accepted_but_unsolved());
    }

    /// The last line below a table of several days.
    pub fn format_line(&self) -> String {
        let mut line = if self.checked == 0 {
            format!(
                "No part checked against accepted answers, because {}",
                self.explain_no_checks()
            )
        } else {
            let (checked, unchecked) =
                (format_count(self.checked, "part"), self.parts - self.checked);
            format!("{checked} checked against accepted answers, {unchecked} not checked")
        };
        if self.now_unsolved > 0 {
            line += &format!("; {} accepted but now unsolved", self.now_unsolved);
        }
        line + "\n"
    }

    fn explain_no_checks(&self) -> &'static str {
        if self.plan_examples == self.parts {
            "only examples were run"
        } else if self.starred == 0 {
            "none is recorded for these inputs; `cargo xtask sync` gets them from the site"
        } else {
            "no part with a star gave a result to compare"
        }
    }
}
