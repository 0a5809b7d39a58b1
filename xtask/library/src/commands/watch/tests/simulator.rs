//! A simulated environment for `update` and the validation: real files and records, with a fake
//! compiler, keyboard and site. Each step is explicit, so a test controls the interleaving.

use std::{collections::BTreeSet, fs, path::PathBuf, sync::Arc, time::Duration};

use aoc_core::{
    Part,
    record::{RecordWriter, SiteInput, Verdict},
    store::{Store, write_text},
};
use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use jiff::Timestamp;
use tempfile::TempDir;

use super::{
    NOW, PART_ONE, PART_TWO, create_day_crate, create_initial_state,
    fake_day::{AnswerInputs, FakeExample, day_with, format_puzzle_file, parse_examples},
    model::{
        ActualState, Expectation, Model, SITE_INPUT, SubmittedAnswer, list_applicable_examples,
    },
    render_screen, strip_styles,
};
use crate::{
    commands::watch::{
        runtime::background_job::execute,
        state::{
            State,
            event::{BackgroundJob, Effect, Event},
            puzzle_data::PuzzleData,
            update::update,
        },
        view::messages,
    },
    execution::{Fingerprint, PartResults, Progress, Snapshot},
    puzzle::SubmitResponse,
    store_queries::{self, InputFile},
    submission::{
        CancellationToken, Submission, SubmissionOutcome, SubmissionReport, SubmitOptions,
        submitter,
        validation::{self, ValidatedSubmission},
    },
    workspace::{Correction, Workspace},
};

/// In seconds.
const COOLDOWN: u64 = 10;

/// The initial conditions of a simulation.
#[derive(Clone, Copy)]
pub struct Setup {
    /// Otherwise the input was pasted, and the first submission downloads it.
    pub store_fetched_input: bool,
    pub is_part_two_checked: bool,
}

/// The fake site's response to an answer.
#[derive(Clone, Copy, Debug)]
pub enum Response {
    Right,
    Wrong,
    TooRecent,
    OutcomeUnknown,
}

/// The progress of the simulated build.
enum Build {
    Begun,
    /// The compiler has read this version of the code, and of the examples.
    Compiled(Snapshot, u32, Vec<FakeExample>),
    Finished,
}

/// The progress of the background job.
enum JobState {
    Waiting(Submission, CancellationToken),
    Sent(Submission, CancellationToken, Box<ValidatedSubmission>),
    Reading,
    /// An edit of `puzzle.rs`, and the examples that should be there afterwards.
    Editing(BackgroundJob, Vec<FakeExample>),
}

pub struct Simulator {
    state: State,
    model: Model,
    workspace: Workspace,
    store: Store,
    _directory: TempDir,
    /// In seconds.
    time: u64,
    /// What the files hold now.
    files: AnswerInputs,
    /// What the code and the day's own data file held when `watch` last ran it on the input.
    last_run: AnswerInputs,
    /// Whether there is a save that `watch` has not noticed, and whether that is of the solution.
    undetected_save: Option<bool>,
    build: Build,
    job_state: Option<JobState>,
    has_forced_quit: bool,
    /// The requests that were sent.
    pub requests: Vec<SubmittedAnswer>,
    /// Each edit that has changed `puzzle.rs`.
    pub edits: Vec<Correction>,
}

impl Simulator {
    pub fn new(setup: Setup) -> Self {
        // Records are synced to disk, which is fast on a memory-backed file system.
        let directory = TempDir::new_in("/dev/shm").or_else(|_| TempDir::new()).unwrap();
        fs::create_dir(directory.path().join("2022")).unwrap();
        let mut simulator = Self {
            state: create_initial_state(),
            model: Model::default(),
            workspace: Workspace { root: directory.path().to_owned() },
            store: Store::new(directory.path().to_owned()),
            _directory: directory,
            time: 0,
            files: AnswerInputs { code: 0, input: 0, data: 0 },
            last_run: AnswerInputs { code: 0, input: 0, data: 0 },
            undetected_save: None,
            build: Build::Finished,
            job_state: None,
            has_forced_quit: false,
            requests: Vec::new(),
            edits: Vec::new(),
        };
        simulator.handle(Event::Resized { columns: 200, rows: 20 });
        fs::write(simulator.store.description_path(create_day_crate().puzzle), PART_ONE).unwrap();
        write_text(&simulator.puzzle_file(), &format_puzzle_file(setup.is_part_two_checked))
            .unwrap();
        if setup.store_fetched_input {
            simulator.download_input();
        }
        simulator.save_input(SITE_INPUT);
        simulator.save_code(1);
        simulator.detect_saves();
        simulator
    }

