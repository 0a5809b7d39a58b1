//! Runs the two builds alternately, each time in a new process.

use std::{
    fs,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    time::{Duration, Instant},
};

use advent_protocol::{Timing, is_much_slower};
use advent_terminal::StatusLine;
use anyhow::{Context, Result, ensure};
use aoc_core::{Answer, Part, STACK_BYTES, settings::remove_cookie_variables};

use super::comparison::MIN_PAIRS;

/// The benchmark time for one day, divided among its parts.
const TIME_PER_DAY: Duration = Duration::from_secs(5);

/// How long one process repeats the part. It is short, so that both sides of a pair see the same
/// machine load.
const TIME_PER_PROCESS: Duration = Duration::from_millis(8);

/// With more pairs, the probabilities in the sign test would underflow an `f64`.
const MAX_PAIRS: usize = 1_000;

/// The two sides, before and now, each with its name and its program.
pub struct Sampler<'a> {
    sides: [(&'a str, &'a Path); 2],
    input: PathBuf,
    results: PathBuf,
}

/// Paired timings of the two builds.
pub struct Pairs {
    pub times: Vec<[Duration; 2]>,
    pub uses_first_passes: bool,
}

/// The timings and the answer from one process.
struct Measurement {
    first: Duration,
    fastest: Duration,
    answer: Answer,
}

impl<'a> Sampler<'a> {
    /// It keeps a copy of `input` in `directory`, so that both sides get the same text.
    pub fn new(directory: &Path, input: &str, sides: [(&'a str, &'a Path); 2]) -> Result<Self> {
        let sampler = Self {
            sides,
            input: directory.join("input.txt"),
            results: directory.join("sample.txt"),
        };
        fs::write(&sampler.input, input)?;
        Ok(sampler)
    }

    /// Measures `part` for `1 / shares` of the day's time. Returns `None` if the commit has no
    /// answer, or if the part is now unimplemented.
    pub fn measure_pairs(&self, part: Part, shares: usize) -> Result<Option<Pairs>> {
        let began = Instant::now();
        let time = TIME_PER_DAY / shares as u32;
        let mut pairs = Vec::new();
        let mut status = StatusLine::default();
        while pairs.len() < MIN_PAIRS || (began.elapsed() < time && pairs.len() < MAX_PAIRS) {
            let share_of_time = began.elapsed().div_duration_f64(time);
            let share_of_pairs = pairs.len() as f64 / MIN_PAIRS as f64;
            let done = share_of_time.min(share_of_pairs).min(1.0);
            status.show(&format!("timing part {part}: {:.0}%", 100.0 * done));
            // Each side goes first as often as the other.
            let leader = pairs.len() % 2;
            let mut pair = [self.measure_once(leader, part)?, self.measure_once(1 - leader, part)?];
            pair.swap(0, leader);
            let [before, now] = [&pair[0].answer, &pair[1].answer];
            if before.text().is_none() || *now == Answer::Unsolved {
                return Ok(None);
            }
            ensure!(
                before == now,
                "the answers differ: {} gives {}, and it is now {}",
                self.sides[0].0,
                before.text().unwrap_or_default(),
                now.text().unwrap_or("`None`")
            );
            pairs.push(pair);
        }

        let has_memo = |side: usize| {
            let median = |time: fn(&Measurement) -> Duration| {
                Timing::from_samples(pairs.iter().map(|pair| time(&pair[side])).collect()).median
            };
            is_much_slower(median(|sample| sample.first), median(|sample| sample.fastest))
        };
        let uses_first_passes = has_memo(0) || has_memo(1);
        let time_of =
            |sample: &Measurement| if uses_first_passes { sample.first } else { sample.fastest };
        let times = pairs.iter().map(|pair| pair.each_ref().map(time_of)).collect();
        Ok(Some(Pairs { times, uses_first_passes }))
    }

    fn measure_once(&self, side: usize, part: Part) -> Result<Measurement> {
        let (name, program) = self.sides[side];
        // The file is truncated, so that a day that exits early can't return the previous sample.
        fs::write(&self.results, "")?;
        let mut driver = Command::new(program);
        remove_cookie_variables(&mut driver);
        driver
            .arg(&self.input)
            .args([part.to_string(), TIME_PER_PROCESS.as_micros().to_string()])
            .arg(&self.results);
        driver
            .env("RUST_MIN_STACK", STACK_BYTES.to_string())
            .stdin(Stdio::null())
            .stdout(Stdio::null());
        let output =
            driver.output().with_context(|| format!("cannot run {}", program.display()))?;

        let results = fs::read_to_string(&self.results)?;
        let sample = || {
            let mut lines = results.splitn(4, '\n');
            let mut time = || lines.next()?.parse().ok().map(Duration::from_nanos);
            Some(Measurement {
                first: time()?,
                fastest: time()?,
                answer: match lines.next()? {
                    "unsolved" => Answer::Unsolved,
                    "none" => Answer::ReturnedNone,
                    _ => Answer::Solved(lines.next()?.to_owned()),
                },
            })
        };
        sample().with_context(|| {
            format!(
                "it fails in the build `{name}` ({})\n{}",
                output.status,
                String::from_utf8_lossy(&output.stderr).trim()
            )
        })
    }
}
