//! Converts any git remote address to a URL, which cargo requires.
//!
//! No error here quotes the address, since it may contain a token.

use std::path::Path;

use anyhow::{Context, Result, bail};
use url::Url;

use crate::git;

const INVALID_URL_MESSAGE: &str =
    "expected the engine's address as a URL, as `user@host:path`, or as an existing directory";

/// The address after git's `insteadOf` settings. This asks no server.
pub fn apply_url_rewrites(address: &str, repository: &Path) -> String {
    let rewritten = git::run(repository, &["ls-remote", "--get-url", "--", address]);
    rewritten.unwrap_or_else(|_| address.to_owned())
}

/// The URL of the same repository, with no password or token in it. A path starts at `base`.
pub fn normalize_url(address: &str, base: &Path) -> Result<Url> {
    let scp_like = address.split_once(':').filter(|(host, path)| {
        let is_path = host.len() < 2 || host.contains(['/', '\\']);
        !is_path && !path.contains('@')
    });
    let mut url = if address.contains("://") {
        Url::parse(address).ok().context(INVALID_URL_MESSAGE)?
    } else if let Some((host, path)) = scp_like {
        resolve_ssh_url(host, path, base)?
    } else {
        let directory = base.join(address).canonicalize().ok().context(INVALID_URL_MESSAGE)?;
        Url::from_file_path(directory).ok().context(INVALID_URL_MESSAGE)?
    };
    // These only fail for a URL without a user. Over HTTPS, the user name may be the token.
    let _ = url.set_password(None);
    if !url.scheme().contains("ssh") {
        let _ = url.set_username("");
    }
    url.set_query(None);
    url.set_fragment(None);
    Ok(url)
}

/// A URL's path starts at the server's root, but that of `host:path` starts in the home directory,
/// which GitHub doesn't have. So this asks the server which URL gives the same commits.
fn resolve_ssh_url(host: &str, path: &str, base: &Path) -> Result<Url> {
    let url =
        |path: &str| Url::parse(&format!("ssh://{host}/{path}")).ok().context(INVALID_URL_MESSAGE);
    if path.starts_with(['/', '~']) {
        return url(path.trim_start_matches('/'));
    }
    let commits = |address: &str| git::run(base, &["ls-remote", "--", address, "HEAD"]);
    let meant = commits(&format!("{host}:{path}"));
    let meant =
        meant.context("cannot reach the engine over SSH; --engine names another address")?;
    for candidate in [url(&format!("~/{path}"))?, url(path)?] {
        if commits(candidate.as_str()).is_ok_and(|commits| commits == meant) {
            return Ok(candidate);
        }
    }
    bail!("cargo needs the engine's address as a URL; pass --engine ssh://USER@HOST/FULL/PATH")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn address_becomes_url_with_no_secret_in_it() {
        for (address, expected) in [
            ("git@example.com:/srv/advent.git", "ssh://git@example.com/srv/advent.git"),
            ("me@example.com:~/advent.git", "ssh://me@example.com/~/advent.git"),
            ("ssh://git:secret@example.com:22/a", "ssh://git@example.com:22/a"),
            ("https://sam:secret@example.com/a", "https://example.com/a"),
            ("https://secret@example.com/a?token=secret", "https://example.com/a"),
        ] {
            assert_eq!(normalize_url(address, Path::new(".")).unwrap().as_str(), expected);
        }
        let unreadable =
            normalize_url("sam:secret@example.com:a b/../c", Path::new(".")).unwrap_err();
        assert!(!format!("{unreadable:#}").contains("secret"), "{unreadable:#}");
    }
}
