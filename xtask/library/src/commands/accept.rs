//! `accept`: records an answer as right, with no cookie and no request.

use std::path::{Path, PathBuf};

use advent_protocol::Expected;
use anyhow::{Context, Result, anyhow, bail};
use aoc_core::{
    Part, Puzzle, input,
    record::{Record, RecordWriter, Verdict},
    store::Store,
};

use crate::{
    execution::Program,
    output::{CommandFormatter, print_line},
    paths::display_path,
    puzzle::FREE_STAR_ANSWER,
    store_queries::{self, InputFile},
    submission::{messages, parse_answer_argument, validate_answer_format},
    workspace::Workspace,
};

/// What to record, and for which input.
#[derive(clap::Args)]
pub struct AcceptOptions {
    /// The part [default: each that is solved]
    part: Option<Part>,
    /// The answer [default: what the day computes now]
    #[arg(allow_hyphen_values = true, value_parser = parse_answer_argument)]
    answer: Option<String>,
    /// Another person's input, such as inputs/2022/day09.sam.txt
    #[arg(short, long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// Replace an accepted answer, or ignore the site's earlier verdicts
    #[arg(long)]
    force: bool,
}

/// Records every answer or, if one is rejected, none.
pub fn run(store: &Store, puzzle: Puzzle, options: &AcceptOptions) -> Result<()> {
    let (path, record) = resolve_input_paths(store, puzzle, options.input.as_deref())?;
    let input = if options.input.is_some() {
        input::load(&path)?
    } else {
        store_queries::load_input(store, puzzle)?
    };
    let answers = match (options.part, &options.answer) {
        (Some(part), Some(answer)) => vec![(part, answer.clone())],
        (Some(part), None) if !puzzle.parts().contains(&part) => {
            vec![(part, FREE_STAR_ANSWER.to_owned())]
        }
        (part, _) => {
            let existing = Record::open(&record, &input)?;
            let input = InputFile::new(path, &input);
            compute_answers(puzzle, part, &input, &existing).context("not recorded")?
        }
    };

    // A computed answer belongs to the text that gave it, even if that is an edited input.
    let mut record_writer = match options.answer {
        Some(_) => RecordWriter::open_for_site_input(&record, &input)?,
        None => RecordWriter::open(&record, &input)?,
    };
    let mut checked = Vec::new();
    for (part, answer) in &answers {
        let answer = validate_answer_format(answer, options.force).map_err(|format_error| {
            anyhow!("not recorded: {}", messages::format_answer_error(format_error))
        })?;
        if !options.force
            && let Some(conflict) = record_writer.record().find_conflict(*part, answer)
        {
            bail!(
                "{answer} is not recorded for part {part}: {} (--force records it anyway)",
                conflict.describe(answer)
            );
        }
        checked.push((*part, answer));
    }
    for (part, answer) in checked {
        if record_writer.record().accepts(part, answer) {
            print_line(format_args!("{answer} is already accepted for {puzzle} part {part}."));
        } else {
            record_writer.add_verdict(part, answer, Verdict::Right)?;
            print_line(format_args!(
                "Recorded {answer} for {puzzle} part {part}, in {}.",
                record.display()
            ));
        }
    }
    Ok(())
}

/// Returns the paths of the selected input and of its record.
fn resolve_input_paths(
    store: &Store,
    puzzle: Puzzle,
    given: Option<&Path>,
) -> Result<(PathBuf, PathBuf)> {
    let stored = store.input_path(puzzle);
    let Some(given) = given else {
        return Ok((stored, store.record_path(puzzle)));
    };
    let expected = given.canonicalize().with_context(|| given.display().to_string())?;
    let additional =
        store.list_additional_inputs(puzzle)?.into_iter().map(|each| (each.input, each.record));
    let mut existing = additional.chain([(stored.clone(), store.record_path(puzzle))]);
    existing
        .find(|(input, _)| input.canonicalize().is_ok_and(|input| input == expected))
        .with_context(|| {
            let example = stored.with_extension("sam.txt");
            format!(
                "{} is not one of the day's stored inputs; copy it to a name such as {} first",
                given.display(),
                example.display()
            )
        })
}

fn compute_answers(
    puzzle: Puzzle,
    only: Option<Part>,
    input: &InputFile,
    existing: &Record,
) -> Result<Vec<(Part, String)>> {
    let workspace = Workspace::locate()?;
    let mut program = Program::build(&workspace, &workspace.find_day(puzzle)?)?;
    // The user asserts that these answers are correct, so the examples are not checked.
    program.day.examples.clear();
    let mut answers = Vec::new();
    for &part in puzzle.parts().iter().filter(|&&part| only.is_none_or(|only| only == part)) {
        let run = program.run_with_stderr(part, input)?;
        if !answers.is_empty() && run.is_unsolved(Expected::Record(existing)) {
            continue;
        }
        let answer = run.get_answer().map_err(|reason| {
            anyhow!(messages::format_no_answer(part, &reason, &CommandFormatter::new(puzzle)))
        })?;
        if let Some(file) = run.fingerprint.as_ref().and_then(|used| used.find_changed_file()) {
            bail!(messages::format_file_changed(&display_path(file)));
        }
        answers.push((part, answer));
        if let Some(picture) = run.get_picture() {
            print_line(picture);
        }
    }
    Ok(answers)
}
