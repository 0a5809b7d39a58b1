//! The site's endpoints, and the handling of their responses.

use std::{path::PathBuf, time::Duration};

use anyhow::{Error, Result, anyhow, bail, ensure};
use reqwest::{
    Method, StatusCode,
    blocking::RequestBuilder,
    header::{CONTENT_TYPE, COOKIE},
};

use super::{
    connection::{Connection, Response},
    contact::{CONTACT_HINT, read_contact},
    cookie::{self, Cookie},
    errors::{Locked, LoggedOut, OutcomeUnknown},
    throttle::{RequestPermit, get_cache_directory},
};
use crate::{
    Part, Puzzle, Year, input,
    record::InputId,
    text::{quote_excerpt, redact_cookies},
};

const RETRY_DELAYS: &[Duration] = &[Duration::from_secs(2), Duration::from_secs(5)];
const BULK_REQUEST_INTERVAL: Duration = Duration::from_secs(5);

/// An authenticated client. All requests share one throttle.
pub struct Client {
    connection: Connection,
    cookie: Cookie,
    retry_delays: &'static [Duration],
}

impl Client {
    /// Finds the cookie, and reads `AOC_BASE_URL` and `AOC_CONTACT`. Sends nothing.
    pub fn from_env() -> Result<Self> {
        let connection = Connection::from_env()?;
        Ok(Self { connection, cookie: Cookie::find()?, retry_delays: RETRY_DELAYS })
    }

    /// Configures the client for many requests: 5 s apart, without retries.
    pub fn with_bulk_throttle(mut self) -> Self {
        self.connection.min_interval = BULK_REQUEST_INTERVAL;
        Self { retry_delays: &[], ..self }
    }

    /// Disables the throttle's delay, for a request that belongs to the previous one, as an input
    /// does to its page.
    pub fn without_throttle(mut self) -> Self {
        self.connection.min_interval = Duration::ZERO;
        self
    }

    /// Downloads the puzzle's input, byte for byte. A response that can't be an input is an error.
    pub fn fetch_input(&self, puzzle: Puzzle) -> Result<Vec<u8>> {
        let Response { media_type, body, .. } =
            self.get(&self.format_puzzle_path(puzzle, "/input")?)?;
        ensure!(
            !body.trim_ascii().is_empty(),
            "the site sent an empty input; try again in a minute"
        );
        let not_an_input = |what: &str| {
            anyhow!(
                "expected a puzzle input, but the response {what}; check for a network login \
                 page, and that the cookie from {} is current",
                self.cookie.origin()
            )
        };
        let Ok(text) = input::read(&body[..]) else {
            return Err(not_an_input("is not valid text"));
        };
        let start = text.trim_start().to_ascii_lowercase();
        // Only whole tags count: some real inputs begin with `<`.
        let is_page = start.starts_with("<!doctype html") || start.starts_with("<html");
        if is_page || media_type.as_deref() == Some("text/html") {
            return Err(not_an_input("is a web page"));
        }
        if let Some(media_type) = media_type.filter(|media_type| media_type != "text/plain") {
            let media_type = quote_excerpt(&media_type);
            return Err(not_an_input(&format!("has Content-Type {media_type}, not text/plain")));
        }
        if start.starts_with("puzzle inputs differ by user") || start.starts_with("please log in") {
            return Err(self.logged_out_error());
        }
        if self.cookie.redact(&text) != text {
            return Err(not_an_input("contains your cookie"));
        }
        Ok(body)
    }

    /// Downloads the puzzle's page, as HTML.
    pub fn fetch_page(&self, puzzle: Puzzle) -> Result<String> {
        Ok(self.decode_body(&self.get(&self.format_puzzle_path(puzzle, "")?)?))
    }

    /// Downloads the year's calendar as HTML, without retries.
    pub fn fetch_calendar(&self, year: Year) -> Result<String> {
        let response = self.get_without_retry(&format!("/{year}"))?;
        ensure!(response.status == StatusCode::OK, self.explain_status(&response));
        Ok(self.decode_body(&response))
    }

