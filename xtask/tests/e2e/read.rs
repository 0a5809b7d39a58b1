//! `read`.

use indoc::indoc;

use crate::{
    pages::{
        PART_ONE, PART_TWO, format_accepted, logged_out_response, page_response, right_response,
    },
    server::text_response,
    test_environment::{RECORD, TestEnvironment},
};

const SAVED: &str = "inputs/2022/day09.md";

#[test]
fn page_is_saved_and_shown_as_markdown() {
    let environment = TestEnvironment::new();
    environment.site.enqueue_responses([page_response(&[PART_ONE])]);
    let expected = indoc! {r"
        ## --- Day 9: Sock Drawer ---

        A sock looks *like this*:

        ```
        _/
        ```

        For example, take this [drawer](https://adventofcode.com/2022/day/1):

        ```
          red <2>
        blue *3*
        ```

        *   There are *`2`* red socks.

        In all, it holds *`5`* socks.
    "};
    assert_eq!(environment.run_xtask("read 9").stdout, expected);
    assert_eq!(environment.read(SAVED), expected);
}

#[test]
fn site_is_asked_again_only_for_part_two_or_by_force() {
    let environment = TestEnvironment::with_input();
    let both = page_response(&[PART_ONE, &format_accepted("5"), PART_TWO]);
    environment.site.enqueue_responses([
        page_response(&[PART_ONE]),
        right_response(),
        both.clone(),
        both,
    ]);
    for (command, shown, requests) in [
        ("read 9", "Sock Drawer", 1),
        ("read 9", "Sock Drawer", 0),
        ("submit 9 1 5", "right", 1),
        ("read 9", "Only pairs count", 1),
        ("read 9", "Only pairs count", 0),
        ("read 9 --force", "Only pairs count", 1),
    ] {
        environment.run_xtask(command).expect(0, shown);
        assert_eq!(environment.site.take_requests().len(), requests, "{command}");
    }
    assert_eq!(environment.read(RECORD).matches("[[answer]]").count(), 1);
}

#[test]
fn stars_won_in_browser_are_recorded_and_never_replaced() {
    let environment = TestEnvironment::new();
    environment.site.enqueue_responses([
        page_response(&[PART_ONE, &format_accepted("5"), PART_TWO, &format_accepted("A&amp;B")]),
        text_response("R 4\n"),
    ]);
    let read = environment.run_xtask("read 9").expect(0, "Part Two");
    assert_eq!(read.stdout, environment.read(SAVED));
    assert!(read.stderr.contains("the site accepted A&B for part 2"), "{}", read.stderr);
    environment.site.enqueue_responses([page_response(&[PART_ONE, &format_accepted("6")])]);
    environment
        .run_xtask("read 9 --force")
        .expect(0, "the page shows 6 for part 1, but 5 was accepted");
    environment.run_xtask("submit 9 1 5").expect(0, "already accepted");
    environment.run_xtask("submit 9 2 A&B").expect(0, "already accepted");
}

#[test]
fn last_days_free_star_is_recorded_too() {
    let environment = TestEnvironment::new();
    let done = r#"<p class="day-success">Both parts of this puzzle are complete!</p>"#;
    environment.site.enqueue_responses([
        page_response(&[PART_ONE, &format_accepted("5"), PART_TWO, done]),
        text_response("1\n"),
    ]);
    environment.run_xtask("read 25").expect(0, "Part Two");
    environment.run_xtask("submit 25 2").expect(0, "already accepted");
}

#[test]
fn logged_out_or_invalid_page_keeps_saved_description() {
    for (bad, message) in [
        (logged_out_response(), "logged out"),
        (page_response(&["<p>Wi-Fi</p>"]), "contains no puzzle"),
    ] {
        let environment = TestEnvironment::new();
        environment.write(SAVED, "old");
        environment.site.enqueue_responses([bad]);
        environment.run_xtask("read 9 --force").expect(1, message);
        assert_eq!(environment.read(SAVED), "old");
    }
}

#[test]
fn control_characters_reach_neither_terminal_nor_file() {
    let environment = TestEnvironment::new();
    environment.site.enqueue_responses([page_response(&[
        &PART_ONE.replace("sock looks", "\x1b]0;x\x07&#27;[2J\u{9b}")
    ])]);
    environment.run_xtask("read 9").expect(0, r"\u{1b}");
    assert!(!environment.read(SAVED).contains(|c: char| c.is_control() && c != '\n'));
}

#[test]
fn user_notes_are_not_parsed_as_part_two_and_are_kept() {
    for day in ["09", "25"] {
        let (environment, saved) = (TestEnvironment::new(), format!("inputs/2022/day{day}.md"));
        environment.store_fetched_input(day.parse().unwrap(), "1\n");
        environment.site.enqueue_responses([
            page_response(&[PART_ONE]),
            right_response(),
            page_response(&[PART_ONE, &format_accepted("5"), PART_TWO]),
        ]);
        environment.run_xtask(&format!("read {day}")).expect(0, "Sock Drawer");
        environment.write(&saved, environment.read(&saved) + "\n## Notes\n\nTry pairs.\n");
        environment.run_xtask(&format!("submit {day} 1 5")).expect(0, "right");
        environment.run_xtask(&format!("read {day}")).expect(0, "Only pairs count");
        assert!(environment.read(&saved).ends_with("*`4`*.\n\n## Notes\n\nTry pairs.\n"));
    }
}

#[test]
fn page_past_limits_is_rejected() {
    for (html, limit) in [
        ("<span>".repeat(6_000), "256 nested elements"),
        ("<div>".repeat(20_000), "256 nested elements"),
        ("sock ".repeat(1 << 20), "4 MiB"),
    ] {
        let environment = TestEnvironment::new();
        environment.site.enqueue_responses([page_response(&[&PART_ONE.replace("A sock", &html)])]);
        environment.run_xtask("read 9").expect(1, limit);
    }
}

#[test]
fn note_inside_description_causes_backup() {
    let environment = TestEnvironment::with_input();
    environment.site.enqueue_responses(vec![page_response(&[PART_ONE]); 4]);
    environment.run_xtask("read 9").expect(0, "Sock Drawer");
    for (note, kept) in [("An idea.\n", "day09.old1.md"), ("### Another\n", "day09.old2.md")] {
        let mine = environment.read(SAVED) + note;
        environment.write(SAVED, &mine);
        environment.run_xtask("read 9 --force").expect(0, kept);
        assert_eq!(environment.read(&format!("inputs/2022/{kept}")), mine);
    }
    assert!(!environment.run_xtask("read 9 --force").stderr.contains("kept"));
}
