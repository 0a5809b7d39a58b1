//! Builds of a tiny workspace. It has no engine in it, so each takes well under a second.

use std::{
    fs::{self, File},
    process::Command,
    time::SystemTime,
};

use tempfile::TempDir;

use super::{
    build::{Binary, build},
    progress::{Listener, Progress},
    target::Target,
};
use crate::workspace::Workspace;

const SCRIPT: &str = r#"fn main() {
    let out = std::env::var("OUT_DIR").unwrap();
    std::fs::copy("data.txt", out + "/made.txt").unwrap();
    println!("cargo::rerun-if-changed=data.txt");
}"#;

const MAIN: &str = r#"fn main() {
    print!("{} {}", helper::WORD, include_str!(concat!(env!("OUT_DIR"), "/made.txt")));
}"#;

struct TestWorkspace {
    directory: TempDir,
    target: Target,
}

/// Counts the crates that cargo compiles.
#[derive(Default)]
struct CompileCounter(usize);

impl Listener for CompileCounter {
    fn on_event(&mut self, progress: Progress) {
        self.0 += usize::from(matches!(progress, Progress::Step(_)));
    }
}

impl TestWorkspace {
    fn new() -> Self {
        let directory = TempDir::new().unwrap();
        let mut target = Target::new(&Workspace { root: directory.path().into() }, "day", "day");
        target.variables.push(("CARGO_TARGET_DIR", directory.path().join("target").into()));
        let workspace = Self { directory, target };
        let package = |name| format!("[package]\nname = \"{name}\"\nedition = \"2024\"\n");
        let dependency = "[dependencies]\nhelper.path = \"../helper\"\n";
        workspace.write_with_old_mtime(
            "Cargo.toml",
            "[workspace]\nresolver = \"3\"\nmembers = [\"crates/*\"]\n",
        );
        workspace.write_with_old_mtime("crates/helper/Cargo.toml", &package("helper"));
        workspace
            .write_with_old_mtime("crates/helper/src/lib.rs", "pub const WORD: &str = \"fir\";");
        workspace.write_with_old_mtime("crates/day/Cargo.toml", &(package("day") + dependency));
        workspace.write_with_old_mtime("crates/day/build.rs", SCRIPT);
        workspace.write_with_old_mtime("crates/day/data.txt", "one");
        workspace.write_with_old_mtime("crates/day/src/main.rs", MAIN);
        workspace
    }

    /// Writes a file that is older than any build, so that cargo itself sees no change.
    fn write_with_old_mtime(&self, file: &str, text: &str) {
        let path = self.directory.path().join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, text).unwrap();
        let file = File::options().write(true).open(path).unwrap();
        file.set_modified(SystemTime::UNIX_EPOCH).unwrap();
    }

    fn build(&self) -> Binary {
        build(&self.target, &mut CompileCounter::default()).unwrap().expect("it compiles")
    }

    fn run_binary(&self) -> String {
        let binary = self.build();
        String::from_utf8(Command::new(binary.copy.path()).output().unwrap().stdout).unwrap()
    }

    fn assert_rebuilds_for_older_files(&self) {
        assert_eq!(self.run_binary(), "fir one");
        let mut steps = CompileCounter::default();
        build(&self.target, &mut steps).unwrap();
        assert_eq!(steps.0, 0, "nothing has changed, so nothing is built");
        self.write_with_old_mtime("crates/day/data.txt", "two");
        assert_eq!(self.run_binary(), "fir two");
        self.write_with_old_mtime("crates/helper/src/lib.rs", "pub const WORD: &str = \"ivy\";");
        assert_eq!(self.run_binary(), "ivy two");
    }
}

#[test]
fn build_script_works_in_layout_of_newer_cargos() {
    let mut workspace = TestWorkspace::new();
    workspace.target.variables.push(("RUSTC_BOOTSTRAP", "1".into()));
    workspace.target.variables.push(("CARGO_UNSTABLE_BUILD_DIR_NEW_LAYOUT", "true".into()));
    workspace.assert_rebuilds_for_older_files();
}

#[test]
fn build_script_works_with_platform_in_settings() {
    let host = Command::new("rustc").args(["--print", "host-tuple"]).output().unwrap().stdout;
    let host = String::from_utf8(host).unwrap();
    let workspace = TestWorkspace::new();
    workspace
        .write_with_old_mtime(".cargo/config.toml", &format!("build.target = {:?}\n", host.trim()));
    workspace.assert_rebuilds_for_older_files();
}

#[test]
fn error_from_stale_artifact_is_not_reported() {
    let workspace = TestWorkspace::new();
    workspace.build();
    workspace.write_with_old_mtime("crates/helper/src/lib.rs", "pub const NAME: &str = \"elm\";");
    let main = workspace.directory.path().join("crates/day/src/main.rs");
    fs::write(main, MAIN.replace("WORD", "NAME")).unwrap();
    assert_eq!(workspace.run_binary(), "elm one");
}

#[test]
fn lock_file_that_build_writes_is_one_of_its_sources() {
    let workspace = TestWorkspace::new();
    let binary = workspace.build();
    assert_eq!(binary.sources.find_changed_file(), None);
    workspace.write_with_old_mtime("Cargo.lock", "version = 4\n");
    assert!(binary.sources.find_changed_file().unwrap().ends_with("Cargo.lock"));
}

#[test]
fn large_source_is_tracked_by_metadata() {
    let workspace = TestWorkspace::new();
    let dump = workspace.directory.path().join("crates/day/dump.bin");
    File::create(&dump).unwrap().set_len(1 << 26).unwrap();
    let binary = workspace.build();
    let dump = binary.sources.files().find(|file| file.ends_with("dump.bin")).unwrap();
    assert!(binary.sources.contents(dump).unwrap().len() < 1 << 10);
    assert_eq!(binary.sources.find_changed_file(), None);
    File::create(dump).unwrap().set_len(1 << 25).unwrap();
    assert_eq!(binary.sources.find_changed_file(), Some(&**dump));
}

#[test]
fn both_cargo_config_file_names_are_tracked() {
    let workspace = TestWorkspace::new();
    let binary = workspace.build();
    for file in [".cargo/config.toml", ".cargo/config"] {
        workspace.write_with_old_mtime(file, "[env]\n");
        assert!(binary.sources.find_changed_file().unwrap().ends_with(file));
    }
}

#[test]
fn build_script_that_modifies_source_is_reported() {
    let workspace = TestWorkspace::new();
    workspace.write_with_old_mtime(
        "crates/day/build.rs",
        r#"fn main() { std::fs::write("data.txt", "").unwrap() }"#,
    );
    workspace.write_with_old_mtime("crates/day/src/main.rs", "fn main() {}");
    let error = build(&workspace.target, &mut CompileCounter::default()).err().unwrap().to_string();
    assert!(error.contains("data.txt changes during every build"), "{error}");
}
