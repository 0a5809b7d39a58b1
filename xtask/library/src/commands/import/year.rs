//! Infers the year of files whose path contains none.

use std::path::Path;

use anyhow::{Result, bail};
use aoc_core::{Year, input};
use toml_edit::DocumentMut;

use super::classify;

/// How many directories, from the given one upward, are checked for a year.
const MAX_ANCESTOR_COUNT: usize = 3;

/// What the names and the settings of `directory` and those above it suggest. They must agree.
pub fn infer_year(directory: &Path) -> Result<Option<Year>> {
    let mut candidates = Vec::new();
    for above in directory.ancestors().take(MAX_ANCESTOR_COUNT) {
        let name = above.file_name().unwrap_or_default().to_string_lossy();
        if let Some(year) = classify::parse_year_in_name(&name) {
            candidates.push((year, format!("the directory name `{name}`")));
        }
    }
    candidates.extend(directory.ancestors().take(MAX_ANCESTOR_COUNT).find_map(read_template_year));
    let Some((year, source)) = candidates.first() else { return Ok(None) };
    if let Some((other, other_source)) = candidates.iter().find(|(other, _)| other != year) {
        bail!("{source} says {year}, but {other_source} says {other}; pass --year");
    }
    Ok(Some(*year))
}

/// fspoettel's template keeps its year in `.cargo/config.toml`.
fn read_template_year(root: &Path) -> Option<(Year, String)> {
    let path = root.join(".cargo/config.toml");
    let config: DocumentMut = input::load(&path).ok()?.parse().ok()?;
    let year = config.get("env")?.get("AOC_YEAR")?.as_str()?.parse().ok()?;
    Some((year, format!("AOC_YEAR in {}", path.display())))
}
