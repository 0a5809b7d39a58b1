//! A crate's `Cargo.toml`, edited with its comments and layout kept.

use std::{fmt, str::FromStr};

use anyhow::{Context, Error, Result};
use aoc_core::Puzzle;
use toml_edit::{DocumentMut, InlineTable, Item, Table, TableLike};

/// The package that a day's `main.rs` needs.
pub const HARNESS: &str = "advent-harness";

/// Parse one from its text, and print it to get the text back.
pub struct Manifest(DocumentMut);

impl Manifest {
    /// The package's name.
    pub fn package_name(&self) -> Option<&str> {
        self.0.get("package")?.get("name")?.as_str()
    }

    /// The puzzle that the package is for.
    pub fn get_puzzle(&self) -> Option<Puzzle> {
        let date = self.0.get("package")?.get("metadata")?.get("advent")?;
        let number = |key| Some(date.get(key)?.as_integer()?.to_string());
        Puzzle::new(number("year")?.parse().ok()?, number("day")?.parse().ok()?).ok()
    }

    /// Adds what a day's manifest must have, where that is missing: the harness, and its date.
    pub fn add_required_keys(&mut self, puzzle: Puzzle) -> Result<()> {
        let mut from_workspace = InlineTable::from_iter([("workspace", true)]);
        from_workspace.set_dotted(true);
        self.add(HARNESS, from_workspace)?;

        let package = self.0.get_mut("package").and_then(Item::as_table_like_mut);
        let mut dotted = Table::new();
        dotted.set_dotted(true);
        let metadata = package.context("the manifest has no [package]")?.entry("metadata");
        let metadata = metadata.or_insert(dotted.into()).as_table_like_mut();
        let year = i64::from(u16::from(puzzle.year()));
        let day = i64::from(u8::from(puzzle.day()));
        let date = toml_edit::value(InlineTable::from_iter([("year", year), ("day", day)]));
        metadata
            .context("expected the package's `metadata` to be a table")?
            .entry("advent")
            .or_insert(date);
        Ok(())
    }

    /// The dependency that has this name, or that Rust code calls by it.
    pub fn find_dependency(&self, name: &str) -> Option<String> {
        let dependencies = self.0.get("dependencies")?.as_table_like()?;
        // Hash lookups cover the usual spellings, so that listing all days takes linear time.
        let mut spellings = [name.to_owned(), name.replace('_', "-")].into_iter();
        spellings.find(|key| dependencies.contains_key(key)).or_else(|| {
            let mut keys = dependencies.iter().map(|(key, _)| key);
            keys.find(|key| key.replace('-', "_") == name.replace('-', "_")).map(str::to_owned)
        })
    }

    /// The dependency's `path`, as it is written.
    pub fn get_dependency_path(&self, dependency: &str) -> Option<&str> {
        self.0.get("dependencies")?.get(dependency)?.get("path")?.as_str()
    }

    /// A setting of the `[workspace]` table, such as `["package", "version"]`.
    pub fn get_workspace_setting(&self, keys: &[&str]) -> Option<&str> {
        keys.iter().try_fold(self.0.get("workspace")?, |table, key| table.get(key))?.as_str()
    }

    /// The names under `[workspace.dependencies]`.
    pub fn workspace_dependencies(&self) -> Vec<String> {
        let table = self.0.get("workspace").and_then(|it| it.get("dependencies")?.as_table_like());
        table.iter().flat_map(|table| table.iter()).map(|(name, _)| name.to_owned()).collect()
    }

    /// Adds a sibling crate. Packaging needs its `version` beside its path.
    pub fn add_sibling(&mut self, name: &str, version: Option<&str>) -> Result<()> {
        let mut fields = InlineTable::new();
        fields.insert("path", format!("../{name}").into());
        if let Some(version) = version {
            fields.insert("version", version.into());
        }
        self.add(name, fields)
    }

    /// Drops a dependency, if it is there.
    pub fn remove(&mut self, name: &str) -> Result<()> {
        self.get_dependencies_mut()?.remove(name);
        Ok(())
    }

    fn add(&mut self, name: &str, fields: InlineTable) -> Result<()> {
        if self.find_dependency(name).is_none() {
            let dependencies = self.get_dependencies_mut()?;
            dependencies.insert(name, toml_edit::value(fields));
            dependencies.sort_values();
        }
        Ok(())
    }

    fn get_dependencies_mut(&mut self) -> Result<&mut dyn TableLike> {
        let table = self.0.get_mut("dependencies").and_then(Item::as_table_like_mut);
        table.context("the manifest has no [dependencies]")
    }
}

impl FromStr for Manifest {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(Self(text.parse()?))
    }
}

impl fmt::Display for Manifest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
