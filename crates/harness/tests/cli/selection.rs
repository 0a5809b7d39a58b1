//! Which days, inputs and examples a run takes.

use std::fs;

use serde_json::json;

use crate::{command_output::CommandOutput, create_with_commands, test_directory::TestDirectory};

#[test]
fn usage_error_exits_2_and_failure_exits_1() {
    let directory = TestDirectory::new();
    for (arguments, code, message) in [
        ("26", 2, "1 to 25"),
        ("25 2", 2, "no part 2"),
        ("13 --year 2025", 2, "last day is 12"),
        ("-i x", 2, "<DAY>"),
        ("1 --all-years", 2, "cannot be used"),
        ("1 --timeout 0", 2, "seconds above 0"),
        ("1 --timeout inf", 2, "seconds above 0"),
        ("3 --year 2999", 1, "cargo xtask new 3 --year 2999"),
        ("--year 2999", 1, "cargo xtask new 1 --year 2999"),
    ] {
        directory.run(arguments).assert_output(code, "", message);
    }
}

#[test]
fn default_year_comes_from_environment_and_suggestions_follow_it() {
    let run = |year, arguments| {
        CommandOutput::capture(TestDirectory::new().command(arguments).env("AOC_YEAR", year))
    };
    run("2022", "1 1").assert_output(0, "7\n", "`cargo xtask fetch 1`");
    run("2021", "1 1 --year 2022").assert_output(0, "7\n", "`cargo xtask fetch 1 --year 2022`");
    run("22", "1 1").assert_output(2, "", "AOC_YEAR is `22`");
    run("22", "1 1 --year 2022").assert_output(0, "7\n", "`cargo xtask fetch 1 --year 2022`");
    let unset = CommandOutput::capture(TestDirectory::new().command("25").env_remove("AOC_YEAR"));
    unset.assert_output(1, "", &format!("{} day 25 has no crate", aoc_core::Year::DEFAULT));
}

#[test]
fn empty_default_year_runs_all_years_and_ambiguous_day_is_error() {
    let directory = create_with_commands("say a; say b", "say c; say d");
    let run =
        |arguments| CommandOutput::capture(directory.command(arguments).env("AOC_YEAR", "2024"));
    run("2 1").assert_output(1, "", "--year 2021 or --year 2022; `cargo run -- --all-years`");
    run("--year 2024").assert_output(1, "", "2024 has no days yet");
    let all = run("--json").expect(0, "running every year, because 2024 has no days yet");
    assert_eq!(all.get_json_values("year"), json!([2021, 2021, 2021, 2021, 2022, 2022, 2023]));
}

#[test]
fn all_years_runs_every_day() {
    let directory = create_with_commands("say a; say b", "say c; say d");
    let years = json!([2021, 2021, 2021, 2021, 2022, 2022, 2023]);
    assert_eq!(directory.run("--all-years --json").get_json_values("year"), years);
    let table = directory.run("--all-years");
    assert!(table.stdout.contains("\n2022    2  Sampled"), "{}", table.stdout);
    assert_eq!(table.stderr.matches("no input").count(), 1);
    assert!(table.stderr.contains("2022 days 1, 2 and 2023 day 1"), "{}", table.stderr);
}

#[test]
fn part_never_runs_on_example_that_is_not_for_it() {
    let directory = TestDirectory::new();
    for arguments in ["1 --year 2022 --json", "1 --year 2022 --json --example"] {
        let output = directory.run(arguments);
        assert_eq!((output.code, output.get_json_values("part")), (0, json!([1])));
        assert!(output.stderr.contains("no example checks 2022 day 1 part 2"), "{}", output.stderr);
    }
    directory.run("1 2 --year 2022").assert_output(1, "", "there is no input");
}

#[test]
fn missing_inputs_directory_resolves_to_workspace_root() {
    let directory = TestDirectory::new();
    fs::remove_dir_all(directory.path("inputs")).unwrap();
    directory.write("crates/runner/src/registry.rs", "");
    directory.write("crates/day01/Cargo.toml", "");
    let output = CommandOutput::capture(
        directory.command("1 1").current_dir(directory.path("crates/day01")),
    );
    output.assert_output(
        1,
        "",
        &std::path::Path::new("..").join("..").join("inputs").display().to_string(),
    );
}

#[test]
fn encrypted_input_error_does_not_suggest_overwriting() {
    let directory = TestDirectory::new();
    for ciphertext in [&b"\0GITCRYPT\0\x93\xf1\xff"[..], b"U2FsdGVkX18AAAA=\n"] {
        directory.write("inputs/2021/day01.txt", ciphertext);
        let output = directory.run("1 1");
        output.assert_output(1, "", "encrypted");
        assert!(!output.stderr.contains("--force"), "{}", output.stderr);
    }
}

#[test]
fn one_example_is_chosen_by_its_number() {
    let directory = TestDirectory::new();
    directory.run("1 1 --year 2022 --example=1").assert_output(0, "7\n", "correct");
    directory.run("1 --year 2022 --example=2").assert_output(2, "", "no example 2; it has 1");
    directory.run("1 2 --year 2022 -e=1").assert_output(2, "", "only for the other part");
    assert_eq!(directory.run("--year 2022 -e 1 --json").get_json_values("day"), json!([1]));
}
