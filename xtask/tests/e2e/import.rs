//! `import`.

use std::fs;

use serde_json::json;

use crate::{
    server::text_response,
    test_environment::{COOKIE, INPUT, RECORD, TestEnvironment},
};

fn create_with_files(files: &[(&str, &str)]) -> TestEnvironment {
    let environment = TestEnvironment::new();
    for (file, contents) in files {
        environment.write(&format!("old/{file}"), contents);
    }
    environment
}

#[test]
fn input_of_each_tool_is_copied_byte_for_byte() {
    let config = (".cargo/config.toml", "[env]\nAOC_YEAR = \"2022\"\n");
    for (file, arguments) in [
        ("github.sam.1/2022_09_input.txt", "old"),
        ("data/inputs/09.txt", "old"),
        ("input/2022/day9.txt", "old --year 2015"),
        ("2022/day09/input.txt", "old/2022"),
        ("inputs/Day9.txt", "old --year 2022"),
    ] {
        let environment = create_with_files(&[
            (file, "  a\r\nb"),
            ("data/examples/09.txt", "x"),
            ("token", COOKIE),
            config,
        ]);
        environment
            .run_xtask(&format!("import {arguments} --dry-run"))
            .expect(0, "Would import: inputs 1");
        assert!(environment.path("inputs").read_dir().unwrap().next().is_none());
        environment.run_xtask(&format!("import {arguments}")).expect(0, "Imported: inputs 1");
        assert_eq!(environment.read(INPUT), "  a\r\nb");
    }
}

#[test]
fn ambiguous_files_are_skipped_with_reason() {
    for (files, reason) in [
        (&[("2022/day09/example.txt", "1")][..], "an example"),
        (
            &[("2022/day09/example.txt", "1"), ("2022/day09/input.txt", "1\n")],
            "the same as an example",
        ),
        (&[("2022/day09/input.txt", "1"), ("2022/inputs/09.txt", "2")], "several different files"),
        (&[("a.b.1/2022_09_input.txt", "1"), ("a.c.2/2022_08_input.txt", "2")], "several accounts"),
        (&[("inputs/day09.txt", "1")], "pass --year"),
        (&[("2022/day09.txt", "")], "empty"),
        (&[("2022/day09.txt", "Puzzle inputs differ by user.")], "saved in place of the input"),
        (&[("2022/day05/puzzle.txt", "--- Day 5: Socks ---\nOnce.")], "the puzzle's description"),
        (&[("2025/day20.txt", "1")], "2025 has no day 20"),
        (&[("2022/data/011input.txt", "1"), ("2022/data/012input.txt", "1")], "three digits"),
        (&[("2022/5/1/input.txt", "1"), ("2022/5/2/input.txt", "1")], "either could be the day"),
        (&[("2022/05-lamps/02/input.txt", "1")], "either could be the day"),
        (&[("2022/day12/input_2.txt", "1")], "neither 1 nor the day's"),
        (&[("2022/day12/input.txt", ""), ("2022/day12/input_2.txt", "1")], "neither 1 nor"),
        (&[("2022/day12/input_1.txt", "1"), ("2022/day12/input_2.txt", "2")], "several different"),
        (&[("2018/out/day06.txt", "1")], "a directory on its path suggests answers"),
    ] {
        let environment = create_with_files(files);
        environment.run_xtask("import old").expect(0, reason);
        assert!(environment.path("inputs").read_dir().unwrap().next().is_none(), "{reason}");
    }
    let environment =
        create_with_files(&[("2022_09_input.txt", "theirs"), ("2022_09a_answer.txt", "5")]);
    environment.write(INPUT, "mine");
    environment.run_xtask("import old").expect(0, "is different, and stays");
    assert!(environment.read(INPUT) == "mine" && !environment.path(RECORD).exists());
}

