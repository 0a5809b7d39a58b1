//! Tests `start`: errors are reported early, and a removed example is never inserted again.

use std::fs;

use crate::{
    pages::{
        PART_ONE, PART_TWO, SOCKS, format_accepted, logged_out_response, page_response,
        right_response,
    },
    sandbox::{PUZZLE_FILE, Sandbox, get_crate_path},
    server::{build_response, text_response},
};

fn create_started_day() -> Sandbox {
    let sandbox = Sandbox::for_editing();
    sandbox.site.enqueue_responses([page_response(&[PART_ONE]), text_response(SOCKS)]);
    sandbox.run_xtask("start 9").expect(0, "filled in");
    sandbox
}

fn submit_part_one(sandbox: &Sandbox) {
    sandbox.site.enqueue_responses([
        right_response(),
        page_response(&[PART_ONE, &format_accepted("8"), PART_TWO]),
    ]);
    sandbox.run_xtask("submit 9 1 8").expect(0, "right");
    sandbox.run_xtask("read 9").expect(0, "Part Two");
}

#[test]
fn only_expired_cookie_aborts_wait_and_invalid_template_does_not_abort_fetch() {
    let sandbox = Sandbox::for_editing();
    sandbox.write("template/Cargo.toml", "[package]\nname = \"day\"\n");
    sandbox.set_clock("2022-12-09T04:30:00Z");
    for rejection in [logged_out_response(), build_response(400, "text/plain", "")] {
        sandbox.site.enqueue_responses([rejection]);
        assert!(
            !sandbox
                .run_xtask("start 9")
                .expect(1, "you are logged out")
                .stdout
                .contains("Waiting")
        );
        assert_eq!(sandbox.site.take_request_targets(), ["GET /2022"]);
    }
    sandbox.site.enqueue_responses([
        build_response(503, "text/plain", ""),
        page_response(&[PART_ONE]),
        text_response(SOCKS),
    ]);
    sandbox
        .run_xtask("start 9")
        .expect(1, "warning: cannot check that you are logged in")
        .expect(1, "Sock Drawer")
        .expect(1, "the day has no crate");
    assert_eq!(sandbox.read("inputs/2022/day09.txt"), SOCKS);
}

#[test]
fn input_of_one_line_gets_one_notice() {
    let sandbox = Sandbox::for_editing();
    sandbox.site.enqueue_responses([page_response(&[PART_ONE]), text_response("abc\n")]);
    sandbox.run_xtask("start 9").expect(0, "`input.trim()`");
    assert!(!sandbox.run_xtask("start 9").expect(0, "already").stderr.contains("trim"));
}

#[test]
fn removed_extracted_example_is_never_inserted_again() {
    for (mine, gains_part_two) in [
        ("Example::new(MINE)", false),
        ("Example::new(include_str!(\"mine.txt\"))", false),
        ("Example::new(\"  red <2>\\nblue *3*\\n\")", true),
    ] {
        let sandbox = create_started_day();
        let own = format!(
            "pub const TITLE: &str = \"Socks\";\npub const EXAMPLES: &[Example] = &[{mine}];\n"
        );
        sandbox.write(PUZZLE_FILE, &own);
        submit_part_one(&sandbox);
        let after = sandbox.read(PUZZLE_FILE);
        assert_eq!(after.replace("\n    .part2(\"4\")", ""), own);
        assert_eq!(after != own, gains_part_two);

        sandbox.write(PUZZLE_FILE, &own);
        fs::remove_dir_all(sandbox.path("inputs/2022")).unwrap();
        sandbox.site.enqueue_responses([
            page_response(&[PART_ONE, &format_accepted("8"), PART_TWO]),
            text_response(SOCKS),
        ]);
        sandbox.run_xtask("start 9").expect(0, "add this to your example");
        assert_eq!(sandbox.read(PUZZLE_FILE), own);
    }
}

#[test]
fn finished_day_is_left_as_it_is_unless_it_is_still_to_be_written() {
    for (is_written, changes) in [(true, false), (false, true)] {
        let sandbox = Sandbox::for_editing();
        sandbox.run_xtask("new 9").expect(0, "Added");
        if is_written {
            sandbox.write(&get_crate_path(9, "src/lib.rs"), "// solved");
            fs::remove_file(sandbox.path(&get_crate_path(9, "src/main.rs"))).unwrap();
        }
        for arguments in ["init", "add crates Cargo.lock", "commit -m done"] {
            sandbox.run_git(arguments);
        }
        sandbox.site.enqueue_responses([
            page_response(&[PART_ONE, &format_accepted("8"), PART_TWO, &format_accepted("7")]),
            text_response(SOCKS),
        ]);
        sandbox.run_xtask("start 9").expect(0, "Sock Drawer");
        assert_eq!(!sandbox.run_git("status --porcelain crates Cargo.lock").is_empty(), changes);
    }
}

#[test]
fn example_command_keeps_extracted_example() {
    let sandbox = create_started_day();
    let guessed = sandbox.read(PUZZLE_FILE);
    sandbox.run_xtask("example 9 1").expect(0, "The other examples stay");
    assert!(sandbox.read(PUZZLE_FILE).contains(".part1(\"5\")"));
    sandbox.write(PUZZLE_FILE, guessed);
    submit_part_one(&sandbox);
    sandbox.run_xtask("example 9 1").expect(0, "The other examples stay");
    assert!(sandbox.read(PUZZLE_FILE).contains(".part1(\"5\")\n    .part2(\"4\")"));
}

#[test]
fn each_error_has_fix_hint() {
    let sandbox = Sandbox::new();
    sandbox.site.enqueue_responses([page_response(&[PART_ONE]), text_response(SOCKS)]);
    sandbox.run_xtask("start 9").expect(0, "filled in");
    let day =
        "fn part1(input: &aoc_core::Input) -> aoc_core::prelude::Result<u32> { input.param(\"wires\", 1000) }
        pub fn part_two() {}
        aoc_core::solution!(Day09);";
    sandbox.write(&get_crate_path(9, "src/lib.rs"), day);
    sandbox
        .run_xtask("submit 9")
        .expect(1, "wires was 1000, the default")
        .expect(1, r#"add `.params(&[("wires", "…")])`"#);
    let with_body = |body| day.replace(r#"input.param("wires", 1000)"#, body);
    sandbox.write(&get_crate_path(9, "src/lib.rs"), with_body("panic!()"));
    sandbox
        .run_xtask("submit 9")
        .expect(1, "no result: panicked at crates")
        .expect(1, "lib.rs:1: explicit")
        .expect(1, "If the example is wrong");
    sandbox.write(&get_crate_path(9, "src/lib.rs"), with_body("regex::count(input)"));
    sandbox.run_xtask("submit 9").expect(1, "`cargo add -p day09 regex`");
    sandbox.write(&get_crate_path(9, "src/lib.rs"), with_body("Ok(1000)"));
    sandbox.run_xtask("submit 9").expect(1, "If the example is wrong");
    sandbox.run_xtask("submit 9 2").expect(1, "no function `part2`");
    sandbox.run_cargo("run --package day09 -- 2").expect(0, "no function `part2`");
}
