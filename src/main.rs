//! The `magical-mine` command.

fn main() -> std::process::ExitCode {
    magical_mine::run()
}
