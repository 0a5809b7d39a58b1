//! Runs cargo on the workspace.

use std::{
    env,
    process::{Command, Stdio},
};

use anyhow::Result;
use aoc_core::settings::remove_cookie_variables;

use super::{metadata::Metadata, root::Workspace};

impl Workspace {
    /// A cargo command on this workspace.
    pub fn create_cargo_command(&self, subcommand: &str) -> Command {
        let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
        cargo.args([subcommand, "--manifest-path"]).arg(self.root.join("Cargo.toml"));
        // Cargo must not consume input that the user has typed ahead for the shell.
        cargo.stdin(Stdio::null());
        remove_cookie_variables(&mut cargo);
        // `cargo xtask` sets these for our own package. Some build scripts watch them, and would
        // run again as soon as the user calls cargo without them.
        for (name, _) in env::vars_os() {
            let text = name.to_string_lossy();
            if text.starts_with("CARGO_PKG_") || text.starts_with("CARGO_MANIFEST_") {
                cargo.env_remove(&name);
            }
        }
        cargo
    }

    /// Runs `cargo metadata` for the workspace's own packages.
    pub fn query_metadata(&self) -> Result<Metadata> {
        let mut cargo = self.create_cargo_command("metadata");
        cargo.current_dir(&self.root);
        Metadata::query(cargo)
    }

    /// Returns the package name for the crate that code calls `name`, if the workspace lists or
    /// contains it. With another spelling, `cargo add` would fetch an unrelated crate.
    pub fn find_package_name(&self, name: &str) -> Option<String> {
        let is_it = |known: &String| known.replace('-', "_") == name;
        let listed = self.load_manifest("Cargo.toml".as_ref()).ok()?.workspace_dependencies();
        if let Some(spelling) = listed.into_iter().find(is_it) {
            return Some(spelling);
        }
        self.query_metadata().ok()?.packages.into_iter().map(|package| package.name).find(is_it)
    }
}
