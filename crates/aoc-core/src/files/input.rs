//! Loads and normalizes puzzle inputs, in any supported encoding.
//!
//! The result has no byte-order mark, `\n` line endings, and exactly one trailing `\n`. Spaces are
//! preserved, because some puzzles depend on them.

use std::{error::Error, fmt, fs::File, io::Read, path::Path};

use anyhow::{Context, Result, bail, ensure};

use crate::{store, text::normalize_line_endings};

/// The largest input that is accepted: 256 MiB.
pub const MAX_BYTES: u64 = 256 << 20;

/// The prefixes of ASCII-armored ciphertext: transcrypt and OpenSSL, age, GnuPG and Ansible.
/// git-crypt's output is invalid UTF-8.
const CIPHERTEXT_PREFIXES: [&str; 4] =
    ["U2FsdGVkX1", "-----BEGIN AGE ENCRYPTED", "-----BEGIN PGP MESSAGE", "$ANSIBLE_VAULT;"];

/// The error for an undecodable or encrypted file. Such a file may be intact, so don't overwrite
/// it.
#[derive(Debug)]
pub struct DecodeError(String);

impl fmt::Display for DecodeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Error for DecodeError {}

#[derive(Debug)]
struct EmptyInputError;

impl fmt::Display for EmptyInputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the input is empty")
    }
}

impl Error for EmptyInputError {}

/// Like [`load`], but returns `None` for a missing or whitespace-only file. Editors and other tools
/// create such files as placeholders.
pub fn load_optional(path: &Path) -> Result<Option<String>> {
    if !store::exists(path)? {
        return Ok(None);
    }
    match load(path) {
        Err(error) if error.is::<EmptyInputError>() => Ok(None),
        loaded => loaded.map(Some),
    }
}

/// Loads the file at `path`. Errors include the path.
pub fn load(path: &Path) -> Result<String> {
    store::exists(path)?;
    let load = || {
        let file = File::open(path)?;
        check_size(file.metadata()?.len())?;
        read(file)
    };
    load().with_context(|| path.display().to_string())
}

/// Loads a stream of UTF-8, or of UTF-16 with a byte-order mark. An empty one is an error.
///
/// ```
/// assert_eq!(aoc_core::input::read("\u{feff}  a\r\nb".as_bytes())?, "  a\nb\n");
/// # anyhow::Ok(())
/// ```
pub fn read(stream: impl Read) -> Result<String> {
    let mut bytes = Vec::new();
    stream.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    check_size(bytes.len() as u64)?;

    let (decoded, encoding, malformed) = encoding_rs::UTF_8.decode(&bytes);
    if malformed {
        let valid_prefix = decoded.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
        bail!(DecodeError(format!(
            "line {} is not valid {}; the file may be encrypted (try `git-crypt unlock`), or in \
             another encoding",
            1 + valid_prefix.matches('\n').count(),
            encoding.name()
        )));
    }
    ensure!(
        !CIPHERTEXT_PREFIXES.iter().any(|start| decoded.starts_with(start)),
        DecodeError("the file is encrypted; unlock its repository first".to_owned())
    );
    ensure!(!decoded.trim().is_empty(), EmptyInputError);
    Ok(normalize(&decoded))
}

/// Returns `text` with `\n` line endings, and exactly one trailing `\n`.
pub(crate) fn normalize(text: &str) -> String {
    let mut text = normalize_line_endings(text);
    text.truncate(text.trim_end_matches('\n').len());
    text.push('\n');
    text
}

fn check_size(bytes: u64) -> Result<()> {
    ensure!(bytes <= MAX_BYTES, "the input is over the limit of {} MiB", MAX_BYTES >> 20);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    const CLEAN: &str = "    [D] \n\n 1 é\n";

    fn read_error(stream: impl Read) -> String {
        read(stream).unwrap_err().to_string()
    }

    #[test]
    fn every_encoding_and_line_ending_gives_normalized_text() {
        let windows = format!("\u{feff}{}", CLEAN.replace('\n', "\r\n"));
        let saved: [Vec<u8>; 7] = [
            CLEAN.into(),
            CLEAN.trim_end().into(),
            format!("{CLEAN}\n\n").into(),
            CLEAN.replace('\n', "\r").into(),
            windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            windows.into(),
        ];
        for bytes in saved {
            assert_eq!(read(&bytes[..]).unwrap(), CLEAN, "{bytes:?}");
        }
    }

    #[test]
    fn empty_and_malformed_inputs_are_rejected() {
        assert_eq!(read_error(&b""[..]), "the input is empty");
        assert_eq!(read_error("\u{feff} \r\n".as_bytes()), "the input is empty");
        assert!(read_error(&b"a\nb\xff\n"[..]).starts_with("line 2 is not valid UTF-8"));
    }

    #[test]
    fn oversized_streams_and_files_are_rejected() {
        assert!(read_error(std::io::repeat(b'R')).contains("256 MiB"));
        let file = tempfile::NamedTempFile::new().unwrap();
        file.as_file().set_len(MAX_BYTES + 1).unwrap();
        assert!(format!("{:#}", load(file.path()).unwrap_err()).contains("256 MiB"));
    }
}
