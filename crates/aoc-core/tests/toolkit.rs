//! Property tests that compare the toolkit with naive implementations.

use std::{fmt::Debug, str::FromStr};

use aoc_core::{Bounds, Coord, Direction, Grid, chinese_remainder, parse, state_after};
use proptest::{collection::vec, prelude::*, sample::select, test_runner::RngSeed};

fn arbitrary_coord() -> impl Strategy<Value = Coord> {
    (-9..9_i64, -9..9_i64).prop_map(Coord::from)
}

fn arbitrary_grid() -> impl Strategy<Value = Grid<u8>> {
    (1..8_i64, 1..8_i64, vec(0..4_u8, 64)).prop_map(|(width, height, cells)| {
        Grid::from_fn((width, height), |at| cells[(at.y * 8 + at.x) as usize])
    })
}

/// Text made of these pieces.
fn arbitrary_text(pieces: &'static [&'static str]) -> impl Strategy<Value = String> {
    vec(select(pieces), 0..12).prop_map(|pieces| pieces.concat())
}

fn stringify_error<T>(result: anyhow::Result<T>) -> Result<T, String> {
    result.map_err(|error| format!("{error:#}"))
}

/// `parse::integers`, a character at a time.
fn parse_integers_naively(text: &str) -> Result<Vec<i8>, String> {
    let (mut numbers, mut before) = (Vec::<String>::new(), [' '; 2]);
    for c in text.chars() {
        if c.is_ascii_digit() {
            if !before[1].is_ascii_digit() {
                let is_signed = before[1] == '-' && !before[0].is_alphanumeric();
                numbers.push(if is_signed { "-" } else { "" }.to_owned());
            }
            numbers.last_mut().unwrap().push(c);
        }
        before = [before[1], c];
    }
    numbers
        .iter()
        .map(|text| text.parse().map_err(|_| format!("`{text}` does not fit in i8")))
        .collect()
}

/// Numbers within 2 of a power of 2 or of 10, with a sign and leading zeros. These include the
/// limits of every integer type, and every length.
fn arbitrary_boundary_number() -> impl Strategy<Value = String> {
    let power = prop_oneof![
        select(&[0, 7, 8, 15, 16, 31, 32, 63, 64, 127, 128][..]).prop_map(|it| (2_u128, it)),
        (0..40_u32).prop_map(|exponent| (10, exponent)),
    ];
    (select(&["", "-"][..]), select(&["", "", "0", "000000000"][..]), power, -2..=2_i128).prop_map(
        |(sign, zeros, (base, exponent), offset)| {
            let magnitude = base.saturating_pow(exponent).saturating_add_signed(offset);
            format!("{sign}{zeros}{magnitude}")
        },
    )
}

