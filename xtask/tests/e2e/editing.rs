//! `new` and `remove`, as edits of the workspace.

use std::{fs, thread};

use crate::{
    command_output::CommandOutput,
    sandbox::{REGISTRY, RUNNER_MANIFEST, Sandbox, acquire_lock, get_crate_path},
};

#[test]
fn new_adds_only_what_is_missing() {
    let sandbox = Sandbox::for_editing();
    sandbox.run_xtask("new 9").expect(0, "Added");
    let files = [REGISTRY, RUNNER_MANIFEST];
    let before = files.map(|file| sandbox.read(file));
    sandbox.run_xtask("new 9").expect(0, "already set up");
    assert_eq!(files.map(|file| sandbox.read(file)), before);

    sandbox.write(REGISTRY, "// The list is gone.\n");
    sandbox.run_xtask("new 10").expect(1, "cannot edit crates/runner/src/registry.rs");
    sandbox.run_cargo("metadata --no-deps --format-version 1").expect(0, "day09");
    assert!(!sandbox.path("crates/day10").exists() && sandbox.read(RUNNER_MANIFEST) == before[1]);

    sandbox.write(REGISTRY, &before[0]);
    sandbox.write(&get_crate_path(10, "src/lib.rs"), "// mine");
    sandbox.run_xtask("new 10").expect(0, "Added");
    sandbox.run_xtask("new 10").expect(0, "already set up");
    assert_eq!(sandbox.read(&get_crate_path(10, "src/lib.rs")), "// mine");
    assert_eq!(sandbox.read(REGISTRY).matches("Day10").count(), 1);
    assert!(sandbox.read("Cargo.lock").contains("name = \"day10"));
}

#[test]
fn concurrent_edits_are_serialized_and_keep_line_endings() {
    let sandbox = &Sandbox::for_editing();
    for file in [REGISTRY, RUNNER_MANIFEST] {
        sandbox.write(file, sandbox.read(file).replace("\r\n", "\n").replace('\n', "\r\n"));
    }
    let ignored_files = [".advent-staged-crate/src/lib.rs", "crates/runner/src/.advent-staged-x"];
    ignored_files.iter().for_each(|file| sandbox.write(file, "left by a killed command"));
    thread::scope(|scope| {
        for day in 10..14 {
            scope.spawn(move || sandbox.run_xtask(&format!("new {day}")).expect(0, "Added"));
        }
    });
    for text in [REGISTRY, RUNNER_MANIFEST].map(|file| sandbox.read(file)) {
        assert!((10..14).all(|day| text.contains(&format!("day{day}"))), "{text}");
        assert!(!text.replace("\r\n", "").contains('\n'), "{text:?}");
    }
    assert!(ignored_files.iter().all(|file| !sandbox.path(file).exists()));
}

#[test]
fn new_default_year_leaves_short_names_where_they_are() {
    let sandbox = Sandbox::for_editing();
    let new = |year, arguments| {
        CommandOutput::capture(sandbox.build_xtask_command(arguments).env("AOC_YEAR", year))
    };
    new("2021", "new 1").expect(0, "day01 for 2021 day 1.\nNext: cargo xtask start 1\n");
    new("2023", "new 2").expect(0, "day02-2023 for");
    new("2023", "new 3 --year 2021")
        .expect(0, "day03 for 2021 day 3.\nNext: cargo xtask start 3 --year 2021");
    new("soon", "new 4").expect(2, "AOC_YEAR is `soon`");
    new("soon", "new 4 --year 2021").expect(0, "day04 for 2021 day 4");
}

