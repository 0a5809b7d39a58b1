//! Which binary to build, and the cargo commands for it.

use std::{
    collections::BTreeSet,
    ffi::OsString,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Result, ensure};

use crate::{
    output::format_xtask_command,
    workspace::{CARGO_CONFIG_FILES, DayCrate, Metadata, Workspace},
};

/// The lock file's path, relative to the workspace root. A build may write it.
pub const LOCK_FILE: &str = "Cargo.lock";

/// A binary to build.
#[derive(Clone)]
pub struct Target {
    pub workspace: Workspace,
    pub package: String,
    pub binary: String,
    pub is_release: bool,
    /// For cargo's `--config`: each is a setting, or a file of them.
    pub config: Vec<OsString>,
    /// Variables to set for cargo.
    pub variables: Vec<(&'static str, OsString)>,
    /// Cargo's working directory, which determines the configuration files that it reads.
    pub directory: PathBuf,
    /// The files that an earlier build read. Knowing those outside `crates/` avoids a second
    /// attempt.
    pub known_files: BTreeSet<PathBuf>,
}

impl Target {
    /// Creates the target for `binary` in `package`.
    pub fn new(workspace: &Workspace, package: &str, binary: &str) -> Self {
        Self {
            workspace: workspace.clone(),
            package: package.to_owned(),
            binary: binary.to_owned(),
            is_release: false,
            config: Vec::new(),
            variables: Vec::new(),
            directory: workspace.root.clone(),
            known_files: BTreeSet::new(),
        }
    }

    /// The day's own binary.
    pub fn for_day(workspace: &Workspace, day: &DayCrate) -> Result<Self> {
        let main = day.main_file();
        ensure!(
            workspace.path(&main).exists(),
            "there is no {}; `{}` adds it",
            main.display(),
            format_xtask_command("new", day.puzzle)
        );
        Ok(Self::new(workspace, &day.name, &day.name))
    }

    /// Forces overflow checks on, regardless of the profiles, because a wrapped sum looks like any
    /// other answer. Compiler flags can still disable them, which only the built program can
    /// detect.
    pub fn with_overflow_checks(mut self) -> Self {
        for profile in ["dev", "release"] {
            let own = format!("profile.{profile}.package.{}", self.package);
            self.config.push(format!("profile.{profile}.overflow-checks=true").into());
            self.config.push(format!("{own}.overflow-checks=true").into());
        }
        self
    }

    /// Lists the workspace's files that configure the build.
    pub fn list_config_files(&self) -> impl Iterator<Item = PathBuf> {
        let files = ["Cargo.toml", LOCK_FILE].into_iter().chain(CARGO_CONFIG_FILES);
        files.map(|file| self.workspace.path(file))
    }

    /// The plain `cargo build`.
    pub fn build_command(&self) -> Command {
        let mut cargo = self.cargo_with_profile("build");
        cargo.args(["--package", &self.package, "--bin", &self.binary]);
        cargo
    }

    /// The `cargo clean` for these packages, after a build that may have made a `program`.
    pub fn clean_command(
        &self,
        packages: &BTreeSet<String>,
        program: Option<&Path>,
    ) -> Result<Command> {
        let mut cargo = self.cargo_with_profile("clean");
        for package in packages {
            cargo.args(["--package", package]);
        }
        let Some(program) = program else { return Ok(cargo) };
        // Before Rust 1.97, `clean` ignores the setting `build.target`. The program's path shows it.
        let target_directory = Metadata::query(self.create_command("metadata"))?.target_directory;
        if let Ok(within) = program.strip_prefix(target_directory)
            && let [platform, _profile, _file] = within.iter().collect::<Vec<_>>()[..]
        {
            cargo.arg("--target").arg(platform);
        }
        Ok(cargo)
    }

    fn cargo_with_profile(&self, subcommand: &str) -> Command {
        let mut cargo = self.create_command(subcommand);
        if self.is_release {
            cargo.arg("--release");
        }
        cargo
    }

    fn create_command(&self, subcommand: &str) -> Command {
        let mut cargo = self.workspace.create_cargo_command(subcommand);
        for setting in &self.config {
            cargo.arg("--config").arg(setting);
        }
        cargo.envs(self.variables.clone()).current_dir(&self.directory);
        cargo
    }
}
