//! Sends one HTTP request with throttling, timeouts and a size limit, and without retries.

use std::{
    error,
    io::{self, Read},
    time::Duration,
};

use anyhow::{Context, Error, Result, anyhow};
use percent_encoding::{AsciiSet, utf8_percent_encode};
use reqwest::{
    Method, StatusCode,
    blocking::{self, RequestBuilder},
    header::{CONTENT_TYPE, HeaderValue, LOCATION},
    redirect, retry,
};

use super::{
    base_url::BaseUrl,
    clock::Clock,
    contact::read_contact,
    throttle::{self, RequestPermit},
};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
const REQUEST_TIMEOUT: Duration = Duration::from_secs(20);
const MAX_RESPONSE_BYTES: u64 = 16 << 20;

/// An unauthenticated HTTP client for the site.
pub struct Connection {
    http: blocking::Client,
    base_url: BaseUrl,
    timeout: Duration,
    pub clock: Clock,
    /// The minimum time from the end of one request to the start of the next.
    pub min_interval: Duration,
}

/// A complete response, with any status.
pub struct Response {
    pub status: StatusCode,
    /// In lower case and without parameters, such as `text/plain`.
    pub media_type: Option<String>,
    /// The `Location` header without its query string, which may contain a leaderboard's key.
    pub location: Option<String>,
    pub body: Vec<u8>,
}

/// A transport error, and whether the request may be retried.
pub struct RequestError {
    pub cause: Error,
    pub may_have_arrived: bool,
    pub is_retryable: bool,
}

impl Connection {
    /// Reads `AOC_BASE_URL` and `AOC_CONTACT`. Sends nothing.
    pub fn from_env() -> Result<Self> {
        let base_url = BaseUrl::from_env()?;
        let agent = build_user_agent(env!("CARGO_PKG_REPOSITORY"), read_contact()?.as_deref())?;
        let for_tests =
            base_url.read_test_variable("AOC_TEST_TIMEOUT_MS")?.and_then(|ms| ms.parse().ok());
        let (connect_timeout, timeout) = match for_tests.map(Duration::from_millis) {
            None => (CONNECT_TIMEOUT, REQUEST_TIMEOUT),
            // A test shortens only one timeout, so that the two can't race on a busy machine.
            Some(short) if base_url.is_https() => (short, REQUEST_TIMEOUT),
            Some(short) => (CONNECT_TIMEOUT, short),
        };

        #[allow(
            deprecated,
            reason = "ring has no post-quantum key exchange, but builds far sooner"
        )]
        let provider = rustls::crypto::ring::default_provider();
        // This only fails if the program has chosen a provider already.
        let _ = provider.install_default();
        let mut http = blocking::Client::builder()
            .user_agent(agent)
            // This expires before the request timeout, which distinguishes a stalled handshake,
            // where nothing was sent, from a lost response.
            .connect_timeout(connect_timeout)
            .redirect(redirect::Policy::none())
            .retry(retry::never());
        if base_url.is_loopback() {
            // A proxy would send the cookie off this machine unencrypted.
            http = http.no_proxy();
        }
        if !base_url.is_https() {
            http = http.tls_certs_only([]);
        }
        let http = http.build().context(
            "cannot set up https; install this system's CA certificates, or name a file of them \
             in SSL_CERT_FILE",
        )?;
        Ok(Self {
            http,
            base_url,
            timeout,
            clock: Clock::from_env()?,
            min_interval: throttle::MIN_REQUEST_INTERVAL,
        })
    }

    /// A request for `path`, which starts with `/`.
    pub fn build_request(&self, method: Method, path: &str) -> RequestBuilder {
        self.http.request(method, self.base_url.join(path)).timeout(self.timeout)
    }

    /// Waits for the throttle, and then sends `request` once.
    pub fn send(&self, request: RequestBuilder) -> Result<Response, RequestError> {
        self.send_with_permit(self.acquire_permit().map_err(RequestError::before_send)?, request)
    }

    /// Blocks until the throttle permits a request.
    pub fn acquire_permit(&self) -> Result<RequestPermit> {
        throttle::acquire_permit(&self.clock, self.min_interval)
    }

    /// Sends `request` once, without any wait.
    pub fn send_with_permit(
        &self,
        permit: RequestPermit,
        request: RequestBuilder,
    ) -> Result<Response, RequestError> {
        let response = execute_request(request);
        permit.release(&self.clock);
        response
    }
}

