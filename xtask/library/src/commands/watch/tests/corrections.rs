//! Tests which example `e` and `o` apply to, and the hints that suggest them.

use advent_protocol::{DayInfo, ExampleInfo, PartResult, PartRun, select_examples};
use aoc_core::{Example, Part, record::Verdict};

use super::{create_day_crate, fixture::WatchFixture, render_screen};
use crate::{
    commands::watch::state::event::{BackgroundJob, Effect, Event},
    execution::{ExampleRun, PartResults, Progress, RunInput},
    notice::Notice,
    workspace::{Correction, ExampleRef},
};

const PLAIN: Example = Example::new("3");

/// A day with these `examples` that has been built, and whose `starred` parts are accepted.
fn create_fixture(starred: &[Part], examples: &[Example]) -> WatchFixture {
    let mut fixture = WatchFixture::new();
    fixture.update_record(|record| {
        for &part in starred {
            record.add_verdict(part, "70", Verdict::Right).unwrap();
        }
    });
    fixture.send(Event::JobFinished(Ok(Vec::new())));
    let puzzle = create_day_crate().puzzle;
    fixture.on_event(Progress::DayLoaded(DayInfo {
        date: puzzle.into(),
        title: "Socks".to_owned(),
        examples: examples.iter().map(|it| ExampleInfo::new(it, puzzle.parts())).collect(),
        uses_solution_macro: true,
        lacks_overflow_checks: false,
    }));
    fixture
}

/// The part gives these `results` on its examples. `!` stands for a panic on a text of one line.
fn run(fixture: &mut WatchFixture, part: Part, answers: &[&str]) {
    let examples = &fixture.state.run.day.as_ref().unwrap().examples;
    let mut results = PartResults::new(part);
    for (number, &result) in select_examples(examples, part).into_iter().zip(answers) {
        let mut part_run = PartRun::new(part, PartResult::Solved(result.to_owned()));
        if result == "!" {
            part_run.result = PartResult::Panicked("panicked at lib.rs:7".to_owned());
            part_run.failed_on_one_line = true;
        }
        let expected = examples[number - 1].answer(part).map(str::to_owned);
        results.examples.push(ExampleRun { number, expected, part_run });
    }
    fixture.on_event(Progress::PartFinished(Box::new(results)));
}

/// The edit that the line asks for, if any. The background job ends at once.
fn enter_correction(fixture: &mut WatchFixture, line: &str) -> Option<Correction> {
    let effects = fixture.type_keys(&format!("{line}\n"));
    fixture.send(Event::JobFinished(Ok(Vec::new())));
    match &effects[..] {
        [] => None,
        [Effect::BackgroundJob(BackgroundJob::Correct(correction))] => Some(correction.clone()),
        other => panic!("{other:?}"),
    }
}

fn create_example_ref(part: Part, number: usize, expected: Option<&str>) -> ExampleRef {
    ExampleRef { part, number, text: "3\n".to_owned(), expected: expected.map(str::to_owned) }
}

fn create_expect_correction(place: ExampleRef, answer: &str) -> Option<Correction> {
    Some(Correction::Expect(place, answer.to_owned()))
}

#[test]
fn failing_result_is_never_suggested_as_expected_answer() {
    let mut fixture = create_fixture(&[], &[PLAIN.part1("20")]);
    run(&mut fixture, Part::One, &["11"]);
    fixture.assert_screen(
        &["but got 11", "`e 1 ANSWER` corrects", "e 123⏎ set expected answer"],
        &["expect 11"],
    );
    assert_eq!(fixture.type_keys("e\ns\ne\n"), []);
    fixture.assert_screen(&["Nothing was done: `e` takes an example and its answer"], &[]);
    for line in ["e 7", "E 1 7"] {
        assert_eq!(
            enter_correction(&mut fixture, line),
            create_expect_correction(create_example_ref(Part::One, 1, Some("20")), "7")
        );
    }
}

#[test]
fn e_and_o_do_nothing_if_star_arrives_within_their_line() {
    for line in ["e 7", "e 1 7", "o", "o 1"] {
        let mut fixture = create_fixture(&[], &[PLAIN.part1("20").part2("30")]);
        run(&mut fixture, Part::One, &["20"]);
        run(&mut fixture, Part::Two, &["31"]);
        fixture.on_event(Progress::Finished(None));
        fixture.type_keys(line);
        fixture
            .update_record(|record| record.add_verdict(Part::One, "70", Verdict::Right).unwrap());
        fixture.send(Event::JobFinished(Ok(Vec::new())));
        assert_eq!(fixture.type_keys("\n"), [], "{line}");
        fixture.assert_screen(&["Nothing was done: a part was accepted while you typed"], &[]);
        assert!(enter_correction(&mut fixture, line).is_some(), "{line}");
    }
}

#[test]
fn hint_distinguishes_one_and_several_failing_examples() {
    for starred in [&[][..], &[Part::One]] {
        let mut fixture = create_fixture(starred, &[PLAIN.part1("7"); 2]);
        run(&mut fixture, Part::One, &["7", "8"]);
        fixture.assert_screen(&["`o` disables it"], &[]);
        run(&mut fixture, Part::One, &["8", "8"]);
        fixture.assert_screen(&["`o` disables all that fail"], &[]);
    }
}

