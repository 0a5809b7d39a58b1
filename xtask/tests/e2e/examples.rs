//! Tests example extraction, on fictional puzzles.

use crate::{
    pages::{PART_ONE, PART_TWO, SOCKS, format_accepted, page_response, right_response},
    sandbox::{PUZZLE_FILE, Sandbox, get_crate_path},
    server::text_response,
    test_environment::{INPUT, TestEnvironment},
};

/// The rows that `example` marks as chosen, for a part 1 of this HTML.
fn list_chosen_rows(html: &str) -> String {
    let environment = TestEnvironment::new();
    environment.write(INPUT, "12,7\n30,41\n");
    let question = "<p>What is <em>your <code>9</code>th total</em>?</p>";
    environment.site.enqueue_responses([page_response(&[
        "<article class=day-desc><h2>--- Day 9: X ---</h2>",
        html,
        question,
        "</article>",
    ])]);
    environment.run_xtask("read 9").expect(0, "Day 9");
    let list = environment.run_xtask("example 9").expect(0, "").stdout;
    let rows = list.lines().filter(|row| row.starts_with('>'));
    let row = |row: &str| row.split_whitespace().skip(3).collect::<Vec<_>>().join(" ");
    rows.map(row).collect::<Vec<_>>().join("; ")
}

#[test]
fn extracted_answer_is_paired_with_its_example() {
    let block =
        |before: &str, text: &str| format!("<p>{before}:</p><pre><code>{text}\n</code></pre>");
    let result = |value: &str| format!("<p>That makes <code><em>{value}</em></code>.</p>");
    let (first, larger) =
        (block("For example", "1,2"), block("Here is a larger example", "3,4\n5,6"));
    let items = "<ul><li><code>8,8</code> makes <code><em>16</em></code>.</li></ul>";
    let plain_items = "<ul><li><code>1,1</code> makes <code>2</code> (<code>1</code> twice).</li>\
        <li>With <code>4,5</code>, it is <code>9</code>, because <code>4</code> is even.</li></ul>";
    for (pieces, expected) in [
        (vec![&*block("For example", "#..#"), &first, &result("3")], "1,2 part 1: 3"),
        (vec![&first, "<p>So <code>3 * 4 = <em>12</em></code>.</p>"], "1,2 part 1: 12"),
        (vec![&first, &result("3"), items], "1,2 part 1: 3"),
        (vec![&first, &result("3"), &larger], "1,2 part 1: 3"),
        (vec![&first, &larger, &result("18")], "3,4 part 1: 18"),
        (vec![&first, &block("After a step, it becomes", "2,3"), &result("5")], "1,2 part 1: 5"),
        (
            vec![
                &first,
                "<p>It has <code><em>2</em></code> rows and <code><em>7</em></code> hats.</p>",
            ],
            "1,2",
        ),
        (
            vec![
                &first,
                &block("For example, the path is", &format!("{}|", "1,2\n".repeat(20))),
                &result("5"),
            ],
            "1,2 part 1: 5",
        ),
        (vec![&block("For example", "8,8\n1,2"), items], "8,8"),
        (vec![items], "8,8 part 1: 16"),
        (vec![&first, &result("3"), &larger, &result("18")], "1,2 part 1: 3; 3,4 part 1: 18"),
        (
            vec![
                &first,
                "<p>Alone, <code>[2]</code> gives <em>2</em>.</p>",
                &larger,
                &result("18"),
            ],
            "3,4 part 1: 18",
        ),
        (vec![plain_items], "1,1 part 1: 2; 4,5 part 1: 9"),
        (vec![plain_items, "<p>Together, those need <code>11</code> more.</p>"], ""),
        (vec![&first, "<p>So the sum is <code>1 + 2 = 3</code> here.</p>"], "1,2 part 1: 3"),
        (vec![&first, "<p>It has <code>2</code> rows and <code>7</code> hats.</p>"], "1,2"),
        (vec![&block("For example", "#..#"), &result("2")], ""),
    ] {
        assert_eq!(list_chosen_rows(&pieces.concat()), expected, "{pieces:?}");
    }
}

