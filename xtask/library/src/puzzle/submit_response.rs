//! The site's response to a submitted answer.

use std::time::Duration;

use aoc_core::record::Verdict;
use jiff::SignedDuration;
use scraper::Html;

use super::html::{extract_normalized_text, find_elements};

const MAX_QUOTE: usize = 1_000;

/// The parsed response, with any cooldown that it states.
#[derive(Debug, PartialEq)]
pub enum SubmitResponse {
    Right,
    Wrong { verdict: Verdict, is_other_account_answer: bool, wait: Option<Duration> },
    TooRecent { wait: Option<Duration> },
    WrongLevel,
    Unknown(String),
}

impl SubmitResponse {
    /// The verdict on a response's page.
    pub fn from_page(html: &Html) -> Self {
        let root = html.root_element();
        let mut containers = find_elements(root, "article").chain(find_elements(root, "main"));
        Self::from_text(&extract_normalized_text(containers.next().unwrap_or(root)))
    }

    /// Matches phrases, because every verdict is a 200 with the same markup.
    pub fn from_text(text: &str) -> Self {
        let output_text = text.to_lowercase();
        let contains_phrase = |phrase| output_text.contains(phrase);

        // Wrong comes first, because its text can mention the right answer too.
        if contains_phrase("that's not the right answer") {
            let verdict = if contains_phrase("your answer is too high") {
                Verdict::TooHigh
            } else if contains_phrase("your answer is too low") {
                Verdict::TooLow
            } else {
                Verdict::Wrong
            };
            Self::Wrong {
                verdict,
                is_other_account_answer: contains_phrase("for someone else"),
                wait: parse_cooldown(&output_text),
            }
        } else if contains_phrase("that's the right answer")
            || contains_phrase("you've finished every puzzle")
        {
            Self::Right
        } else if contains_phrase("you gave an answer too recently") {
            Self::TooRecent { wait: parse_time_left(&output_text) }
        } else if contains_phrase("you don't seem to be solving the right level") {
            Self::WrongLevel
        } else {
            Self::Unknown(text.chars().take(MAX_QUOTE).collect())
        }
    }
}

/// From `please wait one minute` or `please wait 5 minutes`.
fn parse_cooldown(output_text: &str) -> Option<Duration> {
    let (count, _) = output_text.split_once("please wait ")?.1.split_once(" minute")?;
    let minutes: u16 = if count == "one" { 1 } else { count.parse().ok()? };
    Some(Duration::from_secs(60 * u64::from(minutes)))
}

/// From `you have 4m 47s left to wait`.
fn parse_time_left(output_text: &str) -> Option<Duration> {
    let (_, amounts) = output_text.split_once(" left to wait")?.0.rsplit_once("you have ")?;
    amounts.parse::<SignedDuration>().ok()?.try_into().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str) -> SubmitResponse {
        SubmitResponse::from_page(
            &crate::puzzle::parse_html(&format!("<main><article><p>{text}</p></article></main>"))
                .unwrap(),
        )
    }

    #[test]
    fn cooldown_durations_are_parsed_in_every_format() {
        for (text, seconds) in
            [("46s", 46), ("4m 47s", 287), ("1m 0s", 60), ("5m", 300), ("1h 1s", 3_601)]
        {
            let response = parse(&format!(
                "You gave an answer too recently; you have to wait.  You have {text} left to wait."
            ));
            assert_eq!(
                response,
                SubmitResponse::TooRecent { wait: Some(Duration::from_secs(seconds)) }
            );
        }
        for (text, minutes) in [
            ("Please wait one minute", Some(1)),
            ("so please wait 15 minutes", Some(15)),
            ("please wait ages", None),
        ] {
            let expected = SubmitResponse::Wrong {
                verdict: Verdict::Wrong,
                is_other_account_answer: false,
                wait: minutes.map(|minutes| Duration::from_secs(60 * minutes)),
            };
            assert_eq!(parse(&format!("That&#39;s not the right answer.  {text}.")), expected);
        }
    }

    #[test]
    fn answer_of_other_account_is_wrong_and_keeps_bound() {
        let response = parse(
            "That's not the right answer; your answer is too low.  That's the right answer for someone else.",
        );
        assert_eq!(
            response,
            SubmitResponse::Wrong {
                verdict: Verdict::TooLow,
                is_other_account_answer: true,
                wait: None
            }
        );
    }
}