    pub fn is_over(&self) -> bool {
        self.state.is_over()
    }

    pub fn wait(&mut self, seconds: u64) {
        self.time += seconds;
        self.handle(Event::Tick(self.now()));
    }

    /// `\n` is Enter, `\x1b` is Esc, `\x7f` is Backspace, and other control codes are keys with Ctrl.
    pub fn press(&mut self, key: char) {
        let ctrl = |letter| KeyEvent::new(KeyCode::Char(letter), KeyModifiers::CONTROL);
        let event = Event::Key(match key {
            '\n' => KeyCode::Enter.into(),
            '\x1b' => KeyCode::Esc.into(),
            '\x7f' => KeyCode::Backspace.into(),
            '\x03' => ctrl('c'),
            '\x15' => ctrl('u'),
            letter => KeyCode::Char(letter).into(),
        });
        if self.state.exit_reason.is_some() {
            self.has_forced_quit |= key == '\x03';
            assert!(
                !self.handle_and_detect_effect(event) || self.has_forced_quit,
                "meant: a key acts after quitting"
            );
            return;
        }
        let before = render_screen(&self.state);
        let expectation = self.model.press_key(key, &before);
        let has_acted = self.handle_and_detect_effect(event);
        let is_refused = key == '\n' && render_screen(&self.state).contains("Nothing was done: ");
        let is_kept = match expectation {
            Expectation::Nothing => !has_acted,
            Expectation::Rejection => !has_acted && is_refused,
            Expectation::ActionOrRejection => has_acted != is_refused,
            Expectation::Action => has_acted && !is_refused,
            Expectation::Anything => true,
        };
        assert!(is_kept, "meant: expected {expectation:?} of {key:?} on:\n{before}");
    }

    pub fn paste(&mut self, text: &str) {
        self.model.paste(text, &render_screen(&self.state));
        assert!(
            !self.handle_and_detect_effect(Event::Paste(text.to_owned())),
            "meant: a paste acts"
        );
    }

    pub fn save_code(&mut self, code: u32) {
        fs::write(self.workspace.path("lib.rs"), code.to_string()).unwrap();
        if std::mem::replace(&mut self.files.code, code) != code {
            self.undetected_save = Some(true);
        }
    }

    pub fn save_input(&mut self, input: u32) {
        fs::write(self.store.input_path(create_day_crate().puzzle), input.to_string()).unwrap();
        if std::mem::replace(&mut self.files.input, input) != input {
            self.undetected_save.get_or_insert(false);
        }
    }

    pub fn save_data(&mut self, data: u32) {
        self.files.data = data;
    }

    pub fn detect_saves(&mut self) {
        self.reload_puzzle_data();
        if let Some(is_solution) = self.undetected_save.take() {
            self.handle(Event::Saved { is_solution });
        }
    }

    /// The compiler reads the code or, if it has, the build ends and both parts run.
    pub fn advance_build(&mut self) {
        match std::mem::replace(&mut self.build, Build::Finished) {
            Build::Begun => {
                self.build =
                    Build::Compiled(self.capture_sources(), self.files.code, self.read_examples())
            }
            Build::Compiled(sources, code, examples) => self.run_parts(code, &examples, &sources),
            Build::Finished => {}
        }
    }

    /// Advances the job to its validation, or delivers its `response`.
    pub fn advance_job(&mut self, response: Response) {
        match self.job_state.take() {
            Some(JobState::Waiting(submission, cancellation)) => {
                match self.validate(&submission, &cancellation) {
                    Ok(validated) => {
                        self.job_state =
                            Some(JobState::Sent(submission, cancellation, validated.into()))
                    }
                    Err(outcome) => self.end_submission(submission, outcome),
                }
            }
            Some(JobState::Sent(submission, _, validated)) => {
                let (outcome, tokens) = self.respond(*validated, response);
                let verdict = format!("{}{tokens}", submission.answer);
                self.end_submission(submission, outcome);
                assert!(
                    self.get_visible_text().contains(&verdict),
                    "kept: the verdict is not shown"
                );
            }
            Some(JobState::Reading) if matches!(response, Response::OutcomeUnknown) => {
                self.handle(Event::JobFinished(Err("no reply".to_owned())));
            }
            Some(JobState::Reading) => self.deliver_page(),
            Some(JobState::Editing(job, expected)) => self.edit(job, &expected),
            None => {}
        }
    }

