//! Shows a day's frames: as text, in the terminal, or as an image.
//!
//! It doesn't depend on flags, inputs or records.

#![warn(missing_docs)]

mod animation;
mod bounds;
mod encoding;
mod frame_source;
mod image;
mod point_grid;
pub mod recorder;
mod trace;

pub use animation::animate;
pub use frame_source::{FramePoll, FrameSource, FrameSourceFactory, IteratorSource, LazyFrame};
pub use image::{ImageFile, draw};
pub use trace::trace;
