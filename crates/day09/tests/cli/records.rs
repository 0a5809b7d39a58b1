//! The regression check against the answer record.

use std::fs;

use aoc_core::{
    Part,
    record::{RecordWriter, Verdict},
};
use serde_json::json;

use crate::{MOVES, TestDirectory};

const RECORD: &str = "inputs/2022/day09.answers.toml";

fn create_with_verdicts(verdicts: &[(Part, &str, Verdict)]) -> TestDirectory {
    let directory = TestDirectory::with_input(MOVES.replace('\n', "\r\n"));
    let mut record_writer = RecordWriter::open(&directory.path(RECORD), MOVES).unwrap();
    for &(part, answer, verdict) in verdicts {
        record_writer.add_verdict(part, answer, verdict).unwrap();
    }
    directory
}

#[test]
fn accepted_answers_make_run_correct_or_wrong() {
    let directory = create_with_verdicts(&[
        (Part::One, "34", Verdict::Right),
        (Part::Two, "16", Verdict::Right),
    ]);
    directory.run("1").assert_output(0, "34\n", "correct");
    directory.run("2").assert_output(1, "12\n", "expected 16 but got 12");
    let both = directory.run("--json");
    assert_eq!(both.get_json_values("status"), json!(["correct", "wrong"]));
    assert_eq!(both.get_json_values("error"), json!([null, "expected 16 but got 12"]));
}

#[test]
fn other_parameters_and_inputs_are_not_compared() {
    let directory = create_with_verdicts(&[(Part::One, "34", Verdict::Right)]);
    directory.run("1 -p knots=10").assert_output(0, "12\n", "solved");
    fs::write(directory.path("inputs/2022/day09.txt"), "R 5\n").unwrap();
    directory.run("1").assert_output(0, "5\n", "solved");
}

#[test]
fn answer_excluded_by_verdicts_gets_warning() {
    let directory = create_with_verdicts(&[(Part::One, "30", Verdict::TooHigh)]);
    directory.run("1").assert_output(
        0,
        "34\n",
        "known to be wrong: 34 is too high, because 30 was",
    );
}

#[test]
fn corrupt_record_fails_run_but_answer_still_prints() {
    let directory = TestDirectory::with_input(MOVES);
    fs::write(directory.path(RECORD), "version = 1\n[[answ").unwrap();
    directory.run("1").assert_output(1, "34\n", "day09.answers.toml: the file is corrupt");
}
