//! Evaluates, times and serializes a part's result.

pub mod evaluation;
pub mod json_output;
pub mod param_validation;
pub mod timing;
