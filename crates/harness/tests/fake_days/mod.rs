//! A runner for the tests, whose days execute the commands in their input.

use std::{
    collections::{HashMap, HashSet},
    fmt,
    hint::black_box,
    io::{self, Write},
    process::{self, ExitCode},
    sync::{
        OnceLock,
        atomic::{AtomicU32, Ordering},
    },
    thread,
    time::Duration,
};

use advent_harness::Entry;
use anyhow::{Result, bail};
use aoc_core::{
    Answer, Color, Coord, Example, Frame, Frames, Grid, Mark, Params, Part, Solution, show,
};

const DAYS: &[Entry] = &[
    Entry::new::<Script>(2021, 1),
    Entry::new::<Script>(2021, 2),
    Entry::new::<DayWithExample>(2022, 1),
    Entry::new::<DayWithExample>(2022, 2),
    Entry::new::<AnimatedDay>(2023, 1),
];

fn main() -> ExitCode {
    advent_harness::run(DAYS)
}

/// An input such as `say 1; abort` has a command for each part, and may have a third for the parse.
struct Script;

struct ScriptCommands<'a>(Vec<&'a str>);

impl Solution for Script {
    const TITLE: &str = "Script";

    type Parsed<'a> = ScriptCommands<'a>;

    fn parse(input: &str) -> Result<ScriptCommands<'_>> {
        let commands: Vec<_> = input.split(';').map(str::trim).collect();
        commands.get(2).map(|command| execute_command(command)).transpose()?;
        Ok(ScriptCommands(commands))
    }

    fn part1(commands: &ScriptCommands, _: &Params) -> Result<Answer> {
        execute_command(commands.0[0])
    }

    fn part2(commands: &ScriptCommands, _: &Params) -> Result<Answer> {
        execute_command(commands.0[1])
    }
}

impl Drop for ScriptCommands<'_> {
    fn drop(&mut self) {
        assert!(!self.0.contains(&"say panic-in-drop"), "drop failed");
    }
}

fn execute_command(command: &str) -> Result<Answer> {
    static CALLS: AtomicU32 = AtomicU32::new(0);
    let is_third_call = || CALLS.fetch_add(1, Ordering::Relaxed) == 2;
    Ok(match command.split_once(' ').unwrap_or((command, "")) {
        ("say", text) => text.into(),
        ("print", text) => {
            eprintln!("{text} on stderr");
            print!("{text} on stdout\n{text} with no end ");
            "printed".into()
        }
        ("pid", _) => process::id().into(),
        ("recurse", depth) => recurse(depth.parse()?).into(),
        ("fill", bytes) => black_box(vec![1_u8; bytes.parse()?]).len().into(),
        ("abort", _) => process::abort(),
        ("exit", _) => process::exit(0),
        ("loop", _) => loop {
            thread::sleep(Duration::from_secs(1));
        },
        ("chatter", _) => {
            println!("chatter");
            thread::spawn(|| {
                let mut held = io::stdout().lock();
                while writeln!(held, "chatter").is_ok() {
                    thread::sleep(Duration::from_micros(50));
                }
            });
            "chatted".into()
        }
        ("memo", text) => {
            static MEMO: OnceLock<String> = OnceLock::new();
            let slowly = || {
                thread::sleep(Duration::from_millis(30));
                text.to_owned()
            };
            MEMO.get_or_init(slowly).into()
        }
        ("listen", prompt) => {
            eprint!("{prompt}\r");
            io::stdin().lines().next().transpose()?.unwrap_or_default().into()
        }
        ("branch", depth) => {
            let depth = depth.parse()?;
            thread::spawn(move || recurse(depth)).join().unwrap().into()
        }
        ("spawn", command) => {
            process::Command::new("sh").args(["-c", command]).status()?.to_string().into()
        }
        ("show", commands) => {
            let (count, then) = commands.split_once(' ').unwrap_or((commands, "say shown"));
            for number in 0..count.parse::<i64>()? {
                let grid = Grid::from_fn((3, 1), |at| at.x == number % 3);
                thread::scope(|scope| _ = scope.spawn(|| show(&grid)));
            }
            show(Frame::new("last").trace("the last"));
            execute_command(then)?
        }
        ("trail", count) => {
            let count: i64 = count.parse()?;
            for index in 0..count {
                let mark = Mark::new(Coord::new(index * 3 / count, 0), '#', Color::Gray);
                show(Frame::new("trail").keep([mark]));
            }
            show(Frame::new("end").show([Mark::new(Coord::new(1, 1), '#', Color::Gray)]));
            "shown".into()
        }
        ("points", _) => {
            let points = [Coord::new(-2, -1), Coord::new(0, -1), Coord::new(-1, 0)];
            show(HashMap::from(points.map(|at| (at, at.x + 7))));
            show(HashSet::from(points));
            "shown".into()
        }
        ("count-formats", count) => {
            let grid = Grid::new(1, 1, CountedCell);
            (0..count.parse()?).for_each(|_: u32| show(&grid));
            "shown".into()
        }
        ("unsolved", _) => Answer::Unsolved,
        ("flaky", _) => u8::from(is_third_call()).into(),
        ("panic-later", _) if is_third_call() => panic!("third call"),
        ("panic-later", _) => "ok".into(),
        _ => bail!("unknown command"),
    })
}

/// A cell that panics if one process formats it more often than a GIF has frames.
#[derive(Clone)]
struct CountedCell;

impl fmt::Display for CountedCell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        static FORMAT_COUNT: AtomicU32 = AtomicU32::new(0);
        assert!(FORMAT_COUNT.fetch_add(1, Ordering::Relaxed) < 300);
        f.write_str("#")
    }
}

fn recurse(left: u64) -> u64 {
    if left == 0 { 0 } else { black_box(recurse(left - 1)) + 1 }
}

/// A script with examples, on which part 2 would abort.
struct DayWithExample;

impl Solution for DayWithExample {
    const TITLE: &str = "Sampled";
    const EXAMPLES: &[Example] = &[Example::new("say 7; abort").part1("7").only(Part::One)];

    type Parsed<'a> = ScriptCommands<'a>;

    fn parse(input: &str) -> Result<ScriptCommands<'_>> {
        Script::parse(input)
    }

    fn part1(commands: &ScriptCommands, params: &Params) -> Result<Answer> {
        Script::part1(commands, params)
    }

    fn part2(commands: &ScriptCommands, params: &Params) -> Result<Answer> {
        Script::part2(commands, params)
    }
}

/// A run of 30,000 frames over 300 columns, without a size hint. Part 2's frames are slow.
struct AnimatedDay;

impl Solution for AnimatedDay {
    const TITLE: &str = "Sand";
    const EXAMPLES: &[Example] = &[Example::new("sand").part1("30000")];

    type Parsed<'a> = ();

    fn parse(_: &str) -> Result<()> {
        Ok(())
    }

    fn part1((): &(), _: &Params) -> Result<Answer> {
        Ok(Answer::Unsolved)
    }

    fn frames<'a>((): &'a (), part: Part, _: &Params) -> Result<Frames<'a>> {
        let frame = move |grain: i64| {
            if part == Part::Two {
                thread::sleep(Duration::from_millis(10));
            }
            let at = Coord::new(grain % 300, grain / 300);
            let mark = Mark::new(at, 'o', Color::Yellow);
            Frame::new(format!("grain {grain}.")).keep([mark]).focus(at)
        };
        Ok(Box::new((0..).take_while(|&grain| grain < 30_000).map(frame)))
    }
}
