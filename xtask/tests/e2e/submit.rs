//! `submit` with a given answer. Computed answers are tested in `workspace`.

use std::{
    io::{BufRead, BufReader},
    net::TcpListener,
    process::Stdio,
    thread,
};

use crate::{
    pages::{
        PART_ONE, logged_out_response, page_response, right_response, verdict_response,
        wrong_response,
    },
    server::{accept, build_response, redirect_response, text_response},
    test_environment::{COOKIE, RECORD, TestEnvironment},
};

#[test]
fn earlier_verdicts_block_submission_without_request() {
    let environment = TestEnvironment::with_input();
    for (guess, hint) in [("11271", "too high"), ("2448", "too high"), ("2395", "too low")] {
        environment.site.enqueue_responses([wrong_response(&format!("; your answer is {hint}"))]);
        environment
            .run_xtask(&format!("submit 9 2 {guess} --wait"))
            .expect(1, &format!("{guess} is {hint}"));
    }
    let times: Vec<_> =
        environment.site.take_requests().iter().map(|request| request.time.as_second()).collect();
    assert_eq!([times[1] - times[0], times[2] - times[1]], [60, 60]);

    environment
        .run_xtask("submit 9 2 2448")
        .expect(1, "2448 was already submitted, and was too high");
    environment.run_xtask("submit 9 2 9000").expect(1, "9000 is too high, because 2448 was");
    environment.run_xtask("submit 9 2 300").expect(1, "300 is too low, because 2395 was");
    environment.run_xtask("submit 9 2 2445").expect(1, "the cooldown has 1m 0s left");
    assert!(environment.site.take_requests().is_empty());

    environment.site.enqueue_responses([right_response()]);
    environment.run_xtask("submit 9 2 2445 --wait").expect(0, "2445 is right");
    environment.run_xtask("submit 9 2 2445").expect(0, "already accepted");
    environment.run_xtask("submit 9 2 2446").expect(1, "the accepted answer is 2445");
    let sent: Vec<_> =
        environment.site.take_requests().into_iter().map(|each| (each.target, each.body)).collect();
    assert_eq!(sent, [("POST /2022/day/9/answer".into(), "level=2&answer=2445".into())]);
}

#[test]
fn force_overrides_record() {
    let environment = TestEnvironment::with_input();
    environment.site.enqueue_responses([
        wrong_response(".  Curiously, it's the right answer for someone else"),
        right_response(),
    ]);
    environment.run_xtask("submit 9 1 -7").expect(1, "-7 is wrong, but right for someone else");
    environment.run_xtask("submit 9 1 -7 --force").expect(0, "Next: cargo xtask read 9");
}

#[test]
fn too_recent_answer_is_not_judged_or_sent_again_but_its_wait_is_kept() {
    let environment = TestEnvironment::with_input();
    environment.site.enqueue_responses([
        verdict_response("You gave an answer too recently.  You have 4m 47s left to wait."),
        right_response(),
    ]);
    environment.run_xtask("submit 9 1 5 --wait").expect(1, "cooldown ends in 4m 47s");
    environment.run_xtask("submit 9 1 5").expect(1, "4m 47s left");
    assert_eq!(environment.site.take_requests().len(), 1);
    environment.run_xtask("submit 9 1 5 --wait").expect(0, "5 is right");
}

#[test]
fn responses_without_verdict_are_recorded_as_nothing_and_never_retried() {
    let mut cut_off = right_response();
    cut_off.truncate(cut_off.len() - 3);
    for (answered, message) in [
        (
            verdict_response("You don't seem to be solving the right level."),
            "already solved, or not open yet",
        ),
        (
            verdict_response(&format!("Gone fishing\x1b[2J {COOKIE}")),
            r"Gone fishing\u{1b}[2J [cookie]",
        ),
        (redirect_response(302, "/2022/day/9"), "logged out"),
        (redirect_response(307, "/maintenance?key=1"), "a redirect to `/maintenance`: try again"),
        (redirect_response(302, &format!("/{COOKIE}")), "a redirect to `/[cookie]`: try again"),
        (logged_out_response(), "logged out"),
        (build_response(503, "text/plain", ""), "the outcome is unknown"),
        (cut_off, "the outcome is unknown"),
        (Vec::new(), "`cargo xtask read 9"),
    ] {
        let environment = TestEnvironment::with_input();
        environment.site.enqueue_responses([answered]);
        environment.run_xtask("submit 9 1 5").expect(1, message);
        assert_eq!(environment.site.take_requests().len(), 1, "{message}");
        assert!(!environment.path(RECORD).exists(), "{message}");
    }
}

