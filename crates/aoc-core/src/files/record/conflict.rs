//! Conflicts between an answer and earlier verdicts.

use super::verdict::Verdict;

/// How earlier verdicts exclude an answer.
#[derive(Clone, Debug, PartialEq)]
pub enum AnswerConflict {
    /// The site has accepted this other answer.
    OtherIsAccepted(String),
    /// The same answer has had this verdict.
    AlreadyTried(Verdict),
    /// It is at or beyond this answer, which was too high or too low.
    OutOfBounds(String, Verdict),
    /// It is not an integer, although this answer was too high or too low.
    NotAnInteger(String, Verdict),
    /// It is part 1's answer, given for part 2.
    RepeatsPartOne,
}

impl AnswerConflict {
    /// Formats the conflict as a message about `answer`.
    pub fn describe(&self, answer: &str) -> String {
        match self {
            Self::OtherIsAccepted(accepted) => format!("the accepted answer is {accepted}"),
            Self::AlreadyTried(verdict) => {
                format!("{answer} was already submitted, and was {verdict}")
            }
            Self::OutOfBounds(tried, hint) => format!("{answer} is {hint}, because {tried} was"),
            Self::NotAnInteger(tried, hint) => format!(
                "{answer} is not a decimal integer, but the answer must be one, because {tried} \
                 was {hint}"
            ),
            Self::RepeatsPartOne => format!("{answer} is part 1's answer"),
        }
    }
}