    /// Another command sends the same answer first, and `watch` doesn't notice.
    pub fn submit_elsewhere(&mut self, response: Response) {
        let Some(JobState::Waiting(Submission { part, answer, .. }, _)) = &self.job_state else {
            return;
        };
        let mut record_writer = self.record_writer();
        let verdict = match response {
            Response::Right if record_writer.record().accepted(*part).is_none() => Verdict::Right,
            Response::Wrong => Verdict::Wrong,
            _ => {
                record_writer.add_cooldown(self.now() + Duration::from_secs(COOLDOWN)).unwrap();
                self.model.cooldown_ends(self.time + COOLDOWN);
                return;
            }
        };
        record_writer.add_verdict(*part, answer, verdict).unwrap();
        self.model.record_verdict(&(u8::from(*part), answer.clone()));
    }

    /// `submit DAY` runs from its start to its end, unless `watch` holds the record.
    pub fn submit_command(&mut self, response: Response) {
        let puzzle = create_day_crate().puzzle;
        let Some(part) = store_queries::find_unsolved_part(&self.store, puzzle).unwrap() else {
            return;
        };
        if matches!(self.job_state, Some(JobState::Sent(..))) {
            return;
        }
        let input = store_queries::load_input_file(&self.store, puzzle).unwrap();
        let results = self.compute_results(
            part,
            self.files.code,
            &self.read_examples(),
            input,
            &self.capture_sources(),
        );
        let Ok(submission) = Submission::from_results(&results) else { return };
        let options = SubmitOptions { is_part_implied: true, ..SubmitOptions::default() };
        let passed = validation::validate(
            &submission,
            self.record_writer(),
            options,
            self.now(),
            &CancellationToken::default(),
        );
        if let Ok(validated) = passed {
            let actual = self.compute_actual_state(part, self.files.data);
            self.model.check_command_request(&get_submitted_answer(&validated), &actual);
            self.respond(validated, response);
        }
    }

    /// Handles the event, and returns whether it did more than change what is shown.
    fn handle_and_detect_effect(&mut self, event: Event) -> bool {
        let before = (self.state.queued.is_some(), self.state.exit_reason);
        let effects = self.handle(event);
        effects > 0 || before != (self.state.queued.is_some(), self.state.exit_reason)
    }

    /// Returns how many effects the event had.
    fn handle(&mut self, event: Event) -> usize {
        let queued = self.state.queued.clone();
        let effects = update(&mut self.state, event);
        let count = effects.len();
        if let Some(Submission { answer, .. }) = queued
            && (self.state.queued.is_none() || self.is_over())
            && self.state.in_flight_submission().is_none()
        {
            let contains_phrase =
                |tokens| self.get_visible_text().contains(&format!("{answer} {tokens}"));
            assert!(
                contains_phrase("is no longer queued") || contains_phrase("was not sent"),
                "kept: the queue vanished"
            );
        }
        for effect in effects {
            match effect {
                Effect::Run => self.build = Build::Begun,
                Effect::BackgroundJob(job) => {
                    assert!(self.job_state.is_none(), "two errands at once");
                    self.job_state = Some(match job {
                        BackgroundJob::Submit(answer) => {
                            JobState::Waiting(answer, CancellationToken::default())
                        }
                        BackgroundJob::Read { .. } => JobState::Reading,
                        BackgroundJob::Correct(_) => {
                            let edit = self.model.take_edit();
                            let open = self.state.puzzle_data.first_unsolved_part().map(u8::from);
                            let expected =
                                edit.apply_to(self.read_examples(), open, self.last_run.code);
                            JobState::Editing(job, expected)
                        }
                    });
                }
                Effect::Cancel => self.cancel(),
            }
        }
        let has_left = matches!(self.job_state, Some(JobState::Sent(..)));
        assert!(
            !(self.is_over() && has_left) || self.has_forced_quit,
            "kept: quit before the response"
        );
        // The background job's thread lives on for a moment after `watch` has ended.
        if self.is_over() && matches!(self.job_state, Some(JobState::Waiting(..))) {
            self.advance_job(Response::OutcomeUnknown);
        }
        count
    }

