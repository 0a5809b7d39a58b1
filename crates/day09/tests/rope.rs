//! Day 9 through its public interface.

use aoc_core::{Color, Direction, Params, Part, Solution};
use day09::{Day09, Knots, Move, Route, parse_moves, simulate};
use proptest::{collection::vec, prelude::*, sample::select, test_runner::RngSeed};

fn count_visited(moves: &[Move], knots: usize) -> u64 {
    Route::new(moves.to_vec()).count_visited(Knots::new(knots).unwrap()).unwrap()
}

fn get_parse_error(text: &str) -> String {
    format!("{:#}", parse_moves(text).unwrap_err())
}

#[test]
fn cases_that_catch_common_mistakes() {
    let cases = [
        // Leader two away on both axes: both examples miss this mistake.
        ("U 3,R 8", 10, 1),
        // Cells such as (1,11) and (11,1) must stay distinct.
        ("U 12,R 11,D 13", 2, 34),
        // The start lies outside the box of the moves' end points.
        ("R 5,R 5", 2, 10),
        // The tail never moves; the start counts.
        ("R 1", 2, 1),
        // A move of no steps.
        ("R 0", 10, 1),
        // One knot: the head is the tail.
        ("R 3,L 5", 1, 6),
        // Three knots.
        ("U 2,R 2,U 2,D 3,L 4", 3, 4),
        // Past 16-bit coordinates.
        ("L 40000,D 3,R 40000", 10, 79_977),
        // A box of 10^18 cells.
        ("R 1000000000,U 1000000000", 10, 1_999_999_983),
        // Long runs that overlap.
        ("R 1000000000,L 2000000000,R 1500000000", 10, 1_999_999_983),
        // Long runs that cross.
        ("R 1000000,U 500000,L 400000,D 900000", 2, 2_799_996),
        // Past 32-bit coordinates and counts.
        ("R 4294967295,R 4294967295,U 4294967295", 10, 12_884_901_868),
        // A long rope round a corner.
        ("R 5000,U 5000,L 2500,D 9000", 1000, 17_504),
    ];
    for (moves, knots, visited) in cases {
        let parsed = parse_moves(&moves.replace(',', "\n")).unwrap();
        assert_eq!(count_visited(&parsed, knots), visited, "{moves} with {knots} knots");
    }
}

#[test]
fn non_canonical_moves_parse_like_canonical_ones() {
    let canonical = parse_moves("R 4\nU 12\nL 3\n").unwrap();
    for loose in [
        "r 4\nu 12\nl 3",
        "\nR 4\n\n \nU 12\nL 3\n\n",
        "  R   4  \nU\t12\nL\u{a0}3\n",
        "R,4\nU; 12\nL , 3\n",
        "R4\nU12\nL003\n",
    ] {
        assert_eq!(parse_moves(loose).unwrap(), canonical, "{loose:?}");
    }
}

#[test]
fn invalid_move_error_has_line_number() {
    for line in ["X 4", "R -3", "R +3", "R 2.5", "R 4 5", "R", "4", "R,,4", "^ 4", "R ٤", "<html>"]
    {
        let error = get_parse_error(&format!("R 1\nU 12\n{line}\nD 1\n"));
        assert!(error.starts_with(&format!("line 3, `{line}`: expected R, L, U or D")), "{error}");
    }
    assert_eq!(
        get_parse_error("R 4294967296"),
        "line 1, `R 4294967296`: expected at most 4,294,967,295 steps"
    );
    assert_eq!(get_parse_error("\n \n"), "the input has no moves");
    assert!(get_parse_error(&"\x1b".repeat(100_000)).len() < 1_000);
}

#[test]
fn knots_are_limited() {
    for (text, allowed) in
        [("0", false), ("1", true), ("10000", true), ("10001", false), ("-1", false)]
    {
        assert_eq!(text.parse::<Knots>().is_ok(), allowed, "{text}");
    }
}

fn arbitrary_walk(longest: u32) -> impl Strategy<Value = Vec<Move>> {
    let each = (select(&Direction::ALL), 0..=longest);
    vec(each.prop_map(|(direction, distance)| Move { direction, distance }), 1..60)
}

/// Canonical lines, some with one or two characters replaced by a similar invalid one.
fn nearly_canonical_texts() -> impl Strategy<Value = String> {
    let symbols = select(&['R', 'd', ' ', '\n', '\t', '\r', ',', '0', '9', '/', ':', '\0', 'é']);
    (arbitrary_walk(120), vec((any::<prop::sample::Index>(), symbols), 0..3)).prop_map(
        |(moves, swaps)| {
            let lines = moves.iter().map(|each| format!("{each}\n")).collect::<String>();
            let mut text: Vec<_> = lines.chars().take(24).collect();
            for (index, symbol) in swaps {
                *index.get_mut(&mut text) = symbol;
            }
            text.into_iter().collect()
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1_000,
        rng_seed: RngSeed::Fixed(9),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn fast_parser_matches_reference_parser(
        text in prop_oneof![4 => nearly_canonical_texts(), 1 => any::<String>()],
    ) {
        let reference = aoc_core::parse::lines(&text, str::parse::<Move>).ok();
        prop_assert_eq!(parse_moves(&text).ok(), reference.filter(|moves| !moves.is_empty()));
    }

    /// A three-digit distance ends the canonical lines, so both parsers may contribute to a route.
    #[test]
    fn route_from_text_is_route_of_its_moves(
        moves in prop_oneof![arbitrary_walk(19), arbitrary_walk(102)],
        last in arbitrary_walk(300),
        knots in 1..=12_usize,
    ) {
        let moves = [&moves[..], &last[..1]].concat();
        let text: String = moves.iter().map(|each| format!("{each}\n")).collect();
        let (route, knots) = (text.parse::<Route>().unwrap(), Knots::new(knots).unwrap());
        prop_assert_eq!(route.moves(), &moves);
        prop_assert_eq!(route.count_visited(knots).unwrap(), simulate(&moves, knots));
    }

    #[test]
    fn rotating_or_mirroring_keeps_count(
        moves in prop_oneof![arbitrary_walk(19), arbitrary_walk(u32::MAX)],
        knots in 1..=30_usize,
    ) {
        let mirror = |way: Direction| if way.offset().x == 0 { way } else { way.reverse() };
        for turn in [Direction::turn_right, mirror] {
            let turned = moves.iter().map(|&each| Move { direction: turn(each.direction), ..each });
            prop_assert_eq!(count_visited(&turned.collect::<Vec<_>>(), knots), count_visited(&moves, knots));
        }
    }

    #[test]
    fn frames_end_on_answer(moves in arbitrary_walk(8)) {
        let (answer, route) = (count_visited(&moves, 10), Route::new(moves));
        let frames = Day09::frames(&route, Part::Two, &Params::new(Day09::PARAMS)).unwrap();
        let frames: Vec<_> = frames.collect();
        let trail = frames.iter().flat_map(|frame| &frame.kept);
        prop_assert_eq!(trail.filter(|mark| mark.color == Color::Blue).count() as u64, answer);
        let ending = format!("visited {answer}");
        prop_assert!(frames.last().unwrap().caption.ends_with(&ending));
    }
}
