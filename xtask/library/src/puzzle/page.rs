//! A puzzle's page: its text as Markdown, and the answers that it shows as accepted.

use anyhow::{Result, ensure};
use aoc_core::{Part, Puzzle};
use scraper::{ElementRef, Html};

use super::{
    description::Description,
    html::{extract_normalized_text, extract_text, find_elements, has_class},
    markdown,
};

/// What the last day's hidden form sends to claim its second star.
pub const FREE_STAR_ANSWER: &str = "0";

/// The data that is extracted from a page.
pub struct Page {
    pub description: Description,
    pub accepted: Vec<(Part, String)>,
}

impl Page {
    /// A page without a puzzle is an error.
    pub fn parse(puzzle: Puzzle, html: &Html) -> Result<Self> {
        let url =
            format!("https://adventofcode.com/{}/day/{}", puzzle.year(), puzzle.day()).parse()?;
        let articles = find_elements(html.root_element(), "article")
            .filter(|&article| has_class(article, "day-desc"));
        let parts: Vec<_> =
            articles.map(|article| markdown::format_blocks(article, &url) + "\n").collect();
        ensure!(!parts.is_empty(), "the page contains no puzzle; check it in a browser");

        let mut answers = Vec::new();
        for note in find_paragraphs(html, "Your puzzle answer was") {
            answers.extend(
                find_elements(note, "code").next().map(|code| extract_text(code).trim().to_owned()),
            );
        }
        // The last day shows one answer for its two stars.
        if answers.len() == 1 && !find_paragraphs(html, "Both parts").is_empty() {
            answers.push(FREE_STAR_ANSWER.to_owned());
        }
        Ok(Self {
            description: Description::new(&parts.join("\n")),
            accepted: [Part::One, Part::Two].into_iter().zip(answers).collect(),
        })
    }
}

/// With an expired cookie, the site returns a normal page that has a login link.
pub fn is_logged_out(html: &Html) -> bool {
    find_elements(html.root_element(), "a").any(|link| extract_normalized_text(link) == "[Log In]")
        || !find_paragraphs(html, "To play, please identify").is_empty()
}

/// The paragraphs outside the puzzle's text that begin with `start`.
fn find_paragraphs<'a>(html: &'a Html, start: &str) -> Vec<ElementRef<'a>> {
    let children =
        find_elements(html.root_element(), "main").flat_map(|main| main.child_elements());
    let paragraphs = children.filter(|child| child.value().name() == "p");
    paragraphs.filter(|&child| extract_normalized_text(child).starts_with(start)).collect()
}
