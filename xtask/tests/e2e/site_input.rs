//! Tests that an answer is tied to the site's input, and to the intended puzzle.

use std::{collections::BTreeMap, ffi::OsString, fs};

use aoc_core::{
    Part,
    record::{Record, RecordWriter, Verdict},
};

use crate::{
    command_output::CommandOutput,
    pages::{PART_ONE, PART_TWO, format_accepted, page_response, right_response, wrong_response},
    sandbox::{Sandbox, format_fake_day, get_crate_path},
    server::text_response,
    test_environment::{COOKIE, INPUT, RECORD, TestEnvironment},
};

const SITE_INPUT: &str = "inputs/2022/day09.answers.site.toml";
const OTHER_INPUT: &str = "a new input for 2022 day 9. The site gave another input before";
const SITE_INPUT_FILE: &str = "version = 1\n\ninput = \"8fff30720b6f09f2\"\n";

fn run_with_other_cookie(environment: &TestEnvironment, arguments: &str) -> CommandOutput {
    CommandOutput::capture(environment.build_xtask_command(arguments).env("AOC_SESSION", "another"))
}

/// The name and the text of each file in the year's directory.
fn read_year_files(environment: &TestEnvironment) -> BTreeMap<OsString, String> {
    let files = fs::read_dir(environment.path("inputs/2022")).unwrap().map(Result::unwrap);
    files.map(|file| (file.file_name(), fs::read_to_string(file.path()).unwrap())).collect()
}

#[test]
fn pasted_input_is_verified_once_and_must_match_site_input() {
    let sandbox = Sandbox::new();
    sandbox.add_day(9, &format_fake_day(9, "", "(n * 2).into()", "n.into()"));
    sandbox.write(INPUT, "10\n");
    sandbox.site.enqueue_responses([text_response("30\n")]);
    for _ in 0..2 {
        sandbox
            .run_xtask("submit 9 1 --force")
            .expect(
                1,
                "day09.txt is not the input that the site gave; `cargo xtask fetch 9 --force`",
            )
            .expect(1, "pass the ANSWER as an argument");
    }
    assert_eq!(sandbox.site.take_request_targets(), ["GET /2022/day/9/input"]);
    assert_eq!(sandbox.read(INPUT), "10\n");

    sandbox.write(INPUT, "\u{feff}30\r");
    sandbox.site.enqueue_responses([right_response()]);
    sandbox.run_xtask("submit 9").expect(0, "60 is right");

    // An edited input still runs. It can be right, but it is never called wrong.
    sandbox.write(INPUT, "30 edited\n");
    sandbox.run_cargo("run --package day09 -- 1").expect(0, "correct");
    sandbox.write(INPUT, "10\n");
    sandbox.run_cargo("run --package day09 -- 1").expect(0, "not checked against 60");
    sandbox.run_xtask("status").expect(0, "1 of 50 stars");
}

#[test]
fn forced_fetch_backs_up_each_different_input() {
    let environment = TestEnvironment::with_input();
    environment.site.enqueue_responses(vec![text_response("R 4\n"); 3]);
    for (mine, kept) in [(&b"R 2\n"[..], "day09.txt.old1"), (b"\xff", "day09.txt.old2")] {
        environment.write(INPUT, mine);
        environment.run_xtask("fetch 9 --force").expect(0, kept);
        assert_eq!(fs::read(environment.path(&format!("inputs/2022/{kept}"))).unwrap(), mine);
    }
    environment.write(INPUT, "R 4\r\n");
    assert!(!environment.run_xtask("fetch 9 --force").expect(0, "Saved").stderr.contains("kept"));
    assert_eq!(environment.read(SITE_INPUT), SITE_INPUT_FILE);
    environment.write(INPUT, "R 2\n");
    environment.run_xtask("fetch 9").expect(0, "is not the input that the site gave");
}

#[test]
fn verdicts_and_cooldowns_persist_after_input_edit() {
    let environment = TestEnvironment::with_input();
    environment.site.enqueue_responses([wrong_response("")]);
    environment.run_xtask("submit 9 1 59").expect(1, "59 is wrong");
    environment.write(INPUT, "R 4 \n");
    environment.run_xtask("submit 9 1 59 --wait").expect(1, "already submitted");
    environment.run_xtask("submit 9 1 60").expect(1, "the cooldown has");
    assert_eq!(environment.site.take_requests().len(), 1);
}

