//! Settings in `.env`, and where the cookie must never be.

use std::fs;

use crate::{
    command_output::CommandOutput,
    pages::logged_out_response,
    sandbox::{Sandbox, format_fake_day},
    server::{build_response, text_response},
    test_environment::{COOKIE, RECORD, TestEnvironment},
};

#[test]
fn dotenv_gives_contact_year_and_directory_to_xtask_and_runner() {
    let sandbox = Sandbox::new();
    sandbox.write(".env", "AOC_CONTACT=me@example.com\nAOC_YEAR=2021\nAOC_INPUTS=private\n");
    sandbox.run_xtask("new 3 --year 2021").expect(1, "AOC_INPUTS has different values in");
    let run = |program: &str, arguments: &str| {
        let mut command = sandbox.build_command(program);
        command.args(arguments.split(' ')).current_dir(sandbox.path("crates"));
        CommandOutput::capture(command.env_remove("AOC_YEAR").env_remove("AOC_INPUTS"))
    };
    sandbox.create_directory("private");
    sandbox.site.enqueue_responses([text_response("41\n")]);
    run(env!("CARGO_BIN_EXE_xtask"), "fetch 3").expect(0, "Saved");
    assert_eq!(sandbox.read("private/2021/day03.txt"), "41\n");
    assert!(sandbox.site.take_requests()[0].head.contains("(me@example.com)"));

    run(env!("CARGO_BIN_EXE_xtask"), "new 3").expect(0, "for 2021 day 3");
    sandbox.write("crates/day03/src/lib.rs", format_fake_day(3, "", "(n + 1).into()", "n.into()"));
    run(env!("CARGO"), "run --package advent-runner -- 3 1").expect(0, "42\n");
}

#[test]
fn conflicting_year_error_names_both_sources() {
    let environment = TestEnvironment::with_input();
    environment.write(".env", "AOC_YEAR=2025\n");
    environment.run_xtask("fetch 9").expect(2, ".env and in .cargo/config.toml");
    environment.run_xtask("fetch 9 --year 2022").expect(0, "already stored");
    environment.write(".env", "AOC_YEAR=\"2022\" \r\nAOC_INPUTS=./inputs/\n");
    environment.run_xtask("fetch 9").expect(0, "already stored");
}

#[test]
fn cookie_in_cargos_settings_stops_command() {
    let sandbox = Sandbox::for_editing();
    for line in ["AOC_SESSION = \"abc\"", &format!("AOC_CONTACT = \"echo {COOKIE}\"")] {
        sandbox.write(".cargo/config.toml", format!("[env]\n{line}\n"));
        sandbox.run_xtask("fetch 9").expect(1, "Move the cookie to .env");
    }
    assert!(sandbox.site.take_requests().is_empty());
}

#[test]
fn neither_compiler_nor_day_gets_cookie() {
    let sandbox = Sandbox::new();
    let seen = r#"format!("{:?}-{:?}", option_env!("AOC_SESSION"), std::env::var_os("AOC_SESSION")).into()"#;
    sandbox.add_day(5, &format_fake_day(5, "", seen, "n.into()"));
    sandbox.store_fetched_input(5, "7\n");
    sandbox.run_xtask("accept 5 1").expect(0, "Recorded None-None");
}

#[test]
fn readme_keeps_its_name() {
    let sandbox = Sandbox::for_editing();
    sandbox.write("readme.md", "# Mine\n");
    sandbox.run_xtask("new 1").expect(0, "Added");
    sandbox.run_xtask("readme").expect(0, "Wrote");
    assert!(sandbox.read("readme.md").contains("0 of 50 stars"));
}

