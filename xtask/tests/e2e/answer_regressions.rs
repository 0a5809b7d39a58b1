//! What `accept` and `readme` do when a part no longer gives its accepted answer.

use std::fs;

use crate::{
    command_output::CommandOutput,
    sandbox::{Sandbox, acquire_lock, format_fake_day, get_crate_path},
};

fn write_part_two(sandbox: &Sandbox, part2: &str) {
    sandbox.write(&get_crate_path(6, "src/lib.rs"), format_fake_day(6, "", "n.into()", part2));
}

fn add_day(sandbox: &Sandbox, part2: &str) {
    sandbox.add_day(6, &format_fake_day(6, "", "n.into()", part2));
    sandbox.store_fetched_input(6, "7\n");
}

#[test]
fn accept_skips_none_only_without_recorded_answer() {
    let sandbox = Sandbox::new();
    add_day(&sandbox, "Answer::ReturnedNone");
    sandbox.run_xtask("accept 6").expect(0, "Recorded 7 for 2022 day 6 part 1");
    sandbox.run_xtask("accept 6 2 8").expect(0, "Recorded 8");
    for accept in ["accept 6", "accept 6 --force"] {
        sandbox.run_xtask(accept).expect(1, "part 2 returned `None`");
    }
    write_part_two(&sandbox, "Answer::Unsolved");
    sandbox.run_xtask("accept 6").expect(0, "7 is already accepted");
}

fn run_readme(sandbox: &Sandbox) -> CommandOutput {
    CommandOutput::capture(
        sandbox.build_xtask_command("readme").env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0"),
    )
}

const OLD_TIMES: &str = "| 70.0 s | 80.0 s | 90.0 s |";
const FIX_HINTS: &str = "its input has changed; `cargo xtask fetch 6 --force` restores the site's input, and `cargo \
     xtask accept 6`";

/// Day 6 with both stars, and a row with times that no run would give.
fn create_with_row() -> Sandbox {
    let sandbox = Sandbox::for_release_builds();
    add_day(&sandbox, "(n + 1).into()");
    sandbox.run_xtask("accept 6 1 7").expect(0, "Recorded 7");
    sandbox.run_xtask("accept 6 2 8").expect(0, "Recorded 8");
    write_old_row(&sandbox);
    sandbox
}

/// Makes day 6's input one that was pasted or imported.
fn remove_site_input_hash(sandbox: &Sandbox) {
    fs::remove_file(sandbox.path("inputs/2022/day06.answers.site.toml")).unwrap();
    // Another day's star shows that this machine has the year's records.
    sandbox.store_fetched_input(1, "1\n");
    sandbox.run_xtask("accept 1 1 1").expect(0, "Recorded 1");
}

fn write_old_row(sandbox: &Sandbox) {
    let row = format!("| [6](https://adventofcode.com/2022/day/6) | ★★ | Number {OLD_TIMES}");
    let table = format!("| Day | Stars | Title | Parse | Part 1 | Part 2 |\n|-|-|-|-|-|-|\n{row}");
    let section = format!("**2022: 2 of 50 stars**\n\n{table}");
    sandbox.write("README.md", format!("<!-- advent:start -->\n{section}\n<!-- advent:end -->\n"));
}

#[test]
fn readme_times_finished_part_of_half_written_day() {
    let sandbox = Sandbox::for_release_builds();
    add_day(&sandbox, "n.into()");
    sandbox.run_xtask("accept 6 1 7").expect(0, "Recorded 7");
    for part2 in ["todo!()", "std::process::exit(3)"] {
        sandbox.write("README.md", "# Mine\n");
        write_part_two(&sandbox, part2);
        run_readme(&sandbox).expect(0, "part 2 gets no new time");
        assert!(sandbox.read("README.md").contains("s |  |\n"), "{part2}");
    }
}

#[test]
fn readme_fails_if_part_one_with_no_star_ends_run() {
    let sandbox = Sandbox::for_release_builds();
    add_day(&sandbox, "n.into()");
    for (part1, code, output_text) in [
        ("std::process::abort()", 1, "could not be run"),
        ("std::process::exit(3)", 1, "could not be run"),
        ("std::process::exit(0)", 0, "part 1 gets no new time"),
        ("todo!()", 0, "part 1 gets no new time"),
    ] {
        sandbox.write(&get_crate_path(6, "src/lib.rs"), format_fake_day(6, "", part1, "n.into()"));
        run_readme(&sandbox).expect(code, output_text);
    }
}

