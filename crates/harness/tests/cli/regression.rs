//! The regression check says what it checked, and a failure always reaches the exit code.

use std::fs;

use aoc_core::{
    Part,
    record::{RecordWriter, Verdict},
};
use serde_json::json;

use crate::{command_output::CommandOutput, create_with_commands, test_directory::TestDirectory};

const HI: &str = "#..#..###\n#..#...#.\n####...#.\n#..#...#.\n#..#...#.\n#..#..###";

/// Stores an input under this name, such as `2021/day01`, with part 1's accepted answer.
fn store_input(directory: &TestDirectory, name: &str, input: &str, accepted: &str) {
    directory.write(&format!("inputs/{name}.txt"), input);
    let record = directory.path(&format!("inputs/{name}.answers.toml"));
    let mut record_writer = RecordWriter::open(&record, &format!("{input}\n")).unwrap();
    record_writer.add_verdict(Part::One, accepted, Verdict::Right).unwrap();
}

#[test]
fn table_of_several_days_ends_with_what_was_checked() {
    let directory = create_with_commands("", "say c; say d");
    store_input(&directory, "2021/day01", "say a; say b", "a");
    let table = directory.run("").stdout;
    assert!(table.ends_with("1 part checked against accepted answers, 3 not checked\n"), "{table}");

    store_input(&directory, "2021/day02", "unsolved; unsolved", "c");
    let output = directory.run("");
    assert!(output.stdout.ends_with("; 1 accepted but now unsolved\n"), "{}", output.stdout);
    assert_eq!(output.code, 0);
    directory.run("2 1").assert_output(0, "", "has an accepted answer, but it now gives none");
}

#[test]
fn summary_explains_why_no_part_was_checked() {
    let directory = create_with_commands("say a; say b", "say c; say d");
    let contains_phrase = |arguments, reason| {
        let table = directory.run(arguments).stdout;
        assert!(table.contains(&format!("accepted answers, because {reason}")), "{table}");
    };
    contains_phrase("", "none is recorded");
    contains_phrase("--year 2022", "only examples were run");
    store_input(&directory, "2021/day01", "fail; say b", "a");
    contains_phrase("", "no part with a star gave a result");
}

#[test]
fn json_has_exactly_documented_keys() {
    let mut line =
        create_with_commands("say a; say b", "").run("1 2 --json").parse_json_lines().remove(0);
    for time in ["parse_ns", "solve_ns"] {
        assert!(line[time].take().is_u64());
    }
    let expected = json!({
        "year": 2021, "day": 1, "part": 2, "status": "solved", "answer": "b", "source": "stored",
        "parse_ns": null, "solve_ns": null, "error": null, "letters": null,
    });
    assert_eq!(line, expected);
}

#[test]
fn accepted_answers_that_go_unused_get_warning() {
    let directory = TestDirectory::new();
    store_input(&directory, "2022/day01", "say a; say b", "z");
    directory.write("inputs/2022/day01.txt", "say a; say b ");
    directory.run("1 1 --year 2022").assert_output(0, "a\n", "day01.txt has changed");
    fs::remove_file(directory.path("inputs/2022/day01.txt")).unwrap();
    directory.run("1 1 --year 2022").assert_output(0, "7\n", "day01.txt is missing");
}

#[test]
fn additional_inputs_are_checked_against_their_own_answers() {
    let directory = TestDirectory::new();
    store_input(&directory, "2021/day01", "say a; say b", "a");
    store_input(&directory, "2021/day01.sam", "say c; say d", "z");
    assert_eq!(directory.run("1 1 --json").get_json_values("status"), json!(["correct"]));
    let all = directory.run("1 1 --all-inputs --json");
    assert_eq!((all.code, all.get_json_values("status")), (1, json!(["correct", "wrong"])));
    assert_eq!(all.get_json_values("input"), json!([null, "day01.sam.txt"]));
    assert!(all.stderr.contains("part 1, day01.sam.txt: expected z"), "{}", all.stderr);
}

#[test]
fn picture_is_checked_by_its_letters() {
    let (corrupted, garbage) = (HI.replacen("###", "#.#", 1), "##\n.#");
    for (picture, accepted, status, letters, output_text) in [
        (HI, "HI", "correct", json!("HI"), ""),
        (HI, "HJ", "wrong", json!("HI"), "expected HJ but got HI"),
        (garbage, "HI", "wrong", json!(null), "but got\n##"),
        (&corrupted, "HT", "solved", json!(null), "not checked against HT"),
    ] {
        let directory = TestDirectory::new();
        store_input(&directory, "2021/day01", &format!("say {picture}; say b"), accepted);
        let output = directory.run("1 1 --json");
        let line = &output.parse_json_lines()[0];
        assert_eq!((&line["status"], &line["letters"]), (&json!(status), &letters));
        assert!(
            line["answer"] == picture && output.stderr.contains(output_text),
            "{}",
            output.stderr
        );
    }
}

#[test]
fn picture_is_shown_with_its_letters_and_can_be_drawn() {
    let directory = create_with_commands(&format!("say {HI}; say b"), "");
    assert!(directory.run("1").stdout.contains("solved    HI\n     #..#..###\n"));
    directory.run("1 1").assert_output(0, &format!("{HI}\n"), "reads HI");
    directory.run("1 1 --draw hi.png").assert_output(0, "", "wrote hi.png");
    directory.run("1 2 --draw b.png").assert_output(1, "", "nothing to show");
}

#[test]
fn exit_code_reports_failure_despite_closed_pipe() {
    let directory = create_with_commands("say a; fail", "");
    store_input(&directory, "2021/day02", "say a; say b", "z");
    for arguments in ["1", "2 1", "--json"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        assert_eq!(
            CommandOutput::capture(directory.command(arguments).stdout(writer)).code,
            1,
            "{arguments}"
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn full_disk_is_error_and_no_panic() {
    let directory = create_with_commands("say a; say b", "");
    let full = || fs::File::options().write(true).open("/dev/full").unwrap();
    CommandOutput::capture(directory.command("1 1").stdout(full())).assert_output(
        1,
        "",
        "cannot write the output",
    );
    CommandOutput::capture(directory.command("1 1").stderr(full())).assert_output(1, "a\n", "");
}
