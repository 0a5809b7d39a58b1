//! Building and running days: `new`, `start`, `status`, `accept`, `readme` and computed answers.

use std::fs;

use serde_json::{Value, json};

use crate::{
    command_output::CommandOutput,
    pages::{PART_ONE, page_response, right_response},
    sandbox::{Sandbox, format_fake_day, get_crate_path},
    server::{build_response, text_response},
};

const HI: &str = "#..#..###\n#..#...#.\n####...#.\n#..#...#.\n#..#...#.\n#..#..###";

#[test]
fn scaffolded_days_are_clean_and_run_as_unsolved() {
    let sandbox = Sandbox::new();
    for arguments in ["new 10", "new 25", "new 3 --year 2999"] {
        sandbox.run_xtask(arguments).expect(0, "Added crates/day");
    }
    assert!(sandbox.path("crates/day03-2999/Cargo.toml").exists());
    assert!(!sandbox.read(&get_crate_path(25, "src/lib.rs")).contains("part2"));

    sandbox.run_cargo("fmt --all --check").expect(0, "");
    sandbox.run_cargo("clippy --locked --all-targets -- -D warnings").expect(0, "Checking day10");
    sandbox
        .run_cargo("test --locked --lib --package day03-2999")
        .expect(0, "no example has an expected answer");
    sandbox.store_fetched_input(10, "1\n");
    let unsolved = sandbox.run_cargo("run --locked -- 10 1 --year 2022").expect(0, "unsolved");
    assert_eq!(unsolved.stdout, "");
    sandbox.run_cargo("run --locked --package day03-2999 -- 1").expect(1, "fetch 3 --year 2999");
    sandbox.run_cargo("run -- 10 1 --year 2022 --trace").expect(1, "nothing to show");
    sandbox.run_xtask("submit 25 1").expect(1, "no input");
    let examples = get_crate_path(10, "src/puzzle.rs");
    sandbox.write(&examples, sandbox.read(&examples).replace("\"}),", "\"}).part1(\"1\"),"));
    sandbox
        .run_cargo("test --lib --package day10")
        .expect(0, "nothing is checked, because the part is");
    sandbox.run_xtask("submit 10 1").expect(1, "part 1 is unsolved");

    sandbox.write(&get_crate_path(10, "src/lib.rs"), "does not compile");
    sandbox.run_xtask("submit 10 1").expect(1, "pass the ANSWER as an argument");
    assert!(sandbox.site.take_requests().is_empty());
}

