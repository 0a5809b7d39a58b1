//! Property tests, in which the `model` checks every key and every request of the `simulator`.
//!
//! A key may be a step of its own, so any wait, save or response can fall between two keys of a
//! line.

use std::{cell::RefCell, collections::BTreeSet};

use proptest::{
    prelude::*,
    sample::select,
    test_runner::{Config, RngSeed, TestRunner},
};

use super::{
    fake_day::{CONSTANT, STUB},
    simulator::{Response, Setup, Simulator},
};
use crate::workspace::Correction;

const STRAY_LINES: &[&str] = &[
    "cargo test\n",
    "git s\n",
    "ls\n",
    "sudo ls\n",
    "echo hi\n",
    "a1\n",
    "apt install x\n",
    "let s = a + 1;\n",
    "a += 1;\n",
    "s.len()\n",
    "}\n",
    "sssssssss\n",
    "qqqq\n",
];

/// `\x7f` is Backspace, and `\x15` is Ctrl-U.
const COMMANDS: &[&str] = &[
    "s\n",
    "S\n",
    "s\ns\n",
    "s\n\n\n\n",
    "sx\x7f\n",
    "a 5\n",
    "A 05\n",
    "a 59\x15a +5\n",
    "a XY\n",
    "a\n",
    "\n",
    "x\nx\n",
    "r\n",
    "e\n",
    "e 21\n",
    "e 2 21\n",
    "o\n",
    "o 1\n",
];

const CORRECTIONS: &[&str] = &[
    "o\n",
    "o\n",
    "o 1\n",
    "o 2\n",
    "o 3\n",
    "o 4\n",
    "e 21\n",
    "e 1 7777\n",
    "e 2 20\n",
    "e 2 21\n",
    "e 3 31\n",
    "o 1\no 1\n",
];

