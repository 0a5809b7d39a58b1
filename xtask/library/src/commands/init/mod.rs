//! `init`: creates a workspace that contains only the user's files.
//!
//! What this writes is a released format. Later engines must keep working with it.

mod engine;
mod first_build;
mod git_url;
mod staging;

use std::{
    fs,
    io::{self, IsTerminal},
    path::Path,
};

use advent_terminal::{SignalDeferralGuard, is_shutdown_requested, note};
use anyhow::{Result, ensure};
use aoc_core::{
    Year,
    site::{Clock, check_contact},
    text::normalize_line_endings,
};
use jiff::{Timestamp, tz::Offset};

use crate::{
    git,
    output::{print_line, print_next_step},
    workspace::Workspace,
};
use engine::Engine;
use staging::StagingDirectory;

const FILES: [(&str, &str); 12] = [
    ("Cargo.toml", include_str!("../../../templates/workspace/manifest.toml.txt")),
    (".cargo/config.toml", include_str!("../../../templates/workspace/config.toml.txt")),
    ("crates/runner/Cargo.toml", include_str!("../../../templates/workspace/runner.toml.txt")),
    ("crates/runner/src/main.rs", include_str!("../../../templates/workspace/runner.rs.txt")),
    ("crates/runner/src/registry.rs", include_str!("../../../templates/workspace/registry.rs.txt")),
    ("xtask/Cargo.toml", include_str!("../../../templates/workspace/xtask.toml.txt")),
    ("xtask/src/main.rs", include_str!("../../../templates/workspace/xtask.rs.txt")),
    ("README.md", include_str!("../../../templates/workspace/readme.md.txt")),
    (".github/workflows/test.yml", include_str!("../../../templates/workspace/workflow.yml.txt")),
    (".gitignore", "/target/\n/inputs/*\n!/inputs/.gitkeep\n*.env*\n"),
    ("inputs/.gitkeep", ""),
    // With a target directory of its own, rust-analyzer never holds the lock that a build waits
    // for.
    (".vscode/settings.json", "{ \"rust-analyzer.cargo.targetDir\": true }\n"),
];

/// The flags of `init`.
#[derive(clap::Args)]
pub struct InitOptions {
    /// Your email or repository, for the User-Agent; it is written to .cargo/config.toml, which you
    /// commit
    #[arg(long)]
    contact: Option<String>,
    /// The engine's git address [default: this clone's origin, or else this clone]
    #[arg(long, value_name = "URL")]
    engine: Option<String>,
}

/// Creates the whole workspace, or nothing.
pub fn run(directory: &Path, year: Option<Year>, options: InitOptions) -> Result<()> {
    ensure!(
        is_empty_or_missing(directory),
        "{} is not empty; name a new or an empty directory",
        directory.display()
    );
    let contact = options.contact.as_deref().map(str::trim);
    if let Some(contact) = contact {
        check_contact(contact)?;
    }
    let year = match year {
        Some(year) => year,
        None => default_year(Clock::from_env()?.now()?)?,
    };
    let clone = Workspace::locate()?;
    let engine = Engine::resolve(&clone, options.engine.as_deref())?;

    // Ctrl-C also kills the running cargo or git. The signal is deferred until the files are
    // deleted.
    let signal_guard = SignalDeferralGuard::new("`init` to delete its temporary files")?;
    let staging = StagingDirectory::new(directory)?;
    write_files(staging.path(), year, &engine, contact)?;
    print_line(format_args!("Fetching the engine from {}.", engine.url));
    let locked = engine.write_lock_file(&clone, &Workspace { root: staging.path().to_owned() });
    ensure!(!is_shutdown_requested(), "interrupted, so nothing was created");
    locked?;
    let repository = git::run(&staging.nearest_directory, &["rev-parse", "--show-toplevel"]).ok();
    if repository.is_none() {
        git::run(staging.path(), &["init", "--quiet"])?;
    }
    staging.commit()?;
    drop(signal_guard);

    if let Some(repository) = repository
        && !directory.join(".git").exists()
    {
        note(format_args!(
            "the directory is part of the git repository {repository}, so no new one was made. \
             GitHub only runs a workflow that is at the top of a repository"
        ));
    }
    if let Some(failure_reason) = engine.explain_ci_inaccessibility() {
        note(format_args!(
            "{failure_reason}, so CI can't reach it; put a public https address into Cargo.toml"
        ));
    }
    print_line(format_args!(
        "Created a workspace for {year} in {}. Nothing is committed yet.",
        directory.display()
    ));
    if !is_shutdown_requested() {
        let workspace = Workspace { root: std::path::absolute(directory)? };
        // If this fails, the first command builds those crates itself.
        let _ = first_build::copy_xtask_artifacts(&clone, &workspace);
        if io::stderr().is_terminal() {
            first_build::build(&workspace);
        }
    }
    print_next_steps(contact.is_some());
    Ok(())
}

/// A new repository from GitHub contains only `.git`, and macOS may have left its `.DS_Store`.
fn is_empty_or_missing(directory: &Path) -> bool {
    match fs::read_dir(directory) {
        Ok(entries) => entries
            .flatten()
            .all(|entry| entry.file_name() == ".git" || entry.file_name() == ".DS_Store"),
        Err(_) => directory.symlink_metadata().is_err(),
    }
}

fn print_next_steps(has_contact: bool) {
    print_line(
        "Create a file `.env` in that directory, with the cookie named `session` from \
         adventofcode.com:",
    );
    print_line("    AOC_SESSION=...");
    if !has_contact {
        print_line(
            "The site asks that a tool names someone to contact. Add your email or repository too:",
        );
        print_line("    AOC_CONTACT=...");
    }
    print_next_step("go to that directory, and run cargo xtask start 1");
}

/// The newest event or, from November on, the coming one.
fn default_year(now: Timestamp) -> Result<Year> {
    let today = Offset::UTC.to_datetime(now).date();
    (today.year() - i16::from(today.month() < 11)).to_string().parse()
}

fn write_files(root: &Path, year: Year, engine: &Engine, contact: Option<&str>) -> Result<()> {
    let quoted = |text: &str| toml_edit::Value::from(text).to_string();
    let contact = match contact {
        None => String::new(),
        Some(contact) => format!("AOC_CONTACT = {}\n", quoted(contact)),
    };
    for (name, template) in FILES {
        let text = normalize_line_endings(template)
            .replace("%YEAR%", &year.to_string())
            .replace("%RUST%", env!("CARGO_PKG_RUST_VERSION"))
            .replace("%ENGINE%", &quoted(engine.url.as_str()))
            .replace("%CONTACT%", &contact);
        aoc_core::store::write_atomically(&root.join(name), text.as_bytes())?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn default_year_changes_in_november() {
        for (now, year) in [("2026-10-31", "2025"), ("2026-11-01", "2026"), ("2027-01-05", "2026")]
        {
            let now = format!("{now}T12:00:00Z").parse().unwrap();
            assert_eq!(default_year(now).unwrap().to_string(), year);
        }
    }
}
