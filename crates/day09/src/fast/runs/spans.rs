//! A path's cells as spans along rows, columns and both kinds of diagonal.

use aoc_core::Coord;

use super::path::Run;

/// One of the four families of parallel lines.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Slope {
    Row,
    Column,
    Falling,
    Rising,
}

impl Slope {
    const ALL: [Self; 4] = [Self::Row, Self::Column, Self::Falling, Self::Rising];

    fn from_step(step: Coord) -> Self {
        match (step.x, step.y) {
            (_, 0) => Self::Row,
            (0, _) => Self::Column,
            (x, y) if x == y => Self::Falling,
            _ => Self::Rising,
        }
    }

    /// Returns the line of this slope that `at` is on, and its position along that line.
    pub fn locate(self, at: Coord) -> (i64, i64) {
        match self {
            Self::Row => (at.y, at.x),
            Self::Column => (at.x, at.y),
            Self::Falling => (at.y - at.x, at.x),
            Self::Rising => (at.y + at.x, at.x),
        }
    }

    /// The inverse of [`Slope::locate`].
    fn cell(self, line: i64, position: i64) -> Coord {
        match self {
            Self::Row => Coord::new(position, line),
            Self::Column => Coord::new(line, position),
            Self::Falling => Coord::new(position, line + position),
            Self::Rising => Coord::new(position, line - position),
        }
    }

    /// The cell where a line of this family meets one of `other`. Diagonals can meet between cells.
    pub fn find_intersection(self, line: i64, other: Self, other_line: i64) -> Option<Coord> {
        let other_line_at = |position| other.locate(self.cell(line, position)).0;
        let (gap, pace) = (other_line - other_line_at(0), other_line_at(1) - other_line_at(0));
        (gap % pace == 0).then(|| self.cell(line, gap / pace))
    }
}

/// The cells from position `first` to position `last` on one line.
#[derive(Clone, Copy)]
pub struct Span {
    pub line: i64,
    first: i64,
    last: i64,
}

/// The spans of one slope: sorted, and with no cell in two of them.
pub struct SpanSet {
    pub slope: Slope,
    pub spans: Vec<Span>,
}

impl SpanSet {
    /// The cells of a path from the origin, in the order of [`Slope`].
    pub fn from_path(path: &[Run]) -> [Self; 4] {
        let mut span_sets = Slope::ALL.map(|slope| Self { slope, spans: Vec::new() });
        let mut at = Coord::ORIGIN;
        span_sets[Slope::Row as usize].add(at, at);
        for run in path {
            let step = run.step.offset();
            let from = at + step;
            at += step * run.length.cast_signed();
            span_sets[Slope::from_step(step) as usize].add(from, at);
        }
        span_sets.map(Self::merge_spans)
    }

    fn add(&mut self, from: Coord, to: Coord) {
        let ((line, from), (_, to)) = (self.slope.locate(from), self.slope.locate(to));
        self.spans.push(Span { line, first: from.min(to), last: from.max(to) });
    }

    fn merge_spans(mut self) -> Self {
        self.spans.sort_unstable_by_key(|span| (span.line, span.first));
        self.spans.dedup_by(|next, kept| {
            let joins = next.line == kept.line && next.first <= kept.last + 1;
            if joins {
                kept.last = kept.last.max(next.last);
            }
            joins
        });
        self
    }

    /// How many cells the spans hold.
    pub fn count_cells(&self) -> u64 {
        self.spans.iter().map(|span| span.last.abs_diff(span.first) + 1).sum()
    }

    /// Whether one of the spans contains `at`.
    pub fn covers(&self, at: Coord) -> bool {
        let (line, position) = self.slope.locate(at);
        let next = self.spans.partition_point(|span| (span.line, span.last) < (line, position));
        self.spans.get(next).is_some_and(|span| span.line == line && span.first <= position)
    }

    /// Where the spans begin and end among the lines of `across`: each one's first line, and the
    /// first line past it. Both lists are sorted, and hold the span's index too.
    pub fn list_endpoints(&self, across: Slope) -> [Vec<(i64, usize)>; 2] {
        let reach = |(index, span): (usize, &Span)| {
            let line_at = |position| across.locate(self.slope.cell(span.line, position)).0;
            let (a, b) = (line_at(span.first), line_at(span.last));
            ((a.min(b), index), (a.max(b) + 1, index))
        };
        let (firsts, pasts): (Vec<_>, Vec<_>) = self.spans.iter().enumerate().map(reach).unzip();
        [firsts, pasts].map(|mut ends| {
            ends.sort_unstable_by_key(|&(line, _)| line);
            ends
        })
    }
}
