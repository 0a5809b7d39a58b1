//! Parses the site's responses. The only I/O here is printing a description.

mod calendar;
mod description;
mod example_extraction;
mod html;
mod markdown;
mod page;
mod render;
mod submit_response;

pub use calendar::parse_calendar_stars;
pub use description::Description;
pub use example_extraction::{ExampleCandidate, ExampleCandidates};
pub use html::parse_html;
pub use page::{FREE_STAR_ANSWER, Page, is_logged_out};
pub use render::render_markdown;
pub use submit_response::SubmitResponse;
