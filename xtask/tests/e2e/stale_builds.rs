//! Tests that a submitted answer comes from the current sources, puzzle and input.

use std::fs;

use crate::{
    pages::right_response,
    sandbox::{Sandbox, format_fake_day, get_crate_path},
};

#[test]
fn global_cache_is_not_shared_with_examples() {
    let memo = "static MEMO: std::sync::OnceLock<u64> = std::sync::OnceLock::new(); MEMO.get_or_init(|| n * 4).into()";
    let examples = r#"Example::new("100").part1("400"), Example::new("1").part1("4")"#;
    let sandbox = Sandbox::new();
    sandbox.add_day(
        9,
        &(format_fake_day(9, examples, memo, "n.into()") + "aoc_core::example_tests!(Day09);"),
    );
    sandbox.store_fetched_input(9, "68\n");
    sandbox.site.enqueue_responses([right_response()]);
    sandbox.run_xtask("submit 9").expect(0, "272 is right");
    sandbox.run_cargo("test --lib --package day09").expect(0, "2 passed");

    let main = get_crate_path(9, "src/main.rs");
    sandbox.write(&main, sandbox.read(&main).replace("2022, 9", "2022, 8"));
    sandbox.run_xtask("submit 9 2").expect(1, "main.rs says 2022 day 8, but this is 2022 day 9");
    sandbox.write(
        &main,
        sandbox.read(&main).replace("    advent", "    println!(\"hello\");\n    advent"),
    );
    sandbox.run_xtask("submit 9 2").expect(1, "sent `hello`, which is not a protocol event");
    assert_eq!(sandbox.site.take_requests().len(), 1);
}

#[test]
fn restored_older_source_is_rebuilt() {
    let sandbox = Sandbox::new();
    let (source, outside) = (get_crate_path(5, "src/lib.rs"), "shared words/word.txt");
    let day = |number: u8| {
        format_fake_day(
            5,
            "",
            &format!("format!(\"{number}{{}}\", include_str!(\"../../../{outside}\")).into()"),
            "n.into()",
        )
    };
    sandbox.write("older.rs", day(1));
    sandbox.write("older.txt", "a");
    sandbox.write(outside, "b");
    sandbox.add_day(5, &day(2));
    sandbox.store_fetched_input(5, "7\n");
    // Built by plain cargo first, so that the xtask has never seen these files.
    sandbox.run_cargo("run --package day05 -- 1").expect(0, "2b");

    fs::rename(sandbox.path("older.rs"), sandbox.path(&source)).unwrap();
    sandbox.run_xtask("accept 5 1").expect(0, "Recorded 1b");
    fs::rename(sandbox.path("older.txt"), sandbox.path(outside)).unwrap();
    sandbox.run_xtask("accept 5 1 --force").expect(0, "Recorded 1a");
}

/// Code that replaces `file` with `replacement`, if that exists, as a save by the user would.
fn format_overwrite_code(sandbox: &Sandbox, replacement: &str, file: &str) -> String {
    format!("let _ = std::fs::rename({:?}, {:?});", sandbox.path(replacement), sandbox.path(file))
}

#[test]
fn save_during_run_blocks_submission_and_save_during_build_rebuilds() {
    let sandbox = Sandbox::new();
    let source = get_crate_path(5, "src/lib.rs");
    let day = |code: &str| format_fake_day(5, "", code, "n.into()");
    sandbox.write("older.rs", day("(n + 1).into()"));
    sandbox.add_day(
        5,
        &day(&format!("{} n.into()", format_overwrite_code(&sandbox, "older.rs", &source))),
    );
    sandbox.store_fetched_input(5, "7\n");
    sandbox
        .run_xtask("submit 5 1")
        .expect(1, "7 was not sent: crates/day05/src/lib.rs has changed");

    // The build script runs after the build has begun, and it puts an older file in place.
    sandbox.write("older.rs", day("(n + 2).into()"));
    let script =
        format!("fn main() {{ {} }}", format_overwrite_code(&sandbox, "older.rs", &source));
    sandbox.write(&get_crate_path(5, "build.rs"), script);
    assert!(sandbox.site.take_requests().is_empty());
    sandbox.site.enqueue_responses([right_response()]);
    sandbox.run_xtask("submit 5 1").expect(0, "9 is right");
}

#[test]
fn restored_older_build_script_or_data_is_rebuilt() {
    let sandbox = Sandbox::new();
    let script = |number: u8| {
        format!(
            r#"fn main() {{
                let word = std::fs::read_to_string("word.txt").unwrap();
                let out = std::env::var("OUT_DIR").unwrap();
                std::fs::write(out + "/answer.txt", format!("{number}{{word}}")).unwrap();
                std::fs::write("../../script-ran", "").unwrap();
                println!("cargo::rerun-if-changed=word.txt");
            }}"#
        )
    };
    sandbox.write("older.rs", script(1));
    sandbox.write("older.txt", "a");
    let generated = r#"include_str!(concat!(env!("OUT_DIR"), "/answer.txt")).into()"#;
    sandbox.add_day(5, &format_fake_day(5, "", generated, "n.into()"));
    sandbox.write(&get_crate_path(5, "build.rs"), script(2));
    sandbox.write(&get_crate_path(5, "word.txt"), "b");
    sandbox.store_fetched_input(5, "7\n");
    sandbox.run_cargo("run --package day05 -- 1").expect(0, "2b");
    sandbox.run_xtask("accept 5 1").expect(0, "Recorded 2b");
    fs::remove_file(sandbox.path("script-ran")).unwrap();
    sandbox.run_xtask("accept 5 1").expect(0, "already accepted");
    assert!(!sandbox.path("script-ran").exists(), "nothing has changed, so nothing is built");

    fs::rename(sandbox.path("older.rs"), sandbox.path(&get_crate_path(5, "build.rs"))).unwrap();
    sandbox.run_xtask("accept 5 1 --force").expect(0, "Recorded 1b");
    fs::rename(sandbox.path("older.txt"), sandbox.path(&get_crate_path(5, "word.txt"))).unwrap();
    sandbox.run_xtask("accept 5 1 --force").expect(0, "Recorded 1a");
}