#[test]
fn several_examples_require_a_number() {
    let mut fixture = create_fixture(&[Part::One], &[PLAIN.part1("7"), PLAIN]);
    run(&mut fixture, Part::Two, &["8", "27"]);
    fixture.assert_screen(
        &["example 1 gives 8", "example 2 gives 27", "e N 123⏎", "o N⏎ disable example"],
        &["o⏎"],
    );
    for (line, reason) in [
        ("e 27", "part 2 has examples 1, 2; name one, as in `e NUMBER ANSWER`"),
        ("o", "part 2 has examples 1, 2; name one, as in `o NUMBER`"),
        ("e 3 27", "part 2 has no example 3"),
        ("o 0", "part 2 has no example 0"),
        ("e two 27", "as in `e 2 27`"),
        ("e 2 2 7", "as in `e 2 27`"),
        ("o -1", "as in `o 2`"),
        ("o 1 2", "unknown command; type `?` for help"),
    ] {
        assert_eq!(enter_correction(&mut fixture, line), None, "{line}");
        fixture.assert_screen(&[reason], &[]);
    }
    assert_eq!(
        enter_correction(&mut fixture, "e 2 27"),
        create_expect_correction(create_example_ref(Part::Two, 2, None), "27")
    );
}

#[test]
fn e_never_changes_part_that_has_its_star() {
    let mut fixture = create_fixture(&[Part::One], &[PLAIN.part1("7")]);
    run(&mut fixture, Part::Two, &["8"]);
    run(&mut fixture, Part::One, &["6"]);
    fixture
        .assert_screen(&["expected 7 but got 6", "e 123⏎ set expected answer"], &["corrects it"]);
    assert_eq!(
        enter_correction(&mut fixture, "e 8"),
        create_expect_correction(create_example_ref(Part::Two, 1, None), "8")
    );

    fixture.update_record(|record| record.add_verdict(Part::Two, "71", Verdict::Right).unwrap());
    for line in ["e 6", "e 1 6", "o 1"] {
        assert_eq!(enter_correction(&mut fixture, line), None);
        fixture.assert_screen(&["both parts are accepted"], &["123⏎"]);
    }
    fixture.send(Event::PuzzleData(Box::default()));
    assert_eq!(enter_correction(&mut fixture, "e 6"), None, "an unreadable record may hold a star");
}

#[test]
fn o_without_number_disables_single_unchecked_example() {
    let mut fixture = create_fixture(&[], &[PLAIN]);
    run(&mut fixture, Part::One, &["!"]);
    fixture.assert_screen(&["o⏎ disable example"], &[]);
    assert_eq!(
        enter_correction(&mut fixture, "o"),
        Some(Correction::CommentOut(create_example_ref(Part::One, 1, None)))
    );
}

#[test]
fn o_without_number_changes_nothing_if_examples_pass() {
    for examples in [&[PLAIN.part1("7")][..], &[PLAIN.part1("7"); 2]] {
        let mut fixture = create_fixture(&[], examples);
        run(&mut fixture, Part::One, &["7", "7"]);
        assert_eq!(enter_correction(&mut fixture, "o"), None);
        fixture.assert_screen(&["Nothing was done: nothing fails"], &[]);
        let by_number = Correction::CommentOut(create_example_ref(Part::One, 1, Some("7")));
        assert_eq!(enter_correction(&mut fixture, "o 1"), Some(by_number));
    }
}

#[test]
fn o_with_number_disables_running_example_for_current_part_only() {
    let examples = [PLAIN.part1("7").part2("8"), PLAIN.part2("9"), PLAIN.only(Part::One)];
    let mut fixture = create_fixture(&[Part::One], &examples);
    fixture.on_event(Progress::InputStarted(
        RunInput::Example(1),
        Box::new(PartResults::new(Part::Two)),
    ));
    for (line, correction) in [
        ("o", None),
        ("o 1", Some(Correction::RestrictToOtherPart(create_example_ref(Part::Two, 1, Some("8"))))),
        ("o 2", Some(Correction::CommentOut(create_example_ref(Part::Two, 2, Some("9"))))),
        ("o 3", None),
        ("e 3 5", None),
        ("e 2 9", None),
    ] {
        assert_eq!(enter_correction(&mut fixture, line), correction, "{line}");
    }
    fixture.save();
    assert_eq!(enter_correction(&mut fixture, "o 1"), None, "the numbers may have changed");
}

#[test]
fn o_without_number_comments_out_all_failing_answers() {
    let examples = [PLAIN.part1("7").part2("20"), PLAIN.part2("20"), PLAIN.part2("20")];
    let mut fixture = create_fixture(&[Part::One, Part::Two], &examples);
    run(&mut fixture, Part::One, &["6"]);
    run(&mut fixture, Part::Two, &["!", "20", "21"]);
    let screen = render_screen(&fixture.state);
    assert!(screen.find("lib.rs:7").unwrap() < screen.find("`o` disables all that fail").unwrap());
    let failing = [(Part::One, 1, "7"), (Part::Two, 1, "20"), (Part::Two, 3, "20")];
    let failing =
        failing.map(|(part, number, answer)| create_example_ref(part, number, Some(answer)));
    assert_eq!(
        enter_correction(&mut fixture, "o"),
        Some(Correction::CommentOutAnswers(failing.into()))
    );
}

#[test]
fn trim_hint_is_shown_only_while_single_line_input_fails() {
    let mut fixture = create_fixture(&[], &[PLAIN.part1("7")]);
    run(&mut fixture, Part::One, &["!"]);
    let screen = render_screen(&fixture.state);
    assert!(screen.find("`input.trim()`").unwrap() < screen.find("If the example is").unwrap());
    run(&mut fixture, Part::One, &["7"]);
    fixture.assert_screen(&["1 example passes"], &["trim", "123⏎ expect", "o⏎"]);
}

#[test]
fn add_example_hint_disappears_once_example_exists() {
    let mut fixture = WatchFixture::new();
    fixture.send(Event::JobFinished(Ok(vec![Notice::NoExampleFound])));
    fixture.assert_screen(&["no example could be extracted"], &[]);
    fixture.state.puzzle_data.has_examples = true;
    fixture.assert_screen(&[], &["no example could be extracted"]);
}
