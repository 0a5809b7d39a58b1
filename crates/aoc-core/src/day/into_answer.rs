//! What a part of a [`solution!`](crate::solution) day may return.
//!
//! Coherence forbids implementing one trait both for `Option<T>` and for every `Into<Answer>`. The
//! type parameter `Form` only separates the implementations, and the compiler infers it.

use anyhow::Result;

use super::error_conversion::{IntoAnyhowError, PartError};
use crate::Answer;

/// Converts a part's error to `anyhow::Error`.
pub type ErrorConverter<E> = fn(PartError<E>) -> anyhow::Error;

/// What a part may return.
#[diagnostic::on_unimplemented(
    message = "a part cannot return `{Self}`",
    label = "`part1` or `part2` returns something that is no answer",
    note = "return an integer, a string, a `char`, a `Coord` or a `Grid<char>`, or a `Result` or \
            an `Option` of one"
)]
pub trait IntoAnswer<Form> {
    /// The error type of its `Result`.
    type Error;

    /// Converts the return value, and uses `convert` for an error.
    fn into_answer(self, convert: ErrorConverter<Self::Error>) -> Result<Answer>;
}

#[diagnostic::do_not_recommend]
impl<T: Into<Answer>> IntoAnswer<Answer> for T {
    type Error = anyhow::Error;

    fn into_answer(self, _: ErrorConverter<Self::Error>) -> Result<Answer> {
        Ok(self.into())
    }
}

impl<Form, T: IntoAnswer<Form>> IntoAnswer<Option<Form>> for Option<T> {
    type Error = T::Error;

    fn into_answer(self, convert: ErrorConverter<T::Error>) -> Result<Answer> {
        self.map_or(Ok(Answer::ReturnedNone), |value| value.into_answer(convert))
    }
}

impl<Form, InnerForm, T, E> IntoAnswer<Result<Form, InnerForm>> for Result<T, E>
where
    T: IntoAnswer<Form>,
    PartError<T::Error>: IntoAnyhowError<InnerForm>,
{
    type Error = E;

    fn into_answer(self, convert: ErrorConverter<E>) -> Result<Answer> {
        self.map_err(|error| convert(PartError(error)))?.into_answer(IntoAnyhowError::into_error)
    }
}
