//! Selects a leaderboard, and saves the selection. A shared link's key is never printed.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use aoc_core::{
    Year,
    site::{get_cache_directory, is_token},
    store::{lock, write_atomically},
};
use serde::{Deserialize, Serialize};
use url::Url;

const INVALID_BOARD_MESSAGE: &str = "expected a leaderboard's id, or its link: \
    https://adventofcode.com/YEAR/leaderboard/private/view/ID";

/// Has no `Debug`, so that its key can't be printed by accident.
pub struct BoardSelection {
    pub id: u64,
    pub year: Year,
    key: Option<String>,
    /// The year from a link, if it differs from the default year and so must be saved.
    linked_year: Option<Year>,
}

/// The last board, and the key of each that had one.
#[derive(Default, Serialize, Deserialize)]
struct SavedSelection {
    id: u64,
    key: Option<String>,
    year: Option<u16>,
    #[serde(default)]
    earlier_keys: BTreeMap<u64, String>,
}

impl SavedSelection {
    /// Takes the writer's lock, because not every Windows file system can replace an open file.
    fn load() -> Option<Self> {
        let path = get_selection_path().ok()?;
        let _lock = lock(&path.with_extension("lock")).ok()?;
        Self::read(&path)
    }

    /// Returns `None` for a missing or corrupt file.
    fn read(path: &Path) -> Option<Self> {
        let mut saved: Self = serde_json::from_slice(&fs::read(path).ok()?).ok()?;
        if let Some(key) = &saved.key {
            saved.earlier_keys.insert(saved.id, key.clone());
        }
        Some(saved)
    }
}

impl BoardSelection {
    /// The board that `named` names, or else the last one. `year` is `given_year`, or the default.
    pub fn resolve(named: Option<&str>, given_year: Option<Year>, year: Year) -> Result<Self> {
        let saved = SavedSelection::load();
        let mut board = match named.map(str::trim) {
            None => {
                let hint = "name a leaderboard the first time, by its id or its link";
                Self::from_saved(saved.as_ref().context(hint)?, year)
            }
            Some(text) => match text.parse() {
                Ok(id) => Self { id, year, key: None, linked_year: None },
                Err(_) => Self::from_link(text, year).context(INVALID_BOARD_MESSAGE)?,
            },
        };
        if board.key.is_none()
            && let Some(mut saved) = saved
        {
            board.key = saved.earlier_keys.remove(&board.id);
        }
        ensure!(
            board.key().is_none_or(is_token),
            "the link's key should be letters and digits; copy the link again"
        );
        board.year = given_year.unwrap_or(board.year);
        Ok(board)
    }

    /// The key, if the board came from a shared link.
    pub fn key(&self) -> Option<&str> {
        self.key.as_deref()
    }

    /// Makes this the last board, in a file that only its owner can read.
    pub fn save(&self) -> Result<()> {
        let path = get_selection_path()?;
        let _lock = lock(&path.with_extension("lock"))?;
        let earlier_keys = SavedSelection::read(&path).unwrap_or_default().earlier_keys;
        if !path.exists() {
            write_atomically(&path, b"")?;
        }
        #[cfg(unix)]
        fs::set_permissions(&path, std::os::unix::fs::PermissionsExt::from_mode(0o600))?;
        let year = self.linked_year.map(u16::from);
        let saved = SavedSelection { id: self.id, key: self.key.clone(), year, earlier_keys };
        write_atomically(&path, &serde_json::to_vec(&saved)?)
    }

    fn from_saved(saved: &SavedSelection, default: Year) -> Self {
        let linked_year = saved.year.and_then(|year| year.to_string().parse().ok());
        let year = linked_year.unwrap_or(default);
        Self { id: saved.id, year, key: saved.key.clone(), linked_year }
    }

    /// The link's host is ignored, so that a request can only go to the site.
    fn from_link(link: &str, default: Year) -> Option<Self> {
        let url = Url::parse(link).or_else(|_| Url::parse(&format!("https://{link}"))).ok()?;
        let path: Vec<_> = url.path().trim_matches('/').split('/').collect();
        let [year, "leaderboard", "private", "view", id] = path[..] else { return None };
        let year = year.parse().ok()?;
        let id = id.trim_end_matches(".json").parse().ok()?;
        let key = url.query_pairs().find(|(name, _)| name == "view_key");
        let key = key.map(|(_, key)| key.into_owned());
        Some(Self { id, year, key, linked_year: (year != default).then_some(year) })
    }
}

fn get_selection_path() -> Result<PathBuf> {
    Ok(get_cache_directory()?.join("last-leaderboard.json"))
}
