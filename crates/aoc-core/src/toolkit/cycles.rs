//! Cycle detection and modular arithmetic.

use anyhow::{Context, Result, ensure};

/// The state after `steps` steps from `start`. Once a state repeats, whole cycles are skipped.
///
/// It stores two states at a time (Brent's algorithm), and takes at most four times as many steps
/// as there are distinct states. `step` must be a pure function of the state.
///
/// ```
/// let last_digits = aoc_core::state_after(1_000_000_000_000, 1, |n| n * 7 % 1000);
/// assert_eq!(last_digits, 1);
/// ```
pub fn state_after<S: Clone + PartialEq>(steps: u64, start: S, mut step: impl FnMut(&S) -> S) -> S {
    let mut checkpoint = start.clone();
    let mut checkpoint_at = 0;
    let mut state = start;
    for taken in 1..=steps {
        state = step(&state);
        if state == checkpoint {
            let left = (steps - taken) % (taken - checkpoint_at);
            for _ in 0..left {
                state = step(&state);
            }
            return state;
        }
        // The checkpoint interval doubles, so a checkpoint eventually lies inside the cycle, and is
        // kept for longer than the cycle's period.
        if taken.is_power_of_two() {
            checkpoint = state.clone();
            checkpoint_at = taken;
        }
    }
    state
}

/// Returns the smallest non-negative `x` that satisfies each `(remainder, modulus)`, by the Chinese
/// remainder theorem.
///
/// Remainders may be negative, and moduli may share factors. It is an error if there is no
/// solution, or if the moduli's least common multiple overflows `i128`.
///
/// ```
/// use aoc_core::chinese_remainder;
///
/// assert_eq!(chinese_remainder([(3, 4), (-1, 6), (2, 5)])?, 47);
/// assert!(chinese_remainder([(0, 4), (1, 6)]).is_err());
/// # anyhow::Ok(())
/// ```
pub fn chinese_remainder(congruences: impl IntoIterator<Item = (i64, i64)>) -> Result<i128> {
    // The solutions of the congruences so far are `solution` plus any multiple of `period`.
    let mut solution = 0_i128;
    let mut period = 1_i128;
    for (remainder, modulus) in congruences {
        ensure!(modulus > 0, "the modulus {modulus} is not positive");
        let remainder = i128::from(remainder);
        let modulus = i128::from(modulus);
        let (gcd, inverse) = compute_gcd_and_inverse(period % modulus, modulus);
        let difference = (remainder - solution % modulus).rem_euclid(modulus);
        ensure!(
            difference % gcd == 0,
            "no number is congruent to {remainder} modulo {modulus} and satisfies the other \
             congruences"
        );

        let choices = modulus / gcd;
        // Both factors are below 2^63, and the sum is below the new period.
        let periods = (difference / gcd * inverse).rem_euclid(choices);
        let longer = period
            .checked_mul(choices)
            .context("the least common multiple of the moduli overflows i128")?;
        solution += periods * period;
        period = longer;
    }
    Ok(solution)
}

/// Returns the greatest common divisor, and the Bézout coefficient of `a`, by the extended
/// Euclidean algorithm.
fn compute_gcd_and_inverse(a: i128, modulus: i128) -> (i128, i128) {
    let (mut gcd, mut rest) = (a, modulus);
    let (mut factor, mut next_factor) = (1, 0);
    while rest != 0 {
        let quotient = gcd / rest;
        (gcd, rest) = (rest, gcd - quotient * rest);
        (factor, next_factor) = (next_factor, factor - quotient * next_factor);
    }
    (gcd, factor)
}
