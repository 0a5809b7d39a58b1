//! Tells the user which lock a command is blocked on.

use std::path::Path;

use advent_terminal::note;

/// Prints what this command is waiting for, when another one holds the lock at `path`.
pub fn print_lock_notice(path: &Path) {
    // `watch` shows on its own screen that it is busy.
    if advent_terminal::is_alternate_screen_active() {
        return;
    }
    let doing = match path.file_name().and_then(|name| name.to_str()) {
        Some(".answers.lock") => "writing the answer records, as `submit` does",
        Some("edit.lock") => "editing the workspace",
        Some("bench.lock") => "running `bench`",
        Some("import.lock") => "running `import`",
        _ => "making a request to the site",
    };
    note(format_args!("waiting for another command that is {doing} (it holds {})", path.display()));
}