    /// Downloads a private leaderboard as JSON, without retries. The caller must enforce the site's
    /// rate limit of one request in 15 minutes.
    pub fn fetch_leaderboard(&self, year: Year, id: u64) -> Result<String> {
        let response = self.get_without_retry(&format_leaderboard_path(year, id))?;
        let may_be_the_cookie = matches!(response.status.as_u16(), 302 | 400 | 500);
        if may_be_the_cookie && !self.cookie.has_valid_format() {
            return Err(add_status_context(&response, self.logged_out_error()));
        }
        let hint = format!(
            "check its id, that you have joined it, and that the cookie from {} is current",
            self.cookie.origin()
        );
        check_access(&response, &hint)?;
        Ok(self.decode_body(&response))
    }

    /// Waits for the throttle. This is separate from [`Client::submit`], so that the caller can
    /// validate the answer after the wait.
    pub fn acquire_permit(&self) -> Result<RequestPermit> {
        self.connection.acquire_permit()
    }

    /// Posts an answer immediately and exactly once, and returns the response as HTML.
    ///
    /// If the request failed but may have reached the site, the error is an [`OutcomeUnknown`].
    pub fn submit(
        &self,
        permit: RequestPermit,
        puzzle: Puzzle,
        part: Part,
        answer: &str,
    ) -> Result<String> {
        let request =
            self.build_request(Method::POST, &self.format_puzzle_path(puzzle, "/answer")?)?;
        let form = form_urlencoded::Serializer::new(String::new())
            .append_pair("level", &part.to_string())
            .append_pair("answer", answer)
            .finish();
        let request = request.header(CONTENT_TYPE, "application/x-www-form-urlencoded").body(form);
        match self.connection.send_with_permit(permit, request) {
            Ok(response) if response.status == StatusCode::OK => Ok(self.decode_body(&response)),
            Ok(response) if response.status.is_client_error() => {
                Err(self.explain_status(&response))
            }
            Ok(response) if is_redirect_to_puzzle(&response, puzzle) => {
                Err(add_status_context(&response, self.logged_out_error()))
            }
            Ok(response) => Err(self.explain_status(&response).context(OutcomeUnknown)),
            Err(failure) if failure.may_have_arrived => Err(failure.cause.context(OutcomeUnknown)),
            Err(failure) => Err(failure.cause.context("the answer was not sent")),
        }
    }

    /// Returns the path of a marker file that exists once this cookie has downloaded `input`. It is
    /// in the cache directory, because each of an account's computers has its own cookie.
    pub fn get_verification_marker_path(&self, input: &InputId) -> Result<PathBuf> {
        Ok(get_cache_directory()?.join("checked").join(self.cookie.hash_with_input(input)))
    }

    /// The variable or file that the cookie came from.
    pub fn cookie_origin(&self) -> &str {
        self.cookie.origin()
    }

    /// Creates the error for a response that shows an unauthenticated session.
    pub fn logged_out_error(&self) -> Error {
        LoggedOut { reason: self.cookie.describe_rejection() }.into()
    }

    fn get(&self, path: &str) -> Result<Response> {
        let mut delays = self.retry_delays.iter();
        loop {
            let cause = match self.connection.send(self.build_request(Method::GET, path)?) {
                Ok(response) if response.status == StatusCode::OK => return Ok(response),
                // A 500 is not retried, because a malformed cookie causes it.
                Ok(response) if matches!(response.status.as_u16(), 502..=504) => {
                    self.explain_status(&response)
                }
                Ok(response) => return Err(self.explain_status(&response)),
                Err(failure) if failure.is_retryable => failure.cause,
                Err(failure) => return Err(failure.cause),
            };
            match delays.next() {
                Some(&delay) => self.connection.clock.sleep(delay)?,
                None if self.retry_delays.is_empty() => return Err(cause),
                None => {
                    let tries = self.retry_delays.len() + 1;
                    return Err(cause.context(format!(
                        "failed after {tries} attempts; check your connection, and try again \
                         later"
                    )));
                }
            }
        }
    }

