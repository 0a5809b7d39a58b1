//! A reference model of the submission rules. It shares no code with `watch` or the validation, and
//! observes only the keys, the screen, the files and the requests.

use super::fake_day::FakeExample;

/// The input that the site gives.
pub const SITE_INPUT: u32 = 1;

/// A part and its answer, such as `(1, "70")`.
pub type SubmittedAnswer = (u8, String);

/// The model's state.
#[derive(Default)]
pub struct Model {
    line: String,
    /// The submittable answer on the screen when the line became `s`.
    offer_at_s: Option<SubmittedAnswer>,
    /// The submissions that the user has requested, and that are neither sent nor cancelled.
    preferences: Vec<RequestedSubmission>,
    /// The answers that the site has judged, or may have judged.
    judged: Vec<SubmittedAnswer>,
    pending: Vec<SubmittedAnswer>,
    /// In seconds.
    cooldown_ends: u64,
    /// The edit of `puzzle.rs` that the last command requested.
    edit: Option<Edit>,
}

/// A change to the examples. Without a number, the current part must have only one.
pub enum Edit {
    Expect(Option<usize>, String),
    CommentOutAnswers,
    Disable(Option<usize>),
}

impl Edit {
    /// What the `examples` should become, when the screen showed the results of this `code`.
    pub fn apply_to(
        self,
        mut examples: Vec<FakeExample>,
        open: Option<u8>,
        code: u32,
    ) -> Vec<FakeExample> {
        match self {
            Self::CommentOutAnswers => {
                for example in &mut examples {
                    let before = example.clone();
                    let result = before.compute_result(code);
                    example.answers.retain(|&part, it| !before.is_for(part) || it == result);
                }
            }
            Self::Expect(number, answer) => {
                let part = open.expect("meant: a part with its star is changed");
                let index = index_of(number, &examples, part);
                examples[index].answers.insert(part, answer);
            }
            Self::Disable(number) => {
                let part = open.expect("meant: a part with its star is changed");
                let (index, other_part) = (index_of(number, &examples, part), 3 - part);
                if examples[index].answer(other_part).is_some() {
                    examples[index].only = Some(other_part);
                } else {
                    examples.remove(index);
                }
            }
        }
        examples
    }
}

fn index_of(number: Option<usize>, examples: &[FakeExample], part: u8) -> usize {
    if let Some(number) = number {
        return number - 1;
    }
    let [index] = list_applicable_examples(examples, part)[..] else {
        panic!("meant: an example was chosen")
    };
    index
}

/// The indices of the examples that the part runs on.
pub fn list_applicable_examples(examples: &[FakeExample], part: u8) -> Vec<usize> {
    let has_own_example = examples.iter().any(|example| example.answer(part).is_some());
    let is_shown = |example: &FakeExample| {
        let is_others = example.answer(part).is_none() && example.answer(3 - part).is_some();
        example.is_for(part) && !(is_others && has_own_example)
    };
    (0..examples.len()).filter(|&index| is_shown(&examples[index])).collect()
}

enum RequestedSubmission {
    Computed(SubmittedAnswer),
    Typed(String),
}

/// What a key may do.
#[derive(Debug, PartialEq)]
pub enum Expectation {
    Nothing,
    /// It does nothing, and the screen says so.
    Rejection,
    ActionOrRejection,
    Action,
    /// Esc and Ctrl-C cancel whatever is running, so any effect is allowed.
    Anything,
}

/// The actual state of the files at the time of a request.
pub struct ActualState {
    pub time: u64,
    pub input: u32,
    /// What the files on the disk compute for the part.
    pub answer: String,
    /// Whether they give each answer that `puzzle.rs` has for the part.
    pub passes_examples: bool,
    /// Whether the part has an example with an expected answer.
    pub is_checked: bool,
    /// Whether the part gives that answer on one of its examples too.
    pub matches_example_answer: bool,
}

impl Model {
    /// The user presses `key` while looking at `screen`.
    pub fn press_key(&mut self, key: char, screen: &str) -> Expectation {
        let mut line = self.line.clone();
        match key {
            '\n' => return self.enter(screen),
            '\x1b' | '\x03' => {
                self.line.clear();
                self.preferences.clear();
                return Expectation::Anything;
            }
            '\x7f' => _ = line.pop(),
            '\x15' => line.clear(),
            _ => line.push(key),
        }
        self.set_line(line, screen);
        Expectation::Nothing
    }

    pub fn paste(&mut self, text: &str, screen: &str) {
        self.set_line(self.line.clone() + &text.replace('\n', " "), screen);
    }

    fn set_line(&mut self, line: String, screen: &str) {
        if is_submit_command(&line) && !is_submit_command(&self.line) {
            self.offer_at_s = parse_answer_after(screen, "s⏎");
        }
        self.line = line;
    }

