//! The second knot's path, with one look-up for each of the head's moves.

use crate::{
    Move,
    fast::link::{Link, RunTransition, Step},
};

/// Always writing this many steps, and keeping those that count, saves a loop of random length.
const BLOCK: usize = 32;

/// Indexed by direction.
static BLOCKS: [[Step; BLOCK]; 4] =
    [[Step::Up; BLOCK], [Step::Right; BLOCK], [Step::Down; BLOCK], [Step::Left; BLOCK]];

/// The path of the knot that `link` ties to a head which takes `head_steps` steps in all.
pub fn compute_path(moves: &[Move], mut link: Link, head_steps: usize) -> Vec<Step> {
    let mut path = vec![Step::Stay; head_steps + BLOCK];
    let mut length = 0;
    for &Move { direction, distance } in moves {
        let block = &BLOCKS[direction as usize];
        let transition = RunTransition::look_up(link, block[0], distance.into());
        link = transition.link;
        let taken = distance as usize - usize::from(transition.stays);
        let room = &mut path[length..];
        room[..BLOCK].copy_from_slice(block);
        if taken > BLOCK {
            room[..taken].fill(block[0]);
        }
        room[0] = transition.first;
        length += taken;
    }
    path.truncate(length);
    path.shrink_to_fit();
    path
}
