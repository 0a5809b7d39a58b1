//! `submit` on the command line.

use advent_protocol::TRIM_HINT;
use advent_terminal::warning;
use anyhow::{Context, Result, bail, ensure};
use aoc_core::{Part, Puzzle, site::Clock, store::Store};

use crate::{
    execution::{NoAnswer, Program},
    fetching,
    notice::{self, Notice},
    output::{
        CommandFormatter, format_xtask_command, format_year_flag, print_line, print_next_step,
    },
    puzzle::FREE_STAR_ANSWER,
    store_queries,
    submission::{
        BlockReason, CancellationToken, Submission, SubmissionOutcome, SubmissionReport,
        SubmitOptions, messages, submitter::Submitter,
    },
    wait,
    workspace::Workspace,
};

/// Succeeds only if the answer is right. Without an `answer`, the day computes one.
pub fn run(
    store: &Store,
    puzzle: Puzzle,
    part: Option<Part>,
    answer: Option<String>,
    mut options: SubmitOptions,
) -> Result<()> {
    options.is_part_implied = part.is_none();
    let part =
        if part.is_some() { part } else { store_queries::find_unsolved_part(store, puzzle)? };
    let Some(part) = part else {
        check_account(store, puzzle)?;
        print_line(format_args!("Both parts of {puzzle} are already accepted."));
        return Ok(());
    };
    let submission = match answer {
        Some(answer) => Submission::from_typed(part, &answer),
        None if !puzzle.parts().contains(&part) => Submission::from_typed(part, FREE_STAR_ANSWER),
        None => compute_submission(store, puzzle, part).context("not sent")?,
    };

    let submission_report = send(store, puzzle, &submission, options)?;
    let result = messages::format_report(
        &submission_report,
        &CommandFormatter::new(puzzle),
        Clock::from_env()?.now()?,
    );
    ensure!(submission_report.outcome.is_right(), result);
    print_line(result);
    let is_unrecorded = |notice: &Notice| matches!(notice, Notice::VerdictNotStored(_));
    ensure!(
        !submission_report.notices.iter().any(is_unrecorded),
        "the verdict could not be recorded; see the warning above"
    );
    match (part, puzzle.parts().len()) {
        (Part::One, 1) => print_next_step(format_xtask_command("submit", puzzle)),
        (Part::One, _) => print_next_step(format_xtask_command("read", puzzle)),
        (Part::Two, _) => {
            print_next_step(format_args!("cargo xtask status{}", format_year_flag(puzzle.year())))
        }
    }
    Ok(())
}

/// For a command without `--year`. Fails if the last edited day has the same number in another
/// year.
pub fn check_year(puzzle: Puzzle) -> Result<()> {
    let Ok(latest) = Workspace::locate().and_then(|workspace| workspace.find_last_edited(None))
    else {
        return Ok(());
    };
    ensure!(
        latest.day() != puzzle.day() || latest == puzzle,
        "not sent: this would go to {puzzle}, but you edited {latest} last; pass --year {} or \
         --year {}",
        latest.year(),
        puzzle.year()
    );
    Ok(())
}

/// Verifies that the record belongs to the current cookie's account.
fn check_account(store: &Store, puzzle: Puzzle) -> Result<()> {
    let mut notices = Vec::new();
    fetching::input::verify_site_input(&fetching::connect()?, store, puzzle, &mut notices)?;
    notice::print_all(&notices, puzzle);
    Ok(())
}

fn compute_submission(store: &Store, puzzle: Puzzle, part: Part) -> Result<Submission> {
    let input = store_queries::load_input_file(store, puzzle)?;
    let workspace = Workspace::locate()?;
    let day = workspace.find_day(puzzle)?;
    let program = Program::build(&workspace, &day)?;
    let results = program.run_with_stderr(part, &input)?;
    let submission = match Submission::from_results(&results) {
        Ok(submission) => submission,
        Err(reason) => {
            let formatter = CommandFormatter::new(puzzle);
            let mut lines = vec![messages::format_no_answer(part, &reason, &formatter)];
            if results.has_failed_on_one_line() {
                lines.push(TRIM_HINT.to_owned());
            }
            if let NoAnswer::ExampleFails(example) = reason {
                lines.extend(messages::format_missing_params_hint(example, &day));
                lines.extend(messages::format_crash_hint(example, &day));
                lines.push(messages::format_wrong_example_hint(part, &day));
            }
            bail!(lines.join("\n"));
        }
    };
    match results.format_pass_count() {
        Some(passes) => print_line(format_args!("{passes}.")),
        None => warning(format_args!(
            "no example has an answer for part {part}, so nothing checked this one"
        )),
    }
    if let Some(picture) = results.get_picture() {
        print_line(format_args!("{picture}\nThat reads {}.", submission.answer));
    }
    Ok(submission)
}

/// With `--wait`, this waits for each cooldown and validates again, since files may have changed.
fn send(
    store: &Store,
    puzzle: Puzzle,
    submission: &Submission,
    options: SubmitOptions,
) -> Result<SubmissionReport> {
    let Submission { part, answer, .. } = submission;
    let announcement = if puzzle.parts().contains(part) {
        format!("Submitting {answer} for {puzzle} part {part}.")
    } else {
        format!("Claiming the last star of {}.", puzzle.year())
    };
    let announce = &|| print_line(&announcement);
    let submitter =
        Submitter { store, puzzle, options, cancellation: CancellationToken::default(), announce };
    loop {
        let submission_report = submitter.send(submission.clone());
        notice::print_all(&submission_report.notices, puzzle);
        match submission_report.outcome {
            SubmissionOutcome::NotSent(BlockReason::Cooldown(end)) if options.wait => {
                wait::wait_until(end, "the cooldown ends")?;
            }
            _ => return Ok(submission_report),
        }
    }
}
