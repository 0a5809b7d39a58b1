//! Example-based tests of the state machine.

use std::time::Duration;

use advent_protocol::PartResult;
use aoc_core::{Part, record::Verdict};
use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::{
    NOW, PART_TWO,
    fixture::{INPUT, WatchFixture, fingerprint},
    render_screen, strip_styles,
};
use crate::{
    commands::watch::{
        state::{
            event::{BackgroundJob, Effect, Event},
            submit_candidate::{get_submittable, resolve_typed_answer},
        },
        view::{layout::draw, messages},
    },
    execution::{BuildReport, ExampleRun, Progress, RunInput},
    notice::Notice,
    puzzle::SubmitResponse,
    submission::{Provenance, Submission, SubmissionOutcome},
};

fn sends(answer: &str, input: Option<&str>) -> [Effect; 1] {
    let answer = answer.to_owned();
    let provenance = input.map(|input| Provenance {
        fingerprint: fingerprint(input),
        is_checked: true,
        matches_example_answer: false,
    });
    let submission = Submission { part: Part::One, answer, provenance };
    [Effect::BackgroundJob(BackgroundJob::Submit(submission))]
}

#[test]
fn only_exact_command_executes_and_paste_never_enters() {
    let mut fixture = WatchFixture::new();
    fixture.emit_results(Part::One, "20", Some("70"));
    fixture.assert_screen(&["s⏎ submit 70 for part 1"], &[]);
    assert_eq!(fixture.type_keys("sudo ls\ngit s\na1\necho hi\nss\nhunter2\n"), []);
    fixture.assert_screen(&["unknown command; type `?` for help"], &["hunter2"]);
    fixture.type_keys("a\n");
    fixture.emit_results(Part::One, "20", Some("70"));
    fixture.assert_screen(&["as in `a 1234`"], &[]);
    assert_eq!(fixture.send(Event::Paste("s\r\n".into())), []);
    fixture.press(KeyCode::Esc);

    fixture.press(KeyEvent::new(KeyCode::Char('S'), KeyModifiers::SHIFT));
    fixture.assert_screen(&["> S", "Enter will submit 70 for part 1"], &[]);
    assert_eq!(fixture.type_keys("\n"), sends("70", Some(INPUT)));
    assert_eq!(fixture.type_keys("s\n"), []);
    fixture.assert_screen(&["Nothing was done: 70 is being sent"], &[]);
}

#[test]
fn pasted_cookie_is_neither_shown_nor_sent_nor_written() {
    for command in ["a ", "e ", ""] {
        let mut fixture = WatchFixture::new();
        fixture.emit_results(Part::One, "21", None);
        fixture.type_keys(command);
        fixture.send(Event::Paste("53616c7465645f5fc00c1e".into()));
        fixture.assert_screen(&["looks like your cookie"], &["c00c1e"]);
        assert_eq!(fixture.type_keys("\n"), []);
        fixture.assert_screen(&["Nothing was done: that line looks like your cookie"], &["c00c1e"]);
    }
}

#[test]
fn only_enter_without_alt_or_ctrl_enters_line_and_unbound_alt_key_is_esc() {
    let mut fixture = WatchFixture::new();
    fixture.emit_results(Part::One, "20", Some("70"));
    for (code, modifiers, left) in [
        (KeyCode::Enter, KeyModifiers::ALT, ""),
        (KeyCode::Char('z'), KeyModifiers::ALT, ""),
        (KeyCode::Char('b'), KeyModifiers::ALT, "s"),
        (KeyCode::Enter, KeyModifiers::CONTROL, "s"),
        (KeyCode::Enter, KeyModifiers::SHIFT | KeyModifiers::ALT, ""),
    ] {
        fixture.type_keys("s");
        assert_eq!(fixture.press(KeyEvent::new(code, modifiers)), []);
        assert_eq!(fixture.state.line.take(), left, "{code} {modifiers}");
    }
    fixture.type_keys("a -5 ");
    fixture.press(KeyEvent::new(KeyCode::Char('w'), KeyModifiers::CONTROL));
    fixture.type_keys("AB");
    assert_eq!(
        fixture.press(KeyEvent::new(KeyCode::Enter, KeyModifiers::SHIFT)),
        sends("AB", None)
    );
}

#[test]
fn s_submits_candidate_from_time_of_keypress() {
    let mut fixture = WatchFixture::new();
    fixture.emit_results(Part::One, "20", Some("70"));
    fixture.type_keys("s");
    fixture.save();
    fixture.emit_results(Part::One, "20", Some("71"));
    fixture.assert_screen(&["Enter will send nothing: 71 became the current answer after"], &[]);
    assert_eq!(fixture.type_keys("\n"), []);
    assert_eq!(fixture.type_keys("s\n"), sends("71", Some(INPUT)));
}

