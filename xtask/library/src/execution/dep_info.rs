//! Reads the `.d` file that cargo writes beside a finished program.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};

/// Returns the sources of `program`, and the paths that its build scripts declare. A relative path
/// is resolved against `root`.
pub fn read_dep_info(program: &Path, root: &Path) -> Result<Vec<PathBuf>> {
    let list = program.with_extension("d");
    let cannot = || format!("cannot read cargo's list of the day's sources, {}", list.display());
    let rule = fs::read_to_string(&list).with_context(cannot)?;
    // It is in the syntax of make, where `\ ` is a space within a name.
    let (_, files) = rule.trim_end().split_once(": ").with_context(cannot)?;
    let files = files.replace("\\ ", "\n");
    Ok(files.split(' ').map(|file| root.join(file.replace('\n', " "))).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn list_that_is_missing_or_empty_is_error() {
        let directory = tempfile::tempdir().unwrap();
        let (program, root) = (directory.path().join("day01"), Path::new("root"));
        assert!(read_dep_info(&program, root).is_err());
        fs::write(program.with_extension("d"), "day01: \n").unwrap();
        assert!(read_dep_info(&program, root).is_err());
        fs::write(program.with_extension("d"), "day01: a.rs b\\ c.txt\n").unwrap();
        assert_eq!(
            read_dep_info(&program, root).unwrap(),
            [root.join("a.rs"), root.join("b c.txt")]
        );
    }
}
