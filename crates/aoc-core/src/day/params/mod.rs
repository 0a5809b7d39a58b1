//! Named parameters that an example or `--param` may override.

mod usage;

use std::{
    collections::BTreeSet,
    fmt::Display,
    str::FromStr,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use anyhow::{Result, anyhow, bail};

use crate::text::quote_excerpt;
pub use usage::Defaults;
use usage::ParamUsage;

/// Values that differ between an example and the real puzzle, or that a user wants to vary.
///
/// A `solution!` day reads them through [`Input::param`](crate::Input::param). A day that
/// implements the trait declares its keys in [`Solution::PARAMS`](crate::Solution::PARAMS). Both
/// pass the real puzzle's value as the default.
///
/// ```
/// let mut params = aoc_core::Params::new(&["row"]);
/// assert_eq!(params.get("row", 2_000_000)?, 2_000_000);
/// params.set("row", "10")?;
/// assert_eq!(params.get("row", 2_000_000)?, 10);
///
/// let unknown = params.set("col", "3").unwrap_err();
/// assert_eq!(unknown.to_string(), "unknown parameter `col`; expected one of: row");
/// # anyhow::Ok(())
/// ```
#[derive(Clone, Debug)]
pub struct Params {
    keys: &'static [&'static str],
    /// If a key occurs several times, the last value applies.
    values: Vec<ParamValue>,
    is_for_example: bool,
    usage: Arc<Mutex<ParamUsage>>,
}

#[derive(Clone, Debug)]
struct ParamValue {
    key: String,
    value: String,
    is_from_example: bool,
}

impl Params {
    /// The `PARAMS` of a day made by [`solution!`](crate::solution), which lists no keys.
    pub const UNLISTED: &[&str] = &["*"];

    /// Parameters with these keys, all at their defaults.
    pub fn new(keys: &'static [&'static str]) -> Self {
        Self { keys, values: Vec::new(), is_for_example: false, usage: Arc::default() }
    }

    /// Sets a value. An unknown key is an error.
    pub fn set(&mut self, key: &str, value: &str) -> Result<()> {
        self.add_value(ParamValue { key: key.into(), value: value.into(), is_from_example: false })
    }

    /// Returns the value of `key`, or `default` if it is not set.
    pub fn get<T: FromStr<Err: Display> + Display>(&self, key: &str, default: T) -> Result<T> {
        if self.keys == Self::UNLISTED {
            self.lock_usage().requested_keys.insert(key.to_owned());
        } else if !self.keys.contains(&key) {
            bail!("unknown parameter {}; add it to the day's `PARAMS`", quote_excerpt(key));
        }
        let Some(ParamValue { value, .. }) = self.find_value(key) else {
            if self.is_for_example {
                self.lock_usage().defaults.add(key, &default);
            }
            return Ok(default);
        };
        value
            .parse()
            .map_err(|error| anyhow!("parameter {key} is {}: {error}", quote_excerpt(value)))
    }

    /// Returns and clears the keys that were requested. Only tracked for [`Params::UNLISTED`].
    pub fn take_requested_keys(&self) -> BTreeSet<String> {
        std::mem::take(&mut self.lock_usage().requested_keys)
    }

    /// Returns and clears the defaults that were used on an example.
    pub fn take_defaults(&self) -> Defaults {
        std::mem::take(&mut self.lock_usage().defaults)
    }

    pub(crate) fn for_example(keys: &'static [&'static str]) -> Self {
        Self { is_for_example: true, ..Self::new(keys) }
    }

    pub(crate) fn is_for_example(&self) -> bool {
        self.is_for_example
    }

    pub(crate) fn set_for_example(&mut self, key: &str, value: &str) -> Result<()> {
        self.add_value(ParamValue { key: key.into(), value: value.into(), is_from_example: true })
    }

    /// Fails if an example sets a key that looks like a typo.
    pub(crate) fn check_for_typos(&self) -> Result<()> {
        let of_example = self.values.iter().filter(|param| param.is_from_example);
        let set_by_example: Vec<_> = of_example.map(|param| param.key.as_str()).collect();
        self.lock_usage().check_for_typos(&set_by_example)
    }

    fn add_value(&mut self, param: ParamValue) -> Result<()> {
        let key = quote_excerpt(&param.key);
        match self.keys {
            keys if keys == Self::UNLISTED || keys.contains(&&*param.key) => {}
            [] => bail!("unknown parameter {key}; this day has none, until you add `PARAMS` to it"),
            keys => bail!("unknown parameter {key}; expected one of: {}", keys.join(", ")),
        }
        self.values.push(param);
        Ok(())
    }

    fn find_value(&self, key: &str) -> Option<&ParamValue> {
        self.values.iter().rfind(|param| param.key == key)
    }

    fn lock_usage(&self) -> MutexGuard<'_, ParamUsage> {
        self.usage.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
