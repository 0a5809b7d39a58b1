//! `sync`.

use crate::{
    pages::{PART_ONE, PART_TWO, format_accepted, logged_out_response, page_response},
    server::{RawResponse, build_response, text_response},
    test_environment::TestEnvironment,
};

fn calendar_response() -> RawResponse {
    page_response(&[r#"<pre class="calendar"><a class="calendar-day1 calendar-verycomplete">**</a>
        <a class="calendar-day2 calendar-complete">**</a><a class="calendar-day3">**</a></pre>"#])
}

#[test]
fn starred_days_are_throttled_and_sync_resumes() {
    let environment = TestEnvironment::new();
    let both = page_response(&[PART_ONE, &format_accepted("5"), PART_TWO, &format_accepted("4")]);
    environment.site.enqueue_responses([
        calendar_response(),
        text_response("1\n"),
        both,
        build_response(503, "text/plain", ""),
    ]);
    environment.run_xtask("sync").expect(1, "run it again to resume");
    environment.site.enqueue_responses([
        text_response("2\n"),
        page_response(&[PART_ONE, &format_accepted("6"), PART_TWO]),
    ]);
    environment.run_xtask("sync").expect(0, "[1/1] 2022 day 2");
    environment.run_xtask("sync").expect(0, "2 days with stars, 0 new");

    let requests = environment.site.take_requests();
    let paths: Vec<_> =
        requests.iter().map(|request| request.target.replace("GET /2022", "")).collect();
    assert_eq!(paths, ["", "/day/1/input", "/day/1", "/day/2/input", "/day/2/input", "/day/2"]);
    assert!(
        requests.windows(2).all(|pair| pair[1].time.as_second() - pair[0].time.as_second() >= 5)
    );
    environment.run_xtask("submit 1").expect(0, "already accepted");
}

#[test]
fn logged_out_calendar_aborts_and_counts_toward_rate_limit() {
    let environment = TestEnvironment::new();
    environment.site.enqueue_responses([logged_out_response()]);
    environment.run_xtask("sync").expect(1, "logged out");
    environment.run_xtask("sync").expect(1, "the next request in 15m 0s");
    assert_eq!(environment.site.take_requests().len(), 1);
}

#[test]
fn concurrent_syncs_request_each_page_once() {
    let environment = TestEnvironment::new();
    let both = page_response(&[PART_ONE, &format_accepted("5"), PART_TWO, &format_accepted("4")]);
    environment.site.enqueue_responses([
        calendar_response(),
        text_response("1\n"),
        both.clone(),
        text_response("2\n"),
        both,
    ]);
    std::thread::scope(|scope| {
        for _ in 0..3 {
            scope.spawn(|| environment.run_xtask("sync").expect(0, "synchronized"));
        }
    });
    assert_eq!(environment.site.take_requests().len(), 5);
}

#[test]
fn all_years_syncs_registered_years_with_throttle() {
    let sandbox = crate::sandbox::Sandbox::for_editing();
    sandbox.run_xtask("status --all-years").expect(1, "no days yet");
    for year in [2018, 2021] {
        sandbox.run_xtask(&format!("new 10 --year {year}")).expect(0, "Added");
    }
    sandbox.run_xtask("watch 10").expect(1, "pass --year 2018 or --year 2021");
    sandbox.run_xtask("status --all-years --year 2018").expect(2, "cannot be used with");

    let one_star = page_response(&[r#"<a class="calendar-day1 calendar-complete">**</a>"#]);
    let year = [
        one_star,
        text_response("1\n"),
        page_response(&[PART_ONE, &format_accepted("5"), PART_TWO]),
    ];
    sandbox.site.enqueue_responses([year.clone(), year].concat());
    sandbox.run_xtask("sync --all-years").expect(0, "2021 is synchronized");
    let times: Vec<_> = sandbox.site.take_requests().iter().map(|it| it.time.as_second()).collect();
    assert!(times.len() == 6 && times.windows(2).all(|pair| pair[1] - pair[0] >= 5), "{times:?}");

    sandbox.run_xtask("status --all-years").expect(0, "2018: 1 of 50").expect(0, "2021: 1 of 50");
    sandbox.run_xtask("readme --all-years").expect(0, "Wrote 2018's");
    assert_eq!(sandbox.read("README.md").matches("1 of 50 stars").count(), 2);
}
