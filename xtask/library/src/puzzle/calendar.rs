//! A year's calendar page.

use anyhow::{Result, ensure};
use aoc_core::{Puzzle, Year};
use scraper::Html;

use super::html::{find_elements, has_class};

/// Returns each day that has stars, with their count. Both stars are always in the markup, so only
/// the link's classes are used.
pub fn parse_calendar_stars(year: Year, html: &Html) -> Result<Vec<(Puzzle, usize)>> {
    let links: Vec<_> = find_elements(html.root_element(), "a").collect();
    let mut starred = Vec::new();
    let mut is_calendar = false;
    for puzzle in year.puzzles() {
        let class = format!("calendar-day{}", puzzle.day());
        let Some(&link) = links.iter().find(|&&link| has_class(link, &class)) else { continue };
        is_calendar = true;
        if has_class(link, "calendar-verycomplete") {
            starred.push((puzzle, 2));
        } else if has_class(link, "calendar-complete") {
            starred.push((puzzle, 1));
        }
    }
    ensure!(is_calendar, "the page contains no calendar; check it in a browser");
    Ok(starred)
}
