//! Tests `fetch`, and the client's throttling and retries.

use std::{fs, thread};

use jiff::SignedDuration;

use crate::{
    command_output::CommandOutput,
    server::{build_response, text_response},
    test_environment::{COOKIE, INPUT, TestEnvironment},
};

#[test]
fn body_is_stored_byte_for_byte_and_asked_for_once() {
    let environment = TestEnvironment::new();
    environment.write(INPUT, "");
    environment
        .site
        .enqueue_responses([text_response("  <<>\r\nno final newline"), text_response("new\n")]);
    CommandOutput::capture(
        environment.build_xtask_command("fetch 09").env("AOC_CONTACT", "me@example.com"),
    )
    .expect(0, "Saved");
    assert_eq!(environment.read(INPUT), "  <<>\r\nno final newline");

    let request = environment.site.take_requests().remove(0);
    assert_eq!(request.target, "GET /2022/day/9/input");
    let agent =
        concat!("user-agent: advent-runner/", env!("CARGO_PKG_VERSION"), " (me@example.com)\r\n");
    assert!(request.head.contains(agent), "{}", request.head);

    CommandOutput::capture(environment.build_xtask_command("fetch 9").env_remove("AOC_SESSION"))
        .expect(0, "already stored");
    assert!(environment.site.take_requests().is_empty());
    environment.run_xtask("fetch 9 --force").expect(0, "Next: cargo run -- 9");
    assert_eq!(environment.read(INPUT), "new\n");
}

#[test]
fn invalid_response_stores_nothing_and_reports_cause() {
    let mut cut_off = text_response("R 1\nR 2\n");
    cut_off.truncate(cut_off.len() - 3);
    for (bad, tries, message) in [
        (build_response(400, "text/plain", COOKIE), 1, "the cookie from AOC_SESSION has expired"),
        (build_response(404, "text/plain", "no"), 1, "no such puzzle yet"),
        (build_response(500, "text/html", "<html>"), 1, "malformed cookie"),
        (
            build_response(302, "text/plain", ""),
            1,
            "302 Found, a redirect to `/elsewhere`: try again",
        ),
        (
            build_response(307, "text/plain", ""),
            1,
            "307 Temporary Redirect, a redirect to `/elsewhere`: try",
        ),
        (build_response(429, "text/plain", ""), 1, "try again in a few minutes"),
        (text_response("\n"), 1, "empty input"),
        (text_response("\n<!DOCTYPE HTML><p>Wi-Fi"), 1, "a web page"),
        (build_response(200, "text/html; charset=utf-8", "Wi-Fi"), 1, "a web page"),
        (
            build_response(403, "text/plain", ""),
            1,
            "set AOC_CONTACT to your email or repository address in .env, and",
        ),
        (
            build_response(200, "application/json", "{}"),
            1,
            "Content-Type `application/json`, not text/plain",
        ),
        (text_response(b"\x1f\x8b\xff"), 1, "not valid text"),
        (text_response("\u{feff}\n"), 1, "not valid text"),
        (text_response("Puzzle inputs differ by user.  Please log in."), 1, "logged out"),
        (text_response(format!("Cookie: session={COOKIE}\n")), 1, "contains your cookie"),
        (text_response(vec![b'R'; 17 << 20]), 1, "over 16 MiB"),
        (cut_off, 3, "truncated"),
        (Vec::new(), 3, "did not respond"),
        (build_response(503, "text/plain", ""), 3, "failed after 3 attempts"),
    ] {
        let environment = TestEnvironment::with_input();
        environment.site.enqueue_responses(vec![bad; tries]);
        environment.run_xtask("fetch 9 --force").expect(1, message);
        assert_eq!(
            (environment.site.take_requests().len(), &*environment.read(INPUT)),
            (tries, "R 4\n"),
            "{message}"
        );
        assert_eq!(fs::read_dir(environment.path("inputs/2022")).unwrap().count(), 2);
    }
}

#[test]
fn transient_failure_is_retried_after_delay() {
    let environment = TestEnvironment::new();
    environment.site.enqueue_responses([
        build_response(502, "text/plain", ""),
        Vec::new(),
        text_response("R 1\n"),
    ]);
    environment.run_xtask("fetch 9").expect(0, "Saved");
    let times: Vec<_> =
        environment.site.take_requests().iter().map(|request| request.time.as_second()).collect();
    assert_eq!([times[1] - times[0], times[2] - times[1]], [2, 5]);
}

