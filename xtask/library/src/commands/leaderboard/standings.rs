//! Parses every known version of a leaderboard's JSON.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use aoc_core::{Day, Part, Puzzle, Year, text::escape_control_chars};
use jiff::Timestamp;
use serde_json::Value;

const MAX_NAME: usize = 60;

/// A board's days and its members, in no order.
pub struct Standings {
    pub puzzles: Vec<Puzzle>,
    pub members: Vec<Member>,
}

/// One person on a board.
pub struct Member {
    /// Safe to print, on one line.
    pub name: String,
    pub score: u64,
    pub stars: BTreeMap<(Day, Part), Star>,
}

/// Stars sort in the order in which they were won.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Star {
    pub won: Timestamp,
    /// The site's count of all stars so far, which orders those of one second. Older boards lack it.
    index: Option<u64>,
}

impl Standings {
    /// Only `members` is required. Any other missing field gets a default.
    pub fn parse(json: &str, year: Year) -> Result<Self> {
        let board: Value = serde_json::from_str(json).unwrap_or_default();
        let members = board["members"].as_object().context(
            "the response is not a leaderboard, so you may have no access to it; check it in a \
             browser",
        )?;
        let days = parse_number(&board["num_days"]).filter(|&days| days > 0).unwrap_or(25).min(25);
        let puzzles: Vec<_> = year.puzzles().take(days as usize).collect();
        let members =
            members.iter().map(|(id, member)| Member::parse(id, member, &puzzles)).collect();
        Ok(Self { puzzles, members })
    }
}

impl Member {
    fn parse(id: &str, member: &Value, puzzles: &[Puzzle]) -> Self {
        let name = match member["name"].as_str() {
            Some(name) if !name.trim().is_empty() => name.to_owned(),
            _ => format!("(anonymous user #{id})"),
        };
        let is_break = |c| matches!(c, '\n' | '\t' | '\u{2028}' | '\u{2029}');
        let name: String = name.chars().take(MAX_NAME).collect();

        let mut stars = BTreeMap::new();
        for day in puzzles.iter().map(|puzzle| puzzle.day()) {
            for part in [Part::One, Part::Two] {
                let star = &member["completion_day_level"][day.to_string()][part.to_string()];
                let index = parse_number(&star["star_index"]);
                if let Some(won) = parse_timestamp(&star["get_star_ts"]) {
                    stars.insert((day, part), Star { won, index });
                }
            }
        }
        let score = parse_number(&member["local_score"]).unwrap_or(0);
        Self { name: escape_control_chars(&name.replace(is_break, " ")), score, stars }
    }
}

/// Older boards have their numbers in strings.
fn parse_number(value: &Value) -> Option<u64> {
    value.as_u64().or_else(|| value.as_str()?.parse().ok())
}

/// Unix seconds or, on the oldest boards, ISO 8601.
fn parse_timestamp(value: &Value) -> Option<Timestamp> {
    match parse_number(value) {
        Some(seconds) => Timestamp::from_second(seconds.try_into().ok()?).ok(),
        None => value.as_str()?.parse().ok(),
    }
}
