//! Which commands use the only year that has a crate for a day.

use crate::sandbox::{Sandbox, format_fake_day};

const NOTE: &str = "using 2021, the only year that has a crate for day 13";

#[test]
fn only_commands_that_need_crate_infer_year() {
    let sandbox = Sandbox::new();
    sandbox.run_xtask("new 13 --year 2021").expect(0, "Added");
    let source = format_fake_day(13, r#"Example::new("2").part1("2")"#, "n.into()", "n.into()");
    sandbox.write("crates/day13-2021/src/lib.rs", source);

    assert_eq!(sandbox.run_cargo("run -- 13 1").expect(0, NOTE).stdout, "2\n");
    sandbox.run_cargo("run -- 13 1 --year 2022").expect(1, "2022 day 13 has no crate");
    sandbox.run_xtask("example 13").expect(1, NOTE).expect(1, "2021 day 13 is not saved");
    sandbox.run_xtask("example 13 --year 2022").expect(1, "2022 day 13 is not saved");
    sandbox.run_xtask("bench 13").expect(1, NOTE);
    assert!(!sandbox.run_xtask("submit 13 1").expect(1, "--year 2021").stderr.contains(NOTE));
    sandbox.run_xtask("remove 13").expect(0, "2022 day 13 has no crate");
    assert!(sandbox.site.take_requests().is_empty());

    sandbox.run_xtask("new 13 --year 2020").expect(0, "Added");
    sandbox.run_xtask("watch 13").expect(1, "--year 2020 or --year 2021");
    sandbox.run_xtask("status --all-years").expect(0, "\n2020\nDay").expect(0, "\n2021\nDay");
}