#[test]
fn remove_reverts_new_and_protects_uncommitted_files() {
    let sandbox = Sandbox::for_editing();
    let git = |arguments: &str| _ = sandbox.run_git(arguments);
    let files = [REGISTRY, RUNNER_MANIFEST];
    let before = files.map(|file| sandbox.read(file));
    sandbox.write("inputs/2022/day07.txt", "1\n");
    sandbox.run_xtask("new 7").expect(0, "Added");
    sandbox.run_xtask("remove 7").expect(0, "Removed");
    sandbox.run_xtask("remove 7").expect(0, "has no crate");
    assert_eq!(files.map(|file| sandbox.read(file)), before);

    sandbox.add_day(7, "// mine");
    sandbox.run_xtask("remove 7").expect(1, "lib.rs; commit that first, or pass --force");
    sandbox.write(".jj/repo", "");
    sandbox.run_xtask("remove 7").expect(1, "this jujutsu repository has no .git");
    ["init", "add crates", "commit -m mine"].into_iter().for_each(git);
    sandbox.write(&get_crate_path(7, "notes.md"), "an idea");
    sandbox.run_xtask("remove 7").expect(1, "notes.md; commit");
    ["add crates", "commit -m notes"].into_iter().for_each(git);
    sandbox.write(&get_crate_path(7, "src/lib.rs"), "// newer");
    sandbox.run_xtask("remove 7").expect(1, "lib.rs; commit");
    git("update-index --skip-worktree crates/day07/src/lib.rs");
    sandbox.run_xtask("remove 7").expect(1, "lib.rs; commit");
    git("update-index --no-skip-worktree crates/day07/src/lib.rs");
    git("checkout crates");

    sandbox.add_day(8, "// mine too");
    let manifest = get_crate_path(8, "Cargo.toml");
    sandbox.write(&manifest, sandbox.read(&manifest) + "day07 = { path = \"../day07\" }\n");
    sandbox.run_xtask("remove 7 --force").expect(1, "day08 depends on day07");
    sandbox.run_xtask("remove 8 --force").expect(0, "Removed");
    sandbox.run_xtask("remove 7").expect(0, "Removed");
    assert!(
        !sandbox.path("crates/day07").exists() && !sandbox.read("Cargo.lock").contains("day07")
    );
    assert_eq!(sandbox.read("inputs/2022/day07.txt"), "1\n");
    let _lock = acquire_lock("dev");
    // Another test may have built a runner since this one's was written.
    sandbox.write(REGISTRY, sandbox.read(REGISTRY));
    sandbox.run_cargo("run --locked").expect(1, "2022 has no days yet");
}

#[test]
fn user_template_overrides_built_in_files() {
    let sandbox = Sandbox::for_editing();
    sandbox.write("template/src/lib.rs", "// %YEAR%/%DAY% {name}\r\nsolution!(%TYPE%);");
    sandbox.write("template/NOTES.md", "# %NAME%\n");
    sandbox.write("template/sketch.png", b"\x89PNG\r\n\xff");
    sandbox.write("template/scratch.txt", "\n");
    sandbox.write("template/src/lib.rs~", "older");
    sandbox.run_xtask("new 3").expect(0, "Added");
    assert_eq!(
        fs::read(sandbox.path(&get_crate_path(3, "sketch.png"))).unwrap(),
        b"\x89PNG\r\n\xff"
    );
    assert_eq!(sandbox.read(&get_crate_path(3, "scratch.txt")), "\n");
    assert!(!sandbox.path(&get_crate_path(3, "src/lib.rs~")).exists());
    assert_eq!(
        sandbox.read(&get_crate_path(3, "src/lib.rs")),
        "// 2022/3 {name}\nsolution!(Day03);\n"
    );
    assert_eq!(sandbox.read(&get_crate_path(3, "NOTES.md")), "# day03\n");
    sandbox.run_xtask("remove 3").expect(0, "Removed");
}

#[test]
fn new_day_that_would_break_workspace_changes_nothing() {
    let sandbox = Sandbox::for_editing();
    let files = [REGISTRY, RUNNER_MANIFEST, "Cargo.lock"];
    let before = files.map(|file| sandbox.read(file));
    for (manifest, cause) in [
        ("[package]\nname = \"day\"\n[dependencies]\n", "%NAME%"),
        ("[package]\nname = \"%NAME%\"\n[dependencies]\nlost.path = \"../lost\"\n", "lost"),
    ] {
        sandbox.write("template/Cargo.toml", manifest);
        sandbox.run_xtask("new 3").expect(1, "nothing has changed").expect(1, cause);
        assert_eq!(files.map(|file| sandbox.read(file)), before);
        assert!(
            !sandbox.path("crates/day03").exists()
                && !sandbox.path(".advent-staged-crate").exists()
        );
    }
}
