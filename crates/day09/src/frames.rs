//! Generates the frames of the reference [`Rope`], one per step.

use std::{collections::HashSet, fmt, iter};

use aoc_core::{Color, Coord, Frame, Frames, Mark};

use crate::{Knots, Move, Rope};

/// A frame for the start, and one for each step.
pub fn generate(moves: &[Move], knots: Knots) -> Frames<'_> {
    let total: usize = moves.iter().map(|each| each.distance as usize).sum();
    let steps = moves.iter().flat_map(|&each| iter::repeat_n(each, each.distance as usize));
    let mut causes = iter::once(None).chain(steps.map(Some));
    let mut rope = Rope::new(knots);
    let mut visited = HashSet::new();

    // A range has an exact size hint, so the viewer can reject a huge run without generating its
    // frames.
    Box::new((0..=total).map(move |number| {
        let cause = causes.next().flatten();
        if let Some(cause) = cause {
            rope.step(cause.direction);
        }
        let newly_visited = visited.insert(rope.tail());

        let cause = cause.map_or("start".to_owned(), |cause| cause.to_string());
        let (count, cells) = (visited.len(), rope.knots().to_vec());
        Frame::new(format!("step {number}/{total}  {cause:<5}  visited {count}"))
            .keep(newly_visited.then(|| Mark::new(rope.tail(), '#', Color::Blue)))
            .show([Mark::new(Coord::ORIGIN, 's', Color::White)])
            .show(rope.knots().iter().enumerate().rev().map(create_knot_mark))
            .focus(rope.knots()[0])
            .trace(TraceLine { number, cause, cells, count })
    }))
}

/// A step's line for `--trace`. The other views never pay for formatting it.
struct TraceLine {
    number: usize,
    cause: String,
    cells: Vec<Coord>,
    count: usize,
}

impl fmt::Display for TraceLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "step {} | {} |", self.number, self.cause)?;
        self.cells.iter().try_for_each(|cell| write!(f, " {cell}"))?;
        write!(f, " | visited {}", self.count)
    }
}

/// `H` for the head; the last digit of its number for any other knot.
fn create_knot_mark((number, &at): (usize, &Coord)) -> Mark {
    match number {
        0 => Mark::new(at, 'H', Color::Yellow),
        _ => Mark::new(at, char::from(b'0' + (number % 10) as u8), Color::Orange),
    }
}
