//! The trait that a day implements, and the types in its signatures.

pub mod answer;
pub mod error_conversion;
pub mod error_trace;
pub mod example;
pub mod example_tests;
pub mod frame;
mod glyphs;
pub mod into_answer;
pub mod ocr;
pub mod params;
pub mod show;
pub mod solution;
pub mod solution_macro;