    fn get_without_retry(&self, path: &str) -> Result<Response> {
        self.connection
            .send(self.build_request(Method::GET, path)?)
            .map_err(|failure| failure.cause)
    }

    fn build_request(&self, method: Method, path: &str) -> Result<RequestBuilder> {
        Ok(self
            .connection
            .build_request(method, path)
            .header(COOKIE, self.cookie.to_header_value()?))
    }

    /// Formats a URL path for an unlocked puzzle. The site accepts `/day/9`, but not `/day/09`.
    fn format_puzzle_path(&self, puzzle: Puzzle, rest: &str) -> Result<String> {
        ensure!(self.connection.clock.now()? >= puzzle.unlocks_at(), Locked { puzzle });
        Ok(format!("/{}/day/{}{rest}", puzzle.year(), puzzle.day()))
    }

    fn explain_status(&self, response: &Response) -> Error {
        let explanation = match response.status.as_u16() {
            400 => self.logged_out_error(),
            500 if !self.cookie.has_valid_format() => self.logged_out_error(),
            404 => anyhow!("there is no such puzzle yet; check the day, the year and your clock"),
            500 => anyhow!(
                "a malformed cookie can cause that; check the one from {}, or try again later",
                self.cookie.origin()
            ),
            _ => format_retry_hint(response.status),
        };
        add_status_context(response, explanation)
    }

    fn decode_body(&self, response: &Response) -> String {
        self.cookie.redact(&String::from_utf8_lossy(&response.body))
    }
}

/// Like [`Client::fetch_leaderboard`], with a shared link's `key` in place of a cookie.
pub fn fetch_shared_leaderboard(year: Year, id: u64, key: &str) -> Result<String> {
    ensure!(
        cookie::is_token(key),
        "the link's `view_key` must contain only letters and digits; copy the link again"
    );
    let connection = Connection::from_env()?;
    let path = format!("{}?view_key={key}", format_leaderboard_path(year, id));
    let response = connection
        .send(connection.build_request(Method::GET, &path))
        .map_err(|failure| failure.cause)?;
    check_access(&response, "its link may have been replaced, so ask its owner for a new one")?;
    Ok(cookie::redact(&String::from_utf8_lossy(&response.body), key, "[key]"))
}

fn format_leaderboard_path(year: Year, id: u64) -> String {
    format!("/{year}/leaderboard/private/view/{id}.json")
}

/// The site responds like this to a submission from a user who is logged out.
fn is_redirect_to_puzzle(response: &Response, puzzle: Puzzle) -> bool {
    let page_path = format!("/{}/day/{}", puzzle.year(), puzzle.day());
    response.status == StatusCode::FOUND
        && response.location.as_ref().is_some_and(|location| location.ends_with(&page_path))
}

fn check_access(response: &Response, hint: &str) -> Result<()> {
    let explanation = match response.status.as_u16() {
        200 => return Ok(()),
        302 | 400 | 401 | 404 => anyhow!("you have no access to this leaderboard; {hint}"),
        _ => format_retry_hint(response.status),
    };
    bail!(add_status_context(response, explanation))
}

fn format_retry_hint(status: StatusCode) -> Error {
    match status.as_u16() {
        403 | 429 if matches!(read_contact(), Ok(Some(_))) => anyhow!(
            "it may have blocked you; check that AOC_CONTACT is an address that reaches you, and \
             try again in a few minutes"
        ),
        403 | 429 => anyhow!("{CONTACT_HINT}, and try again in a few minutes"),
        _ => anyhow!("try again in a few minutes"),
    }
}

fn add_status_context(response: &Response, explanation: Error) -> Error {
    let status = response.status;
    let redirect = match &response.location {
        Some(location) if status.is_redirection() => {
            format!(", a redirect to {}", quote_excerpt(&redact_cookies(location)))
        }
        _ => String::new(),
    };
    explanation.context(format!("the site responded with {status}{redirect}"))
}
