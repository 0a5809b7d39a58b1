//! Builds a commit and the working tree, without touching either.
//!
//! Both are copied, one after the other, to the same directory under `target/`. Source paths are
//! embedded in a binary and affect its code layout, so only then does equal source give an equal
//! binary.

use std::{
    collections::BTreeMap,
    env::{self, consts::EXE_SUFFIX},
    fs::{self, File},
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, bail};
use aoc_core::{Puzzle, store};
use sha2::{Digest, Sha256};
use walkdir::WalkDir;

use super::checkout;
use crate::{
    execution::{Target, build_with_stderr},
    git,
    output::print_line,
    workspace::{CARGO_CONFIG_FILES, HARNESS, Manifest, Workspace},
};

const DRIVER: &str = "advent-bench";
const DRIVER_SOURCE: &str = include_str!("../../../templates/bench-driver.rs.txt");

/// Each file's bytes, by its path from the workspace's root.
type Tree = BTreeMap<PathBuf, Vec<u8>>;

/// The build directory of `bench`, which is locked for one command at a time.
pub struct BenchBuildDirectory<'a> {
    workspace: &'a Workspace,
    directory: PathBuf,
    _lock: File,
}

impl<'a> BenchBuildDirectory<'a> {
    /// It is an error if the workspace is in no git repository.
    pub fn open(workspace: &'a Workspace) -> Result<Self> {
        git::run(&workspace.root, &["rev-parse", "--git-dir"]).context(
            "`bench` compares with a commit, so the workspace must be in a git repository",
        )?;
        let directory = workspace.query_metadata()?.target_directory.join(DRIVER);
        // This hides the directory from git, even where `target/` is not ignored.
        store::write_atomically(&directory.join(".gitignore"), b"*\n")?;
        Ok(Self { workspace, _lock: store::lock(&directory.join("bench.lock"))?, directory })
    }

    /// The directory's path, for temporary files.
    pub fn directory(&self) -> &Path {
        &self.directory
    }

    /// The day's driver as it was at `revision`. It is kept for the next comparison.
    pub fn build_commit(&self, revision: &str, puzzle: Puzzle) -> Result<PathBuf> {
        let name = format!("{revision}^{{commit}}");
        let commit =
            git::run(&self.workspace.root, &["rev-parse", "--verify", "--end-of-options", &name]);
        let Ok(commit) = commit else {
            bail!(
                "revision `{revision}` not found; commit the day first, or pass --against with an \
             existing revision"
            )
        };
        let cached_path = self
            .directory
            .join(format!("{}{EXE_SUFFIX}", self.compute_cache_key(&commit, puzzle)?));
        if cached_path.exists() {
            print_line(format_args!("Reusing the build of {revision}."));
            return Ok(cached_path);
        }

        let export =
            checkout::export(&self.workspace.root, &commit, &self.directory.join("export"))?;
        let old_workspace = Workspace { root: export.clone() };
        if old_workspace.find_day(puzzle).is_err() {
            bail!("{revision} has no crate for {puzzle}; commit the day first, or pass --against");
        }
        let mut names = Vec::new();
        for file in WalkDir::new(&export) {
            names.push(file?.path().strip_prefix(&export)?.to_owned());
        }
        print_line(format_args!("Building {revision} in release mode."));
        self.build(&export, names, puzzle, cached_path)
            .with_context(|| format!("cannot build {revision}"))
    }

    /// The day's driver as it is now, from every file that git doesn't ignore.
    pub fn build_working_tree(&self, puzzle: Puzzle) -> Result<PathBuf> {
        let root = &self.workspace.root;
        let mut names = checkout::list_working_files(root)?;
        names.retain(|name| !name.starts_with("target"));
        print_line("Building the working tree in release mode.");
        let cached_path = self.directory.join(format!("now{EXE_SUFFIX}"));
        self.build(root, names, puzzle, cached_path).context("cannot build the working tree")
    }

    /// Returns a cache key that covers all inputs of a commit's build.
    fn compute_cache_key(&self, commit: &str, puzzle: Puzzle) -> Result<String> {
        let cargo = self.workspace.create_cargo_command("build");
        let version = Command::new(cargo.get_program()).arg("-V").output()?.stdout;
        let flags = env::var_os("RUSTFLAGS");
        let key_material =
            format!("{puzzle} {version:?} {flags:?} {CARGO_CONFIG_FILES:?} {DRIVER_SOURCE}");
        let digest = format!("{:x}", Sha256::digest(key_material));
        Ok(format!("{commit}-{}", &digest[..8]))
    }

    /// Builds the files with these `names` under `root`, and copies the executable to
    /// `cached_path`.
    fn build(
        &self,
        root: &Path,
        names: Vec<PathBuf>,
        puzzle: Puzzle,
        cached_path: PathBuf,
    ) -> Result<PathBuf> {
        let source = Workspace { root: root.to_owned() };
        let day = source.find_day(puzzle)?;
        let mut files = Tree::new();
        for name in names.into_iter().filter(|name| root.join(name).is_file()) {
            files.insert(name.clone(), fs::read(root.join(name))?);
        }
        // The driver replaces the harness, which would take a minute to build.
        let mut manifest: Manifest = source.load_manifest(&day.directory.join("Cargo.toml"))?;
        manifest.remove(HARNESS)?;
        files.insert(day.directory.join("Cargo.toml"), manifest.to_string().into());
        let driver = DRIVER_SOURCE.replace("%SOLUTION%", &day.solution);
        files.insert(day.directory.join(format!("src/bin/{DRIVER}.rs")), driver.into());

        let tree = Workspace { root: self.directory.join("tree") };
        sync_directory(&tree.root, &files)?;
        let mut target = Target::new(&tree, &day.name, DRIVER);
        target.is_release = true;
        target.variables.push(("CARGO_TARGET_DIR", self.directory.join("target").into()));
        // From within the workspace, cargo would read the working tree's settings for both sides.
        target.directory = self.workspace.root.parent().unwrap_or(&self.workspace.root).to_owned();
        if let Some(own) =
            CARGO_CONFIG_FILES.iter().map(|file| tree.path(file)).find(|it| it.is_file())
        {
            target.config.push(own.into());
        }
        let program = build_with_stderr(&target)?.context("see the error above")?.copy;
        // Copying and then renaming ensures that a kill leaves no partial executable in the cache.
        let copy = self.directory.join("copy");
        fs::copy(program.path(), &copy)?;
        store::rename(&copy, &cached_path)?;
        Ok(cached_path)
    }
}

/// Makes `directory` contain exactly `files`, plus its `target`. Unchanged files keep their
/// modification times, so that cargo doesn't rebuild them.
fn sync_directory(directory: &Path, files: &Tree) -> Result<()> {
    for entry in WalkDir::new(directory).min_depth(1).contents_first(true).into_iter().flatten() {
        if entry.path().starts_with(directory.join("target")) {
            continue;
        }
        if entry.file_type().is_dir() {
            // This only succeeds for an empty one, which under `crates/` would stop the build.
            let _ = fs::remove_dir(entry.path());
        } else if !files.contains_key(entry.path().strip_prefix(directory)?) {
            fs::remove_file(entry.path())?;
        }
    }
    for (name, bytes) in files {
        let path = directory.join(name);
        if !fs::read(&path).is_ok_and(|old| old == *bytes) {
            fs::create_dir_all(path.parent().unwrap_or(directory))?;
            fs::write(path, bytes)?;
        }
    }
    Ok(())
}
