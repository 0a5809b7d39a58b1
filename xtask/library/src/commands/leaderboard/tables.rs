//! Formats the two leaderboard tables. Names are in the last column, so that they can't break the
//! alignment.

use std::cmp::Reverse;

use anstyle::{AnsiColor, Style};
use aoc_core::{Part, Puzzle};

use super::standings::{Member, Standings, Star};

const BOLD: Style = Style::new().bold();

/// Each member's score and stars, best first. Equal scores share a rank.
pub fn format_star_table(standings: &Standings) -> String {
    let mut members: Vec<_> = standings.members.iter().collect();
    members.sort_by_key(|member| (Reverse(member.score), member.stars.values().max()));
    // Each day's number is written downward, to be as narrow as its star.
    let mut tens = String::new();
    let mut ones = String::new();
    for puzzle in &standings.puzzles {
        let number = format!("{:>2}", u8::from(puzzle.day()));
        tens += &number[..1];
        ones += &number[1..];
    }

    let mut table = format!("{BOLD}             {tens}\nRank  Score  {ones}  Name{BOLD:#}\n");
    for member in &members {
        let rank = 1 + members.partition_point(|other| other.score > member.score);
        let row: String =
            standings.puzzles.iter().map(|&puzzle| format_star(member, puzzle)).collect();
        table += &format!("{rank:>4}  {:>5}  {row}  {}\n", member.score, member.name);
    }
    table + "* both parts, + part 1 only\n"
}

fn format_star(member: &Member, puzzle: Puzzle) -> String {
    let has = |part| member.stars.contains_key(&(puzzle.day(), part));
    let (symbol, style) = match (has(Part::One), has(Part::Two)) {
        (_, true) => ('*', AnsiColor::Yellow.on_default().bold()),
        (true, _) => ('+', Style::new()),
        _ => ('.', Style::new().dimmed()),
    };
    format!("{style}{symbol}{style:#}")
}

/// The time from the unlock to each star, for those who have one, by part 2 and then by part 1.
pub fn format_time_table(standings: &Standings, puzzle: Puzzle) -> String {
    let mut rows = Vec::new();
    for member in &standings.members {
        let star = |part| member.stars.get(&(puzzle.day(), part)).copied();
        if let Some(first) = star(Part::One) {
            rows.push((star(Part::Two), first, &member.name));
        }
    }
    if rows.is_empty() {
        return format!("Nobody has a star for {puzzle} yet.\n");
    }
    rows.sort_by_key(|&(second, first, _)| (second.is_none(), second, first));

    let mut table =
        format!("{BOLD}Rank  {:>14}  {:>14}  {:>14}  Name{BOLD:#}\n", "Part 1", "Part 2", "Gap");
    for (rank, (second, first, name)) in (1..).zip(rows) {
        let seconds = |star: Star| star.won.duration_since(puzzle.unlocks_at()).as_secs();
        let first = seconds(first);
        let second = second.map(seconds);
        let gap = format_elapsed(second.map(|second| second - first));
        let first = format_elapsed(Some(first));
        let second = format_elapsed(second);
        table += &format!("{rank:>4}  {first:>14}  {second:>14}  {gap:>14}  {name}\n");
    }
    table
}

/// Such as `00:12:05` or `3d 00:12:05`.
fn format_elapsed(seconds: Option<i64>) -> String {
    let Some(seconds) = seconds.map(|seconds| seconds.max(0)) else {
        return "-".to_owned();
    };
    let time = format!("{:02}:{:02}:{:02}", seconds / 3600 % 24, seconds / 60 % 60, seconds % 60);
    match seconds / 86_400 {
        0 => time,
        days => format!("{days}d {time}"),
    }
}
