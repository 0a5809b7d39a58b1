//! Where a new workspace gets the engine from, and at which commit.

use std::{fs, path::Path};

use advent_terminal::note;
use anyhow::{Context, Result, anyhow, ensure};
use url::Url;

use super::git_url::{apply_url_rewrites, normalize_url};
use crate::{git, workspace::Workspace};

/// A git repository that contains the engine.
pub struct Engine {
    /// It never contains a password or a token.
    pub url: Url,
    /// The commit that this command was run from, if that is the engine's.
    commit: Option<String>,
}

impl Engine {
    /// The `given` address, or else the one that `clone` came from, or else `clone` itself.
    pub fn resolve(clone: &Workspace, given: Option<&str>) -> Result<Self> {
        let manifest = clone.load_manifest("Cargo.toml".as_ref())?;
        // A workspace that `init` made passes on its own engine.
        let inherited = manifest.get_workspace_setting(&["dependencies", "aoc-core", "git"]);
        let run_git = |arguments: &[&str]| git::run(&clone.root, arguments).ok();
        let commit =
            if inherited.is_some() { None } else { run_git(&["rev-parse", "--verify", "HEAD"]) };
        let origin =
            inherited.map(str::to_owned).or_else(|| run_git(&["remote", "get-url", "origin"]));
        let url = match (given, origin) {
            (Some(given), _) => {
                normalize_url(&apply_url_rewrites(given, &clone.root), Path::new("."))?
            }
            (None, Some(origin)) => normalize_url(&origin, &clone.root)?,
            (None, None) => {
                ensure!(
                    commit.is_some(),
                    "this directory is not a git clone; name the engine with --engine URL"
                );
                normalize_url(".", &clone.root)?
            }
        };
        Ok(Self { url, commit })
    }

    /// Why CI can't fetch it, if it can't.
    pub fn explain_ci_inaccessibility(&self) -> Option<&'static str> {
        match self.url.scheme() {
            "file" => Some("the engine is a directory on this machine"),
            scheme if scheme.contains("ssh") => Some("the engine's address needs your SSH key"),
            _ => None,
        }
    }

    /// Writes the `new` workspace's lock file, with the versions that `clone` has.
    pub fn write_lock_file(&self, clone: &Workspace, new: &Workspace) -> Result<()> {
        if let Ok(versions) = fs::read(clone.root.join("Cargo.lock")) {
            fs::write(new.root.join("Cargo.lock"), versions)?;
        }
        let update = |arguments: &[&str]| -> Result<()> {
            let mut cargo = new.create_cargo_command("update");
            // From there, so that cargo reads that workspace's settings.
            cargo.current_dir(&new.root).arg("--quiet").args(arguments);
            // With cargo's three retries, a mistyped address takes 11 s to reject.
            let output = cargo.env("CARGO_NET_RETRY", "1").output().context("cannot run cargo")?;
            ensure!(
                output.status.success(),
                String::from_utf8_lossy(&output.stderr).trim().to_owned()
            );
            Ok(())
        };
        update(&["--workspace"]).map_err(|error| {
            anyhow!(
                "cannot get the engine from {}; --engine names another address\n{error}",
                self.url
            )
        })?;
        if let Some(commit) = &self.commit
            && update(&["aoc-core", "--precise", commit]).is_err()
        {
            note("that address lacks this clone's commit, so the engine is at its newest one");
        }
        Ok(())
    }
}
