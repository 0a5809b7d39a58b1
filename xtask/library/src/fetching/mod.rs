//! Fetches inputs, descriptions and rate-limited pages for the commands.

pub mod description;
pub mod input;
mod rate_limited_cache;

use std::sync::atomic::{AtomicBool, Ordering};

use advent_terminal::note;
use anyhow::{Context, Result};
use aoc_core::{
    Puzzle,
    site::{self, Client},
};
use scraper::Html;

use crate::{
    notice::Notice,
    puzzle::{Page, is_logged_out, parse_html},
};
pub use rate_limited_cache::{CachedResponse, fetch_rate_limited};

/// A client, for a command that is about to make requests.
pub fn connect() -> Result<Client> {
    let client = Client::from_env()?;
    print_missing_contact_notice();
    Ok(client)
}

/// Like [`connect`], but appends to `notices` in place of printing.
pub fn connect_with_notices(notices: &mut Vec<Notice>) -> Result<Client> {
    let client = Client::from_env()?;
    if should_report_missing_contact() {
        notices.push(Notice::NoContact);
    }
    Ok(client)
}

/// Prints a note if `AOC_CONTACT` is not set.
pub fn print_missing_contact_notice() {
    if should_report_missing_contact() {
        note(site::CONTACT_HINT);
    }
}

/// The note is printed only once per command.
fn should_report_missing_contact() -> bool {
    static HAS_REPORTED: AtomicBool = AtomicBool::new(false);
    matches!(site::read_contact(), Ok(None)) && !HAS_REPORTED.swap(true, Ordering::Relaxed)
}

/// Parses `html`, and fails if the page is for a logged-out visitor.
pub fn parse_logged_in_page(client: &Client, html: &str) -> Result<Html> {
    let page = parse_html(html)?;
    if is_logged_out(&page) { Err(client.logged_out_error()) } else { Ok(page) }
}

/// Downloads and parses the puzzle's page.
pub fn fetch_page(client: &Client, puzzle: Puzzle) -> Result<Page> {
    let read = || Page::parse(puzzle, &parse_logged_in_page(client, &client.fetch_page(puzzle)?)?);
    read().with_context(|| format!("cannot read {puzzle}"))
}
