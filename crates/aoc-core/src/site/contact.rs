//! The contact address in the User-Agent. Every request includes it, so it must not be a secret.

use anyhow::{Context, Result, ensure};

use crate::settings::{VARIABLE_SOURCES, read_dotenv_value, read_variable};

const NAME: &str = "AOC_CONTACT";

/// The hint for a user who has not set `AOC_CONTACT`.
pub const CONTACT_HINT: &str = "the site may block a tool that names no contact; set \
    AOC_CONTACT to your email or repository address in .env";

/// The variable `AOC_CONTACT`, or else that line of `.env`.
pub fn read_contact() -> Result<Option<String>> {
    let (contact, origin) = match read_variable(NAME)? {
        Some(contact) => (contact, VARIABLE_SOURCES.to_owned()),
        None => match read_dotenv_value(NAME)? {
            Some((contact, file)) => (contact, file.display().to_string()),
            None => return Ok(None),
        },
    };
    check_contact(&contact).with_context(|| format!("correct {NAME} in {origin}"))?;
    Ok(Some(contact))
}

/// Fails unless `contact` holds an email or a web address. No error quotes it.
pub fn check_contact(contact: &str) -> Result<()> {
    ensure!(!contact.contains(char::is_control), "the contact must be one line of text");
    let mut words = contact.split(|c: char| !c.is_alphanumeric() && !".-".contains(c));
    ensure!(words.any(is_host), "the contact must be your email or a web address");
    Ok(())
}

/// Whether the word is like `example.com`.
fn is_host(word: &str) -> bool {
    let Some((name, ending)) = word.trim_end_matches('.').rsplit_once('.') else { return false };
    name.ends_with(char::is_alphanumeric)
        && ending.len() > 1
        && ending.starts_with(char::is_alphabetic)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_address_is_contact() {
        for good in ["a@example.com", "Zoë <z@example.co.uk>", "github.com/me/a", "https://x.dev"]
        {
            check_contact(good).unwrap();
        }
        for bad in ["cd ../my-advent", "cargo xtask start 1", "echo AOC_SESSION=abc > .env"] {
            assert!(!check_contact(bad).unwrap_err().to_string().contains(bad), "{bad}");
        }
    }
}
