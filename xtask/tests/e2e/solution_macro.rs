//! Days of two plain functions, as the manual shows them.

use crate::sandbox::{Sandbox, format_fake_day, get_crate_path};

/// The manual's block of Rust that contains `sign`.
fn extract_manual_snippet(sign: &str) -> String {
    let manual = include_str!("../../../docs/adding-a-day.md").replace("\r\n", "\n");
    let mut blocks =
        manual.split("```rust,ignore\n").skip(1).filter_map(|rest| rest.split("```").next());
    blocks.find(|block| block.contains(sign)).unwrap().to_owned()
}

#[test]
fn documented_day_passes_in_both_forms_and_errors_are_reported() {
    let sandbox = Sandbox::new();
    let source = get_crate_path(4, "src/lib.rs");
    let puzzle = get_crate_path(4, "src/puzzle.rs");
    let run =
        |arguments: &str| sandbox.run_cargo(&format!("run --quiet --package day04 -- {arguments}"));

    let day = extract_manual_snippet("solution!(Day04);");
    let examples = extract_manual_snippet("pub const EXAMPLES");
    sandbox.add_day(4, &format!("{day}{}", extract_manual_snippet("#[test]")));
    sandbox.write(&puzzle, &examples);
    sandbox.run_cargo("test --lib --package day04").expect(0, "3 passed");

    let with_watts = r#".part2("6").params(&[("watts", "2")])"#;
    sandbox.write(&puzzle, examples.replace(r#".part2("6")"#, with_watts));
    sandbox.write(&source, extract_manual_snippet("impl Solution for"));
    assert_eq!(run("-e").expect(0, "").stdout.matches("correct").count(), 2);

    let (part1, _) = day.split_once("fn part2").unwrap();
    sandbox.write(
        &source,
        format!("{part1}{}solution!(Day04);", extract_manual_snippet("input.param(")),
    );
    assert_eq!(run("-e").expect(0, "").stdout.matches("correct").count(), 2);
    run("2 -p watts=5").expect(0, "15\n");
    assert_eq!(
        run("2 -p wats=5")
            .expect(2, "unknown parameter `wats`; the parts that ran requested: watts")
            .stdout,
        ""
    );

    sandbox.write(&puzzle, sandbox.read(&puzzle).replace("watts", "wats"));
    sandbox
        .run_cargo("test --lib --package day04")
        .expect(101, "sets the parameter `wats`, but the part requests `watts`");

    let wrong = "use aoc_core::prelude::*;\nfn part1(_: String) -> u8 { 1 }\nfn part2(_: &str) -> f64 { 1.0 }\nsolution!(Day04);";
    sandbox.write(&source, wrong);
    run("1")
        .expect(101, "a part must take one argument: `input: &str`")
        .expect(101, "a part cannot return `f64`");
}

#[test]
fn only_example_with_answer_can_fail_run_of_all_days() {
    let sandbox = Sandbox::new();
    sandbox
        .add_day(2, &format_fake_day(2, r#"Example::new("2").part1("2")"#, "n.into()", "loop {}"));
    sandbox.add_day(3, &format_fake_day(3, r#"Example::new("3")"#, "panic!()", "panic!()"));
    sandbox.run_xtask("new 4").expect(0, "Added");
    let day = "fn part1(_: &str) -> u8 { panic!() }\naoc_core::solution!(Day04);";
    sandbox.write(&get_crate_path(4, "src/lib.rs"), day);
    for run in ["run", "run -- --example"] {
        let idle = "no example checks 2022 day 2 part 2, 2022 day 3, 2022 day 4";
        assert!(
            !sandbox
                .run_cargo(run)
                .expect(0, "correct")
                .expect(0, idle)
                .stderr
                .contains("panicked")
        );
    }
    sandbox.run_cargo("run -- 3 1").expect(1, "panicked");
    sandbox.run_cargo("run -- 4 1").expect(1, "there is no input");
    sandbox.run_cargo("run -- 4 1 --example=1").expect(2, "is empty");

    sandbox
        .add_day(5, &format_fake_day(5, r#"Example::new("2").part1("3")"#, "n.into()", "n.into()"));
    sandbox.run_cargo("run").expect(1, "expected 3 but got 2");
}

#[test]
fn none_fails_wherever_answer_is_expected_and_is_otherwise_unsolved() {
    let sandbox = Sandbox::new();
    let day = "fn part1(input: &str) -> Option<usize> { input.find('x') }\n\
               aoc_core::solution!(Day04);";
    sandbox.add_day(4, day);
    sandbox.store_fetched_input(4, "ab\n");
    sandbox.run_cargo("run --package day04 -- 1").expect(0, "unsolved");
    sandbox.run_xtask("submit 4").expect(1, "part 1 returned `None` on your input");

    sandbox.run_xtask("accept 4 1 5").expect(0, "Recorded 5");
    for run in ["run", "run --package day04 -- 1 --json"] {
        sandbox
            .run_cargo(run)
            .expect(1, "expected 5 but the part returned `None`")
            .expect(1, "wrong");
    }

    let examples = r#"pub const TITLE: &str = "X";
        pub const EXAMPLES: &[aoc_core::Example] = &[aoc_core::Example::new("a").part1("3")];"#;
    sandbox.write(&get_crate_path(4, "src/puzzle.rs"), examples);
    let message = "expected 3 but the part returned `None`";
    sandbox.run_cargo("test --lib --package day04").expect(101, message);
    sandbox.run_cargo("run --package day04 -- --example").expect(1, message);
    sandbox.run_xtask("submit 4 1").expect(1, message);
}