/// Runs `fetch 9 --force` with only this `.env` to say what the cookie and the directory are.
fn fetch_with_dotenv(environment: &TestEnvironment, dotenv: &str) -> CommandOutput {
    environment.write(".adventofcode.session", "fromanothertool");
    environment.write("work/.env", dotenv);
    environment.site.enqueue_responses([text_response("R 1\n")]);
    let mut fetch = environment.build_xtask_command("fetch 9 --force");
    fetch
        .current_dir(environment.path("work"))
        .env("DATA_HOME", environment.path("data"))
        .env("DATA", "x");
    CommandOutput::capture(
        fetch.env_remove("AOC_SESSION").env_remove("AOC_INPUTS").env_remove("AOC_YEAR"),
    )
}

#[test]
fn dotenv_is_read_by_exact_key() {
    for dotenv in [
        "AOC_SESSION=ours\nAOC_SESSION_WORK=session=other",
        "AOC_SESSION=ours # was session=other, for $5",
        "AOC_SESSION=ours\n# AOC_SESSION=other",
        "AOC_SESSION=ours\nAOC_YEARS=2021 2022\nMY_AOC_INPUTS=a b\nNOTE=see AOC_YEAR",
        "NAME=O'Brien\nAOC_SESSION=ours\nAOC_SESSION= # paste it here",
        "WORK=ours\nAOC_SESSION=${WORK}\nWORK=other",
        "AOC_SESSION=Cookie: a=$b; session=ours # was session=other",
        "AOC_SESSION=\"a=$b; session=ours\"",
    ] {
        let environment = TestEnvironment::new();
        fetch_with_dotenv(&environment, dotenv).expect(0, "Saved");
        assert!(environment.site.take_requests()[0].head.contains("session=ours\r\n"), "{dotenv}");
    }
}

#[test]
fn directory_in_dotenv_may_start_at_home_or_at_variable() {
    for (value, directory) in [
        ("~/aoc", "aoc"),
        ("${DATA_HOME}/aoc", "data/aoc"),
        ("\"${DATA_HOME}/My Drive\"", "data/My Drive"),
        ("'$a'", "work/$a"),
    ] {
        let environment = TestEnvironment::new();
        environment.create_directory(directory);
        fetch_with_dotenv(&environment, &format!("AOC_INPUTS={value}")).expect(0, "Saved");
        assert_eq!(environment.read(&format!("{directory}/2022/day09.txt")), "R 1\n");
    }
}

#[test]
fn missing_inputs_directory_is_reported_and_not_created() {
    for (value, read) in [
        ("'${HOME}/My Drive/aoc'", "${HOME}/My Drive/aoc"),
        ("%USERPROFILE%/aoc", "%USERPROFILE%/aoc"),
        ("${NOT_SET:-~/.local/share}/advent-inputs", "/advent-inputs"),
        ("$DATA_HOME/aoc", "x_HOME/aoc"),
        (".env", ".env"),
    ] {
        let environment = TestEnvironment::new();
        fetch_with_dotenv(&environment, &format!("AOC_INPUTS={value}"))
            .expect(1, "AOC_INPUTS resolves to ")
            .expect(1, &format!("{read}, but there is no such directory"))
            .expect(1, "\"double quotes\"");
        assert!(environment.site.take_requests().is_empty(), "{value}");
        assert_eq!(fs::read_dir(environment.path("work")).unwrap().count(), 1, "{value}");
    }
}

