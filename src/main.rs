//! The `slidebase` command.

fn main() -> std::process::ExitCode {
    slidebase::cli_main()
}