/// Formats the User-Agent from the tool's version, the engine's `repository` and the user's
/// `contact`.
fn build_user_agent(repository: &str, contact: Option<&str>) -> Result<HeaderValue> {
    let mut agent = concat!("advent-runner/", env!("CARGO_PKG_VERSION")).to_owned();
    let mut addresses = vec![repository, contact.unwrap_or_default()];
    addresses.retain(|base_url| !base_url.is_empty());
    if !addresses.is_empty() {
        agent += &format!(" ({})", addresses.join("; "));
    }
    // A header value must be ASCII, so other characters are percent-encoded.
    let ascii = utf8_percent_encode(&agent, &AsciiSet::EMPTY).to_string();
    Ok(HeaderValue::try_from(ascii)?)
}

fn execute_request(request: RequestBuilder) -> Result<Response, RequestError> {
    let response = request.send().map_err(RequestError::from_request_error)?;
    let status = response.status();
    let media_type = response.headers().get(CONTENT_TYPE).map(|value| {
        let value = String::from_utf8_lossy(value.as_bytes());
        value.split(';').next().unwrap_or_default().trim().to_ascii_lowercase()
    });
    let location = response.headers().get(LOCATION).map(|value| {
        let value = String::from_utf8_lossy(value.as_bytes());
        value.split(['?', '#']).next().unwrap_or_default().to_owned()
    });
    let mut body = Vec::new();
    if let Err(error) = response.take(MAX_RESPONSE_BYTES + 1).read_to_end(&mut body) {
        // Only the error's kind is shown. Its text can hold the URL, and so a leaderboard's key.
        let cause = anyhow!("the response was truncated ({})", error.kind());
        return Err(RequestError { cause, may_have_arrived: true, is_retryable: true });
    }
    if body.len() as u64 > MAX_RESPONSE_BYTES {
        let cause = anyhow!(
            "the response is over {} MiB, too large to be the site's; check AOC_BASE_URL and \
             your proxy",
            MAX_RESPONSE_BYTES >> 20
        );
        return Err(RequestError { cause, may_have_arrived: true, is_retryable: false });
    }
    Ok(Response { status, media_type, location, body })
}

impl RequestError {
    fn before_send(cause: Error) -> Self {
        Self { cause, may_have_arrived: false, is_retryable: false }
    }

    fn from_request_error(error: reqwest::Error) -> Self {
        let untrusted = is_certificate_error(&error);
        let connected = !error.is_connect();
        let explanation = if untrusted {
            "the server's certificate is not trusted; check your clock, and for a network login \
             page or a proxy whose certificate this system lacks"
        } else if connected {
            "the site did not respond"
        } else {
            "cannot connect to the site"
        };
        let cause = Error::new(error.without_url()).context(explanation);
        Self { cause, may_have_arrived: connected, is_retryable: !untrusted }
    }
}

fn is_certificate_error(error: &(dyn error::Error + 'static)) -> bool {
    if let Some(rustls::Error::InvalidCertificate(_)) = error.downcast_ref() {
        return true;
    }
    // An I/O error's `source` skips the error that it wraps.
    match error.downcast_ref::<io::Error>().and_then(io::Error::get_ref) {
        Some(wrap_text) => is_certificate_error(wrap_text),
        None => error.source().is_some_and(is_certificate_error),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn user_agent_contains_repository_and_contact_in_ascii() {
        for (repository, contact, end) in [
            ("", None, ""),
            ("", Some("Zoë <z@example.com>"), " (Zo%C3%AB <z@example.com>)"),
            ("https://example.com/a", None, " (https://example.com/a)"),
            (
                "https://example.com/a",
                Some("z@example.com"),
                " (https://example.com/a; z@example.com)",
            ),
        ] {
            let expected = format!("advent-runner/{}{end}", env!("CARGO_PKG_VERSION"));
            assert_eq!(build_user_agent(repository, contact).unwrap(), expected);
        }
    }
}
