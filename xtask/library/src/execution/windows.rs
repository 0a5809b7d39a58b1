//! Windows can't replace a program while it runs, and cargo's error doesn't say so.

/// Returns a hint if a running `binary` caused the `error`.
pub fn format_running_program_hint(error: &str, binary: &str) -> Option<String> {
    is_running_program_error(error).then(|| {
        format!(
            "{binary}.exe is still running, and Windows can't replace a program while it runs. Stop \
             the `cargo run` or the debugger that started it, and try again.\n\n"
        )
    })
}

/// Whether cargo or the linker failed to replace a running program on Windows. Windows and its
/// linker localize their messages, so this matches error codes. Other linkers report in English.
fn is_running_program_error(error: &str) -> bool {
    let error = error.to_lowercase();
    let signs = ["(os error 5)", "(os error 32)", "lnk1104", "permission denied"];
    error.lines().any(|line| line.contains(".exe") && !line.contains("link.exe"))
        && signs.iter().any(|sign| error.contains(sign))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn running_program_error_is_distinguished_from_other_errors() {
        let denied =
            "failed to remove file `day04.exe`\n\nCaused by:\n  Zugriff verweigert (os error 5)";
        let missing = "linking with `link.exe` failed\nLNK1104: cannot open file 'kernel32.lib'";
        assert!(is_running_program_error(denied) && !is_running_program_error(missing));
        let from_lld = "rust-lld: error: failed to write output 'day04.exe': permission denied";
        assert!(is_running_program_error(from_lld));
    }
}