#[test]
fn page_answers_are_recorded_for_site_input() {
    let environment = TestEnvironment::new();
    environment.write(INPUT, "Please log in\n");
    environment.site.enqueue_responses([
        page_response(&[PART_ONE, &format_accepted("5"), PART_TWO]),
        text_response("R 4\n"),
        text_response("R 4\n"),
    ]);
    environment.run_xtask("read 9").expect(0, "is not the input that the site gave");
    environment.run_xtask("fetch 9 --force").expect(0, "Saved");
    environment.run_xtask("submit 9 1 5").expect(0, "already accepted");
}

#[test]
fn verdicts_of_modified_input_are_merged_unless_from_other_account() {
    for (shown, is_same_account) in [("5", true), ("8", false)] {
        let environment = TestEnvironment::new();
        environment.write(INPUT, "R 4 \n");
        let mut old = RecordWriter::open(&environment.path(RECORD), "R 4 \n").unwrap();
        old.add_verdict(Part::One, "5", Verdict::Right).unwrap();
        old.add_verdict(Part::Two, "90", Verdict::TooHigh).unwrap();
        drop(old);
        let before = environment.read(RECORD);

        environment.site.enqueue_responses([
            text_response("R 4\n"),
            page_response(&[PART_ONE, &format_accepted(shown), PART_TWO]),
            right_response(),
        ]);
        environment.run_xtask("fetch 9 --force").expect(0, "Saved");
        let (code, phrase) =
            if is_same_account { (1, "too high, because 90") } else { (0, "95 is right") };
        environment.run_xtask("submit 9 2 95").expect(code, phrase);
        assert!(environment.read(RECORD).starts_with(&before));
    }
}

#[test]
fn bounds_of_other_input_block_no_answer() {
    let environment = TestEnvironment::new();
    environment.write(INPUT, "L 7\n");
    let mut old = RecordWriter::open(&environment.path(RECORD), "L 7\n").unwrap();
    old.add_verdict(Part::One, "90", Verdict::TooHigh).unwrap();
    drop(old);
    environment.site.enqueue_responses([text_response("R 4\n"), right_response()]);
    environment.run_xtask("submit 9 1 95").expect(0, "95 is right");
}

#[test]
fn renewed_cookie_costs_one_download() {
    let environment = TestEnvironment::with_input();
    environment.site.enqueue_responses([
        text_response("R 4\n"),
        right_response(),
        right_response(),
    ]);
    run_with_other_cookie(&environment, "submit 9 1 5").expect(0, "5 is right");
    run_with_other_cookie(&environment, "submit 9 2 6").expect(0, "6 is right");
    let post = "POST /2022/day/9/answer";
    assert_eq!(environment.site.take_request_targets(), ["GET /2022/day/9/input", post, post]);
    assert_eq!(environment.read(SITE_INPUT), SITE_INPUT_FILE);
}

#[test]
fn other_account_submits_and_records_nothing_until_forced_fetch() {
    let environment = TestEnvironment::with_input();
    RecordWriter::open(&environment.path(RECORD), "R 4\n")
        .unwrap()
        .begin_attempt(Part::One, "4")
        .unwrap();
    let before = read_year_files(&environment);
    let with_star = page_response(&[PART_ONE, &format_accepted("8"), PART_TWO]);
    for (command, page) in [
        ("submit 9 1 5 --force", None),
        ("read 9 --force", Some(with_star.clone())),
        ("read 9 --force", Some(page_response(&[PART_ONE]))),
    ] {
        environment.site.enqueue_responses(page.into_iter().chain([text_response("L 7\n")]));
        run_with_other_cookie(&environment, command)
            .expect(1, OTHER_INPUT)
            .expect(1, "`cargo xtask fetch 9 --force`")
            .expect(1, "use the cookie of the account");
    }
    assert_eq!(read_year_files(&environment), before);
    assert!(environment.site.take_request_targets().iter().all(|target| target.starts_with("GET")));

    environment.site.enqueue_responses([text_response("L 7\n"), with_star]);
    run_with_other_cookie(&environment, "fetch 9 --force").expect(0, "day09.txt.old1");
    run_with_other_cookie(&environment, "read 9 --force").expect(0, "accepted 8 for part 1");
    assert_eq!(Record::open(&environment.path(RECORD), "R 4\n").unwrap().accepted(Part::One), None);
}