#[test]
fn only_input_is_taken_from_days_directory() {
    let story = ("puzzle.txt", "Each line of the list (your puzzle input) is one lamp.");
    let headed = ("puzzle.txt", "## \\--- Day 9: Socks ---\nOnce.");
    for (files, taken, output_text) in [
        (&[story][..], None, "the puzzle's description"),
        (
            &[("puzzle.txt", "Count the lamps. For\nexample, take one.")],
            None,
            "the puzzle's description",
        ),
        (&[story, ("data.txt", "R 4")], Some("R 4"), "data.txt as"),
        (&[headed, ("input.txt", "R 4")], Some("R 4"), "input.txt as"),
        (&[("input.txt", "R 4"), ("src/day09", "#!/usr/bin/env ruby\n")], Some("R 4"), "a script"),
        (&[("input.txt", "#!/mul(2,3)")], Some("#!/mul(2,3)"), "input.txt as"),
        (&[("input.txt", "U2FsdGVkX18AAAA=\n")], None, "unlock its repository"),
        (&[("input.txt", "-----BEGIN PGP MESSAGE-----\n")], None, "unlock its repository"),
        (&[("puzzle.txt", "R 4")], Some("R 4"), "puzzle.txt as"),
        (&[("puzzle.txt", "R 4"), ("input.txt", "L 1")], None, "several different files"),
    ] {
        let environment = TestEnvironment::new();
        for (file, contents) in files {
            environment.write(&format!("old/2022/day09/{file}"), contents);
        }
        environment.run_xtask("import old").expect(0, output_text);
        assert_eq!(fs::read_to_string(environment.path(INPUT)).ok().as_deref(), taken, "{files:?}");
    }
}

#[test]
fn verdicts_come_from_aocd_and_from_another_workspace_once() {
    let posts = json!([
        { "part": "b", "value": "90", "message": "That's not the right answer; your answer is too high." },
        { "part": "b", "value": 70, "message": "You gave an answer too recently." },
    ]);
    let first = create_with_files(&[
        ("2022_09_input.txt", "R 4"),
        ("2022_09a_answer.txt", "5"),
        ("2022_09_post.json", &posts.to_string()),
    ]);
    first.run_xtask("import old").expect(0, "1 accepted and 1 wrong");
    first.write("inputs/2022/day09.sam.txt", "L 1");
    first.run_xtask("accept 9 1 2 --input inputs/2022/day09.sam.txt").expect(0, "Recorded");

    let second = TestEnvironment::new();
    let import = format!("import {}", first.path("inputs").display());
    second.run_xtask(&import).expect(0, "Imported: inputs 2, verdicts 3");
    second.site.enqueue_responses([text_response("R 4")]);
    second.run_xtask("submit 9 1 5").expect(0, "already accepted");
    second.run_xtask("submit 9 2 95").expect(1, "too high, because 90 was");
    let state = || (second.read(RECORD), fs::read_dir(second.path("inputs/2022")).unwrap().count());
    let before = state();
    second.run_xtask(&import).expect(0, "Imported: inputs 0, verdicts 0");
    assert_eq!(state(), before);

    second.run_xtask("accept 9 1 6 --force").expect(0, "Recorded");
    second.run_xtask(&import).expect(0, "Imported: inputs 0, verdicts 0");
    second.run_xtask("submit 9 1 6").expect(0, "already accepted");
}

#[test]
fn year_comes_from_path_then_flag_then_consistent_inference() {
    let environment =
        create_with_files(&[("2024/aoc/day09.txt", "a"), ("2024/aoc/2015/day01.txt", "b")]);
    environment.run_xtask("import old/2024/aoc --year 2022").expect(0, "Imported: inputs 2");
    assert_eq!(
        (&*environment.read(INPUT), &*environment.read("inputs/2015/day01.txt")),
        ("a", "b")
    );

    environment.write("old/2024/aoc/.cargo/config.toml", "[env]\nAOC_YEAR = \"2021\"\n");
    environment
        .run_xtask("import old/2024/aoc")
        .expect(1, "`2024` says 2024, but AOC_YEAR in")
        .expect(1, "says 2021");
    assert!(!environment.path("inputs/2024").exists() && !environment.path("inputs/2021").exists());
}