#[test]
fn last_days_second_star_needs_no_answer() {
    let environment = TestEnvironment::new();
    environment.site.enqueue_responses([
        text_response("1\n"),
        verdict_response("Snow falls.</p><p>You've finished every puzzle!"),
    ]);
    environment.run_xtask("submit 25 2").expect(0, "right");
    assert_eq!(environment.site.take_requests()[1].body, "level=2&answer=0");
}

#[test]
fn answer_stays_text_and_must_be_one_line() {
    let environment = TestEnvironment::with_input();
    environment.run_xtask("submit 9 1 \t").expect(1, "the answer is empty");
    environment.run_xtask("submit 9 1 #.\n.#").expect(1, "one line");
    environment.site.enqueue_responses([right_response()]);
    environment.run_xtask("submit 9 1 a&level=2").expect(0, "right");
    let request = environment.site.take_requests().remove(0);
    assert_eq!(request.body, "level=1&answer=a%26level%3D2");
    assert!(request.head.contains("content-type: application/x-www-form-urlencoded\r\n"));
}

#[test]
fn without_input_no_answer_is_computed() {
    let environment = TestEnvironment::new();
    environment.run_xtask("submit 9 1").expect(1, "cargo xtask fetch 9");
    assert!(environment.site.take_requests().is_empty());
}

#[test]
fn corrupt_or_newer_record_stops_submission_and_stays_as_it_is() {
    for (record, message) in [("version = 1\n[[", "corrupt"), ("version = 2\n", "newer format")] {
        let environment = TestEnvironment::with_input();
        environment.write(RECORD, record);
        environment.run_xtask("submit 9 1 5 --force").expect(1, message);
        assert_eq!(
            (environment.site.take_requests().len(), &*environment.read(RECORD)),
            (0, record)
        );
    }
}

#[test]
fn input_of_other_account_has_separate_history() {
    let environment = TestEnvironment::with_input();
    environment.site.enqueue_responses([
        right_response(),
        text_response("L 9\n"),
        right_response(),
        text_response("R 4\r\n"),
    ]);
    environment.run_xtask("submit 9 1 5").expect(0, "5 is right!");
    environment.run_xtask("fetch 9 --force").expect(0, "Saved");
    environment.run_xtask("submit 9 1 6").expect(0, "6 is right!");
    environment.run_xtask("fetch 9 --force").expect(0, "Saved");
    environment.run_xtask("submit 9 1 5").expect(0, "already accepted");
}

#[test]
fn concurrent_commands_submit_answer_once() {
    let environment = TestEnvironment::with_input();
    environment.site.enqueue_responses([wrong_response("")]);
    thread::scope(|scope| {
        for _ in 0..2 {
            scope.spawn(|| environment.run_xtask("submit 9 1 5").expect(1, "wrong"));
        }
    });
    assert_eq!(environment.site.take_requests().len(), 1);
}

#[test]
fn conflicting_answer_needs_force() {
    let environment = TestEnvironment::with_input();
    environment.site.enqueue_responses([
        right_response(),
        wrong_response(""),
        wrong_response(""),
        wrong_response("; your answer is too high"),
        wrong_response(""),
    ]);
    environment.run_xtask("submit 9 1 77").expect(0, "right");
    environment
        .run_xtask("submit 9 2 77")
        .expect(1, "77 is part 1's answer (`cargo xtask submit 9 2 ANSWER --force`");
    environment.run_xtask("submit 9 2 12\u{200b}").expect(1, "U+200B");
    environment.run_xtask("submit 9 2 \u{feff}12").expect(1, "U+FEFF");
    for guess in ["6,4", "0123", "1000"] {
        environment.run_xtask(&format!("submit 9 2 {guess} --wait")).expect(1, "cooldown ends");
    }
    environment.run_xtask("submit 9 2 2,000 --wait").expect(1, "not a decimal integer");
    environment.run_xtask("submit 9 2 2,000 --force").expect(1, "2,000 is wrong");
    let sent = environment
        .site
        .take_requests()
        .into_iter()
        .map(|request| request.body.replace("level=2&answer=", ""));
    assert_eq!(sent.skip(1).collect::<Vec<_>>(), ["6%2C4", "0123", "1000", "2%2C000"]);
}

#[test]
fn nothing_is_sent_if_verdict_could_not_be_stored() {
    let environment = TestEnvironment::with_input();
    environment.write(RECORD, "version = 1\nanswer = []\n");
    environment.run_xtask("submit 9 1 5 --force").expect(1, "not sent: its verdict would be lost");

    // A directory at that path simulates a full disk, which also works for root.
    environment.write(RECORD, "version = 1\n");
    environment.write("inputs/2022/day09.answers.pending.toml/in-the-way", "");
    environment.run_xtask("submit 9 1 5 --force").expect(1, "not sent: its verdict would be lost");
    assert!(environment.site.take_requests().is_empty());
}