#[test]
fn readme_fails_and_keeps_times_after_regression() {
    let sandbox = create_with_row();
    let (wrong, ended) =
        ("part 2 no longer gives its accepted answer", "the day ended before part");
    for (part2, cause) in [
        ("Answer::ReturnedNone", wrong),
        ("(n + 2).into()", wrong),
        ("panic!()", "part 2 failed"),
        ("std::process::abort()", ended),
        ("std::process::exit(0)", ended),
    ] {
        write_part_two(&sandbox, part2);
        let stderr = run_readme(&sandbox).expect(1, cause).stderr;
        assert_eq!(stderr.contains(wrong), cause == wrong, "{stderr}");
        assert!(sandbox.read("README.md").contains(OLD_TIMES), "{part2}");
    }
}

#[test]
fn readme_keeps_time_of_part_that_is_unsolved_again() {
    let sandbox = create_with_row();
    write_part_two(&sandbox, "Answer::Unsolved");
    run_readme(&sandbox).expect(0, "Wrote");
    let written = sandbox.read("README.md");
    assert!(written.ends_with("s | 90.0 s |\n<!-- advent:end -->\n"), "{written}");
    assert!(!written.contains("70.0 s") && !written.contains("80.0 s"), "{written}");

    // Two functions have no parse of their own.
    let only_part_one = "fn part1(_: &str) -> u8 { 7 }\naoc_core::solution!(Day06);";
    sandbox.write(&get_crate_path(6, "src/lib.rs"), only_part_one);
    run_readme(&sandbox).expect(0, "Wrote");
    let written = sandbox.read("README.md");
    assert!(written.contains("s | 90.0 s |\n") && written.contains("| Number |  |"), "{written}");
}

#[test]
fn readme_keeps_times_while_input_is_edited_or_encrypted() {
    let sandbox = create_with_row();
    for was_fetched in [true, false] {
        if !was_fetched {
            remove_site_input_hash(&sandbox);
        }
        for (input, cause) in [
            (&b"3\n"[..], "not checked"),
            (b"3\n", FIX_HINTS),
            (b"U2FsdGVkX18AAAA=\n", "unlock its repository"),
            (b"\0GITCRYPT\0\xff\xfe", "may be encrypted"),
        ] {
            sandbox.write("inputs/2022/day06.txt", input);
            let stderr = run_readme(&sandbox).expect(0, cause).stderr;
            assert!(!stderr.contains("no longer gives"), "{stderr}");
            assert!(sandbox.read("README.md").contains(OLD_TIMES), "{cause}");
        }
    }
    fs::remove_file(sandbox.path("inputs/2022/day01.answers.toml")).unwrap();
    run_readme(&sandbox).expect(0, "may be encrypted");
}

#[test]
fn readme_times_parts_that_are_correct_on_modified_input() {
    let sandbox = create_with_row();
    sandbox.write("inputs/2022/day06.txt", "7 and a note\n");
    let stderr = run_readme(&sandbox).expect(0, "Wrote").stderr;
    let written = sandbox.read("README.md");
    assert!(!written.contains("0.0 s") && written.contains("| ★★ | Number | "), "{written}");
    assert!(!stderr.contains("has changed"), "{stderr}");

    for part2 in ["(n + 2).into()", "Answer::ReturnedNone"] {
        write_old_row(&sandbox);
        write_part_two(&sandbox, part2);
        run_readme(&sandbox).expect(0, FIX_HINTS);
        let written = sandbox.read("README.md");
        assert!(!written.contains("80.0 s") && written.contains("s | 90.0 s |"), "{written}");
    }

    write_old_row(&sandbox);
    sandbox.write("inputs/2022/day06.txt", "no number\n");
    run_readme(&sandbox).expect(1, "part 1 failed").expect(1, FIX_HINTS);
    assert!(sandbox.read("README.md").contains(OLD_TIMES));
}

#[test]
fn readme_checks_answers_accepted_for_modified_input() {
    let sandbox = create_with_row();
    sandbox.write("inputs/2022/day06.txt", "3\n");
    // `accept` builds in the other profile.
    let lock = acquire_lock("dev");
    sandbox.run_xtask("accept 6").expect(0, "Recorded 4");
    drop(lock);
    run_readme(&sandbox).expect(0, "Wrote");
    assert!(!sandbox.read("README.md").contains("0.0 s"));

    write_old_row(&sandbox);
    write_part_two(&sandbox, "1.into()");
    run_readme(&sandbox).expect(1, "expected 4 but got 1").expect(1, "part 2 no longer gives");
    assert!(sandbox.read("README.md").contains(OLD_TIMES));
}

#[test]
fn readme_can_check_nothing_on_modified_input_that_was_never_fetched() {
    let sandbox = create_with_row();
    remove_site_input_hash(&sandbox);
    for input in ["7 and a note\n", "no number\n"] {
        sandbox.write("inputs/2022/day06.txt", input);
        run_readme(&sandbox).expect(0, FIX_HINTS);
        assert!(sandbox.read("README.md").contains(OLD_TIMES), "{input}");
    }
}