#[test]
fn missing_inputs_directory_blocks_only_writing_commands() {
    let sandbox = Sandbox::new();
    sandbox
        .add_day(9, &format_fake_day(9, r#"Example::new("7").part1("7")"#, "n.into()", "n.into()"));
    sandbox.write("old/2022/day09.txt", "5\n");
    fs::remove_dir(sandbox.path("inputs")).unwrap();
    sandbox.set_clock("2022-12-10T04:30:00Z");
    for command in [
        "start",
        "start 10",
        "fetch 10 --wait",
        "read 9",
        "submit 9 1 5",
        "accept 9 1 5",
        "sync",
        "import old",
    ] {
        sandbox.run_xtask(command).expect(1, "there is no such directory");
    }
    assert!(sandbox.read("clock").starts_with("2022-12-10T04:30:00"), "no countdown has run");

    sandbox.run_cargo("run --package day09 -- 1").expect(0, "correct");
    sandbox.run_xtask("import old --dry-run").expect(0, "Would import");
    sandbox.run_xtask("status").expect(0, "0 of 50 stars");
    #[cfg(unix)]
    for line in ["a 5\r", "r\r"] {
        let mut terminal = crate::pty::Terminal::start(&sandbox.build_xtask_command("watch 9"));
        terminal.wait_for_text("1 example passes");
        terminal.press(line);
        terminal.wait_for_text("AOC_INPUTS resolves to");
    }
    assert!(sandbox.site.take_requests().is_empty() && !sandbox.path("inputs").exists());
}

#[test]
fn invalid_or_empty_dotenv_line_is_reported() {
    for (line, cause) in [
        ("AOC_SESSION=${NOT_SET} # was session=other", "expands to an empty value"),
        ("AOC_SESSION=\"\"", "expands to an empty value"),
        ("AOC_INPUTS=$NOTSET", "expands to an empty value"),
        ("AOC_SESSION='open", "not in the form NAME=value"),
        ("AOC_SESSION=abc  # don't commit", "an apostrophe or a quote in its comment"),
        ("set AOC_SESSION=ours", "not in the form NAME=value"),
        ("AOC_SESSION ours", "not in the form NAME=value"),
        ("AOC_INPUTS=My Drive", "\"double quotes\""),
        (r"AOC_INPUTS=C:\aoc", "forward slashes"),
    ] {
        let environment = TestEnvironment::new();
        fetch_with_dotenv(&environment, &format!("AOC_SESSION=session=old\r\n{line}\r\nOTHER=1"))
            .expect(1, "line 2 of")
            .expect(1, cause);
        assert!(environment.site.take_requests().is_empty(), "{line}");
    }
}

#[test]
fn cookie_in_other_setting_or_answer_is_rejected_without_printing() {
    for (name, value, code) in
        [("AOC_YEAR", "2022", 2), ("AOC_INPUTS", "aoc", 1), ("AOC_CONTACT", "me@example.com", 1)]
    {
        let environment = TestEnvironment::new();
        fetch_with_dotenv(&environment, &format!("{name}={value}AOC_SESSION={COOKIE}\n"))
            .expect(code, &format!("{name} in "))
            .expect(code, "looks like your cookie");
        CommandOutput::capture(environment.build_xtask_command("fetch 9").env(name, COOKIE))
            .expect(code, "or your shell looks");
        assert!(environment.site.take_requests().is_empty());
        assert_eq!(fs::read_dir(environment.path("work")).unwrap().count(), 1);
    }
    let environment = TestEnvironment::with_input();
    for command in ["submit 9 1", "submit 9 --force 1", "submit 9", "accept 9 1"] {
        environment.run_xtask(&format!("{command} {COOKIE}")).expect(2, "looks like your cookie");
    }
    assert!(environment.site.take_requests().is_empty() && !environment.path(RECORD).exists());
}

#[test]
fn after_day_of_old_year_each_command_names_that_year() {
    let sandbox = Sandbox::new();
    sandbox.write("README.md", "# Mine\n");
    sandbox.add_day(20, &format_fake_day(20, "", "n.into()", "n.into()"));
    let in_2026 = |program: &str, arguments: &str| {
        CommandOutput::capture(
            sandbox.build_command(program).args(arguments.split(' ')).env("AOC_YEAR", "2026"),
        )
    };
    let (any_day, day_20) =
        ("days that you have, pass --year 2022", "20 that you have, pass --year 2022");
    in_2026(env!("CARGO"), "run -- --year 2026").expect(1, any_day);
    in_2026(env!("CARGO"), "run -- 20 --year 2026").expect(2, day_20);
    in_2026(env!("CARGO_BIN_EXE_xtask"), "watch 20 --year 2026").expect(2, day_20);
    assert!(
        !in_2026(env!("CARGO_BIN_EXE_xtask"), "watch 21")
            .expect(2, "no day 21")
            .stderr
            .contains("2022")
    );
    in_2026(env!("CARGO_BIN_EXE_xtask"), "status").expect(0, any_day);
    sandbox.run_xtask("status").expect(0, "2022: 0 of 50 stars\n");
    in_2026(env!("CARGO_BIN_EXE_xtask"), "readme").expect(0, any_day);
    assert_eq!(sandbox.read("README.md"), "# Mine\n");
}

#[test]
fn rejected_cookie_error_says_variable_overrides_dotenv() {
    for (dotenv, has_one) in [("AOC_SESSION=fresh", true), ("AOC_SESSION=", false)] {
        let environment = TestEnvironment::new();
        environment.write(".env", dotenv);
        environment.site.enqueue_responses([text_response("Please log in")]);
        let stderr = environment.run_xtask("fetch 9").expect(1, "logged out").stderr;
        assert_eq!(stderr.contains("that variable overrides"), has_one, "{stderr}");
        assert!(!stderr.contains("fresh"), "{stderr}");
    }
}

#[test]
fn malformed_cookie_is_reported_without_printing() {
    let rejections = [400, 500].map(|status| build_response(status, "text/html", "<html>"));
    let mut cases = vec![("read 9", logged_out_response())];
    for command in ["fetch 9", "leaderboard 8"] {
        cases.extend(rejections.iter().map(|rejection| (command, rejection.clone())));
    }
    cases.push(("leaderboard 8", build_response(302, "text/html", "<html>")));
    for (command, rejection) in cases {
        for (variable, line, looks_wrong, has_advice) in
            [("", "$MY_TOKEN", true, true), ("_TOKEN", "", true, false), ("", COOKIE, false, false)]
        {
            let environment = TestEnvironment::new();
            environment.write(".env", format!("AOC_SESSION={line}\n"));
            environment.site.enqueue_responses([rejection.clone()]);
            let output = CommandOutput::capture(
                environment.build_xtask_command(command).env("AOC_SESSION", variable),
            );
            let stderr = output.expect(1, "error: ").stderr;
            assert_eq!(stderr.contains("doesn't look like a cookie"), looks_wrong, "{stderr}");
            assert_eq!(stderr.contains("${MY_NAME}"), has_advice, "{stderr}");
            assert!(!stderr.contains("TOKEN"), "{stderr}");
        }
    }
}

#[test]
fn inputs_are_stored_at_workspace_root_and_elsewhere_in_nearest_directory() {
    let (sandbox, outside_workspace) = (Sandbox::for_editing(), TestEnvironment::new());
    for (environment, expected) in
        [(&*sandbox, "inputs"), (&outside_workspace, "crates/day09/inputs")]
    {
        environment.create_directory("crates/day09/inputs");
        environment.site.enqueue_responses([text_response("R 1\n")]);
        let mut fetch = environment.build_xtask_command("fetch 9");
        fetch.current_dir(environment.path("crates/day09")).env_remove("AOC_INPUTS");
        CommandOutput::capture(&mut fetch).expect(0, "Saved");
        assert_eq!(environment.read(&format!("{expected}/2022/day09.txt")), "R 1\n");
    }
}

#[test]
fn concurrent_readme_commands_keep_every_year() {
    let sandbox = Sandbox::for_editing();
    let years = 2015..=2022;
    for year in years.clone() {
        sandbox.write(&format!("inputs/{year}/day01.txt"), "1\n");
        sandbox.run_xtask(&format!("accept 1 1 5 --year {year}")).expect(0, "Recorded");
    }
    std::thread::scope(|scope| {
        for year in years.clone() {
            let sandbox = &sandbox;
            scope.spawn(move || {
                sandbox.run_xtask(&format!("readme --year {year}")).expect(0, "Wrote")
            });
        }
    });
    assert_eq!(sandbox.read("README.md").matches(": 1 of 50 stars").count(), years.count());
}
