//! Tracks which parameters a part requests, to diagnose a failing example.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
};

use anyhow::{Result, bail};
use serde::{Deserialize, Serialize};

use crate::text::quote_excerpt;

/// The keys and the defaults that a part has used.
#[derive(Debug, Default)]
pub struct ParamUsage {
    /// Only tracked for a day that declares no keys, where nothing else would detect a typo.
    pub requested_keys: BTreeSet<String>,
    /// Only tracked on an example.
    pub defaults: Defaults,
}

impl ParamUsage {
    /// Fails if the part used one key's default while the example sets another key that was never
    /// requested. Either condition alone is valid, since a key may be for the other part.
    pub fn check_for_typos(&self, set_by_example: &[&str]) -> Result<()> {
        let unread = set_by_example.iter().find(|&&key| !self.requested_keys.contains(key));
        let defaulted = self.defaults.0.keys().find(|&key| self.requested_keys.contains(key));
        if let (Some(unread), Some(defaulted)) = (unread, defaulted) {
            let unread = quote_excerpt(unread);
            let defaulted = quote_excerpt(defaulted);
            bail!(
                "the example sets the parameter {unread}, but the part requests {defaulted}; \
                 correct the key or, if both are right, set {defaulted} in the example too"
            );
        }
        Ok(())
    }
}

/// The parameters that used their default on an example, which is a likely cause of a failure. It
/// is displayed as `wires was 1000, the default`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Defaults(BTreeMap<String, String>);

impl Defaults {
    /// Records that `key` used the default `value`.
    pub fn add(&mut self, key: &str, value: &dyn fmt::Display) {
        self.0.insert(key.to_owned(), value.to_string());
    }

    /// Formats the call that sets these keys, such as `.params(&[("wires", "…")])`.
    pub fn format_params_call(&self) -> String {
        let pairs: Vec<_> = self.0.keys().map(|key| format!("({key:?}, \"…\")")).collect();
        format!(".params(&[{}])", pairs.join(", "))
    }

    /// Whether no parameter used its default.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl fmt::Display for Defaults {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut clauses = Vec::new();
        for (key, value) in &self.0 {
            clauses.push(format!("{key} was {value}, the default"));
        }
        f.write_str(&clauses.join("; "))
    }
}