#[test]
fn a_targets_part_from_start_of_line() {
    for (before_star, after_star) in [("a 61", ""), ("a", " 61"), ("a 6", "1")] {
        for is_pasted in [false, true] {
            let mut fixture = WatchFixture::new();
            fixture.page += PART_TWO;
            fixture.emit_results(Part::One, "20", Some("70"));
            fixture.type_keys("s\n");
            if is_pasted {
                fixture.send(Event::Paste(before_star.into()));
            } else {
                fixture.type_keys(before_star);
            }
            fixture.update_record(|record| {
                record.add_verdict(Part::One, "70", Verdict::Right).unwrap()
            });
            fixture
                .finish_submission(SubmissionOutcome::Responded(SubmitResponse::Right), Vec::new());
            fixture.type_keys(after_star);
            fixture.assert_screen(
                &["Enter will send nothing: a part was accepted while you typed"],
                &[],
            );
            assert_eq!(fixture.type_keys("\n"), []);
            fixture.assert_screen(&["Nothing was done: a part was accepted while you typed"], &[]);

            fixture.send(Event::Paste("a 61".into()));
            let for_part_two = BackgroundJob::Submit(Submission::from_typed(Part::Two, "61"));
            assert_eq!(fixture.type_keys("\n"), [Effect::BackgroundJob(for_part_two)]);
        }
    }
}

#[test]
fn queued_answer_waits_for_rerun_and_is_dropped_if_result_differs() {
    for (result, is_sent) in [("58", true), ("60", false)] {
        let (mut fixture, end) = (WatchFixture::new(), NOW + Duration::from_secs(60));
        fixture.update_record(|record| record.add_cooldown(end).unwrap());
        fixture.emit_results(Part::One, "20", Some("58"));
        assert_eq!(fixture.type_keys("s\n\n"), [Effect::Run]);
        assert_eq!(fixture.send(Event::Tick(end)), []);
        fixture.assert_screen(&["58 will be sent if the new run gives it too"], &[]);
        fixture.emit_results(Part::One, "20", Some(result));
        assert_eq!(fixture.state.in_flight_submission().is_some(), is_sent);
        assert_eq!(
            render_screen(&fixture.state).contains("because a new run gave another"),
            !is_sent
        );
    }
}

#[test]
fn conflicting_or_parameterized_answer_is_not_submittable() {
    let mut fixture = WatchFixture::new();
    fixture.emit_results(Part::One, "20", Some("70"));
    fixture.update_record(|record| record.add_verdict(Part::One, "80", Verdict::TooLow).unwrap());
    fixture.assert_screen(&["70 is blocked: 70 is too low, because 80 was"], &["s⏎ submit"]);
    fixture.emit_results(Part::One, "20", Some("90"));
    fixture.assert_screen(&["s⏎ submit 90"], &[]);
    fixture.state.params.push("a=1".parse().unwrap());
    fixture.assert_screen(&["90  with --param"], &["s⏎ submit"]);
    assert_eq!(fixture.type_keys("s\n"), []);
}

#[test]
fn command_error_is_cleared_on_save() {
    for is_solution in [true, false] {
        let mut fixture = WatchFixture::new();
        fixture.emit_results(Part::One, "20", Some("59"));
        fixture
            .update_record(|record| record.add_verdict(Part::One, "59", Verdict::Wrong).unwrap());
        fixture.type_keys("s\n");
        fixture.assert_screen(&["Nothing was done: 59 is blocked"], &[]);
        fixture.send(Event::Saved { is_solution });
        fixture.emit_results(Part::One, "20", Some("60"));
        fixture.assert_screen(&["s⏎ submit 60"], &["Nothing was done"]);
    }
}

#[test]
fn force_hint_for_typed_answer_has_placeholder() {
    let mut fixture = WatchFixture::new();
    fixture.emit_results(Part::One, "20", Some("70"));
    fixture.update_record(|record| record.add_verdict(Part::One, "80", Verdict::TooLow).unwrap());
    let computed = get_submittable(&fixture.state).err().unwrap().format_message(&fixture.state);
    assert!(computed.contains("submit 9 1 --force"), "{computed}");
    let typed = resolve_typed_answer(&fixture.state, "60").err().unwrap();
    assert!(typed.contains("submit 9 1 ANSWER --force"), "{typed}");
}

