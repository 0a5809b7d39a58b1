//! `leaderboard`.

use std::thread;

use indoc::indoc;
use serde_json::json;

use crate::{
    command_output::CommandOutput,
    server::{RawResponse, build_response},
    test_environment::TestEnvironment,
};

const KEY: &str = "a1b2c3d4e5";

/// Day 1 of 2025 unlocks at 1764565200.
fn leaderboard_response() -> RawResponse {
    let star = |time| json!({ "get_star_ts": time });
    let members = json!({
        "7": { "name": null, "local_score": "4", "completion_day_level": { "1": { "1": star(json!("1764565260")) } } },
        "8": { "name": "雪\u{1b}[2J\nelf", "local_score": 9, "completion_day_level": {
            "1": { "1": star(json!(1_764_565_290)), "2": star(json!("2025-12-02T01:00:00-0500")) },
            "12": { "1": star(json!(1_765_515_700)) },
        } },
        "9": { "name": "Late", "local_score": 4, "completion_day_level": {} },
    });
    build_response(
        200,
        "application/json",
        json!({ "event": "2025", "num_days": 12, "members": members }).to_string(),
    )
}

#[test]
fn both_views_come_from_one_request_and_board_is_remembered() {
    let environment = &TestEnvironment::new();
    environment.run_xtask("leaderboard").expect(2, "name a leaderboard the first time");
    environment.site.enqueue_responses([leaderboard_response()]);
    thread::scope(|scope| {
        for _ in 0..3 {
            scope.spawn(|| environment.run_xtask("leaderboard 8 --year 2025").expect(0, "0s old"));
        }
    });
    environment.set_clock("2022-12-26T12:14:00Z");
    let stars = indoc! {r"
        Rank  Score  123456789012  Name
           1      9  *..........+  雪\u{1b}[2J elf
           2      4  ............  Late
           2      4  +...........  (anonymous user #7)
    "};
    environment.run_xtask("leaderboard --year 2025").expect(0, stars).expect(0, "14m 0s old");
    let times = indoc! {r"
        Rank          Part 1          Part 2             Gap  Name
           1        00:01:30     1d 01:00:00     1d 00:58:30  雪\u{1b}[2J elf
           2        00:01:00               -               -  (anonymous user #7)
    "};
    environment.run_xtask("leaderboard --year 2025 --day 1").expect(0, times);
    assert_eq!(
        environment.site.take_request_targets(),
        ["GET /2025/leaderboard/private/view/8.json"]
    );

    environment.set_clock("2022-12-26T12:15:00Z");
    environment.site.enqueue_responses([build_response(503, "text/plain", "")]);
    environment
        .run_xtask("leaderboard --year 2025")
        .expect(1, stars)
        .expect(1, "cannot get a newer copy");
    environment.run_xtask("leaderboard --year 2025").expect(0, "15m 0s old");
    assert_eq!(environment.site.take_requests().len(), 1);
}

#[test]
fn access_error_is_specific_and_counts_toward_rate_limit() {
    for rejection in [
        build_response(400, "text/plain", ""),
        build_response(302, "text/plain", ""),
        build_response(200, "text/html", "<html>"),
    ] {
        let environment = TestEnvironment::new();
        environment.site.enqueue_responses([rejection]);
        assert!(
            !environment
                .run_xtask("leaderboard 8")
                .expect(1, "no access")
                .stderr
                .contains("logged out")
        );
        environment.run_xtask("leaderboard 8").expect(1, "next request in 15m 0s");
        assert_eq!(environment.site.take_requests().len(), 1);
    }
}

#[test]
fn shared_link_needs_no_cookie_and_its_key_is_never_shown() {
    let environment = TestEnvironment::new();
    let link =
        format!("https://elsewhere.invalid/2025/leaderboard/private/view/8?x=1&view_key={KEY}");
    environment.site.enqueue_responses([leaderboard_response(), Vec::new()]);
    for (arguments, code, time) in [
        (format!("leaderboard {link}"), 0, "12:00"),
        ("leaderboard".to_owned(), 1, "12:20"),
        (format!("leaderboard 8 {link}"), 2, "12:40"),
        (format!("leaderboard {}", link.replace("private", "secret")), 2, "13:00"),
    ] {
        environment.set_clock(&format!("2022-12-26T{time}:00Z"));
        let output = CommandOutput::capture(
            environment.build_xtask_command(&arguments).env_remove("AOC_SESSION"),
        )
        .expect(code, "");
        assert!(!(output.stdout + &output.stderr).contains(KEY));
    }
    let requests = environment.site.take_requests();
    assert_eq!(requests.len(), 2);
    for request in requests {
        assert_eq!(
            request.target,
            format!("GET /2025/leaderboard/private/view/8.json?view_key={KEY}")
        );
        assert!(!request.head.contains("cookie"));
    }
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        let memory = environment.path(".cache/advent-runner/last-leaderboard.json");
        assert_eq!(memory.metadata().unwrap().permissions().mode() & 0o077, 0);
    }
}

#[test]
fn boards_key_is_remembered_by_its_id() {
    let environment = TestEnvironment::new();
    environment.site.enqueue_responses([
        leaderboard_response(),
        leaderboard_response(),
        leaderboard_response(),
    ]);
    let link = format!("example.com/2025/leaderboard/private/view/8?view_key={KEY}");
    for (board, time) in [(&*link, "12:00"), ("7", "12:20"), ("8", "12:40")] {
        environment.set_clock(&format!("2022-12-26T{time}:00Z"));
        environment.run_xtask(&format!("leaderboard {board} --year 2025")).expect(0, "Late");
    }
    let has_key: Vec<_> =
        environment.site.take_request_targets().iter().map(|target| target.contains(KEY)).collect();
    assert_eq!(has_key, [true, false, true]);
}

#[test]
fn concurrent_commands_keep_all_saved_keys() {
    let (environment, ids) = (&TestEnvironment::new(), 1..=6);
    environment.site.enqueue_responses(ids.clone().map(|_| leaderboard_response()));
    thread::scope(|scope| {
        for id in ids.clone() {
            let link = format!("example.com/2025/leaderboard/private/view/{id}?view_key={KEY}");
            scope.spawn(move || {
                environment.run_xtask(&format!("leaderboard {link}")).expect(0, "Late")
            });
        }
    });
    for id in ids {
        let mut by_id = environment.build_xtask_command(&format!("leaderboard {id} --year 2025"));
        CommandOutput::capture(by_id.env_remove("AOC_SESSION")).expect(0, "Late");
    }
}

#[test]
fn simultaneous_stars_keep_site_order_and_names_keep_joiners() {
    let member = |name: &str, index: u64| {
        let star = json!({ "get_star_ts": 1_764_565_290, "star_index": index });
        json!({ "name": name, "completion_day_level": { "1": { "1": star } } })
    };
    let members = json!({ "1": member("Second", 6), "2": member("👩\u{200d}💻", 5) });
    let environment = TestEnvironment::new();
    environment.site.enqueue_responses([build_response(
        200,
        "application/json",
        json!({ "members": members }).to_string(),
    )]);
    environment.run_xtask("leaderboard 1 --year 2025 --day 1").expect(0, "👩\u{200d}💻\n   2");
}