    fn cancel(&mut self) {
        let Some(
            JobState::Waiting(submission, cancellation)
            | JobState::Sent(submission, cancellation, _),
        ) = &self.job_state
        else {
            return;
        };
        if cancellation.cancel() {
            let submission_report = SubmissionReport::cancelled(submission.clone());
            // The job's thread has not seen the cancellation yet, and still reaches validation.
            let Some(JobState::Waiting(submission, cancellation)) = self.job_state.take() else {
                panic!("kept: an answer that has left counts as cancelled");
            };
            let _ = self.validate(&submission, &cancellation);
            self.handle(Event::Submitted(Box::new(submission_report)));
        }
    }

    /// If validation succeeds, the request is sent, and the model checks it.
    fn validate(
        &mut self,
        submission: &Submission,
        cancellation: &CancellationToken,
    ) -> Result<ValidatedSubmission, SubmissionOutcome> {
        let options = SubmitOptions::default();
        let validated = validation::validate(
            submission,
            self.record_writer(),
            options,
            self.now(),
            cancellation,
        )?;
        let actual = self.compute_actual_state(validated.part(), self.last_run.data);
        self.model.check_watch_request(&get_submitted_answer(&validated), &actual);
        self.requests.push(get_submitted_answer(&validated));
        Ok(validated)
    }

    /// Returns the outcome, and the text that should follow the answer on the screen.
    fn respond(
        &mut self,
        validated: ValidatedSubmission,
        response: Response,
    ) -> (SubmissionOutcome, &'static str) {
        let (part, submitted) = (validated.part(), get_submitted_answer(&validated));
        let wait = Some(Duration::from_secs(COOLDOWN));
        let wrong =
            SubmitResponse::Wrong { verdict: Verdict::Wrong, is_other_account_answer: false, wait };
        let (outcome, verdict, tokens) = match response {
            Response::Right => (
                SubmissionOutcome::Responded(SubmitResponse::Right),
                Some(Verdict::Right),
                " is right",
            ),
            Response::Wrong => {
                (SubmissionOutcome::Responded(wrong), Some(Verdict::Wrong), " is wrong")
            }
            Response::TooRecent => (
                SubmissionOutcome::Responded(SubmitResponse::TooRecent { wait }),
                None,
                " was not judged",
            ),
            Response::OutcomeUnknown => {
                (SubmissionOutcome::OutcomeUnknown("no reply".to_owned()), None, ": no reply")
            }
        };
        match response {
            Response::Right | Response::Wrong => self.model.record_verdict(&submitted),
            Response::OutcomeUnknown => self.model.record_lost_response(&submitted),
            Response::TooRecent => {}
        }
        if matches!(response, Response::Wrong | Response::TooRecent) {
            self.model.cooldown_ends(self.time + COOLDOWN);
        }
        assert_eq!(submitter::record_outcome(validated, &outcome, self.now()), None);
        if let Some(verdict) = verdict {
            let record_writer = self.record_writer();
            let is_recorded =
                record_writer.record().verdicts(part).any(|it| it == (&submitted.1, verdict));
            assert!(is_recorded, "kept: the verdict is not recorded");
        }
        (outcome, tokens)
    }

    fn end_submission(&mut self, submission: Submission, outcome: SubmissionOutcome) {
        self.reload_puzzle_data();
        self.handle(Event::Submitted(Box::new(SubmissionReport {
            submission,
            outcome,
            notices: Vec::new(),
        })));
    }

    fn deliver_page(&mut self) {
        let mut record_writer = self.record_writer();
        for part in [Part::One, Part::Two] {
            for answer in record_writer.record().load_pending_answers(part).unwrap() {
                record_writer.end_attempt(part, &answer).unwrap();
            }
        }
        if record_writer.record().accepted(Part::One).is_some() {
            let both = format!("{PART_ONE}\n{PART_TWO}");
            fs::write(self.store.description_path(create_day_crate().puzzle), both).unwrap();
        }
        drop(record_writer);
        self.model.on_page_fetched();
        self.reload_puzzle_data();
        self.handle(Event::JobFinished(Ok(Vec::new())));
    }