#[test]
fn in_cooldown_s_queues_and_save_or_esc_cancels() {
    let (mut fixture, end) = (WatchFixture::new(), NOW + Duration::from_secs(60));
    fixture.update_record(|record| record.add_cooldown(end).unwrap());
    fixture.emit_results(Part::One, "20", Some("70"));
    fixture.assert_screen(&["cooldown has 1m 0s left", "s⏎ queue 70"], &[]);
    assert_eq!(fixture.type_keys("s\n"), []);
    fixture.press(KeyCode::Esc);
    fixture.assert_screen(
        &["s⏎ queue 70", "no longer queued, because you pressed Esc"],
        &["will be sent"],
    );
    fixture.type_keys("s\n");
    fixture.save();
    fixture.save();
    fixture
        .assert_screen(&["70 is no longer queued, because a file has changed"], &["will be sent"]);

    fixture.emit_results(Part::One, "20", Some("71"));
    fixture.type_keys("s\n");
    assert_eq!(fixture.send(Event::Tick(NOW + Duration::from_secs(59))), []);
    fixture.assert_screen(&["71 will be sent in 1s"], &["s⏎ queue"]);
    assert_eq!(fixture.send(Event::Tick(end)), sends("71", Some(INPUT)));
}

#[test]
fn accepted_part_one_fetches_part_two() {
    let mut fixture = WatchFixture::new();
    fixture.emit_results(Part::One, "20", Some("70"));
    fixture.emit_results(Part::Two, "20", Some("99"));
    fixture.on_event(Progress::Finished(None));
    fixture.type_keys("s\n");
    fixture.update_record(|record| record.add_verdict(Part::One, "70", Verdict::Right).unwrap());
    assert_eq!(
        fixture.finish_submission(SubmissionOutcome::Responded(SubmitResponse::Right), Vec::new()),
        [Effect::BackgroundJob(BackgroundJob::Read { force: false })]
    );
    fixture.page += PART_TWO;
    fixture.update_record(|_| {});
    assert_eq!(fixture.send(Event::JobFinished(Ok(Vec::new()))), []);
    assert_eq!(fixture.state.parts_in_order(), [Part::Two, Part::One]);
    fixture.assert_screen(&["70  accepted", "s⏎ submit 99 for part 2"], &[]);

    fixture.save();
    fixture.emit_output(RunInput::Real, &"noise\n".repeat(500));
    fixture.assert_screen(&["70 is right!"], &[]);
}

#[test]
fn typed_answer_is_sent_and_wrong_level_reads_page() {
    let mut fixture = WatchFixture::new();
    fixture.type_keys("A Sq");
    fixture.press(KeyCode::Backspace);
    fixture.send(Event::Paste("12\n".into()));
    fixture.assert_screen(&["Enter will submit S12 for part 1"], &[]);
    assert_eq!(fixture.type_keys("\n"), sends("S12", None));
    assert_eq!(
        fixture.finish_submission(
            SubmissionOutcome::Responded(SubmitResponse::WrongLevel),
            Vec::new()
        ),
        [Effect::BackgroundJob(BackgroundJob::Read { force: true })]
    );
}

#[test]
fn temporarily_unreadable_record_blocks_example_answer() {
    let mut fixture = WatchFixture::new();
    fixture.update_record(|record| record.add_verdict(Part::One, "70", Verdict::Right).unwrap());
    fixture.emit_results(Part::Two, "99", Some("99"));
    fixture.state.run.part_results[0].examples[0].expected = None;
    fixture.on_event(Progress::Finished(None));
    fixture.send(Event::PuzzleData(Box::default()));
    fixture.update_record(|_| {});
    fixture.assert_screen(&["it is an example's answer too"], &["s⏎ submit"]);
}

#[test]
fn accepted_part_hides_panic_in_unchecked_example() {
    let mut fixture = WatchFixture::new();
    fixture.emit_output(RunInput::Example(1), "thread panicked\n");
    fixture.emit_results(Part::One, "20", Some("70"));
    fixture.on_event(Progress::Finished(None));
    let example = &mut fixture.state.run.part_results[0].examples[0];
    example.expected = None;
    example.part_run.result = PartResult::Panicked("panicked at lib.rs:7".to_owned());
    fixture.assert_screen(&["70  unchecked", "panicked at", "thread panicked"], &["no example"]);
    fixture.update_record(|record| record.add_verdict(Part::One, "70", Verdict::Right).unwrap());
    fixture.assert_screen(&["70  accepted"], &["panicked", "70  accepted  unchecked"]);
    assert_eq!(fixture.state.run_config().starred, [Part::One]);
}

