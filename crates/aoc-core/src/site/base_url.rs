//! The base URL of all requests. The cookie is sent only over HTTPS or to a loopback address.

use std::net::IpAddr;

use anyhow::{Context, Result, ensure};
use reqwest::Url;

use crate::settings::read_variable;

/// A base URL that is validated as safe for the cookie.
pub struct BaseUrl(Url);

impl BaseUrl {
    /// `AOC_BASE_URL`, or else the real site.
    pub fn from_env() -> Result<Self> {
        Self::parse(read_variable("AOC_BASE_URL")?.as_deref().unwrap_or("https://adventofcode.com"))
    }

    fn parse(text: &str) -> Result<Self> {
        let address = Self(text.parse().context("AOC_BASE_URL is not a URL")?);
        let scheme = address.0.scheme();
        ensure!(
            scheme == "https" || (scheme == "http" && address.is_loopback()),
            "AOC_BASE_URL must be https or a loopback address, to keep the cookie private"
        );
        Ok(address)
    }

    /// Whether the host is a loopback address.
    pub fn is_loopback(&self) -> bool {
        let host = self.0.host_str().unwrap_or_default().trim_matches(['[', ']']);
        host == "localhost" || host.parse().is_ok_and(|ip: IpAddr| ip.is_loopback())
    }

    /// Whether requests are encrypted.
    pub fn is_https(&self) -> bool {
        self.0.scheme() == "https"
    }

    /// Reads a variable that applies only on loopback, so that it can never affect the real site.
    pub fn read_test_variable(&self, name: &str) -> Result<Option<String>> {
        if self.is_loopback() { read_variable(name) } else { Ok(None) }
    }

    /// The full URL of `path`, which starts with `/`.
    pub fn join(&self, path: &str) -> String {
        format!("{}{path}", self.0.as_str().trim_end_matches('/'))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_https_and_loopback_are_allowed() {
        for allowed in
            ["https://example.com", "http://localhost:1", "http://127.0.0.2", "http://[::1]:1/"]
        {
            assert!(BaseUrl::parse(allowed).is_ok(), "{allowed}");
        }
        for rejected in [
            "http://example.com",
            "http://localhost.example.com",
            "http://127.0.0.1@example.com",
            "ftp://localhost",
            "localhost:8080",
        ] {
            assert!(BaseUrl::parse(rejected).is_err(), "{rejected}");
        }
    }
}
