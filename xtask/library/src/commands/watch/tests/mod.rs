//! Drives `update` and `draw`, with no terminal, no build and no site.

mod corrections;
mod fake_day;
mod fixture;
mod model;
mod property_tests;
mod scenarios;
mod simulator;

use aoc_core::Puzzle;
use jiff::Timestamp;

use super::{state::State, view::layout::draw};
use crate::{output::CommandFormatter, workspace::DayCrate};

const NOW: Timestamp = Timestamp::UNIX_EPOCH;
const PART_ONE: &str = "## --- Day 9: X ---\n\nIt has *`11`* rows.\n\nSo it makes *`20`*.\n";
const PART_TWO: &str = "## --- Part Two ---\n\nNow count the columns.\n";

fn create_day_crate() -> DayCrate {
    DayCrate::new(Puzzle::of(2022, 9), "day09".to_owned())
}

fn create_initial_state() -> State {
    let day = create_day_crate();
    let formatter = CommandFormatter::for_watch(day.puzzle);
    State::new(day, formatter, Vec::new(), NOW, Vec::new())
}

fn strip_styles(lines: &[String]) -> String {
    anstream::adapter::strip_str(&lines.join("\n")).to_string()
}

fn render_screen(state: &State) -> String {
    strip_styles(&draw(state))
}
