//! Tests the edits to the section between the markers.

mod edits;
mod layout;
mod tables;
mod titles;

use std::{collections::BTreeMap, time::Duration};

use anyhow::Result;
use aoc_core::{Part, Puzzle};
use indoc::indoc;

use super::{
    document::Document,
    timings::{PartTime, TimedDay},
    update::YearUpdate,
};
use crate::workspace::DayCrate;

const GENERATED_SECTION: &str = indoc! {"

    **2022: 3 of 50 stars**, in 2.0 s (medians of a release build)

    | Day | Stars | Title | Part 1 | Part 2 |
    |--:|:--|:--|--:|--:|
    | [1](https://adventofcode.com/2022/day/1) | ★★ | [Sums](crates/day01/src/lib.rs) | 500.0 ms | 1.5 s |
    | [2](https://adventofcode.com/2022/day/2) | ★ |  |  |  |
"};

impl YearUpdate {
    fn empty(year: &str) -> Self {
        let year = year.parse().unwrap();
        Self { year, star_counts: BTreeMap::new(), timed_days: BTreeMap::new() }
    }

    fn add_stars(&mut self, day: &str, count: usize) {
        self.star_counts.insert(day.parse().unwrap(), count);
    }

    fn add_times(&mut self, day: i8, title: &str, times: Vec<PartTime>) {
        let day = DayCrate::new(Puzzle::of(2022, day), format!("day{day:02}"));
        self.timed_days.insert(day.puzzle.day(), TimedDay { day, title: title.to_owned(), times });
    }
}

fn add_markers(section: &str) -> String {
    format!("<!-- advent:start -->\n{section}<!-- advent:end -->\n")
}

fn update_readme(readme: &[u8], update: &YearUpdate) -> Result<Vec<u8>> {
    let mut document = Document::new(readme.to_vec())?;
    update.apply_to(&mut document)?;
    Ok(document.bytes)
}

/// Returns `section` after an update of 2022, which `configure` fills in.
fn update_section(section: &str, configure: impl FnOnce(&mut YearUpdate)) -> Result<String> {
    let mut update = YearUpdate::empty("2022");
    configure(&mut update);
    let document = Document::new(update_readme(add_markers(section).as_bytes(), &update)?)?;
    Ok(document.text[document.section].to_owned())
}

/// Returns `section` after day 1, which has this `title`, has solved part 1 in 7 seconds.
fn update_day_one(section: &str, title: &str) -> Result<String> {
    let time = PartTime { part: Part::One, parse: None, solve: Duration::from_secs(7) };
    update_section(section, |update| update.add_times(1, title, vec![time]))
}
