//! Detects a mistyped `--param` key for a day that declares no keys.

use std::collections::BTreeSet;

use anyhow::{Result, bail};

use crate::{ParamOverride, PartRun};

/// Fails if one of `params` was requested by none of `part_runs`.
pub fn validate_param_keys(params: &[ParamOverride], part_runs: &[PartRun]) -> Result<()> {
    // A failed part may have stopped before requesting the key.
    if part_runs.iter().any(|part_run| part_run.result.error().is_some()) {
        return Ok(());
    }
    let requested_keys: BTreeSet<_> =
        part_runs.iter().flat_map(|part_run| part_run.requested_keys.clone()).collect();
    let Some(ParamOverride { key, .. }) =
        params.iter().find(|setting| !requested_keys.contains(&setting.key))
    else {
        return Ok(());
    };
    let requested_keys: Vec<_> = requested_keys.into_iter().collect();
    let list =
        if requested_keys.is_empty() { "none".to_owned() } else { requested_keys.join(", ") };
    bail!("unknown parameter `{key}`; the parts that ran requested: {list}")
}
