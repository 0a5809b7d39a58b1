//! The answer record, through its file.

use std::{fs, path::PathBuf, thread};

use aoc_core::{
    Part,
    record::{Record, RecordWriter, Verdict},
};
use indoc::indoc;
use tempfile::TempDir;

const INPUT: &str = "R 4\n";

/// Format 1, which every later release must still open.
const FORMAT_1: &str = indoc! {r#"
    version = 1

    [[answer]]
    input = "8fff30720b6f09f2"
    part = 1
    value = "5902"
    verdict = "right"

    [[answer]]
    input = "8fff30720b6f09f2"
    part = 2
    value = "2448"
    verdict = "too-high"

    [[cooldown]]
    input = "8fff30720b6f09f2"
    until = "2022-12-09T05:10:00Z"
"#};

fn create_record_path() -> (TempDir, PathBuf) {
    let directory = TempDir::new().unwrap();
    let path = directory.path().join("day09.answers.toml");
    (directory, path)
}

#[test]
fn format_1_is_written_and_read() {
    let (_directory, path) = create_record_path();
    let until = "2022-12-09T05:10:00Z".parse().unwrap();
    let mut record_writer = RecordWriter::open(&path, INPUT).unwrap();
    record_writer.add_verdict(Part::One, "5902", Verdict::Right).unwrap();
    record_writer.add_verdict(Part::Two, "2448", Verdict::TooHigh).unwrap();
    record_writer.add_cooldown(until).unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), FORMAT_1);

    let record = Record::open(&path, INPUT).unwrap();
    assert_eq!(record.accepted(Part::One), Some("5902"));
    assert_eq!(record.accepted(Part::Two), None);
    assert_eq!(
        record.find_conflict(Part::Two, "3000").unwrap().describe("3000"),
        "3000 is too high, because 2448 was"
    );
    assert_eq!(record.find_conflict(Part::Two, "2447"), None);
    assert_eq!(record.cooldown(), Some(until));
}

#[test]
fn entries_are_isolated_by_input() {
    let (_directory, path) = create_record_path();
    let edited = format!("\u{feff}# mine\n{FORMAT_1}").replace('\n', "\r\n");
    fs::write(&path, edited).unwrap();

    let mut other = RecordWriter::open(&path, "L 4\n").unwrap();
    assert_eq!((other.record().accepted(Part::One), other.record().cooldown()), (None, None));
    other.add_verdict(Part::One, "\"\n[[answer]]", Verdict::Right).unwrap();

    assert_eq!(other.record().accepted(Part::One), Some("\"\n[[answer]]"));
    assert_eq!(Record::open(&path, INPUT).unwrap().accepted(Part::One), Some("5902"));
    assert!(fs::read_to_string(&path).unwrap().starts_with("# mine\r\n"));
    assert!(!fs::read_to_string(&path).unwrap().replace("\r\n", "").contains('\n'));
}

#[test]
fn corrupt_and_newer_records_are_rejected() {
    let (_directory, path) = create_record_path();
    for (text, reason) in [
        ("version = 2\nstars = 3\n", "newer format 2"),
        ("version = 0\n", "corrupt"),
        ("", "corrupt"),
        (&FORMAT_1[..40], "corrupt"),
        (&FORMAT_1.replace("part = 2", "part = 3"), "corrupt"),
        (&FORMAT_1.replace("[[cooldown]]", "[[cooldwn]]"), "corrupt"),
    ] {
        fs::write(&path, text).unwrap();
        let error = format!("{:#}", RecordWriter::open(&path, INPUT).unwrap_err());
        assert!(error.contains(reason) && error.contains("day09.answers.toml"), "{error}");
    }
}

#[test]
fn concurrent_writers_keep_all_entries() {
    let (_directory, path) = create_record_path();
    let guesses: Vec<_> = (0..16).map(|guess| guess.to_string()).collect();
    thread::scope(|scope| {
        for guess in &guesses {
            scope.spawn(|| {
                let mut record_writer = RecordWriter::open(&path, INPUT).unwrap();
                record_writer.add_verdict(Part::One, guess, Verdict::Wrong).unwrap();
            });
        }
    });
    let record = Record::open(&path, INPUT).unwrap();
    assert!(guesses.iter().all(|guess| record.find_conflict(Part::One, guess).is_some()));
}

#[test]
fn bounds_exclude_non_integers_and_out_of_range_values() {
    let (_directory, path) = create_record_path();
    let mut record_writer = RecordWriter::open(&path, INPUT).unwrap();
    record_writer.add_verdict(Part::One, "1000", Verdict::TooHigh).unwrap();
    record_writer.add_verdict(Part::One, "-20", Verdict::TooLow).unwrap();
    let (huge, tiny) = ("9".repeat(39), format!("-{}", "9".repeat(60)));
    for (guess, reason) in [
        ("2000.0", "not a decimal integer"),
        ("2,000", "not a decimal integer"),
        ("2_000", "not a decimal integer"),
        ("5e2", "not a decimal integer"),
        ("01000", "too high"),
        (&huge, "too high"),
        (&tiny, "too low"),
        ("-21", "too low"),
    ] {
        let conflict =
            record_writer.record().find_conflict(Part::One, guess).unwrap().describe(guess);
        assert!(conflict.contains(reason), "{conflict}");
    }
    for (part, guess) in [(1, "999"), (1, "0123"), (1, "-19"), (1, "0"), (2, "6,4"), (2, &huge)] {
        assert_eq!(record_writer.record().find_conflict(part.try_into().unwrap(), guess), None);
    }
}

#[test]
fn pending_attempt_persists_until_ended_without_changing_record() {
    let (directory, path) = create_record_path();
    fs::write(&path, FORMAT_1).unwrap();
    RecordWriter::open(&path, INPUT).unwrap().begin_attempt(Part::Two, "7").unwrap();
    assert!(
        RecordWriter::open(&path, "L 4\n")
            .unwrap()
            .record()
            .load_pending_answers(Part::Two)
            .unwrap()
            .is_empty()
    );

    let mut record_writer = RecordWriter::open(&path, INPUT).unwrap();
    assert_eq!(record_writer.record().load_pending_answers(Part::Two).unwrap(), ["7"]);
    record_writer.end_attempt(Part::Two, "7").unwrap();
    assert!(!directory.path().join("day09.answers.pending.toml").exists());
    assert_eq!(fs::read_to_string(&path).unwrap(), FORMAT_1);
}

#[test]
#[cfg(unix)]
fn links_and_modes_are_kept_and_dangling_link_is_error() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let (directory, path) = create_record_path();
    let backup = directory.path().join("backup.toml");
    for link in [symlink, fs::hard_link] {
        fs::write(&backup, FORMAT_1).unwrap();
        fs::set_permissions(&backup, fs::Permissions::from_mode(0o600)).unwrap();
        let _ = fs::remove_file(&path);
        link(&backup, &path).unwrap();
        RecordWriter::open(&path, INPUT)
            .unwrap()
            .add_verdict(Part::Two, "9", Verdict::Right)
            .unwrap();
        assert_eq!(Record::open(&backup, INPUT).unwrap().accepted(Part::Two), Some("9"));
        assert_eq!(backup.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    }

    let year = directory.path().join("2022");
    symlink("gone", &year).unwrap();
    for path in [year.join("day09.answers.toml"), year] {
        let error = format!("{:#}", Record::open(&path, INPUT).unwrap_err());
        assert!(error.contains("2022 is a dangling link to gone"), "{error}");
    }
}
