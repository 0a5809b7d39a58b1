//! The fields of `cargo metadata` that the xtask uses.

use std::{path::PathBuf, process::Command};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

/// The output of `cargo metadata`.
#[derive(Deserialize)]
pub struct Metadata {
    pub packages: Vec<Package>,
    pub target_directory: PathBuf,
}

impl Metadata {
    /// Runs this `cargo metadata`, for the workspace's own packages.
    pub fn query(mut cargo: Command) -> Result<Self> {
        let output = cargo.args(["--quiet", "--no-deps", "--format-version", "1"]).output();
        let output = output.context("cannot run cargo")?;
        ensure!(output.status.success(), String::from_utf8_lossy(&output.stderr).into_owned());
        Ok(serde_json::from_slice(&output.stdout)?)
    }
}

/// A member of the workspace.
#[derive(Deserialize)]
pub struct Package {
    pub name: String,
    dependencies: Vec<Dependency>,
}

#[derive(Deserialize)]
struct Dependency {
    name: String,
}

impl Package {
    /// Whether it depends on the package with this name.
    pub fn uses(&self, name: &str) -> bool {
        self.dependencies.iter().any(|dependency| dependency.name == name)
    }
}
