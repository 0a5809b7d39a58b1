//! Counts a path's cells without visiting them: the lengths of its [spans](super::spans), less
//! the cells that are in more than one.
//!
//! Spans come in four families: rows, columns, and the two diagonals. Spans of one family never
//! overlap, so a cell is only counted twice where two families cross. To find the crossings of two
//! families, go through the lines of one in order, and keep a set of the other's spans that reach
//! the current line. A span crosses those members of the set that lie between its own two ends.
//!
//! The set can count them without listing them, so even billions of crossings with rows are quick.
//! Any other crossing involves a diagonal, and is visited, to see whether a third family has had
//! that cell taken off already. Diagonals come from a rope cutting corners, so they are short
//! unless the rope is long.

use std::ops::Range;

use anyhow::Result;

use super::{
    fenwick::RankedSet,
    path::Run,
    spans::{Span, SpanSet},
};
use crate::fast::limits;

/// The distinct cells on a path from the origin, the origin included.
pub fn count(path: &[Run]) -> Result<u64> {
    let span_sets = SpanSet::from_path(path);
    let [rows, columns, falling, rising] = &span_sets;

    // Two families whose crossings are visited, and the families that may account for one already.
    let visits: [(_, _, &[&SpanSet]); 3] = [
        (falling, columns, &[rows]),
        (rising, columns, &[rows]),
        (rising, falling, &[rows, columns]),
    ];
    // A diagonal's cell is in at most three of those crossings, so few cells need no check.
    if 3 * (falling.count_cells() + rising.count_cells()) > limits::MAX_CROSSINGS {
        limits::check_crossings(visits.iter().map(|(a, b, _)| count_crossings(a, b)).sum())?;
    }

    let mut cells = span_sets.iter().map(SpanSet::count_cells).sum();
    for span_set in [columns, falling, rising] {
        cells -= count_crossings(span_set, rows);
    }
    for (span_set, other, earlier) in visits {
        sweep(span_set, other, |span, ranks, reaching| {
            let lines = ranks.map(|rank| other.spans[reaching.select(rank)].line);
            let shared = lines
                .filter_map(|line| span_set.slope.find_intersection(span.line, other.slope, line));
            cells -=
                shared.filter(|&at| !earlier.iter().any(|each| each.covers(at))).count() as u64;
        });
    }
    Ok(cells)
}

fn count_crossings(span_set: &SpanSet, other: &SpanSet) -> u64 {
    let mut crossings = 0;
    sweep(span_set, other, |_, ranks, _| crossings += ranks.len() as u64);
    crossings
}

/// Gives `visit` each span of `family`, with the spans of `other` that cross it, as ranks in a
/// set of their indices.
fn sweep(
    span_set: &SpanSet,
    other: &SpanSet,
    mut visit: impl FnMut(&Span, Range<u32>, &RankedSet),
) {
    let [mut opens, mut closes] =
        other.list_endpoints(span_set.slope).map(|ends| ends.into_iter().peekable());
    let mut reaching = RankedSet::new(other.spans.len());
    for (span, [first, end]) in span_set.spans.iter().zip(find_reachable_spans(span_set, other)) {
        while let Some((_, index)) = opens.next_if(|&(line, _)| line <= span.line) {
            reaching.insert(index);
        }
        while let Some((_, index)) = closes.next_if(|&(line, _)| line <= span.line) {
            reaching.remove(index);
        }
        if first < end {
            visit(span, reaching.rank(first)..reaching.rank(end), &reaching);
        }
    }
}

/// For each span of `family`, the range of indices of `other`'s spans on the lines it reaches.
///
/// Merging sorted lists reads memory in order, where a binary search for each would miss the cache.
fn find_reachable_spans(span_set: &SpanSet, other: &SpanSet) -> Vec<[usize; 2]> {
    let mut ranges = vec![[0; 2]; span_set.spans.len()];
    for (side, ends) in span_set.list_endpoints(other.slope).into_iter().enumerate() {
        let mut before = 0;
        for (line, index) in ends {
            before += other.spans[before..].iter().take_while(|span| span.line < line).count();
            ranges[index][side] = before;
        }
    }
    ranges
}
