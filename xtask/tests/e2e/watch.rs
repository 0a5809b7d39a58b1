//! `watch`, with and without a terminal.

use std::{
    fs,
    io::{BufRead, BufReader, Write},
    iter,
    net::TcpListener,
    process::Stdio,
    sync::mpsc,
    thread,
    time::Duration,
};

use crate::{
    liveness_probe::LivenessProbe,
    pages::{PART_ONE, PART_TWO, format_accepted, page_response, right_response, wrong_response},
    pty::Terminal,
    sandbox::{Sandbox, format_fake_day, get_crate_path},
    server::{accept, read_request, text_response},
};

const EXAMPLE: &str = r#"Example::new("2").part1("20").only(Part::One)"#;
/// Long enough for a first build.
const WAIT_TIMEOUT: Duration = Duration::from_secs(600);
const UNSOLVED: &str = "Answer::Unsolved";

/// Saves day 9 by renaming, as many editors do.
fn save(sandbox: &Sandbox, part1: &str, part2: &str) {
    sandbox.write(&get_crate_path(9, "src/lib.rs"), format_fake_day(9, EXAMPLE, part1, part2));
}

fn create_with_day(part1: &str, part2: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.add_day(8, "does not compile");
    sandbox.add_day(9, "");
    save(&sandbox, part1, part2);
    sandbox.store_fetched_input(9, "7\n");
    sandbox
}

