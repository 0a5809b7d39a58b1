//! The record of the site's verdicts on a puzzle's answers. `docs/answer-record.md` gives the
//! format.
//!
//! The file is append-only, so comments and the entries of other inputs are preserved.

mod conflict;
mod format;
mod number;
mod pending;
mod reader;
mod selection;
mod site_input;
mod verdict;
mod writer;

pub use conflict::AnswerConflict;
pub use format::InputId;
pub use pending::get_pending_path;
pub use reader::Record;
pub use selection::SelectedRecord;
pub use site_input::{SiteInput, get_site_input_path};
pub use verdict::Verdict;
pub use writer::RecordWriter;
