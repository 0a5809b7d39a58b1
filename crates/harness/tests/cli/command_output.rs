//! A finished command's exit code and output. Day 9's and the xtask's tests use this too.

#![allow(dead_code, reason = "each test binary uses only some of the assertions")]

use std::process::{Command, Output};

use serde_json::Value;

/// The prefix of every session cookie.
const COOKIE_PREFIX: &str = "53616c7465645f5f";

pub struct CommandOutput {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for CommandOutput {
    /// Also asserts what must hold for every command: it prints no cookie and no escape sequence.
    fn from(Output { status, stdout, stderr }: Output) -> Self {
        let [stdout, stderr] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        for text in [&stdout, &stderr] {
            assert!(!text.contains(COOKIE_PREFIX) && !text.contains(['\x1b', '\x07']), "{text}");
        }
        Self { code: status.code().unwrap(), stdout, stderr }
    }
}

impl CommandOutput {
    pub fn capture(command: &mut Command) -> Self {
        command.output().unwrap().into()
    }

    /// Asserts the exit `code`, and that stdout or stderr contains `phrase`.
    #[track_caller]
    pub fn expect(self, code: i32, phrase: &str) -> Self {
        let text = format!("{}{}", self.stdout, self.stderr);
        assert!(self.code == code && text.contains(phrase), "exit {}:\n{text}", self.code);
        self
    }

    /// Asserts the exit `code`, the whole `stdout`, and that stderr contains `stderr_phrase`.
    #[track_caller]
    pub fn assert_output(&self, code: i32, stdout: &str, stderr_phrase: &str) {
        assert_eq!((self.code, &*self.stdout), (code, stdout), "{}", self.stderr);
        assert!(self.stderr.contains(stderr_phrase), "{}", self.stderr);
    }

    pub fn parse_json_lines(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// Returns the value of `key` from each JSON line.
    pub fn get_json_values(&self, key: &str) -> Value {
        self.parse_json_lines().iter().map(|line| line[key].clone()).collect()
    }
}
