//! Times days in a release build, for the README.

use std::{
    process::{Output, Stdio},
    time::Duration,
};

use advent_protocol::{InputKind, JsonRecord, Status};
use advent_terminal::warning;
use anyhow::{Context, Result, bail, ensure};
use aoc_core::{Part, Puzzle, store::Store};

use crate::{
    execution::{Program, Target, build_with_stderr},
    output::{CommandFormatter, print_line},
    store_queries,
    workspace::{DayCrate, Workspace},
};

/// What the program says of one day.
pub struct TimedDay {
    pub day: DayCrate,
    pub title: String,
    /// Of each part that gave a good answer.
    pub times: Vec<PartTime>,
}

/// How long one part took.
pub struct PartTime {
    pub part: Part,
    /// `None` if the day has no parse of its own.
    pub parse: Option<Duration>,
    pub solve: Duration,
}

/// Builds the day alone in release mode, and times it on its stored input. It is an error if a part
/// that has its star is wrong or fails there.
pub fn measure(workspace: &Workspace, store: &Store, day: DayCrate) -> Result<TimedDay> {
    let puzzle = day.puzzle;
    print_line(format_args!("Building {puzzle} in release mode, and timing it for a second."));
    let mut target = Target::for_day(workspace, &day)?;
    target.is_release = true;
    let binary = build_with_stderr(&target)?.context("it doesn't build; fix the error above")?;
    let program = Program::open(workspace, &day, binary)?;

    let mut bench = program.spawner.build_command();
    bench.args(["--bench", "--json"]);
    let output = bench.stderr(Stdio::inherit()).output().context("cannot run the day")?;
    let mut times = Vec::new();
    for row in filter_valid_records(&output, store, puzzle)? {
        let parse = Duration::from_nanos(row.parse_ns);
        times.push(PartTime {
            part: row.part,
            parse: if program.day.uses_solution_macro { None } else { Some(parse) },
            solve: Duration::from_nanos(row.solve_ns),
        });
    }
    Ok(TimedDay { day, title: program.day.title, times })
}

/// The results of the parts that gave a good answer. On an edited input, only a correct one is good.
fn filter_valid_records(output: &Output, store: &Store, puzzle: Puzzle) -> Result<Vec<JsonRecord>> {
    let rows = serde_json::Deserializer::from_slice(&output.stdout).into_iter();
    let rows: Vec<JsonRecord> =
        rows.collect::<Result<_, _>>().context("cannot read the day's results")?;
    let starred = store_queries::list_starred_parts(store, puzzle)?;
    let is_modified = store_queries::select_record(store, puzzle)?.is_modified;
    if is_modified && !is_each_correct_or_unsolved(puzzle, &rows, &starred) {
        warn_of_modified_input(puzzle);
    }
    ensure!(
        output.status.success() || !rows.is_empty(),
        "the day could not be run ({})",
        output.status
    );
    let mut rows = rows.into_iter().filter(|row| row.source == InputKind::Stored);
    let mut good = Vec::new();
    for part in puzzle.parts() {
        // A crash or a call of `exit` leaves no row.
        let row = rows.next();
        match row.as_ref().map(|row| row.status) {
            Some(Status::Correct) => good.extend(row),
            Some(Status::Solved) if !is_modified => good.extend(row),
            Some(Status::Solved | Status::Unsolved) => {}
            Some(Status::Wrong) => bail!("part {part} no longer gives its accepted answer"),
            _ if !starred.contains(part) => warning(format_args!("part {part} gets no new time")),
            Some(Status::Failed) => bail!("part {part} failed; fix the error above"),
            None => bail!("the day ended before part {part} had a time ({})", output.status),
        }
    }
    Ok(good)
}

/// Whether each part is correct, or is unsolved and has no star.
fn is_each_correct_or_unsolved(puzzle: Puzzle, rows: &[JsonRecord], starred: &[Part]) -> bool {
    let counts = |row: &&JsonRecord| match row.status {
        Status::Unsolved => !starred.contains(&row.part),
        status => status == Status::Correct,
    };
    rows.iter().filter(counts).count() == puzzle.parts().len()
}

fn warn_of_modified_input(puzzle: Puzzle) {
    let formatter = CommandFormatter::new(puzzle);
    warning(format_args!(
        "{puzzle} gets a new time only for an accepted answer, because its input has changed; {} \
         restores the site's input, and {} accepts the answers from yours",
        formatter.format_command("fetch", " --force"),
        formatter.format_command("accept", "")
    ));
}
