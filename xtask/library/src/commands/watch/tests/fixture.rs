//! A fixture that feeds events to one `watch` state.

use advent_protocol::{PartResult, PartRun};
use aoc_core::{
    Part,
    record::{Record, RecordWriter, SelectedRecord},
};
use crossterm::event::{KeyCode, KeyEvent};

use super::{PART_ONE, create_initial_state, render_screen};
use crate::{
    commands::watch::{
        state::{
            State,
            event::{Effect, Event},
            puzzle_data::PuzzleData,
            update::update,
        },
        view::layout::compute_viewport,
    },
    execution::{ExampleRun, Fingerprint, PartResults, Progress, RunInput},
    notice::Notice,
    puzzle::Description,
    store_queries::InputFile,
    submission::{SubmissionOutcome, SubmissionReport},
};

pub const INPUT: &str = "7\n";

pub struct WatchFixture {
    pub state: State,
    directory: tempfile::TempDir,
    pub page: String,
}

impl WatchFixture {
    pub fn new() -> Self {
        let mut fixture = Self {
            state: create_initial_state(),
            directory: tempfile::tempdir().unwrap(),
            page: PART_ONE.to_owned(),
        };
        fixture.update_record(|_| {});
        assert_eq!(fixture.save(), [Effect::Run]);
        fixture
    }

    pub fn send(&mut self, event: Event) -> Vec<Effect> {
        update(&mut self.state, event)
    }

    pub fn save(&mut self) -> Vec<Effect> {
        self.send(Event::Saved { is_solution: true })
    }

    pub fn update_record(&mut self, write: impl FnOnce(&mut RecordWriter)) -> Vec<Effect> {
        let path = self.directory.path().join("record.toml");
        write(&mut RecordWriter::open(&path, INPUT).unwrap());
        let page = Description::new(&self.page);
        let record = Record::open(&path, INPUT).unwrap();
        self.send(Event::PuzzleData(Box::new(PuzzleData {
            input: Some(fingerprint(INPUT).input),
            pending_answers: record.load_pending_answers(Part::One).unwrap(),
            record: Some(record),
            selected_record: Some(SelectedRecord::load(&path, INPUT).unwrap()),
            page: Some(page),
            ..PuzzleData::default()
        })))
    }

    pub fn on_event(&mut self, progress: Progress) {
        self.send(Event::RunState(self.state.run.number, progress));
    }

    /// Finishes the in-flight submission.
    pub fn finish_submission(
        &mut self,
        outcome: SubmissionOutcome,
        notices: Vec<Notice>,
    ) -> Vec<Effect> {
        let submission = self.state.in_flight_submission().unwrap().clone();
        self.send(Event::Submitted(Box::new(SubmissionReport { submission, outcome, notices })))
    }

    /// The part gives `on_example` where 20 is expected and then, if there is one, `real`.
    pub fn emit_results(&mut self, part: Part, on_example: &str, real: Option<&str>) {
        let part_run = |answer: &str| PartRun::new(part, PartResult::Solved(answer.to_owned()));
        let expected = Some("20".to_owned());
        let example = ExampleRun { number: 1, expected, part_run: part_run(on_example) };
        self.on_event(Progress::PartFinished(Box::new(PartResults {
            examples: vec![example],
            real: real.map(part_run),
            fingerprint: Some(fingerprint(INPUT)),
            ..PartResults::new(part)
        })));
    }

    pub fn emit_output(&mut self, run_input: RunInput, text: &str) {
        self.on_event(Progress::InputStarted(run_input, Box::new(PartResults::new(Part::One))));
        self.on_event(Progress::Stderr(text.into()));
    }

    pub fn press(&mut self, key: impl Into<KeyEvent>) -> Vec<Effect> {
        self.send(Event::ViewportChanged(compute_viewport(&self.state)));
        self.send(Event::Key(key.into()))
    }

    pub fn type_keys(&mut self, keys: &str) -> Vec<Effect> {
        let code = |c| if c == '\n' { KeyCode::Enter } else { KeyCode::Char(c) };
        keys.chars().flat_map(|c| self.press(code(c))).collect()
    }

    #[track_caller]
    pub fn assert_screen(&self, expected: &[&str], excluded: &[&str]) {
        let screen = render_screen(&self.state);
        assert!(expected.iter().all(|text| screen.contains(text)), "{screen}");
        assert!(!excluded.iter().any(|text| screen.contains(text)), "{screen}");
    }
}

pub fn fingerprint(input: &str) -> Fingerprint {
    let input = InputFile::new("day09.txt".into(), input);
    Fingerprint { input, sources: Default::default() }
}
