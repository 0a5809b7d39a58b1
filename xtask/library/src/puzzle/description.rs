//! A puzzle's text as Markdown. A saved copy may have the user's own notes among its parts.

use std::{collections::HashMap, ops::Range};

use aoc_core::text::escape_control_chars;
use pulldown_cmark::{Event, HeadingLevel, Parser, Tag, TagEnd};

use super::render;

const MAX_WIDTH: u16 = 100;

/// A puzzle's description. It has no control characters, so the saved copy is safe to `cat`.
pub struct Description(String);

/// A heading, and the text up to the next.
struct MarkdownSection {
    heading: String,
    range: Range<usize>,
}

impl MarkdownSection {
    fn is_part(&self) -> bool {
        self.heading.starts_with("--- Day ") || self.heading.starts_with("--- Part Two")
    }
}

impl Description {
    /// From a page's Markdown, or a saved copy.
    pub fn new(markdown: &str) -> Self {
        Self(escape_control_chars(markdown))
    }

    /// The text to save.
    pub fn markdown(&self) -> &str {
        &self.0
    }

    /// Prints it: wrapped and styled on a terminal, and as Markdown anywhere else.
    pub fn print(&self) {
        if advent_terminal::stdout_is_terminal() {
            let columns = crossterm::terminal::size().map_or(MAX_WIDTH, |(columns, _)| columns);
            let width = columns.clamp(20, MAX_WIDTH).into();
            advent_terminal::print(&format!("\n{}\n", render::render_markdown(&self.0, width)));
        } else {
            advent_terminal::print(&self.0);
        }
    }

    /// The Markdown of each part that it describes.
    pub fn list_parts(&self) -> Vec<&str> {
        self.split_sections()
            .into_iter()
            .filter(MarkdownSection::is_part)
            .map(|part| &self.0[part.range])
            .collect()
    }

    /// The name in a heading such as `--- Day 9: Rope Bridge ---`.
    pub fn parse_title(&self) -> Option<String> {
        let first = self.split_sections().into_iter().find(MarkdownSection::is_part)?;
        Some(first.heading.split_once(": ")?.1.trim_end_matches('-').trim().to_owned())
    }

    /// Appends the sections that the user added to an `older` copy.
    pub fn with_notes_from(mut self, older: &Self) -> Self {
        for section in older.split_sections().into_iter().filter(|section| !section.is_part()) {
            let notes = older.0[section.range].trim_end();
            if section.heading.is_empty() && !notes.is_empty() {
                self.0 = format!("{notes}\n\n{}", self.0);
            } else if !notes.is_empty() {
                self.0 += &format!("\n{notes}\n");
            }
        }
        self
    }

    /// Whether `older` has a line more often than this does, such as a note within the site's text.
    pub fn is_missing_lines_of(&self, older: &Self) -> bool {
        let mut line_counts = HashMap::<&str, usize>::new();
        for line in self.0.lines() {
            *line_counts.entry(line.trim()).or_default() += 1;
        }
        for line in older.0.lines().map(str::trim).filter(|line| !line.is_empty()) {
            match line_counts.get_mut(line) {
                Some(count @ 1..) => *count -= 1,
                _ => return true,
            }
        }
        false
    }

    /// Splits the text at its headings. The first section has no heading.
    fn split_sections(&self) -> Vec<MarkdownSection> {
        let mut sections = Vec::new();
        let mut current = MarkdownSection { heading: String::new(), range: 0..self.0.len() };
        let mut in_heading = false;
        for (event, range) in Parser::new(&self.0).into_offset_iter() {
            match event {
                Event::Start(Tag::Heading { level, .. }) if level <= HeadingLevel::H2 => {
                    sections.push(MarkdownSection {
                        range: current.range.start..range.start,
                        ..current
                    });
                    current = MarkdownSection {
                        heading: String::new(),
                        range: range.start..self.0.len(),
                    };
                    in_heading = true;
                }
                Event::End(TagEnd::Heading(_)) => in_heading = false,
                Event::Text(text) | Event::Code(text) if in_heading => current.heading += &text,
                _ => {}
            }
        }
        sections.push(current);
        sections
    }
}
