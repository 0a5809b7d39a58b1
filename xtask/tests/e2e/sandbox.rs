//! A temporary workspace for one test.

use std::{
    fs::{self, File},
    ops::Deref,
    path::Path,
};

use crate::{command_output::CommandOutput, test_environment::TestEnvironment};

pub const PUZZLE_FILE: &str = "crates/day09/src/puzzle.rs";
pub const REGISTRY: &str = "crates/runner/src/registry.rs";
pub const RUNNER_MANIFEST: &str = "crates/runner/Cargo.toml";

/// A test environment whose home directory is a workspace with no days.
///
/// The libraries stay where they are, so that they are built once for all tests.
pub struct Sandbox {
    environment: TestEnvironment,
    _lock: Option<File>,
}

impl Sandbox {
    /// For a test that builds. Such tests share a target directory, and so hold a lock.
    pub fn new() -> Self {
        Self { _lock: Some(acquire_lock("dev")), ..Self::for_editing() }
    }

    /// For a test that builds only in release mode, which has its own directory and lock.
    pub fn for_release_builds() -> Self {
        Self { _lock: Some(acquire_lock("release")), ..Self::for_editing() }
    }

    /// For a test that only edits files.
    pub fn for_editing() -> Self {
        let (environment, root) =
            (TestEnvironment::new(), Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap());
        let read_engine_file = |file: &str| fs::read_to_string(root.join(file)).unwrap();
        for file in ["Cargo.lock", ".rustfmt.toml", "crates/runner/src/main.rs"] {
            environment.write(file, read_engine_file(file));
        }

        let mut manifest: toml_edit::DocumentMut = read_engine_file("Cargo.toml").parse().unwrap();
        manifest["workspace"]["members"] = toml_edit::Array::from_iter(["crates/*"]).into();
        for (_, dependency) in
            manifest["workspace"]["dependencies"].as_table_mut().unwrap().iter_mut()
        {
            if let Some(path) = dependency.get("path").and_then(|path| path.as_str()) {
                dependency["path"] = root.join(path).to_str().unwrap().into();
            }
        }
        environment.write("Cargo.toml", manifest.to_string());

        let runner = read_engine_file(RUNNER_MANIFEST);
        let lines = runner.split_inclusive('\n').filter(|line| !line.contains("path = \"../"));
        environment.write(RUNNER_MANIFEST, lines.collect::<String>());
        let list =
            "use advent_harness::Entry;\n\n#[rustfmt::skip]\npub const DAYS: &[Entry] = &[\n];\n";
        environment.write(REGISTRY, list);
        Self { environment, _lock: None }
    }

    /// Adds a day of 2022 with this source.
    pub fn add_day(&self, day: u8, source: &str) {
        self.run_xtask(&format!("new {day}")).expect(0, "Added");
        self.write(&get_crate_path(day, "src/lib.rs"), source);
    }

    pub fn run_git(&self, arguments: &str) -> String {
        run_git(&self.environment, ".", arguments)
    }

    pub fn run_cargo(&self, arguments: &str) -> CommandOutput {
        CommandOutput::capture(self.build_command(env!("CARGO")).args(arguments.split(' ')))
    }
}

impl Deref for Sandbox {
    type Target = TestEnvironment;

    fn deref(&self) -> &TestEnvironment {
        &self.environment
    }
}

/// Waits until no other test is building with that profile.
pub fn acquire_lock(profile: &str) -> File {
    let lock = File::create(format!("{}/{profile}.lock", env!("CARGO_TARGET_TMPDIR"))).unwrap();
    lock.lock().unwrap();
    lock
}

/// What git prints in that directory of the user's home.
pub fn run_git(environment: &TestEnvironment, directory: &str, arguments: &str) -> String {
    let mut git = environment.build_command("git");
    git.args(["-C", directory, "-c", "user.name=a", "-c", "user.email=a@example.com"]);
    CommandOutput::capture(git.args(arguments.split(' '))).expect(0, "").stdout
}

/// A file in the crate of a day of 2022.
pub fn get_crate_path(day: u8, file: &str) -> String {
    format!("crates/day{day:02}/{file}")
}

/// The source of a day whose parts are these expressions of `n`, the number that is its input.
pub fn format_fake_day(day: u8, examples: &str, part1: &str, part2: &str) -> String {
    format!(
        include_str!("fixtures/number.rs.txt"),
        day = day,
        examples = examples,
        part1 = part1,
        part2 = part2
    )
}
