//! The notes and warnings that an operation produces besides its result.

use std::path::PathBuf;

use advent_protocol::TRIM_HINT;
use advent_terminal::{note, warning};
use aoc_core::{Part, Puzzle, site::CONTACT_HINT};

use crate::output::CommandFormatter;

/// A note or a warning for the user.
#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    /// A request was made with no contact in it.
    NoContact,
    /// The input had to be fetched first.
    FetchedInput(PathBuf),
    /// This file differs from the site's input.
    ModifiedInput(PathBuf),
    /// The stored input differed from the site's, and was backed up to this path.
    InputBackedUp(PathBuf),
    /// The page shows this answer as accepted, and it is now recorded.
    Recorded(Part, String),
    /// This answer had no verdict, and the page shows that it was not accepted.
    NotAccepted(Part, String),
    /// The page shows another answer than the one that is recorded.
    AnswerMismatch { part: Part, shown: String, recorded: String },
    /// The saved description had text that the page lacks, and was backed up to this path.
    DescriptionBackedUp(PathBuf),
    /// The input is one line, and its line ending is easily counted as a character.
    OneLineInput,
    /// The title and an extracted example were written to this file.
    ExampleInserted(PathBuf),
    /// No example could be extracted from the page.
    NoExampleFound,
    /// The page has no block to select either, so an example must be written in this file.
    NoCodeBlock(PathBuf),
    /// Part 2's extracted example was written to this file.
    AddedPartTwo(PathBuf),
    /// Part 2's example was left for the user to add.
    PartTwoToAdd(PartTwoHint),
    /// The answers that a part failed are now comments in this file.
    CommentOutAnswers(PathBuf),
    /// A call of `only` was added to an example in this file.
    RestrictedToOtherPart(PathBuf),
    /// A whole example is now a comment in this file.
    CommentedOut(PathBuf),
    /// The day's `puzzle.rs` could not be edited, for this reason.
    EditFailed(String),
    /// No verdict was received for this other answer.
    PendingAttempt(String),
    /// The verdict could not be written to the record, for this reason.
    VerdictNotStored(String),
    /// The cooldown or the end of the attempt could not be written, for this reason.
    RecordIncomplete(String),
}

/// What the user can add to a day, so that part 2 is checked.
#[derive(Clone, Debug, PartialEq)]
pub enum PartTwoHint {
    /// Part 1's example needs this call, such as `.part2("4")`.
    Answer(String),
    /// Part 2 has another example, with this number in the list that `example` prints.
    Example(usize),
}

impl Notice {
    /// Formats the notice's message.
    pub fn format_message(&self, formatter: &CommandFormatter) -> String {
        match self {
            Self::NoContact => CONTACT_HINT.to_owned(),
            Self::FetchedInput(path) => format!("fetched {}", path.display()),
            Self::ModifiedInput(path) => format!(
                "{} is not the input that the site gave; {} restores that input, and backs up \
                 your file",
                path.display(),
                formatter.format_command("fetch", " --force")
            ),
            Self::InputBackedUp(path) => {
                format!(
                    "your file differed from the site's input, so it is backed up as {}",
                    path.display()
                )
            }
            Self::Recorded(part, _) if !formatter.puzzle.parts().contains(part) => {
                "the site shows the last star as won; it is now recorded".to_owned()
            }
            Self::Recorded(part, answer) => {
                format!("the site accepted {answer} for part {part}; it is now recorded")
            }
            Self::NotAccepted(part, answer) => {
                format!(
                    "{answer} was not accepted for part {part}: it is wrong, or it never arrived"
                )
            }
            Self::AnswerMismatch { part, shown, recorded } => format!(
                "the page shows {shown} for part {part}, but {recorded} was accepted earlier, and \
                 stays; {} replaces it",
                formatter.format_command("accept", &format!(" {part} ANSWER --force"))
            ),
            Self::DescriptionBackedUp(path) => format!(
                "your copy has text that the page lacks, so it is backed up as {}. Notes under a \
                 `##` heading of your own stay in place",
                path.display()
            ),
            Self::OneLineInput => TRIM_HINT.to_owned(),
            Self::ExampleInserted(path) => format!(
                "filled in {} with an example extracted from the page; {} lists the page's blocks",
                path.display(),
                formatter.format_command("example", "")
            ),
            Self::NoExampleFound => format!(
                "no example could be extracted from the page; {} lists its blocks",
                formatter.format_command("example", "")
            ),
            Self::NoCodeBlock(path) => {
                format!("the page has no code block; write an example in {}", path.display())
            }
            Self::AddedPartTwo(path) => {
                format!("added part 2's extracted example to {}", path.display())
            }
            Self::PartTwoToAdd(PartTwoHint::Answer(call)) => {
                format!("if it matches the puzzle text, add this to your example: {call}")
            }
            Self::PartTwoToAdd(PartTwoHint::Example(number)) => format!(
                "part 2 seems to use another example; {} adds it",
                formatter.format_command("example", &format!(" {number}"))
            ),
            Self::CommentOutAnswers(path) => {
                format!("the failing expected answers are now commented out in {}", path.display())
            }
            Self::RestrictedToOtherPart(path) => format!(
                "that example now checks only the other part; to undo that, delete its `.only(…)` \
                 in {}",
                path.display()
            ),
            Self::CommentedOut(path) => format!(
                "that example is now commented out in {}, so any later one has a new number",
                path.display()
            ),
            Self::EditFailed(reason) => format!("the example was not added: {reason}"),
            Self::PendingAttempt(answer) => format!(
                "{answer} may already have been judged, because no verdict was received for it; \
                 {}",
                format_verdict_check_hint(formatter)
            ),
            Self::VerdictNotStored(reason) => format!("the verdict is not recorded: {reason}"),
            Self::RecordIncomplete(reason) => format!("the record is not complete: {reason}"),
        }
    }

    fn is_warning(&self) -> bool {
        matches!(
            self,
            Self::AnswerMismatch { .. }
                | Self::ModifiedInput(_)
                | Self::PendingAttempt(_)
                | Self::VerdictNotStored(_)
                | Self::RecordIncomplete(_)
        )
    }
}

/// Prints `notices` on stderr.
pub fn print_all(notices: &[Notice], puzzle: Puzzle) {
    let formatter = CommandFormatter::new(puzzle);
    for notice in notices {
        if notice.is_warning() {
            warning(notice.format_message(&formatter));
        } else {
            note(notice.format_message(&formatter));
        }
    }
}

/// Formats the hint for an answer whose verdict is unknown.
pub fn format_verdict_check_hint(formatter: &CommandFormatter) -> String {
    format!("{} shows whether it was accepted", formatter.format_reload_command())
}
