//! Tests that one `watch` command corrects a wrong example, for every other command too.

use crate::{
    pages::{PART_ONE, PART_TWO, SOCKS, format_accepted, page_response, right_response},
    pty::Terminal,
    sandbox::{PUZZLE_FILE, Sandbox},
    server::text_response,
};

/// Both parts give the length of the text, which is 19 for the example, and 17 for the input.
fn write_byte_count_day(sandbox: &Sandbox) {
    let day = "fn part1(input: &str) -> usize { input.len() }\n\
               fn part2(input: &str) -> usize { input.len() * 2 }\naoc_core::solution!(Day09);";
    sandbox.write("crates/day09/src/lib.rs", day);
}

fn write_endless_example_day(sandbox: &Sandbox) {
    let day = "fn part1(input: &str) -> usize {\n\
               while input.len() == 19 { std::thread::park() }\ninput.len() }\n\
               aoc_core::solution!(Day09);";
    sandbox.write("crates/day09/src/lib.rs", day);
}

fn create_started_day() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.site.enqueue_responses([page_response(&[PART_ONE]), text_response(SOCKS)]);
    sandbox.run_xtask("start 9").expect(0, "filled in");
    write_byte_count_day(&sandbox);
    sandbox
}

#[test]
fn accepted_part_keeps_answers_and_commented_out_answers() {
    let sandbox = create_started_day();
    let mut terminal = Terminal::start(&sandbox.build_xtask_command("watch 9"));
    terminal.wait_for_text("expected 5 but got 19");
    terminal.press("o\r");
    terminal.wait_for_text("s⏎ submit 17 for part 1, unchecked");
    let both_parts = || page_response(&[PART_ONE, &format_accepted("17"), PART_TWO]);
    sandbox.site.enqueue_responses([right_response(), both_parts()]);
    terminal.press("s\r");
    terminal.wait_for_text("expected 4 but got 38");
    terminal.press("o\r");
    assert!(!terminal.wait_for_text("s⏎ submit 34 for part 2").contains("add this"));
    let commented_out = sandbox.read(PUZZLE_FILE);
    for answer in [r#"/* .part1("5") */"#, r#"/* .part2("4") */"#] {
        assert!(commented_out.contains(answer), "{commented_out}");
    }

    // The second time, part 2's page is new to this computer.
    let saved = sandbox.read("inputs/2022/day09.md");
    for saved in [&*saved, saved.split("## --- Part Two").next().unwrap()] {
        sandbox.write("inputs/2022/day09.md", saved);
        sandbox.site.enqueue_responses([both_parts()]);
        assert!(!sandbox.run_xtask("read 9 --force").expect(0, "Sock").stderr.contains("part2"));
        sandbox.run_xtask("start 9").expect(0, "already stored");
    }
    sandbox.site.enqueue_responses([right_response()]);
    terminal.press("s\r");
    terminal.wait_for_text("34 is right!");
    assert_eq!(sandbox.read(PUZZLE_FILE), commented_out);
    sandbox.run_cargo("test --lib --package day09").expect(0, "note: nothing is checked");
}

#[test]
fn o_makes_tests_of_finished_day_pass() {
    let sandbox = create_started_day();
    let examples = r#"use aoc_core::Example;
pub const TITLE: &str = "Socks";
pub const EXAMPLES: &[Example] = &[
    Example::new("a").part1("2").part2("5"),
    Example::new("ab").part2("6"),
    Example::new("abc").part2("9"),
];
"#;
    sandbox.write(PUZZLE_FILE, examples.replace('\n', "\r\n"));
    sandbox
        .run_xtask("submit 9 2")
        .expect(1, "`cargo run -p day09 -- 2` shows what your input gives")
        .expect(1, "delete its `.part2(…)` in crates/day09/src/puzzle.rs");
    sandbox.run_xtask("accept 9").expect(0, "Recorded 34");
    let mut terminal = Terminal::start(&sandbox.build_xtask_command("watch 9"));
    terminal.wait_for_text("expected 9 but got 8");
    terminal.press("o\r");
    terminal.wait_for_text("34  accepted  1 example passes");
    let tests = sandbox.run_cargo("test --lib --package day09").expect(0, "2 passed");
    assert!(!tests.stderr.contains("nothing is checked"), "{}", tests.stderr);
}

#[test]
fn e_sets_answer_and_o_names_line_that_it_cannot_edit() {
    let sandbox = create_started_day();
    let examples = r#"use aoc_core::Example;
pub const TITLE: &str = "Socks";
const FIRST: Example = Example::new("a").part1("5");
pub const EXAMPLES: &[Example] = &[FIRST];
"#;
    sandbox.write(PUZZLE_FILE, examples);
    let mut terminal = Terminal::start(&sandbox.build_xtask_command("watch 9"));
    terminal.wait_for_text("expected 5 but got 2");
    terminal.press("o\r");
    terminal.wait_for_text("edit line 3 yourself");
    assert_eq!(sandbox.read(PUZZLE_FILE), examples);
    terminal.press("e 2\r");
    terminal.wait_for_text("17  1 example passes");
    sandbox.site.enqueue_responses([right_response()]);
    sandbox.run_xtask("submit 9").expect(0, "17 is right");
}

