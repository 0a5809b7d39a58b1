//! Takes a path down eight links at once, by table look-ups with no branches.
//!
//! One look-up takes two steps through two links, and four such stages make the pipeline. On
//! each tick a stage takes the steps that the stage ahead produced on the tick *before*, so the
//! four look-ups don't wait for each other.

use std::array;

use crate::fast::link::{Link, Step};

const STAGES: usize = 4;

/// How many links one pass covers.
pub const LINKS: usize = 2 * STAGES;

/// The path of the knot eight behind the one that takes `path`, or `links` behind if fewer.
#[inline(never)] // On its own, the loop keeps every stage in a register.
pub fn follow(path: &[Step], links: usize) -> Vec<Step> {
    let link = |index| if index < links { Link::START } else { Link::ABSENT };
    let mut stages: [Stage; STAGES] =
        array::from_fn(|stage| Stage::new([link(2 * stage), link(2 * stage + 1)], [Step::Stay; 2]));

    let (pairs, odd) = path.as_chunks();
    // Idle ticks at the end flush the pipeline.
    let mut ending = [[Step::Stay; 2]; STAGES];
    ending[0][..odd.len()].copy_from_slice(odd);

    let mut follower = Vec::with_capacity(path.len() / 2);
    let mut batch = [Step::Stay; u8::MAX as usize + 2];
    for pairs in pairs.chunks(usize::from(u8::MAX / 2)).chain([&ending[..]]) {
        // A length that fits in a byte needs no bounds check.
        let mut length = 0_u8;
        for &steps in pairs {
            for stage in (1..STAGES).rev() {
                stages[stage] = stages[stage].pull(stages[stage - 1].steps());
            }
            stages[0] = stages[0].pull(encode_steps(steps));
            let (moving, count) = &MOVING[stages[STAGES - 1].steps()];
            batch[usize::from(length)..][..2].copy_from_slice(moving);
            length += *count as u8;
        }
        follower.extend_from_slice(&batch[..usize::from(length)]);
    }
    follower
}

/// Two links in the upper seven bits, and the two steps that last left them in the lower seven.
#[derive(Clone, Copy)]
struct Stage(u16);

impl Stage {
    const STEPS: usize = 0x7f;
    const LINKS: usize = Self::STEPS << 7;

    const fn new([front, back]: [Link; 2], steps: [Step; 2]) -> Self {
        let links = front.0 as usize * Link::STATES + back.0 as usize;
        Self((links << 7 | encode_steps(steps)) as u16)
    }

    fn steps(self) -> usize {
        usize::from(self.0) & Self::STEPS
    }

    fn pull(self, steps: usize) -> Self {
        PULLS[usize::from(self.0) & Self::LINKS | steps]
    }
}

const STEP_PAIRS: usize = 9 * 9;

const fn encode_steps([first, second]: [Step; 2]) -> usize {
    first as usize * 9 + second as usize
}

const fn decode_steps(steps: usize) -> [Step; 2] {
    [Step::ALL[steps / 9], Step::ALL[steps % 9]]
}

/// From two links and the two steps that enter them, to the links after and the steps that leave.
static PULLS: [Stage; 1 << 14] = {
    // The compiler evaluates calls slowly, so each link meets each step once, and is then looked up.
    let mut pulled = [[(Link::START, Step::Stay); 9]; Link::STATES];
    let mut case = 0;
    while case < Link::STATES * 9 {
        pulled[case / 9][case % 9] = Link((case / 9) as u8).pull(Step::ALL[case % 9]);
        case += 1;
    }

    let mut table = [Stage(0); 1 << 14];
    let mut case = 0;
    while case < Link::STATES * Link::STATES * STEP_PAIRS {
        let (links, steps) = (case / STEP_PAIRS, case % STEP_PAIRS);
        let (front, first) = pulled[links / Link::STATES][steps / 9];
        let (front, second) = pulled[front.0 as usize][steps % 9];
        let (back, first) = pulled[links % Link::STATES][first as usize];
        let (back, second) = pulled[back.0 as usize][second as usize];
        table[links << 7 | steps] = Stage::new([front, back], [first, second]);
        case += 1;
    }
    table
};

/// For two steps: those that aren't `Stay`, moved to the front, and how many they are.
static MOVING: [([Step; 2], u16); Stage::STEPS + 1] = {
    let mut table = [([Step::Stay; 2], 0); Stage::STEPS + 1];
    let mut steps = 0;
    while steps < STEP_PAIRS {
        table[steps] = match decode_steps(steps) {
            [Step::Stay, Step::Stay] => ([Step::Stay; 2], 0),
            [Step::Stay, only] | [only, Step::Stay] => ([only; 2], 1),
            both => (both, 2),
        };
        steps += 1;
    }
    table
};