#[test]
fn other_account_does_not_inherit_stars() {
    let environment = TestEnvironment::with_input();
    environment.site.enqueue_responses([
        right_response(),
        right_response(),
        text_response("L 7\n"),
    ]);
    environment.run_xtask("submit 9 1 5").expect(0, "5 is right");
    environment.run_xtask("submit 9 2 6").expect(0, "6 is right");
    environment.run_xtask("submit 9").expect(0, "Both parts of 2022 day 9 are already accepted");
    run_with_other_cookie(&environment, "submit 9").expect(1, OTHER_INPUT);
}

#[test]
fn both_site_input_versions_load_and_are_verified_once() {
    let with_cookie = SITE_INPUT_FILE.replace("= 1", "= 2") + "cookie = \"3417f479dc40a8c3\"\n";
    for note in [SITE_INPUT_FILE, &with_cookie] {
        let environment = TestEnvironment::new();
        environment.write(INPUT, "edited\n");
        environment.write(SITE_INPUT, note);
        let mut old = RecordWriter::open(&environment.path(RECORD), "R 4\n").unwrap();
        old.add_verdict(Part::One, "5", Verdict::Right).unwrap();
        drop(old);
        environment.site.enqueue_responses([text_response("L 7\n"), text_response("R 4\n")]);
        run_with_other_cookie(&environment, "submit 9 1 5").expect(1, OTHER_INPUT);
        assert_eq!(environment.read(SITE_INPUT), note);
        for _ in 0..2 {
            environment.run_xtask("submit 9 1 5").expect(0, "already accepted");
        }
        assert_eq!(environment.read(SITE_INPUT), SITE_INPUT_FILE);
    }
}

#[test]
fn two_computers_with_two_logins_write_same_files() {
    let files = [COOKIE, "another"].map(|cookie| {
        let computer = Sandbox::for_editing();
        computer.site.enqueue_responses([
            page_response(&[PART_ONE]),
            text_response("R 4\n"),
            right_response(),
        ]);
        for command in ["start 9", "submit 9 1 5"] {
            CommandOutput::capture(
                computer.build_xtask_command(command).env("AOC_SESSION", cookie),
            )
            .expect(0, "Next");
        }
        read_year_files(&computer)
    });
    assert_eq!(files[0], files[1]);
}

#[test]
fn zero_and_overflowed_answers_are_blocked() {
    let sandbox = Sandbox::new();
    sandbox.add_day(9, &format_fake_day(9, r#"Example::new("1")"#, "(n / 9).into()", "7.into()"));
    sandbox.store_fetched_input(9, "5\n");
    sandbox.run_xtask("submit 9").expect(1, "a computed 0");
    sandbox.run_xtask("submit 9 2").expect(1, "7 was not sent: it is an example's answer too");

    let manifest =
        sandbox.read("Cargo.toml") + "[profile.dev.package.day09]\noverflow-checks = false\n";
    sandbox.write("Cargo.toml", manifest);
    let wraps = format_fake_day(9, "", "(n as u32 * 1_000_000_000).into()", "n.into()");
    sandbox.write(&get_crate_path(9, "src/lib.rs"), wraps);
    sandbox.run_xtask("submit 9").expect(1, "multiply with overflow");
    sandbox.site.enqueue_responses([right_response()]);
    sandbox.run_xtask("submit 9 1 0").expect(0, "0 is right");
    assert_eq!(sandbox.site.take_requests().len(), 1);
}

#[test]
fn day_of_another_year_that_was_edited_last_needs_year() {
    let sandbox = Sandbox::for_editing();
    sandbox.run_xtask("new 9 --year 2021").expect(0, "Added");
    sandbox
        .run_xtask("submit 9 1 60")
        .expect(1, "go to 2022 day 9, but you edited 2021 day 9 last");
    assert!(sandbox.site.take_requests().is_empty());
    sandbox.site.enqueue_responses([
        text_response("1\n"),
        right_response(),
        text_response("1\n"),
        right_response(),
    ]);
    sandbox.run_xtask("submit 9 1 60 --year 2022").expect(0, "60 is right");
    CommandOutput::capture(sandbox.build_xtask_command("submit 9 1 60").env("AOC_YEAR", "2021"))
        .expect(0, "60 is right!");
}