#[test]
fn none_is_unsolved_until_example_or_record_expects_answer() {
    let mut fixture = WatchFixture::new();
    fixture.emit_results(Part::One, "20", Some("70"));
    fixture.on_event(Progress::Finished(None));
    let results = &mut fixture.state.run.part_results[0];
    results.examples[0].part_run.result = PartResult::ReturnedNone;
    results.real.as_mut().unwrap().result = PartResult::ReturnedNone;
    fixture.assert_screen(&["an example fails: expected 20 but got `None`"], &["unsolved"]);
    fixture.state.run.part_results[0].examples[0].expected = None;
    fixture.assert_screen(&["Part 1  unsolved"], &["None"]);
    fixture.update_record(|record| record.add_verdict(Part::One, "70", Verdict::Right).unwrap());
    fixture.assert_screen(&["wrong: expected 70 but the part returned `None`"], &["unsolved"]);
}

#[test]
fn many_examples_share_row_and_accepted_picture_is_hidden() {
    let mut fixture = WatchFixture::new();
    let picture = "#..#..###\n#..#...#.\n####...#.\n#..#...#.\n#..#...#.\n#..#..###";
    fixture.emit_results(Part::One, "20", Some(picture));
    let examples = &mut fixture.state.run.part_results[0].examples;
    for number in 2..6 {
        examples.push(ExampleRun { number, expected: None, ..examples[0].clone() });
    }
    fixture.assert_screen(
        &["####...#.", "1 example passes", "example 2 gives 20, 3 gives 20, 4 gives"],
        &[],
    );
    fixture.on_event(Progress::Finished(None));
    fixture.update_record(|record| record.add_verdict(Part::One, "HI", Verdict::Right).unwrap());
    fixture.assert_screen(&["HI  accepted"], &["####...#."]);
}

#[test]
fn examples_row_wraps_only_while_pane_keeps_six_lines() {
    let mut fixture = WatchFixture::new();
    fixture.emit_output(RunInput::Example(1), &"print\n".repeat(70));
    fixture.emit_results(Part::One, "20", Some("70"));
    fixture.emit_results(Part::Two, "20", Some("99"));
    for results in &mut fixture.state.run.part_results {
        let mut example = ExampleRun { expected: None, ..results.examples[0].clone() };
        example.part_run.result = PartResult::Panicked("long ".repeat(25));
        results.examples = vec![example.clone(), ExampleRun { number: 2, ..example }];
    }
    // Wrapping gives each of the four rows one more line.
    for (rows, pane_lines, cut_rows) in
        [(24, 7, 0), (23, 6, 0), (22, 6, 1), (19, 6, 4), (16, 3, 4), (13, 0, 4)]
    {
        fixture.send(Event::Resized { columns: 80, rows });
        let screen = render_screen(&fixture.state);
        let count = |end| screen.lines().filter(|line| line.ends_with(end)).count();
        assert_eq!([count("print"), count("…")], [pane_lines, cut_rows], "{rows}\n{screen}");
        assert_eq!(screen.contains(" of 70]"), pane_lines > 0, "{screen}");
    }
}

#[test]
fn each_input_has_scrollable_output_pane() {
    let mut fixture = WatchFixture::new();
    fixture.emit_output(RunInput::Example(1), "small\n");
    let grid: String = (0..103).map(|row| format!("row{row}.{}end\n", "#".repeat(80))).collect();
    fixture.emit_output(RunInput::Real, &grid);
    fixture.assert_screen(
        &["[part 1 on example 1]", "small", "running part 1 on your input"],
        &["scroll"],
    );
    fixture.press(KeyCode::Tab);
    fixture.assert_screen(&["row102.", "#…", "of 103", "scroll"], &["small", "row0.", "#end"]);
    for key in [KeyCode::Home, KeyCode::Down] {
        fixture.press(key);
    }
    fixture.assert_screen(&["row1."], &["row0.", "row102."]);
    (0..9).for_each(|_| _ = fixture.press(KeyCode::Right));
    fixture.assert_screen(&["…#", "#end"], &["row1."]);

    assert_eq!(fixture.type_keys("x\n"), [Effect::Run]);
    assert!(fixture.state.run_config().input.is_none());
}

#[test]
fn screen_fits_any_terminal() {
    let mut fixture = WatchFixture::new();
    fixture.emit_output(RunInput::Real, "雪\t\x1b[31mwide\n");
    fixture.emit_results(Part::One, "20", Some("70"));
    for (columns, rows) in [(0, 0), (1, 1), (7, 3), (30, 9), (200, 60)] {
        fixture.send(Event::Resized { columns, rows });
        fixture.press(KeyCode::PageDown);
        let lines = draw(&fixture.state);
        assert_eq!(lines.len(), rows);
        assert!(
            lines.iter().all(|line| textwrap::core::display_width(line) <= columns),
            "{lines:?}"
        );
    }
}