#[test]
fn two_digits_of_another_year_skip_file_but_choose_no_year() {
    let environment = create_with_files(&[
        ("21/05/input.txt", "five of 2021"),
        ("21/06/input.txt", "six of 2021"),
        ("22/06/input.txt", "six"),
        ("aoc21/day07/input.txt", "seven of 2021"),
        ("aoc20/2020/day08/input.txt", "eight of 2020"),
    ]);
    environment
        .run_xtask("import old --dry-run")
        .expect(0, "pass --year")
        .expect(0, "import: inputs 1");
    environment
        .run_xtask("import old --year 2022")
        .expect(0, "a number that is neither 2022 nor its day")
        .expect(0, "Imported: inputs 2, verdicts 0. Skipped: 3");
    assert_eq!(environment.read("inputs/2022/day06.txt"), "six");
    assert_eq!(environment.read("inputs/2020/day08.txt"), "eight of 2020");
    environment
        .run_xtask("import old --year 2022 --pattern aoc21/day{day}/input.txt")
        .expect(0, "inputs 1");
}

#[test]
fn day_directory_is_distinguished_from_year_directory() {
    for (files, taken) in [
        (
            &["21/day21.txt", "15-beacons/day15.txt", "18/day18/input.txt"][..],
            &[(21, "21/day21.txt"), (15, "15-beacons/day15.txt"), (18, "18/day18/input.txt")][..],
        ),
        (&["inputs/21/05.txt", "inputs/21/21.txt"], &[]),
        (
            &["21/05/input.txt", "21/21/input.txt", "22/21/input.txt", "22/22/input.txt"],
            &[(21, "22/21/input.txt"), (22, "22/22/input.txt")],
        ),
    ] {
        let environment = TestEnvironment::new();
        for file in files {
            environment.write(&format!("old/{file}"), file);
        }
        environment
            .run_xtask("import old --year 2022")
            .expect(0, &format!("Imported: inputs {},", taken.len()));
        for (day, file) in taken {
            assert_eq!(environment.read(&format!("inputs/2022/day{day}.txt")), *file);
        }
    }

    let environment = create_with_files(&[("cpp20/day05.txt", "five")]);
    environment
        .run_xtask("import old --year 2022")
        .expect(0, "a number that is neither 2022 nor its day");
    environment.run_xtask("import old/cpp20 --year 2022").expect(0, "Imported: inputs 1");
}

#[test]
fn identical_files_for_two_puzzles_are_skipped() {
    let environment = create_with_files(&[
        ("2022/day17.txt", "twin\n"),
        ("2022/day18.txt", "twin\r\n"),
        ("2021/day01.txt", "twin of another year"),
        ("2022/day01.txt", "twin of another year"),
        // A copy that is skipped anyway causes no ambiguity, and nor does one for the same puzzle.
        ("2022/day02.txt", "two"),
        ("2022/day02/input.txt", "two"),
        ("2022/day03/input.txt", "three"),
        ("2022/day03/input1.txt", "two"),
    ]);
    environment
        .run_xtask("import old")
        .expect(0, "day01.txt: a file for another puzzle has the same text")
        .expect(0, "Imported: inputs 2, verdicts 0. Skipped: 5");
    assert_eq!(environment.read("inputs/2022/day02.txt"), "two");
    environment.run_xtask("import old --pattern 2022/day{day}.txt").expect(0, "Imported: inputs 3");
}

#[test]
fn digit_in_days_directory_numbers_files() {
    let environment = create_with_files(&[
        ("day-01/input1.txt", "tiny"),
        ("day-01/input.txt", "one"),
        ("day-02/input1.txt", "two"),
        ("day-02/input2.txt", "two"),
        ("day-03/input1.txt", "three"),
        ("day-03/input2.txt", "three\r\n"),
        ("day-04/input1.txt", "tiny"),
        ("day-04/input4.txt", "four"),
        ("day5/1/input.txt", "five"),
        ("day5/2/input.txt", "five"),
        ("day-06/input6.txt", "six"),
    ]);
    environment
        .run_xtask("import old --year 2022")
        .expect(0, "Imported: inputs 5")
        .expect(0, "2 files such as");
    let stored = [1, 2, 3, 5, 6].map(|day| environment.read(&format!("inputs/2022/day0{day}.txt")));
    assert_eq!(stored, ["one", "two", "three", "five", "six"]);
}

