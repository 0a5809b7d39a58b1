//! Converts the error in a part's `Result` to `anyhow::Error`, by autoref specialization.
//!
//! `error.into_error()` resolves to the first of three traits that applies, because a method call
//! tries its receiver by value, then by `&`, and then by `&mut`. That needs the concrete error
//! type, so the call is in [`solution!`](crate::solution).

use std::{
    error::Error,
    fmt::{Debug, Display},
};

use anyhow::anyhow;

/// A wrapper around a part's error, on which the three conversion traits are implemented.
pub struct PartError<E>(pub E);

/// The preferred conversion, for `anyhow`, `String` and `Box<dyn Error>`. Only these errors are
/// supported in a nested `Result`. `Form` keeps the implementations from overlapping.
pub trait IntoAnyhowError<Form> {
    /// Converts the error, and preserves its source chain.
    fn into_error(self) -> anyhow::Error;
}

impl<E: Into<anyhow::Error>> IntoAnyhowError<anyhow::Error> for PartError<E> {
    fn into_error(self) -> anyhow::Error {
        self.0.into()
    }
}

impl IntoAnyhowError<String> for PartError<String> {
    fn into_error(self) -> anyhow::Error {
        anyhow!(self.0)
    }
}

impl IntoAnyhowError<String> for PartError<&str> {
    fn into_error(self) -> anyhow::Error {
        anyhow!(self.0.to_owned())
    }
}

impl IntoAnyhowError<Box<dyn Error>> for PartError<Box<dyn Error + '_>> {
    fn into_error(self) -> anyhow::Error {
        convert_with_causes(&*self.0)
    }
}

impl IntoAnyhowError<Box<dyn Error>> for PartError<Box<dyn Error + Send + Sync + '_>> {
    fn into_error(self) -> anyhow::Error {
        convert_with_causes(&*self.0)
    }
}

/// The first fallback, for types that implement `Display`, such as eyre's and miette's reports.
pub trait DisplayError {
    /// Formats the error with `{:#}`, which includes the source chain of those reports.
    fn into_error(self) -> anyhow::Error;
}

impl<E: Display> DisplayError for &PartError<E> {
    fn into_error(self) -> anyhow::Error {
        anyhow!("{:#}", self.0)
    }
}

/// The last fallback, for types that only implement `Debug`, such as `()`.
pub trait DebugError {
    /// The error as `{:?}` prints it.
    fn into_error(self) -> anyhow::Error;
}

impl<E: Debug> DebugError for &mut PartError<E> {
    fn into_error(self) -> anyhow::Error {
        anyhow!("Err({:?})", self.0)
    }
}

fn convert_with_causes(error: &dyn Error) -> anyhow::Error {
    match error.source() {
        Some(cause) => convert_with_causes(cause).context(error.to_string()),
        None => anyhow!(error.to_string()),
    }
}