#[test]
fn day_goes_from_error_to_star_by_saves_and_commands() {
    let sandbox = create_with_day("oops", UNSOLVED);
    let mut terminal = Terminal::start(&sandbox.build_xtask_command("watch"));
    terminal.wait_for_text("cannot find value `oops`");
    save(&sandbox, r#"println!("saw {n}\x1b[2J"); n.into()"#, UNSOLVED);
    let screen = terminal.wait_for_text("an example fails: expected 20 but got 2");
    assert!(
        screen.contains(r"saw 2\u{1b}[2J")
            && !screen.contains("saw 7")
            && !screen.contains("submit"),
        "{screen}"
    );
    terminal.press("s\r");
    terminal.wait_for_text("Nothing was done: part 1 fails example 1: expected 20 but got 2");
    save(&sandbox, r#"println!("\x1b[31mred {n}"); n.into()"#, UNSOLVED);
    terminal.wait_for_text("\nred 2");

    sandbox.site.enqueue_responses([
        page_response(&[PART_ONE]),
        wrong_response(""),
        right_response(),
        page_response(&[PART_ONE, &format_accepted("90"), PART_TWO]),
    ]);
    terminal.press("r\r");
    terminal.wait_for_text("Sock Drawer");
    save(&sandbox, "(n * 10).into()", UNSOLVED);
    terminal.wait_for_text("s⏎ submit 70 for part 1");
    terminal.press("s\r");
    terminal.wait_for_text("70 is wrong");

    sandbox.write("inputs/2022/day09.txt", "9\n");
    terminal.wait_for_text("90 is blocked");
    sandbox.store_fetched_input(9, "9\n");
    terminal.wait_for_text("s⏎ submit 90 for part 1");
    terminal.press("git s\r\x1b[200~s\rs\r\x1b[201~");
    terminal.wait_for_text("> s s");
    terminal.press("\x15s\r");
    assert!(terminal.wait_for_text("Only pairs count").contains("90 is right!"));
    terminal.wait_for_text("90  accepted");
    terminal.press("q\r");
    assert!(terminal.expect_restored().success());
    let sent: Vec<_> =
        sandbox.site.take_requests().into_iter().map(|request| request.body).collect();
    assert_eq!(sent, ["", "level=1&answer=70", "level=1&answer=90", ""]);
}

#[test]
fn save_cancels_waiting_submission_and_quit_awaits_in_flight_one() {
    let sandbox = create_with_day("(n * 10).into()", UNSOLVED);
    let site = TcpListener::bind("127.0.0.1:0").unwrap();
    let mut watch = sandbox.build_xtask_command("watch 9");
    watch.env("AOC_BASE_URL", format!("http://{}", site.local_addr().unwrap()));
    let mut terminal = Terminal::start(&watch);
    terminal.wait_for_text("s⏎ submit 70");

    let lock = aoc_core::store::lock(&sandbox.path(".cache/advent-runner/last-request")).unwrap();
    terminal.press("s\r");
    terminal.wait_for_text("Sending 70");
    save(&sandbox, "(n * 10 + n / 7).into()", UNSOLVED);
    drop(lock);
    terminal.wait_for_text("70 was not sent");

    terminal.wait_for_text("s⏎ submit 71");
    terminal.press("s\r");
    let mut connection = accept(site);
    assert_eq!(read_request(&connection, &sandbox.path("clock")).body, "level=1&answer=71");
    terminal.press("q\r");
    terminal.wait_for_text("Waiting for the verdict on 71");
    connection.write_all(&wrong_response("; your answer is too low")).unwrap();
    terminal.wait_for_text("71 is too low");
    assert!(terminal.expect_restored().success());
    assert!(sandbox.read("inputs/2022/day09.answers.toml").contains("[[cooldown]]"));
}

#[test]
fn endless_run_and_its_children_end_on_save_and_on_every_exit() {
    let endless = r#"std::process::Command::new("sh").args(["-c", "exec sleep 999 > alive"]).spawn(); loop { println!("spin") }"#;
    let sandbox = create_with_day("(n * 10).into()", endless);
    // Each run has a new pipe, so that the next run's child can't hold the old one open.
    let next_child = || LivenessProbe::create(&sandbox.path("alive"));

    for key in [Some("q\r"), Some("\x03"), None] {
        let first = next_child();
        let mut terminal = Terminal::start(&sandbox.build_xtask_command("watch 9"));
        terminal.wait_for_text("running part 2 on your input");
        terminal.wait_for_text("Part 1  70");
        first.expect_start();
        let second = next_child();
        sandbox.write("inputs/2022/day09.txt", sandbox.read("inputs/2022/day09.txt") + "0\n");
        first.expect_end();

        second.expect_start();
        match key {
            Some(key) => terminal.press(key),
            None => terminal.terminate(),
        }
        assert_eq!(terminal.expect_restored().success(), key.is_some());
        second.expect_end();
    }
    if cfg!(target_os = "linux") {
        let last = next_child();
        let mut watch =
            sandbox.build_xtask_command("watch 9").stdout(Stdio::null()).spawn().unwrap();
        last.expect_start();
        watch.kill().unwrap();
        watch.wait().unwrap();
        last.expect_end();
    }
    assert!(sandbox.site.take_requests().is_empty());
}

#[test]
fn non_interactive_watch_prints_one_run_per_save() {
    let sandbox = create_with_day(
        "(n * 10).into()",
        r#"std::fs::write("crates/day09/src/lib", "x"); shared::N.into()"#,
    );
    let manifest = get_crate_path(9, "Cargo.toml");
    sandbox.write(&manifest, sandbox.read(&manifest) + "shared = { path = \"../shared\" }\n");
    sandbox.write("crates/shared/Cargo.toml", "[package]\nname = \"shared\"\nedition = \"2024\"\n");
    sandbox.write("crates/shared/src/lib.rs", "pub const N: u8 = 111;");

    let mut watch = sandbox.build_xtask_command("watch 9").stdout(Stdio::piped()).spawn().unwrap();
    let printed = BufReader::new(watch.stdout.take().unwrap());
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || printed.lines().try_for_each(|line| sender.send(line.unwrap())));
    let mut lines =
        iter::repeat_with(|| receiver.recv_timeout(WAIT_TIMEOUT).expect("no round came"));
    // A run too many would be taken for the next one here, with the wrong number in it.
    let mut round = || {
        let round: Vec<_> =
            lines.by_ref().take_while(|line| line != "Waiting for a save.").collect();
        let round = round.join("\n");
        assert_eq!(round.matches("Running 2022 day 9.").count(), 1, "{round}");
        round
    };
    assert!(round().contains("Part 2  111"));
    sandbox.write("crates/shared/src/lib.rs", "pub const N: u8 = 222;");
    let second = round();
    assert!(
        second.contains("Part 1  70  1 example passes") && second.contains("Part 2  222"),
        "{second}"
    );

    // As `git stash -u` and `git stash pop` do.
    fs::rename(sandbox.path("crates/day09"), sandbox.path("stashed")).unwrap();
    assert!(round().contains("error"));
    fs::rename(sandbox.path("stashed"), sandbox.path("crates/day09")).unwrap();
    assert!(round().contains("Part 2  222"));
    save(&sandbox, "(n * 10).into()", "std::io::read_to_string(std::io::stdin()); 333.into()");
    let last = round();
    assert!(last.contains("Part 2  333") && last.contains("`cargo run -p day09`"), "{last}");
    save(&sandbox, "n.into()", "n.into()");
    let failing = round();
    assert!(failing.contains("delete its `.part1(…)`"), "{failing}");
    watch.kill().unwrap();
    watch.wait().unwrap();
}

#[test]
fn start_reaches_both_stars_with_only_solution_and_s() {
    let sandbox = Sandbox::new();
    sandbox
        .site
        .enqueue_responses([page_response(&[PART_ONE]), text_response("red <7>\nblue *1*\n")]);
    let mut terminal = Terminal::start(&sandbox.build_xtask_command("start 9"));
    assert!(terminal.wait_for_text("[puzzle").contains("crates/day09/src/lib.rs"));
    let solve = |part2: &str| {
        let sum = "parse::integers::<u32>(input).unwrap().iter().sum::<u32>()";
        let source = format!(
            "use aoc_core::prelude::*;\nfn part1(input: &str) -> u32 {{ {sum} }}\n{part2}\nsolution!(Day09);"
        );
        sandbox.write(&get_crate_path(9, "src/lib.rs"), source);
    };
    solve("");
    terminal.wait_for_text("s⏎ submit 8 for part 1");
    sandbox.site.enqueue_responses([
        right_response(),
        page_response(&[PART_ONE, &format_accepted("8"), PART_TWO]),
        right_response(),
    ]);
    terminal.press("s\r");
    terminal.wait_for_text("added part 2's extracted example");
    solve("fn part2(input: &str) -> u32 { part1(input) - 1 }");
    assert!(
        terminal.wait_for_text("s⏎ submit 7 for part 2").contains("Part 2  7  1 example passes")
    );
    terminal.press("s\r");
    terminal.wait_for_text("7 is right!");
}

#[test]
fn answers_accepted_for_modified_input_are_checked_as_in_runner() {
    let sandbox = create_with_day("(n * 10).into()", UNSOLVED);
    sandbox.write("inputs/2022/day09.txt", "9\n");
    sandbox.run_xtask("accept 9 1").expect(0, "Recorded 90");
    save(&sandbox, "(n * 10 + n / 9).into()", UNSOLVED);
    sandbox.run_cargo("run --package day09 -- 1").expect(1, "expected 90 but got 91");
    Terminal::start(&sandbox.build_xtask_command("watch 9"))
        .wait_for_text("expected 90 but got 91");
}
