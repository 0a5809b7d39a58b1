//! Compares every method with the reference rope, whether or not the input would select it.

use aoc_core::Direction::{self, Down, Left, Right, Up};
use proptest::{collection::vec, prelude::*, sample::select, test_runner::RngSeed};

use super::*;
use crate::simulate;

fn create_knots(count: usize) -> Knots {
    Knots::new(count).unwrap()
}

fn create_moves(list: &[(Direction, u32)]) -> Vec<Move> {
    list.iter().map(|&(direction, distance)| Move { direction, distance }).collect()
}

fn assert_every_method_is_exact(moves: &[Move], knots: Knots) {
    let expected = simulate(moves, knots);
    let steps = |is_dense| {
        let mut steps = Steps::new(Extent::from_moves(moves));
        steps.is_dense = is_dense;
        Method::Steps(steps)
    };
    let methods = [("dense", steps(true)), ("tiles", steps(false)), ("runs", Method::Runs)];
    for (name, method) in methods {
        let count = Route { moves: moves.to_vec(), method }.count_visited(knots).unwrap();
        assert_eq!(count, expected, "{name}, {knots:?}, {moves:?}");
    }
}

/// Walks whose longest move ranges from jitter, which overlaps and reverses, to long strokes.
fn arbitrary_walk() -> impl Strategy<Value = Vec<Move>> {
    select(&[1, 2, 4, 19, 40, 150_u32]).prop_flat_map(|longest| {
        vec((select(&Direction::ALL), 0..=longest), 0..150).prop_map(|list| create_moves(&list))
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 600,
        rng_seed: RngSeed::Fixed(9),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn random_walks(moves in arbitrary_walk(), count in prop_oneof![1..=20_usize, 1..=120_usize]) {
        assert_every_method_is_exact(&moves, create_knots(count));
    }

    /// Staircases make long diagonals, so that three and four families meet in one cell.
    #[test]
    fn crossing_staircases(
        stairs in vec((select(&Direction::ALL), 1..=2_u32, 0..=1_u32, 1..=20_usize), 0..40),
        count in 1..=6_usize,
    ) {
        let stair_moves = stairs.into_iter().flat_map(|(direction, tread, rise, repeats)| {
            create_moves(&[(direction, tread), (direction.turn_left(), rise)]).repeat(repeats)
        });
        assert_every_method_is_exact(&stair_moves.collect::<Vec<_>>(), create_knots(count));
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 60,
        rng_seed: RngSeed::Fixed(9),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    /// Long moves among short ones, on ropes that need several rounds of splitting and skipping.
    #[test]
    fn long_ropes_around_corners(
        list in vec((select(&Direction::ALL), prop_oneof![0..6_u32, 0..300_u32, 700..1_500_u32]), 0..30),
        count in 200..=700_usize,
    ) {
        assert_every_method_is_exact(&create_moves(&list), create_knots(count));
    }
}

#[test]
fn methods_agree_on_both_sides_of_each_threshold() {
    let method_for = |list: &[(Direction, u32)]| {
        let route = Route::new(create_moves(list));
        for count in [1, 2, 3, 10, 11] {
            assert_every_method_is_exact(route.moves(), create_knots(count));
        }
        route.method
    };
    let most = MAX_STEPS_PER_MOVE as u32;
    assert!(matches!(
        method_for(&[(Right, most), (Left, most)]),
        Method::Steps(Steps { is_dense: true, .. })
    ));
    assert!(matches!(method_for(&[(Right, most), (Left, most + 1)]), Method::Runs));
    let corner = |side| [(Right, side), (Up, side), (Up, 0), (Up, 0)];
    assert!(matches!(method_for(&corner(61)), Method::Steps(Steps { is_dense: true, .. })));
    assert!(matches!(method_for(&corner(62)), Method::Steps(Steps { is_dense: false, .. })));
}

#[test]
fn lattice_of_hundred_million_crossings_is_counted_without_visiting_them() {
    const COMBS: u32 = 5_000;
    const GAP: u32 = 1_000;
    const SIDE: u32 = 2 * COMBS * GAP;
    let rows = create_moves(&[(Right, SIDE), (Down, GAP), (Left, SIDE), (Down, GAP)]);
    let columns = create_moves(&[(Up, SIDE), (Right, GAP), (Down, SIDE), (Right, GAP)]);
    let ends = [create_moves(&[(Right, SIDE), (Left, SIDE)]), create_moves(&[(Up, SIDE)])];
    let combs = COMBS as usize;
    let route =
        Route::new([&rows.repeat(combs)[..], &ends[0], &columns.repeat(combs), &ends[1]].concat());

    let lines = u64::from(2 * COMBS + 1);
    let expected = 2 * lines * u64::from(SIDE + 1) - lines * lines;
    assert_eq!(route.count_visited(create_knots(1)).unwrap(), expected);
}

#[test]
fn long_random_path_stays_within_work_budget() {
    let mut budget = limits::WorkBudget::for_runs();
    assert!(!budget.fits(2_000_000, 9_999), "the path must start over the limit");
    for knot in 1..10_000 {
        budget.before_pass(2_000_000 / knot, 10_000 - knot, 1).unwrap();
    }

    let mut random = fastrand::Rng::with_seed(9);
    let mut random_move = || (Direction::ALL[random.usize(..4)], random.u32(1..=19));
    let route =
        Route::new(create_moves(&(0..1_000_000).map(|_| random_move()).collect::<Vec<_>>()));
    let second_knot_cell_count = route.count_visited(create_knots(2)).unwrap() as usize;
    assert!(
        !limits::WorkBudget::for_steps().fits(second_knot_cell_count, 9_998),
        "{second_knot_cell_count}"
    );
    assert!(route.count_visited(create_knots(10_000)).is_ok());
}

#[test]
fn long_path_that_never_shrinks_is_rejected() {
    let route = Route::new(create_moves(&[(Right, 2), (Up, 1)]).repeat(4_000_000));
    let rejection = route.count_visited(create_knots(10_000)).unwrap_err().to_string();
    assert!(rejection.contains("over the limit"), "{rejection}");
}

#[test]
fn long_path_with_too_many_turns_is_rejected() {
    let route = Route::new(create_moves(&[(Right, 99), (Up, 99)]).repeat(5_000_001));
    let rejection = route.count_visited(create_knots(2)).unwrap_err().to_string();
    assert!(rejection.contains("at most 10000000 times"), "{rejection}");
    let exactly_at_the_limit = &route.moves()[1..];
    assert_eq!(
        runs::path::compute_tail_path(exactly_at_the_limit, create_knots(1)).unwrap().len(),
        10_000_001
    );
}

#[test]
fn lattice_of_diagonals_is_rejected_before_its_crossings_are_visited() {
    use link::Step;
    let comb = |out, back| {
        let tooth = [(out, 1_000_000), (Step::Right, 2), (back, 1_000_000), (Step::Right, 2)];
        tooth.map(|(step, length)| runs::path::Run { step, length }).repeat(5_000)
    };
    let path = [comb(Step::DownRight, Step::UpLeft), comb(Step::DownLeft, Step::UpRight)].concat();
    let rejection = runs::sweep::count(&path).unwrap_err().to_string();
    assert!(rejection.contains("crossings"), "{rejection}");
}
