//! `cargo xtask`. The subcommands are in the library, which a workspace made by `init` also uses.

fn main() -> std::process::ExitCode {
    advent_xtask::main()
}