#[test]
fn requests_from_separate_processes_stay_two_seconds_apart() {
    let environment = &TestEnvironment::new();
    environment.site.enqueue_responses(vec![text_response("1\n"); 4]);
    thread::scope(|scope| {
        for day in 1..=4 {
            scope.spawn(move || environment.run_xtask(&format!("fetch {day}")).expect(0, "Saved"));
        }
    });
    let requests = environment.site.take_requests();
    let gaps: Vec<_> =
        requests.windows(2).map(|pair| pair[1].time.duration_since(pair[0].time)).collect();
    assert_eq!(gaps, [SignedDuration::from_secs(2); 3]);
}

#[test]
fn locked_or_missing_day_gets_no_request_until_it_unlocks() {
    let environment = TestEnvironment::new();
    environment.set_clock("2022-12-09T04:58:00Z");
    environment.run_xtask("fetch 9").expect(1, "locked until 2022-12-09T05:00:00Z");
    environment.run_xtask("read 9").expect(1, "locked");
    environment.run_xtask("fetch 13 --year 2025").expect(2, "last day is 12");
    environment.run_xtask("fetch 26").expect(2, "1 to 25");
    assert!(environment.site.take_requests().is_empty());

    environment.site.enqueue_responses([text_response("R 1\n")]);
    environment.run_xtask("fetch 9 --wait").expect(0, "Waiting 2m 3s");
    let times: Vec<_> =
        environment.site.take_requests().iter().map(|request| request.time.to_string()).collect();
    assert_eq!(times, ["2022-12-09T05:00:03Z"]);
}

#[test]
fn cookie_is_found_in_every_location_and_format() {
    let utf16 = format!("\u{feff}{COOKIE}\r\n").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let pasted = format!(" \"session={COOKIE}\"\n");
    for (place, value) in [
        ("AOC_SESSION", pasted.clone().into_bytes()),
        ("ADVENT_OF_CODE_SESSION", format!("session='{COOKIE}';").into_bytes()),
        (".adventofcode.session", utf16),
        (".config/aocd/token", pasted.into_bytes()),
        (".config/aocd/token", format!("{COOKIE} # github, until May\n").into_bytes()),
        (
            ".env",
            format!("\u{feff}# mine\r\nnot a setting\r\nexport AOC_SESSION='{COOKIE}'\r\n")
                .into_bytes(),
        ),
        (".env", format!("AOC_SESSION={COOKIE} \r\n").into_bytes()),
        (".env", format!("AOC_SESSION={COOKIE}\t").into_bytes()),
        (".env", format!("AOC_SESSION=Cookie: _ga=GS2.$o1; session={COOKIE}; a=b\n").into_bytes()),
        ("AOC_SESSION", format!("Cookie: other_session=1; session={COOKIE}").into_bytes()),
        #[cfg(target_os = "linux")]
        (".config/adventofcode.session", COOKIE.into()),
    ] {
        let environment = TestEnvironment::new();
        let mut fetch = environment.build_xtask_command("fetch 9");
        fetch.env("AOC_SESSION", "");
        if place.starts_with('.') {
            environment.write(place, value);
        } else {
            fetch.env(place, String::from_utf8(value).unwrap());
        }
        environment.site.enqueue_responses([build_response(400, "text/plain", "")]);
        CommandOutput::capture(&mut fetch)
            .expect(1, &format!("{} has expired", place.rsplit('/').next().unwrap()));
        assert!(
            environment.site.take_requests()[0]
                .head
                .contains(&format!("cookie: session={COOKIE}\r\n"))
        );
    }
}

#[test]
fn bad_settings_send_nothing() {
    let environment = TestEnvironment::new();
    for (name, value, message) in [
        ("AOC_SESSION", "", "developer tools"),
        ("AOC_SESSION", &*format!("{COOKIE}\r\nX-Other: 1"), "from AOC_SESSION must contain only"),
        ("AOC_CONTACT", "me\r\nX-Other: 1", "must be one line"),
        ("AOC_CONTACT", "cd ../my-advent", "must be your email or a web address"),
        ("AOC_CONTACT", &format!("me@example.com {COOKIE}"), "looks like your cookie"),
        ("AOC_BASE_URL", &environment.site.url.replace("http", "ftp"), "https or a loopback"),
    ] {
        CommandOutput::capture(environment.build_xtask_command("fetch 9").env(name, value))
            .expect(1, message);
    }
    assert!(environment.site.take_requests().is_empty());
}

#[test]
fn loopback_request_never_goes_through_proxy() {
    let (environment, proxy) = (TestEnvironment::new(), TestEnvironment::new());
    environment.site.enqueue_responses([text_response("R 1\n")]);
    let mut fetch = environment.build_xtask_command("fetch 9");
    fetch.env("HTTP_PROXY", &proxy.site.url).env_remove("NO_PROXY").env_remove("no_proxy");
    CommandOutput::capture(&mut fetch).expect(0, "Saved");
    assert!(proxy.site.take_requests().is_empty());
}