#[test]
fn o_disables_example_with_infinite_loop() {
    let sandbox = create_started_day();
    write_endless_example_day(&sandbox);
    let mut terminal = Terminal::start(&sandbox.build_xtask_command("watch 9"));
    terminal.wait_for_text("running part 1 on example 1");
    terminal.wait_for_text("o⏎ disable example");
    let guessed = sandbox.read(PUZZLE_FILE);
    terminal.press("o\r");
    terminal.wait_for_text("s⏎ submit 17 for part 1, unchecked");
    let strip_comment_delimiters = sandbox.read(PUZZLE_FILE).replace("/* ", "").replace(" */", "");
    assert_eq!(strip_comment_delimiters.replace("#[rustfmt::skip]\n", ""), guessed);
}

#[test]
fn numbers_address_each_example_and_part_one_stays_checked() {
    let sandbox = create_started_day();
    let examples = "use aoc_core::prelude::*;\npub const TITLE: &str = \"Socks\";\n\
        pub const EXAMPLES: &[Example] = &[\n\
        Example::new(\"a\").part1(\"2\"),\nExample::new(\"a\tb\"),\n];\n";
    sandbox.write(PUZZLE_FILE, examples);
    sandbox.write(
        "inputs/2022/day09.md",
        sandbox.read("inputs/2022/day09.md") + "\n## --- Part Two ---\n",
    );
    sandbox.run_xtask("accept 9 1").expect(0, "Recorded 17");
    let mut terminal = Terminal::start(&sandbox.build_xtask_command("watch 9"));
    terminal.wait_for_text("example 2 gives 8");
    terminal.press("e 8\r");
    terminal.wait_for_text("name one, as in `e NUMBER ANSWER`");
    assert_eq!(sandbox.read(PUZZLE_FILE), examples);
    terminal.press("o 1\r");
    terminal.wait_for_text("e 123⏎ set expected answer");
    terminal.press("e 2 8\r");
    terminal.wait_for_text("34  1 example passes");
    terminal.wait_for_text("17  accepted  1 example passes");
    let tests = sandbox.run_cargo("test --lib --package day09").expect(0, "2 passed");
    assert!(!tests.stderr.contains("nothing is checked"), "{}", tests.stderr);
}

#[test]
fn day_still_compiles_when_rustfmt_follows_each_correction() {
    let another = "<p>Here is a larger example:</p><pre><code>red &lt;3&gt;\n\nblue *10*\n</code></pre>\
        <p>In all, it holds <code><em>19</em></code> socks.</p></article>";
    let sandbox = Sandbox::new();
    sandbox.site.enqueue_responses([
        page_response(&[&PART_ONE.replace("</article>", another)]),
        text_response(SOCKS),
    ]);
    sandbox.run_xtask("start 9").expect(0, "filled in");
    write_byte_count_day(&sandbox);
    // rustfmt doesn't find a module that a macro declares, so the file is named, as an editor does.
    let format =
        || sandbox.run_cargo(&format!("fmt --package day09 -- {PUZZLE_FILE}")).expect(0, "");
    format();
    let guessed = sandbox.read(PUZZLE_FILE);
    for lines in [
        &[("o", "17  1 example passes")][..],
        &[("e 1 8", "expected 8 but got 19"), ("o 1", "17  1 example passes")],
        &[("o 2", "e 123⏎ set expected answer"), ("e 19", "17  1 example passes")],
    ] {
        sandbox.write(PUZZLE_FILE, &guessed);
        let mut terminal = Terminal::start(&sandbox.build_xtask_command("watch 9"));
        terminal.wait_for_text("expected 5 but got 19");
        for (line, outcome) in lines {
            terminal.press(&format!("{line}\r"));
            terminal.wait_for_text(outcome);
            let corrected = sandbox.read(PUZZLE_FILE);
            format();
            assert_eq!(sandbox.read(PUZZLE_FILE), corrected, "{line}");
        }
    }
}

#[test]
fn unchecked_example_timeout_lists_both_fixes() {
    let sandbox = create_started_day();
    write_endless_example_day(&sandbox);
    sandbox.write(PUZZLE_FILE, sandbox.read(PUZZLE_FILE).replace(r#".part1("5")"#, ""));
    let mut terminal = Terminal::start(&sandbox.build_xtask_command("watch 9"));
    terminal.wait_for_text("an example with an expected answer has no timeout");
    terminal.wait_for_text("`.only(Part::Two)` to it (example 1)");
}

#[test]
fn every_command_hints_at_trim_when_part_fails_on_one_line() {
    let sandbox = Sandbox::new();
    let day = "use aoc_core::prelude::*;\n\
               fn part1(input: &str) -> Result<u32> { Ok(input.parse()?) }\nsolution!(Day09);";
    sandbox.add_day(9, day);
    for (input, is_hinted) in [("7\n8\n", false), ("7\n", true)] {
        sandbox.store_fetched_input(9, input);
        for output in [sandbox.run_xtask("submit 9"), sandbox.run_cargo("run --package day09 -- 1")]
        {
            let stderr = output.expect(1, "invalid digit").stderr;
            assert_eq!(stderr.contains("if your code doesn't trim it yet"), is_hinted, "{stderr}");
        }
    }
    Terminal::start(&sandbox.build_xtask_command("watch 9")).wait_for_text("`input.trim()`");
}
