//! Benchmarks of the toolkit: `cargo bench -p aoc-core`.
//!
//! The inputs are generated, in the sizes of real ones.

use aoc_core::{Coord, Grid, parse};
use divan::Bencher;

fn main() {
    divan::main();
}

/// Returns a deterministic pseudorandom number for `seed`.
fn hash_seed(seed: i64) -> u64 {
    let once = seed.cast_unsigned().wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (once ^ once >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 33
}

fn generate_maze() -> Grid<char> {
    let is_wall = |at: Coord| hash_seed(at.y * 141 + at.x).is_multiple_of(4);
    Grid::from_fn((141, 141), |at| if at.x > 0 && is_wall(at) { '#' } else { '.' })
}

#[divan::bench]
fn grid_of_141_by_141(bencher: Bencher) {
    let text = generate_maze().to_string();
    bencher.bench(|| Grid::parse(divan::black_box(&text)));
}

#[divan::bench]
fn digits_of_100_by_100(bencher: Bencher) {
    let text = Grid::from_fn((100, 100), |at| hash_seed(at.y * 100 + at.x) % 10).to_string();
    bencher.bench(|| Grid::parse_digits(divan::black_box(&text)));
}

#[divan::bench]
fn integers_2000(bencher: Bencher) {
    let text: String = (0..2_000).map(|line| format!("{}\n", hash_seed(line) % 10_000)).collect();
    bencher.bench(|| parse::integers::<i64>(divan::black_box(&text)));
}

#[divan::bench]
fn lines_500_of_4(bencher: Bencher) {
    let line = |line: i64| {
        let [a, b, c, d] = [0, 1, 2, 3].map(|index| hash_seed(4 * line + index) % 1_000);
        format!("{a},{b} -> {c},{d}\n")
    };
    let text: String = (0..500).map(line).collect();
    bencher.bench(|| parse::lines(divan::black_box(&text), parse::integer_array::<i64, 4>));
}

#[divan::bench]
fn distances_in_141_by_141(bencher: Bencher) {
    let maze = generate_maze();
    bencher.bench(|| divan::black_box(&maze).distances([Coord::ORIGIN], |_, to| maze[to] != '#'));
}
