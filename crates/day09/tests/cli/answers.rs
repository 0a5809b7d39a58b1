//! Inputs, output formats and exit codes.

use std::fs::{self, File};

use serde_json::json;

use crate::{CommandOutput, MOVES, TestDirectory};

#[test]
fn missing_input_falls_back_to_examples_with_note() {
    let directory = TestDirectory::new();
    directory.run("1").assert_output(0, "13\n", "day09.txt, so only examples can run");
    directory.run("2").assert_output(0, "36\n", "cargo xtask fetch 9");
    assert_eq!(directory.run("--json").get_json_values("source"), json!(["example", "example"]));
}

#[test]
fn stored_input_is_found_above_or_through_environment() {
    let directory = TestDirectory::with_input(MOVES);
    fs::create_dir_all(directory.path("a/b")).unwrap();
    CommandOutput::capture(directory.command("1").current_dir(directory.path("a/b")))
        .assert_output(0, "34\n", "Rope Bridge");
    CommandOutput::capture(
        TestDirectory::new().command("1").env("AOC_INPUTS", directory.path("inputs")),
    )
    .assert_output(0, "34\n", "solved");
}

#[test]
fn file_from_powershell_reads_same_by_name_and_on_stdin() {
    let directory = TestDirectory::new();
    let saved = format!("\u{feff}{}", MOVES.trim_end().replace('\n', "\r\n"));
    let bytes: Vec<_> = saved.encode_utf16().flat_map(u16::to_le_bytes).collect();
    fs::write(directory.path("mine.txt"), bytes).unwrap();
    directory.run("1 -i mine.txt").assert_output(0, "34\n", "solved");
    let stdin = File::open(directory.path("mine.txt")).unwrap();
    let piped = CommandOutput::capture(directory.command("-i - --json").stdin(stdin));
    assert_eq!(piped.get_json_values("answer"), json!(["34", "12"]));
    assert_eq!(piped.get_json_values("source"), json!(["file", "file"]));
}

#[test]
fn bad_input_fails_with_its_file_and_line() {
    let bad = TestDirectory::with_input("R 1\nX\x1b[2J 4\n");
    bad.run("1").assert_output(1, "", r"day09.txt: line 2, `X\u{1b}[2J 4`: expected R, L, U or D");
    let both = bad.run("--json");
    assert_eq!(both.get_json_values("status"), json!(["failed", "failed"]));
    assert_eq!(both.stderr.matches("error:").count(), 1);
    TestDirectory::with_input("").run("1").assert_output(1, "", "day09.txt: the input is empty");
    bad.run("1 -i missing.txt").assert_output(1, "", "missing.txt");
}

#[test]
fn json_has_exactly_documented_keys() {
    let mut line = TestDirectory::with_input(MOVES).run("2 --json").parse_json_lines().remove(0);
    for time in ["parse_ns", "solve_ns"] {
        assert!(line[time].take().is_u64());
    }
    let expected = json!({
        "year": 2022, "day": 9, "part": 2, "status": "solved", "answer": "12", "source": "stored",
        "parse_ns": null, "solve_ns": null, "error": null, "letters": null,
    });
    assert_eq!(line, expected);
}

#[test]
fn single_day_prints_table_with_total() {
    let table = TestDirectory::with_input(MOVES).run("").stdout;
    let rows: Vec<_> = table.lines().collect();
    assert_eq!(rows[0], "Day  Title        Part     Parse     Solve  Status    Answer");
    assert!(rows[1].starts_with("  9  Rope Bridge     1") && rows[1].ends_with("solved    34"));
    assert!(rows[2].ends_with("solved    12") && rows[3].contains("Total"), "{table}");
}

#[test]
fn examples_are_checked_unless_parameter_changes_them() {
    let directory = TestDirectory::with_input(MOVES);
    let all = directory.run("--example --json");
    assert_eq!(all.get_json_values("answer"), json!(["13", "1", "88", "36"]));
    assert_eq!(all.get_json_values("status"), json!(["correct", "correct", "correct", "correct"]));
    let changed = directory.run("2 -e -p knots=2 --json");
    assert_eq!(changed.get_json_values("answer"), json!(["13", "88"]));
    assert_eq!(changed.get_json_values("status"), json!(["solved", "solved"]));
}

#[test]
fn wrong_usage_exits_2_and_failure_exits_1() {
    let directory = TestDirectory::with_input(MOVES);
    for (arguments, code, message) in [
        ("3", 2, "part 1 or 2"),
        ("--year 2014", 2, "2015 or later"),
        ("--year 2021", 2, "--year is 2021"),
        ("-p knot=3", 2, "expected one of: knots"),
        ("-p knots", 2, "KEY=VALUE"),
        ("--markdown", 2, "--bench"),
        ("1 --trace --json", 2, "cannot be used"),
        ("1 -p knots=10001", 1, "1 to 10,000 knots"),
    ] {
        directory.run(arguments).assert_output(code, "", message);
    }
}

#[test]
fn closed_pipe_prints_no_error() {
    for arguments in ["", "--json", "2 --trace"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = CommandOutput::capture(
            TestDirectory::with_input(MOVES).command(arguments).stdout(writer),
        );
        assert_eq!((output.code, &*output.stderr), (0, ""), "{arguments}");
    }
}

#[test]
fn bench_gives_medians_in_each_format() {
    let directory = TestDirectory::with_input(MOVES);
    let markdown = directory.run("--bench --markdown");
    let cells: Vec<_> = markdown.stdout.lines().nth(2).unwrap().split(" | ").collect();
    assert_eq!((cells.len(), cells[1]), (5, "Rope Bridge"));
    assert!(cells[2..].iter().all(|time| time.contains(" ± ")), "only repeats give a spread");
    assert_eq!(markdown.stderr.contains("not a release build"), cfg!(debug_assertions));
    assert_eq!(directory.run("--bench --json").get_json_values("answer"), json!(["34", "12"]));
}