#[test]
fn extracted_example_is_inserted_without_changing_user_code() {
    let (sandbox, file) = (Sandbox::for_editing(), get_crate_path(9, "src/puzzle.rs"));
    sandbox.run_xtask("example 9").expect(1, "cargo xtask read 9");
    sandbox.add_day(9, "// mine");
    sandbox.site.enqueue_responses([page_response(&[PART_ONE]), text_response(SOCKS)]);
    sandbox.run_xtask("start 9").expect(0, "cargo xtask watch 9");
    assert!(sandbox.read(&file).contains(r#".part1("5")"#));
    let requests = sandbox.site.take_requests();
    assert_eq!((&*requests[0].target, requests[0].time), ("GET /2022/day/9", requests[1].time));

    sandbox.run_xtask("example 9").expect(0, "  1      1  _/\n> 2      2    red <2>");
    sandbox
        .run_xtask("example 9")
        .expect(0, "A > marks the block that was extracted as part 1's example");
    sandbox.run_xtask("example 9 3").expect(1, "there is no block 3");
    sandbox.run_xtask("example 9 1").expect(0, "type `o` and its number in `watch`, or delete it");
    sandbox.run_xtask("start 9").expect(0, "already stored");
    let source = sandbox.read(&file);
    assert!(source.contains("    _/\n    \"}),") && source.contains("red"), "{source}");

    // An example that was picked is the user's, and it only gains answers.
    sandbox.run_xtask("example 9 2").expect(0, "add the block again.\nThe other examples stay");
    sandbox.write(&file, sandbox.read(&file).replace("\"5\"", "\"6\"").replace('\n', "\r\n"));
    sandbox.run_xtask("example 9 1").expect(0, "Added block 1");
    sandbox.site.enqueue_responses([
        right_response(),
        page_response(&[PART_ONE, &format_accepted("5"), PART_TWO]),
    ]);
    sandbox.run_xtask("submit 9 1 5").expect(0, "right");
    sandbox.run_xtask("read").expect(0, "using 2022 day 9, which was edited last");
    let source = sandbox.read(&file);
    assert!(
        source.contains(".part1(\"6\")\r\n    .part2(\"4\"),") && source.contains("_/"),
        "{source}"
    );
    assert_eq!(sandbox.read(&get_crate_path(9, "src/lib.rs")), "// mine");
    let requests = sandbox.site.take_requests();
    assert_eq!((requests.len(), requests[0].time), (2, requests[1].time));
}

#[test]
fn selected_block_does_not_replace_example_with_other_whitespace() {
    let (sandbox, file) = (Sandbox::for_editing(), get_crate_path(9, "src/puzzle.rs"));
    sandbox.site.enqueue_responses([page_response(&[PART_ONE]), text_response(SOCKS)]);
    sandbox.run_xtask("start 9").expect(0, "filled in");
    sandbox.write(&file, sandbox.read(&file).replace("red <2>", "red   <2>"));
    sandbox
        .run_xtask("example 9 2")
        .expect(0, "already has the same text")
        .expect(0, "whitespace is wrong");
    assert!(sandbox.read(&file).contains("red   <2>"));

    sandbox.write(&file, "pub const EXAMPLES: &[Example] = &[\n];\n");
    assert!(
        !sandbox.run_xtask("example 9 2").expect(0, "Added block 2").stdout.contains("already")
    );
    assert!(sandbox.read(&file).contains("red <2>"));
}

#[test]
fn selected_block_is_added_without_marker_and_deletes_nothing() {
    let html = "<article class=day-desc><h2>--- Day 9: X ---</h2>\
        <p>A step looks like this:</p><pre><code>#..\n</code></pre>\
        <p>It then becomes:</p><pre><code>.#.\n</code></pre><ul>\
        <li><code>1,1</code> makes <code><em>2</em></code>.</li>\
        <li><code>4,5</code> makes <code><em>9</em></code>.</li>\
        <li><code>8,8</code> makes <code><em>16</em></code>.</li>\
        </ul><p>What is <em>your total</em>?</p></article>";
    let (sandbox, file) = (Sandbox::for_editing(), get_crate_path(9, "src/puzzle.rs"));
    sandbox.site.enqueue_responses([page_response(&[html]), text_response("12,7\n")]);
    sandbox.run_xtask("start 9").expect(0, "filled in");
    let guessed = sandbox.read(&file);
    for (numbers, examples, guesses) in [
        (&[][..], 3, 3),
        (&[1], 4, 3),
        (&[1, 2], 5, 3),
        (&[3], 3, 2),
        (&[3, 4], 3, 1),
        (&[3, 4, 3], 3, 1),
        (&[3, 4, 1], 4, 1),
    ] {
        sandbox.write(&file, &guessed);
        for number in numbers {
            sandbox.run_xtask(&format!("example 9 {number}")).expect(0, "Added block");
        }
        let source = sandbox.read(&file);
        let counts = ["Example::new", "A guess"].map(|sign| source.matches(sign).count());
        assert_eq!(counts, [examples, guesses], "{numbers:?}\n{source}");
    }

    // As after `o 2` and `o 2`, which leave a single extracted example.
    let (second, _) = guessed.match_indices("// A guess").nth(1).unwrap();
    let one_left =
        format!("{}/* {}", &guessed[..second], guessed[second..].replace("];", "*/\n];"));
    sandbox.write(&file, one_left);
    sandbox.run_xtask("example 9 1").expect(0, "The other examples stay");
    assert!(sandbox.read(&file).contains("1,1\n    \"})\n    .part1(\"2\"),"));
}

#[test]
fn selected_block_replaces_placeholder_and_survives_rustfmt() {
    let sandbox = Sandbox::new();
    let track = "/--\\\n|  |\n\\\\\n\\--/\n";
    let day = "fn part1(input: &str) -> String { format!(\"{input:?}\") }\n\
               aoc_core::solution!(Day09);";
    sandbox.add_day(9, day);
    sandbox.write("inputs/2022/day09.md", format!("## --- Day 9: X ---\n\n```\n{track}```\n"));
    sandbox.run_xtask("example 9 1").expect(0, &format!("Added block 1 to {PUZZLE_FILE}.\n"));
    let taken = sandbox.read(PUZZLE_FILE);
    assert_eq!(taken.matches("Example::new").count(), 1, "{taken}");
    sandbox.run_cargo(&format!("fmt --package day09 -- {PUZZLE_FILE}")).expect(0, "");
    sandbox.run_cargo("run --package day09 -- 1").expect(0, &format!("{track:?}"));
}

#[test]
fn missing_description_or_code_block_gives_hint() {
    let sandbox = Sandbox::for_editing();
    sandbox.run_xtask("new 8 --year 2020").expect(0, "Added");
    sandbox
        .run_xtask("example 8 --year 2022")
        .expect(1, "For the day 8 that you have, pass --year 2020");
    sandbox.run_xtask("example 8 --year 2020").expect(1, "`cargo xtask read 8 --year 2020`\n");

    sandbox.write("inputs/2020/day08.md", "## --- Day 8: X ---\n\nCount the socks.\n");
    let hint = "paste the example into the day's puzzle.rs";
    sandbox.run_xtask("example 8 --year 2020").expect(0, hint);
    sandbox.run_xtask("example 8 1 --year 2020").expect(1, hint);
}

#[test]
fn missing_puzzle_file_gives_hint_and_changes_nothing() {
    let sandbox = Sandbox::for_editing();
    sandbox.add_day(9, "// mine");
    std::fs::remove_file(sandbox.path(&get_crate_path(9, "src/puzzle.rs"))).unwrap();
    sandbox.site.enqueue_responses([page_response(&[PART_ONE]), text_response(SOCKS)]);
    let step = "no crates/day09/src/puzzle.rs; move the day's TITLE and EXAMPLES there";
    sandbox.run_xtask("start 9").expect(0, step);
    sandbox.run_xtask("example 9 2").expect(1, step);
    assert_eq!(sandbox.read(&get_crate_path(9, "src/lib.rs")), "// mine");
}

#[test]
fn blocks_that_start_alike_are_listed_by_where_they_differ() {
    let environment = TestEnvironment::new();
    let long = "#".repeat(60);
    let blocks = ["####\n#..#", "####\n#.O#", &format!("{long}a"), &format!("{long}b")];
    let blocks = blocks.map(|text| format!("<pre><code>{text}\n</code></pre>")).concat();
    environment.site.enqueue_responses([page_response(&[
        &PART_ONE.replace("<p>A sock", &(blocks + "<p>A sock"))
    ])]);
    environment.run_xtask("read 9").expect(0, "Sock");
    environment.run_xtask("example 9").expect(0, "line 2: #.O#").expect(0, "###b\n");
}

#[test]
fn part_two_hint_is_printed_once() {
    let with_example = PART_TWO
        .replace("<p>", "<p>For example:</p><pre><code>grey &lt;1&gt; *2*\n</code></pre><p>");
    for (part_two, suggestion) in [
        (PART_TWO, "your example: .part2(\"4\")"),
        (&with_example, "`cargo xtask example 9 3` adds it"),
    ] {
        let environment = TestEnvironment::new();
        environment.store_fetched_input(9, SOCKS);
        environment.site.enqueue_responses([
            page_response(&[PART_ONE]),
            right_response(),
            page_response(&[PART_ONE, &format_accepted("5"), part_two]),
        ]);
        environment.run_xtask("read 9").expect(0, "Sock");
        environment.run_xtask("submit 9 1 5").expect(0, "right");
        environment.run_xtask("read 9").expect(0, suggestion);
        assert_eq!(environment.run_xtask("read 9").stderr, "");
    }
}

#[test]
fn wrapped_single_line_block_is_joined() {
    let environment = TestEnvironment::new();
    environment.write(INPUT, "10-12,30-41,7-9\n");
    let html = PART_ONE.replace("  <em>red</em> &lt;2&gt;\nblue *3*\n", "1-2,3-4,\n5-6\n");
    environment.site.enqueue_responses([page_response(&[&html])]);
    environment.run_xtask("read 9").expect(0, "Sock");
    environment.run_xtask("example 9").expect(0, "> 2      1  1-2,3-4,5-6 ");
}

#[test]
fn block_that_is_in_file_is_neither_hinted_at_nor_added_again() {
    let (sandbox, file) = (Sandbox::for_editing(), get_crate_path(9, "src/puzzle.rs"));
    let without_answer = PART_TWO
        .replace("<code><em>4</em></code>", "fewer")
        .replace("<p>", "<p>For example:</p><pre><code>grey &lt;1&gt; *2*\n</code></pre><p>");
    let both_parts = || page_response(&[PART_ONE, &format_accepted("5"), &without_answer]);
    sandbox.store_fetched_input(9, SOCKS);
    sandbox.add_day(9, "// mine");
    sandbox.site.enqueue_responses([both_parts()]);
    sandbox.run_xtask("read 9").expect(0, "`cargo xtask example 9 3` adds it");
    sandbox.run_xtask("example 9 3").expect(0, "Added block 3");

    let saved = sandbox.read("inputs/2022/day09.md");
    let taken = sandbox.read(&file);
    let commented = taken.replace("Example::new", "/* Example::new").replace("}),", "}), */");
    for source in [taken, commented] {
        sandbox.write(&file, &source);
        sandbox.write("inputs/2022/day09.md", saved.split("## --- Part Two").next().unwrap());
        sandbox.site.enqueue_responses([both_parts()]);
        assert!(!sandbox.run_xtask("read 9").expect(0, "fewer").stderr.contains("example"));
        assert_eq!(sandbox.read(&file), source);
    }
}
