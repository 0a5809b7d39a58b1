//! Finds the session cookie, including in other tools' files. Its value is never printed.

use std::{env, path::PathBuf};

use anyhow::{Context, Result, bail, ensure};
use reqwest::header::HeaderValue;

use crate::{
    input,
    record::InputId,
    settings::{self, COOKIE_VARIABLES, Dotenv, read_variable},
    text::has_cookie,
};

const READ_ERROR: &str = "cannot read the session cookie";

/// The hint for a user without a valid cookie.
pub const COOKIE_HINT: &str = "Log in to adventofcode.com, copy the value of the cookie named \
    `session` from the browser's developer tools, and put it in AOC_SESSION, in a file .env as \
    AOC_SESSION=..., or in ~/.adventofcode.session";

/// Has no `Debug` or `Display`, so that it can't be printed by accident.
pub struct Cookie {
    value: String,
    origin: String,
    is_from_dotenv: bool,
}

impl Cookie {
    /// Returns the first cookie found in the environment, in `.env`, or in other tools' files.
    pub fn find() -> Result<Self> {
        for name in COOKIE_VARIABLES {
            if let Some(raw_value) = read_variable(name)? {
                return Self::new(&raw_value, describe_variable_origin(name));
            }
        }
        let dotenv = Dotenv::find_nearest()?;
        if let Some(dotenv) = &dotenv
            && let Some(raw_value) = read_from_dotenv(dotenv)?
        {
            let cookie = Self::new(&raw_value, dotenv.path.display().to_string())?;
            return Ok(Self { is_from_dotenv: true, ..cookie });
        }
        if let Some(cookie) = Self::load_from_other_tools()? {
            return Ok(cookie);
        }
        match dotenv {
            Some(Dotenv { path, .. }) => {
                bail!("{} has no line AOC_SESSION=... {COOKIE_HINT}", path.display())
            }
            None => bail!("found no session cookie. {COOKIE_HINT}"),
        }
    }

    fn load_from_other_tools() -> Result<Option<Self>> {
        let aoc_cli = env::home_dir().map(|home| home.join(".adventofcode.session"));
        let aocd = get_aocd_directory()?.map(|directory| directory.join("token"));
        let aoc_cli_config =
            dirs::config_dir().map(|directory| directory.join("adventofcode.session"));
        for path in [&aoc_cli, &aocd, &aoc_cli_config].into_iter().flatten() {
            if path.is_file()
                && let Some(text) = input::load_optional(path).context(READ_ERROR)?
            {
                // aocd's users write a comment after the cookie.
                let first_word = text.split_whitespace().next().unwrap_or_default();
                let raw_value = if Some(path) == aocd.as_ref() { first_word } else { &text };
                return Self::new(raw_value, path.display().to_string()).map(Some);
            }
        }
        Ok(None)
    }

    fn new(raw_value: &str, origin: String) -> Result<Self> {
        let value =
            extract_session_value(raw_value).unwrap_or(raw_value).trim_matches(is_delimiter);
        ensure!(
            is_token(value),
            "the cookie from {origin} must contain only letters and digits. {COOKIE_HINT}"
        );
        Ok(Self { value: value.to_owned(), origin, is_from_dotenv: false })
    }

    /// The variable or file that it came from.
    pub fn origin(&self) -> &str {
        &self.origin
    }

    /// Whether the value has the format of the site's cookies.
    pub fn has_valid_format(&self) -> bool {
        has_cookie(&self.value)
    }

    /// Describes the likely reason why the site rejected the cookie.
    pub fn describe_rejection(&self) -> String {
        let origin = &self.origin;
        if self.has_valid_format() {
            return format!("the cookie from {origin} has expired or is wrong");
        }
        let mut reason = format!(
            "the value from {origin} doesn't look like a cookie, which is a long hex number"
        );
        if self.is_from_dotenv {
            reason += ". If that line uses a variable, write it as ${MY_NAME}";
        }
        reason
    }

    /// Returns a one-way hash of the cookie and `input`, which is safe to store.
    pub fn hash_with_input(&self, input: &InputId) -> String {
        input.hash_with_cookie(&self.value)
    }

    /// Returns the `Cookie` header's value, marked as sensitive.
    pub fn to_header_value(&self) -> Result<HeaderValue> {
        let mut header = HeaderValue::try_from(format!("session={}", self.value))?;
        header.set_sensitive(true);
        Ok(header)
    }

    /// Removes the cookie from a response that echoes the request, as a proxy's error page may.
    pub fn redact(&self, text: &str) -> String {
        redact(text, &self.value, "[cookie]")
    }
}

/// A stale variable overrides a new cookie in `.env`, so every message about it says so.
fn describe_variable_origin(name: &str) -> String {
    match Dotenv::find_nearest() {
        Ok(Some(dotenv)) if dotenv.get_raw_value(COOKIE_VARIABLES[0]).is_some() => {
            format!("{name} (that variable overrides the cookie in {})", dotenv.path.display())
        }
        _ => name.to_owned(),
    }
}

/// Reads the cookie's raw value from `dotenv`.
fn read_from_dotenv(dotenv: &Dotenv) -> Result<Option<String>> {
    let name = COOKIE_VARIABLES[0];
    dotenv.get(name).or_else(|unreadable| {
        // A browser's whole header has spaces and no quotes, so it is not in the file's format.
        let session =
            dotenv.get_raw_value(name).and_then(extract_session_value).ok_or(unreadable)?;
        Ok(Some(session.to_owned()))
    })
}

/// The `abc` of a text such as `Cookie: _ga=1; session=abc`.
fn extract_session_value(text: &str) -> Option<&str> {
    text.split([' ', '\t', ';', ':'])
        .find_map(|pair| pair.trim_start_matches(is_delimiter).strip_prefix("session="))
}

fn is_delimiter(c: char) -> bool {
    c.is_whitespace() || "\"';".contains(c)
}

/// Whether `secret` can be used in a header or a URL without escaping.
pub fn is_token(secret: &str) -> bool {
    !secret.is_empty() && secret.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c))
}

/// `text` with `label` in place of `secret`.
pub fn redact(text: &str, secret: &str, label: &str) -> String {
    // A value this short is no real secret, and would match ordinary words.
    if secret.len() < 8 { text.to_owned() } else { text.replace(secret, label) }
}

fn get_aocd_directory() -> Result<Option<PathBuf>> {
    let moved = read_variable("AOCD_CONFIG_DIR")?.or(read_variable("AOCD_DIR")?);
    Ok(settings::expand_home(moved.as_deref().unwrap_or("~/.config/aocd")).ok())
}
