//! Reads the JSON messages of one `cargo build`.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use aoc_core::text::redact_cookies;
use serde::Deserialize;

use super::{
    build_stamps::{BuildArtifact, read_mtime},
    temp_executable::TempExecutable,
};
use crate::paths::list_files;

/// These crates get no stamps. They are rarely edited, and rebuilding them takes many seconds.
const ENGINE_CRATES: [&str; 5] =
    ["aoc_core", "advent_harness", "advent_protocol", "advent_terminal", "advent_viewer"];

/// The parsed output of one cargo run. A package is local if it is a path dependency.
#[derive(Default)]
pub struct CargoRun {
    /// The compiler's messages, with their colors.
    pub errors: Vec<String>,
    pub warnings: Vec<String>,
    /// The first crate that the compiler suggests adding, with the manifest that lacks it. Later
    /// suggestions are often modules of that crate.
    pub missing_crate: Option<(PathBuf, String)>,
    /// The files that the errors point at, from the workspace's root.
    pub files_with_errors: BTreeSet<PathBuf>,
    /// The directories of the user's own packages, as far as the build got.
    pub directories: BTreeSet<PathBuf>,
    /// Those of them that have a build script.
    pub script_directories: BTreeSet<PathBuf>,
    /// The directories of the engine's packages, if those are local.
    pub engine_directories: BTreeSet<PathBuf>,
    /// The artifacts of the user's own packages.
    pub artifacts: Vec<BuildArtifact>,
    /// The `OUT_DIR` of each build script.
    pub out_dirs: Vec<PathBuf>,
    /// Where the build has put shared libraries.
    pub library_directories: Vec<PathBuf>,
    pub executable: Option<Executable>,
}

/// The linked executable.
pub struct Executable {
    pub path: PathBuf,
    /// Its `main.rs`.
    pub source: PathBuf,
    pub copy: TempExecutable,
}

#[derive(Deserialize)]
#[serde(tag = "reason", rename_all = "kebab-case")]
enum Message {
    CompilerArtifact(Artifact),
    BuildScriptExecuted(ScriptRun),
    #[serde(rename = "compiler-message")]
    Diagnostic {
        manifest_path: PathBuf,
        message: Diagnostic,
    },
    #[serde(other)]
    Other,
}

/// An artifact that cargo has compiled or reused.
#[derive(Deserialize)]
struct Artifact {
    package_id: String,
    manifest_path: PathBuf,
    target: ArtifactTarget,
    filenames: Vec<PathBuf>,
    executable: Option<PathBuf>,
    fresh: bool,
}

#[derive(Deserialize)]
struct ArtifactTarget {
    name: String,
    kind: Vec<String>,
    src_path: PathBuf,
}

/// A build script's output, from this build or an earlier one.
#[derive(Deserialize)]
struct ScriptRun {
    package_id: String,
    out_dir: PathBuf,
    linked_paths: Vec<String>,
    cfgs: Vec<String>,
    env: Vec<(String, String)>,
}

#[derive(Deserialize)]
struct Diagnostic {
    level: String,
    rendered: Option<String>,
    spans: Vec<SourceSpan>,
}

#[derive(Deserialize)]
struct SourceSpan {
    file_name: PathBuf,
}

impl CargoRun {
    /// Parses one line of cargo's stdout. Call it immediately, while cargo still holds its lock.
    pub fn read(&mut self, line: &[u8]) -> Result<()> {
        // Cargo forwards what a procedural macro prints, which is not JSON.
        if !line.starts_with(br#"{"reason":"#) {
            return Ok(());
        }
        match serde_json::from_slice(line).context("cannot read cargo's message")? {
            Message::CompilerArtifact(artifact) => self.read_artifact(artifact)?,
            Message::BuildScriptExecuted(script) => self.read_script_run(script),
            Message::Diagnostic { manifest_path, message } => {
                self.directories.insert(get_parent_directory(&manifest_path));
                if let Some(name) = message.rendered.as_deref().and_then(parse_missing_crate) {
                    self.missing_crate.get_or_insert((manifest_path, name.to_owned()));
                }
                self.read_diagnostic(message);
            }
            Message::Other => {}
        }
        Ok(())
    }

    fn read_artifact(&mut self, artifact: Artifact) -> Result<()> {
        let Artifact { package_id, manifest_path, target, filenames, executable, fresh } = artifact;
        let output = executable
            .as_ref()
            .or(filenames.first())
            .context("cargo's artifact message lists no output file")?;
        if target.kind.iter().any(|kind| kind == "dylib") {
            self.library_directories.push(get_parent_directory(output));
        }
        if !package_id.starts_with("path+") {
            return Ok(());
        }
        let directory = get_parent_directory(&manifest_path);
        if ENGINE_CRATES.contains(&&*target.name) {
            self.engine_directories.insert(directory);
            return Ok(());
        }

        self.artifacts.push(BuildArtifact {
            package: package_id,
            output: output.clone(),
            edition: format!("{:?}", read_mtime(output)),
            is_new: !fresh,
        });
        if target.kind == ["custom-build"] {
            self.script_directories.insert(directory.clone());
        } else if let Some(path) = executable {
            let copy = TempExecutable::new(&path)?;
            self.executable = Some(Executable { path, source: target.src_path, copy });
        }
        self.directories.insert(directory);
        Ok(())
    }

    fn read_script_run(&mut self, script: ScriptRun) {
        let ScriptRun { package_id, out_dir, linked_paths, cfgs, env } = script;
        for linked in &linked_paths {
            // A kind may come first, as in `native=`. Cargo leaves out the system's directories
            // too.
            let directory =
                Path::new(linked.split_once('=').map_or(&**linked, |(_kind, path)| path));
            if directory.starts_with(&out_dir) {
                self.library_directories.push(directory.to_owned());
            }
        }
        // The message doesn't say whether the script has run again. It has if it was compiled again.
        if let Some(compiled) =
            self.artifacts.iter().find(|artifact| artifact.package == package_id)
        {
            let times: BTreeSet<_> =
                list_files(&out_dir, usize::MAX).map(|file| read_mtime(&file)).collect();
            self.artifacts.push(BuildArtifact {
                is_new: compiled.is_new,
                package: package_id,
                output: out_dir.clone(),
                edition: format!("{times:?} {cfgs:?} {env:?}"),
            });
        }
        self.out_dirs.push(out_dir);
    }

    fn read_diagnostic(&mut self, diagnostic: Diagnostic) {
        let rendered = diagnostic.rendered.as_deref().map(redact_cookies);
        match &*diagnostic.level {
            "warning" => self.warnings.extend(rendered),
            "failure-note" => {}
            _ => {
                self.files_with_errors.extend(diagnostic.spans.into_iter().map(|it| it.file_name));
                self.errors.extend(rendered);
            }
        }
    }
}

/// Extracts the crate name from the compiler's `cargo add` suggestion. Only a hint depends on that
/// wording.
fn parse_missing_crate(error: &str) -> Option<&str> {
    let (name, _) = error.split_once("use `cargo add ")?.1.split_once('`')?;
    name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_').then_some(name)
}

fn get_parent_directory(file: &Path) -> PathBuf {
    file.parent().unwrap_or(file).to_owned()
}
