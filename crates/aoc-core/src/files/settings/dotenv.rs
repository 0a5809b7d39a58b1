//! Reads `.env` with dotenvy. The file may contain the cookie, so no error quotes it.

use std::{collections::HashMap, env, fs, path::PathBuf};

use anyhow::{Context, Result, bail, ensure};

use crate::text::normalize_line_endings;

/// The hint for a value that is unparsable or was misread.
pub const DOTENV_SYNTAX_HINT: &str = "In .env, put a value that has a space in \"double quotes\", write a \
    variable as ${MY_NAME}, and use forward slashes, on Windows too";

/// A `.env` file. Other tools' lines may have any syntax, so an unparsable line is an error only if
/// it sets a requested key.
pub struct Dotenv {
    /// The file's path.
    pub path: PathBuf,
    text: String,
}

impl Dotenv {
    /// Loads the nearest `.env` at or above the current directory.
    pub fn find_nearest() -> Result<Option<Self>> {
        let here = env::current_dir().context("cannot find the current directory")?;
        let mut paths = here.ancestors().map(|directory| directory.join(".env"));
        let Some(path) = paths.find(|path| path.is_file()) else { return Ok(None) };
        let bytes = fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
        let text = normalize_line_endings(&encoding_rs::UTF_8.decode(&bytes).0);
        Ok(Some(Self { path, text }))
    }

    /// Returns the last value of `name`, since users append with `echo … >> .env`. A line with
    /// nothing after its `=` is skipped.
    pub fn get(&self, name: &str) -> Result<Option<String>> {
        let file = self.path.display();
        // Windows PowerShell's `>>` appends UTF-16, regardless of the file's encoding.
        if self.text.contains('\0') && self.text.replace('\0', "").contains(name) {
            bail!("{file} mixes two encodings; save it again as UTF-8");
        }
        let lines: Vec<_> = self.text.lines().collect();
        for (index, &line) in lines.iter().enumerate().rev().filter(|(_, it)| assigns_key(it, name))
        {
            let location = format!("cannot use {name}: line {} of {file}", index + 1);
            if !parse_lines(&[line]).contains_key(name) {
                // dotenvy 0.15.7 may take a quote in a comment for the start of a string.
                let (code, comment) = line.split_once('#').unwrap_or((line, ""));
                ensure!(
                    !comment.contains(['\'', '"']) || !parse_lines(&[code]).contains_key(name),
                    "{location} has an apostrophe or a quote in its comment; move the comment to a \
                     line of its own"
                );
                bail!("{location} is not in the form NAME=value. {DOTENV_SYNTAX_HINT}");
            }
            let value = parse_lines(&lines[..=index]).remove(name).unwrap_or_default();
            if !value.is_empty() {
                return Ok(Some(value));
            }
            ensure!(
                extract_raw_value(line).is_none(),
                "{location} expands to an empty value; set the variable that it uses, as in \
                 ${{MY_NAME}}, or delete the line"
            );
        }
        Ok(None)
    }

    /// Returns the unparsed text after `=` in the last line that sets `name`.
    pub fn get_raw_value(&self, name: &str) -> Option<&str> {
        extract_raw_value(self.text.lines().rfind(|line| assigns_key(line, name))?)
    }
}

/// Whether `line` assigns the key `name`, even if the line is unparsable.
fn assigns_key(line: &str, name: &str) -> bool {
    let start = line.split(['=', '#']).next().unwrap_or_default();
    start.split(|c| !is_key_char(c)).any(|word| word == name)
}

/// Returns each key's last value. Unparsable lines are skipped, because an unclosed quote would
/// consume the following lines.
fn parse_lines(lines: &[&str]) -> HashMap<String, String> {
    let mut readable = String::new();
    for line in lines {
        let line = format!("{line}\n");
        if dotenvy::from_read_iter(line.as_bytes()).all(|pair| pair.is_ok()) {
            readable += &line;
        }
    }
    dotenvy::from_read_iter(readable.as_bytes()).flatten().collect()
}

/// Returns the text between `=` and a comment, unless it is blank.
fn extract_raw_value(line: &str) -> Option<&str> {
    let (_, value) = line.split('#').next()?.split_once('=')?;
    Some(value.trim()).filter(|value| !value.is_empty())
}

fn is_key_char(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '.'
}