#[test]
fn pattern_imports_exactly_matching_paths() {
    let environment = create_with_files(&[
        ("2022/testdata/day9.txt", "nine"),
        ("2022/testdata/day10.txt", "ten"),
        ("2022/testdata/day10.txt.bak", "old"),
        ("2022/day09/input.txt", "nine"),
    ]);
    let report = environment
        .run_xtask("import old")
        .expect(0, "--pattern")
        .expect(0, "Skipped 2 files such as");
    assert!(!report.stdout.contains("day9.txt"), "{}", report.stdout);
    environment.run_xtask("import old --verbose").expect(0, "day9.txt: its path has a word");
    environment.run_xtask("import old --pattern day.txt").expect(2, "{day}");
    environment.run_xtask("import old --pattern /old/day{day}.txt").expect(2, "a path within DIR");
    environment.run_xtask("import old --pattern */day{day}.txt").expect(2, "no wildcards");
    environment.run_xtask("import old --pattern day{day}.txt").expect(1, "matches the pattern");
    environment
        .run_xtask("import old --pattern {year}/testdata/day{day}.txt")
        .expect(0, "inputs 2, verdicts 0. Skipped: 0");
    assert_eq!(environment.read(INPUT), "nine");
}

#[test]
fn concurrent_imports_add_old_aocd_verdicts_once() {
    let guesses = "90 That's not the right answer; your answer is too high.\r\n\n3 That's not the right answer.";
    let environment = create_with_files(&[
        ("2022_09_input.txt", "R 4"),
        ("2022_09a_answer.txt", "5"),
        ("2022_09b_bad_answers.txt", guesses),
    ]);
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| {
                assert!(
                    !environment
                        .run_xtask("import old")
                        .expect(0, "Imported")
                        .stdout
                        .contains("_answer")
                )
            });
        }
    });
    assert_eq!(environment.read(RECORD).matches("[[answer]]").count(), 3);
    environment.site.enqueue_responses([text_response("R 4")]);
    environment.run_xtask("submit 9 2 95").expect(1, "too high, because 90 was");
}

#[test]
fn every_number_in_path_is_accounted_for() {
    for (file, destination) in [
        ("AdventOfCode.2021.Solutions/Inputs/Day05.txt", Some("2021/day05.txt")),
        ("com.me.aoc2021/day05.txt", Some("2021/day05.txt")),
        ("aoc22-day05/input.txt", Some("2022/day05.txt")),
        ("aoc22-day5/input.txt", Some("2022/day05.txt")),
        ("github.test-user.1234/2021_05_input.txt", Some("2021/day05.txt")),
        ("aoc2k21/day05.txt", None),
        ("aoc21-py3/day05.txt", None),
        ("2022-12-01/input.txt", None),
        ("2022-12-1/input.txt", None),
    ] {
        let environment = create_with_files(&[(file, "5\n")]);
        let summary = format!("Imported: inputs {},", usize::from(destination.is_some()));
        environment.run_xtask("import old --year 2022").expect(0, &summary);
        assert!(
            destination.is_none_or(|path| environment.path("inputs").join(path).exists()),
            "{file}"
        );
    }
}

#[test]
fn old_aocd_directory_gives_only_inputs_and_its_cookie_is_redacted() {
    let inputs = [1, 2, 3].map(|day| format!("{COOKIE}/2021_0{day}_input.txt"));
    let environment = create_with_files(&[
        (&inputs[0], "one"),
        (&inputs[1], "two"),
        (&inputs[2], "three"),
        ("titles/2021_03.txt", "Lamps"),
        ("titles/2021_04.txt", "Socks"),
    ]);
    environment
        .run_xtask(&format!("import old/{COOKIE} --dry-run"))
        .expect(0, "Would import: inputs 3");
    environment
        .run_xtask(&format!("import old/{COOKIE}/missing"))
        .expect(1, "old/[cookie]/missing");
    environment
        .run_xtask("import old --year 2022")
        .expect(0, "Imported: inputs 3")
        .expect(0, "Imported [cookie]");
    assert_eq!(environment.read("inputs/2021/day03.txt"), "three");
}
