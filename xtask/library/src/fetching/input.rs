//! Downloads inputs, and verifies that a stored input belongs to the current cookie.

use std::fs::File;

use anyhow::{Context, Result, ensure};
use aoc_core::{
    Puzzle, input,
    record::{InputId, Record, RecordWriter, SiteInput},
    site::{Client, get_cache_directory},
    store::{self, Store},
    text::format_count,
};

use crate::{
    notice::Notice,
    output::{format_xtask_command, print_line},
    paths::create_backup,
    store_queries,
};

/// Downloads and stores the input, unless it exists and `force` is not set. Returns the size in
/// bytes if it was downloaded. A file with different contents is backed up.
pub fn download(
    client: &Client,
    store: &Store,
    puzzle: Puzzle,
    force: bool,
    notices: &mut Vec<Notice>,
) -> Result<Option<usize>> {
    let _lock = acquire_lock()?;
    if !force && store_queries::has_input(store, puzzle)? {
        return Ok(None);
    }
    let (body, text) = fetch_input(client, store, puzzle)?;
    record_site_input(client, store, puzzle, &text)?;
    let path = store.input_path(puzzle);
    if store_queries::has_input(store, puzzle)? && !input::load(&path).is_ok_and(|old| old == text)
    {
        // A name that ends in `.txt` would be treated as an additional input.
        let kept = create_backup(&path, |number| path.with_extension(format!("txt.old{number}")))?;
        notices.push(Notice::InputBackedUp(kept));
    }
    store::write_atomically(&path, &body)?;
    Ok(Some(body.len()))
}

/// Verifies which input the site returns for this cookie, unless that is cached. A stored file is
/// not modified. It is an error if the site returned a different input before, since the record
/// then belongs to another account. Call this before submitting, or before recording a page's
/// answers.
pub fn verify_site_input(
    client: &Client,
    store: &Store,
    puzzle: Puzzle,
    notices: &mut Vec<Notice>,
) -> Result<()> {
    let _lock = acquire_lock()?;
    let recorded = SiteInput::load(&store.record_path(puzzle))?;
    if let Some(recorded) = &recorded
        && client.get_verification_marker_path(&recorded.input)?.exists()
    {
        return Ok(());
    }
    let (body, text) = fetch_input(client, store, puzzle)?;
    ensure!(
        recorded.is_none_or(|recorded| recorded.input == InputId::from_text(&text)),
        "the cookie from {} gets a new input for {puzzle}. The site gave another input before, \
         so nothing was sent or recorded. To continue with this cookie's account, download its \
         input with `{} --force`. To continue with the earlier input, use the cookie of the \
         account that it came from",
        client.cookie_origin(),
        format_xtask_command("fetch", puzzle)
    );
    record_site_input(client, store, puzzle, &text)?;
    if !store_queries::has_input(store, puzzle)? {
        store::write_atomically(&store.input_path(puzzle), &body)?;
        notices.push(Notice::FetchedInput(store.input_path(puzzle)));
    }
    Ok(())
}

/// Records that the site returned `text` for the client's cookie.
fn record_site_input(client: &Client, store: &Store, puzzle: Puzzle, text: &str) -> Result<()> {
    SiteInput::save(&store.record_path(puzzle), text)?;
    store::write_atomically(&client.get_verification_marker_path(&InputId::from_text(text))?, b"")
}

/// Serializes concurrent commands, so that only the first one downloads.
fn acquire_lock() -> Result<File> {
    store::lock(&get_cache_directory()?.join("fetch.lock"))
}

/// Downloads the input's bytes and text. On the first download, the verdicts of a differing stored
/// file are copied to it, if they belong to this account.
fn fetch_input(client: &Client, store: &Store, puzzle: Puzzle) -> Result<(Vec<u8>, String)> {
    let is_first_time = !store_queries::has_site_input_hash(store, puzzle)?;
    let body = client.fetch_input(puzzle).with_context(|| format!("cannot fetch {puzzle}"))?;
    let text = input::read(&body[..])?;
    if is_first_time
        && let Ok(stored) = store_queries::load_input(store, puzzle)
        && stored != text
    {
        let record = store.record_path(puzzle);
        let history = Record::open(&record, &stored)?;
        if belongs_to_account(client, puzzle, &history)? {
            RecordWriter::open(&record, &text)?.merge_from(&history)?;
        }
    }
    Ok((body, text))
}

/// Whether the page shows one of the accepted answers in `history`, and none that differs.
fn belongs_to_account(client: &Client, puzzle: Puzzle, history: &Record) -> Result<bool> {
    if puzzle.parts().iter().all(|&part| history.accepted(part).is_none()) {
        return Ok(false);
    }
    let mut shown = super::fetch_page(client, puzzle)?.accepted;
    shown.retain(|(part, _)| history.accepted(*part).is_some());
    Ok(!shown.is_empty() && shown.iter().all(|(part, answer)| history.accepts(*part, answer)))
}

/// Says whether the input was `saved`, with that many bytes.
pub fn print_download_result(store: &Store, puzzle: Puzzle, saved: Option<usize>) {
    let path = store.input_path(puzzle);
    match saved {
        Some(bytes) => {
            print_line(format_args!("Saved {} ({}).", path.display(), format_count(bytes, "byte")))
        }
        None => print_line(format_args!("{} is already stored.", path.display())),
    }
}
