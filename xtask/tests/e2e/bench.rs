//! Tests `bench`. Timings are never asserted.

use crate::{
    command_output::CommandOutput,
    sandbox::{Sandbox, format_fake_day, get_crate_path, run_git},
};

#[test]
fn bench_leaves_working_tree_unchanged_and_reuses_build() {
    let sandbox = Sandbox::for_release_builds();
    let bench = |arguments: &str| {
        let mut bench = sandbox.build_xtask_command(&format!("bench {arguments}"));
        // The libraries are then built once, for this test and for `readme`'s.
        bench.env("CARGO_BUILD_BUILD_DIR", concat!(env!("CARGO_TARGET_TMPDIR"), "/copy"));
        CommandOutput::capture(bench.env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0"))
    };
    sandbox.write(".gitignore", "/*\n!/Cargo.*\n!/crates\n!/.cargo\n!/.gitmodules\n");
    sandbox.add_day(1, &format_fake_day(1, "", "n.into()", "Answer::Unsolved"));
    sandbox.write("inputs/2022/day01.txt", "7\n");
    bench("1").expect(1, "must be in a git repository");
    for arguments in ["init", "add Cargo.toml", "commit -m empty", "add .", "commit -m day"] {
        sandbox.run_git(arguments);
    }
    bench("1 --against HEAD~1").expect(1, "HEAD~1 has no crate for 2022 day 1");
    bench("1 --against=--help").expect(1, "revision `--help` not found");

    let edit = |part1| {
        sandbox.write(&get_crate_path(1, "src/lib.rs"), format_fake_day(1, "", part1, "n.into()"))
    };
    edit("(n + 0).into()");
    let state = || {
        [
            sandbox.run_git("status --porcelain"),
            sandbox.run_git("for-each-ref"),
            sandbox.run_git("ls-files --stage"),
        ]
    };
    let before = state();
    bench("1").expect(0, " now (").expect(0, "Part 2: not compared");
    assert_eq!(state(), before);
    edit("(n + 1).into()");
    bench("1 1").expect(1, "HEAD gives 7, and it is now 8").expect(1, "Reusing the build of HEAD");
    for (part1, code, outcome) in [
        ("Answer::ReturnedNone", 1, "HEAD gives 7, and it is now `None`"),
        (r#""".into()"#, 1, "HEAD gives 7, and it is now\n"),
        ("Answer::Unsolved", 0, "Part 1: not compared"),
    ] {
        edit(part1);
        bench("1 1").expect(code, outcome);
    }
    edit("Answer::ReturnedNone");
    sandbox.run_git("commit -am none");
    bench("1 1").expect(0, "Part 1: not compared");
    edit("n.into()");
    bench("1 1").expect(0, "Part 1: not compared");

    // Each side has its own settings and its own version of a submodule.
    let library = "crates/day01/words";
    sandbox.write(&format!("{library}/word.txt"), "old");
    for arguments in ["init", "add .", "commit -m old"] {
        run_git(&sandbox, library, arguments);
    }
    edit(
        r#"format!("{}-{}", include_str!("../words/word.txt"), option_env!("SIDE").unwrap_or("plain")).into()"#,
    );
    for arguments in [&format!("submodule add ./{library} {library}"), "commit -am words"] {
        sandbox.run_git(arguments);
    }
    sandbox.write(&format!("{library}/word.txt"), "new");
    sandbox.write(".cargo/config.toml", "[env]\nSIDE = \"tuned\"\n");
    bench("1 1").expect(1, "HEAD gives old-plain, and it is now new-tuned");
}
