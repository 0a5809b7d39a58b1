fn main() -> std::process::ExitCode {
    advent_harness::run_day::<day09::Day09>(2022, 9)
}