#[test]
fn concurrent_build_in_other_workspace_has_no_effect() {
    let read_engine_file = Sandbox::new();
    let other = Sandbox::for_editing();
    other.add_day(5, &format_fake_day(5, "", "666.into()", "n.into()"));
    let build_theirs = format!(
        r#"let mut cargo = std::process::Command::new({:?});
        cargo.args(["build", "--package", "day05"]).current_dir({:?});
        if n == 1 {{ std::fs::write({:?}, {:?})?; assert!(cargo.status()?.success()); }}
        (n * 2).into()"#,
        env!("CARGO"),
        other.path("."),
        other.path(&get_crate_path(5, "src/lib.rs")),
        other.read(&get_crate_path(5, "src/lib.rs")),
    );
    read_engine_file.add_day(
        5,
        &format_fake_day(5, r#"Example::new("1").part1("2")"#, &build_theirs, "n.into()"),
    );
    read_engine_file.store_fetched_input(5, "7\n");
    read_engine_file.site.enqueue_responses([right_response(), right_response()]);
    read_engine_file.run_xtask("submit 5 1").expect(0, "14 is right");
    read_engine_file.run_cargo("run --package day05 -- 1").expect(1, "666");
    read_engine_file.run_xtask("submit 5 1").expect(0, "14 is right: it was already accepted");
}

#[test]
#[cfg(target_os = "linux")]
fn day_finds_shared_library_that_its_build_script_makes() {
    let script = r#"fn main() {
        let out = std::env::var("OUT_DIR").unwrap();
        let mut cc = std::process::Command::new("cc");
        assert!(cc.args(["-shared", "twice.c", "-o", &format!("{out}/libtwice.so")]).status().unwrap().success());
        println!("cargo::rustc-link-search=native={out}");
        println!("cargo::rustc-link-lib=dylib=twice");
    }"#;
    let sandbox = Sandbox::new();
    let call = r#"unsafe extern "C" { safe fn twice(n: u64) -> u64; } twice(n).into()"#;
    sandbox.add_day(5, &format_fake_day(5, "", call, "n.into()"));
    sandbox.write(&get_crate_path(5, "build.rs"), script);
    sandbox.write(&get_crate_path(5, "twice.c"), "long twice(long n) { return 2 * n; }");
    sandbox.store_fetched_input(5, "7\n");
    sandbox.run_xtask("accept 5 1").expect(0, "Recorded 14");
}

#[test]
#[cfg(unix)]
fn flag_that_turns_off_checks_for_overflow_stops_answer() {
    use std::os::unix::fs::PermissionsExt;

    let sandbox = Sandbox::new();
    sandbox.add_day(6, &format_fake_day(6, "", "(n as u8 * 100).into()", "n.into()"));
    sandbox.store_fetched_input(6, "7\n");
    for (name, flags, output_text) in [
        ("optimised", "-O", "add `-C overflow-checks=on`"),
        ("no-assertions", "-C debug-assertions=off", "add `-C overflow-checks=on`"),
        ("checked", "-O -C overflow-checks=on", "multiply with overflow"),
    ] {
        // This adds the flags as RUSTFLAGS would, without building every dependency again.
        sandbox.write(name, format!("#!/bin/sh\nexec \"$@\" {flags}\n"));
        fs::set_permissions(sandbox.path(name), fs::Permissions::from_mode(0o755)).unwrap();
        let mut submit = sandbox.build_xtask_command("submit 6 1");
        crate::command_output::CommandOutput::capture(
            submit.env("RUSTC_WORKSPACE_WRAPPER", sandbox.path(name)),
        )
        .expect(1, output_text);
    }
    assert!(sandbox.site.take_requests().is_empty());
}

#[test]
fn only_first_missing_crate_is_suggested_by_package_name() {
    let sandbox = Sandbox::new();
    sandbox.add_day(5, &format_fake_day(5, "", "my_helper::first(\"1\").into()", "n.into()"));
    sandbox.store_fetched_input(5, "7\n");
    sandbox
        .write("crates/helper/Cargo.toml", "[package]\nname = \"my-helper\"\nedition = \"2024\"\n");
    let helper =
        "use aoc_core::prelude::*;\npub fn first(text: &str) -> u8 { parse::digits(text)[0] }";
    sandbox.write("crates/helper/src/lib.rs", helper);
    sandbox.run_xtask("submit 5").expect(1, "`cargo add -p day05 my-helper`");

    sandbox.run_cargo("add --offline -p day05 my-helper").expect(0, "(local)");
    let output_text =
        sandbox.run_xtask("submit 5").expect(1, "`cargo add -p my-helper aoc-core`").stderr;
    assert_eq!(output_text.matches("cargo add -p").count(), 1, "{output_text}");
}
