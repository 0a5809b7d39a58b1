//! The tail's path as straight runs.
//!
//! A link goes taut within three equal steps and then only slides. So each of the leader's runs
//! gives the follower at most two: one step of its own, and a copy of the rest.
//!
//! On a long rope, each knot only cuts the same corners a little deeper. A path segment in that
//! steady state can [skip many knots](skip_knots) at once. Segments reach it at different knots, so
//! the path is split at each long axis-aligned run, which leaves every link taut.

use anyhow::Result;

use crate::{
    Knots, Move,
    fast::{
        limits::{self, WorkBudget},
        link::{Link, RunTransition, STEADY_STATE_STEPS, Step},
    },
};

/// A run of this length has the same transition as any longer one, and always has steps to copy.
const LONG: u64 = STEADY_STATE_STEPS as u64 + 1;

/// The path is split again after this many links. With more, fewer runs are long enough to split
/// at.
const MAX_LINKS_AT_ONCE: usize = 256;

/// While a path may still be rejected, the work budget is checked after this many operations.
const MAX_WORK_AT_ONCE: usize = 1 << 26;

/// Equal steps in a row.
#[derive(Clone, Copy)]
pub struct Run {
    pub step: Step,
    pub length: u64,
}

/// The runs that the last knot makes.
pub fn compute_tail_path(moves: &[Move], knots: Knots) -> Result<Vec<Run>> {
    let mut path = Vec::new();
    for &Move { direction, distance } in moves {
        extend(&mut path, Step::from_direction(direction), distance.into());
        limits::check_turns(path.len().saturating_sub(1))?;
    }
    let (mut links_left, mut budget) = (knots.get() - 1, WorkBudget::for_runs());
    while links_left > 0 {
        budget.check(path.len(), links_left)?;
        let fits = budget.fits(path.len(), links_left);
        let links_per_check = if fits { links_left } else { MAX_WORK_AT_ONCE / path.len() };
        let links = links_per_check.clamp(1, MAX_LINKS_AT_ONCE).min(links_left);
        path = follow_in_segments(&path, links, &mut budget);
        links_left -= links;
    }
    Ok(path)
}

/// The path of the knot that is `links` behind.
fn follow_in_segments(path: &[Run], links: usize, budget: &mut WorkBudget) -> Vec<Run> {
    // Each knot shortens a run by at most `STEADY_STATE_STEPS`, so this one is still long for the
    // last.
    let cuts =
        |run: &Run| run.step.is_straight() && run.length > (STEADY_STATE_STEPS * links) as u64;
    let (mut followed, mut start) = (Vec::new(), Link::START);
    let (mut leader, mut follower) = (Vec::new(), Vec::new());
    for segment in path.split_inclusive(cuts) {
        leader.clear();
        leader.extend_from_slice(segment);
        let mut links_left = links as u64;
        while links_left > 0 {
            let in_place = follow(&leader, start, &mut follower);
            let passed =
                1 + if in_place { skip_knots(&leader, &mut follower, links_left - 1) } else { 0 };
            budget.add(leader.len() * passed as usize);
            links_left -= passed;
            std::mem::swap(&mut leader, &mut follower);
        }
        leader.iter().for_each(|run| extend(&mut followed, run.step, run.length));
        start = Link::taut(segment[segment.len() - 1].step);
    }
    followed
}

/// Replaces `follower` with the runs that `link` makes of `leader`. Returns whether each long run's
/// copy has the same index as its original.
fn follow(leader: &[Run], mut link: Link, follower: &mut Vec<Run>) -> bool {
    follower.clear();
    let mut in_place = true;
    for (index, &Run { step, length }) in leader.iter().enumerate() {
        let transition = RunTransition::look_up(link, step, length);
        link = transition.link;
        if let Some(copied) = (length - u64::from(transition.stays)).checked_sub(1) {
            extend(follower, transition.first, 1);
            extend(follower, step, copied);
        }
        in_place &= length < LONG || follower.len() == index + 1;
    }
    in_place
}

/// If only the lengths of long runs changed from `leader` to `follower`, the next knot changes them
/// by as much again. Moves `follower` on by up to `most` knots while that contains, and returns how
/// many.
fn skip_knots(leader: &[Run], follower: &mut [Run], max_knots: u64) -> u64 {
    if leader.len() != follower.len() {
        return 0;
    }
    let mut knots = max_knots;
    for (before, after) in leader.iter().zip(&*follower) {
        let is_long = before.length.min(after.length) >= LONG;
        if before.step != after.step || (before.length != after.length && !is_long) {
            return 0;
        }
        if after.length < before.length {
            knots = knots.min((after.length - LONG) / (before.length - after.length));
        }
    }
    for (before, after) in leader.iter().zip(follower) {
        let growth = after.length.cast_signed() - before.length.cast_signed();
        after.length = after.length.wrapping_add_signed(growth * knots.cast_signed());
    }
    knots
}

/// Joining equal steps is what keeps the number of runs from doubling at every knot.
#[inline]
fn extend(path: &mut Vec<Run>, step: Step, length: u64) {
    match path.last_mut() {
        Some(last) if last.step == step => last.length += length,
        _ if length > 0 => path.push(Run { step, length }),
        _ => {}
    }
}
