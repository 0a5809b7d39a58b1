//! Benchmarks day 9 against the reference `HashSet` simulation, from text to answers.
//!
//! `cargo bench -p day09` runs every case. `DAY09_INPUT=/full/path` adds a real input.

use std::{env, fmt};

use aoc_core::{Direction, input};
use day09::{Knots, Move, Route, parse_moves, simulate};
use divan::Bencher;
use fastrand::Rng;

const BOTH_PARTS: &[usize] = &[2, 10];

fn main() {
    divan::main();
}

#[divan::bench(args = short_cases().into_iter().chain(long_cases()), min_time = 1, max_time = 2)]
fn fast(bencher: Bencher, case: &BenchCase) {
    case.time(bencher, |text| {
        let route: Route = text.parse().unwrap();
        case.ropes().map(|knots| route.count_visited(knots).unwrap()).sum()
    });
}

#[divan::bench(args = short_cases(), min_time = 1, max_time = 2)]
fn reference(bencher: Bencher, case: &BenchCase) {
    case.time(bencher, |text| {
        let moves = parse_moves(text).unwrap();
        case.ropes().map(|knots| simulate(&moves, knots)).sum()
    });
}

/// Some inputs of one kind, and the ropes to count on each.
struct BenchCase {
    name: &'static str,
    texts: fn() -> Vec<String>,
    ropes: &'static [usize],
}

impl BenchCase {
    fn new(name: &'static str, texts: fn() -> Vec<String>, ropes: &'static [usize]) -> Self {
        Self { name, texts, ropes }
    }

    fn ropes(&self) -> impl Iterator<Item = Knots> {
        self.ropes.iter().map(|&knots| Knots::new(knots).unwrap())
    }

    fn time(&self, bencher: Bencher, solve: impl Fn(&str) -> u64) {
        let texts = (self.texts)();
        let mut rotation = texts.iter().cycle();
        bencher.with_inputs(|| rotation.next().unwrap()).bench_local_values(|text| solve(text));
    }
}

impl fmt::Display for BenchCase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, knots {:?}", self.name, self.ropes)
    }
}

/// The cases that the reference implementation can run too.
fn short_cases() -> Vec<BenchCase> {
    // Several in rotation, so that the branch predictor can't learn one.
    let puzzles =
        || (0..16).map(|seed| generate_walk(seed, 2_000, |line| 2 + line * 18 / 2_000)).collect();
    let real = || vec![input::load(env::var("DAY09_INPUT").unwrap().as_ref()).unwrap()];
    let million = || vec![generate_walk(0, 1_000_000, |_| 19)];
    let mut cases = vec![
        BenchCase::new("1,000,000 up to 19", million, &[10]),
        BenchCase::new("1,000,000 up to 19", million, &[10_000]),
        BenchCase::new("1,000,000 up a staircase", || vec!["R 2\nU 1\n".repeat(500_000)], &[10]),
        BenchCase::new("100,000 up to 75", || vec![generate_walk(0, 100_000, |_| 75)], &[10]),
        BenchCase::new("100,000 up to 83", || vec![generate_walk(0, 100_000, |_| 83)], &[10]),
    ];
    for ropes in [BOTH_PARTS, &[1_000], &[10_000]] {
        cases.push(BenchCase::new("puzzle-like", puzzles, ropes));
        cases.extend(env::var_os("DAY09_INPUT").map(|_| BenchCase::new("real", real, ropes)));
    }
    cases
}

fn long_cases() -> Vec<BenchCase> {
    let far = || vec![generate_walk(0, 100_000, |_| 1_000_000_000)];
    vec![
        BenchCase::new(
            "100,000 up to 10^6",
            || vec![generate_walk(0, 100_000, |_| 1_000_000)],
            &[10],
        ),
        BenchCase::new("100,000 up to 10^9", far, &[10]),
        BenchCase::new("100,000 up to 10^9", far, &[10_000]),
        BenchCase::new(
            "1,000,000 up to 10^9",
            || vec![generate_walk(0, 1_000_000, |_| 1_000_000_000)],
            &[10],
        ),
    ]
}

/// Random moves, where `longest` gives each line's largest distance.
fn generate_walk(seed: u64, lines: u32, longest: impl Fn(u32) -> u32) -> String {
    let mut random = Rng::with_seed(seed);
    let line = |line| {
        let direction = Direction::ALL[random.usize(..4)];
        format!("{}\n", Move { direction, distance: random.u32(1..=longest(line)) })
    };
    (0..lines).map(line).collect()
}