    fn enter(&mut self, screen: &str) -> Expectation {
        let line = std::mem::take(&mut self.line);
        let tokens: Vec<_> = line.split(' ').filter(|word| !word.is_empty()).collect();
        match tokens[..] {
            ["s" | "S"] => {
                let resolved = self
                    .offer_at_s
                    .take()
                    .filter(|it| parse_answer_after(screen, "s⏎").as_ref() == Some(it));
                assert_eq!(
                    parse_answer_after(screen, "Enter will"),
                    resolved,
                    "shown: what Enter sends"
                );
                let Some(resolved) = resolved else { return Expectation::Rejection };
                self.preferences.push(RequestedSubmission::Computed(resolved));
                Expectation::Action
            }
            ["a" | "A", answer] => {
                self.preferences.push(RequestedSubmission::Typed(answer.to_owned()));
                Expectation::ActionOrRejection
            }
            ["q" | "Q"] => {
                self.preferences.clear();
                Expectation::Action
            }
            [] | ["x" | "X"] => Expectation::Action,
            ["r" | "R"] => Expectation::ActionOrRejection,
            ["e" | "E", answer] => self.request_edit(Edit::Expect(None, answer.to_owned())),
            ["e" | "E", number, answer] if number.parse::<usize>().is_ok() => {
                self.request_edit(Edit::Expect(number.parse().ok(), answer.to_owned()))
            }
            ["o" | "O"] if screen.contains("an example fails") => {
                self.request_edit(Edit::CommentOutAnswers)
            }
            ["o" | "O"] => self.request_edit(Edit::Disable(None)),
            ["o" | "O", number] if number.parse::<usize>().is_ok() => {
                self.request_edit(Edit::Disable(number.parse().ok()))
            }
            _ => Expectation::Rejection,
        }
    }

    fn request_edit(&mut self, edit: Edit) -> Expectation {
        self.edit = Some(edit);
        Expectation::ActionOrRejection
    }

    /// An edit of `puzzle.rs` begins.
    pub fn take_edit(&mut self) -> Edit {
        self.edit.take().expect("the user requested no edit")
    }

    /// The page has been fetched, which resolves all pending attempts.
    pub fn on_page_fetched(&mut self) {
        self.pending.clear();
    }

    /// Checks a request that `watch` sends to the site.
    pub fn check_watch_request(&mut self, submitted: &SubmittedAnswer, actual: &ActualState) {
        let requested = self.preferences.iter().rposition(|preference| match preference {
            RequestedSubmission::Computed(computed) => computed == submitted,
            RequestedSubmission::Typed(typed) => *typed == submitted.1,
        });
        let preference =
            self.preferences.remove(requested.expect("meant: the user did not ask for this"));
        if let RequestedSubmission::Computed(_) = preference {
            check_computed(submitted, actual);
        }
        self.check_any(submitted, actual);
    }

    /// Checks a request from `submit DAY`, which names no part.
    pub fn check_command_request(&self, submitted: &SubmittedAnswer, actual: &ActualState) {
        assert!(submitted.0 == 1 || actual.is_checked, "meant: part 2 may be a stub");
        check_computed(submitted, actual);
        self.check_any(submitted, actual);
    }

    fn check_any(&self, submitted: &SubmittedAnswer, actual: &ActualState) {
        assert!(!self.judged.contains(submitted), "never twice: it has been judged");
        assert!(!self.pending.contains(submitted), "never twice: it may have been judged");
        assert!(actual.time >= self.cooldown_ends, "kept: the cooldown was forgotten");
    }

    pub fn record_verdict(&mut self, submitted: &SubmittedAnswer) {
        self.judged.push(submitted.clone());
    }

    pub fn record_lost_response(&mut self, submitted: &SubmittedAnswer) {
        self.pending.push(submitted.clone());
    }

    pub fn cooldown_ends(&mut self, time: u64) {
        self.cooldown_ends = time;
    }
}

fn check_computed((_, answer): &SubmittedAnswer, actual: &ActualState) {
    assert_eq!(*answer, actual.answer, "current: the files compute another answer");
    assert_eq!(actual.input, SITE_INPUT, "current: the file is not the site's input");
    assert!(actual.passes_examples, "current: the code fails an example in puzzle.rs");
    assert!(answer != "0" && !actual.matches_example_answer, "meant: it is a stub's answer");
}

fn is_submit_command(line: &str) -> bool {
    matches!(line.trim(), "s" | "S")
}

/// Reads `submit ANSWER for part N` or `queue ANSWER for part N` after `start`.
fn parse_answer_after(screen: &str, start: &str) -> Option<SubmittedAnswer> {
    let tokens: Vec<_> = screen.split_once(start)?.1.split_whitespace().take(5).collect();
    let ["submit" | "queue", answer, "for", "part", part] = tokens[..] else { return None };
    Some((part[..1].parse().ok()?, answer.to_owned()))
}