    fn edit(&mut self, job: BackgroundJob, expected: &[FakeExample]) {
        let BackgroundJob::Correct(correction) = job.clone() else { unreachable!() };
        let before = self.read_examples();
        let end = execute(
            job,
            &self.store,
            &self.workspace,
            &create_day_crate(),
            CancellationToken::default(),
        );
        assert_eq!(self.read_examples(), expected, "meant: puzzle.rs has other examples");
        if before != expected {
            self.edits.push(correction);
            self.undetected_save.get_or_insert(false);
        }
        self.detect_saves();
        self.handle(end.unwrap());
    }

    fn run_parts(&mut self, code: u32, examples: &[FakeExample], sources: &Snapshot) {
        let number = self.state.run.number;
        self.handle(Event::RunState(number, Progress::DayLoaded(day_with(examples))));
        if let Some(input) = self.state.run_config().input {
            self.last_run = AnswerInputs { code, ..self.files };
            for part in [Part::One, Part::Two] {
                let results = self.compute_results(part, code, examples, input.clone(), sources);
                self.handle(Event::RunState(number, Progress::PartFinished(Box::new(results))));
            }
        }
        self.handle(Event::RunState(number, Progress::Finished(None)));
    }

    fn compute_results(
        &self,
        part: Part,
        code: u32,
        examples: &[FakeExample],
        input: InputFile,
        sources: &Snapshot,
    ) -> PartResults {
        let used = AnswerInputs { code, input: input.text.trim().parse().unwrap(), ..self.files };
        used.compute_results(
            part,
            examples,
            Fingerprint { input, sources: Arc::new(sources.clone()) },
        )
    }

    fn compute_actual_state(&self, part: Part, data: u32) -> ActualState {
        let answer = AnswerInputs { data, ..self.files }.answer(part);
        let (examples, part, code) = (self.read_examples(), u8::from(part), self.files.code);
        let passes = |it: &FakeExample| {
            it.answer(part).is_none_or(|expected| expected == it.compute_result(code))
        };
        let mut results = list_applicable_examples(&examples, part)
            .into_iter()
            .map(|it| examples[it].compute_result(code));
        ActualState {
            time: self.time,
            input: self.files.input,
            passes_examples: examples.iter().all(passes),
            is_checked: examples.iter().any(|example| example.answer(part).is_some()),
            matches_example_answer: results.any(|result| result == answer),
            answer,
        }
    }

    fn puzzle_file(&self) -> PathBuf {
        self.workspace.path(create_day_crate().puzzle_file())
    }

    fn read_examples(&self) -> Vec<FakeExample> {
        parse_examples(&fs::read_to_string(self.puzzle_file()).unwrap())
    }

    fn reload_puzzle_data(&mut self) {
        let puzzle_data = PuzzleData::load(&self.store, &self.workspace, &create_day_crate());
        self.handle(Event::PuzzleData(Box::new(puzzle_data)));
    }

    /// Returns the screen's text, or the exit summary after `watch` has exited.
    fn get_visible_text(&self) -> String {
        if self.is_over() {
            strip_styles(&messages::format_exit_summary(&self.state))
        } else {
            render_screen(&self.state)
        }
    }

    fn download_input(&self) {
        let record = self.store.record_path(create_day_crate().puzzle);
        SiteInput::save(&record, &format!("{SITE_INPUT}\n")).unwrap();
    }

    /// Whatever writes to the record has asked the site for its input first.
    fn record_writer(&self) -> RecordWriter {
        self.download_input();
        store_queries::open_record_writer(&self.store, create_day_crate().puzzle).unwrap()
    }

    fn capture_sources(&self) -> Snapshot {
        Snapshot::capture(&BTreeSet::from([self.workspace.path("lib.rs"), self.puzzle_file()]))
    }

    fn now(&self) -> Timestamp {
        NOW + Duration::from_secs(self.time)
    }
}

fn get_submitted_answer(validated: &ValidatedSubmission) -> SubmittedAnswer {
    (u8::from(validated.part()), validated.answer().to_owned())
}
