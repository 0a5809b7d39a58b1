//! `init`, with a copy of this repository as the engine.

use std::{fs, path::Path};

use crate::{
    command_output::CommandOutput,
    sandbox::{acquire_lock, run_git},
    test_environment::{COOKIE, TestEnvironment},
};

/// A user who has such a copy in `engine`, with one commit.
fn create_with_engine() -> TestEnvironment {
    fn copy(from: &Path, to: &Path) {
        if from.is_dir() {
            fs::create_dir_all(to).unwrap();
            fs::read_dir(from)
                .unwrap()
                .flatten()
                .for_each(|file| copy(&file.path(), &to.join(file.file_name())));
        } else {
            fs::copy(from, to).unwrap();
        }
    }
    let (environment, root) =
        (TestEnvironment::new(), Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap());
    for name in ["crates", "xtask", "docs", "Cargo.toml", "Cargo.lock", ".gitignore"] {
        copy(&root.join(name), &environment.path("engine").join(name));
    }
    for arguments in ["init", "add .", "commit -m first"] {
        run_git(&environment, "engine", arguments);
    }
    environment
}

fn run_xtask_in(environment: &TestEnvironment, directory: &str, arguments: &str) -> CommandOutput {
    CommandOutput::capture(
        environment
            .build_xtask_command(arguments)
            .current_dir(environment.path(directory))
            .env_remove("AOC_YEAR"),
    )
}

#[test]
fn failed_init_creates_no_files() {
    let environment = create_with_engine();
    environment.write("full/notes.txt", "mine");
    run_xtask_in(&environment, "engine", "init ../full").expect(1, "is not empty");
    run_xtask_in(&environment, "engine", &format!("init ../new --contact {COOKIE}"))
        .expect(2, "your cookie");
    run_xtask_in(&environment, "engine", "init ../new/mine --engine ../full")
        .expect(1, "cannot get the engine");
    let names: Vec<_> = fs::read_dir(environment.path("."))
        .unwrap()
        .flatten()
        .map(|file| file.file_name())
        .collect();
    assert!(
        names.iter().all(|name| name != "new" && !name.to_string_lossy().contains("staged")),
        "{names:?}"
    );
}

#[test]
fn existing_git_repository_is_reused() {
    let environment = create_with_engine();
    run_git(&environment, ".", "init mine");
    let plain = run_xtask_in(&environment, "engine", "init ../mine").expect(0, "Created");
    assert!(!plain.stderr.contains("part of"), "{}", plain.stderr);
    run_xtask_in(&environment, "engine", "init ../mine/more/rust")
        .expect(0, "is part of the git repository");
    assert!(!environment.path("mine/more/rust/.git").exists());
}

#[test]
#[cfg(unix)]
fn ssh_address_still_means_same_repository() {
    let environment = create_with_engine();
    run_git(&environment, ".", "clone engine clone");
    run_git(&environment, "clone", "remote set-url origin short:engine");
    run_git(&environment, "clone", "config url.me@nas:.insteadOf short:");
    // In place of ssh: a server that runs the command at home, and a service that has no root.
    let service = "set -- \"$1\" \"$(echo \"$2\" | sed \"s#'/#'#; s#~#none#\")\"";
    for (directory, rewrite, url) in
        [("one", "", "ssh://me@nas/~/engine"), ("two", service, "ssh://me@nas/engine")]
    {
        environment.write("ssh", format!("cd\n{rewrite}\nexec sh -c \"$2\"\n"));
        let mut init = environment.build_xtask_command(&format!("init ../{directory}"));
        init.env("GIT_SSH_COMMAND", format!("sh {}", environment.path("ssh").display()));
        CommandOutput::capture(
            init.env("GIT_SSH_VARIANT", "simple").current_dir(environment.path("clone")),
        )
        .expect(0, "needs your SSH key");
        assert!(
            environment.read(&format!("{directory}/Cargo.toml")).contains(&format!("\"{url}\""))
        );
    }
}

