//! Downloads and saves a puzzle's description, and records the answers that its page shows.

use anyhow::Result;
use aoc_core::{
    Part, Puzzle,
    record::{RecordWriter, Verdict},
    site::{Client, get_cache_directory},
    store::{self, Store},
};

use crate::{
    fetching,
    notice::Notice,
    paths::create_backup,
    puzzle::{Description, Page},
    store_queries,
    workspace::example_insertion,
};

/// A puzzle's description, with the notices from loading it.
pub struct Reading {
    pub description: Description,
    /// Whether it was downloaded by this call.
    pub is_from_site: bool,
    pub notices: Vec<Notice>,
}

/// Returns the saved description if it is complete, or else downloads it. A newly available part 2
/// example is added to the day. Nothing is printed.
pub fn load_or_fetch_description(store: &Store, puzzle: Puzzle, force: bool) -> Result<Reading> {
    let mut notices = Vec::new();
    let usable_copy = || if force { Ok(None) } else { load_complete_description(store, puzzle) };
    if let Some(description) = usable_copy()? {
        return Ok(Reading { description, is_from_site: false, notices });
    }
    // Serializes concurrent commands, so that only the first one downloads.
    let _lock = store::lock(&get_cache_directory()?.join("read.lock"))?;
    if let Some(description) = usable_copy()? {
        return Ok(Reading { description, is_from_site: false, notices });
    }

    let parts_before =
        store_queries::load_description(store, puzzle)?.map_or(0, |saved| saved.list_parts().len());
    let mut client = fetching::connect_with_notices(&mut notices)?;
    let is_after_star = !force && parts_before == 1;
    if is_after_star {
        client = client.without_throttle();
    }
    let description = download(&client, store, puzzle, &mut notices)?;
    if parts_before < 2 && description.list_parts().len() > 1 && puzzle.parts().len() > 1 {
        notices.extend(example_insertion::insert_or_suggest_part_two(
            store,
            puzzle,
            &description,
            parts_before == 1,
        ));
    }
    Ok(Reading { description, is_from_site: true, notices })
}

/// Returns the saved description, unless part 2 has unlocked since. The last day's page also gains
/// text after part 1.
fn load_complete_description(store: &Store, puzzle: Puzzle) -> Result<Option<Description>> {
    let Some(saved) = store_queries::load_description(store, puzzle)? else { return Ok(None) };
    let is_complete = saved.list_parts().len() > 1
        || !store_queries::list_starred_parts(store, puzzle)?.contains(&Part::One);
    Ok(is_complete.then_some(saved))
}

/// Saves the puzzle's page, and records the answers that it shows as accepted.
pub fn download(
    client: &Client,
    store: &Store,
    puzzle: Puzzle,
    notices: &mut Vec<Notice>,
) -> Result<Description> {
    // An unreadable saved copy should be reported before the request.
    store_queries::load_description(store, puzzle)?;
    let Page { mut description, accepted } = fetching::fetch_page(client, puzzle)?;
    // The answers are recorded first, because a saved copy prevents another download.
    record(store, puzzle, &accepted, notices)?;
    if let Some(older) = store_queries::load_description(store, puzzle)? {
        description = description.with_notes_from(&older);
        if description.is_missing_lines_of(&older) {
            let saved = store.description_path(puzzle);
            let kept =
                create_backup(&saved, |number| saved.with_extension(format!("old{number}.md")))?;
            notices.push(Notice::DescriptionBackedUp(kept));
        }
    }
    store::write_text(&store.description_path(puzzle), description.markdown())?;
    Ok(description)
}

/// Records the `accepted` answers, and removes all pending attempts, which the page resolves.
fn record(
    store: &Store,
    puzzle: Puzzle,
    accepted: &[(Part, String)],
    notices: &mut Vec<Notice>,
) -> Result<()> {
    // A page with no answers still resolves attempts, and replaces the saved copy.
    if !accepted.is_empty() || store_queries::has_site_input_hash(store, puzzle).unwrap_or(false) {
        let client = fetching::connect_with_notices(notices)?.without_throttle();
        fetching::input::verify_site_input(&client, store, puzzle, notices)?;
        if store_queries::has_modified_input(store, puzzle) {
            notices.push(Notice::ModifiedInput(store.input_path(puzzle)));
        }
    }
    let record_writer = store_queries::open_record_writer(store, puzzle);
    // With nothing to record, an unreadable input or a corrupt record needn't keep the user from
    // the puzzle.
    if accepted.is_empty() && record_writer.is_err() {
        return Ok(());
    }
    let mut record_writer = record_writer?;
    add_accepted(&mut record_writer, puzzle, accepted, notices)?;
    for part in [Part::One, Part::Two] {
        for answer in record_writer.record().load_pending_answers(part)? {
            if !accepted.contains(&(part, answer.clone())) {
                notices.push(Notice::NotAccepted(part, answer.clone()));
            }
            record_writer.end_attempt(part, &answer)?;
        }
    }
    Ok(())
}

fn add_accepted(
    record_writer: &mut RecordWriter,
    puzzle: Puzzle,
    accepted: &[(Part, String)],
    notices: &mut Vec<Notice>,
) -> Result<()> {
    for (part, answer) in accepted {
        match record_writer.record().accepted(*part) {
            None => {
                record_writer.add_verdict(*part, answer, Verdict::Right)?;
                notices.push(Notice::Recorded(*part, answer.clone()));
            }
            Some(recorded) if recorded == answer || !puzzle.parts().contains(part) => {}
            Some(recorded) => {
                notices.push(Notice::AnswerMismatch {
                    part: *part,
                    shown: answer.clone(),
                    recorded: recorded.to_owned(),
                });
                break;
            }
        }
    }
    Ok(())
}
