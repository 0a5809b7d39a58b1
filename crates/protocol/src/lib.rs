//! The code that the harness and the xtask share: process management, running a day in a child,
//! evaluating results, and formatting suggested commands.
//!
//! A [`ChildSpawner`] starts a day's binary with a [`ChildRequest`]. The [`child`] responds with
//! [`ChildEvent`]s. [`Evaluation`] compares each [`PartRun`] with the expected answer, and a
//! [`JsonRecord`] is the `--json` form of the result.

#![warn(missing_docs)]

mod example_selection;
mod ipc;
mod results;
mod suggestions;

pub use ipc::{child, frame_selection::FrameSelection, process};

pub use example_selection::{UNCHECKED_EXAMPLE_TIMEOUT, select_examples};
pub use ipc::messages::{
    ChildEvent, ChildRequest, DayInfo, ExampleInfo, Panic, ParamOverride, PartResult, PartRun,
    PuzzleId, Stage, Task, TaskInput,
};
pub use ipc::parent::{Child, ChildSpawner};
pub use results::evaluation::{Evaluation, Expected, Status};
pub use results::json_output::{InputKind, JsonRecord};
pub use results::param_validation::validate_param_keys;
pub use results::timing::{Timing, is_much_slower};
pub use suggestions::{
    TRIM_HINT, format_inferred_year, format_missing_crate, format_xtask_command, format_year_flag,
    format_year_hint, infer_year, resolve_puzzle,
};
