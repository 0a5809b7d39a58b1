//! Benchmarks a part whose first pass was much slower than the later ones, as a global cache or
//! first-touch page faults cause. A real run has only a first pass, so each sample gets a new
//! process.

use std::time::Instant;

use advent_protocol::{
    ChildEvent, ChildSpawner, PartResult, PartRun, Task, Timing, is_much_slower,
};
use anyhow::Result;
use aoc_core::Part;

const MIN_SAMPLES: usize = 3;

/// Runs `part` in one new process after another, until the task's time budget is spent.
pub fn sample_cold_runs(spawner: &ChildSpawner, task: &Task, part: Part) -> Result<Vec<PartRun>> {
    let once = Task { parts: vec![part], budget: None, ..task.clone() };
    let budget = task.budget.unwrap_or_default();
    let began = Instant::now();
    let mut samples = Vec::new();
    while samples.len() < MIN_SAMPLES || began.elapsed() < budget {
        spawner.solve(&once, &mut |event| {
            if let ChildEvent::PartFinished(sample) = event {
                samples.push(sample);
            }
            Ok(())
        })?;
    }
    Ok(samples)
}

/// Replaces each timing in `part_run` that is much slower in `samples`. The others are kept, since
/// one slow first pass may be noise. Returns whether any was replaced.
pub fn replace_cold_timings(part_run: &mut PartRun, samples: &[PartRun]) -> bool {
    if part_run.result.error().is_some() {
        return false;
    }
    let own: Vec<_> = samples.iter().filter(|sample| sample.part == part_run.part).collect();
    if own.iter().any(|sample| sample.result != part_run.result) {
        part_run.result = PartResult::Failed("the answer changed in a new process".to_owned());
    }
    let parse = Timing::from_samples(own.iter().map(|sample| sample.parse.median).collect());
    let solve = Timing::from_samples(own.iter().map(|sample| sample.solve.median).collect());
    let mut is_retimed = false;
    for (warm, cold) in [(&mut part_run.parse, parse), (&mut part_run.solve, solve)] {
        if is_much_slower(cold.median, warm.median) {
            *warm = cold;
            is_retimed = true;
        }
    }
    is_retimed
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn only_much_slower_cold_timing_is_replaced() {
        let micros = |count| Timing::from_duration(Duration::from_micros(count));
        let part_run = |part, parse, solve| PartRun {
            parse: micros(parse),
            solve: micros(solve),
            ..PartRun::new(part, PartResult::Solved("7".to_owned()))
        };
        let samples = [part_run(Part::One, 9, 20), part_run(Part::Two, 9, 73_000)];
        let (mut uncached, mut memoised) = (part_run(Part::One, 3, 5), part_run(Part::Two, 3, 28));
        assert!(
            !replace_cold_timings(&mut uncached, &samples)
                && replace_cold_timings(&mut memoised, &samples)
        );
        assert_eq!([uncached.parse, uncached.solve], [3, 5].map(micros));
        assert_eq!([memoised.parse, memoised.solve], [3, 73_000].map(micros));
    }
}