#[test]
fn pending_answer_is_blocked_and_r_is_suggested() {
    let mut fixture = WatchFixture::new();
    fixture.emit_results(Part::One, "20", Some("70"));
    fixture.update_record(|record| record.begin_attempt(Part::One, "70").unwrap());
    fixture.assert_screen(
        &["70 may already have been judged", "whether it was accepted", "`r`"],
        &["s⏎ submit", "--force"],
    );
    assert_eq!(
        fixture.type_keys("s\nr\n"),
        [Effect::BackgroundJob(BackgroundJob::Read { force: true })]
    );
}

#[test]
fn warning_about_record_stays_with_its_verdict() {
    let mut fixture = WatchFixture::new();
    fixture.emit_results(Part::One, "20", Some("70"));
    fixture.type_keys("s\n");
    let warning = Notice::RecordIncomplete("the disk is full".to_owned());
    fixture.finish_submission(
        SubmissionOutcome::Responded(SubmitResponse::TooRecent { wait: None }),
        vec![warning],
    );
    fixture.type_keys("r\n");
    fixture.save();
    fixture.assert_screen(&["too recent", "the disk is full"], &[]);
}

#[test]
fn crash_or_second_ctrl_c_does_not_wait_for_response() {
    let ctrl_c = KeyEvent::new(KeyCode::Char('c'), KeyModifiers::CONTROL);
    for last in [Event::Crashed, Event::Key(ctrl_c)] {
        let mut fixture = WatchFixture::new();
        fixture.emit_results(Part::One, "20", Some("70"));
        fixture.type_keys("s\n");
        assert_eq!(fixture.press(ctrl_c), [Effect::Cancel]);
        assert!(!fixture.state.is_over());
        fixture.send(last);
        assert!(fixture.state.is_over());
        assert!(
            strip_styles(&messages::format_exit_summary(&fixture.state))
                .contains("70 has no verdict yet")
        );
    }
}

#[test]
fn response_that_comes_after_quitting_starts_no_additional_request() {
    for response in [SubmitResponse::Right, SubmitResponse::WrongLevel] {
        let mut fixture = WatchFixture::new();
        fixture.emit_results(Part::One, "20", Some("70"));
        fixture.type_keys("s\nq\n");
        fixture
            .update_record(|record| record.add_verdict(Part::One, "70", Verdict::Right).unwrap());
        assert_eq!(
            fixture.finish_submission(SubmissionOutcome::Responded(response), Vec::new()),
            []
        );
        assert!(fixture.state.is_over());
    }
}

#[test]
fn errors_are_wrapped_and_description_is_default_pane() {
    let mut fixture = WatchFixture::new();
    fixture.assert_screen(&["[puzzle]", "So it makes"], &[]);
    let errors = vec![format!("error: {}the advice\n", "long ".repeat(30))];
    fixture.on_event(Progress::Built(Box::new(BuildReport {
        has_failed: true,
        errors,
        ..Default::default()
    })));
    fixture.assert_screen(&["[compiler]", "the advice"], &["…"]);
    fixture.save();
    fixture.assert_screen(&["So it makes"], &[]);
}

#[test]
fn help_pane_opens_even_after_failed_build_and_closes_on_escape() {
    for command in ["?\n", "h\n", "HELP\n"] {
        let mut fixture = WatchFixture::new();
        let errors = vec!["error: oops\n".to_owned()];
        let report = BuildReport { has_failed: true, errors, ..BuildReport::default() };
        fixture.on_event(Progress::Built(Box::new(report)));
        fixture.assert_screen(&["?⏎ help", "error: oops"], &["Commands:"]);
        assert_eq!(fixture.type_keys(command), []);
        fixture.assert_screen(&["Commands:", "e 2 27", "Ctrl-C"], &["error: oops", "…"]);
        fixture.press(KeyCode::Esc);
        fixture.assert_screen(&["error: oops"], &["Commands:"]);
    }
}

#[test]
fn failing_example_says_if_its_expected_answer_was_extracted() {
    let mut fixture = WatchFixture::new();
    fixture.emit_results(Part::One, "2", None);
    fixture.assert_screen(&["expected 20 but got 2"], &["extracted"]);
    fixture.state.puzzle_data.extracted_answers.push((Part::One, "20".to_owned()));
    fixture.assert_screen(&["extracted from the page"], &[]);
}