#[test]
fn answer_is_pending_after_kill_until_page_is_fetched() {
    let (environment, silent) =
        (TestEnvironment::with_input(), TcpListener::bind("127.0.0.1:0").unwrap());
    let mut submit = environment.build_xtask_command("submit 9 1 5");
    submit.env("AOC_BASE_URL", format!("http://{}", silent.local_addr().unwrap()));
    let mut child = submit.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let _connected = accept(silent);
    child.kill().unwrap();
    child.wait().unwrap();

    let doubt = "5 may already have been judged, because no verdict was received for it; `cargo xtask \
         read 9 --force`";
    environment.run_xtask("submit 9 1 5").expect(1, doubt);
    assert!(environment.site.take_requests().is_empty());
    environment.site.enqueue_responses([
        wrong_response(""),
        page_response(&[PART_ONE]),
        right_response(),
    ]);
    environment.run_xtask("submit 9 1 6").expect(1, doubt);
    environment.run_xtask("read 9 --force").expect(0, "5 was not accepted");
    environment.run_xtask("submit 9 1 5 --wait").expect(0, "5 is right");
    assert!(!environment.path("inputs/2022/day09.answers.pending.toml").exists());
}

#[test]
fn wrong_level_for_last_star_means_that_others_are_missing() {
    let environment = TestEnvironment::new();
    environment.site.enqueue_responses([
        text_response("1\n"),
        verdict_response("You don't seem to be solving the right level."),
    ]);
    environment.run_xtask("submit 25 2").expect(1, "needs all the year's others");
}

#[test]
fn command_says_which_lock_it_waits_for() {
    let environment = TestEnvironment::with_input();
    let held = aoc_core::store::lock(&environment.path("inputs/2022/.answers.lock")).unwrap();
    let mut accept = environment.build_xtask_command("accept 9 1 5");
    let mut accept = accept.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let output_text =
        BufReader::new(accept.stderr.take().unwrap()).lines().next().unwrap().unwrap();
    assert!(
        output_text.contains("waiting for another command that is writing the answer records"),
        "{output_text}"
    );
    drop(held);
    assert!(accept.wait().unwrap().success());
}

#[test]
#[cfg(unix)]
fn ctrl_c_waits_for_verdict_of_in_flight_submission() {
    use std::io::Write;

    use rustix::process::{Pid, Signal, kill_process};

    let environment = TestEnvironment::with_input();
    let site = TcpListener::bind("127.0.0.1:0").unwrap();
    let mut submit = environment.build_xtask_command("submit 9 1 5");
    submit.env("AOC_BASE_URL", format!("http://{}", site.local_addr().unwrap()));
    let mut submit = submit.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut connection = accept(site);
    crate::server::read_request(&connection, &environment.path("clock"));
    // A background job ignores Ctrl-C's own signal, and the tests may be one. SIGTERM is treated alike.
    kill_process(Pid::from_child(&submit), Signal::TERM).unwrap();
    let mut stderr = BufReader::new(submit.stderr.take().unwrap());
    let mut output_text = String::new();
    assert!(
        stderr.read_line(&mut output_text).is_ok()
            && output_text.contains("waiting for the site's"),
        "{output_text}"
    );
    connection.write_all(&right_response()).unwrap();
    let printed = String::from_utf8(submit.wait_with_output().unwrap().stdout).unwrap();
    assert!(
        printed.contains("5 is right!") && environment.read(RECORD).contains("right"),
        "{printed}"
    );
}

#[test]
fn two_answers_are_same_only_if_their_text_is() {
    let environment = TestEnvironment::with_input();
    environment.site.enqueue_responses([wrong_response(""), right_response()]);
    environment.run_xtask("submit 9 1 60").expect(1, "60 is wrong");
    environment.run_xtask("submit 9 1 060 --wait").expect(0, "060 is right!");
    environment.run_xtask("submit 9 1 60").expect(1, "the accepted answer is 060");
    environment.run_xtask("accept 9 1 60").expect(1, "the accepted answer is 060");
    assert_eq!(environment.site.take_requests().len(), 2);
}

#[test]
fn answer_may_start_with_minus_sign_but_mistyped_flag_is_not_answer() {
    let environment = TestEnvironment::with_input();
    for command in ["submit 9 1 --froce", "submit 9 1 -f", "accept 9 1 --froce"] {
        environment.run_xtask(command).expect(2, "expected a flag");
    }
    environment.site.enqueue_responses([right_response()]);
    environment.run_xtask("submit 9 1 -14,22 --force -y 2022").expect(0, "-14,22 is right");
    assert_eq!(environment.site.take_requests()[0].body, "level=1&answer=-14%2C22");
    environment.run_xtask("accept 9 2 -3,-4").expect(0, "Recorded -3,-4");
}