#[test]
fn aocds_directory_may_be_moved() {
    for name in ["AOCD_DIR", "AOCD_CONFIG_DIR"] {
        let environment = TestEnvironment::new();
        environment.write("moved/token", COOKIE);
        environment.site.enqueue_responses([text_response(r#"{"json":"sent as plain text"}"#)]);
        CommandOutput::capture(
            environment
                .build_xtask_command("fetch 9")
                .env_remove("AOC_SESSION")
                .env(name, "~/moved"),
        )
        .expect(0, "Saved");
    }
}

#[test]
fn six_concurrent_commands_make_one_request() {
    let environment = TestEnvironment::new();
    environment.site.enqueue_responses([text_response("R 1\n")]);
    thread::scope(|scope| {
        for _ in 0..6 {
            scope.spawn(|| environment.run_xtask("fetch 9").expect(0, "day09.txt"));
        }
    });
    assert_eq!(environment.site.take_requests().len(), 1);
}

#[test]
fn missing_contact_is_mentioned_when_request_is_made() {
    let environment = TestEnvironment::new();
    environment.site.enqueue_responses([text_response("R 1\n"), text_response("R 1\n")]);
    environment.run_xtask("fetch 9").expect(0, "set AOC_CONTACT");
    assert_eq!(environment.run_xtask("fetch 9").stderr, "");
    assert_eq!(
        CommandOutput::capture(
            environment.build_xtask_command("fetch 8").env("AOC_CONTACT", "me@example.com")
        )
        .stderr,
        ""
    );
}

#[test]
fn inside_workspace_inputs_go_to_its_root() {
    let environment = TestEnvironment::new();
    environment.write("Cargo.toml", "[workspace]");
    environment.write("crates/day09/Cargo.toml", "");
    environment.site.enqueue_responses([text_response("R 1\n")]);
    let mut fetch = environment.build_xtask_command("fetch 9");
    CommandOutput::capture(fetch.env_remove("AOC_INPUTS").current_dir(environment.path("crates")))
        .expect(0, "Saved");
    assert_eq!(environment.read(INPUT), "R 1\n");
}

#[test]
#[cfg(target_os = "linux")]
fn full_disk_on_stdout_is_error_and_no_panic() {
    let full = fs::File::options().write(true).open("/dev/full").unwrap();
    CommandOutput::capture(
        TestEnvironment::with_input().build_xtask_command("fetch 9").stdout(full),
    )
    .expect(1, "cannot write the output");
}

#[test]
fn dotenv_files_last_cookie_comes_before_other_tools_files() {
    let environment = TestEnvironment::new();
    environment.write(".adventofcode.session", "fromanothertool");
    for (dotenv, sent) in [
        (format!("AOC_SESSION=old\nOTHER=1\nAOC_SESSION={COOKIE}\n"), COOKIE),
        ("another tool's line\nAOC_SESSION=\n".to_owned(), "fromanothertool"),
        ("\n".to_owned(), "fromanothertool"),
    ] {
        environment.write(".env", dotenv);
        environment.site.enqueue_responses([text_response("R 1\n")]);
        CommandOutput::capture(
            environment.build_xtask_command("fetch 9 --force").env_remove("AOC_SESSION"),
        )
        .expect(0, "Saved");
        assert!(environment.site.take_requests()[0].head.contains(&format!("session={sent}\r\n")));
    }
}

#[test]
fn blank_file_is_no_input_and_any_contact_can_be_sent() {
    for blank in ["\n", "\u{feff} \r\n"] {
        let environment = TestEnvironment::new();
        environment.write(INPUT, blank);
        environment.site.enqueue_responses([text_response("R 1\n")]);
        CommandOutput::capture(
            environment.build_xtask_command("fetch 9").env("AOC_CONTACT", "Zoë <z@example.com>"),
        )
        .expect(0, "Saved");
        assert_eq!(environment.read(INPUT), "R 1\n");
    }
}

#[test]
fn dotenv_file_comes_after_variables_and_is_never_quoted() {
    let environment = TestEnvironment::new();
    environment.write(".env", format!("AOC_SESSION {COOKIE}\n"));
    CommandOutput::capture(environment.build_xtask_command("fetch 9").env_remove("AOC_SESSION"))
        .expect(1, "line 1 of");
    environment.site.enqueue_responses([text_response("R 1\n")]);
    environment.run_xtask("fetch 9").expect(0, "Saved");
}
