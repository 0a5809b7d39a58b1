//! The workspace's `.cargo/config.toml`. It is committed, and cargo passes its `[env]` to every
//! program.

use anyhow::{Result, ensure};
use aoc_core::{settings::COOKIE_VARIABLES, text::has_cookie};
use toml_edit::DocumentMut;

use super::root::Workspace;

/// Where a workspace may keep cargo's settings. Cargo reads the first that it finds.
pub const CARGO_CONFIG_FILES: [&str; 2] = [".cargo/config", ".cargo/config.toml"];

/// Fails if the cookie is in that file.
pub fn reject_cookie(workspace: &Workspace) -> Result<()> {
    for file in CARGO_CONFIG_FILES {
        let text = workspace.read(file.as_ref()).unwrap_or_default();
        let settings: DocumentMut = text.parse().unwrap_or_default();
        let is_set = |name| settings.get("env").and_then(|env| env.get(name)).is_some();
        ensure!(
            !has_cookie(&text) && !COOKIE_VARIABLES.into_iter().any(is_set),
            "{file} contains your cookie, and git doesn't ignore that file. Move the cookie to \
             .env, as AOC_SESSION=... If it has been committed, log out of the site and in again \
             for a new one"
        );
    }
    Ok(())
}
