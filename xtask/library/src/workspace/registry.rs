//! The runner's list of days. A list with anything but entries in it can be read, but not edited.

use anyhow::{Result, bail};
use aoc_core::{Puzzle, Year};

use super::rust_list::RustList;

const ENTRY_START: &str = "Entry::new::<";

/// The source of the runner's `registry.rs`.
pub struct Registry {
    list: RustList,
    entries: Vec<RegistryEntry>,
}

/// Such as `Entry::new::<day09::Day09>(2022, 9)`.
pub struct RegistryEntry {
    pub puzzle: Puzzle,
    /// Such as `day09::Day09`.
    pub solution: String,
}

impl RegistryEntry {
    fn parse(code: &str) -> Option<Self> {
        let (solution, date) = code.strip_prefix(ENTRY_START)?.split_once(">(")?;
        let (year, day) = date.strip_suffix(')')?.trim_end_matches(',').split_once(',')?;
        let puzzle = Puzzle::new(year.parse().ok()?, day.parse().ok()?).ok()?;
        Some(Self { puzzle, solution: solution.to_owned() })
    }

    /// The crate name, as Rust code spells it.
    pub fn crate_name(&self) -> &str {
        self.solution.split("::").next().unwrap_or_default()
    }

    fn has_short_name(&self) -> bool {
        self.crate_name() == format!("day{:02}", self.puzzle.day())
    }
}

impl Registry {
    /// It is an error only if there is no list at all.
    pub fn parse(source: String) -> Result<Self> {
        let list = RustList::parse(&source, "DAYS")?;
        let mut entries = Vec::new();
        for item in &list.items {
            // An attribute may come first.
            let code = item.format_code();
            if let Some(start) = code.find(ENTRY_START) {
                entries.extend(RegistryEntry::parse(&code[start..]));
            }
        }
        Ok(Self { list, entries })
    }

    /// Fails unless the list contains nothing but entries, so that an edit is sure to be right.
    pub fn ensure_editable(self) -> Result<Self> {
        if let Some(unsupported) =
            self.list.items.iter().find(|item| RegistryEntry::parse(&item.format_code()).is_none())
        {
            let line = 1 + self.list.source()[..unsupported.range.start].matches('\n').count();
            bail!("line {line} must have the form `Entry::new::<day09::Day09>(2022, 9),`");
        }
        Ok(self)
    }

    /// In the file's order.
    pub fn entries(&self) -> &[RegistryEntry] {
        &self.entries
    }

    /// Whether a new crate for `puzzle` goes without the year in its name. The short names belong
    /// to the year that has most of them, or else to the default year.
    pub fn allows_short_name(&self, puzzle: Puzzle, default: Year) -> bool {
        let short = || self.entries.iter().filter(|entry| entry.has_short_name());
        // The default year wins a tie.
        let claim = |&year: &Year| {
            (short().filter(|entry| entry.puzzle.year() == year).count(), year == default)
        };
        let owner = short().map(|entry| entry.puzzle.year()).max_by_key(claim).unwrap_or(default);
        let name = format!("day{:02}", puzzle.day());
        owner == puzzle.year() && self.entries.iter().all(|entry| entry.crate_name() != name)
    }

    /// The source of an editable registry, with an entry for `puzzle`, in order.
    pub fn insert_entry(&self, puzzle: Puzzle, solution: &str) -> String {
        if self.entries.iter().any(|entry| entry.puzzle == puzzle) {
            return self.list.source().to_owned();
        }
        let line = format!("    {ENTRY_START}{solution}>({}, {}),", puzzle.year(), puzzle.day());
        self.list.insert_lines(self.entries.iter().position(|entry| entry.puzzle > puzzle), &line)
    }

    /// The source of an editable registry, with no entry for `puzzle`.
    pub fn remove_entry(&self, puzzle: Puzzle) -> String {
        let pairs = self.entries.iter().zip(&self.list.items);
        let items = pairs.filter(|(entry, _)| entry.puzzle == puzzle).map(|(_, item)| item);
        self.list.remove_items(&items.collect::<Vec<_>>())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const START: &str = "pub const DAYS: &[Listing] = &[";
    const NINE: &str = "Entry::new::<day09::Day09>(2022, 9)";

    fn registry(list: &str) -> Result<Registry> {
        Registry::parse(format!("{START}{list}"))
    }

    #[test]
    fn short_crate_names_belong_to_one_year() {
        let (old, new) = (Puzzle::of(2999, 2), Puzzle::of(2022, 2));
        let taken = registry("Entry::new::<day01::Day01>(2999, 1),\n];\n").unwrap();
        assert!(taken.allows_short_name(old, new.year()));
        assert!(!taken.allows_short_name(new, new.year()));
        assert!(!taken.allows_short_name(Puzzle::of(2022, 1), new.year()));
        let free = registry("Entry::new::<day01_2999::Day01>(2999, 1)];").unwrap();
        assert!(
            free.allows_short_name(new, new.year()) && !free.allows_short_name(old, new.year())
        );
    }

    #[test]
    fn lines_are_added_in_order_with_files_line_endings() {
        let later = format!("    {NINE},\r\n];\r\n");
        let added = registry(&format!("\r\n{later}"))
            .unwrap()
            .insert_entry(Puzzle::of(2015, 10), "day10_2015::Day10");
        assert_eq!(
            added,
            format!("{START}\r\n    Entry::new::<day10_2015::Day10>(2015, 10),\r\n{later}")
        );
    }

    #[test]
    fn manually_edited_registry_supports_insert_and_remove() {
        let days = |source: &str| -> Vec<u8> {
            let registry = Registry::parse(source.to_owned()).unwrap();
            registry.entries.iter().map(|entry| entry.puzzle.day().into()).collect()
        };
        for list in [
            format!("\n    {NINE}\n];"),
            format!("{NINE}];"),
            format!("\n    {NINE} // é, the last ];\n];"),
            format!("\n/*\n    Entry::new::<day12::Day12>(2022, 12), /* ]; */\n*/ {NINE},\n];"),
            "\n    Entry::new::<day09::Day09>(\n        2022,\n        9,\n    ),\n];".to_owned(),
        ] {
            let registry = registry(&list).unwrap().ensure_editable().unwrap();
            assert_eq!(
                days(&registry.insert_entry(Puzzle::of(2022, 10), "day10::Day10")),
                [9, 10],
                "{list}"
            );
            assert_eq!(
                days(&registry.insert_entry(Puzzle::of(2022, 8), "day08::Day08")),
                [8, 9],
                "{list}"
            );
            assert_eq!(days(&registry.remove_entry(Puzzle::of(2022, 9))), [0; 0], "{list}");
        }
        for list in [format!("#[cfg(x)] {NINE},];"), format!("{NINE} {NINE}];"), "mine(),];".into()]
        {
            assert!(registry(&list).unwrap().ensure_editable().is_err(), "{list}");
        }
        assert_eq!(days(&format!("{START}#[cfg(x)] {NINE},];")), [9]);
    }
}
