//! Configuration from environment variables and `.env`, shared by the runner and the xtask.

mod dotenv;

use std::{
    env,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, bail, ensure};

use crate::text::has_cookie;
pub use dotenv::{DOTENV_SYNTAX_HINT, Dotenv};

/// The variables that may contain the cookie. The first is also its name in `.env`.
pub const COOKIE_VARIABLES: [&str; 2] = ["AOC_SESSION", "ADVENT_OF_CODE_SESSION"];

/// The sources of an environment variable, for error messages.
pub const VARIABLE_SOURCES: &str = ".cargo/config.toml or your shell";

/// Removes the cookie from the environment of `command`, which might print it.
pub fn remove_cookie_variables(command: &mut Command) {
    for name in COOKIE_VARIABLES {
        command.env_remove(name);
    }
}

/// An environment variable, unless it is unset or blank.
pub fn read_variable(name: &str) -> Result<Option<String>> {
    let value = env::var_os(name).unwrap_or_default().to_string_lossy().trim().to_owned();
    reject_cookie(name, &value, VARIABLE_SOURCES)?;
    Ok((!value.is_empty()).then_some(value))
}

/// A setting's value in the nearest `.env`, with that file's path.
pub fn read_dotenv_value(name: &str) -> Result<Option<(String, PathBuf)>> {
    let Some(dotenv) = Dotenv::find_nearest()? else { return Ok(None) };
    let Some(value) = dotenv.get(name)? else { return Ok(None) };
    reject_cookie(name, &value, &dotenv.path.display().to_string())?;
    Ok(Some((value, dotenv.path)))
}

/// Converts `text` to a path, and expands a leading `~` to the home directory.
pub fn expand_home(text: &str) -> Result<PathBuf> {
    match Path::new(text).strip_prefix("~") {
        Ok(within) => Ok(env::home_dir().context("cannot find the home directory")?.join(within)),
        Err(_) => Ok(text.into()),
    }
}

/// Reads the setting `name` from the environment and from `.env`. It is an error if they differ.
/// `read` parses the text, and receives the base directory for a relative path.
pub fn read_setting<T: PartialEq>(
    name: &str,
    read: impl Fn(&str, &Path) -> Result<T>,
) -> Result<Option<T>> {
    let mut setting = None;
    if let Some(text) = read_variable(name)? {
        setting = Some(read(&text, &env::current_dir()?)?);
    }
    let Some((text, path)) = read_dotenv_value(name)? else { return Ok(setting) };
    let file = path.display();
    let directory = path.parent().unwrap_or(&path);
    let in_file = read(&text, directory).with_context(|| file.to_string())?;
    if setting.is_some_and(|setting| setting != in_file) {
        bail!(
            "{name} has different values in {file} and in {VARIABLE_SOURCES}; delete one of them"
        );
    }
    Ok(Some(in_file))
}

/// Fails if a setting other than the cookie contains one, since it may be printed, sent or used as
/// a path.
fn reject_cookie(name: &str, value: &str, origin: &str) -> Result<()> {
    ensure!(
        COOKIE_VARIABLES.contains(&name) || !has_cookie(value),
        "{name} in {origin} looks like your cookie, which belongs in .env on a line of its own, as \
         AOC_SESSION=..."
    );
    Ok(())
}