#[test]
#[cfg(unix)]
fn interrupted_init_creates_no_files() {
    use std::os::unix::fs::PermissionsExt;

    let environment = create_with_engine();
    // A background job ignores Ctrl-C's own signal, and the tests may be one. SIGTERM is treated alike.
    environment.write("cargo", "#!/bin/sh\nkill -TERM $PPID\nsleep 1\nexit 1\n");
    fs::set_permissions(environment.path("cargo"), fs::Permissions::from_mode(0o755)).unwrap();
    fs::create_dir(environment.path("empty")).unwrap();
    let mut init = environment.build_xtask_command("init ../empty/mine");
    CommandOutput::capture(
        init.current_dir(environment.path("engine")).env("CARGO", environment.path("cargo")),
    )
    .expect(1, "interrupted");
    assert_eq!(fs::read_dir(environment.path("empty")).unwrap().count(), 0);
}

#[test]
fn new_workspace_runs_its_days_and_cargo_update_is_upgrade() {
    let environment = create_with_engine();
    run_git(&environment, ".", "clone engine clone");
    let messages = "engine/crates/terminal/src/messages.rs";
    environment.write(messages, environment.read(messages).replace("\"note\"", "\"upgraded\""));
    run_git(&environment, "engine", "commit -am second");

    run_xtask_in(&environment, "clone", "init ../mine --contact me\"@example.com")
        .expect(0, "CI can't reach it")
        .expect(0, "AOC_SESSION");
    assert!(
        environment
            .read("mine/Cargo.lock")
            .contains(run_git(&environment, "clone", "rev-parse HEAD").trim())
    );
    assert!(
        environment
            .read("mine/.cargo/config.toml")
            .contains("AOC_YEAR = \"2022\"\nAOC_CONTACT = 'me\"@example.com'")
    );
    assert_eq!(run_git(&environment, "mine", "rev-list --all"), "");
    let copies = ".env .env~ .env.save .env.txt .env.swp .env.local #.env#";
    for directory in ["engine", "mine"] {
        let ignored = run_git(&environment, directory, &format!("check-ignore {copies}"));
        assert!(ignored.lines().eq(copies.split(' ')), "{ignored}");
    }

    let _lock = acquire_lock("dev");
    let cargo = |arguments: &str| {
        CommandOutput::capture(
            environment
                .build_command(env!("CARGO"))
                .current_dir(environment.path("mine"))
                .args(arguments.split(' ')),
        )
    };
    run_xtask_in(&environment, "mine", "new 4").expect(0, "Added crates/day04 for");
    cargo("run --locked").expect(0, "note: no input");
    cargo("update aoc-core").expect(0, "");
    cargo("run").expect(0, "upgraded: no input");
    let tests = cargo("test").expect(0, "2 passed").stdout;
    assert_eq!(
        tests.matches("\ntest ").count() - tests.matches("\ntest result").count(),
        2,
        "{tests}"
    );
}

#[test]
fn xtask_artifacts_are_copied_with_mtimes() {
    let environment = create_with_engine();
    environment.write("engine/target/xtask/some/file", "built");
    let mut init = environment.build_xtask_command("init ../mine");
    CommandOutput::capture(
        init.current_dir(environment.path("engine")).env_remove("CARGO_TARGET_DIR"),
    )
    .expect(0, "AOC_CONTACT=");
    let [built, copy] =
        ["engine", "mine"].map(|it| environment.path(it).join("target/xtask/some/file"));
    let time = |file: &Path| file.metadata().unwrap().modified().unwrap();
    assert_eq!(time(&built), time(&copy));
}

#[test]
#[ignore = "it builds the xtask a second time, so only `.ci/run` asks for it"]
fn new_workspace_has_every_command() {
    let (environment, _lock) = (create_with_engine(), acquire_lock("dev"));
    run_xtask_in(&environment, "engine", "init ../mine --year 2015").expect(0, "Created");
    let mut cargo = environment.build_command(env!("CARGO"));
    cargo.current_dir(environment.path("mine")).env_remove("AOC_YEAR").args(["xtask", "new", "1"]);
    CommandOutput::capture(&mut cargo).expect(0, "Added crates/day01 for 2015 day 1");
}