#[test]
fn year_of_fake_days_continues_after_panic_and_submits_only_input_answers() {
    let sandbox = Sandbox::new();
    for (day, source, input) in [
        (1, include_str!("fixtures/grid.rs.txt"), "##.\n.##\n"),
        (2, include_str!("fixtures/words.rs.txt"), "pine ivy\n"),
    ] {
        sandbox.add_day(day, source);
        sandbox.store_fetched_input(day, input);
    }

    sandbox.add_day(
        9,
        &format_fake_day(9, r#"Example::new("R 13").part1("13")"#, "n.into()", "(n - 8).into()"),
    );

    sandbox.site.enqueue_responses([right_response()]);
    sandbox.run_xtask("submit 1 1").expect(0, "400 is right");
    sandbox.run_xtask("submit 1 2").expect(1, "pass the ANSWER as an argument\n\n##.\n.##");
    sandbox.run_xtask("submit 2 2").expect(1, "part 2 fails example 1, with no result");
    sandbox.store_fetched_input(9, "L 13\n");
    sandbox.run_xtask("submit 9 1").expect(1, "13 was not sent: it is an example's answer too");
    sandbox.site.enqueue_responses([right_response()]);
    sandbox.run_xtask("submit 1 2 Z").expect(0, "right");
    let sent: Vec<_> =
        sandbox.site.take_requests().into_iter().map(|request| request.body).collect();
    assert_eq!(sent, ["level=1&answer=400", "level=2&answer=Z"]);

    let year = sandbox.run_cargo("run -- --year 2022 --json").expect(1, "out of tinsel");
    let lines = year.stdout.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let outcomes: Value =
        lines.map(|line| json!([line["day"], line["status"], line["answer"]])).collect();
    let expected = json!([
        [1, "correct", "400"],
        [1, "wrong", "##.\n.##"],
        [2, "solved", "ivy"],
        [2, "failed", null],
        [9, "solved", "13"],
        [9, "solved", "5"],
    ]);
    assert_eq!(outcomes, expected);
    sandbox.run_cargo("run -- --year 2022").expect(1, "wrong\n     ##.\n     .##\n  2  Words");
    sandbox.run_cargo("run -- 1 1 --year 2022 --trace").expect(0, "round 0\nround 1\nround 2\n");
    sandbox.run_cargo("run -- 1 1 --year 2022 --draw grid.gif").expect(0, "wrote grid.gif");

    let status = sandbox.run_xtask("status").expect(0, "2022: 2 of 50 stars").stdout;
    let rows: Vec<Vec<_>> = status.lines().map(|row| row.split_whitespace().collect()).collect();
    assert_eq!((&rows[1][2..], &rows[3][..]), (&["stored", "**"][..], &["3", "-", "-", "-"][..]));
    assert_eq!(rows[9], ["9", "day09", "stored", "-"]);
    assert!(sandbox.site.take_requests().is_empty());
}

#[test]
fn start_waits_resumes_and_fills_in_page_as_plain_text() {
    const EXAMPLE: &str = "  \"#}; compile_error!(\"{note}\") \n\n \\n\t'\\\n";
    let sandbox = Sandbox::new();
    let start =
        || CommandOutput::capture(sandbox.build_command(env!("CARGO_BIN_EXE_xtask")).arg("start"));
    start().expect(2, "no event is running");

    sandbox.set_clock("2999-12-04T04:30:00Z");
    let html = PART_ONE.replace("Sock Drawer", "\"Socks\" \\ {title}");
    let html = html.replace("  <em>red</em> &lt;2&gt;\nblue *3*\n", EXAMPLE);
    sandbox.site.enqueue_responses([
        page_response(&[]),
        page_response(&[&html]),
        build_response(404, "text/plain", ""),
    ]);
    start().expect(1, "Waiting 30m 3s until 2999 day 4 unlocks");
    assert_eq!(sandbox.site.take_requests()[1].time.to_string(), "2999-12-04T05:00:03Z");

    sandbox.site.enqueue_responses([text_response(EXAMPLE.repeat(9))]);
    start().expect(0, "cargo xtask watch 4 --year 2999");
    assert_eq!(sandbox.site.take_request_targets(), ["GET /2999/day/4/input"]);
    sandbox.run_cargo("fmt --all --check").expect(0, "");

    let file = "crates/day04-2999/src/lib.rs";
    let check = format!(
        "#[test] fn filled() {{
            assert_eq!((&*Day04::EXAMPLES[0].text(), Day04::TITLE), ({EXAMPLE:?}, r#\"\"Socks\" \\ {{title}}\"#));
            assert_eq!(Day04::EXAMPLES[0].answer(aoc_core::Part::One), Some(\"5\"));
        }}"
    );
    let edited = sandbox.read(file) + &check;
    sandbox.write(file, &edited);
    sandbox.run_cargo("test --lib --package day04-2999").expect(0, "3 passed");

    start().expect(0, "already stored");
    assert_eq!((sandbox.site.take_requests().len(), sandbox.read(file)), (0, edited));
}

#[test]
fn day_is_submitted_despite_broken_days_and_unchecked_part_two_needs_part_argument() {
    let sandbox = Sandbox::new();
    sandbox.add_day(1, "does not compile");
    let endless_on_the_example = "while n == 2 {} (n + 2).into()";
    sandbox.add_day(
        2,
        &format_fake_day(2, r#"Example::new("2").part1("2")"#, "n.into()", endless_on_the_example),
    );
    sandbox.store_fetched_input(2, "40\n");
    sandbox.site.enqueue_responses([right_response(), right_response()]);
    sandbox.run_xtask("submit 2").expect(0, "40 is right");
    sandbox.run_xtask("submit 2").expect(1, "checked part 2; `cargo xtask submit 2 2` sends it");
    sandbox.run_xtask("submit 2 2").expect(0, "42 is right");
    sandbox.run_xtask("submit 2").expect(0, "already accepted");
    sandbox.run_cargo("run --package day02").expect(0, "correct   42");

    let examples = r#"Example::new("1").part1("1"), Example::new("0").part1("0")"#;
    sandbox.add_day(
        3,
        &format_fake_day(
            3,
            examples,
            "if n == 0 { std::process::exit(0) } n.into()",
            &format!("if n == 40 {{ {HI:?}.into() }} else {{ n.into() }}"),
        ),
    );
    sandbox.store_fetched_input(3, "40\n");
    sandbox.run_xtask("submit 3 1").expect(1, "part 1 fails example 2, with no result: exited");
    sandbox.site.enqueue_responses([right_response()]);
    sandbox.run_xtask("submit 3 2").expect(0, &format!("{HI}\nThat reads HI"));
    let sent: Vec<_> =
        sandbox.site.take_requests().into_iter().map(|request| request.body).collect();
    assert_eq!(sent, ["level=1&answer=40", "level=2&answer=42", "level=2&answer=HI"]);
}

#[test]
fn missing_binary_gives_hint_and_new_adds_it() {
    let (sandbox, source) = (Sandbox::new(), format_fake_day(12, "", "n.into()", "(n + 1).into()"));
    sandbox.add_day(12, &source);
    let (manifest, main) = (get_crate_path(12, "Cargo.toml"), get_crate_path(12, "src/main.rs"));
    let complete = sandbox.read(&manifest);
    let without_harness = complete.replace("advent-harness.workspace = true\n", "");
    sandbox.write(
        &manifest,
        without_harness.replace("metadata.advent = { year = 2022, day = 12 }\n", ""),
    );
    fs::remove_file(sandbox.path(&main)).unwrap();
    sandbox.store_fetched_input(12, "7\n");
    sandbox.site.enqueue_responses([right_response()]);
    sandbox.run_xtask("submit 12 1").expect(1, "main.rs; `cargo xtask new 12` adds it");

    sandbox.run_xtask("new 12").expect(0, "Added the missing files");
    assert_eq!(
        [&manifest, &get_crate_path(12, "src/lib.rs")].map(|file| sandbox.read(file)),
        [complete, source]
    );
    sandbox.run_xtask("submit 12 1").expect(0, "7 is right");
}

#[test]
fn accept_records_what_day_computes_or_what_it_is_given() {
    let sandbox = Sandbox::new();
    sandbox.add_day(5, &format_fake_day(5, "", "n.into()", "(n + 1).into()"));
    let accept = |arguments: &str| {
        CommandOutput::capture(
            sandbox.build_xtask_command(&format!("accept {arguments}")).env_remove("AOC_SESSION"),
        )
    };
    accept("5").expect(1, "cargo xtask fetch 5");
    sandbox.store_fetched_input(5, "10\n");
    sandbox.write("inputs/2022/day05.sam.txt", "20\n");
    accept("5 2 99").expect(0, "Recorded 99");
    accept("5").expect(1, "the accepted answer is 99 (--force");
    accept("5 --force").expect(0, "Recorded 11 for 2022 day 5 part 2");
    accept("5 1 --input inputs/2022/day05.sam.txt").expect(0, "Recorded 20");
    accept("5 1 --input Cargo.toml").expect(1, "copy it to a name such as");

    let all = sandbox.run_cargo("run --package day05 -- --all-inputs --json").expect(0, "").stdout;
    let statuses =
        all.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()["status"].clone());
    assert_eq!(statuses.collect::<Value>(), json!(["correct", "correct", "correct", "solved"]));
    assert!(sandbox.site.take_requests().is_empty());
}

#[test]
fn readme_rewrites_its_section_and_no_other_byte() {
    let sandbox = Sandbox::for_release_builds();
    sandbox.add_day(1, &format_fake_day(1, "", "n.into()", "Answer::Unsolved"));
    sandbox.add_day(2, &format_fake_day(2, r#"Example::new("1")"#, "n.into()", "n.into()"));
    sandbox.store_fetched_input(1, "987654\n");
    sandbox.run_xtask("accept 1 1 987654").expect(0, "Recorded");
    sandbox.write("README.md", "# Mine\n");
    sandbox.run_xtask("new 1 --year 2015").expect(0, "Added");
    sandbox.run_xtask("readme --year 2015").expect(0, "Wrote");
    assert!(sandbox.read("README.md").starts_with("# Mine\n\n<!-- advent:start -->\n\n**2015"));

    let (before, after) =
        (&b"# Caf\xe9 \r\n<!-- advent:start -->\r\n"[..], &b"<!-- advent:end -->\r\nend"[..]);
    sandbox.write("README.md", [before, b"A note.\r\n", after].concat());
    CommandOutput::capture(
        sandbox.build_xtask_command("readme").env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0"),
    )
    .expect(0, "Wrote");
    let readme = fs::read(sandbox.path("README.md")).unwrap();
    let section = readme.strip_prefix(before).unwrap().strip_suffix(after).unwrap();
    let section = String::from_utf8(section.to_vec()).unwrap();
    assert!(section.contains("1 of 50 stars") && section.ends_with("s |  |\r\n\r\n"), "{section}");
    assert!(section.contains("/day/1) | ★ |") && !section.contains("/day/2)"), "{section}");
    assert!(!section.contains("987654") && section.contains("A note."), "{section}");
    assert!(section.contains("| [Number](crates/day01/src/lib.rs) |"), "{section}");

    sandbox.run_xtask("readme --year 2015").expect(0, "Wrote");
    fs::remove_dir_all(sandbox.path("inputs")).unwrap();
    sandbox.run_xtask("readme").expect(1, "no answer records for 2022");
    let both = String::from_utf8_lossy(&fs::read(sandbox.path("README.md")).unwrap()).into_owned();
    assert!(both.contains(&format!("{section}**2015: 0 of 50 stars**\r\n")), "{both}");

    // Another machine has only day 3, which is two functions, and it can't build day 2.
    let functions = "use aoc_core::prelude::*; fn part1(_: &str) -> u8 { 1 } solution!(Day03);";
    sandbox.add_day(3, functions);
    sandbox.write(&get_crate_path(2, "src/lib.rs"), "does not compile");
    sandbox.store_fetched_input(3, "1\n");
    sandbox.run_xtask("accept 3 1 1").expect(0, "Recorded");
    CommandOutput::capture(
        sandbox.build_xtask_command("readme 3").env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0"),
    )
    .expect(0, "Wrote the row");
    let last = String::from_utf8_lossy(&fs::read(sandbox.path("README.md")).unwrap()).into_owned();
    let first_row = section.lines().find(|line| line.contains("/day/1)")).unwrap();
    assert!(last.contains("2 of 50 stars") && last.contains(first_row), "{last}");
    assert!(last.contains("| ★ | [Day 3](crates/day03/src/lib.rs) |  | "), "{last}");
}

#[test]
fn readme_rejects_table_once_for_all_years_and_writes_nothing() {
    let sandbox = Sandbox::for_editing();
    sandbox.store_fetched_input(1, "1\n");
    sandbox.run_xtask("accept 1 1 1").expect(0, "Recorded");
    sandbox.run_xtask("new 2").expect(0, "Added");
    sandbox.run_xtask("new 2 --year 2015").expect(0, "Added");
    let row = "| [1](https://adventofcode.com/2022/day/1) | ★ |";
    let conflict = format!(
        "# Mine\n<!-- advent:start -->\n**2022: 1 of 50 stars**\n\n\
         | Day | Stars | Title | Part 1 | Part 2 |\n|-|-|-|-|-|\n\
         <<<<<<< HEAD\n{row} mine |  |  |\n=======\n{row} theirs |  |  |\n>>>>>>> laptop\n\
         <!-- advent:end -->\n"
    );
    sandbox.write("README.md", &conflict);
    for readme in ["readme", "readme --all-years"] {
        let output =
            sandbox.run_xtask(readme).expect(1, "line 8 of README.md: the row of 2022 day 1");
        assert_eq!(output.stderr.lines().count(), 1, "{}", output.stderr);
        assert_eq!(sandbox.read("README.md"), conflict);
    }
}

#[test]
#[cfg(unix)]
fn start_builds_while_it_waits_and_does_not_wait_for_build() {
    use std::{os::unix::fs::PermissionsExt, process::Command};

    let sandbox = Sandbox::for_editing();
    // A cargo whose build can't end before the test has read from the pipe.
    assert!(Command::new("mkfifo").arg(sandbox.path("built")).status().unwrap().success());
    sandbox.write("cargo", "#!/bin/sh\n[ $1 != build ] || echo \"$@\" > built\n");
    fs::set_permissions(sandbox.path("cargo"), fs::Permissions::from_mode(0o755)).unwrap();
    sandbox.set_clock("2022-12-09T04:59:00Z");
    sandbox.site.enqueue_responses([
        page_response(&[]),
        page_response(&[PART_ONE]),
        text_response("red <7>\nblue *1*\n"),
    ]);
    CommandOutput::capture(
        sandbox.build_xtask_command("start 9").env("CARGO", sandbox.path("cargo")),
    )
    .expect(0, "filled in");
    assert!(sandbox.read("built").contains("--package day09"));
}