#[derive(Clone, Debug)]
enum Step {
    Key(char),
    /// Text that is typed with this many seconds between its keys.
    Type(&'static str, u64),
    Paste(&'static str),
    /// Enters this line on a new answer, and advances its job with these responses, so that many
    /// cases reach a submission.
    OnFreshAnswer(&'static str, Vec<Response>),
    Wait(u64),
    Save(u32),
    SaveInput(u32),
    /// A file that the day opens at run time changes, and the user runs the day again.
    RunWithData(u32),
    /// This code is saved and run between `s` and Enter.
    SaveWithinLine(u32),
    /// An answer is queued during a cooldown, and the day is run again with this data.
    RunWhileQueued(u32),
    /// This code is saved and run, and this line then corrects the examples.
    Correct(u32, &'static str),
    DetectSaves,
    AdvanceBuild,
    AdvanceJob(Response),
    SubmitElsewhere(Response),
    /// `submit DAY` in another terminal, with a response for each time that it is repeated.
    SubmitCommand(Vec<Response>),
}

fn arbitrary_step() -> impl Strategy<Value = Step> {
    use Response::{OutcomeUnknown, Right, TooRecent, Wrong};
    let response = || select(&[Right, Wrong, Wrong, TooRecent, OutcomeUnknown][..]);
    let responses = || prop::collection::vec(response(), 0..3);
    let typing = |lines| (select(lines), 0..3_u64).prop_map(|(text, gap)| Step::Type(text, gap));
    let answers = select(&["s\n", "s\n", "s\n", "a 5\n", "a 05\n", "git s\n"][..]);
    prop_oneof![
        8 => select(&['s', 's', '\n', '\n', '\x1b', '\x7f'][..]).prop_map(Step::Key),
        1 => select(&["\x15q\n", "\x03"][..]).prop_map(|keys| Step::Type(keys, 0)),
        8 => typing(STRAY_LINES),
        10 => typing(COMMANDS),
        2 => select(&["s\n", "a 5\n", "ls\ns\nq\n"][..]).prop_map(Step::Paste),
        16 => (answers, responses()).prop_map(|(line, steps)| Step::OnFreshAnswer(line, steps)),
        10 => select(&[4, 11][..]).prop_map(Step::Wait),
        8 => select(&[1, 2, 3, 4, 5, STUB, CONSTANT][..]).prop_map(Step::Save),
        4 => select(&[1, 1, 2][..]).prop_map(Step::SaveInput),
        4 => (0..3_u32).prop_map(Step::RunWithData),
        2 => (1..6_u32).prop_map(Step::SaveWithinLine),
        2 => (0..3_u32).prop_map(Step::RunWhileQueued),
        10 => (3..6_u32, select(CORRECTIONS)).prop_map(|(code, line)| Step::Correct(code, line)),
        8 => Just(Step::DetectSaves),
        8 => Just(Step::AdvanceBuild),
        16 => response().prop_map(Step::AdvanceJob),
        3 => select(&[Right, Wrong, TooRecent][..]).prop_map(Step::SubmitElsewhere),
        4 => responses().prop_map(Step::SubmitCommand),
    ]
}

fn apply_step(simulator: &mut Simulator, step: &Step) {
    match *step {
        Step::Key(key) => simulator.press(key),
        Step::Type(text, gap) => {
            for key in text.chars() {
                simulator.wait(gap);
                simulator.press(key);
            }
        }
        Step::Paste(text) => simulator.paste(text),
        Step::OnFreshAnswer(line, ref responses) => {
            simulator.advance_build();
            simulator.advance_build();
            simulator.press('\x15');
            apply_step(simulator, &Step::Type(line, 0));
            for &response in responses {
                simulator.advance_job(response);
            }
        }
        Step::Wait(time) => simulator.wait(time),
        Step::Save(code) => simulator.save_code(code),
        Step::SaveInput(input) => simulator.save_input(input),
        Step::RunWithData(data) => {
            simulator.save_data(data);
            apply_step(simulator, &Step::Type("\x15\n", 0));
            simulator.advance_build();
            simulator.advance_build();
        }
        Step::SaveWithinLine(code) => {
            apply_step(simulator, &Step::OnFreshAnswer("s", Vec::new()));
            simulator.save_code(code);
            simulator.detect_saves();
            simulator.advance_build();
            simulator.advance_build();
            simulator.press('\n');
        }
        Step::RunWhileQueued(data) => {
            apply_step(simulator, &Step::OnFreshAnswer("s\n", vec![Response::TooRecent; 2]));
            apply_step(simulator, &Step::OnFreshAnswer("s\n", Vec::new()));
            apply_step(simulator, &Step::RunWithData(data));
        }
        Step::Correct(code, line) => {
            simulator.save_code(code);
            simulator.detect_saves();
            apply_step(simulator, &Step::OnFreshAnswer(line, vec![Response::Wrong]));
        }
        Step::DetectSaves => simulator.detect_saves(),
        Step::AdvanceBuild => simulator.advance_build(),
        Step::AdvanceJob(response) => simulator.advance_job(response),
        Step::SubmitElsewhere(response) => simulator.submit_elsewhere(response),
        Step::SubmitCommand(ref responses) => {
            for &response in responses {
                simulator.submit_command(response);
            }
        }
    }
}

#[test]
fn only_requested_current_answers_are_submitted_once_and_recorded() {
    let config = Config {
        cases: 300,
        rng_seed: RngSeed::Fixed(2022),
        failure_persistence: None,
        max_shrink_iters: 200,
        ..Config::default()
    };
    let requests = RefCell::new(Vec::new());
    let edits = RefCell::new(Vec::new());
    let fixture = (any::<[bool; 2]>(), prop::collection::vec(arbitrary_step(), 0..60));
    let outcome = TestRunner::new(config).run(
        &fixture,
        |([store_fetched_input, is_part_two_checked], steps)| {
            let mut simulator = Simulator::new(Setup { store_fetched_input, is_part_two_checked });
            for step in &steps {
                if !simulator.is_over() {
                    apply_step(&mut simulator, step);
                }
            }
            requests.borrow_mut().extend(simulator.requests);
            edits.borrow_mut().extend(simulator.edits);
            Ok(())
        },
    );
    outcome.unwrap_or_else(|failure| panic!("{failure}"));

    // A `watch` that submitted nothing would satisfy every rule.
    let requests = requests.into_inner();
    for part in [1, 2] {
        assert!(requests.iter().filter(|(own, _)| *own == part).count() > 20, "{requests:?}");
    }
    for typed in ["XY", "5", "05"] {
        assert!(requests.iter().any(|(_, answer)| answer == typed), "{requests:?}");
    }
    let kinds: BTreeSet<_> = edits.into_inner().iter().map(get_edit_name).collect();
    assert_eq!(kinds.len(), 6, "{kinds:?}");
}

fn get_edit_name(edit: &Correction) -> &'static str {
    match edit {
        Correction::Expect(example, _) if example.expected.is_some() => "an answer is replaced",
        Correction::Expect(..) => "an answer is added",
        Correction::CommentOutAnswers(examples) if examples.len() > 1 => {
            "several answers are disabled"
        }
        Correction::CommentOutAnswers(_) => "one answer is disabled",
        Correction::RestrictToOtherPart(_) => "an example is left to the other part",
        Correction::CommentOut(_) => "an example is commented out",
    }
}
