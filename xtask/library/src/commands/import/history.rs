//! Loads the verdicts that aocd, or another workspace, stores beside an input.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use aoc_core::{
    Day, Part, Year, input,
    record::{Record, Verdict},
};
use serde::Deserialize;
use serde_json::Value;

use crate::puzzle::SubmitResponse;

const AOCD_INPUT: &str = "_input.txt";

/// An answer with the site's verdict on it.
pub struct ImportedVerdict {
    pub part: Part,
    pub answer: String,
    pub verdict: Verdict,
}

/// The wrong guesses for the input at `path`, whose text is `text`, and then its accepted answers.
pub fn load_history(path: &Path, text: &str) -> Result<Vec<ImportedVerdict>> {
    let mut history = if is_aocd(path) { from_aocd(path)? } else { from_record(path, text)? };
    history.retain(|entry| !entry.answer.is_empty());
    let mut verdicts = Vec::new();
    let mut accepted = BTreeMap::new();
    for entry in history {
        if entry.verdict == Verdict::Right {
            // Of several accepted answers for a part, the last counts.
            accepted.insert(entry.part, entry);
        } else {
            verdicts.push(entry);
        }
    }
    verdicts.extend(accepted.into_values());
    Ok(verdicts)
}

/// Whether the name is like `2022_09_input.txt`.
pub fn is_aocd(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let date = name.strip_suffix(AOCD_INPUT).and_then(|date| date.split_once('_'));
    date.is_some_and(|(year, day)| {
        year.parse::<Year>().is_ok() && day.len() == 2 && day.parse::<Day>().is_ok()
    })
}

/// Whether the name is one of those that aocd gives its answers, which go with their input.
pub fn is_aocd_answer_file(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let endings = ["a_answer.txt", "b_answer.txt", "a_bad_answers.txt", "b_bad_answers.txt"];
    let input =
        |ending| Some(path.with_file_name(format!("{}{AOCD_INPUT}", name.strip_suffix(ending)?)));
    endings.into_iter().filter_map(input).any(|input| is_aocd(&input) && input.is_file())
}

/// `sam` for `day09.sam.txt`, if the record beside it shows that it is a additional input.
pub fn parse_additional_input_owner(path: &Path) -> Option<String> {
    let (_, owner) = path.file_stem()?.to_str()?.split_once('.')?;
    if get_record_path(path).is_file() { Some(owner.to_owned()) } else { None }
}

/// Returns the path at which a workspace stores the record of `input`.
pub fn get_record_path(input: &Path) -> PathBuf {
    input.with_extension("answers.toml")
}

fn from_record(path: &Path, text: &str) -> Result<Vec<ImportedVerdict>> {
    let record = Record::open(&get_record_path(path), text)?;
    let mut history = Vec::new();
    for part in [Part::One, Part::Two] {
        let verdicts = record.verdicts(part);
        history.extend(verdicts.map(|(answer, verdict)| ImportedVerdict {
            part,
            answer: answer.to_owned(),
            verdict,
        }));
    }
    Ok(history)
}

fn from_aocd(path: &Path) -> Result<Vec<ImportedVerdict>> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let sibling =
        |ending: &str| input::load_optional(&path.with_file_name(name.replace(AOCD_INPUT, ending)));
    let posts: Vec<Post> = match sibling("_post.json")? {
        Some(json) => serde_json::from_str(&json).context("its _post.json is not valid JSON")?,
        None => Vec::new(),
    };
    let mut history: Vec<_> = posts.iter().filter_map(Post::to_verdict).collect();
    for (part, letter) in [(Part::One, 'a'), (Part::Two, 'b')] {
        // Until version 1.3, each wrong guess was a line with the value and the site's response.
        let guesses = sibling(&format!("{letter}_bad_answers.txt"))?.unwrap_or_default();
        for (answer, message) in
            guesses.lines().filter_map(|line| line.trim().split_once(char::is_whitespace))
        {
            if let SubmitResponse::Wrong { verdict, .. } = SubmitResponse::from_text(message) {
                history.push(ImportedVerdict { part, answer: answer.to_owned(), verdict });
            }
        }
        let answer =
            sibling(&format!("{letter}_answer.txt"))?.unwrap_or_default().trim().to_owned();
        history.push(ImportedVerdict { part, answer, verdict: Verdict::Right });
    }
    Ok(history)
}

/// One submission in aocd's `post.json`.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Post {
    part: String,
    /// A string or a number.
    value: Value,
    message: String,
}

impl Post {
    fn to_verdict(&self) -> Option<ImportedVerdict> {
        let part = match &*self.part {
            "a" => Part::One,
            "b" => Part::Two,
            _ => return None,
        };
        let verdict = match SubmitResponse::from_text(&self.message) {
            SubmitResponse::Right => Verdict::Right,
            SubmitResponse::Wrong { verdict, .. } => verdict,
            _ => return None,
        };
        let answer = match &self.value {
            Value::String(text) => text.trim().to_owned(),
            Value::Number(number) => number.to_string(),
            _ => return None,
        };
        Some(ImportedVerdict { part, answer, verdict })
    }
}
