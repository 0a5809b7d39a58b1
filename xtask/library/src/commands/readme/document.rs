//! The README's bytes, and the location of the section between its markers.

use std::{
    fs,
    io::ErrorKind,
    ops::Range,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use aoc_core::text::detect_line_ending;
use pulldown_cmark::{Event, Parser, Tag};

const START_MARKER: &str = "<!-- advent:start -->";
const END_MARKER: &str = "<!-- advent:end -->";

/// A byte range of the README, and the text that replaces it.
pub type Edit = (Range<usize>, String);

/// A README that has both markers.
pub struct Document {
    pub bytes: Vec<u8>,
    /// `bytes` as UTF-8, with the same offsets: each invalid byte is a `?`.
    pub text: String,
    /// The lines between the markers.
    pub section: Range<usize>,
    pub code_blocks: Vec<Range<usize>>,
}

impl Document {
    /// Reads the file at `path`. A missing file is empty.
    pub fn load(path: &Path) -> Result<Self> {
        match fs::read(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Self::new(Vec::new()),
            bytes => Self::new(bytes.context("cannot read README.md")?),
        }
    }

    /// Appends the markers if `bytes` has none.
    pub fn new(mut bytes: Vec<u8>) -> Result<Self> {
        ensure!(!bytes.contains(&0), "README.md is not UTF-8; save it as UTF-8");
        if let Some(document) = Self::parse(&bytes)? {
            return Ok(document);
        }
        let separator = match bytes.last() {
            None => "",
            Some(b'\n') => "\n",
            Some(_) => "\n\n",
        };
        let markers = format!("{separator}{START_MARKER}\n{END_MARKER}\n");
        bytes.extend(markers.replace('\n', detect_line_ending(&bytes)).bytes());
        Self::parse(&bytes)?.context("README.md ends inside a code block; close that block")
    }

    /// Applies `edits`, which are in ascending order and don't overlap.
    pub fn apply(&mut self, edits: Vec<Edit>) -> Result<()> {
        if edits.is_empty() {
            return Ok(());
        }
        let line_ending = detect_line_ending(&self.bytes);
        let mut bytes = self.bytes.clone();
        for (range, text) in edits.into_iter().rev() {
            bytes.splice(range, text.replace('\n', line_ending).bytes());
        }
        *self = Self::new(bytes)?;
        Ok(())
    }

    /// Formats an error `message` about the line that contains `offset`.
    pub fn format_error(&self, offset: usize, message: &str) -> String {
        format!("line {} of README.md: {message}", 1 + self.text[..offset].matches('\n').count())
    }

    /// Returns `None` if there is no start marker outside a code block.
    fn parse(bytes: &[u8]) -> Result<Option<Self>> {
        let text = decode_in_place(bytes);
        let mut code_blocks = Vec::new();
        let mut start = None;
        for (event, range) in Parser::new(&text).into_offset_iter() {
            match event {
                Event::Start(Tag::CodeBlock(_)) => code_blocks.push(range),
                Event::Html(_) | Event::InlineHtml(_) => {
                    let line = find_line(&text, range.start);
                    match (text[line.clone()].trim(), start) {
                        (START_MARKER, _) => start = Some(line.end),
                        (END_MARKER, Some(start)) => {
                            let (bytes, text) = (bytes.to_vec(), text.clone());
                            let section = start..line.start;
                            return Ok(Some(Self { bytes, text, section, code_blocks }));
                        }
                        _ => {}
                    }
                }
                _ => {}
            }
        }
        ensure!(
            start.is_none(),
            "README.md has the line {START_MARKER}, and needs {END_MARKER} after it, outside any \
             code block"
        );
        Ok(None)
    }
}

/// Returns the path of the README in `root`, in any letter case, or else the path for a new one.
pub fn find_readme(root: &Path) -> PathBuf {
    const NAME: &str = "README.md";
    let names = fs::read_dir(root).into_iter().flatten().flatten().map(|file| file.file_name());
    let existing = names.filter(|name| name.eq_ignore_ascii_case(NAME)).min();
    root.join(existing.unwrap_or(NAME.into()))
}

/// Returns the range of the line that contains `offset`, including its line ending.
pub fn find_line(text: &str, offset: usize) -> Range<usize> {
    let start = text[..offset].rfind('\n').map_or(0, |index| index + 1);
    start..text[offset..].find('\n').map_or(text.len(), |index| offset + index + 1)
}

/// Decodes UTF-8 without changing any offset. A byte-order mark becomes three spaces.
fn decode_in_place(bytes: &[u8]) -> String {
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        text += &chunk.valid().replace('\u{feff}', "   ");
        text += &"?".repeat(chunk.invalid().len());
    }
    text
}
