//! Builds a binary, and repeats the build until it matches the current sources.

use std::{
    collections::BTreeSet,
    fs::{self, File, TryLockError},
    path::{Path, PathBuf},
    sync::Arc,
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, bail};

use super::{
    build_stamps::{Freshness, Stamps},
    cargo_messages::CargoRun,
    cargo_process::run_cargo,
    progress::{BuildReport, Listener, Progress, StderrListener},
    snapshot::Snapshot,
    sources::{PreBuildMetadata, Sources},
    target::Target,
    temp_executable::TempExecutable,
    windows::format_running_program_hint,
};
use crate::{paths::display_path, workspace::Workspace};

/// A wait for another build is reported after this delay.
const LOCK_NOTICE_DELAY: Duration = Duration::from_millis(300);

/// A second attempt is normal after plain `cargo build`, and a third after a save during the first.
const MAX_BUILD_ATTEMPTS: usize = 6;

/// A program that has been built.
pub struct Binary {
    pub copy: TempExecutable,
    /// The directories of the shared libraries that were built for it.
    pub library_directories: Vec<PathBuf>,
    pub sources: Arc<Snapshot>,
}

/// Like [`build`], with the progress and the compiler's messages on stderr.
pub fn build_with_stderr(target: &Target) -> Result<Option<Binary>> {
    build(target, &mut StderrListener::default())
}

/// Builds `target`. Returns `None` if it doesn't compile.
pub fn build(target: &Target, listener: &mut dyn Listener) -> Result<Option<Binary>> {
    let workspace = &target.workspace;
    let _lock = acquire_build_lock(&workspace.path("target"), listener)?;
    let stamps = Stamps(workspace.path("target/advent-stamps"));
    let mut known_files = target.known_files.clone();
    known_files.extend(target.list_config_files());
    let mut failure_reason = String::new();

    for _ in 0..MAX_BUILD_ATTEMPTS {
        let before = PreBuildMetadata::capture(&known_files, &workspace.path("crates"));
        let run = run_build(target, listener)?;
        let has_failed = run.executable.is_none();
        let Sources { own, engine } = Sources::from_run(&run, &workspace.root)?;
        let files: BTreeSet<_> = own.iter().cloned().chain(target.list_config_files()).collect();
        let snapshot = Snapshot::capture(&(&files | &engine));
        let possibly_stale = find_possibly_stale_packages(&run, &stamps);

        // A failed build gives no answer to submit, so its sources need less verification.
        let is_unverified =
            |file: &Path| before.was_modified(file) || !(has_failed || before.contains(file));
        if let Some(file) = files.iter().find(|file| is_unverified(file)) {
            failure_reason = format!(
                "{} changes during every build; a build script should only write into OUT_DIR",
                display_path(file)
            );
            known_files.extend(files);
            continue;
        }
        if !has_failed {
            stamps.write(&run.artifacts, &own, &snapshot)?;
        }
        if possibly_stale.is_empty() {
            return Ok(report_build(workspace, run, snapshot, listener));
        }
        clean(target, &run, &possibly_stale, listener)?;
        for artifact in run.artifacts.iter().filter(|it| possibly_stale.contains(&it.package)) {
            stamps.remove(artifact);
        }
        failure_reason =
            "`cargo clean` doesn't remove its old build, or another cargo replaces it".into();
    }
    bail!("cannot build {} from its current sources: {failure_reason}", target.package)
}

/// Returns the packages that cargo reused, and that may have been built from other sources.
fn find_possibly_stale_packages(run: &CargoRun, stamps: &Stamps) -> BTreeSet<String> {
    let mut possibly_stale = BTreeSet::new();
    for artifact in run.artifacts.iter().filter(|artifact| !artifact.is_new) {
        let is_possibly_stale = match stamps.check_freshness(artifact) {
            Freshness::Current => false,
            Freshness::Stale => true,
            // A failed build writes no stamps, so these would be cleaned again on every save.
            Freshness::Unknown => run.executable.is_some(),
        };
        if is_possibly_stale {
            possibly_stale.insert(artifact.package.clone());
        }
    }
    possibly_stale
}

fn report_build(
    workspace: &Workspace,
    run: CargoRun,
    sources: Snapshot,
    listener: &mut dyn Listener,
) -> Option<Binary> {
    let fix_hint = suggest_cargo_add(workspace, &run);
    let CargoRun { errors, warnings, directories, library_directories, executable, .. } = run;
    let sources = Arc::new(sources);
    let has_failed = executable.is_none();
    let report = BuildReport {
        has_failed,
        errors,
        warnings,
        fix_hint,
        sources: sources.clone(),
        directories,
    };
    listener.on_event(Progress::Built(Box::new(report)));
    Some(Binary { copy: executable?.copy, library_directories, sources })
}

/// Suggests `cargo add -p`, because the compiler's own `cargo add` fails at the workspace root.
fn suggest_cargo_add(workspace: &Workspace, run: &CargoRun) -> Option<String> {
    let (manifest, name) = run.missing_crate.as_ref()?;
    let manifest = workspace.load_manifest(manifest).ok()?;
    let package = manifest.package_name()?;
    let name = workspace.find_package_name(name).unwrap_or(name.clone());
    Some(format!("If {name} is a crate, add it with `cargo add -p {package} {name}`."))
}

/// Serializes builds. Otherwise one command would treat another's new artifacts as stale.
fn acquire_build_lock(directory: &Path, listener: &mut dyn Listener) -> Result<File> {
    fs::create_dir_all(directory)?;
    let lock = File::create(directory.join("build.lock"))?;
    let mut unreported_since = Some(Instant::now());
    loop {
        match lock.try_lock() {
            Ok(()) => return Ok(lock),
            Err(TryLockError::WouldBlock) => listener.check_cancelled()?,
            Err(TryLockError::Error(error)) => return Err(error).context("cannot lock target"),
        }
        if unreported_since.take_if(|since| since.elapsed() > LOCK_NOTICE_DELAY).is_some() {
            listener.on_event(Progress::Blocked);
        }
        thread::sleep(Duration::from_millis(2));
    }
}

fn run_build(target: &Target, listener: &mut dyn Listener) -> Result<CargoRun> {
    let mut cargo = target.build_command();
    cargo.args(["--message-format", "json-diagnostic-rendered-ansi"]);
    let mut run = CargoRun::default();
    if let Some(output_text) = run_cargo(cargo, listener, &mut |line| run.read(line))? {
        run.executable = None;
        if run.errors.is_empty() {
            run.errors.push(output_text);
        }
        if let Some(hint) =
            run.errors.iter().find_map(|it| format_running_program_hint(it, &target.binary))
        {
            run.errors.insert(0, hint);
        }
    }
    Ok(run)
}

/// Runs `cargo clean` for `packages`.
fn clean(
    target: &Target,
    run: &CargoRun,
    packages: &BTreeSet<String>,
    listener: &mut dyn Listener,
) -> Result<()> {
    let program = run.executable.as_ref().map(|executable| executable.path.as_path());
    let cargo = target.clean_command(packages, program)?;
    let Some(output_text) = run_cargo(cargo, listener, &mut |_| Ok(()))? else { return Ok(()) };
    match format_running_program_hint(&output_text, &target.binary) {
        Some(hint) => bail!(hint),
        None => bail!("`cargo clean` failed for the day\n{output_text}"),
    }
}
