//! Each input has a process of its own, and the plan is made once.

use std::{
    fs,
    io::{Read, Write},
    process::{Child, Command, Stdio},
};

#[cfg(unix)]
use rustix::process::{Pid, Signal, kill_process};
use serde_json::json;

use crate::{command_output::CommandOutput, create_with_commands};

/// Spawns `command`, and returns once a day with the script `listen ready` is blocked on stdin.
fn spawn_until_ready(mut command: Command) -> Child {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let (mut child, mut seen, mut byte) = (command.spawn().unwrap(), Vec::new(), [0]);
    // No line ending follows, so this also shows that output is forwarded immediately.
    while !seen.ends_with(b"ready\r") {
        child.stderr.as_mut().unwrap().read_exact(&mut byte).unwrap();
        seen.extend(byte);
    }
    child
}

#[cfg(unix)]
fn send_signal(child: &Child, signal: Signal) {
    kill_process(Pid::from_child(child), signal).unwrap();
}

fn answer_and_finish(mut child: Child) -> CommandOutput {
    child.stdin.take().unwrap().write_all(b"heard\n").unwrap();
    CommandOutput::from(child.wait_with_output().unwrap())
}

#[test]
fn inputs_are_isolated_from_caches_and_crashes() {
    let directory = create_with_commands("memo mine; say b", "");
    directory.write("inputs/2021/day01.ann.txt", "exit; say b");
    directory.write("inputs/2021/day01.sam.txt", "memo sams; say b");
    let output = directory.run("1 1 --all-inputs --json");
    assert_eq!((output.code, output.get_json_values("answer")), (1, json!(["mine", null, "sams"])));
}

#[test]
fn day_output_appears_once_in_benchmark() {
    let directory = create_with_commands("print one; print two; print parse", "say c; say d");
    // One day stays in the first process, and several get a process each.
    for arguments in ["1 --bench --json", "--bench --json"] {
        let output = directory.run(arguments);
        assert_eq!((output.code, &output.get_json_values("answer")[1]), (0, &json!("printed")));
        for step in ["parse", "one", "two"] {
            for how in ["on stderr", "on stdout", "with no end"] {
                assert_eq!(
                    output.stderr.matches(&format!("{step} {how}")).count(),
                    1,
                    "{step} {how}"
                );
            }
        }
    }
}

#[test]
fn day_with_global_cache_is_timed_in_new_processes() {
    let directory = create_with_commands("say a; memo b", "say c; say d");
    let output = directory.run("1 --bench --json");
    assert_eq!(output.get_json_values("fresh_processes"), json!([null, true]));
    assert!(output.stderr.contains("new processes"), "{}", output.stderr);
    // The cache's first call sleeps this long, and a sleep is never short.
    assert!(output.get_json_values("solve_ns")[1].as_u64().unwrap() >= 30_000_000);
}

#[test]
#[cfg(unix)]
fn only_part_whose_first_pass_was_slow_is_timed_again() {
    let directory = create_with_commands("memo a; spawn echo >> passes && sleep 0.6", "");
    assert_eq!(
        directory.run("1 --bench --json").get_json_values("fresh_processes"),
        json!([true, null])
    );
    assert_eq!(fs::read_to_string(directory.path("passes")).unwrap(), "\n");
}

#[test]
fn files_that_change_during_run_do_not_change_it() {
    let directory = create_with_commands("listen ready; say b", "say c; say d");
    let child = spawn_until_ready(directory.command("--all-years --json"));
    fs::remove_file(directory.path("inputs/2021/day02.txt")).unwrap();
    directory.write("inputs/2022/day01.txt", "say fetched; say too");
    let output = answer_and_finish(child);
    assert_eq!(output.get_json_values("answer"), json!(["heard", "b", "c", "d", "7", "7", null]));
    assert_eq!(output.code, 0);
}

#[test]
#[cfg(target_os = "linux")]
fn rebuild_during_run_does_not_end_it() {
    let directory = create_with_commands("listen ready; say b", "say c; say d");
    let copy = directory.path("advent");
    // Another process copies it, because a concurrent test's child could inherit an open file
    // handle.
    assert!(Command::new("cp").arg(crate::PROGRAM).arg(&copy).status().unwrap().success());
    let mut command = Command::new(&copy);
    command.args(["--json", "--year", "2021"]).env("AOC_INPUTS", directory.path("inputs"));
    let child = spawn_until_ready(command);
    fs::remove_file(copy).unwrap();
    assert_eq!(answer_and_finish(child).get_json_values("answer"), json!(["heard", "b", "c", "d"]));
}

#[test]
#[cfg(unix)]
fn timeout_and_parent_death_kill_subprocesses() {
    let directory = create_with_commands("spawn exec sleep 999 > alive; say b", "");
    for is_killed in [false, cfg!(target_os = "linux")] {
        let child = crate::liveness_probe::LivenessProbe::create(&directory.path("alive"));
        let mut command =
            directory.command(if is_killed { "1 1 --timeout 999" } else { "1 1 --timeout 2" });
        let mut parent = command.stderr(Stdio::null()).spawn().unwrap();
        child.expect_start();
        if is_killed {
            parent.kill().unwrap();
        }
        child.expect_end();
        assert!(!parent.wait().unwrap().success());
    }
}

#[test]
#[cfg(unix)]
fn signal_that_was_ignored_at_start_stays_ignored() {
    let directory = create_with_commands("listen ready; say b", "");
    let mut command = Command::new("nohup");
    command.args([crate::PROGRAM, "1", "1", "--year", "2021", "--timeout", "999"]);
    command.env("AOC_INPUTS", directory.path("inputs"));
    let parent = spawn_until_ready(command);
    send_signal(&parent, Signal::HUP);
    answer_and_finish(parent).assert_output(0, "heard\n", "");
}

#[test]
#[cfg(target_os = "linux")]
fn suspending_run_suspends_its_day() {
    let directory = create_with_commands("listen ready; say b", "");
    let parent = spawn_until_ready(directory.command("1 1 --timeout 999"));
    let id = parent.id();
    let day = fs::read_to_string(format!("/proc/{id}/task/{id}/children")).unwrap();
    let is_stopped = |id: &str| {
        fs::read_to_string(format!("/proc/{}/status", id.trim())).unwrap().contains("(stopped)")
    };
    send_signal(&parent, Signal::TSTP);
    let are_stopped = (0..1_000).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        is_stopped(&id.to_string()) && is_stopped(&day)
    });
    send_signal(&parent, Signal::CONT);
    answer_and_finish(parent).assert_output(0, "heard\n", "");
    assert!(are_stopped);
}

#[test]
fn spawned_threads_have_large_stack() {
    let directory = create_with_commands("branch 1000000; say b", "");
    for arguments in ["1 1", "1 1 --timeout 999"] {
        CommandOutput::capture(directory.command(arguments).env_remove("RUST_MIN_STACK"))
            .assert_output(0, "1000000\n", "");
    }
}
