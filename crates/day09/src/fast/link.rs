//! The [`follow`] rule as a state machine, from which every table is built.
//!
//! Neighboring knots always touch, so the link between them has nine states. Given one of the
//! leader's nine possible steps, it changes state and passes a step on to the follower.

use aoc_core::{Coord, Direction};

use crate::follow;

/// A knot's step: to one of the eight cells around it, or none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
#[rustfmt::skip]
pub enum Step {
    UpLeft,   Up,   UpRight,
    Left,     Stay, Right,
    DownLeft, Down, DownRight,
}

impl Step {
    /// In the order of their numbers.
    pub const ALL: [Self; 9] = {
        use Step::*;
        [UpLeft, Up, UpRight, Left, Stay, Right, DownLeft, Down, DownRight]
    };

    /// The head's step in a move.
    pub const fn from_direction(direction: Direction) -> Self {
        Self::from_offset(direction.offset())
    }

    const fn from_offset(offset: Coord) -> Self {
        Self::ALL[(offset.y * 3 + offset.x + 4) as usize]
    }

    /// Whether it is along an axis.
    pub const fn is_straight(self) -> bool {
        self.offset().manhattan(Coord::ORIGIN) == 1
    }

    /// How far the step moves a knot.
    pub const fn offset(self) -> Coord {
        Coord::new(self as i64 % 3 - 1, self as i64 / 3 - 1)
    }
}

/// Where a knot's leader is, as the [`Step`] that would reach it; or [`Link::ABSENT`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Link(pub u8);

impl Link {
    /// The nine gaps, and [`Link::ABSENT`].
    pub const STATES: usize = 10;

    /// Both knots on one cell.
    pub const START: Self = Self(Step::Stay as u8);

    /// A tenth state that passes every step on, so that one table serves ropes of any length.
    pub const ABSENT: Self = Self(9);

    /// The link after [`STEADY_STATE_STEPS`] or more of a straight `step`, whatever it was before.
    pub const fn taut(step: Step) -> Self {
        Self(step as u8)
    }

    /// The link after its leader takes `step`, and the step that its follower takes.
    pub const fn pull(self, step: Step) -> (Self, Step) {
        if self.0 == Self::ABSENT.0 {
            return (self, step);
        }
        let (gap, step) = (Step::ALL[self.0 as usize].offset(), step.offset());
        let stretched = Coord::new(gap.x + step.x, gap.y + step.y);
        let followed = follow(stretched);
        let gap = Coord::new(stretched.x - followed.x, stretched.y - followed.y);
        (Self(Step::from_offset(gap) as u8), Step::from_offset(followed))
    }

    /// Computes the effect of `count` equal steps of the leader, for a count up to
    /// [`STEADY_STATE_STEPS`].
    const fn compute_transition(self, step: Step, count: usize) -> RunTransition {
        let mut transition = RunTransition { link: self, stays: 0, first: step };
        let mut taken = 0;
        while taken < count {
            let (link, followed) = transition.link.pull(step);
            transition.link = link;
            if matches!(followed, Step::Stay) {
                assert!(taken == transition.stays as usize, "a follower only waits at the start");
                transition.stays += 1;
            } else if taken == transition.stays as usize {
                transition.first = followed;
            } else {
                assert!(followed as u8 == step as u8, "after one step, a follower only copies");
            }
            taken += 1;
        }
        transition
    }
}

/// After this many equal steps a link is taut: it keeps its state, and the follower copies.
pub const STEADY_STATE_STEPS: usize = 3;

/// A follower's response to a run of equal steps: it stays for `stays` of them, then takes `first`,
/// and then copies the rest.
#[derive(Clone, Copy)]
#[repr(align(4))]
pub struct RunTransition {
    pub link: Link,
    pub stays: u8,
    pub first: Step,
}

impl RunTransition {
    #[inline]
    pub fn look_up(link: Link, step: Step, count: u64) -> Self {
        RUN_TRANSITIONS[step as usize][count.min(STEADY_STATE_STEPS as u64) as usize]
            [usize::from(link.0)]
    }
}

/// Indexed by step, count and link, with rows padded to a power of two. The compiler checks the
/// claims above while it builds this.
static RUN_TRANSITIONS: [[[RunTransition; 16]; STEADY_STATE_STEPS + 1]; 9] = {
    let mut table =
        [[[Link::START.compute_transition(Step::Stay, 0); 16]; STEADY_STATE_STEPS + 1]; 9];
    let mut index = 0;
    while index < 9 * Link::STATES {
        let (step, link) = (Step::ALL[index / Link::STATES], Link((index % Link::STATES) as u8));
        let mut count = 0;
        while count <= STEADY_STATE_STEPS {
            table[step as usize][count][link.0 as usize] = link.compute_transition(step, count);
            count += 1;
        }
        let taut = link.compute_transition(step, STEADY_STATE_STEPS).link;
        assert!(taut.pull(step).0.0 == taut.0 && taut.pull(step).1 as u8 == step as u8);
        assert!(!step.is_straight() || link.0 == Link::ABSENT.0 || taut.0 == Link::taut(step).0);
        index += 1;
    }
    table
};
