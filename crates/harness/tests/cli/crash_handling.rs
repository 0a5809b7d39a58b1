//! Tests that a crash, a timeout or a detached thread fails only its own part.

use std::{io::Read, process::Stdio};

use serde_json::json;

use crate::create_with_commands;

#[test]
fn crash_fails_its_part_with_cause_and_rest_still_run() {
    for (command, cause) in [
        ("recurse 999999999999", "overflowed its stack"),
        ("fill 999999999999999999", "ran out of memory"),
        ("exit", "exited with code 0"),
        #[cfg(unix)]
        ("abort", "aborted"),
    ] {
        let output =
            create_with_commands(&format!("{command}; say b"), &format!("say c; {command}"))
                .run("--json");
        assert_eq!(
            output.get_json_values("status"),
            json!(["failed", "solved", "solved", "failed"])
        );
        assert_eq!(output.get_json_values("answer"), json!([null, "b", "c", null]));
        assert_eq!(
            (output.code, output.get_json_values("error")),
            (1, json!([cause, null, null, cause]))
        );
    }
}

#[test]
fn crash_in_parse_fails_both_parts_and_one_in_drop_fails_last() {
    let output =
        create_with_commands("say a; say b; exit", "say panic-in-drop; say d").run("--json");
    assert_eq!(output.get_json_values("status"), json!(["failed", "failed", "solved", "failed"]));
    assert_eq!(output.stderr.matches("day01.txt: the parse exited with code").count(), 1);
    let error = output.get_json_values("error")[3].to_string();
    assert!(error.contains("while dropping the parsed input: panicked at "), "{error}");
    assert!(error.contains("mod.rs:") && error.contains(": drop failed"), "{error}");
}

#[test]
fn endless_part_times_out_among_many_days_and_alone() {
    let directory = create_with_commands("loop; say b", "say c; say d");
    for (day, answers) in [("", json!([null, "b", "c", "d"])), ("1", json!([null, "b"]))] {
        let output = directory.run(&format!("{day} --json --timeout 2"));
        assert_eq!((output.code, output.get_json_values("answer")), (1, answers));
        assert_eq!(output.get_json_values("error")[0], "timed out after 2 s");
    }
}

#[test]
fn part_1_is_printed_while_part_2_still_runs_in_every_format() {
    let directory = create_with_commands("say early; loop", "say c; say d");
    for (arguments, sign) in [
        ("1", "early\n"),
        ("", "early\n"),
        ("--json", "\"early\""),
        ("1 --bench", "early\n"),
        ("--bench --markdown", "| 1 | Script |"),
    ] {
        let mut command = directory.command(arguments);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let (mut stdout, mut seen, mut byte) = (child.stdout.take().unwrap(), Vec::new(), [0]);
        while !seen.ends_with(sign.as_bytes()) {
            stdout.read_exact(&mut byte).unwrap();
            seen.extend(byte);
        }
        assert!(child.try_wait().unwrap().is_none());
        child.kill().unwrap();
        child.wait().unwrap();
    }
}

#[test]
fn single_day_runs_in_process_and_several_in_children() {
    let directory = create_with_commands("pid; pid", "pid; pid");
    let child = directory.command("1 2").stdout(Stdio::piped()).spawn().unwrap();
    let id = format!("{}\n", child.id());
    assert_eq!(child.wait_with_output().unwrap().stdout, id.as_bytes());
    let ids = directory.run("--json").get_json_values("answer");
    assert!(ids[0] == ids[1] && ids[1] != ids[2] && ids[2] == ids[3], "{ids}");
}

#[test]
fn detached_thread_output_never_reaches_stdout() {
    let directory = create_with_commands("chatter; recurse 1000000", "say c; say d");
    for arguments in ["1 --json", "--json"] {
        let output = directory.run(arguments);
        assert_eq!((output.code, &output.get_json_values("answer")[1]), (0, &json!("1000000")));
        assert!(output.stderr.contains("chatter") && !output.stdout.contains("chatter"));
    }
}

#[test]
fn benchmark_fails_part_whose_later_pass_differs() {
    let output = create_with_commands("flaky; say b", "say c; panic-later").run("--bench --json");
    let changed = "in a later pass: the answer changed from 0 to 1";
    let errors = output.get_json_values("error");
    let panic = errors[3].as_str().unwrap();
    assert!(
        panic.starts_with("in a later pass: panicked at") && panic.ends_with("third call"),
        "{panic}"
    );
    assert_eq!((output.code, &errors), (1, &json!([changed, null, null, panic])));
}

#[test]
#[cfg(target_os = "linux")]
fn benchmark_gives_each_day_its_own_peak_memory() {
    let directory = create_with_commands("fill 100000000; say b", "say c; say d");
    let peaks = directory.run("--bench --json").get_json_values("peak_bytes");
    let megabytes = |line: usize| peaks[line].as_u64().unwrap() / 1_000_000;
    assert!((100..200).contains(&megabytes(1)) && megabytes(3) < 100, "{peaks}");
    let table = directory.run("2 --bench").stdout;
    assert!(table.contains("Memory") && table.contains(" MiB  solved"), "{table}");
}
