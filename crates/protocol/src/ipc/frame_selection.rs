//! Which calls of `show` a child serializes.

use serde::{Deserialize, Serialize};

/// A set of 0-based frame indexes.
#[derive(Clone, Serialize, Deserialize)]
pub enum FrameSelection {
    /// `first_index`, and every `step`th index after it.
    Every {
        /// The first selected index.
        first_index: usize,
        /// The distance between selected indexes. It is at least 1.
        step: usize,
    },
    /// These indexes, in ascending order.
    Listed(Vec<usize>),
}

impl FrameSelection {
    /// Creates a [`FrameSelection::Every`].
    pub fn every(first_index: usize, step: usize) -> Self {
        Self::Every { first_index, step }
    }

    /// Returns the first selected index that is at least `index`.
    pub fn find_next(&self, index: usize) -> Option<usize> {
        match self {
            &Self::Every { first_index, step } => {
                first_index.checked_add(index.saturating_sub(first_index).next_multiple_of(step))
            }
            Self::Listed(indexes) => indexes.get(indexes.partition_point(|&i| i < index)).copied(),
        }
    }
}