fn assert_matches_str_parse<T: FromStr + PartialEq + Debug>(number: &str, suffix: &str) {
    let expected = number.parse::<T>().ok().map(|value| vec![value]);
    assert_eq!(parse::integers(&format!("x={number}{suffix}")).ok(), expected, "{number}");
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 500,
        rng_seed: RngSeed::Fixed(11),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn grid_fast_path_matches_parse_with(
        text in arbitrary_text(&["12\n", "90\n", "45\r\n", "78\n", "é\n", "3٣\n", "/:\n", "\n", "6", "\r"]),
    ) {
        prop_assert_eq!(stringify_error(Grid::parse(&text)), stringify_error(Grid::parse_with(&text, Ok)));
        let digit = |c: char| c.to_digit(10).ok_or_else(|| {
            anyhow::anyhow!("expected a digit, not `{}`", aoc_core::text::escape_control_chars(&c.to_string()))
        });
        prop_assert_eq!(stringify_error(Grid::parse_digits(&text)), stringify_error(Grid::parse_with(&text, digit)));
    }

    #[test]
    fn integers_match_naive_parser(
        text in arbitrary_text(&["1", "28", "-", "-", " ", ",", "x", "é", "٣", "−"]),
    ) {
        let naive = parse_integers_naively(&text);
        prop_assert_eq!(stringify_error(parse::integers(&text)), naive.clone());
        let pair = naive.and_then(|found| <[i8; 2]>::try_from(found).map_err(|found| {
            format!("expected 2 integers in `{text}`, but found {}", found.len())
        }));
        prop_assert_eq!(stringify_error(parse::integer_array(&text)), pair);
    }

    #[test]
    fn integers_match_str_parse_at_each_type_limit(
        number in arbitrary_boundary_number(),
        suffix in select(&["", ":", "/ is padded", ": is padded", "é is padded"][..]),
    ) {
        macro_rules! check_types {
            ($($target:ty),*) => { $(assert_matches_str_parse::<$target>(&number, suffix);)* };
        }
        check_types!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize, f64, String);
    }

    #[test]
    fn only_blank_lines_are_left_out(text in arbitrary_text(&["a", "é", " ", "\u{a0}", "\n", "\r", "\r\n"])) {
        let naive: Vec<_> = text.lines().filter(|line| !line.trim().is_empty()).collect();
        prop_assert_eq!(parse::lines(&text, Ok).unwrap(), naive);
    }

    #[test]
    fn find_matches_linear_scan(grid in arbitrary_grid()) {
        let naive: Vec<_> = grid.coords().filter(|&at| grid[at] == 0).collect();
        prop_assert_eq!(grid.find(&0), naive.first().copied());
        prop_assert_eq!(grid.find_all(0).collect::<Vec<_>>(), naive);
    }

    #[test]
    fn distances_match_repeated_relaxation(grid in arbitrary_grid()) {
        let can_step = |from: Coord, to: Coord| grid[to] <= grid[from] + 1;
        let mut naive = grid.map(|&cell| (cell == 0).then_some(0));
        for _ in grid.coords() {
            for from in grid.coords() {
                for to in grid.neighbors4(from).filter(|&to| can_step(from, to)) {
                    naive[to] = naive[to].into_iter().chain(naive[from].map(|steps| steps + 1)).min();
                }
            }
        }
        prop_assert_eq!(grid.distances(grid.find_all(0), can_step), naive);
    }

    #[test]
    fn rotations_and_flips_are_consistent(grid in arbitrary_grid()) {
        let turned = grid.turned_right();
        for (at, &cell) in grid.iter() {
            prop_assert_eq!(turned[at.turn_right() + (grid.size().y - 1, 0)], cell);
        }
        prop_assert_eq!(&turned, &grid.transposed().flipped_left_right());
        prop_assert_eq!(grid.turned_left(), grid.transposed().flipped_up_down());
        prop_assert_eq!(&turned.turned_left(), &grid);
        prop_assert!(grid.columns().flatten().eq(grid.transposed().rows().flatten()));
    }

    #[test]
    fn ray_is_every_multiple_of_its_step_within_grid(grid in arbitrary_grid(), at in arbitrary_coord(), x in -2..=2_i64, y in -2..=2_i64) {
        let (from, step) = (grid.wrap(at), Coord::new(x, y));
        prop_assert!(grid.contains(from) && (from - at).x % grid.size().x == 0 && (from - at).y % grid.size().y == 0);
        let naive = (1..9).map(|n| from + step * n).filter(|&at| at != from && grid.contains(at));
        prop_assert!(grid.ray(from, step).eq(naive));
    }

    #[test]
    fn segment_is_cells_of_its_box_that_are_on_its_line(from in arbitrary_coord(), to in arbitrary_coord()) {
        let mut naive: Vec<_> = Bounds::of([from, to]).unwrap().coords().collect();
        naive.retain(|&at| (at - from).x * (to - from).y == (at - from).y * (to - from).x);
        naive.sort_by_key(|at| at.manhattan(from));
        prop_assert_eq!(from.segment_to(to).collect::<Vec<_>>(), naive);
    }

    #[test]
    fn from_points_marks_only_given_points(mut points in vec(arbitrary_coord(), 1..20)) {
        let (picture, bounds) = (Grid::from_points(points.clone()).unwrap(), Bounds::of(points.clone()).unwrap());
        points.sort_by_key(|at| at.reading_order());
        points.dedup();
        prop_assert!(picture.find_all('#').map(|at| at + bounds.min).eq(points));
        prop_assert_eq!(Bounds::of(picture.find_all('#')), Some(picture.bounds()));
    }

    #[test]
    fn state_after_matches_naive_iteration(next in vec(0..40_usize, 40), steps in 0..500_u64) {
        let mut calls = 0;
        let skipped = state_after(steps, 0, |&state| {
            calls += 1;
            next[state]
        });
        prop_assert_eq!(skipped, (0..steps).fold(0, |state, _| next[state]));
        prop_assert!(calls <= 4 * next.len());
    }

    #[test]
    fn chinese_remainder_returns_smallest_solution(rules in vec((-20..20_i64, 1..11_i64), 0..5)) {
        let fits = |x: &i64| rules.iter().all(|(remainder, modulus)| (x - remainder) % modulus == 0);
        prop_assert_eq!(chinese_remainder(rules.clone()).ok(), (0..2_520).find(fits).map(i128::from));
    }

    #[test]
    fn huge_moduli_do_not_overflow(x in 0..i128::MAX, moduli in [1..=i64::MAX, 1..=i64::MAX]) {
        let rules = moduli.map(|modulus| ((x % i128::from(modulus)) as i64, modulus));
        let least = chinese_remainder(rules).unwrap();
        prop_assert!(least <= x && moduli.iter().all(|&modulus| (x - least) % i128::from(modulus) == 0));
    }
}

#[test]
fn invalid_arguments_are_errors() {
    assert!(chinese_remainder([(0, 0)]).is_err());
    assert!(chinese_remainder([0, 1, 2].map(|less| (0, i64::MAX - less))).is_err());
    assert!(Grid::from_points([]).is_err());
    assert!(Grid::from_points([i64::MIN, i64::MAX].map(|x| Coord::new(x, x))).is_err());
}

#[test]
fn offsets_rotate_like_directions() {
    for way in Direction::ALL {
        assert_eq!(way.offset().turn_left(), way.turn_left().offset());
        assert_eq!(way.offset().turn_right(), way.turn_right().offset());
    }
}

/// These would not compile if either method took both a value and a reference.
#[test]
fn released_find_calls_still_compile() {
    let (grid, cell) = (Grid::new(1, 1, 7_u8), Box::new(7));
    assert_eq!(grid.find(&cell), grid.find_all("7".parse().unwrap()).next());
}

#[test]
fn coord_parsing_requires_exact_component_count() {
    assert_eq!(" 6, -10\n".parse::<Coord>().unwrap(), Coord::new(6, -10));
    assert_eq!("1,2,3".parse::<aoc_core::Coord3>().unwrap().axes(), [1, 2, 3]);
    for bad in ["", "6", "6,", "1,2,3", "6 10", "6.5,1", "99999999999999999999,1"] {
        assert!(bad.parse::<Coord>().unwrap_err().to_string().contains("such as `6,10`"), "{bad}");
    }
}
