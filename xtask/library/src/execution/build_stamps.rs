//! Detects stale artifacts that cargo considers fresh.
//!
//! Cargo rebuilds only for a file that is newer than its last build, so it ignores `mv lib.rs.bak
//! lib.rs`. Therefore each artifact gets a stamp file with the hashes of its sources. When cargo
//! reuses an artifact, those hashes must still match.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
    time::SystemTime,
};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::snapshot::{Snapshot, read_contents};

/// A library, a binary, a build script, or what a build script has generated.
pub struct BuildArtifact {
    /// Cargo's id for its package.
    pub package: String,
    pub output: PathBuf,
    /// A value that changes whenever any cargo process rebuilds the artifact.
    pub edition: String,
    /// Whether this build compiled it, as opposed to reusing it.
    pub is_new: bool,
}

/// Whether a reused artifact matches its sources.
pub enum Freshness {
    Current,
    /// A source has changed in a way that cargo doesn't see.
    Stale,
    /// Another cargo process built it, so its sources are unknown.
    Unknown,
}

/// The directory that contains a workspace's stamps.
pub struct Stamps(pub PathBuf);

#[derive(Serialize, Deserialize)]
struct Stamp {
    edition: String,
    /// The digest of each file.
    sources: BTreeMap<PathBuf, String>,
}

impl Stamps {
    /// Writes a stamp for each new one of `artifacts`, with the hashes of `files` in `snapshot`.
    pub fn write(
        &self,
        artifacts: &[BuildArtifact],
        files: &BTreeSet<PathBuf>,
        snapshot: &Snapshot,
    ) -> Result<()> {
        let mut sources = BTreeMap::new();
        for file in files {
            sources
                .insert(file.clone(), compute_digest(snapshot.contents(file).unwrap_or_default()));
        }
        fs::create_dir_all(&self.0)?;
        for artifact in artifacts.iter().filter(|artifact| artifact.is_new) {
            let stamp = Stamp { edition: artifact.edition.clone(), sources: sources.clone() };
            let path = self.path(artifact);
            fs::write(&path, serde_json::to_vec(&stamp)?)
                .with_context(|| format!("cannot write {}", path.display()))?;
        }
        Ok(())
    }

    /// Compares the artifact's stamp with the files as they are now.
    pub fn check_freshness(&self, artifact: &BuildArtifact) -> Freshness {
        let Some(stamp) = self.load(artifact) else { return Freshness::Unknown };
        let stamped = read_mtime(&self.path(artifact));
        for (file, old_digest) in &stamp.sources {
            // Cargo detects a newer file. It reused the artifact, so that file belongs to another
            // crate.
            let is_newer = read_mtime(file) > stamped;
            if !is_newer && compute_digest(&read_contents(file).unwrap_or_default()) != *old_digest
            {
                return Freshness::Stale;
            }
        }
        Freshness::Current
    }

    /// Deletes the artifact's stamp, if it has one.
    pub fn remove(&self, artifact: &BuildArtifact) {
        let _ = fs::remove_file(self.path(artifact));
    }

    fn load(&self, artifact: &BuildArtifact) -> Option<Stamp> {
        let stamp: Stamp = serde_json::from_slice(&fs::read(self.path(artifact)).ok()?).ok()?;
        (stamp.edition == artifact.edition).then_some(stamp)
    }

    fn path(&self, artifact: &BuildArtifact) -> PathBuf {
        self.0.join(compute_digest(artifact.output.as_os_str().as_encoded_bytes()))
    }
}

/// Returns the modification time of `path`, or `None` if it is missing.
pub fn read_mtime(path: &Path) -> Option<SystemTime> {
    path.metadata().ok()?.modified().ok()
}

fn compute_digest(bytes: &[u8]) -> String {
    format!("{:.32x}", Sha256::digest(bytes))
}
