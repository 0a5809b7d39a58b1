//! Summarizes timing samples as a median and a spread.

use std::{fmt, time::Duration};

use serde::{Deserialize, Serialize};

/// A measured duration.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Timing {
    /// The median of the samples.
    pub median: Duration,
    /// Half the range between the quartiles, if there was more than one sample.
    pub spread: Option<Duration>,
}

impl Timing {
    /// A single measurement.
    pub fn from_duration(time: Duration) -> Self {
        Self { median: time, spread: None }
    }

    /// The median and the spread of `samples`, of which there must be at least one.
    pub fn from_samples(mut samples: Vec<Duration>) -> Self {
        samples.sort_unstable();
        let quartile = |number: usize| samples[samples.len() * number / 4];
        let spread = if samples.len() > 1 { Some((quartile(3) - quartile(1)) / 2) } else { None };
        Self { median: quartile(2), spread }
    }
}

impl fmt::Display for Timing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (unit, nanos) = match self.median.as_nanos() {
            ..1_000_000 => ("µs", 1e3),
            1_000_000..1_000_000_000 => ("ms", 1e6),
            _ => ("s", 1e9),
        };
        let amount = |time: Duration| time.as_nanos() as f64 / nanos;
        let spread = self.spread.map(|spread| format!(" ± {:.1}", amount(spread)));
        f.pad(&format!("{:.1}{} {unit}", amount(self.median), spread.unwrap_or_default()))
    }
}

/// Whether `first` exceeds `later` by more than a cold CPU cache would explain.
pub fn is_much_slower(first: Duration, later: Duration) -> bool {
    first > 5 * later && first - later > Duration::from_micros(250)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn outlier_moves_neither_median_nor_spread() {
        let samples = [14, 10, 9_000, 12, 11, 13, 15].map(Duration::from_micros);
        assert_eq!(Timing::from_samples(samples.into()).to_string(), "13.0 ± 2.0 µs");
    }

    #[test]
    fn single_sample_has_no_spread() {
        assert_eq!(Timing::from_samples(vec![Duration::from_millis(2_500)]).to_string(), "2.5 s");
    }
}
