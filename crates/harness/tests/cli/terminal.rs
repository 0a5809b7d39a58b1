//! Tests of the output that appears only on a terminal.

use crate::{create_with_commands, pty::Terminal, test_directory::TestDirectory};

const LEFT: &str = "\x1b[D";
const RIGHT: &str = "\x1b[C";
const UP: &str = "\x1b[A";
const HOME: &str = "\x1b[H";
const END: &str = "\x1b[F";

#[test]
fn slow_part_shows_progress() {
    let directory = create_with_commands("say early; loop", "say c; say d");
    for arguments in ["1", ""] {
        let mut terminal = Terminal::start(&directory.command(arguments));
        assert!(terminal.wait_for_text("2021 day 1 part 2: running for").contains("early"));
    }
}

#[test]
fn keys_seek_and_zoom_in_long_animation() {
    let directory = TestDirectory::new();
    let mut terminal = Terminal::start(&directory.command("1 1 --year 2023 --animate"));
    terminal.wait_for_text("playing  1024/s");
    terminal.press(END);
    terminal.wait_for_text("grain 29999.  |  done");
    // 300 by 100 cells on 100 columns: three cells a dot, and two dots a line.
    terminal.wait_for_text(&format!("{}\n", "█".repeat(100)).repeat(16));

    for (keys, shown) in [
        (&*LEFT.repeat(3), "grain 29996.  |  paused"),
        ("+++", "o o o o"),
        ("f", "████"),
        (HOME, "grain 0.  |  paused"),
        (RIGHT, "grain 1.  |  paused"),
        (UP, "paused  2048/s"),
        (" ", "playing"),
    ] {
        terminal.press(keys);
        terminal.wait_for_text(shown);
    }
    terminal.press("q");
    assert!(terminal.expect_restored().success());
}

#[test]
fn keys_seek_among_skipped_frames() {
    let directory = create_with_commands("show 20000; say b", "");
    let mut terminal = Terminal::start(&directory.command("1 1 --animate"));
    terminal.wait_for_text("playing");
    for (keys, expected) in [
        (END, "last  |  done"),
        (LEFT, "frame 19999  |  paused"),
        (":12345\r", "frame 12345  |  paused"),
        (RIGHT, "frame 12346  |  paused"),
        (HOME, "frame 0  |  paused"),
    ] {
        terminal.press(keys);
        terminal.wait_for_text(expected);
    }
    terminal.press("q");
    assert!(terminal.expect_restored().success());
}

#[test]
fn terminal_is_restored_in_middle_of_seek() {
    let directory = TestDirectory::new();
    for key in [Some("q"), Some("\x03"), None] {
        let mut terminal = Terminal::start(&directory.command("1 2 --year 2023 --animate"));
        terminal.wait_for_text("playing");
        terminal.press(END);
        terminal.wait_for_text("seeking");
        terminal.press(HOME);
        terminal.wait_for_text("grain 0.  |  paused");
        terminal.press(END);
        terminal.wait_for_text("seeking");
        match key {
            Some(key) => terminal.press(key),
            None => terminal.terminate(),
        }
        assert_eq!(terminal.expect_restored().success(), key.is_some());
    }
}

#[test]
fn day_in_child_reads_terminal() {
    let directory = create_with_commands("listen ready; say b", "");
    let mut terminal = Terminal::start(&directory.command("1 1 --timeout 999"));
    terminal.wait_for_text("running for");
    assert!(terminal.wait_for_text("ready").contains("running for"));
    terminal.press("typed\r");
    terminal.wait_for_text("solved");
}

#[test]
fn frame_is_found_by_its_number_while_part_never_ends() {
    let directory = create_with_commands("show 500 loop; say b", "");
    let mut terminal = Terminal::start(&directory.command("1 1 --animate"));
    terminal.wait_for_text("playing");
    for (keys, shown) in
        [(":", "go to frame _"), ("421\r", "frame 421  |  paused"), (END, "seeking")]
    {
        terminal.press(keys);
        terminal.wait_for_text(shown);
    }
    terminal.press("\x03");
    assert!(terminal.expect_restored().success());
}
