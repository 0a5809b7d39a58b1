//! The location of an error that a day returns with `?`.

use crate::{command_output::CommandOutput, sandbox::Sandbox, sandbox::get_crate_path};

const DAY: &str = "\
use aoc_core::prelude::*;
fn parse_total(input: &str) -> Result<u64> {
    let total: u64 = input.trim().parse()?;
    Ok(total)
}
fn part1(input: &str) -> Result<u64> {
    let total = parse_total(input)?;
    Ok(total)
}
solution!(Day04);
";

const PUZZLE: &str = r#"pub const TITLE: &str = "X";
pub const EXAMPLES: &[aoc_core::Example] = &[aoc_core::Example::new("a").part1("3")];"#;

fn create_failing_day() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.add_day(4, DAY);
    sandbox.write(&get_crate_path(4, "src/puzzle.rs"), PUZZLE);
    sandbox.store_fetched_input(4, "b\n");
    sandbox
}

/// The line numbers of the frames that `output` lists.
fn list_frame_lines(output: &CommandOutput) -> Vec<String> {
    let text = format!("{}{}", output.stdout, output.stderr).replace('\\', "/");
    let lines =
        text.lines().filter_map(|line| line.strip_prefix("    at crates/day04/src/lib.rs:"));
    lines.map(str::to_owned).collect()
}

#[test]
fn backtrace_variables_enable_workspace_frames() {
    let sandbox = create_failing_day();
    let run = |arguments: &str, variables: &[(&str, &str)]| {
        let mut command = sandbox.build_command(env!("CARGO"));
        command.args(arguments.split(' ')).envs(variables.iter().copied());
        list_frame_lines(&CommandOutput::capture(&mut command))
    };
    let enabled = ("RUST_BACKTRACE", "1");
    assert_eq!(run("run -- 4 1", &[enabled]), ["3", "7"]);
    assert_eq!(run("run -- 4 1 --timeout 999", &[("RUST_LIB_BACKTRACE", "1")]), ["3", "7"]);
    assert_eq!(run("test --lib --package day04", &[enabled]), ["3", "7"]);
    assert!(run("run -- 4 1", &[]).is_empty());
    assert!(run("run -- 4 1", &[enabled, ("RUST_LIB_BACKTRACE", "0")]).is_empty());
}

#[test]
fn submit_locates_error_on_example_by_default() {
    let output = create_failing_day().run_xtask("submit 4 1").expect(1, "Fix the error first");
    assert_eq!(list_frame_lines(&output), ["3", "7"]);
}

#[cfg(unix)]
#[test]
fn watch_locates_error_on_example_but_not_on_real_input() {
    let sandbox = create_failing_day();
    let mut terminal = crate::pty::Terminal::start(&sandbox.build_xtask_command("watch 4"));
    terminal.wait_for_text("at crates/day04/src/lib.rs:3, called at crates/day04/src/lib.rs:7");
    let screen = terminal.wait_for_text("If the example is wrong");
    assert!(screen.find("Fix the error first").unwrap() < screen.find("If the example").unwrap());

    sandbox.write(&get_crate_path(4, "src/puzzle.rs"), PUZZLE.replace("\"a\"", "\"3\""));
    let screen = terminal.wait_for_text("set RUST_BACKTRACE=1");
    assert!(screen.contains("failed: invalid digit") && !screen.contains("lib.rs:3"), "{screen}");
}
